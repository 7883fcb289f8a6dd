"""The messages of `pipeline.py`."""

from pcacli.i18n import add_phrases

add_phrases(
    {
        "plan.assumed": ("Method", "方法"),
        "needs-a-file": (
            "{format} cannot be printed. Write a file with -o FILE.{format}, or a folder with -o DIR/.",
            "{format} 不能输出到标准输出。请使用 -o 文件.{format} 或 -o 文件夹/。",
        ),
        "figure-needs-a-file": (
            "Name the figure's file, as in -o figure.{format}, or give --format csv for the numbers that it draws.",
            "请指定图形文件，如 -o figure.{format}；若要得到图中的数据，请使用 --format csv。",
        ),
        "formats-differ": (
            "The extension of {file} does not match --format {format}. Change the name, or leave out --format.",
            "{file} 的扩展名与 --format {format} 不一致。请修改文件名，或去掉 --format。",
        ),
        "unknown-extension": (
            "{file}: the extension decides the format, so it must be one of {extensions}. If you mean a folder, end its name with /.",
            "{file}：格式由扩展名决定，可用 {extensions}。文件夹名请以 / 结尾。",
        ),
        "one-table-only": (
            "A {format} file holds only one table. Name one with -t, or use -o DIR/ to write a file for each table.",
            "一个 {format} 文件只能容纳一张表。请用 -t 指定一张，或用 -o 文件夹/ 每表一个文件。",
        ),
        "matrix-model": (
            "{file} was fitted to a matrix, so it has no means with which to score new rows. Fit the raw data instead.",
            "{file} 是由矩阵拟合的，没有均值，无法计算新样品的得分。请改用原始数据拟合。",
        ),
    }
)
