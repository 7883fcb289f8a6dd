"""The errors and notices about files and their cells."""

from pcacli.i18n import add_phrases

add_phrases(
    {
        "progress.reading": ("Reading", "正在读取"),
        "stdin-twice": ("`-` can be read only once.", "`-` 只能读取一次。"),
        "no-such-file": (
            "{file}: no such file. Check the name and the folder.",
            "{file}：找不到该文件。请检查文件名和所在文件夹。",
        ),
        "is-a-folder": (
            '{file} is a folder. Name a file in it, or all of them as "{file}/*.xlsx".',
            '{file} 是文件夹。请指定其中的文件，或用 "{file}/*.xlsx" 指定全部文件。',
        ),
        "lock-file": (
            "{file} is the lock file that Excel keeps while a workbook is open. Use the workbook itself, {real}.",
            "{file} 是 Excel 打开工作簿时生成的锁定文件。请改用工作簿本身：{real}。",
        ),
        "nothing-on-stdin": (
            "`-` reads from a pipe, but nothing is piped in. Name a file instead.",
            "`-` 表示从管道读取，但没有管道输入。请改为指定文件。",
        ),
        "empty-file": ("{file} is empty. Save or export it again.", "{file} 是空文件。请重新保存或导出。"),
        "unreadable": (
            "{file} cannot be read: {reason}. Check its permissions, and close any program that holds it.",
            "无法读取 {file}：{reason}。请检查权限，并关闭正在占用它的程序。",
        ),
        "damaged": (
            "{file} is damaged, cut short or not a spreadsheet ({reason}). Save or download it again.",
            "{file} 已损坏、不完整或不是表格文件（{reason}）。请重新保存或下载。",
        ),
        "password": (
            "{file} is protected by a password. Save a copy without one.",
            "{file} 有密码保护。请另存一份不带密码的副本。",
        ),
        "not-text": (
            "{file} is binary, or text in an unknown encoding. Save it as xlsx or CSV, or give --encoding.",
            "{file} 是二进制文件，或文本编码未知。请另存为 xlsx 或 CSV，或用 --encoding 指定编码。",
        ),
        "bad-encoding": (
            "{file} is not all in one encoding, or not in the one given ({reason}). Give --encoding, such as gb18030 or cp1252.",
            "{file} 的编码不一致，或与指定的编码不符（{reason}）。请用 --encoding 指定，如 gb18030 或 cp1252。",
        ),
        "not-a-table-format": (
            "{file} holds HTML, XML, JSON or PDF, whatever its name says. Open it in a spreadsheet program and save it as xlsx or CSV.",
            "{file} 的内容实际是 HTML、XML、JSON 或 PDF。请用表格软件打开后另存为 xlsx 或 CSV。",
        ),
        "model-as-data": (
            "{file} is a saved model, not data. Use `pcacli report {file}` or `pcacli transform {file} DATA`.",
            "{file} 是已保存的模型，不是数据。请使用 `pcacli report {file}` 或 `pcacli transform {file} 数据文件`。",
        ),
        "matlab-hdf5": (
            "{file} is a MATLAB 7.3 file. Save it again with `save(name, '-v7')`.",
            "{file} 是 MATLAB 7.3 格式。请用 `save(name, '-v7')` 重新保存。",
        ),
        "not-a-matrix": (
            "The data must be a path, a DataFrame or a two-dimensional array with some rows.",
            "数据必须是文件路径、DataFrame 或非空的二维数组。",
        ),
        "workbook-too-large": (
            "{file} unpacks to more than the limit of {most} GiB. Save the sheet as CSV, which may be any size.",
            "{file} 解压后超过 {most} GiB 的上限。请另存为 CSV（大小不限）。",
        ),
        "too-many-cells": (
            "{file}: the range of sheet {sheet} has more than the limit of {most:,} cells. Delete stray cells far from the table, or save it as CSV.",
            "{file}：工作表 {sheet} 的区域超过 {most:,} 个单元格的上限。请删除远离表格的零散单元格，或另存为 CSV。",
        ),
        "too-many-columns": (
            "{file} has more than the limit of {most:,} columns. Save it with one sample a line, or with fewer columns.",
            "{file} 超过 {most:,} 列的上限。请每行保存一个样品，或减少列数。",
        ),
        "line-too-long": (
            "{file} has a line or a quoted cell longer than the limit of {most} MiB. Check its line ends and quotes.",
            "{file} 中有一行或一个带引号的单元格超过 {most} MiB 的上限。请检查换行符和引号。",
        ),
        "unclosed-quote": (
            '{file}: a quote (") in row {row} is not closed, and would swallow the rows after it. Close or remove it.',
            '{file}：第 {row} 行的引号（"）没有闭合，会吞掉后面的行。请补全或删除它。',
        ),
        "input-changed": (
            "{file} has changed since it was fitted. Fit it again.",
            "{file} 在拟合之后被改动过。请重新拟合。",
        ),
        "encoding": (
            "Read the text as {encoding}; --encoding overrides that.",
            "已按 {encoding} 编码读取；可用 --encoding 更改。",
        ),
        "row-place": ("row {row}", "第 {row} 行"),
        "rows-place": ("rows {rows}", "第 {rows} 行"),
        "column-place": ("column {column}", "{column} 列"),
        "columns-place": ("columns {columns}", "{columns} 列"),
    }
)
