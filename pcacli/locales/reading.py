"""Errors and notices about reading a file."""

PHRASES = {
    # The file
    "no-such-file": (
        "{file}: no such file. Check the name and the folder.",
        "{file}：找不到该文件。请检查文件名和所在文件夹。",
    ),
    "is-a-folder": (
        '{file} is a folder. Name a file in it, or all of them as "{file}/*.xlsx".',
        '{file} 是文件夹。请指定其中的文件，或用 "{file}/*.xlsx" 指定全部文件。',
    ),
    "lock-file": (
        "{file} is the lock file that Excel keeps while a workbook is open. Use the workbook itself, {real}.",
        "{file} 是 Excel 打开工作簿时生成的锁定文件。请改用工作簿本身：{real}。",
    ),
    "nothing-on-stdin": (
        "`-` reads from a pipe, but nothing is piped in. Name a file instead.",
        "`-` 表示从管道读取，但没有管道输入。请改为指定文件。",
    ),
    "empty-file": ("{file} is empty. Save or export it again.", "{file} 是空文件。请重新保存或导出。"),
    "unreadable": (
        "{file} cannot be read: {reason}. Check its permissions, and close any program that holds it.",
        "无法读取 {file}：{reason}。请检查权限，并关闭正在占用它的程序。",
    ),
    "damaged": (
        "{file} is damaged, cut short or not a spreadsheet ({reason}). Save or download it again.",
        "{file} 已损坏、不完整或不是表格文件（{reason}）。请重新保存或下载。",
    ),
    "password": (
        "{file} is protected by a password. Save a copy without one.",
        "{file} 有密码保护。请另存一份不带密码的副本。",
    ),
    "not-text": (
        "{file} is binary, or text in an unknown encoding. Save it as xlsx or CSV, or give --encoding.",
        "{file} 是二进制文件，或文本编码未知。请另存为 xlsx 或 CSV，或用 --encoding 指定编码。",
    ),
    "bad-encoding": (
        "{file} is not all in one encoding, or not in the one given ({reason}). Give --encoding, such as gb18030 or cp1252.",
        "{file} 的编码不一致，或与指定的编码不符（{reason}）。请用 --encoding 指定，如 gb18030 或 cp1252。",
    ),
    "not-a-table-format": (
        "{file} holds HTML, XML, JSON or PDF, whatever its name says. Open it in a spreadsheet program and save it as xlsx or CSV.",
        "{file} 的内容实际是 HTML、XML、JSON 或 PDF。请用表格软件打开后另存为 xlsx 或 CSV。",
    ),
    "model-as-data": (
        "{file} is a saved model, not data. Use `pcacli report {file}` or `pcacli transform {file} DATA`.",
        "{file} 是已保存的模型，不是数据。请使用 `pcacli report {file}` 或 `pcacli transform {file} 数据文件`。",
    ),
    "matlab-hdf5": (
        "{file} is a MATLAB 7.3 file. Save it again with `save(name, '-v7')`.",
        "{file} 是 MATLAB 7.3 格式。请用 `save(name, '-v7')` 重新保存。",
    ),
    "not-a-matrix": (
        "The data must be a path, a DataFrame or a two-dimensional array with some rows.",
        "数据必须是文件路径、DataFrame 或非空的二维数组。",
    ),
    "workbook-too-large": (
        "{file} unpacks to more than the limit of {most} GiB. Save the sheet as CSV, which may be any size.",
        "{file} 解压后超过 {most} GiB 的上限。请另存为 CSV（大小不限）。",
    ),
    "too-many-cells": (
        "{file}: the range of sheet {sheet} has more than the limit of {most:,} cells. Delete stray cells far from the table, or save it as CSV.",
        "{file}：工作表 {sheet} 的区域超过 {most:,} 个单元格的上限。请删除远离表格的零散单元格，或另存为 CSV。",
    ),
    "too-many-columns": (
        "{file} has more than the limit of {most:,} columns. Save it with one sample a line, or with fewer columns.",
        "{file} 超过 {most:,} 列的上限。请每行保存一个样品，或减少列数。",
    ),
    "line-too-long": (
        "{file} has a line or a quoted cell longer than the limit of {most} MiB. Check its line ends and quotes.",
        "{file} 中有一行或一个带引号的单元格超过 {most} MiB 的上限。请检查换行符和引号。",
    ),
    "unclosed-quote": (
        '{file}: a quote (") in row {row} is not closed, and would swallow the rows after it. Close or remove it.',
        '{file}：第 {row} 行的引号（"）没有闭合，会吞掉后面的行。请补全或删除它。',
    ),
    "header-far-down": (
        "{file}: row {row} seems to head another table, too far down a large file to be taken for it unasked. Give --header with the row that names your columns, or save that table as a file of its own.",
        "{file}：第 {row} 行像是另一个表格的表头，但它在大文件中位置太靠后，不会被自动采用。请用 --header 指定列名所在的行，或把该表格另存为一个文件。",
    ),
    "uneven-row": (
        "{file}: row {row} has {count} cells where the table has {expected}, so its values cannot be placed. Quote text that holds the separator and mark gaps with NA, or give --sep.",
        "{file}：第 {row} 行有 {count} 个单元格，而表格有 {expected} 列，无法确定各值的位置。请给含分隔符的文字加引号、用 NA 标记缺失值，或用 --sep 指定分隔符。",
    ),
    # The table
    "unknown-sheet": (
        "{file} has no sheet “{name}”. Its sheets are {sheets}.",
        "{file} 中没有工作表“{name}”。现有工作表：{sheets}。",
    ),
    "no-table": (
        "{file}: no table of numbers was found. Check the file, or give --sheet, --header, --rows or --sep.",
        "{file}：没有找到数值表格。请检查文件，或使用 --sheet、--header、--rows、--sep。",
    ),
    "no-rows": (
        "{file}: no data rows are left. Check --rows, --where and --except-rows, or give --keep-totals.",
        "{file}：没有剩余的数据行。请检查 --rows、--where、--except-rows，或使用 --keep-totals。",
    ),
    "unknown-column": (
        "{file}: {option} names “{name}”, which is no column. The columns are {columns}.",
        "{file}：{option} 指定的“{name}”不是任何一列。现有的列：{columns}。",
    ),
    "one-column": (
        "{option} takes one column, and “{value}” names several.",
        "{option} 只接受一列，而“{value}”指定了多列。",
    ),
    "not-an-indicator": (
        "{option} names “{name}”, which is not among the indicators: {columns}.",
        "{option} 指定的“{name}”不是指标。现有指标：{columns}。",
    ),
    "missing-columns": (
        "{file} lacks the columns {names}. It has {columns}. Add or rename them, or give --sheet or --header.",
        "{file} 缺少以下列：{names}。现有的列：{columns}。请添加或重命名，或使用 --sheet、--header。",
    ),
    "names-collide": (
        "{file}: two indicators match the same column among {columns}. Spell the names as the fitted file did.",
        "{file}：有两个指标匹配到同一列（{columns}）。请使用与拟合文件完全相同的列名。",
    ),
    "unusable-column": (
        "{file}: column {column} cannot be used, as it is {reason}. Choose another column, or leave it out.",
        "{file}：{column} 列无法使用，因为它是{reason}。请改选其他列或将其排除。",
    ),
    "unknown-value": (
        "{file}: no row has “{value}” in column {column}, as --where asks. It holds {values}.",
        "{file}：{column} 列中没有 --where 指定的“{value}”。该列的取值有：{values}。",
    ),
    "unknown-row": (
        "{file}: --except-rows names “{value}”, which is neither a row's label nor its number. Check it, or give --label.",
        "{file}：--except-rows 指定的“{value}”既不是行标签也不是行号。请核对，或使用 --label。",
    ),
    "too-few-but-words": (
        '{file}: a PCA needs at least 2 numeric columns that vary, and {count:was|were} chosen from {columns}. If the words are answers on a scale, give them from lowest to highest, as --answers "never,sometimes,often"; if they are categories, give --categorical.',
        '{file}：主成分分析至少需要 2 个非常数的数值列，而只选出了 {count} 个（{columns}）。若文字是量表的选项，请从低到高给出，如 --answers "从不,有时,经常"；若是类别，请使用 --categorical。',
    ),
    "unknown-answers": (
        '{file}: {columns} hold answers in words whose order is not known. Give them from lowest to highest, as --answers "{answers}" in the right order, or choose other columns with --cols.',
        '{file}：{columns} 是文字选项，无法确定其高低顺序。请将 --answers "{answers}" 按从低到高的顺序排列后给出，或用 --cols 选择其他列。',
    ),
    "is-a-matrix": (
        "{file} holds a correlation or covariance matrix, not rows of data. Give --from-matrix with the number of rows that it was computed from.",
        "{file} 是相关矩阵或协方差矩阵，而不是原始数据。请使用 --from-matrix 并给出样本量。",
    ),
    "is-long": (
        '{file} is a long table, with one value to a row. Give --pivot "{pivot}" to make a column of each indicator, or choose the columns with --cols.',
        '{file} 是每行只有一个数值的长表。请用 --pivot "{pivot}" 将每个指标转为一列，或用 --cols 选择列。',
    ),
    "pivot-needs-label": (
        "{file}: --pivot finds no column that tells the rows apart. Name one with --label.",
        "{file}：--pivot 找不到用于区分各行的列。请用 --label 指定。",
    ),
    "pivot-too-large": (
        "{file}: --pivot would make {rows:,} rows by {columns:,} columns, past the limit of {most:,} cells. Check --pivot and --label.",
        "{file}：--pivot 将生成 {rows:,} 行 {columns:,} 列，超过 {most:,} 个单元格的上限。请检查 --pivot 和 --label。",
    ),
    "pair-twice": (
        "{file}: “{label}” has two values of {name} ({rows}). Remove one, or add the column that tells them apart to --label.",
        "{file}：“{label}”的{name}有两个值（{rows}）。请删除其一，或在 --label 中加入能区分它们的列。",
    ),
    "join-needs-label": (
        "{file} has no column of labels for --join to match on. Name one with --label.",
        "{file} 没有可供 --join 匹配的标签列。请用 --label 指定。",
    ),
    "nothing-to-join": (
        "{file} has no table for --join: it needs a header, a column of labels and another column.",
        "{file} 中没有可供 --join 使用的表格：需要表头、一个标签列和至少一个其他列。",
    ),
    "key-twice": (
        "{file} has “{key}” twice ({rows}), so --join cannot tell which row is meant. Remove one.",
        "{file} 中“{key}”出现了两次（{rows}），--join 无法确定使用哪一行。请删除其一。",
    ),
    "supplied-length": (
        "{option} has {count:value|values}, and the data has {rows:row|rows}. Give one value a row.",
        "{option} 有 {count} 个值，而数据有 {rows} 行。请为每行给出一个值。",
    ),
    "supplied-index": (
        "The index of {option} does not hold each of the data's rows once. Give it the data's index, or pass its values as an array.",
        "{option} 的索引与数据的各行不能一一对应。请使用与数据相同的索引，或以数组形式传入。",
    ),
    "supplied-shape": (
        "{option} must be a column's name, a Series or an array with one value a row.",
        "{option} 必须是列名、Series 或每行一个值的数组。",
    ),
    "supplied-numbers": ("{option} must hold finite numbers or gaps.", "{option} 只能包含有限的数值或缺失值。"),
    # Cells
    "skip-code": (
        "{file}: {cells} in {columns} is off the items' scale, as a code for a skipped question would be. Count it as missing with {codes}, or correct it.",
        "{file}：{columns} 的 {cells} 不在量表范围内，可能是跳题或未作答的代码。请用 {codes} 视为缺失，或加以更正。",
    ),
    "stray-text": (
        '{file}: not a number like the rest of {columns}: {cells} ({count} in all). Correct it, count it as missing with --na "{first}", leave the column out with --except, or end the table above it with --rows.',
        '{file}：{columns} 列中有与其余数值不一致的内容：{cells}（共 {count} 处）。请更正，或用 --na "{first}" 视为缺失，用 --except 排除该列，或用 --rows 限定表格范围。',
    ),
    "ambiguous-number": (
        "{file}: {cells} could have a decimal mark or a thousands separator, and no other number tells which. Give the decimal mark: --decimal point or --decimal comma.",
        "{file}：{cells} 中的符号可能是小数点，也可能是千位分隔符，其他数值也不能提供依据。请指定小数点符号：--decimal point 或 --decimal comma。",
    ),
    "other-decimal-mark": (
        "{file}: {cells} in {columns} does not use the same decimal mark as the rest ({count} in all). Correct it, or give --decimal or --except.",
        "{file}：{columns} 列的 {cells} 与其余单元格的小数点符号不同（共 {count} 处）。请更正，或使用 --decimal、--except。",
    ),
    "below-limit": (
        "{file}: {cells} in {columns} is below a detection limit. Say what it stands for with --below-limit half, zero or limit.",
        "{file}：{columns} 列的 {cells} 低于检出限。请用 --below-limit half、zero 或 limit 说明如何取值。",
    ),
    "uncalculated": (
        "{file}: the formula in {cells} was never calculated. Open the workbook in Excel or LibreOffice and save it.",
        "{file}：{cells} 的公式从未计算过。请用 Excel 或 WPS 打开工作簿并保存。",
    ),
    "broken-cell": (
        '{file}: {cells} in {columns} is an error or infinite ({count} in all). Correct it, or count it as missing with --na "{first}".',
        '{file}：{columns} 列的 {cells} 是错误值或无穷大（共 {count} 处）。请更正，或用 --na "{first}" 视为缺失。',
    ),
    "too-large": (
        "{file}: {cells} in {columns} is beyond ±1e140, too large to square. Rescale the column, or mark a code for missing with --na.",
        "{file}：{columns} 列的 {cells} 超出 ±1e140，平方会溢出。请换算该列的单位；若它是缺失值代码，请使用 --na。",
    ),
    "mixed-units": (
        "{file}: {cells} in {columns} has another unit or mark than the rest ({count} in all). Bring the column to one unit, or leave it out with --except.",
        "{file}：{columns} 列的 {cells} 与其余单元格的单位或标记不同（共 {count} 处）。请统一单位，或用 --except 排除该列。",
    ),
    "units-differ": (
        "{file}: column {column} is in units of {unit}, but the data that it joins is in units of {before}. Write both alike.",
        "{file}：{column} 列的单位是 {unit}，而先前数据的单位是 {before}。请统一写法。",
    ),
    "input-changed": (
        "{file} has changed since it was fitted. Fit it again.",
        "{file} 在拟合之后被改动过。请重新拟合。",
    ),
    "problem.skip-code": ("off the items' scale", "不在量表范围内"),
    "problem.too-large": ("too large", "数值过大"),
    "problem.mixed-units": ("another unit than the rest", "单位不一致"),
    "problem.stray-text": ("not a number like the rest", "与其余数值不一致"),
    "problem.ambiguous-number": ("decimal mark or thousands separator?", "小数点还是千位分隔符？"),
    "problem.other-decimal-mark": ("the other decimal mark", "小数点符号不一致"),
    "problem.below-limit": ("below a detection limit", "低于检出限"),
    "problem.uncalculated": ("formula never calculated", "公式未计算"),
    "problem.broken-cell": ("error or infinity", "错误值或无穷大"),
    # A matrix in the place of rows
    "matrix-not-square": (
        "{file}: --from-matrix needs a square matrix, and this has {rows} rows and {columns} columns of numbers. For raw data, drop the option.",
        "{file}：--from-matrix 需要方阵，而此处有 {rows} 行 {columns} 列数值。若是原始数据，请去掉该选项。",
    ),
    "matrix-cell": (
        "{file}: the matrix has no number in {cell}. Fill in the diagonal and one whole triangle.",
        "{file}：矩阵的 {cell} 不是数值。请填满对角线和一个完整的三角。",
    ),
    "matrix-not-symmetric": (
        "{file}: the matrix is not symmetric at {cell}. Correct it, or give one triangle only.",
        "{file}：矩阵在 {cell} 处不对称。请更正，或只给出一个三角。",
    ),
    "matrix-diagonal": (
        "{file}: the matrix's diagonal must be above zero, and {cell} is not.",
        "{file}：矩阵的对角元必须大于零，而 {cell} 不是。",
    ),
    "matrix-names": (
        "{file}: the row of “{label}” ({cell}) stands where the columns have “{name}”. Put the rows in the columns' order, under the same names.",
        "{file}：“{label}”所在的行（{cell}）对应的列是“{name}”。请使行与列的名称和顺序一致。",
    ),
    # What was skipped or decided
    "turned": (
        "Turned the table, as --transpose does; --no-transpose reads it as it stands.",
        "已按 --transpose 转置表格；--no-transpose 可按原样读取。",
    ),
    "may-be-turned": (
        "The heading “{name}” suggests that the indicators are in rows. If so, give --transpose.",
        "表头为“{name}”，指标可能是按行排列的。若是，请使用 --transpose。",
    ),
    "unfolded": (
        "The table goes on beside itself ({columns}), so those rows were put under the first.",
        "表格分栏排列（{columns}），已将各栏依次接在第一栏之下。",
    ),
    "not-pivoted": (
        "--pivot left out {columns}, which has no one value for a row.",
        "--pivot 未保留 {columns}，因为它在同一行中的取值不唯一。",
    ),
    "unmatched": (
        "{file} has nothing for {count:row|rows}: {keys}.",
        "有 {count} 行在 {file} 中没有对应项：{keys}。",
    ),
    "skipped-brackets": (
        "Skipped the bracketed numbers under each row ({rows}).",
        "已跳过各行下方带括号的数字（{rows}）。",
    ),
    "hidden-rows": (
        "{count:hidden row is|hidden rows are} read as data; --except-rows or --where leaves rows out.",
        "有 {count} 个隐藏行已作为数据读入；可用 --except-rows 或 --where 排除。",
    ),
    "hidden-columns": (
        "Left out what is hidden: {columns}. A hidden column is used only if it is named.",
        "已排除隐藏的 {columns}。隐藏列须单独指定才会使用。",
    ),
    "hidden-samples": ("Left out the hidden {columns}.", "已排除隐藏的{columns}。"),
    "beside-the-items": (
        "The indicators are the questionnaire's items, without {columns}; --cols chooses others.",
        "仅以问卷的量表题项为指标，未包含 {columns}；可用 --cols 另行选择。",
    ),
    "answers-coded": (
        "Coded the answers in {count:column|columns}: {codes}.",
        "已将 {count} 列的文字选项编码：{codes}。",
    ),
    "uncoded-answers": (
        'Left out {columns}, whose answers are in words. To use them, give --answers "{answers}" in order from lowest to highest.',
        '已排除文字选项的 {columns}。如需使用，请将 --answers "{answers}" 按从低到高的顺序排列后给出。',
    ),
    "off-the-scale": (
        "Some answers in {columns} are off the items' scale. If they are codes for no answer, give them to --na.",
        "{columns} 中有超出量表范围的取值。若它们表示未作答，请用 --na 指定。",
    ),
    "may-be-missing": (
        "Some values in {columns} lie far from the rest, and look like codes for a gap. If they are, give {codes}.",
        "{columns} 中有些取值远离其余数据，像是缺失值代码。若是，请使用 {codes}。",
    ),
    "doubtful": (
        "Kept {columns} among the indicators ({reason}); --except leaves {count:~it|them} out.",
        "指标中保留了 {columns}（{reason}）；可用 --except 排除这 {count} 列。",
    ),
    "durations": ("Read the durations in {columns} as hours.", "已将 {columns} 中的时长换算为小时。"),
    "other-sheets": (
        "Read sheet {sheet}. --sheet picks another: {others}.",
        "已读取工作表 {sheet}。可用 --sheet 选择其他工作表：{others}。",
    ),
    "encoding": (
        "Read the text as {encoding}; --encoding overrides that.",
        "已按 {encoding} 编码读取；可用 --encoding 更改。",
    ),
    "decimal-comma": (
        "Read commas as decimal marks; --decimal overrides that.",
        "已将逗号视为小数点；可用 --decimal 更改。",
    ),
    "skipped-above": ("Skipped what stands above the table ({rows}).", "已跳过表格上方的内容（{rows}）。"),
    "skipped-beside": (
        "Skipped what stands beside the table ({columns}).",
        "已跳过表格旁边的内容（{columns}）。",
    ),
    "skipped-below": (
        "The table ends before {row}, and what follows was skipped; --rows overrides that.",
        "表格在{row}之前结束，其后内容已跳过；可用 --rows 更改。",
    ),
    "skipped-notes": ("Skipped notes and captions ({rows}).", "已跳过注释或小标题（{rows}）。"),
    "no-header": (
        "Found no header, so the columns are X1, X2, …; --header overrides that.",
        "没有找到表头，各列命名为 X1、X2……；可用 --header 更改。",
    ),
    "deep-header": ("Joined {rows} into one header.", "已将{rows}合并为表头。"),
    "numeric-header": (
        "Took the numbers in {row} as the header; --header none reads them as data.",
        "已将{row}的数字视为表头；--header none 可将其作为数据。",
    ),
    "repeated-names": ("Numbered the column names that repeat: {names}.", "已为重复的列名编号：{names}。"),
    "repeated-header": ("Skipped the repeated header ({rows}).", "已跳过重复的表头（{rows}）。"),
    "totals": (
        "Left out total and summary rows: {rows}. --keep-totals keeps them.",
        "已排除合计等汇总行：{rows}。--keep-totals 可保留它们。",
    ),
    "doubtful-rows": (
        "Kept as data what may be a total or a reference: {rows}. --except-rows leaves rows out, by label or number.",
        "以下各行可能是汇总或参考值，已作为数据保留：{rows}。可用 --except-rows 按名称或行号排除。",
    ),
    "rows-unwanted": (
        "Left out {count:row that does|rows that do} not match {where}.",
        "已排除不满足 {where} 的 {count} 行。",
    ),
    "rows-excepted": ("Left out {rows}, as --except-rows asks.", "已按 --except-rows 排除{rows}。"),
    "left-out": ("Not an indicator: {columns} ({reason}).", "未作为指标：{columns}（{reason}）。"),
    "not-in-cols": ("--cols leaves out these numeric columns: {columns}.", "--cols 未包含以下数值列：{columns}。"),
    "not-in-first-file": (
        "Left out {columns}, which the first file does not give as indicators.",
        "已排除 {columns}，因为第一个文件中没有这些指标。",
    ),
    "key-as-indicator": (
        "--cols takes in {columns}, which is {reason}; --except leaves it out.",
        "--cols 包含了 {columns}，它是{reason}；可用 --except 排除。",
    ),
    "percent": ("Read {unit} as a fraction in {columns}.", "已将 {columns} 中的 {unit} 换算为小数。"),
    "unit-dropped": ("Dropped the unit “{unit}” from {columns}.", "已去掉 {columns} 中的单位“{unit}”。"),
    "row-place": ("row {row}", "第 {row} 行"),
    "rows-place": ("rows {rows}", "第 {rows} 行"),
    "column-place": ("column {column}", "{column} 列"),
    "columns-place": ("columns {columns}", "{columns} 列"),
    "role.number": ("numeric", "数值"),
    "role.constant": ("constant", "常数"),
    "role.serial": ("a serial number", "序号"),
    "role.code": ("a code", "代码"),
    "role.period": ("a year or period", "年份或时期"),
    "role.item": ("an item", "量表题项"),
    "role.class": ("a class", "分类变量"),
    "role.paradata": ("recorded by the survey tool", "问卷平台的记录"),
    "role.result": ("a saved result", "已保存的分析结果"),
    "role.hidden": ("hidden", "隐藏列"),
    "role.excepted": ("left out", "已排除"),
    "role.text": ("text", "文本"),
    "role.flag": ("true or false", "逻辑值"),
    "role.empty": ("empty", "空列"),
    "role.label": ("label", "标签"),
    "role.indicator": ("indicator", "指标"),
    "reason.name": ("by its name", "根据列名"),
    "reason.values": ("by its values", "根据取值"),
    "reason.zeros": ("leading zeros", "有前导零"),
    "reason.counting": ("it counts the rows", "逐行递增"),
    "reason.index": ("a stored index", "随表保存的索引"),
    "reason.few-texts": ("few different texts", "文本取值较少"),
    "reason.bands": ("bands", "分段选项"),
    "reason.ticks": ("ticked boxes", "多选题"),
    "reason.labels": ("value labels", "带有值标签"),
    "reason.design": ("a factor of a design", "试验设计的因素"),
    "reason.battery": ("an item of a scale", "量表题项"),
    "reason.may-be-flag": ("only two values", "只有两个取值"),
    "reason.may-be-class": ("perhaps a class code", "可能是类别代码"),
    "reason.may-be-code": ("perhaps a number that identifies", "可能是编号"),
    "reason.may-be-ticks": ("perhaps ticked boxes", "可能是多选题"),
    "reason.may-be-sum": ("perhaps computed from the others", "可能由其他指标计算而得"),
    "reason.may-be-background": ("perhaps a background question", "可能是背景信息题"),
    # pcacli inspect
    "column.reason": ("Reason", "依据"),
    "inspect.kinds": ("Kind of table: {kinds}.", "表格类型：{kinds}。"),
    "table-kind.questionnaire": ("questionnaire", "问卷"),
    "table-kind.panel": ("panel", "面板数据"),
    "table-kind.series": ("series", "时间序列"),
    "table-kind.curves": ("curves", "曲线"),
    "table-kind.groups": ("groups", "分组数据"),
    "state.empty": ("empty", "空白"),
    "inspect.table": ("The table is {place}, with {rows:row|rows} of data.", "表格位于 {place}，共 {rows} 行数据。"),
    "inspect.suggestion": ("Suggested command:", "建议的命令："),
    "inspect.refused": ("As it stands, fit would stop: {reason}", "按目前的情况，fit 会停止：{reason}"),
    "state.read": ("read", "已读取"),
    "state.other": ("not read", "未读取"),
    "state.hidden": ("hidden", "隐藏"),
    "place.file": ("{file} ({range})", "{file}（{range}）"),
    "place.sheet": ("{file} (sheet {sheet}, {range})", "{file}（工作表 {sheet}，{range}）"),
}
