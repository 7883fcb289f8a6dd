"""The command line's own words: help, progress, and errors about outputs."""

PHRASES = {
    "error": ("Error: ", "错误："),
    "notice": ("Note: ", "提示："),
    "interrupted": ("Stopped. No file was left half written.", "已停止，没有留下写了一半的文件。"),
    "written": ("Wrote {files}.", "已写入 {files}。"),
    "rows-flagged": ("{count:row is|rows are} flagged, out of {total}.", "{total} 行中有 {count} 行异常。"),
    "console-encoding": (
        "This console cannot print Chinese, so it shows escapes. Set PYTHONUTF8=1, or write to a file with -o.",
        "This console cannot print Chinese. Use --lang en, set PYTHONUTF8=1, or write to a file with -o.",
    ),
    "out-of-memory": (
        "The memory ran out. Choose fewer columns or rows, or save a large workbook as CSV, which streams.",
        "内存不足。请减少列数或行数，或将大型工作簿另存为可流式读取的 CSV。",
    ),
    "system-failure": (
        "The system refused: {reason}. Check the free space and permissions of the output and of the temporary folder.",
        "系统拒绝了操作：{reason}。请检查输出位置和临时文件夹的剩余空间与权限。",
    ),
    "no-data": (
        "Name a data file, or `-` for stdin. --help has examples.",
        "请指定数据文件，或用 `-` 表示标准输入。--help 中有示例。",
    ),
    "stdin-twice": ("`-` can be read only once.", "`-` 只能读取一次。"),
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
    # Outputs
    "needs-a-file": (
        "{format} cannot go to stdout. Give -o FILE.{format} or -o DIR/.",
        "{format} 不能输出到标准输出。请使用 -o 文件.{format} 或 -o 文件夹/。",
    ),
    "formats-differ": (
        "The extension of {file} and --format {format} disagree. Drop one of them.",
        "{file} 的扩展名与 --format {format} 不一致。请去掉其中之一。",
    ),
    "unknown-extension": (
        "{file}: the format is taken from the extension, one of {extensions}. End a folder's name with /.",
        "{file}：格式由扩展名决定，可用 {extensions}。文件夹名请以 / 结尾。",
    ),
    "one-table-only": (
        "A {format} file holds one table. Name one with -t, or write one file a table with -o DIR/.",
        "一个 {format} 文件只能容纳一张表。请用 -t 指定一张，或用 -o 文件夹/ 每表一个文件。",
    ),
    "batch-needs-folder": (
        "Several analyses cannot share the file {file}. Give a folder: -o DIR/ --format FORMAT.",
        "多项分析不能写入同一个文件 {file}。请指定文件夹：-o 文件夹/ --format 格式。",
    ),
    "sheet-and-all-sheets": (
        "--sheet and --all-sheets disagree. Drop one of them.",
        "--sheet 与 --all-sheets 不能同用。请去掉其中之一。",
    ),
    "too-many-groups": (
        "{file}: --by would make {count} analyses, and the limit is {most}. Choose a column with fewer values.",
        "{file}：--by 会产生 {count} 项分析，上限为 {most}。请选择取值较少的列。",
    ),
    "no-reports-written": (
        "This is the index alone; -o DIR/ writes each report too.",
        "此处只有汇总；-o 文件夹/ 可同时写出各份报告。",
    ),
    "output-is-input": (
        "{file} is an input, and is never written over. Choose another name.",
        "{file} 是输入文件，不会被覆盖。请换一个名称。",
    ),
    "output-twice": (
        "{file} is named for two outputs. Give each its own file.",
        "{file} 被同时指定为两个输出。请分别使用不同的文件。",
    ),
    "output-is-a-folder": ("{file} is a folder. Name a file.", "{file} 是文件夹。请指定文件名。"),
    "no-such-folder": (
        "{file} cannot be written, as there is no folder {folder}. Create it first.",
        "无法写入 {file}：文件夹 {folder} 不存在。请先创建。",
    ),
    "read-only": (
        "{file} is read-only. Make it writable, or choose another name.",
        "{file} 是只读文件。请取消只读，或换一个名称。",
    ),
    "output-is-open": (
        "{file} is open in Excel, Word or LibreOffice. Close it there first; if it is closed, give --force.",
        "{file} 正在 Excel、Word 或 WPS 中打开。请先关闭；若已关闭，请使用 --force。",
    ),
    "output-denied": (
        "{file} cannot be written: {reason}. Close it if it is open in Excel or Word, or choose another place.",
        "无法写入 {file}：{reason}。若它正在 Excel 或 Word 中打开，请先关闭，或换一个位置。",
    ),
    "cannot-write": (
        "{file} cannot be written: {reason}. The file is as it was; free some space or choose another place.",
        "无法写入 {file}：{reason}。原有内容未改动；请释放空间或换一个位置。",
    ),
    "not-ours": (
        "{file} exists, and is not just an earlier report of pcacli's. Choose another name, or replace it with --force.",
        "{file} 已存在，且不是 pcacli 生成后未经改动的报告。请换一个名称，或用 --force 覆盖。",
    ),
    "not-a-model-to-replace": (
        "{file} exists and is not a model. Choose another name, or replace it with --force.",
        "{file} 已存在且不是模型。请换一个名称，或用 --force 覆盖。",
    ),
    "progress.working": ("Working", "正在计算"),
    "progress.reading": ("Reading", "正在读取"),
    "progress.imputing": ("Filling gaps", "正在填补缺失值"),
    "progress.clustering": ("Clustering", "正在聚类"),
    "progress.validating": ("Cross-validating", "正在交叉验证"),
    "progress.resampling": ("Resampling", "正在重抽样"),
    "progress.reports": ("Writing reports", "正在生成报告"),
    # Help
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
        "pcacli transform model.json new-rows.csv\npcacli transform model.json new-rows.csv --append -o scored.xlsx\ncat new-rows.csv | pcacli transform model.json - --check",
    )
    * 2,
    "examples.report": (
        'pcacli report data.xlsx --cols 3: --steps --lang zh -o report.docx\npcacli report data.xlsx --cols 3: --target 2 -o report.html\npcacli report model.json new-rows.csv\npcacli report "*.xlsx" -o reports/ --format html',
    )
    * 2,
    "examples.inspect": ("pcacli inspect data.xlsx\npcacli inspect data.xlsx --cols 3:",) * 2,
    "help.examples": ("Examples", "示例"),
    "help.more": (
        "`pcacli COMMAND --help` lists a command's options, and `pcacli --version` gives the version.",
        "`pcacli 命令 --help` 列出该命令的选项，`pcacli --version` 显示版本。",
    ),
}
