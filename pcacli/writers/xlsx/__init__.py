"""An Excel workbook. A report opens on its findings; tables have a sheet each, with real numbers."""

from dataclasses import replace

import numpy as np

from pcacli.blocks import Report, Table, formulas
from pcacli.blocks.formulas import Formula
from pcacli.blocks.numbers import NumberFormat
from pcacli.writers import ooxml
from pcacli.writers.destination import Destination
from pcacli.writers.xlsx import phrases as phrases
from pcacli.writers.xlsx.book import Book
from pcacli.writers.xlsx.sheet_data import LONGEST_TEXT

_LONGEST_LINE = LONGEST_TEXT // 4  # of an equation, which leaves room for a term that is a long name


def write(report: Report, out: Destination) -> None:
    if report.title:
        from pcacli.writers.xlsx.front import Front

        front = Front(report, out.notices)
        tables, notation, opening = front.tables, front.notation, front.write
    else:
        tables, notation, opening = report.tables(), NumberFormat(report.digits), None
    with Book(notation) as book:
        for table in tables:
            book.add(_with_rounded_formulas(table, report.digits).for_people(page=bool(report.title)))
        book.save(out.stream, ooxml.properties(report), opening)


def _with_rounded_formulas(table: Table, digits: int) -> Table:
    if not (given := [each for each in table.prose if isinstance(each, Formula)]):
        return table
    lines = [
        formulas.to_text(line, digits) for each in given for line in formulas.break_lines(each, _LONGEST_LINE, digits)
    ]
    return replace(table, columns=table.columns[-1:], parts=lambda: [[np.array(lines, object)]])
