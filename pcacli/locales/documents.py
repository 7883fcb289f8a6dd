"""The words that writers add to a document."""

PHRASES = {
    "caption.table": ("Table {number}. {title}", "表 {number}　{title}"),
    "caption.figure": ("Figure {number}. {title}", "图 {number}　{title}"),
    "continued": ("(continued)", "（续表）"),
    "table-cut": (
        "The first {shown} of {total:,} are shown; -t {id} gives them all.",
        "共 {total:,} 行，此处列出前 {shown} 行；-t {id} 可输出全部。",
    ),
    "yes": ("yes", "是"),
    "no": ("no", "否"),
    "too-long-for-word": (
        "These tables have more than {most:,} cells, too many for Word. Write them as xlsx or CSV.",
        "这些表超过 {most:,} 个单元格，不适合 Word。请输出为 xlsx 或 CSV。",
    ),
    "cite.table": ("Table\u00a0{number}", "表\u00a0{number}"),
    "cite.figure": ("Figure\u00a0{number}", "图\u00a0{number}"),
}
