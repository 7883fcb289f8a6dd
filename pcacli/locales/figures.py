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
    "no-font": (
        "No installed font has some of the figures' characters, so they were left out. For Chinese, install Noto Sans CJK (Debian and Ubuntu: apt install fonts-noto-cjk) and run this again. HTML and SVG need no font.",
        "已安装的字体缺少图中的部分字符，这些字符已省略。请安装中文字体 Noto Sans CJK（Debian、Ubuntu：apt install fonts-noto-cjk）后重新运行。HTML 和 SVG 不需要字体。",
    ),
}
