"""The remarks, notices and errors about drawing figures."""

from pcacli.i18n import add_phrases

add_phrases(
    {
        "drawn.left-off": (
            "{count:label is|labels are} left off because there is not enough room.",
            "因位置拥挤，有 {count:,} 个名称未标出。",
        ),
        "drawn.dashes": ("A dash marks a clearly negative cell.", "标有短横的单元格明显为负。"),
        "drawn.key": ("Key: {entries}.", "图中：{entries}。"),
        "drawn.symbol": ("{symbol} {name}", "{symbol} {name}"),
        "no-font.east-asian": (
            "No installed font has the figures' Chinese, Japanese or Korean characters, so those names are shown as numbers, with a key. Install Noto Sans CJK (Debian and Ubuntu: apt install fonts-noto-cjk) and run this again. HTML and SVG need no font.",
            "未找到中日韩字体，图中的相应名称已改用编号，并附有对照。请安装 Noto Sans CJK（Debian、Ubuntu：apt install fonts-noto-cjk）后重新运行。HTML 和 SVG 不需要字体。",
        ),
        "no-font.script": (
            "No installed font has the figures' {script} letters, so those names are shown as numbers, with a key. Install Noto Sans {script} (Debian and Ubuntu: apt install fonts-noto-core) and run this again. HTML and SVG need no font.",
            "未找到含 {script} 文字的字体，图中的相应名称已改用编号，并附有对照。请安装 Noto Sans {script}（Debian、Ubuntu：apt install fonts-noto-core）后重新运行。HTML 和 SVG 不需要字体。",
        ),
        "no-font.signs": (
            "Some symbols in the figures are in no installed font, so they are shown as numbers, with a key. HTML and SVG show them as they are.",
            "已安装的字体缺少图中的部分符号，这些符号已改用编号，并附有对照。HTML 和 SVG 可按原样显示。",
        ),
        "bad-style": (
            "--style {file} cannot be read as a matplotlib style sheet ({reason}). Each line should be like `font.size: 9`.",
            "--style {file} 无法作为 matplotlib 样式表读取（{reason}）。每行应形如 `font.size: 9`。",
        ),
        "too-many-pixels": (
            "The figure would have more than {most} million pixels. Use a smaller --size or a lower --dpi.",
            "按此 --size 和 --dpi，图像将超过 {most} 百万像素。请减小其中之一。",
        ),
    }
)
