"""The command line's messages, and its help apart from the options."""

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
            "This console cannot print Chinese, so it shows codes such as \\u4e2d. Set PYTHONUTF8=1, or write to a file with -o.",
            "This console cannot print Chinese. Use --lang en, set PYTHONUTF8=1, or write to a file with -o.",
        ),
        "out-of-memory": (
            "There is not enough memory. Choose fewer columns or rows, or save a large workbook as CSV, which needs much less.",
            "内存不足。请减少列数或行数，或将大型工作簿另存为可流式读取的 CSV。",
        ),
        "stdout-closed": (
            "The results cannot be printed, because stdout is closed. Write them to a file with -o.",
            "标准输出已关闭，结果无处可写。请用 -o 写入文件。",
        ),
        "stdout-failed": ("The results cannot be written to stdout: {reason}.", "无法将结果写到标准输出：{reason}。"),
        "pipe-may-garble": (
            "PowerShell's > and | can damage text that is not ASCII, and shift its columns. Write a file with -o instead.",
            "输出为 UTF-8 编码，经 PowerShell 的 > 或 | 转换后可能出现乱码或错列。建议改用 -o 写入文件。",
        ),
        "no-data": (
            "Name a data file, or `-` for stdin. --help has examples.",
            "请指定数据文件，或用 `-` 表示标准输入。--help 中有示例。",
        ),
        "guide-needs-terminal": (
            "`pcacli guide` asks questions, so it needs a terminal. In a script, use `pcacli report`. On Windows, run the guide in PowerShell or the Command Prompt.",
            "`pcacli guide` 需要在终端中提问。在脚本中请使用 `pcacli report`；在 Windows 上请在 PowerShell 或命令提示符中运行。",
        ),
        "guide-needs-one-file": (
            "Name one saved data file, as in `pcacli guide data.xlsx`.",
            "请指定一个已保存的数据文件，如 `pcacli guide data.xlsx`。",
        ),
        "guide-saved": (
            "Your answers are in {file}. This command writes the same report again:\n  {command}",
            "你的回答已保存在 {file} 中。以下命令可再次生成同一份报告：\n  {command}",
        ),
        "config.heading": (
            "The answers to `pcacli guide`. You may edit them, and then write the report again:",
            "以下是 `pcacli guide` 中的回答。可以修改，然后用这条命令重新生成报告：",
        ),
        "bad-config": ("{file} is not valid TOML: {reason}.", "{file} 不是有效的 TOML：{reason}。"),
        "unknown-setting": (
            "{file}: there is no option “{name}”. Use the long names that --help-all shows.",
            "{file}：没有“{name}”这个选项。请使用 --help-all 中的长选项名。",
        ),
        "bad-setting": (
            "{file}: {name} must be a file's name, or a list of them.",
            "{file}：{name} 应为文件名或文件名列表。",
        ),
        "append-with-table": (
            "--append and -t cannot be used together. Leave one of them out.",
            "--append 会生成单独的表，不能与 -t 同用。",
        ),
        "batch-needs-folder": (
            "Several reports cannot go into the one file {file}. Name a folder instead: -o DIR/ --format FORMAT.",
            "多项分析不能写入同一个文件 {file}。请指定文件夹：-o 文件夹/ --format 格式。",
        ),
        "sheet-and-all-sheets": (
            "--sheet and --all-sheets cannot be used together. Leave one of them out.",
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
            "Turn a spreadsheet into a principal component analysis that you can hand in. If you are new to pcacli, start with `pcacli guide DATA`.",
            "把一张表格变成可以直接提交的主成分分析。初次使用，请从 `pcacli guide 数据文件` 开始。",
        ),
        "about.guide": (
            "Answer a few questions, and get a finished report.",
            "回答几个问题，得到一份完整的报告。",
        ),
        "about.fit": (
            "Show the main tables: variance, eigenvectors, loadings and equations.",
            "简要结果：方差贡献率、特征向量、载荷和主成分表达式。",
        ),
        "about.transform": (
            "Compute the scores of new rows with a saved model.",
            "用已保存模型的均值和标准差计算新样品的得分。",
        ),
        "about.report": (
            "Write the whole analysis, with figures and text, for one file or many.",
            "带图表和文字解释的完整分析，可批量处理。",
        ),
        "about.plot": (
            "Draw one figure, or give the numbers behind it as CSV.",
            "绘制一幅图（png、svg、pdf 或 tiff），或以 CSV 输出图中的数据。",
        ),
        "about.inspect": (
            "Show how a file is read: its sheets, columns and problem cells.",
            "显示文件的读取方式：工作表、各列和有问题的单元格。",
        ),
        "examples.guide": (
            "pcacli guide data.xlsx\npcacli guide data.xlsx --lang zh\n# Start from the answers that you gave last time:\npcacli guide --config data.toml",
            "pcacli guide data.xlsx\npcacli guide data.xlsx --lang zh\n# 从上次的回答开始：\npcacli guide --config data.toml",
        ),
        "examples.pcacli": (
            "pcacli guide data.xlsx\npcacli fit data.xlsx --cols 3:\npcacli report data.xlsx --cols 3: -o report.docx",
            "pcacli guide data.xlsx\npcacli fit data.xlsx --cols 3:\npcacli report data.xlsx --cols 3: -o report.docx",
        ),
        "examples.fit": (
            "pcacli fit data.xlsx --cols 3:\npcacli fit data.xlsx --cols 3: -k 2 --save model.json\npcacli fit data.xlsx --cols 3: --like spss -o results.xlsx\npcacli fit data.xlsx --cols 3: -t scores --format csv",
            "pcacli fit data.xlsx --cols 3:\npcacli fit data.xlsx --cols 3: -k 2 --save model.json\npcacli fit data.xlsx --cols 3: --like spss -o results.xlsx\npcacli fit data.xlsx --cols 3: -t scores --format csv",
        ),
        "examples.transform": (
            "pcacli transform model.json new-rows.csv\npcacli transform model.json new-rows.csv --append -o scored.xlsx\npcacli transform model.json new-rows.csv --check -o checked.csv",
            "pcacli transform model.json new-rows.csv\npcacli transform model.json new-rows.csv --append -o scored.xlsx\npcacli transform model.json new-rows.csv --check -o checked.csv",
        ),
        "examples.report": (
            'pcacli report data.xlsx --cols 3: -o report.docx\npcacli report data.xlsx --cols 3: --steps --lang zh -o homework.docx\npcacli report "*.xlsx" -o reports/\n# --negative ranks the rows, with less of these columns being better:\npcacli report usarrests.csv --negative Murder,Assault,Rape\n# --reverse recodes a questionnaire item that is worded backwards:\npcacli report survey.csv --reverse Team3\n# --orient changes no data, and only makes PC1 rise with this column:\npcacli report usarrests.csv --orient UrbanPop',
            'pcacli report data.xlsx --cols 3: -o report.docx\npcacli report data.xlsx --cols 3: --steps --lang zh -o homework.docx\npcacli report "*.xlsx" -o reports/\n# --negative 用于排名，这些指标越小越好：\npcacli report usarrests.csv --negative Murder,Assault,Rape\n# --reverse 对问卷的反向题重新计分：\npcacli report survey.csv --reverse Team3\n# --orient 不改变数据，只使第一主成分与该列同向：\npcacli report usarrests.csv --orient UrbanPop',
        ),
        "examples.plot": (
            "pcacli plot scree data.xlsx --cols 3: -o scree.png\npcacli plot biplot usarrests.csv --axes 1,3 --labels 10 --size 85x70mm -o biplot.pdf\npcacli plot control model.json new-rows.csv -o control.svg\npcacli plot circle usarrests.csv --format csv",
            "pcacli plot scree data.xlsx --cols 3: -o scree.png\npcacli plot biplot usarrests.csv --axes 1,3 --labels 10 --size 85x70mm -o biplot.pdf\npcacli plot control model.json new-rows.csv -o control.svg\npcacli plot circle usarrests.csv --format csv",
        ),
        "help.kinds": (
            "KIND is scree, scores, biplot, circle, loadings, correlation, contributions, control or outliers. Some data and options also allow ranking, trend, panel, separation, dendrogram, predictions, cross-validation or geometry.",
            "KIND 可以是 scree、scores、biplot、circle、loadings、correlation、contributions、control、outliers；数据和选项合适时，还可以是 ranking、trend、panel、separation、dendrogram、predictions、cross-validation、geometry。",
        ),
        "examples.inspect": (
            "pcacli inspect data.xlsx\npcacli inspect data.xlsx --cols 3:",
            "pcacli inspect data.xlsx\npcacli inspect data.xlsx --cols 3:",
        ),
        "help.examples": ("Examples", "示例"),
        "help.more": (
            "`pcacli COMMAND --help` shows a command's examples and options. `pcacli --version` gives the version.",
            "`pcacli 命令 --help` 显示该命令的示例和选项，`pcacli --version` 显示版本。",
        ),
        "help.common": ("Common options", "常用选项"),
        "help.see-all": ("`{command} --help-all` lists every option.", "`{command} --help-all` 列出全部选项。"),
    }
)
