"""The words that the page adds."""

from pcacli.i18n import add_phrases

add_phrases(
    {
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
    }
)
