"""The errors about options."""

from pcacli.i18n import add_phrases

add_phrases(
    {
        "expects.keep": (
            "{option} cannot be “{value}”. Give a count (3), a share (85% or 0.85), kaiser, parallel, cv, econ or all.",
            "{option} 不能是“{value}”。请给出个数（3）、比例（85% 或 0.85）、kaiser、parallel、cv、econ 或 all。",
        ),
        "expects.header": (
            "{option} cannot be “{value}”. Give a row number (3), a few rows (3:4) or none.",
            "{option} 不能是“{value}”。请给出行号（3）、连续几行（3:4）或 none。",
        ),
        "expects.rows": (
            "{option} cannot be “{value}”. Give sheet row numbers, such as 2:19 or 2:10,15:",
            "{option} 不能是“{value}”。请给出工作表行号，如 2:19 或 2:10,15:",
        ),
        "expects.sep": (
            "{option} cannot be “{value}”. Give one character, tab or space.",
            "{option} 不能是“{value}”。请给出单个字符、tab 或 space。",
        ),
        "expects.encoding": (
            "{option} cannot be “{value}”. Give an encoding such as utf-8, gb18030 or cp932.",
            "{option} 不能是“{value}”。请给出编码名称，如 utf-8、gb18030 或 cp932。",
        ),
        "expects.clusters": (
            "{option} cannot be “{value}”. Give a count of 2 or more, or auto.",
            "{option} 不能是“{value}”。请给出不小于 2 的整数，或 auto。",
        ),
        "expects.alpha": (
            "{option} cannot be “{value}”. Give a level between 0 and 1, such as 0.01.",
            "{option} 不能是“{value}”。请给出 0 到 1 之间的显著性水平，如 0.01。",
        ),
        "expects.bootstrap": (
            "{option} cannot be “{value}”. Give from 20 to 100000 resamples; 1000 is usual.",
            "{option} 不能是“{value}”。重抽样次数应在 20 到 100000 之间，常用 1000。",
        ),
        "expects.from_matrix": (
            "{option} cannot be “{value}”. Give the number of rows that the matrix came from.",
            "{option} 不能是“{value}”。请给出计算该矩阵所用的样品数。",
        ),
        "expects.where": (
            '{option} takes a column and a value, such as Year=2020,2021 or "Year>=2018".',
            '{option} 需要一列和一个值，如 年份=2020,2021 或 "年份>=2018"。',
        ),
        "expects.other": ("{option} cannot be “{value}”. See --help.", "{option} 不能是“{value}”。请查看 --help。"),
        "cv-needs-target": (
            "-k cv chooses by prediction error, so it needs --target.",
            "-k cv 按预测误差选择主成分个数，需要同时给出 --target。",
        ),
        "matrix-has-no-rows": (
            "{option} needs the rows themselves, which --from-matrix does not give.",
            "{option} 需要原始数据行，而 --from-matrix 只提供矩阵。",
        ),
        "fixed-by-model": (
            "{option} is fixed by the model. To change it, fit again.",
            "{option} 已由模型确定。如需更改，请重新拟合。",
        ),
        "expects.decimal": (
            "{option} cannot be “{value}”. Give point or comma.",
            "{option} 不能是“{value}”。请给出 point（点）或 comma（逗号）。",
        ),
        "expects.answers": (
            "{option} takes two or more different answers in their order, such as never,often,always.",
            "{option} 需要按顺序列出至少两个不同的选项，如 从不,经常,总是。",
        ),
        "expects.top": (
            "{option} cannot be “{value}”. Give a count of 2 or more.",
            "{option} 不能是“{value}”。请给出不小于 2 的整数。",
        ),
        "expects.axes": (
            "{option} cannot be “{value}”. Give two different components, such as 1,3.",
            "{option} 不能是“{value}”。请给出两个不同的主成分序号，如 1,3。",
        ),
        "expects.labels": (
            "{option} cannot be “{value}”. Give all, none or a count.",
            "{option} 不能是“{value}”。请给出 all、none 或个数。",
        ),
        "expects.size": (
            "{option} cannot be “{value}”. Give a width, a height and a unit, such as 85x70mm, from 1 to 50 inches a side.",
            "{option} 不能是“{value}”。请给出宽、高和单位，如 85x70mm，每边在 1 到 50 英寸之间。",
        ),
        "expects.dpi": (
            "{option} cannot be “{value}”. Give from 30 to 2400.",
            "{option} 不能是“{value}”。应在 30 到 2400 之间。",
        ),
        "expects.digits": (
            "{option} cannot be “{value}”. Give from 0 to 15.",
            "{option} 不能是“{value}”。应在 0 到 15 之间。",
        ),
        "options-conflict": (
            "{first} cannot go with {second}. Give one of them.",
            "{first} 不能与 {second} 同时使用，请只保留一个。",
        ),
        "normalize-needs-whole-rows": (
            "--normalize needs whole rows, because a row with a gap has no sum, and --missing {how} fills gaps only after that step. Give --missing zero, or remove --missing so that such rows are dropped.",
            "有缺失值的行没有行和，而 --missing {how} 在 --normalize 之后才填补。请改用 --missing zero，或删除这些行。",
        ),
        "expects.rename": (
            "{option} cannot be “{value}”. Give COLUMN=NAME or COLUMN:VALUE=NAME, such as sex:1=Men, and rename each only once.",
            "{option} 不能是“{value}”。格式为 列=名称 或 列:取值=名称，如 性别:1=男；同一对象只能改名一次。",
        ),
        "expects.scale": (
            "{option} cannot be “{value}”. Give NAME=COLUMNS, such as Pay=Q1:Q4, with a different name for each scale.",
            "{option} 不能是“{value}”。格式为 名称=列，如 薪酬=Q1:Q4；各量表的名称不能相同。",
        ),
        "expects.arrows": (
            "{option} cannot be “{value}”. Give a count, such as 8, or columns, such as Income,Balance.",
            "{option} 不能是“{value}”。请给出个数（如 8）或列（如 收入,结余）。",
        ),
        "polychoric-needs-answers": (
            "--polychoric counts how often each ordered answer occurs, and {option} makes values that are not such answers. Give only one of them.",
            "--polychoric 依据各有序选项的频数计算，而 {option} 产生的数值不是有序选项。请只保留一个。",
        ),
        "polychoric-and-target": (
            "--polychoric cannot go with --target, because the regression's error is cross-validated with ordinary correlations. Give only one of them.",
            "--polychoric 不能与 --target 同时使用，因为回归误差的交叉验证基于普通相关系数。请只保留一个。",
        ),
    }
)
