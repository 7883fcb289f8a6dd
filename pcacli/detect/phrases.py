"""The errors and notices about a table's rows and columns."""

from pcacli.i18n import add_phrases

add_phrases(
    {
        "header-far-down": (
            "{file}: row {row} looks like the header of another table, but pcacli looks for a header only near the top of a large file. Give --header with the number of the row that names your columns, or save that table as a file of its own.",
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
            "{file}: column {column} cannot be used, because it is {reason}. Choose another column, or leave it out.",
            "{file}：{column} 列无法使用，因为它是{reason}。请改选其他列或将其排除。",
        ),
        "unknown-value": (
            "{file}: --where asks for “{value}” in column {column}, but no row has that. The column holds {values}.",
            "{file}：{column} 列中没有 --where 指定的“{value}”。该列的取值有：{values}。",
        ),
        "unknown-row": (
            "{file}: --except-rows names “{value}”, which is neither a row's label nor its number. Check it, or give --label.",
            "{file}：--except-rows 指定的“{value}”既不是行标签也不是行号。请核对，或使用 --label。",
        ),
        "unknown-answers": (
            "{file}: {columns} hold answers in words whose order is not known. Give --answers {answers} with the words in order from lowest to highest, or choose other columns with --cols.",
            "{file}：{columns} 是文字选项，无法确定其高低顺序。请给出 --answers {answers}，并将选项按从低到高排列；或用 --cols 选择其他列。",
        ),
        "is-a-matrix": (
            "{file} holds a correlation or covariance matrix, not rows of data. Give --from-matrix with the number of rows that it was computed from.",
            "{file} 是相关矩阵或协方差矩阵，而不是原始数据。请使用 --from-matrix 并给出样本量。",
        ),
        "key-twice": (
            "{file} has “{key}” twice ({rows}), so --join cannot tell which row is meant. Remove one.",
            "{file} 中“{key}”出现了两次（{rows}），--join 无法确定使用哪一行。请删除其一。",
        ),
        "units-differ": (
            "{file}: column {column} is in units of {unit}, but the data that it joins is in units of {before}. Write both alike.",
            "{file}：{column} 列的单位是 {unit}，而先前数据的单位是 {before}。请统一写法。",
        ),
        "unmatched": (
            "{file} has nothing for {count:row|rows}: {keys}.",
            "有 {count} 行在 {file} 中没有对应项：{keys}。",
        ),
        "skipped-brackets": (
            "Skipped the bracketed numbers under each row ({rows}).",
            "已跳过各行下方带括号的数字（{rows}）。",
        ),
        "answers-coded": (
            "Coded the answers in {count:column|columns}: {codes}.",
            "已将 {count} 列的文字选项编码：{codes}。",
        ),
        "uncoded-answers": (
            "{columns} hold answers in words; to use them, give --answers {answers} with the words in order from lowest to highest",
            "{columns} 是文字选项；如需使用，请给出 --answers {answers}，并将选项按从低到高排列",
        ),
        "off-the-scale": (
            "Some answers in {columns} are off the items' scale; if they mean no answer, give {options}",
            "{columns} 中有超出量表范围的取值；若它们表示未作答，请使用 {options}",
        ),
        "durations": ("Read the durations in {columns} as hours.", "已将 {columns} 中的时长换算为小时。"),
        "decimal-comma": (
            "Read commas as decimal marks; --decimal overrides that.",
            "已将逗号视为小数点；可用 --decimal 更改。",
        ),
        "skipped-above": ("Skipped what stands above the table ({rows}).", "已跳过表格上方的内容（{rows}）。"),
        "skipped-below": (
            "The table seems to end before {row}, so {count:row was|rows were} skipped; {option} reads on to the end",
            "表格似乎在{row}之前结束，其后 {count} 行已跳过；可用 {option} 读取到末尾",
        ),
        "skipped-notes": ("Skipped notes and captions ({rows}).", "已跳过注释或小标题（{rows}）。"),
        "no-header": (
            "Found no header, so the columns are X1, X2, …; --header overrides that.",
            "没有找到表头，各列命名为 X1、X2……；可用 --header 更改。",
        ),
        "deep-header": (
            "Joined {rows} into one header; --header overrides that.",
            "已将{rows}合并为表头；可用 --header 更改。",
        ),
        "numeric-header": (
            "Took the numbers in {row} as the header; --header none reads them as data.",
            "已将{row}的数字视为表头；--header none 可将其作为数据。",
        ),
        "repeated-names": ("Numbered the column names that repeat: {names}.", "已为重复的列名编号：{names}。"),
        "repeated-header": ("Skipped the repeated header ({rows}).", "已跳过重复的表头（{rows}）。"),
        "rows-excepted": ("Left out {rows}, as --except-rows asks.", "已按 --except-rows 排除{rows}。"),
        "left-out": ("Not an indicator: {columns} ({reason}).", "未作为指标：{columns}（{reason}）。"),
        "not-in-first-file": (
            "Left out {columns}, because the first file has no such indicators.",
            "已排除 {columns}，因为第一个文件中没有这些指标。",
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
        "too-few-columns": (
            "{file}: a PCA needs at least 2 numeric columns that vary, and only {count:is|are} in use. Choose more with --cols; `pcacli inspect` shows what each column is taken for.",
            "{file}：主成分分析至少需要 2 个非常数的数值列，而目前只有 {count} 个。请用 --cols 选择更多的列；`pcacli inspect` 可显示各列的用途。",
        ),
        "too-few-but-words": (
            '{file}: a PCA needs at least 2 numeric columns that vary, and only {count:is|are} in use. If the words are answers on a scale, list them from lowest to highest, like --answers "never,sometimes,often". If they are categories, name their columns with --categorical.',
            '{file}：主成分分析至少需要 2 个非常数的数值列，而目前只有 {count} 个。若文字是量表的选项，请从低到高列出，如 --answers "从不,有时,经常"；若是类别，请用 --categorical 指定这些列。',
        ),
        "is-long": (
            "{file} is a long table, with one value in each row. Give --pivot {pivot} to make a column of each indicator, or choose the columns with --cols.",
            "{file} 是每行只有一个数值的长表。请用 --pivot {pivot} 将每个指标转为一列，或用 --cols 选择列。",
        ),
        "not-a-panel": (
            "{file}: --as panel needs units that repeat, with one row for each unit and period. Name their columns with --label and --time.",
            "{file}：--as panel 要求各对象重复出现，且每个对象在每个时期只有一行。请用 --label 和 --time 指定这两列。",
        ),
        "not-a-series": (
            "{file}: --as series needs a column of periods that names the rows. Name it with --time, and give no other --label.",
            "{file}：--as series 需要一个用作行标签的时期列。请用 --time 指定，且不要另行指定 --label。",
        ),
        "skip-code": (
            "{file}: {cells} in {columns} {count:~is|are} off the items' scale, like a code for a skipped question. {remedies} If this is no questionnaire, give --as plain.",
            "{file}：{columns} 的 {cells} 不在量表范围内，可能是跳题或未作答的代码。{remedies}若这不是问卷，请使用 --as plain。",
        ),
        "stray-text": (
            "{file}: {cells} {count:~is not a number|are not numbers} like the rest of {columns}. Correct the sheet, or end the table earlier with --rows. {remedies}",
            "{file}：{columns} 列的 {cells} 与其余数值不一致。请更正，或用 --rows 限定表格范围。{remedies}",
        ),
        "ambiguous-number": (
            "{file}: {cells} could have a decimal mark or a thousands separator, and no other number tells which. Give the decimal mark: --decimal point or --decimal comma.",
            "{file}：{cells} 中的符号可能是小数点，也可能是千位分隔符，其他数值也不能提供依据。请指定小数点符号：--decimal point 或 --decimal comma。",
        ),
        "other-decimal-mark": (
            "{file}: {cells} in {columns} {count:~has|have} another decimal mark than the rest. Correct the sheet, or give --decimal. {remedies}",
            "{file}：{columns} 列的 {cells} 与其余单元格的小数点符号不同。请更正，或使用 --decimal。{remedies}",
        ),
        "below-limit": (
            "{file}: {cells} in {columns} {count:~is|are} below a detection limit. Say what that stands for with --below-limit half, zero or limit.",
            "{file}：{columns} 列的 {cells} 低于检出限。请用 --below-limit half、zero 或 limit 说明如何取值。",
        ),
        "uncalculated": (
            "{file}: the {count:~formula in|formulas in} {cells} {count:~was|were} never calculated. Open the workbook in Excel or LibreOffice and save it.",
            "{file}：{cells} 的公式从未计算过。请用 Excel 或 WPS 打开工作簿并保存。",
        ),
        "broken-cell": (
            "{file}: {cells} in {columns} {count:~is an error|are errors} or infinite. Correct the sheet. {remedies}",
            "{file}：{columns} 列的 {cells} 是错误值或无穷大。请更正。{remedies}",
        ),
        "too-large": (
            "{file}: {cells} in {columns} {count:~is|are} beyond ±1e140, and too large to square. Change the column's unit. {remedies}",
            "{file}：{columns} 列的 {cells} 超出 ±1e140，平方会溢出。请换算该列的单位。{remedies}",
        ),
        "mixed-units": (
            "{file}: {cells} in {columns} {count:~has|have} another unit or mark than the rest. Bring the column to one unit. {remedies}",
            "{file}：{columns} 列的 {cells} 与其余单元格的单位或标记不同。请统一单位。{remedies}",
        ),
        "remedy.na": ("{options} counts such cells as missing.", "可用 {options} 将这些单元格视为缺失。"),
        "remedy.except": ("{option} leaves the {count:~column|columns} out.", "可用 {option} 排除所在的列。"),
        "plan.read": ("Read", "读取"),
        "plan.kind": ("Kind", "类型"),
        "plan.rows": ("Rows", "样品"),
        "plan.using": ("Using", "指标"),
        "plan.also": ("Also", "另用"),
        "plan.unused": ("Unused", "未用"),
        "plan.check": ("Check", "核对"),
        "plan.comma": (", ", "，"),
        "plan.sheet": ("sheet {sheet}", "工作表 {sheet}"),
        "plan.sheet-of": ("sheet {sheet} ({number} of {count})", "工作表 {sheet}（第 {number} 个，共 {count} 个）"),
        "plan.other-sheets": (
            "{place}. --sheet picks another: {others}",
            "{place}。可用 --sheet 选择其他工作表：{others}",
        ),
        "plan.questionnaire": ("a questionnaire", "问卷"),
        "plan.panel": ("a panel", "面板数据"),
        "plan.series": ("a time series", "时间序列"),
        "plan.curves": ("curves", "曲线"),
        "plan.named-by": ("named by {names}", "以{names}为标签"),
        "plan.dated-by": ("dated by {names}", "以{names}为时期"),
        "plan.left-out": ("{text}. Left out: {rows}", "{text}。已排除：{rows}"),
        "plan.label-in": ("{label} in {rows}", "{rows}的{label}"),
        "plan.totals": ("{rows} ({count:~a total or summary|totals or summaries})", "{rows}（汇总行）"),
        "plan.filtered": ("{count:row|rows} by {option}", "{count} 行（{option}）"),
        "plan.more": ("… {count:,} more …", "……另 {count} 个……"),
        "unused.excepted": ("--except", "--except"),
        "unused.filter": ("--where", "--where"),
        "unused.hidden": ("hidden", "隐藏列"),
        "unused.not-an-item": ("not an item of the questionnaire", "不是量表题项"),
        "unused.not-chosen": ("not in --cols", "不在 --cols 中"),
        "use.indicator": ("indicator", "指标"),
        "use.label": ("label", "标签"),
        "role.number": ("numeric", "数值"),
        "role.item": ("an item", "量表题项"),
        "role.serial": ("a serial number", "序号"),
        "role.code": ("an identifier", "编号"),
        "role.period": ("a year or period", "年份或时期"),
        "role.class": ("a class", "分类变量"),
        "role.result": ("a saved result", "已保存的分析结果"),
        "role.paradata": ("recorded by the survey tool", "问卷平台的记录"),
        "role.contact": ("contact details", "联系方式"),
        "role.weight": ("the file's case weight", "文件自带的个案权重"),
        "role.filter": ("SPSS's case filter", "SPSS 的筛选变量"),
        "role.constant": ("constant", "常数"),
        "role.sparse": ("nearly empty", "几乎全空"),
        "role.clock": ("times", "时间"),
        "role.flag": ("true or false", "逻辑值"),
        "role.text": ("text", "文本"),
        "role.empty": ("empty", "空列"),
        "role.summary": ("a total or summary", "汇总行"),
        "role.coordinate": ("coordinates", "地理坐标"),
        "role.derived": ("computed from other columns", "由其他列计算而得的"),
        "role.off-scale": ("on another scale than the items", "不在量表范围内的题目"),
        "evidence.both": ("by its name and its values", "根据列名和取值"),
        "evidence.name": ("by its name", "根据列名"),
        "evidence.values": ("by its values", "根据取值"),
        "may-be": ("may be {role}", "可能是{role}"),
        "doubtful": (
            "{columns} may be {role}; {option} leaves {count:~it|them} out",
            "{columns} 可能是{role}；可用 {option} 排除",
        ),
        "doubtful-rows": (
            "{rows:capital} may be {count:~a total or a reference|totals or references}; {option} leaves {count:~it|them} out",
            "{rows}可能是汇总或参考值；可用 {option} 排除",
        ),
        "may-be-items": (
            "{columns} may be the items of a questionnaire; if so, give --as questionnaire",
            "{columns} 可能是问卷的量表题项；若是，请使用 --as questionnaire",
        ),
        "may-be-turned": (
            "The indicators may be in rows; if so, give --transpose",
            "指标可能是按行排列的；若是，请使用 --transpose",
        ),
        "may-be-eigenvectors": (
            "The columns look like the eigenvectors of an earlier analysis, and not like data; check the file and --sheet",
            "各列像是先前分析得到的特征向量，而不是原始数据；请核对文件和 --sheet",
        ),
        "names-given-once": (
            "{column} is filled in only {count:row|rows}; if each name stands for the rows below it too, copy it into them",
            "{column} 只有 {count} 行有内容；若每个名称也适用于其下各行，请在表中向下填充",
        ),
        "may-be-another-table": (
            "{row:capital} may start another table; --rows :{last} ends the table above it",
            "{row}可能是另一个表格的开始；可用 --rows :{last} 只读取其上方",
        ),
        "may-be-missing": (
            "{columns} may hold codes for missing values, far from the rest; if so, give {options}",
            "{columns} 中有远离其余数据的取值，可能是缺失值代码；若是，请使用 {options}",
        ),
        "clock-times": (
            "{columns} {count:~holds|hold} times such as 2:10:05; to analyse them as hours, give {option}",
            "{columns} 是 2:10:05 这类时间；如需按小时数参与分析，请使用 {option}",
        ),
        "hidden-rows": (
            "{count:hidden row is|hidden rows are} read as data; --except-rows or --where leaves rows out",
            "有 {count} 个隐藏行已作为数据读入；可用 --except-rows 或 --where 排除",
        ),
        "contacts-withheld": (
            "Left out the contact details in {columns}; --label can name them.",
            "未输出 {columns} 中的联系方式；如需使用，请用 --label 指定。",
        ),
    }
)
