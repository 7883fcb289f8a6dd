"""The errors and notices about opening, stacking and reshaping tables."""

from pcacli.i18n import add_phrases

add_phrases(
    {
        "unknown-sheet": (
            "{file} has no sheet “{name}”. Its sheets are {sheets}.",
            "{file} 中没有工作表“{name}”。现有工作表：{sheets}。",
        ),
        "no-rows": (
            "{file}: no data rows are left. Check --rows, --where and --except-rows, or give --keep-totals.",
            "{file}：没有剩余的数据行。请检查 --rows、--where、--except-rows，或使用 --keep-totals。",
        ),
        "pivot-needs-label": (
            "{file}: --pivot finds no column that tells the rows apart. Name one with --label.",
            "{file}：--pivot 找不到用于区分各行的列。请用 --label 指定。",
        ),
        "pivot-splits-rows": (
            '{file}: column {column} puts the values of one sample in different rows, so --pivot would give mostly gaps. Give --label "{label}" for one row a sample, or --label "{every}" to keep the rows apart.',
            '{file}：{column} 列使同一样品的各个值分散在不同的行，--pivot 的结果将大多是缺失值。每个样品一行请用 --label "{label}"；保持分开请用 --label "{every}"。',
        ),
        "pivot-nameless": (
            "--pivot left out {rows}, where column {column} names no indicator.",
            "--pivot 已排除{rows}，因为 {column} 列没有给出指标名称。",
        ),
        "text-among-samples": (
            "{file}: --transpose makes each column a sample, but there is only text in {columns}. Add {options}.{more}",
            "{file}：--transpose 会把每一列当作一个样品，但 {columns} 中只有文字。请加上 {options}。{more}",
        ),
        "numbers-before-text": (
            " Check {columns} too, and leave out in the same way whatever is not a sample.",
            "另请检查 {columns}，不是样品的列也用同样的方法排除。",
        ),
        "pivot-too-large": (
            "{file}: --pivot would make {rows:,} rows by {columns:,} columns, past the limit of {most:,} cells. Check --pivot and --label.",
            "{file}：--pivot 将生成 {rows:,} 行 {columns:,} 列，超过 {most:,} 个单元格的上限。请检查 --pivot 和 --label。",
        ),
        "pair-twice": (
            "{file}: “{label}” has two values of {name} ({rows}). Remove one, or add the column that tells them apart to --label.",
            "{file}：“{label}”的{name}有两个值（{rows}）。请删除其一，或在 --label 中加入能区分它们的列。",
        ),
        "join-needs-label": (
            "{file} has no column of labels for --join to match on. Name one with --label.",
            "{file} 没有可供 --join 匹配的标签列。请用 --label 指定。",
        ),
        "nothing-to-join": (
            "{file} has no table for --join: it needs a header, a column of labels and another column.",
            "{file} 中没有可供 --join 使用的表格：需要表头、一个标签列和至少一个其他列。",
        ),
        "supplied-length": (
            "{option} has {count:value|values}, and the data has {rows:row|rows}. Give one value a row.",
            "{option} 有 {count} 个值，而数据有 {rows} 行。请为每行给出一个值。",
        ),
        "supplied-index": (
            "The index of {option} does not hold each of the data's rows once. Give it the data's index, or pass its values as an array.",
            "{option} 的索引与数据的各行不能一一对应。请使用与数据相同的索引，或以数组形式传入。",
        ),
        "supplied-shape": (
            "{option} must be a column's name, a Series or an array with one value a row.",
            "{option} 必须是列名、Series 或每行一个值的数组。",
        ),
        "supplied-numbers": ("{option} must hold finite numbers or gaps.", "{option} 只能包含有限的数值或缺失值。"),
        "matrix-not-square": (
            "{file}: --from-matrix needs a square matrix, and this has {rows} rows and {columns} columns of numbers. For raw data, drop the option.",
            "{file}：--from-matrix 需要方阵，而此处有 {rows} 行 {columns} 列数值。若是原始数据，请去掉该选项。",
        ),
        "matrix-cell": (
            "{file}: the matrix has no number in {cell}. Fill in the diagonal and one whole triangle.",
            "{file}：矩阵的 {cell} 不是数值。请填满对角线和一个完整的三角。",
        ),
        "matrix-not-symmetric": (
            "{file}: the matrix is not symmetric at {cell}. Correct it, or give one triangle only.",
            "{file}：矩阵在 {cell} 处不对称。请更正，或只给出一个三角。",
        ),
        "matrix-diagonal": (
            "{file}: the matrix's diagonal must be above zero, and {cell} is not.",
            "{file}：矩阵的对角元必须大于零，而 {cell} 不是。",
        ),
        "matrix-names": (
            "{file}: the row of “{label}” ({cell}) stands where the columns have “{name}”. Put the rows in the columns' order, under the same names.",
            "{file}：“{label}”所在的行（{cell}）对应的列是“{name}”。请使行与列的名称和顺序一致。",
        ),
        "unfolded": (
            "The table is printed in parts, side by side. The rows in {columns} were put under the first part.",
            "表格分栏排列（{columns}），已将各栏依次接在第一栏之下。",
        ),
        "not-pivoted": (
            "--pivot left out {columns}, where the values differ within one row of the new table.",
            "--pivot 未保留 {columns}，因为它在同一行中的取值不唯一。",
        ),
        "hidden-samples": ("Left out the hidden {columns}.", "已排除隐藏的{columns}。"),
        "other-sheets": (
            "Read sheet {sheet}. --sheet picks another: {others}.",
            "已读取工作表 {sheet}。可用 --sheet 选择其他工作表：{others}。",
        ),
        "place.file": ("{file} ({range})", "{file}（{range}）"),
        "place.sheet": ("{file} (sheet {sheet}, {range})", "{file}（工作表 {sheet}，{range}）"),
    }
)
