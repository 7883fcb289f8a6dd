"""Writes three-line tables as wide as the text. Numbers line up at their points, under the middle of the heading."""

from collections.abc import Iterable, Iterator

from pcacli.writers import print_layout
from pcacli.writers.docx import wordml
from pcacli.writers.docx.skeleton import Skeleton
from pcacli.writers.docx.wordml import KEEP_WITH_NEXT
from pcacli.writers.elements import TextColumn
from pcacli.writers.print_layout import Panel

MIN_ROWS_TOGETHER = 3  # A long table leaves at least this many rows at the foot or the top of a page.
_OUTER_RULE, _INNER_RULE = 12, 4  # These are eighths of a point.
_CELL_MARGIN = 60  # This is in twips.
_POINT_SAVING = 0.5  # A point is this much narrower than a digit.


def table_xml(panel: Panel, skeleton: Skeleton, keeps_with_next: bool) -> str:
    """Write a table. With `keeps_with_next`, its last row stays on the page of the note under it."""
    writer = _TableWriter(panel, skeleton)
    columns = "".join(f'<w:gridCol w:w="{width}"/>' for width in writer.widths)
    margins = "".join(f'<w:{side} w:w="{_CELL_MARGIN}" w:type="dxa"/>' for side in ("left", "right"))
    return (
        f'<w:tbl><w:tblPr><w:tblW w:w="{sum(writer.widths)}" w:type="dxa"/><w:jc w:val="center"/>'
        f"<w:tblBorders>{_rule('top', _OUTER_RULE)}{_rule('bottom', _OUTER_RULE)}</w:tblBorders>"
        f'<w:tblLayout w:type="fixed"/><w:tblCellMar>{margins}</w:tblCellMar></w:tblPr>'
        f"<w:tblGrid>{columns}</w:tblGrid>{''.join(writer.head())}{''.join(writer.body(keeps_with_next))}</w:tbl>"
    )


class _TableWriter:
    def __init__(self, panel: Panel, skeleton: Skeleton) -> None:
        self.panel, self.table, self.digit_width = panel, panel.table, skeleton.digit_width
        self.style = skeleton.styles["Table Text"].id
        spare = max(0, skeleton.room - sum(panel.widths)) / len(panel.widths)
        total = sum(panel.widths) + spare * len(panel.widths)
        self.widths = [int(skeleton.width * (width + spare) / total) for width in panel.widths]

    def head(self) -> Iterator[str]:
        """Yield the heading rows. If there are two, a column with no upper heading takes both."""
        columns, groups = self.table.columns, self.table.groups
        upper = []
        for name, span in groups:
            if name:
                properties = f'<w:gridSpan w:val="{span.stop - span.start}"/>{self._borders(span.start, is_ruled=True)}'
                content = wordml.paragraph(self.style, wordml.styled(name), KEEP_WITH_NEXT + _align("center"))
                upper.append(_cell(sum(self.widths[span]), properties, content))
            else:
                upper += (self._title(index, '<w:vMerge w:val="restart"/>') for index in range(span.start, span.stop))
        if groups:
            yield _row(upper, is_heading=True)
        lower = (
            self._title(index, "<w:vMerge/>", "") if groups and not str(each.column.group) else self._title(index)
            for index, each in enumerate(columns)
        )
        yield _row(lower, is_heading=True)

    def body(self, keeps_with_next: bool) -> Iterator[str]:
        n_rows = self.table.n_rows
        borders = [self._borders(index) for index in range(len(self.widths))]
        layouts = zip(*map(self._layouts, range(len(self.widths))), strict=True)
        contents = [self._contents(index, each) for index, each in enumerate(self.table.columns)]
        for number, (row, row_layouts) in enumerate(zip(zip(*contents, strict=True), layouts, strict=True), 1):
            near_an_end = min(number, n_rows - number) < MIN_ROWS_TOGETHER
            keeps = keeps_with_next if number == n_rows else self.panel.stays_whole or near_an_end
            keep = KEEP_WITH_NEXT if keeps else ""
            yield _row(
                _cell(width, properties, wordml.paragraph(self.style, content, keep + layout))
                for width, properties, layout, content in zip(self.widths, borders, row_layouts, row, strict=True)
            )

    def _title(self, index: int, merge: str = "", title: str | None = None) -> str:
        column = self.table.columns[index]
        text = wordml.styled(column.title if title is None else title, is_heading=True)
        side = _align("left" if column.is_text else "center")
        properties = merge + self._borders(index, is_ruled=True)
        return _cell(self.widths[index], properties, wordml.paragraph(self.style, text, KEEP_WITH_NEXT + side))

    def _borders(self, index: int, is_ruled: bool = False) -> str:
        rules = [_rule("left", _INNER_RULE)] if index and index == self.panel.fold else []
        if is_ruled:
            rules.append(_rule("bottom", _INNER_RULE))
        return f"<w:tcBorders>{''.join(rules)}</w:tcBorders>" if rules else ""

    def _layouts(self, index: int) -> list[str]:
        """Return the paragraph properties of each cell in a column."""
        column = self.table.columns[index]
        if column.is_text:
            return [_align("left")] * len(column.texts)
        spare = max(0, self.widths[index] - 2 * _CELL_MARGIN - self.digit_width * print_layout.body_width(column))
        padding = (len(each) - _POINT_SAVING * each.count(".") for each in print_layout.decimal_padding(column))
        indents = (int(spare / 2 + self.digit_width * count) for count in padding)
        # In a font that is wider than ours, a number may use the cell's left margin, and need not break.
        return [f'<w:ind w:left="{-_CELL_MARGIN}" w:right="{indent}"/>{_align("right")}' for indent in indents]

    def _contents(self, index: int, column: TextColumn) -> Iterable[str]:
        if index == 0 and self.table.links:
            named = zip(column.texts, self.table.links, strict=True)
            return [wordml.link(text, file) if file else wordml.run(text) for text, file in named]
        return map(wordml.styled if column.is_text or column.has_powers else wordml.run, column.texts)


def _cell(width: int, properties: str, content: str) -> str:
    properties = f'<w:tcW w:w="{width}" w:type="dxa"/>{properties}<w:vAlign w:val="center"/>'
    return f"<w:tc><w:tcPr>{properties}</w:tcPr>{content}</w:tc>"


def _row(cells: Iterable[str], is_heading: bool = False) -> str:
    repeated = "<w:tblHeader/>" if is_heading else ""
    return f"<w:tr><w:trPr><w:cantSplit/>{repeated}</w:trPr>{''.join(cells)}</w:tr>"


def _align(side: str) -> str:
    return f'<w:jc w:val="{side}"/>'


def _rule(side: str, eighths: int) -> str:
    return f'<w:{side} w:val="single" w:sz="{eighths}" w:space="0" w:color="000000"/>'
