"""The words that the page and the workbook add."""

PHRASES = {
    "contents": ("Contents", "目录"),
    "section.more-tables": ("Further tables", "其他表格"),
    "sheet.summary": ("Summary", "摘要"),
    "sheet.charts": ("Charts", "图表"),
    "sheet.chart-data": ("Chart data", "图表数据"),
    "too-long-for-excel": (
        "The table {table} has more rows than a worksheet holds ({most:,}). Write it as CSV.",
        "表 {table} 的行数超过工作表的容量（{most:,} 行）。请输出为 CSV。",
    ),
    "too-wide-for-excel": (
        "The table {table} has more columns than a worksheet holds ({most:,}). Write it as CSV.",
        "表 {table} 的列数超过工作表的容量（{most:,} 列）。请输出为 CSV。",
    ),
}
