"""Titles, captions, axes and legends of figures."""

PHRASES = {
    "note.circle": (
        "Each arrow gives an indicator's loadings on the first two components.",
        "箭头的坐标是指标在前两个主成分上的载荷。",
    ),
    "note.biplot": (
        "Points are scores; arrows are loadings, all lengthened alike.",
        "点为得分；箭头为按同一比例放大的载荷。",
    ),
    "note.ellipses": (
        "An ellipse holds 95% of a normal distribution like its points.",
        "椭圆为正态分布假设下的 95% 范围。",
    ),
    "note.leaves": ("Only the top {count} branches are drawn.", "只绘出最上层的 {count} 个分支。"),
    "figure.scree": ("Scree plot", "碎石图"),
    "figure.correlation": ("Heat map of the correlations", "相关系数热力图"),
    "figure.loadings": ("Heat map of the loadings", "载荷热力图"),
    "figure.circle": ("Correlation circle", "载荷图"),
    "figure.geometry": ("The components as turned axes", "主成分的几何意义"),
    "figure.scores": ("Score plot", "得分图"),
    "figure.biplot": ("Biplot", "双标图"),
    "figure.outliers": ("T² against SPE", "T² 与 SPE 控制图"),
    "figure.ranking": ("Composite scores in order of rank", "综合得分排名图"),
    "figure.dendrogram": ("Dendrogram", "谱系图"),
    "figure.predictions": ("Predicted against observed", "预测值与实际值"),
    "figure-thinned": (
        "A random {shown:,} of the {total:,} rows are drawn.",
        "从 {total:,} 个样品中随机绘出 {shown:,} 个。",
    ),
    "figure-fewer": (
        "Of the {total} indicators, the {shown} with the largest loadings are drawn.",
        "只绘出 {total} 个指标中载荷最大的 {shown} 个。",
    ),
    "figure-first": ("The first {shown} of {total:,} are drawn.", "共 {total:,} 个，绘出前 {shown} 个。"),
    "figure-instead": (
        "The matrix is too wide to print; -t correlation gives its numbers.",
        "矩阵过宽，未予列出；可用 -t correlation 输出。",
    ),
    "cut": ("{count} kept", "保留 {count} 个"),
    "ellipse": ("95% ellipse", "95% 椭圆"),
    "limit": ("Limits at α = {alpha}", "控制限（α = {alpha}）"),
    "exact": ("Predicted = observed", "预测值 = 实际值"),
    "cluster-cut": ("Cut into {count} clusters", "分为 {count} 类"),
    "leaves": ("({count} rows)", "（{count} 个样品）"),
    "axis.order": ("Order in the sheet", "样品顺序"),
    "axis.ward": ("Ward distance", "Ward 距离"),
    "axis.centred": ("{name}, centred", "{name}（中心化）"),
    "axis.standardized": ("{name}, standardized", "{name}（标准化）"),
    "axis.observed": ("Observed {name}", "{name}（实际值）"),
    "axis.predicted": ("Predicted {name}", "{name}（预测值）"),
    "drawn.left-off": (
        "{count:label is|labels are} left off for want of room.",
        "因位置拥挤，有 {count:,} 个名称未标出。",
    ),
    "drawn.key": ("Key: {entries}.", "图中：{entries}。"),
    "drawn.symbol": ("{symbol} {name}", "{symbol} {name}"),
    "figure-remark": ("{figure}: {remark}", "{figure}：{remark}"),
    "no-font.east-asian": (
        "No installed font has the figures' Chinese, Japanese or Korean characters, so numbers with a key stand for those names. Install Noto Sans CJK (Debian and Ubuntu: apt install fonts-noto-cjk) and run this again. HTML and SVG need no font.",
        "未找到中日韩字体，图中的相应名称已改用编号，并附有对照。请安装 Noto Sans CJK（Debian、Ubuntu：apt install fonts-noto-cjk）后重新运行。HTML 和 SVG 不需要字体。",
    ),
    "no-font.script": (
        "No installed font has the figures' {script} letters, so numbers with a key stand for those names. Install Noto Sans {script} (Debian and Ubuntu: apt install fonts-noto-core) and run this again. HTML and SVG need no font.",
        "未找到含 {script} 文字的字体，图中的相应名称已改用编号，并附有对照。请安装 Noto Sans {script}（Debian、Ubuntu：apt install fonts-noto-core）后重新运行。HTML 和 SVG 不需要字体。",
    ),
    "no-font.signs": (
        "No installed font has some of the signs in the figures, so numbers with a key stand for them. HTML and SVG show them as they are.",
        "已安装的字体缺少图中的部分符号，这些符号已改用编号，并附有对照。HTML 和 SVG 可按原样显示。",
    ),
    "bad-style": (
        "--style {file} cannot be read as a matplotlib style sheet ({reason}). Each line should be like `font.size: 9`.",
        "--style {file} 无法作为 matplotlib 样式表读取（{reason}）。每行应形如 `font.size: 9`。",
    ),
    "too-many-pixels": (
        "This --size at this --dpi makes more than {most} million pixels. Lower one of them.",
        "按此 --size 和 --dpi，图像将超过 {most} 百万像素。请减小其中之一。",
    ),
}
