"""These are the words that the writers add to a document."""

from pcacli.i18n import add_phrases

add_phrases(
    {
        "cite.table": ("Table\u00a0{number}", "表\u00a0{number}"),
        "cite.figure": ("Figure\u00a0{number}", "图\u00a0{number}"),
        "caption": ("{label}. {title}", "{label}　{title}"),
        "numbered-heading": ("{number} {title}", "{number}　{title}"),
        "appendix": ("Appendix", "附录"),
        "continued": ("(continued)", "（续表）"),
        "continued.cited": ("{table} (continued)", "续{table}"),
        "note": ("Note. ", "注："),
        "in-group": ("{group}: {title}", "{group}：{title}"),
        "key.cited": ("The symbols are those of {table}.", "各符号的含义见{table}。"),
        "key.listed": ("{entries}.", "{entries}。"),
        "key.entry": ("{symbol}, {name}", "{symbol}为{name}"),
        "table-cut": ("The first {shown:,} of {total:,} rows are shown.", "共 {total} 行，此处列出前 {shown} 行。"),
        "table-cut-advice": (
            "The table “{title}” is too long to show whole; -t {id} gives all of it.",
            "“{title}”过长，报告中只列出了一部分；-t {id} 可输出全部。",
        ),
        "template-unreadable": ("The template {file} cannot be read: {reason}.", "无法读取模板 {file}：{reason}。"),
        "not-a-template": (
            "{file} cannot serve as a template. Open it in Word and save it as .docx, with no password or macros.",
            "{file} 不能用作模板。请用 Word 打开，另存为不带密码和宏的 .docx 文件。",
        ),
        "latex-lacks-script": (
            "LaTeX's default fonts may not print these characters: {characters}. Choose a font that has them with \\setmainfont (\\setCJKmainfont for Chinese), and compile with XeLaTeX.",
            "LaTeX 的默认字体可能无法显示这些字符：{characters}。请用 \\setmainfont（汉字用 \\setCJKmainfont）指定包含它们的字体，并用 XeLaTeX 编译。",
        ),
        "sheet.summary": ("Summary", "摘要"),
        "sheet.text": ("Report", "报告正文"),
        "sheet.charts": ("Charts", "图表"),
        "sheet.chart-data": ("Chart data", "图表数据"),
        "chart-labels-left-off": ("Some labels are left off for lack of room.", "部分标签因位置拥挤未标出。"),
        "too-long-for-excel": (
            "The table {table} has more rows than a worksheet holds ({most:,}). Write it as CSV.",
            "表 {table} 的行数超过工作表的容量（{most:,} 行）。请输出为 CSV。",
        ),
        "too-wide-for-excel": (
            "The table {table} has more columns than a worksheet holds ({most:,}). Write it as CSV.",
            "表 {table} 的列数超过工作表的容量（{most:,} 列）。请输出为 CSV。",
        ),
        "too-long-for-word": (
            "These tables have more than {most:,} cells, too many for Word. Write them as xlsx or CSV.",
            "这些表超过 {most:,} 个单元格，不适合 Word。请输出为 xlsx 或 CSV。",
        ),
    }
)
