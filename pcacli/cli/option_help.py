"""The help for each option, in English and in Chinese. It is imported only when help is shown."""

# These are the options that `--help` shows. `--help-all` shows every option.
COMMON_OPTIONS = {
    "guide": "--header --rows --where --author --template --lang --config",
    "fit": "--cols --except --label --sheet --missing --keep --covariance --rotate --like --save --table --output --lang",
    "transform": "--label --sheet --append --check --output --format --lang",
    "report": "--cols --except --sheet --missing --keep --rotate --like --composite --group --steps --output --lang",
    "plot": "--cols --except --sheet --keep --axes --colour --ellipse --labels --size --output --lang",
    "inspect": "--cols --except --label --sheet --header --rows --transpose --na --output --lang",
}

GROUP_TITLES = {
    "reading": ("Choosing the table", "选择表格"),
    "cells": ("Reading the cells", "读取单元格"),
    "preparing": ("Preparing the data", "数据预处理"),
    "fitting": ("Fitting", "拟合"),
    "conventions": ("Conventions", "计算约定"),
    "ranking": ("Ranking", "综合评价"),
    "further": ("Further analyses", "后续分析"),
    "results": ("Results", "结果"),
    "batch": ("Batches", "批量处理"),
    "document": ("The report", "报告"),
    "figure": ("Figures", "图形"),
    "output": ("Output", "输出"),
}

