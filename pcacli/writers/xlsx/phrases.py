"""The words that a workbook adds."""

from pcacli.i18n import add_phrases

add_phrases(
    {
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
    }
)
