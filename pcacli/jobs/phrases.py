"""The errors about outputs, and the words of a batch's index."""

from pcacli.i18n import add_phrases

add_phrases(
    {
        "system-failure": ("The system refused: {reason}.", "系统拒绝了操作：{reason}。"),
        "stdin-twice": ("`-` can be read only once.", "`-` 只能读取一次。"),
        "needs-a-file": (
            "{format} cannot go to stdout. Give -o FILE.{format} or -o DIR/.",
            "{format} 不能输出到标准输出。请使用 -o 文件.{format} 或 -o 文件夹/。",
        ),
        "figure-needs-a-file": (
            "Name the figure's file, as in -o figure.{format}, or give --format csv for the numbers that it draws.",
            "请指定图形文件，如 -o figure.{format}；若要得到图中的数据，请使用 --format csv。",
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
        "output-in-use": (
            "{file} cannot be replaced: {reason}. Close it if it is open in Excel, Word or another program.",
            "无法覆盖 {file}：{reason}。若它正在 Excel、Word 或其他程序中打开，请先关闭。",
        ),
        "output-denied": (
            "{file} cannot be written: {reason}. Choose a folder that you may write to.",
            "无法写入 {file}：{reason}。请换一个有写入权限的文件夹。",
        ),
        "no-room": (
            "{file} cannot be written: {reason}. The file is as it was; free some space or choose another place.",
            "无法写入 {file}：{reason}。原有内容未改动；请释放空间或换一个位置。",
        ),
        "name-too-long": (
            "{file} cannot be written, as its name is too long. Choose a shorter one.",
            "无法写入 {file}：文件名过长。请换一个较短的名称。",
        ),
        "link-loop": (
            "{file} cannot be written, as its symbolic links lead round in a loop. Remove the link, or choose another name.",
            "无法写入 {file}：符号链接构成了循环。请删除该链接，或换一个名称。",
        ),
        "file-for-folder": (
            "{file} cannot be written, as a file stands where its path needs a folder. Choose another place.",
            "无法写入 {file}：路径中本应是文件夹的一级是文件。请换一个位置。",
        ),
        "cannot-write": (
            "{file} cannot be written: {reason}. Choose another name or place.",
            "无法写入 {file}：{reason}。请换一个名称或位置。",
        ),
        "not-ours": (
            "{file} exists, and pcacli did not write it, or it has been edited since. Choose another name, or replace it with --force.",
            "{file} 已存在，且不是 pcacli 生成的，或生成后被修改过。请换一个名称，或用 --force 覆盖。",
        ),
        "not-a-model-to-replace": (
            "{file} exists and is not a model. Choose another name, or replace it with --force.",
            "{file} 已存在且不是模型。请换一个名称，或用 --force 覆盖。",
        ),
        "progress.reports": ("Writing reports", "正在生成报告"),
        "index-title": ("Principal component analyses", "主成分分析汇总"),
        "index.checks-title": ("Monitoring summary", "监测结果汇总"),
        "index.files": ("{count:file|files}", "{count} 个文件"),
        "index.sheets": ("{count:sheet|sheets}", "{count} 张工作表"),
        "index.groups": ("{count:group|groups}", "{count} 个组"),
        "index.covers": ("This summary covers {items}{table:aside}.", "本汇总涵盖{items}{table:aside}。"),
        "index.separate": (
            "Each was analysed on its own, with its own means, scales and components, so scores cannot be compared between them.",
            "各项分析分别进行，所用的均值、标准差和主成分各不相同，因此得分不能相互比较。",
        ),
        "index.none-to-look-at": (
            "Of the {items} checked, none needs a look{table:aside}.",
            "所检查的{items}均未见明显异常{table:aside}。",
        ),
        "index.some-to-look-at": (
            "Of the {items} checked, {names:and} {count:~needs|need} a look{table:aside}.",
            "在所检查的{items}中，{names:and}{count:~|}需要关注{table:aside}。",
        ),
        "index.all-to-look-at": (
            "The {items} checked {count:~needs|all need} a look{table:aside}.",
            "所检查的{items}{count:~|均}需要关注{table:aside}。",
        ),
        "index.flagged": (
            "In {name}, {affected:,} of {rows:row|rows} {affected:~is|are} out of control, and {cause} is the main cause.",
            "{name}的 {rows} 个样品中有 {affected} 个超出控制限，主要由{cause}引起。",
        ),
        "index.flagged-alike": (
            "Rows are out of control{where}, and {cause} is the main cause throughout.",
            "超出控制限的样品{where}，主要原因都是{cause}。",
        ),
        "index.flagged-variously": ("Rows are out of control{where}.", "超出控制限的样品{where}。"),
        "index.unchecked": (
            "In {name}, {affected:,} of {rows:row|rows} could not be checked, for lack of values.",
            "{name}的 {rows} 个样品中有 {affected} 个因缺少数据而未能检查。",
        ),
        "index.unchecked-variously": (
            "For lack of values, rows could not be checked{where}.",
            "因缺少数据而未能检查的样品{where}。",
        ),
        "index.in": (" in {places:and}", "出现在{places:and}"),
        "index.above-all": (", above all in {places:and}", "所占比例最高的是{places:and}"),
        "index.so-many": ("{name} ({affected:,} of {rows:,})", "{name}（{rows} 个中有 {affected} 个）"),
        "index.so-many-through": (
            "{name} ({affected:,} of {rows:,}, mainly because of {cause})",
            "{name}（{rows} 个中有 {affected} 个，主要原因是{cause}）",
        ),
        "index.failed": ("{names:and} could not be analysed.", "{names:and}未能完成分析。"),
        "index.few-flagged": (
            "In {names:and}, {rows:row is|rows are} flagged in all, which is no more than chance would give.",
            "{names:and}中共有 {rows} 个样品超出控制限，尚在随机波动的范围之内。",
        ),
        "index.few-unchecked": (
            "In {names:and}, {rows:row|rows} could not be checked.",
            "{names:and}中共有 {rows} 个样品未能检查。",
        ),
        "index.many-gaps": (
            "In {names:and}, many rows have gaps, and were checked only on the values present.",
            "{names:and}中有较多样品数据不全，只按已有的数值作了检查。",
        ),
        "index.all-in-control": ("Every row is within the limits.", "全部样品都在控制限之内。"),
        "index.others-in-control": ("Every row elsewhere is within the limits.", "其余各项的样品都在控制限之内。"),
        "index.failures": ("What could not be analysed, and why:", "未能完成分析的原因如下："),
        "index.table": ("The results side by side", "各项结果的比较"),
        "index.table-note": (
            "All are held to the same model. A row is flagged when it lies beyond that model’s control limits. A look is needed where flagged rows are more numerous or more extreme than chance would give, or where a tenth of the rows could not be checked.",
            "各项均以同一模型为基准，超出其控制限的样品记为异常。异常样品的个数或偏离程度超出随机波动的范围，或有一成以上的样品未能检查时，记为需要关注。",
        ),
        "index.trend": ("Share of rows flagged", "异常样品所占的比例"),
        "index.trend-and-gaps": ("Shares of rows flagged and left unchecked", "异常样品与未能检查的样品所占的比例"),
        "index.peak": (
            "As {figure} shows, the share of flagged rows is highest in {names:and}, at {share}.",
            "由{figure}可见，{names:and}的异常样品比例最高，为 {share}。",
        ),
        "index.level": (
            "As {figure} shows, the share of flagged rows stays at {share} throughout.",
            "由{figure}可见，异常样品的比例始终为 {share}。",
        ),
        "index.share": ("Share of rows", "占样品数的比例"),
        "index.column.files": ("File", "文件"),
        "index.column.sheets": ("Sheet", "工作表"),
        "index.column.groups": ("Group", "组别"),
        "index.column.rows": ("Rows", "样品数"),
        "index.column.kmo": ("KMO", "KMO"),
        "index.column.components": ("Components", "主成分个数"),
        "index.column.contribution": ("Variance explained", "累计方差贡献率"),
        "index.column.rows_with_gaps": ("With gaps", "有缺失值"),
        "index.column.first_row": ("From row", "起始行"),
        "index.column.from": ("Trouble from", "异常开始"),
        "index.column.to": ("To", "异常结束"),
        "index.to-the-end": ("the end", "持续至末尾"),
        "index.marked": ("▲ {status}", "▲ {status}"),
        "index.by-chance": ("Flagged by chance alone", "随机波动下的异常比例"),
        "index.column.rows_checked": ("Checked", "已检查"),
        "index.column.rows_unchecked": ("Unchecked", "未能检查"),
        "index.column.rows_flagged": ("Flagged", "异常"),
        "index.column.cause": ("Main cause", "主要原因"),
        "index.column.status": ("Status", "状态"),
        "status.ok": ("ok", "完成"),
        "status.in-control": ("ok", "正常"),
        "status.few-flagged": ("normal, within chance", "正常（个别超限）"),
        "status.many-gaps": ("normal, but many gaps", "正常，但缺失较多"),
        "status.few-unchecked": ("a few unchecked", "个别未能检查"),
        "status.needs-a-look": ("needs a look", "需要关注"),
        "status.failed": ("failed", "未能分析"),
        "status.no-table": ("skipped: no table", "已跳过：没有表格"),
        "separate-fits": (
            "Each analysis has its own means, scales and components, so scores cannot be compared between them. To compare, fit one model and run `pcacli report MODEL FILES…`.",
            "各项分析的均值、标准差和主成分各不相同，得分不能相互比较。如需比较，请先拟合一个模型，再运行 `pcacli report 模型 文件…`。",
        ),
        "index-without-scores": (
            "The index leaves out the rows' scores, which are more than a worksheet holds. --format csv gives them.",
            "样品数超过一张工作表的容量，汇总中未列出各样品的得分。可用 --format csv 得到。",
        ),
        "matrix-model": (
            "{file} was fitted to a matrix, so it has no means with which to score new rows. Fit the raw data instead.",
            "{file} 是由矩阵拟合的，没有均值，无法计算新样品的得分。请改用原始数据拟合。",
        ),
    }
)
