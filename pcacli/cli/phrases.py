"""The command line's help and messages."""

from pcacli.i18n import add_phrases

add_phrases(
    {
        "error": ("Error: ", "错误："),
        "notice": ("Note: ", "提示："),
        "advice": ("Advice: ", "建议："),
        "more-advice": ("{text} (--format json lists {count} more.)", "{text}（另有 {count} 条，见 --format json。）"),
        "interrupted": ("Stopped. No file was left half written.", "已停止，没有留下写了一半的文件。"),
        "written": ("Wrote {files}.", "已写入 {files}。"),
        "rows-flagged": ("{count:row is|rows are} flagged, out of {total}.", "{total} 行中有 {count} 行异常。"),
        "rows-flagged-and-unchecked": (
            "{count:row is|rows are} flagged and {unchecked:,} could not be checked, out of {total}.",
            "{total} 行中有 {count} 行异常，另有 {unchecked} 行未能检查。",
        ),
        "console-encoding": (
            "This console cannot print Chinese, so it shows escapes. Set PYTHONUTF8=1, or write to a file with -o.",
            "This console cannot print Chinese. Use --lang en, set PYTHONUTF8=1, or write to a file with -o.",
        ),
        "out-of-memory": (
            "The memory ran out. Choose fewer columns or rows, or save a large workbook as CSV, which streams.",
            "内存不足。请减少列数或行数，或将大型工作簿另存为可流式读取的 CSV。",
        ),
        "stdout-closed": (
            "The results have nowhere to go, as stdout is closed. Write them to a file with -o.",
            "标准输出已关闭，结果无处可写。请用 -o 写入文件。",
        ),
        "stdout-failed": ("The results cannot be written to stdout: {reason}.", "无法将结果写到标准输出：{reason}。"),
        "pipe-may-garble": (
            "This output is UTF-8, which PowerShell's > and | can garble, shifting its columns. Write a file with -o instead.",
            "输出为 UTF-8 编码，经 PowerShell 的 > 或 | 转换后可能出现乱码或错列。建议改用 -o 写入文件。",
        ),
        "no-data": (
            "Name a data file, or `-` for stdin. --help has examples.",
            "请指定数据文件，或用 `-` 表示标准输入。--help 中有示例。",
        ),
        "bad-config": ("{file} is not valid TOML: {reason}.", "{file} 不是有效的 TOML：{reason}。"),
        "unknown-setting": (
            "{file}: there is no option “{name}”. Use the long names that --help shows.",
            "{file}：没有“{name}”这个选项。请使用 --help 中的长选项名。",
        ),
        "bad-setting": (
            "{file}: {name} must be a file's name, or a list of them.",
            "{file}：{name} 应为文件名或文件名列表。",
        ),
        "append-with-table": (
            "--append makes a table of its own, so it cannot go with -t.",
            "--append 会生成单独的表，不能与 -t 同用。",
        ),
        "batch-needs-folder": (
            "Several analyses cannot share the file {file}. Give a folder: -o DIR/ --format FORMAT.",
            "多项分析不能写入同一个文件 {file}。请指定文件夹：-o 文件夹/ --format 格式。",
        ),
        "sheet-and-all-sheets": (
            "--sheet and --all-sheets disagree. Drop one of them.",
            "--sheet 与 --all-sheets 不能同用。请去掉其中之一。",
        ),
        "usage.refusal": ("{fault} {way_out}", "{fault}{way_out}"),
        "usage.no-such-option": ("No such option: {name}.", "没有 {name} 这个选项。"),
        "usage.no-such-command": ("No such command: {name}.", "没有 {name} 这个命令。"),
        "usage.needs-a-value": ("{name} needs a value.", "{name} 后面需要一个值。"),
        "usage.takes-no-value": ("{name} takes no value.", "{name} 后面不能带值。"),
        "usage.missing": ("The argument {name} is missing.", "缺少参数 {name}。"),
        "usage.extra": ("There are too many arguments: {names}.", "有多余的参数：{names}。"),
        "usage.did-you-mean": ("Did you mean {names}?", "是否想输入 {names}？"),
        "usage.see-help": ("`{command} --help` has examples.", "`{command} --help` 中有示例。"),
        "help.usage": ("Usage: ", "用法："),
        "help.options": ("[OPTIONS]", "[选项]"),
        "help.commands": ("Commands", "命令"),
        "about.pcacli": (
            "Turn a spreadsheet into a principal component analysis that you can hand in.",
            "把一张表格变成可以直接提交的主成分分析。",
        ),
        "about.fit": (
            "The short answer: variance, eigenvectors, loadings and equations.",
            "简要结果：方差贡献率、特征向量、载荷和主成分表达式。",
        ),
        "about.transform": (
            "Score new rows with a saved model's own means and scales.",
            "用已保存模型的均值和标准差计算新样品的得分。",
        ),
        "about.report": (
            "The whole analysis, with figures and sentences, for one file or many.",
            "带图表和文字解释的完整分析，可批量处理。",
        ),
        "about.plot": (
            "One figure as png, svg, pdf or tiff, or the numbers that it draws as CSV.",
            "绘制一幅图（png、svg、pdf 或 tiff），或以 CSV 输出图中的数据。",
        ),
        "about.inspect": (
            "Show how a file is read: sheets, columns and problem cells.",
            "显示文件的读取方式：工作表、各列和有问题的单元格。",
        ),
        "examples.pcacli": ("pcacli fit data.xlsx --cols 3:\npcacli report data.xlsx --cols 3: -o report.docx",) * 2,
        "examples.fit": (
            "pcacli fit data.xlsx --cols 3:\npcacli fit data.xlsx --cols 3: -k 2 --save model.json\npcacli fit data.xlsx --cols 3: --like spss -o results.xlsx\npcacli fit data.xlsx --cols 3: -t scores --format csv",
        )
        * 2,
        "examples.transform": (
            "pcacli transform model.json new-rows.csv\npcacli transform model.json new-rows.csv --append -o scored.xlsx\npcacli transform model.json new-rows.csv --check -o checked.csv",
        )
        * 2,
        "examples.report": (
            'pcacli report data.xlsx --cols 3: --steps --lang zh -o report.docx\npcacli report data.xlsx --cols 3: --target 2 -o report.html\npcacli report model.json new-rows.csv\npcacli report "*.xlsx" -o reports/ --format html',
        )
        * 2,
        "examples.plot": (
            "pcacli plot scree data.xlsx --cols 3: -o scree.png\npcacli plot biplot usarrests.csv --axes 1,3 --labels 10 --size 85x70mm -o biplot.pdf\npcacli plot control model.json new-rows.csv -o control.svg\npcacli plot circle usarrests.csv --format csv",
        )
        * 2,
        "help.kinds": (
            "KIND is scree, scores, biplot, circle, loadings, correlation, contributions, control or outliers; or, where the data and options call for it, ranking, trend, panel, separation, dendrogram, predictions or geometry.",
            "KIND 可以是 scree、scores、biplot、circle、loadings、correlation、contributions、control、outliers；数据和选项合适时，还可以是 ranking、trend、panel、separation、dendrogram、predictions、geometry。",
        ),
        "examples.inspect": ("pcacli inspect data.xlsx\npcacli inspect data.xlsx --cols 3:",) * 2,
        "help.examples": ("Examples", "示例"),
        "help.more": (
            "`pcacli COMMAND --help` lists a command's options, and `pcacli --version` gives the version.",
            "`pcacli 命令 --help` 列出该命令的选项，`pcacli --version` 显示版本。",
        ),
        "help.reading": ("Choosing the table", "选择表格"),
        "help.cells": ("Reading the cells", "读取单元格"),
        "help.fitting": ("Fitting", "拟合"),
        "help.conventions": ("Conventions", "计算约定"),
        "help.ranking": ("Ranking", "综合评价"),
        "help.further": ("Further analyses", "后续分析"),
        "help.results": ("Results", "结果"),
        "help.batch": ("Batches", "批量处理"),
        "help.output": ("Output", "输出"),
        "option.cols": (
            "The indicators, counted from 1: 3:, 2,4:6, C:G, names, name:name or globs. Default: every numeric column but serial numbers, codes and years.",
            "指标列，从 1 数起：3:、2,4:6、C:G、列名、列名:列名 或通配符。默认为除序号、代码、年份外的全部数值列。",
        ),
        "option.except_": ("Columns to leave out, in the same forms.", "要排除的列，写法同上。"),
        "option.label": ("The column or columns that name the rows.", "作为样品名称的一列或多列。"),
        "option.sheet": (
            "A sheet's name or number. Default: the first with a table.",
            "工作表的名称或序号。默认为第一张有表格的工作表。",
        ),
        "option.header": ("The header's row numbers. Default: found.", "表头所在的行号。默认自动识别。"),
        "option.rows": ("The data's row numbers, such as 2:19.", "数据所在的行号，如 2:19。"),
        "option.where": (
            'Only rows with one of these values. COL==V matches one value exactly. "COL>=V", >, <= and < compare numbers or periods; keep the quotes.',
            '只保留取这些值的行。列==值 表示完全一致。"列>=值"、>、<= 和 < 用于比较数值或时期，须加引号。',
        ),
        "option.except_rows": ("Rows to leave out, by label or row number.", "要排除的行，用样品名称或行号指定。"),
        "option.transpose": ("The indicators are in rows.", "指标按行排列。"),
        "option.keep_totals": ("Keep total and average rows as data.", "把合计、平均等行保留为数据。"),
        "option.as_": (
            "The kind of table: questionnaire, panel, series or curves. plain turns every guess off.",
            "表格类型：questionnaire（问卷）、panel（面板）、series（时间序列）或 curves（曲线）。plain 表示不作任何推测。",
        ),
        "option.na": ("One more spelling of “missing”. Repeatable.", "增加一种缺失值的写法，可重复。"),
        "option.below_limit": ("What a cell such as <0.01 stands for.", "<0.01 这类单元格的取值方式。"),
        "option.sep": (
            "The separator: a character, tab or space. Default: found.",
            "分隔符：单个字符、tab 或 space。默认自动识别。",
        ),
        "option.decimal": ("The decimal mark. Default: found.", "小数点符号。默认自动识别。"),
        "option.encoding": ("The text's encoding. Default: found.", "文本编码。默认自动识别。"),
        "option.keep": (
            "How many components: 3, 85%, kaiser, parallel, cv, econ or all. Default: 80%.",
            "主成分个数：3、85%、kaiser、parallel、cv、econ 或 all。默认 80%。",
        ),
        "option.covariance": (
            "Only centre the indicators, or standardize them (default).",
            "只作中心化，或作标准化（默认）。",
        ),
        "option.missing": (
            "Drop rows with gaps (default), or fill the gaps.",
            "删除有缺失值的行（默认），或填补缺失值。",
        ),
        "option.rotate": ("Rotate the kept components.", "旋转保留的主成分。"),
        "option.log": ("Take natural logarithms of these indicators first.", "先对这些指标取自然对数。"),
        "option.weights": ("A column of row weights.", "样品权重所在的列。"),
        "option.from_matrix": (
            "DATA is a correlation or covariance matrix from N rows.",
            "数据是由 N 个样品算出的相关系数矩阵或协方差矩阵。",
        ),
        "option.like": (
            "Use that tool's defaults. Other options override them.",
            "采用该软件的默认设置，其他选项优先。",
        ),
        "option.sign": (
            "Make each eigenvector's sum (default) or largest entry positive.",
            "使特征向量的元素之和（默认）或绝对值最大的元素为正。",
        ),
        "option.orient": (
            "Make PC1, PC2, … load positively on these indicators.",
            "使 PC1、PC2……依次在这些指标上的载荷为正。",
        ),
        "option.ddof": ("Divide variances by n − 1 (default) or by n.", "方差的除数为 n − 1（默认）或 n。"),
        "option.unit_scores": ("Scale the scores to variance 1, as SPSS does.", "像 SPSS 一样把得分的方差化为 1。"),
        "option.composite": (
            "Rank the rows, weighting components by contribution, or by its share of the kept total.",
            "进行综合评价，权重为方差贡献率或归一化的方差贡献率。",
        ),
        "option.negative": ("Indicators for which less is better.", "越小越好的指标。"),
        "option.best": ("An indicator that is best at a value or in an interval.", "在某个值或区间内最优的指标。"),
        "option.rank_within": ("Rank inside each year or group, from one model.", "用同一个模型在每个年份或组内排名。"),
        "option.clusters": ("Cluster the scores.", "对得分聚类。"),
        "option.target": ("Regress this column on the components.", "以该列为因变量作主成分回归。"),
        "option.group": ("A category for colours and group means.", "用于着色和计算组均值的分类列。"),
        "option.extra": ("Columns to correlate with the scores, outside the fit.", "不参与拟合、只与得分求相关的列。"),
        "option.bootstrap": ("Give 95% intervals from B resamples.", "用 B 次重抽样给出 95% 置信区间。"),
        "option.seed": ("The seed of every random step. Default: 0.", "随机种子。默认 0。"),
        "option.alpha": (
            "The level of the T² and SPE limits. Default: 0.01.",
            "T² 和 SPE 控制限的显著性水平。默认 0.01。",
        ),
        "option.append": ("Keep the input's own columns beside the scores.", "在得分旁保留输入文件原有的列。"),
        "option.check": (
            "Add T², SPE and a flag, and exit with 3 if any row is flagged.",
            "增加 T²、SPE 和异常标记；有异常行时退出码为 3。",
        ),
        "option.all_sheets": ("One analysis for each visible sheet.", "每张可见工作表各做一次分析。"),
        "option.by": ("One analysis for each value of this column.", "按该列的每个取值各做一次分析。"),
        "option.save": ("Save the model as JSON.", "把模型保存为 JSON。"),
        "option.steps": ("Follow the textbook's seven steps, with formulas.", "按教材的七个步骤给出公式和计算过程。"),
        "option.figures": ("Also save each figure in this folder.", "同时把各图保存到该文件夹。"),
        "option.figure_format": ("The format of those figures. Default: png.", "这些图的格式。默认 png。"),
        "option.table": (
            "Give this table, such as scores or adequacy. Repeatable.",
            "输出指定的表，如 scores、adequacy。可重复。",
        ),
        "option.output": (
            "Write to a file, whose extension names the format, or to a folder.",
            "写入文件（格式由扩展名决定）或文件夹。",
        ),
        "option.format": (
            "table, csv, tsv, json, md, latex or html; for a folder also xlsx or docx.",
            "table、csv、tsv、json、md、latex 或 html；写入文件夹时还可用 xlsx、docx。",
        ),
        "option.digits": ("Decimals that people see. Default: 4.", "显示的小数位数。默认 4。"),
        "option.lang": ("English or Chinese. Default: the locale's.", "英文或中文。默认随系统语言。"),
        "option.quiet": (
            "Print no plan, notes or progress. Errors are still printed.",
            "不显示读取方案、提示和进度，只显示错误。",
        ),
        "option.force": ("Replace a file that pcacli did not write.", "覆盖不是 pcacli 生成的文件。"),
        "option.config": (
            "Take options from a TOML file. The command line wins.",
            "从 TOML 文件读取选项，命令行优先。",
        ),
        "option.time": ("The period column, where it is not found.", "时期所在的列。默认自动识别。"),
        "option.pivot": (
            "A long table: one indicator for each value of the column NAMES.",
            "长表：NAMES 列的每个取值各成一个指标。",
        ),
        "option.join": (
            "Add the columns of a second table, matched on the label.",
            "按样品名称匹配，加入另一张表的各列。",
        ),
        "option.answers": (
            "Text answers in their order, coded 1, 2, 3. Repeatable.",
            "按顺序列出文字选项，依次记为 1、2、3。可重复。",
        ),
        "option.reverse": ("Reverse-worded items: lowest + highest − x.", "反向题：最低分 + 最高分 − 原值。"),
        "option.normalize": (
            "Across each row: shares of its sum, its own z-scores, or centred log-ratios.",
            "逐行变换：占行和的比例、行内标准化或中心化对数比。",
        ),
        "option.log1p": (
            "Take ln(1 + x) of these indicators, which may be zero.",
            "对这些指标取 ln(1 + x)，允许有零。",
        ),
        "option.top": ("Only the N indicators of greatest variance.", "只用方差最大的 N 个指标。"),
        "option.categorical": (
            "Columns of categories to analyse too, as FAMD does.",
            "一并分析的分类列（混合数据因子分析）。",
        ),
        "option.pareto": (
            "Divide each indicator by the root of its standard deviation.",
            "各指标除以其标准差的平方根。",
        ),
        "option.title": ("The title.", "标题。"),
        "option.author": ("The author.", "作者。"),
        "option.names": ("Your names for the components.", "各主成分的名称。"),
        "option.noun": (
            "What the rows are, in the plural, such as “cement plants”.",
            "每一行是什么，如“企业”。",
        ),
        "option.topic": (
            "What the indicators measure together, such as “financial health”.",
            "各指标共同衡量的内容，如“经济效益”。",
        ),
        "option.rename": (
            "The name that people see for a column, or for a group. Repeatable.",
            "列或分组的显示名称。可重复给出。",
        ),
        "option.scale": (
            "A scale that the questionnaire's author defined, such as Pay=Q1:Q4. Repeatable.",
            "问卷设计的量表（维度），如 薪酬=Q1:Q4。可重复给出。",
        ),
        "option.arrows": (
            "Which indicators a biplot or circle draws. N takes the longest arrows.",
            "双标图或相关圆中绘制哪些指标。N 表示最长的 N 个箭头。",
        ),
        "option.skip": ("Sections to leave out, such as suitability.", "要略去的章节，如 suitability。"),
        "option.add": ("Sections to add, such as outliers.", "要增加的章节，如 outliers。"),
        "option.template": (
            "Take styles, page set-up, headers and footers from this document.",
            "沿用该文档的样式、页面设置、页眉和页脚。",
        ),
        "option.axes": (
            "The components drawn, kept or not. Default: 1,2.",
            "作图所用的两个主成分，不限于保留的。默认 1,2。",
        ),
        "option.colour": ("Colour the points by this column. Default: the group.", "按该列给点着色。默认按组别。"),
        "option.shape": ("Shape the points by this column.", "按该列区分点的形状。"),
        "option.ellipse": (
            "Outline 95% of each group, the 95% region of its mean, or its hull.",
            "各组的轮廓：95% 样品椭圆、均值的 95% 置信域或凸包。",
        ),
        "option.labels": (
            "Which points are named. N takes those furthest out.",
            "标注哪些点。N 表示离中心最远的 N 个。",
        ),
        "option.size": (
            "A figure's size, such as 85x70mm, 12x9cm or 4x3in.",
            "图的尺寸，如 85x70mm、12x9cm 或 4x3in。",
        ),
        "option.dpi": ("Dots an inch of PNG and TIFF. Default: 300.", "PNG 和 TIFF 的分辨率。默认 300。"),
        "option.style": ("A matplotlib style sheet.", "matplotlib 样式表。"),
        "help.preparing": ("Preparing the data", "数据预处理"),
        "help.document": ("The report", "报告"),
        "help.figure": ("Figures", "图形"),
    }
)
