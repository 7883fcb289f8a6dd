"""The words that the page adds."""

from pcacli.i18n import add_phrases

add_phrases(
    {
        "contents": ("Contents", "目录"),
        "page.provenance": ("How this report was made", "本报告的生成信息"),
        "page.show-all": ("Show all {count:,} rows", "显示全部 {count:,} 行"),
        "page.show-fewer": ("Show fewer rows", "收起"),
        "page.find": ("Find a name", "查找名称"),
        "page.found-one": ("Found 1 row. Press Enter to see it.", "找到 1 行，按回车跳转"),
        "page.found": ("Found {count} rows. Press Enter for the next.", "找到 {count} 行，按回车跳转"),
        "page.not-found": ("Not found", "未找到"),
        "page.in-figure": ("Found only in a figure. Press Enter to see it.", "仅在图中找到，按回车跳转"),
        "page.not-shown": (
            "Not found on this page. It may be in the rows that were cut from a long table.",
            "本页未找到，可能在长表格未列出的行中",
        ),
        "page.copy": ("Copy table", "复制表格"),
        "page.copied": ("Copied", "已复制"),
        "page.save-png": ("Save PNG", "保存 PNG"),
        "page.save-svg": ("Save SVG", "保存 SVG"),
        "page.planes": ("Components drawn", "所绘主成分"),
    }
)
