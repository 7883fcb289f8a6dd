"""The messages of a batch, and the words of its index."""

from pcacli.i18n import add_phrases

add_phrases(
    {
        "too-many-groups": (
            "{file}: --by would make {count} analyses, and the limit is {most}. Choose a column with fewer values.",
            "{file}：--by 会产生 {count} 项分析，上限为 {most}。请选择取值较少的列。",
        ),
        "no-reports-written": (
            "This is only the index. Add -o DIR/ to write each report too.",
            "此处只有汇总。加上 -o 文件夹/ 可同时写出各份报告。",
        ),
        "separate-fits": (
            "Each analysis has its own means, scales and components, so scores cannot be compared between them. To compare, fit one model and run `pcacli report MODEL FILES…`.",
            "各项分析的均值、标准差和主成分各不相同，得分不能相互比较。如需比较，请先拟合一个模型，再运行 `pcacli report 模型 文件…`。",
        ),
        "index-without-scores": (
            "The index leaves out the rows' scores, which are more than a worksheet holds. --format csv gives them.",
            "样品数超过一张工作表的容量，汇总中未列出各样品的得分。可用 --format csv 得到。",
        ),
        "progress.reports": ("Writing reports", "正在生成报告"),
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
        "index.failures": ("What could not be analysed, and why:", "未能完成分析的原因如下："),
        "index.table": ("The results side by side", "各项结果的比较"),
        "index.table-note": (
            "Every row is checked against the same model, and is flagged if it lies beyond that model’s control limits. A look is needed where the flagged rows are more numerous, longer-lasting or more extreme than chance would give, where a tenth of the rows could not be checked, or where the analysis failed.",
            "各项均以同一模型为基准，超出其控制限的样品记为异常。异常样品的个数、持续时间或偏离程度超出随机波动的范围，有一成以上的样品未能检查，或未能完成分析时，记为需要关注。",
        ),
        "index.marked": ("▲ {status}", "▲ {status}"),
        "status.ok": ("ok", "完成"),
        "status.in-control": ("ok", "正常"),
        "status.few-flagged": ("normal, within chance", "正常（个别超限）"),
        "status.many-gaps": ("normal, but many gaps", "正常，但缺失较多"),
        "status.few-unchecked": ("a few unchecked", "个别未能检查"),
        "status.needs-a-look": ("needs a look", "需要关注"),
        "status.failed": ("failed", "未能分析"),
        "status.no-table": ("skipped: no table", "已跳过：没有表格"),
        "index.fits-title": ("Principal component analyses", "主成分分析汇总"),
        "index.item-title": ("{title} ({name})", "{title}（{name}）"),
        "index.file": ("File", "文件"),
        "index.sheet": ("Sheet", "工作表"),
        "index.group": ("Group", "组别"),
        "index.rows": ("Rows", "样品数"),
        "index.components": ("Components", "主成分个数"),
        "index.contribution": ("Variance explained", "累计方差贡献率"),
        "index.unchecked": ("Unchecked", "未能检查"),
        "index.flagged": ("Flagged", "异常"),
        "index.cause": ("Main cause", "主要原因"),
        "index.status": ("Status", "状态"),
        "index.with-gaps": ("With gaps", "有缺失值"),
        "index.first-row": ("Trouble from row", "异常起始行"),
    }
)
