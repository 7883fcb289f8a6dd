"""Titles, captions, axes and legends of figures."""

PHRASES = {
    # Titles
    "figure.scree": ("Scree plot", "碎石图"),
    "figure.scores": ("Scores of the {rows} on {first} and {second}", "各{rows}在{first}、{second}上的得分图"),
    "figure.separation": (
        "Scores on {first} and {second}, where the groups separate best",
        "组间差异最明显的{first}、{second}得分图",
    ),
    "figure.biplot": ("Biplot of {first} and {second}", "{first}与{second}的双标图"),
    "figure.circle": (
        "Loadings of the {indicators} on {first} and {second}",
        "各{indicators}在{first}、{second}上的载荷图",
    ),
    "figure.loadings": ("Heat map of the loadings", "主成分载荷热力图"),
    "figure.rotated-loadings": ("Heat map of the rotated loadings", "旋转后的载荷热力图"),
    "figure.loadings-by-maturity": ("Loadings of the components by maturity", "各主成分的载荷随期限的变化"),
    "figure.loadings-by-position": ("Loading curves of the components", "各主成分的载荷曲线"),
    "figure.correlation": ("Correlations among the {indicators}", "各{indicators}的相关系数热力图"),
    "figure.contributions": (
        "Contributions of the {indicators} to {first} and {second}",
        "各{indicators}对{first}、{second}的贡献",
    ),
    "figure.blame": ("Contributions of the {indicators} to the alarms", "各{indicators}对报警的贡献"),
    "figure.ranking": ("Composite scores of the {rows}, in order of rank", "各{rows}综合得分排名"),
    "figure.mean-ranking": ("Mean composite scores of the {units}, in order of rank", "各{units}平均综合得分排名"),
    "figure.histogram": ("Distribution of the composite scores", "综合得分的分布"),
    "figure.series": ("Component scores over time", "主成分得分随时间的变化"),
    "figure.trend": ("Composite scores of the {units} over time", "各{units}综合得分的变化趋势"),
    "figure.group-trend": ("Mean composite scores over time, by {column}", "按{column}分组的平均综合得分变化趋势"),
    "figure.panel": ("Composite scores by {unit} and period", "各{unit}各期综合得分热力图"),
    "figure.control": ("Control chart of {names:and}", "{names:and}控制图"),
    "figure.outliers": ("SPE against T²", "T² 与 SPE 散点图"),
    "figure.dendrogram": ("Dendrogram of the {rows}", "各{rows}的聚类谱系图"),
    "figure.predictions": ("Predicted against observed {name}", "{name}的预测值与实际值"),
    "figure.geometry": ("The components as turned axes", "主成分的几何意义"),
    # Notes: what is drawn
    "drawn.note": ("{sentences}", "{sentences}"),
    "drawn.scree": (
        "The eigenvalues are in falling order, and the percentages are shares of the total variance.",
        "特征值按从大到小排列，百分数为方差贡献率。",
    ),
    "drawn.scree-and-cumulative": (
        "The falling line gives the eigenvalues (left axis), and the rising line the cumulative share of variance (right axis).",
        "下降的折线为特征值（左轴），上升的折线为累计方差贡献率（右轴）。",
    ),
    "rule-line.share": ("The horizontal dashed line marks {share}.", "水平虚线为{share}的标准。"),
    "rule-line.above-one": ("The horizontal dashed line marks an eigenvalue of 1.", "水平虚线表示特征值等于 1。"),
    "rule-line.kaiser": ("The horizontal dashed line marks the mean eigenvalue.", "水平虚线为特征值的平均值。"),
    "rule-line.parallel": (
        "The dashed line gives the 95th percentile of the eigenvalues of random data of the same size.",
        "虚线为同等规模随机数据特征值的第 95 百分位数。",
    ),
    "drawn.first-components": (
        "The first {shown} of the {total:,} components are drawn.",
        "共 {total:,} 个主成分，图中绘出前 {shown} 个。",
    ),
    "drawn.scores": (
        "Each point is one {row}. The percentages are shares of the total variance.",
        "每个点代表一个{row}，坐标轴括号内为方差贡献率。",
    ),
    "drawn.biplot": (
        "Points are the scores of the {rows}; arrows are the loadings of the {indicators}, all scaled by one factor.",
        "点为各{rows}的得分，箭头为按同一比例缩放的各{indicators}载荷。",
    ),
    "drawn.raw-biplot": (
        "Points are the scores of the {rows}; arrows are the unstandardized loadings of the {indicators}, all scaled by one factor.",
        "点为各{rows}的得分，箭头为按同一比例缩放的各{indicators}载荷（未标准化）。",
    ),
    "drawn.longest-arrows": (
        "The {shown} longest of the {total:,} arrows are drawn.",
        "共 {total:,} 个箭头，图中绘出最长的 {shown} 个。",
    ),
    "drawn.colour": ("Colour gives {colour}.", "颜色表示{colour}。"),
    "drawn.colour-and-shape": (
        "Colour gives {colour}, and shape gives {shape}.",
        "颜色表示{colour}，形状表示{shape}。",
    ),
    "drawn.largest-groups": (
        "The {shown} largest groups have colours of their own, and the other {others:,} are grey.",
        "最大的 {shown} 组各用一种颜色，其余 {others:,} 组以灰色表示。",
    ),
    "drawn.clusters": ("Colours and shapes give the clusters.", "颜色和形状表示聚类结果。"),
    "drawn.flagged": (
        "Flagged {rows} exceed the limit of T² or SPE, which take in more than this plane.",
        "超限{rows}指 T² 或 SPE 超过控制限者，二者不只取决于此平面。",
    ),
    "drawn.density": ("Darker points lie where the {rows} are denser.", "颜色越深，表示该处的{rows}越密集。"),
    "outline.data": (
        "The ellipse would hold 95% of the {rows} if their scores were normally distributed.",
        "椭圆为正态分布假设下包含 95% {rows}的范围。",
    ),
    "outline.data-by-group": (
        "Each ellipse would hold 95% of its group's {rows} if their scores were normally distributed.",
        "椭圆为正态分布假设下包含各组 95% {rows}的范围。",
    ),
    "outline.mean": (
        "The ellipse is the 95% confidence region of the mean (Hotelling's T²).",
        "椭圆为均值的 95% 置信域（Hotelling T²）。",
    ),
    "outline.mean-by-group": (
        "Each ellipse is the 95% confidence region of its group's mean (Hotelling's T²).",
        "椭圆为各组均值的 95% 置信域（Hotelling T²）。",
    ),
    "outline.hull": ("The outline is the convex hull of the {rows}.", "多边形为全部{rows}的凸包。"),
    "outline.hull-by-group": ("Each outline is the convex hull of its group.", "多边形为各组的凸包。"),
    "drawn.small-groups": ("A group of fewer than {least} {rows} has none.", "不足 {least} 个{rows}的组不画轮廓。"),
    "drawn.model-ellipse": (
        "The grey ellipse is the model's own: on this plane it should hold 95% of {rows} like those that the model was fitted to.",
        "灰色椭圆由建模数据确定：与建模数据同分布的{rows}，在此平面上应有 95% 落在其中。",
    ),
    "drawn.sample": (
        "A random {shown:,} of the {total:,} {rows} are drawn.",
        "图中绘出从 {total:,} 个{rows}中随机抽取的 {shown:,} 个。",
    ),
    "drawn.outer-sample": (
        "Of the {total:,} {rows}, the {outer} furthest out are drawn, with a random {shown:,} of the rest.",
        "共 {total:,} 个{rows}，图中绘出最外侧的 {outer} 个，以及从其余部分随机抽取的 {shown:,} 个。",
    ),
    "drawn.all-flagged": (
        "The flagged {rows} are all drawn ({flagged:,}), with a random {shown:,} of the other {others:,}.",
        "{flagged:,} 个超限{rows}全部绘出，其余 {others:,} 个中随机绘出 {shown:,} 个。",
    ),
    "drawn.some-flagged": (
        "Flagged {rows} are drawn first: {kept:,} of {flagged:,}, the furthest out among them, with a random {shown:,} of the other {others:,}.",
        "优先绘出超限{rows}：{flagged:,} 个中绘出 {kept:,} 个（含超限最多者），其余 {others:,} 个中随机绘出 {shown:,} 个。",
    ),
    "drawn.furthest-named": (
        "The {count:point|points} furthest from the centre {count:~is|are} named.",
        "图中标出距中心最远的 {count:,} 个点的名称。",
    ),
    "drawn.circle": (
        "Each arrow ends at the correlations of one {indicator} with the two components. The nearer it comes to the unit circle, the better this plane represents that {indicator}.",
        "箭头端点的坐标为该{indicator}与两个主成分的相关系数；端点越接近单位圆，该{indicator}在此平面上的代表性越好。",
    ),
    "drawn.pattern-circle": (
        "Each arrow ends at the pattern loadings of one {indicator}. The components are correlated, though their axes are drawn at right angles.",
        "箭头端点的坐标为该{indicator}的模式载荷。两个成分彼此相关，图中仍以直角坐标绘出。",
    ),
    "drawn.supplementary": (
        "Dashed arrows are supplementary variables, which took no part in the analysis.",
        "虚线箭头为补充变量，未参与主成分的计算。",
    ),
    "drawn.longest-named": (
        "The {count:longest arrow is|longest arrows are} named.",
        "图中标出最长的 {count} 个箭头的名称。",
    ),
    "drawn.strongest": (
        "Of the {total:,} {indicators}, the {shown} with the largest loadings are drawn.",
        "共 {total:,} 个{indicators}，图中绘出载荷最大的 {shown} 个。",
    ),
    "drawn.loadings": (
        "Blue loadings are positive and red ones negative; the percentages are shares of the total variance.",
        "蓝色为正载荷，红色为负载荷，括号内为方差贡献率。",
    ),
    "drawn.sorted-loadings": (
        "The {indicators} are sorted by the component on which they load most.",
        "各{indicators}按其载荷最大的成分排列。",
    ),
    "drawn.vector-curves": (
        "Each line is a component's eigenvector, of unit length; the legend gives its share of the total variance.",
        "每条曲线为一个主成分的单位特征向量，图例括号内为方差贡献率。",
    ),
    "drawn.curves": (
        "Each line gives a component's loadings; the legend gives its share of the total variance.",
        "每条曲线为一个主成分的载荷，图例括号内为方差贡献率。",
    ),
    "drawn.correlation": (
        "Each cell is a Pearson correlation: blue if positive and red if negative, and darker as it is stronger.",
        "各单元格为 Pearson 相关系数，蓝色为正，红色为负，颜色越深相关越强。",
    ),
    "drawn.contributions": (
        "Each bar is one {indicator}'s share of the variance of the two components together. If all contributed alike, each would reach the dashed line ({even:.1%}).",
        "条形长度为该{indicator}在两个主成分方差之和中所占的比重，虚线为平均水平（{even:.1%}）。",
    ),
    "drawn.largest-bars": (
        "Of the {total:,} {indicators}, the {shown} that contribute most are drawn.",
        "共 {total:,} 个{indicators}，图中绘出贡献最大的 {shown} 个。",
    ),
    "drawn.blame": (
        "Each bar is one {indicator}'s share of the statistic that raised an alarm, T² or SPE, averaged over the {count:alarm|alarms}. It is negative where the value was lower than the model expects, given the other {indicators}.",
        "条形长度为该{indicator}在超限统计量（T² 或 SPE）中所占的份额，按 {count:,} 次报警取平均；取值低于模型按其余{indicators}给出的预期时记为负。",
    ),
    "drawn.ranking": (
        "A composite score is a weighted sum of the component scores, and 0 is the average.",
        "综合得分为各主成分得分的加权和，0 为平均水平。",
    ),
    "drawn.ranked-within": ("The {rows} are ranked within each {column}.", "各{rows}在同一{column}内排序。"),
    "drawn.mean-ranking": (
        "Each bar is the mean over the periods in which that {unit} has a score, and 0 is the average of all.",
        "条形长度为该{unit}各期综合得分的平均值，0 为全部样本的平均水平。",
    ),
    "drawn.histogram": (
        "Each bar counts the {rows} whose composite score lies in its range.",
        "条形高度为综合得分落在该区间内的{rows}个数。",
    ),
    "drawn.series": (
        "The percentages are shares of the total variance. A score of 0 is the mean over the fitted period.",
        "纵轴括号内为方差贡献率，得分 0 为样本期内的平均水平。",
    ),
    "drawn.unit-trend": (
        "The black line is the mean of each period, and each other line is one {unit}. One model scores all the periods, so they can be compared.",
        "黑线为各期平均值，其余每条线代表一个{unit}。各期得分由同一模型算得，可以跨期比较。",
    ),
    "drawn.group-trend": (
        "The black line is the mean of each period, and each other line is the mean of one group. One model scores all the periods, so they can be compared.",
        "黑线为各期总平均值，其余每条线为一组的平均值。各期得分由同一模型算得，可以跨期比较。",
    ),
    "drawn.some-units": (
        "Of the other {total:,} {units}, {shown} are drawn, taken evenly through the ranking.",
        "其余 {total:,} 个{units}中，按排名等间隔绘出 {shown} 个。",
    ),
    "drawn.ends-coloured": (
        "The {units} with the highest and the lowest means are in colour.",
        "彩色线为平均得分最高和最低的{units}。",
    ),
    "drawn.top-coloured": ("The {unit} with the highest mean is in colour.", "彩色线为平均得分最高的{unit}。"),
    "drawn.panel": (
        "The {units} are in order of their mean score. Blue is above the average of all, and red below.",
        "各{units}按平均得分从高到低排列，蓝色高于总平均水平，红色低于总平均水平。",
    ),
    "drawn.empty-cells": ("A grey cell has no score.", "灰色单元格表示该期无得分。"),
    "drawn.both-ends": (
        "The highest {shown} and the lowest {shown} of the {total:,} {units} are drawn.",
        "共 {total:,} 个{units}，图中绘出最高和最低的各 {shown} 个。",
    ),
    "drawn.t2-and-spe": (
        "Hotelling's T² measures distance from the centre along the retained components, and the squared prediction error (SPE) measures what those leave unexplained.",
        "Hotelling T² 衡量在主成分空间内偏离中心的程度，平方预测误差（SPE）衡量主成分未能解释的部分。",
    ),
    "drawn.one-statistic": (
        "Only one of Hotelling's T² and the squared prediction error (SPE) has a limit under this model.",
        "在此模型下，Hotelling T² 和平方预测误差（SPE）中只有一个存在控制限。",
    ),
    "drawn.control": (
        "A dashed line is a {level} control limit, and triangles lie above it.",
        "虚线为{level}控制限，三角形为超限的点。",
    ),
    "drawn.outliers": (
        "The dashed lines are the {level} limits, and triangles lie past one or both.",
        "虚线为{level}控制限，三角形为至少超出一条控制限的点。",
    ),
    "drawn.dendrogram": (
        "The tree is that of Ward's method on the scores of the retained components. The dashed line cuts it into {count:words} clusters.",
        "以主成分得分为变量，用 Ward 法聚类；在虚线处截断，分为{count:words}类。",
    ),
    "drawn.top-branches": (
        "Only its top {count} branches are drawn, each with its number of {rows} in brackets.",
        "图中只绘出最上层的 {count} 个分支，括号内为分支所含的{rows}个数。",
    ),
    "drawn.predictions": (
        "Each point is one {row}, predicted by the regression on the components. On the dashed line, a prediction is exact.",
        "每个点代表一个{row}，预测值由主成分回归得到；虚线表示预测值等于实际值。",
    ),
    "drawn.worst-named": (
        "The {count:point|points} furthest from that line {count:~is|are} named.",
        "图中标出误差最大的 {count:,} 个点的名称。",
    ),
    "drawn.geometry": (
        "The components are the original axes turned through θ = {angle}. They lie along the axes of the ellipse that holds 95% of a normal distribution like the data.",
        "将原坐标轴旋转 θ = {angle} 即得两个主成分，其方向与椭圆的长、短轴一致；椭圆为正态分布假设下的 95% 范围。",
    ),
    # Axes and legends
    "axis.component": ("{name} ({share:.1%})", "{name}（{share:.1%}）"),
    "axis.slight-component": ("{name} ({share:.2%})", "{name}（{share:.2%}）"),
    "axis.component-number": ("Component", "主成分序号"),
    "axis.eigenvalue": ("Eigenvalue", "特征值"),
    "axis.cumulative": ("Cumulative share", "累计方差贡献率"),
    "axis.loading": ("Loading", "载荷"),
    "axis.coefficient": ("Loading (eigenvector)", "载荷（特征向量）"),
    "axis.maturity": ("Maturity (years)", "期限（年）"),
    "axis.log-maturity": ("Maturity (years, log scale)", "期限（年，对数刻度）"),
    "axis.wavelength": ("Wavelength ({unit})", "波长（{unit}）"),
    "axis.wavenumber": ("Wavenumber (cm⁻¹)", "波数（cm⁻¹）"),
    "axis.year": ("Year", "年份"),
    "axis.position": ("Channel", "测点"),
    "axis.correlation": ("Correlation", "相关系数"),
    "axis.contribution": ("Contribution", "贡献"),
    "axis.blame": ("Mean signed share of the alarms", "对报警的平均贡献"),
    "axis.composite": ("Composite score", "综合得分"),
    "axis.mean-composite": ("Mean composite score", "平均综合得分"),
    "axis.count": ("Count", "频数"),
    "axis.density": ("Relative density", "相对密度"),
    "axis.logarithmic": ("{name} (log scale)", "{name}（对数刻度）"),
    "axis.row": ("Row", "行号"),
    "axis.order": ("Order of the rows", "样品顺序"),
    "axis.ward": ("Ward distance", "Ward 距离"),
    "axis.centred": ("{name}, centred", "{name}（中心化）"),
    "axis.standardized": ("{name}, standardized", "{name}（标准化）"),
    "axis.pareto": ("{name}, Pareto-scaled", "{name}（Pareto 缩放）"),
    "axis.observed": ("Observed {name}", "{name}（实际值）"),
    "axis.predicted": ("Predicted {name}", "{name}（预测值）"),
    "legend.plane": ("{first} – {second}", "{first} – {second}"),
    "legend.kept": ("{count} retained", "提取 {count} 个"),
    "legend.parallel": ("Random data", "随机数据"),
    "legend.mean-eigenvalue": ("Mean eigenvalue", "平均特征值"),
    "legend.active": ("Analysed", "参与分析的变量"),
    "legend.extra": ("Supplementary", "补充变量"),
    "legend.even-share": ("Equal shares", "平均水平"),
    "legend.others": ("Others", "其他"),
    "legend.unknown": ("Not given", "缺失"),
    "legend.model-ellipse": ("The model's 95% ellipse", "模型的 95% 椭圆"),
    "legend.in-control": ("Within limits", "未超限"),
    "legend.flagged": ("Flagged", "超限"),
    "legend.limit": ("{level} limit", "{level}控制限"),
    "legend.too-high": ("Higher than expected", "高于预期"),
    "legend.too-low": ("Lower than expected", "低于预期"),
    "legend.mean": ("Mean of all", "总平均"),
    "legend.range": ("{low:z.3g} to {high:z.3g}", "{low:z.3g}～{high:z.3g}"),
    "legend.branch": ("({count:,})", "（{count:,}）"),
    # Refusals
    "unknown-figure": (
        "There is no figure called {name}. The kinds are: {kinds}.",
        "没有名为 {name} 的图。可选：{kinds}。",
    ),
    "figure-needs": ("The {kind} figure needs {what}.", "绘制 {kind} 图需要{what}。"),
    "lacks.rows": (
        "rows of data: give a data file, not only a model or a matrix",
        "数据行：请给出数据文件，而不只是模型或矩阵",
    ),
    "lacks.option": ("{option}", " {option}"),
    "lacks.plane": ("two components, and this data has only one", "两个主成分，而这份数据只有一个"),
    "lacks.separation": (
        "groups that differ most, and beyond chance, outside the plane that `scores` draws. These do not",
        "各组在 scores 图所绘平面之外有最大且显著的差异，而这份数据没有",
    ),
    "lacks.square": ("at most {most:,} indicators", "指标不超过 {most:,} 个"),
    "lacks.panel": (
        "a panel: units that repeat over periods, which --label and --time can name",
        "面板数据，即同一对象在多个时期都有记录（可用 --label 和 --time 指定）",
    ),
    "lacks.limits": ("control limits, for which the fit has too few rows", "控制限，而拟合所用的行数太少"),
    "lacks.both-limits": (
        "limits for both T² and SPE, which takes fewer components (-k) or more rows",
        "T² 和 SPE 都有控制限：请减少主成分个数（-k）或增加行数",
    ),
    "lacks.alarms": (
        "a flagged row among the new ones, and there is none. Give the model alone for its own contributions",
        "新数据中有超限的行，而这里没有。只给出模型，可绘制模型本身的贡献图",
    ),
    "lacks.tree": (
        "the rows that were clustered, and at most {most:,} of them",
        "参与聚类的原始数据，且不超过 {most:,} 行",
    ),
    "lacks.observed": ("observed values of the target, and these rows have none", "因变量的实际值，而这些行中没有"),
    "lacks.two-indicators": ("exactly two indicators: choose them with --cols", "恰好两个指标：请用 --cols 选择"),
    "no-such-axis": (
        "--axes {axes} names a component that is not there. Choose from 1 to {most}.",
        "--axes {axes} 指定的主成分不存在。请在 1 到 {most} 之间选择。",
    ),
    "too-many-shapes": (
        "--shape can tell {most} classes apart, and {column} has {count:,}. Use --colour for it.",
        "--shape 最多区分 {most} 类，而 {column} 有 {count:,} 类。请改用 --colour。",
    ),
    # What only drawing shows
    "drawn.left-off": (
        "{count:label is|labels are} left off for want of room.",
        "因位置拥挤，有 {count:,} 个名称未标出。",
    ),
    "drawn.dashes": ("A dash marks a clearly negative cell.", "标有短横的单元格明显为负。"),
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
