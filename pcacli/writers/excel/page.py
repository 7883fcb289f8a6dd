"""A sheet that is read from the top like a page, with paragraphs across its columns and tables in them.

Every row is given its height, since a spreadsheet does not fit one to merged cells.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import pairwise
from math import isfinite
from typing import Any

from xlsxwriter.utility import quote_sheetname

from pcacli.locales import printable
from pcacli.report import formulas
from pcacli.report.formulas import Formula
from pcacli.report.numbers import Notation
from pcacli.report.parts import Report
from pcacli.writers.document import (
    Caption,
    Field,
    Figure,
    Grid,
    Heading,
    Note,
    Paragraph,
    Piece,
    cells,
    folded,
    in_line,
)
from pcacli.writers.document.grids import narrowest_heading
from pcacli.writers.excel.cells import LONGEST_TEXT
from pcacli.writers.excel.looks import HEADING, LINK_COLOUR, look, new_sheet, number_format

TEXT_WIDTH = 88  # characters, as are the widths of columns
NARROWEST, WIDEST, MARGIN = 11, 44, 2
ROW_HEIGHT, GAP, TALLEST_ROW = 18, 9, 409  # points
POINTS_A_PIXEL = 0.75
LATIN_DENSITY, CHINESE_DENSITY = 1.08, 0.94  # cells of text that fit in the width of a digit
USUAL_SIZE, LEADING = 11, 1.4
Look = Mapping[str, Any]  # XlsxWriter's properties of a format
PLAIN: Look = {}
TITLE: Look = {"bold": True, "font_size": 16}
SECTION: Look = {"bold": True, "font_size": 13}
CAPTION: Look = {"bold": True}
NOTE: Look = {"font_size": 9, "font_color": "#59616B"}
LINK: Look = {"font_color": LINK_COLOUR, "underline": 1}
_MARKED: Look = {"bold": True, "bg_color": "#FBE3D0"}
_RULED: Look = {"bottom": 1, "bottom_color": "#D5DAE0", "valign": "vcenter"}


def address(sheet: str, cell: str = "A1") -> str:
    return f"internal:{quote_sheetname(sheet)}!{cell}"


def height_of(text: str, width: float, style: Look = PLAIN) -> float:
    """The points that it takes when wrapped to a width in characters of the usual size."""
    size: int = style.get("font_size", USUAL_SIZE)
    is_chinese = cells(text) > len(text)
    fits = width * USUAL_SIZE / size * (CHINESE_DENSITY if is_chinese else LATIN_DENSITY)
    lines = len(folded(text, max(MARGIN, int(fits) - 1)))
    points = min(TALLEST_ROW, ROW_HEIGHT + LEADING * (size * lines - USUAL_SIZE))
    return points // POINTS_A_PIXEL * POINTS_A_PIXEL


class Page:
    """Writes down a sheet, and keeps the height of each row."""

    def __init__(self, workbook: Any, name: str, notation: Notation) -> None:
        self.workbook, self.notation = workbook, notation
        self.sheet = new_sheet(workbook, name)
        self.sheet.hide_gridlines(2)
        self.sheet.set_default_row(ROW_HEIGHT)
        self.heights: list[float] = []
        self.widths: list[int] = []
        self._text_columns = 1
        self._format = cache(lambda properties: workbook.add_format(dict(properties)))

    def fit_columns(self, content: Iterable[Piece]) -> None:
        """Wide enough for all of its tables, and together for its text."""
        for grid in (piece for piece in content if isinstance(piece, Grid) and piece.length):
            self.widths += [NARROWEST] * (len(grid.fields) - len(self.widths))
            for place, each in enumerate(grid.fields):
                needed = max(each.width, narrowest_heading(each.title))
                self.widths[place] = max(self.widths[place], min(needed + MARGIN, WIDEST))
        while sum(self.widths) < TEXT_WIDTH:
            self.widths.append(NARROWEST)
        while sum(self.widths[: self._text_columns]) < TEXT_WIDTH:
            self._text_columns += 1
        for place, width in enumerate(self.widths):
            self.sheet.set_column(place, place, width)

    def title(self, report: Report) -> None:
        self._line(printable(str(report.title)), TITLE)
        if report.display.author:
            self._line(printable(report.display.author))
        if report.home:
            self._line(f"← {printable(str(report.home.text))}", LINK, _outward(report.home.file))

    def add(self, content: Iterable[Piece], addresses: Mapping[str, str]) -> None:
        """`addresses` are of the tables, by id, and the figures, by anchor, that are elsewhere in the workbook."""
        for before, piece in pairwise([None, *content]):
            match piece:
                case Heading(level=level):
                    self._gap()
                    self._line(str(piece), SECTION if level == 1 else CAPTION)
                case Paragraph(role=role):
                    if isinstance(before, Grid) and before.length:
                        self._gap()
                    self._line(f"• {piece.text}" if role == "item" else piece.text)
                case Note(text):
                    self._line(text, NOTE)
                case Formula():
                    for line in formulas.lines(piece, TEXT_WIDTH - 2 * MARGIN, 0):
                        self._line(in_line(line), {"indent": 2})
                case Figure(caption):
                    self._line(f"{caption} →", LINK, addresses[caption.anchor])
                case Grid(caption):
                    self._table(piece, caption, addresses.get(piece.table.id, ""))

    def text(self, text: str, area: tuple[int, int, int, int], style: Look, link: str = "") -> None:
        """As text, whatever it looks like, in the cells from a first row and column to a last."""
        format = self.format({"text_wrap": True, "valign": "top", **style})
        if area[:2] != area[2:]:
            self.sheet.merge_range(*area, "", format)
        if link:
            self.sheet.write_url(*area[:2], link, format)
        self.sheet.write_string(*area[:2], text[:LONGEST_TEXT], format)

    def format(self, style: Look) -> Any:
        return self._format(tuple(style.items()))

    def _row(self, height: float) -> int:
        self.sheet.set_row(len(self.heights), height)
        self.heights.append(height)
        return len(self.heights) - 1

    def _gap(self) -> None:
        if self.heights:
            self._row(GAP)

    def _line(self, text: str, style: Look = PLAIN, link: str = "") -> None:
        row = self._row(height_of(text, sum(self.widths[: self._text_columns]), style))
        self.text(text, (row, 0, row, self._text_columns - 1), style, link)

    def _table(self, grid: Grid, caption: Caption | None, elsewhere: str) -> None:
        if elsewhere and not grid.length:
            self._line(f"{caption} →", LINK, elsewhere)
            return
        if caption:
            self._gap()
            self._line(str(caption), {**CAPTION, **LINK} if elsewhere else CAPTION, elsewhere)
            self._headings(grid)
        first = len(self.heights)
        for texts in grid.rows:
            self._row(self._tallest(texts, self.widths))
        for place, field in enumerate(grid.fields):
            if field.values.dtype.kind in "OU" or field.column.style in ("text", "flag"):
                self._texts(first, place, field, grid.links if place == 0 else ())
            else:
                self._numbers(first, place, field, grid.table.of_rows)
        for row in (first + place for place in grid.table.marked if place < grid.length):
            always = {"type": "formula", "criteria": "=TRUE", "format": self.format(_MARKED)}
            self.sheet.conditional_format(row, 0, row, len(grid.fields) - 1, always)

    def _headings(self, grid: Grid) -> None:
        start, spans = 0, []
        for _, count in grid.groups:
            spans.append(range(start, start := start + count))
        if spans:
            names = [name for name, _ in grid.groups]
            row = self._row(self._tallest(names, [sum(self.widths[place] for place in span) for span in spans]))
            for name, span in zip(names, spans, strict=True):
                self.text(name, (row, span[0], row, span[-1]), {**look(HEADING), "bottom": int(bool(name))})
        row = self._row(self._tallest([each.title for each in grid.fields], self.widths))
        for place, each in enumerate(grid.fields):
            self.text(each.title, (row, place, row, place), {**look(HEADING), **_side(each)})

    def _tallest(self, texts: Sequence[str], widths: Sequence[int]) -> float:
        return max(map(height_of, texts, widths))

    def _texts(self, first: int, place: int, field: Field, links: Sequence[str]) -> None:
        for number, text in enumerate(field.texts):
            link = _outward(links[number]) if links and links[number] else ""
            style = {**_RULED, **_side(field), **(LINK if link else {})}
            self.text(text, (first + number, place, first + number, place), style, link)

    def _numbers(self, first: int, place: int, field: Field, alike: bool) -> None:
        decimals = self.notation.decimals(field.column, field.values, alike).tolist()
        for row, (value, count) in enumerate(zip(field.values.tolist(), decimals, strict=True), first):
            format = self.format({**_RULED, "num_format": number_format(field.column, count)})
            self.sheet.write(row, place, value if isfinite(value) else None, format)


def _side(field: Field) -> Look:
    return {"align": "left", "indent": 1} if field.is_text else {"align": "right"}


def _outward(file: str) -> str:
    return "external:" + file.replace("%", "%25").replace("#", "%23")
