"""The errors and notices about a table's rows and columns."""

from pcacli.i18n import add_phrases

add_phrases(
    {
        "header-far-down": (
            "{file}: row {row} seems to head another table, too far down a large file to be taken for it unasked. Give --header with the row that names your columns, or save that table as a file of its own.",
            "{file}：第 {row} 行像是另一个表格的表头，但它在大文件中位置太靠后，不会被自动采用。请用 --header 指定列名所在的行，或把该表格另存为一个文件。",
        ),
        "uneven-row": (
            "{file}: row {row} has {count} cells where the table has {expected}, so its values cannot be placed. Quote text that holds the separator and mark gaps with NA, or give --sep.",
            "{file}：第 {row} 行有 {count} 个单元格，而表格有 {expected} 列，无法确定各值的位置。请给含分隔符的文字加引号、用 NA 标记缺失值，或用 --sep 指定分隔符。",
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
        "key-twice": (
            "{file} has “{key}” twice ({rows}), so --join cannot tell which row is meant. Remove one.",
            "{file} 中“{key}”出现了两次（{rows}），--join 无法确定使用哪一行。请删除其一。",
        ),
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
        "plan.read": ("Read", "读取"),
        "plan.rows": ("Rows", "样品"),
        "plan.using": ("Using", "指标"),
        "may-be-turned": (
            "The heading “{name}” suggests that the indicators are in rows. If so, give --transpose.",
            "表头为“{name}”，指标可能是按行排列的。若是，请使用 --transpose。",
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
        "decimal-comma": (
            "Read commas as decimal marks; --decimal overrides that.",
            "已将逗号视为小数点；可用 --decimal 更改。",
        ),
        "skipped-above": ("Skipped what stands above the table ({rows}).", "已跳过表格上方的内容（{rows}）。"),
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
        "doubtful-rows": (
            "Kept as data what may be a total or a reference: {rows}. --except-rows leaves rows out, by label or number.",
            "以下各行可能是汇总或参考值，已作为数据保留：{rows}。可用 --except-rows 按名称或行号排除。",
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
        "unit-dropped": ("Dropped the unit “{unit}” from {columns}.", "已去掉 {columns} 中的单位“{unit}”。"),
        "bad-bound": (
            "--where compares column {column} with “{value}”, which is neither a number nor a period. Write it like 2.5, 2018, 2018Q2 or 2018-06-30.",
            "--where 将 {column} 列与“{value}”比较，但它既不是数值也不是时期。请写成 2.5、2018、2018Q2 或 2018-06-30 的形式。",
        ),
        "incomparable": (
            "{file}: --where cannot compare “{text}” in column {column}, {rows}, with “{value}”. Both must be numbers, or both periods. Use = to choose rows by their text, or leave this row out with --except-rows.",
            "{file}：--where 无法将 {column} 列{rows}的“{text}”与“{value}”比较，两者须同为数值或同为时期。按文字选取请用 =，或用 --except-rows 排除该行。",
        ),
        "join-matches-nothing": (
            "--join matches no row: the labels in {file} begin {labels}, and those in {other} begin {keys}. Write them alike in both files, or choose the column to match with --label.",
            "--join 没有匹配到任何一行：{file} 的标签是 {labels} 等，而 {other} 的标签是 {keys} 等。请在两个文件中使用相同的写法，或用 --label 指定用于匹配的列。",
        ),
    }
)
