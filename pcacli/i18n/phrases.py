"""Punctuation, and the messages that several packages share."""

from pcacli.i18n.catalogue import add_phrases

add_phrases(
    {
        "no-temporary-room": (
            "The temporary folder {folder} has no room: {reason}. Free some space there, or set TMPDIR to another folder.",
            "临时文件夹 {folder} 空间不足：{reason}。请释放空间，或将环境变量 TMPDIR 设为其他文件夹。",
        ),
        "output-is-a-folder": ("{file} is a folder. Name a file.", "{file} 是文件夹。请指定文件名。"),
        "progress.working": ("Working", "正在计算"),
        "comma": (", ", "、"),
        "semicolon": ("; ", "；"),
        "and-more": ("{items} and {more} more", "{items}等 {total} 个{noun}"),
        "cited": ("{name} ({value})", "{name}（{value}）"),
        "in-file": ("{file}: {text}", "{file}：{text}"),
        "and": ("{items} and {last}", "{items}和{last}"),
        "aside": (" ({text})", "（{text}）"),
        "between-sentences": (" ", ""),
        "numbers.words": ("no one two three four five six seven eight nine ten", "零 一 两 三 四 五 六 七 八 九 十"),
        "numbers.ordinal": (
            "- first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth",
            "- 第一 第二 第三 第四 第五 第六 第七 第八 第九 第十 第十一 第十二",
        ),
        "numbers.large-words": ("{number:,}", "{number}"),
        "numbers.large-ordinal": ("number {number}", "第 {number}"),
        "yes": ("yes", "是"),
        "no": ("no", "否"),
        "figure.scree": ("Scree plot", "碎石图"),
        "unknown-figure": (
            "There is no figure called {name}. The kinds are: {kinds}.",
            "没有名为 {name} 的图。可选：{kinds}。",
        ),
        "figure-remark": ("{figure}: {remark}", "{figure}：{remark}"),
        "too-few-rows": (
            "{file}: a PCA needs at least 2 rows of data, and this has {count}. If the samples are in columns, give --transpose.",
            "{file}：主成分分析至少需要 2 行数据，而此处只有 {count} 行。若样品按列排列，请使用 --transpose。",
        ),
        "too-few-indicators": (
            "{file}: a PCA needs at least 2 numeric columns that vary, and {count:was|were} chosen from {columns}. Check --cols; `pcacli inspect` shows how the file is read.",
            "{file}：主成分分析至少需要 2 个非常数的数值列，而只选出了 {count} 个（{columns}）。请检查 --cols；`pcacli inspect` 可显示文件的读取方式。",
        ),
        "year": ("{year}", "{year} 年"),
        "unknown-option": ("There is no option “{name}”.", "没有“{name}”这个选项。"),
        "bad-choice": (
            "{option} cannot be “{value}”. Choose one of: {choices}",
            "{option} 不能是“{value}”。可选值：{choices}",
        ),
        "expects.pivot": (
            "{option} takes NAMES=VALUES: the column that names the indicators, and the column of their values.",
            "{option} 的格式是 指标名称列=数值列。",
        ),
        "no-table": (
            "{file}: no table of numbers was found. Check the file, or give --sheet, --header, --rows or --sep.",
            "{file}：没有找到数值表格。请检查文件，或使用 --sheet、--header、--rows、--sep。",
        ),
        "turned": (
            "Turned the table, as --transpose does; --no-transpose reads it as it stands.",
            "已按 --transpose 转置表格；--no-transpose 可按原样读取。",
        ),
        "skipped-beside": (
            "Skipped what stands beside the table ({columns}).",
            "已跳过表格旁边的内容（{columns}）。",
        ),
        "totals": (
            "Left out total and summary rows: {rows}. --keep-totals keeps them.",
            "已排除合计等汇总行：{rows}。--keep-totals 可保留它们。",
        ),
        "rows-unwanted": (
            "Left out {count:row that does|rows that do} not match {where}.",
            "已排除不满足 {where} 的 {count} 行。",
        ),
        "percent": ("Read {unit} as a fraction in {columns}.", "已将 {columns} 中的 {unit} 换算为小数。"),
        "column.symbol": ("Symbol", "符号"),
    }
)