OPTION_HELP = {
    "--cols": (
        "The columns to analyse: 3: (the third onwards), 2,4:6, C:G or names. Default: the numeric columns that hold measurements.",
        "要分析的列：3:（第 3 列起）、2,4:6、C:G 或列名。默认为全部测量值列。",
    ),
    "--except": ("Columns to leave out. Write them as for --cols.", "要排除的列，写法同上。"),
    "--label": ("The column or columns that name the rows.", "作为样品名称的一列或多列。"),
    "--time": ("The column that holds years or dates. Default: detected.", "时期所在的列。默认自动识别。"),
    "--sheet": (
        "The sheet's name or number. Default: the first with a table.",
        "工作表的名称或序号。默认为第一张有表格的工作表。",
    ),
    "--header": ("The row or rows that hold the column names. Default: detected.", "表头所在的行号。默认自动识别。"),
    "--rows": ("The rows that hold the data, such as 2:19.", "数据所在的行号，如 2:19。"),
    "--where": (
        'Use only the rows with one of these values. COL==V needs an exact match. "COL>=V", >, <= and < compare numbers or periods; keep the quotes.',
        '只保留取这些值的行。列==值 表示完全一致。"列>=值"、>、<= 和 < 用于比较数值或时期，须加引号。',
    ),
    "--except-rows": ("Rows to leave out, by name or by row number.", "要排除的行，用样品名称或行号指定。"),
    "--transpose": ("Each row is an indicator, and each column is a sample.", "指标按行排列。"),
    "--pivot": (
        "For a long table: make one indicator for each value of the column NAMES.",
        "长表：NAMES 列的每个取值各成一个指标。",
    ),
    "--join": (
        "Add the columns of a second table. Rows are matched by their names.",
        "按样品名称匹配，加入另一张表的各列。",
    ),
    "--keep-totals": ("Treat total and average rows as ordinary data.", "把合计、平均等行保留为数据。"),
    "--as": (
        "The kind of table: questionnaire, panel, series or curves. plain turns every guess off.",
        "表格类型：questionnaire（问卷）、panel（面板）、series（时间序列）或 curves（曲线）。plain 表示不作任何推测。",
    ),
    "--na": (
        "Another way in which the file writes a missing value, such as ND. Repeatable.",
        "增加一种缺失值的写法，可重复。",
    ),
    "--answers": (
        "Answers in words, from lowest to highest. They become 1, 2, 3. Repeatable.",
        "按顺序列出文字选项，依次记为 1、2、3。可重复。",
    ),
    "--below-limit": (
        "Read a cell such as <0.01 as half the limit, as zero, or as the limit.",
        "<0.01 这类单元格的取值方式。",
    ),
    "--sep": (
        "What separates the cells: a character, tab or space. Default: detected.",
        "分隔符：单个字符、tab 或 space。默认自动识别。",
    ),
    "--decimal": ("The decimal mark. Default: detected.", "小数点符号。默认自动识别。"),
    "--encoding": ("The text file's encoding, such as gbk. Default: detected.", "文本编码。默认自动识别。"),
    "--missing": (
        "Drop the rows that have gaps (default), or fill the gaps.",
        "删除有缺失值的行（默认），或填补缺失值。",
    ),
    "--reverse": (
        "Questionnaire items that are worded backwards. On a scale of 1 to 5, 1 becomes 5.",
        "反向题：最低分 + 最高分 − 原值。",
    ),
    "--normalize": (
        "Rescale each row: to shares of its sum, to its own z-scores, or to centred log-ratios.",
        "逐行变换：占行和的比例、行内标准化或中心化对数比。",
    ),
    "--log": ("Replace these indicators with their natural logarithms.", "先对这些指标取自然对数。"),
    "--log1p": ("Replace these indicators with ln(1 + x), which allows zeros.", "对这些指标取 ln(1 + x)，允许有零。"),
    "--diff": (
        "Analyse the changes from one period to the next. With --log, these are returns.",
        "分析相邻两期之差（差分）。与 --log 同用即为对数收益率。",
    ),
    "--top": ("Use only the N indicators with the largest variance.", "只用方差最大的 N 个指标。"),
    "--categorical": (
        "Also analyse these columns of categories, as FAMD does.",
        "一并分析的分类列（混合数据因子分析）。",
    ),
    "--keep": (
        "How many components to keep: a number, a share of the variance such as 85%, kaiser, parallel, cv, econ or all. Default: 80%.",
        "主成分个数：3、85%、kaiser、parallel、cv、econ 或 all。默认 80%。",
    ),
    "--covariance": (
        "Analyse the covariance matrix, or the correlation matrix (default).",
        "只作中心化，或作标准化（默认）。",
    ),
    "--pareto": ("Divide each indicator by the square root of its standard deviation.", "各指标除以其标准差的平方根。"),
    "--polychoric": (
        "Use polychoric correlations, for ordered answers or yes/no columns.",
        "采用多分格相关，适用于有序选项或二分变量。",
    ),
    "--rotate": ("Rotate the kept components.", "旋转保留的主成分。"),
    "--weights": ("The column that gives each row's weight.", "样品权重所在的列。"),
    "--from-matrix": (
        "DATA is a correlation or covariance matrix that was computed from N rows.",
        "数据是由 N 个样品算出的相关系数矩阵或协方差矩阵。",
    ),
    "--like": ("Use the default settings of that program.", "采用该软件的默认设置，其他选项优先。"),
    "--sign": (
        "Make each eigenvector's sum (default) or largest entry positive.",
        "使特征向量的元素之和（默认）或绝对值最大的元素为正。",
    ),
    "--orient": (
        "Choose each component's sign, so that PC1, PC2, … rise with these indicators.",
        "使 PC1、PC2……依次在这些指标上的载荷为正。",
    ),
    "--ddof": ("Divide variances by n − 1 (default) or by n.", "方差的除数为 n − 1（默认）或 n。"),
    "--unit-scores": ("Scale the scores to variance 1, as SPSS does.", "像 SPSS 一样把得分的方差化为 1。"),
    "--composite": (
        "Rank the rows by a composite score. The weights are the components' shares of all the variance, or of the kept variance.",
        "进行综合评价，权重为方差贡献率或归一化的方差贡献率。",
    ),
    "--negative": ("Indicators for which less is better in a ranking, such as costs.", "越小越好的指标。"),
    "--best": (
        "An indicator that is best at one value or within a range, such as pH=6.5:7.5.",
        "在某个值或区间内最优的指标。",
    ),
    "--rank-within": (
        "Rank the rows within each year or group. All share one model.",
        "用同一个模型在每个年份或组内排名。",
    ),
    "--clusters": ("Divide the rows into N clusters by their scores.", "对得分聚类。"),
    "--target": ("Predict this column from the components.", "以该列为因变量作主成分回归。"),
    "--group": ("The column that puts the rows into groups, to compare them.", "分组所在的列，用于比较各组。"),
    "--extra": (
        "Columns that are not analysed, but are correlated with the scores.",
        "不参与拟合、只与得分求相关的列。",
    ),
    "--bootstrap": ("Give 95% intervals from B resamples.", "用 B 次重抽样给出 95% 置信区间。"),
    "--seed": ("The seed for every step that uses random numbers. Default: 0.", "随机种子。默认 0。"),
    "--alpha": (
        "The significance level of the T² and SPE limits. Default: 0.01.",
        "T² 和 SPE 控制限的显著性水平。默认 0.01。",
    ),
    "--append": ("Keep the input's own columns beside the scores.", "在得分旁保留输入文件原有的列。"),
    "--check": (
        "Add T², SPE and a flag, and exit with 3 if any row is flagged.",
        "增加 T²、SPE 和异常标记；有异常行时退出码为 3。",
    ),
    "--all-sheets": ("Write one report for each visible sheet.", "每张可见工作表各做一次分析。"),
    "--by": ("Write one report for each value of this column.", "按该列的每个取值各做一次分析。"),
    "--steps": ("Follow the textbook's seven steps, with formulas.", "按教材的七个步骤给出公式和计算过程。"),
    "--title": ("The title.", "标题。"),
    "--author": ("The author.", "作者。"),
    "--names": ("Your names for the components.", "各主成分的名称。"),
    "--noun": ("What the rows are, in the plural, such as “cement plants”.", "每一行是什么，如“企业”。"),
    "--topic": (
        "What the indicators measure together, such as “financial health”.",
        "各指标共同衡量的内容，如“经济效益”。",
    ),
    "--rename": (
        "The name that people see for a column, or for a group. Repeatable.",
        "列或分组的显示名称。可重复给出。",
    ),
    "--scale": (
        "A scale that the questionnaire's author defined, such as Pay=Q1:Q4. Repeatable.",
        "问卷设计的量表（维度），如 薪酬=Q1:Q4。可重复给出。",
    ),
    "--skip": ("Sections to leave out, such as suitability.", "要略去的章节，如 suitability。"),
    "--add": ("Sections to add, such as outliers.", "要增加的章节，如 outliers。"),
    "--template": (
        "Take styles, page set-up, headers and footers from this document.",
        "沿用该文档的样式、页面设置、页眉和页脚。",
    ),
    "--axes": ("The two components to draw. Default: 1,2.", "作图所用的两个主成分，不限于保留的。默认 1,2。"),
    "--colour": ("Colour the points by this column. Default: the group.", "按该列给点着色。默认按组别。"),
    "--shape": ("Shape the points by this column.", "按该列区分点的形状。"),
    "--ellipse": (
        "Outline each group: 95% of its data, the 95% region of its mean, or its convex hull.",
        "各组的轮廓：95% 样品椭圆、均值的 95% 置信域或凸包。",
    ),
    "--labels": (
        "Which points get a name. N names the N points furthest from the centre.",
        "标注哪些点。N 表示离中心最远的 N 个。",
    ),
    "--arrows": (
        "Which indicators a biplot or circle draws. N takes the longest arrows.",
        "双标图或相关圆中绘制哪些指标。N 表示最长的 N 个箭头。",
    ),
    "--size": ("A figure's size, such as 85x70mm, 12x9cm or 4x3in.", "图的尺寸，如 85x70mm、12x9cm 或 4x3in。"),
    "--dpi": ("The resolution of PNG and TIFF files. Default: 300.", "PNG 和 TIFF 的分辨率。默认 300。"),
    "--style": ("A matplotlib style sheet.", "matplotlib 样式表。"),
    "--figures": ("Also save each figure in this folder.", "同时把各图保存到该文件夹。"),
    "--figure-format": ("The format of those figures. Default: png.", "这些图的格式。默认 png。"),
    "--digits": (
        "The number of decimals shown. Default: 4, or 3 in a report.",
        "显示的小数位数。默认 4 位，报告中为 3 位。",
    ),
    "--lang": ("English or Chinese. Default: your system's language.", "英文或中文。默认随系统语言。"),
    "--save": ("Save the model as JSON.", "把模型保存为 JSON。"),
    "--table": (
        "Give only this table, such as scores or adequacy. Repeatable.",
        "输出指定的表，如 scores、adequacy。可重复。",
    ),
    "--output": (
        "Write to a folder, or to a file. Its extension sets the format.",
        "写入文件（格式由扩展名决定）或文件夹。",
    ),
    "--format": (
        "table, csv, tsv, json, md, latex or html; for a folder also xlsx or docx.",
        "table、csv、tsv、json、md、latex 或 html；写入文件夹时还可用 xlsx、docx。",
    ),
    "--force": (
        "Replace a file that pcacli did not write, or that has been edited.",
        "覆盖不是 pcacli 生成的文件，或生成后被修改过的文件。",
    ),
    "--quiet": (
        "Print no plan, notes or progress. Errors are still printed.",
        "不显示读取方案、提示和进度，只显示错误。",
    ),
    "--config": (
        "Read options from a TOML file. Options that you type override it.",
        "从 TOML 文件读取选项，命令行优先。",
    ),
}
