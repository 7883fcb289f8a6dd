"""The words that the page and the workbook add."""

PHRASES = {
    "contents": ("Contents", "目录"),
    "page.provenance": ("How this report was made", "本报告的生成信息"),
    "page.show-all": ("Show all {count:,} rows", "显示全部 {count:,} 行"),
    "page.show-fewer": ("Show fewer rows", "收起"),
    "page.find": ("Find a name", "查找名称"),
    "page.found-one": ("1 row; Enter goes to it", "找到 1 行，按回车跳转"),
    "page.found": ("{count} rows; Enter for the next", "找到 {count} 行，按回车跳转"),
    "page.not-found": ("Not found", "未找到"),
    "page.copy": ("Copy table", "复制表格"),
    "page.copied": ("Copied", "已复制"),
    "page.save-png": ("Save PNG", "保存 PNG"),
    "page.save-svg": ("Save SVG", "保存 SVG"),
    "page.planes": ("Components drawn", "所绘主成分"),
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
