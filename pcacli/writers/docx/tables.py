"""Three-line tables across the text. Numbers line up at their points, under the middle of their heading."""

from collections.abc import Iterable, Iterator

from pcacli.writers import print_layout
from pcacli.writers.docx import inline
from pcacli.writers.docx.frame import Frame
from pcacli.writers.elements import TextColumn
from pcacli.writers.print_layout import Panel

KEEP_WITH_NEXT = "<w:keepNext/>"
FEWEST_ROWS_ALONE = 3  # of a long table, at the foot or the head of a page
_OUTER_RULE, _INNER_RULE = 12, 4  # eighths of a point
_CELL_MARGIN = 60  # twips
_POINT_SAVING = 0.5  # how much narrower a point is than a digit
_FLUSH_LEFT = '<w:jc w:val="left"/>'


def table(panel: Panel, frame: Frame, keeps_with_next: bool) -> str:
    """With `keeps_with_next`, its last row stays on the page of the note under it."""
    setter = _Setter(panel, frame)
    columns = "".join(f'<w:gridCol w:w="{size}"/>' for size in setter.sizes)
    margins = "".join(f'<w:{side} w:w="{_CELL_MARGIN}" w:type="dxa"/>' for side in ("left", "right"))
    return (
        f'<w:tbl><w:tblPr><w:tblW w:w="{sum(setter.sizes)}" w:type="dxa"/><w:jc w:val="center"/>'
        f"<w:tblBorders>{_rule('top', _OUTER_RULE)}{_rule('bottom', _OUTER_RULE)}</w:tblBorders>"
        f'<w:tblLayout w:type="fixed"/><w:tblCellMar>{margins}</w:tblCellMar></w:tblPr>'
        f"<w:tblGrid>{columns}</w:tblGrid>{''.join(setter.head())}{''.join(setter.body(keeps_with_next))}</w:tbl>"
    )


class _Setter:
    def __init__(self, panel: Panel, frame: Frame) -> None:
        self.panel, self.grid, self.digit = panel, panel.grid, frame.digit
        self.style = frame.styles["Table Text"].id
        spare = max(0, frame.room - sum(panel.widths)) / len(panel.widths)
        total = sum(panel.widths) + spare * len(panel.widths)
        self.sizes = [int(frame.width * (width + spare) / total) for width in panel.widths]

    def head(self) -> Iterator[str]:
        """Under upper headings, a column that has none takes both rows."""
        fields, groups = self.grid.columns, self.grid.groups
        upper, start = [], 0
        for name, span in groups:
            if name:
                look = f'<w:gridSpan w:val="{span}"/>{self._borders(start, is_ruled=True)}'
                content = inline.paragraph(self.style, inline.styled(name), KEEP_WITH_NEXT + _side("center"))
                upper.append(_cell(sum(self.sizes[start : start + span]), look, content))
            else:
                upper += (self._title(place, '<w:vMerge w:val="restart"/>') for place in range(start, start + span))
            start += span
        if groups:
            yield _row(upper, is_heading=True)
        lower = (
            self._title(place, "<w:vMerge/>", "") if groups and not str(each.column.group) else self._title(place)
            for place, each in enumerate(fields)
        )
        yield _row(lower, is_heading=True)

    def body(self, keeps_with_next: bool) -> Iterator[str]:
        length = self.grid.n_rows
        looks = [self._borders(place) for place in range(len(self.sizes))]
        layouts = zip(*map(self._layouts, range(len(self.sizes))), strict=True)
        contents = [self._contents(place, each) for place, each in enumerate(self.grid.columns)]
        for number, (row, sides) in enumerate(zip(zip(*contents, strict=True), layouts, strict=True), 1):
            near_an_end = min(number, length - number) < FEWEST_ROWS_ALONE
            keeps = keeps_with_next if number == length else self.panel.stays_whole or near_an_end
            keep = KEEP_WITH_NEXT if keeps else ""
            yield _row(
                _cell(size, look, inline.paragraph(self.style, content, keep + layout))
                for size, look, layout, content in zip(self.sizes, looks, sides, row, strict=True)
            )

    def _title(self, place: int, merge: str = "", title: str | None = None) -> str:
        field = self.grid.columns[place]
        text = inline.styled(field.title if title is None else title, is_heading=True)
        side = _FLUSH_LEFT if field.is_text else _side("center")
        look = merge + self._borders(place, is_ruled=True)
        return _cell(self.sizes[place], look, inline.paragraph(self.style, text, KEEP_WITH_NEXT + side))

    def _borders(self, place: int, is_ruled: bool = False) -> str:
        rules = [_rule("left", _INNER_RULE)] if place and place == self.panel.fold else []
        if is_ruled:
            rules.append(_rule("bottom", _INNER_RULE))
        return f"<w:tcBorders>{''.join(rules)}</w:tcBorders>" if rules else ""

    def _layouts(self, place: int) -> list[str]:
        """Of each of the column's cells."""
        field = self.grid.columns[place]
        if field.is_text:
            return [_FLUSH_LEFT] * len(field.texts)
        spare = max(0, self.sizes[place] - 2 * _CELL_MARGIN - self.digit * print_layout.body_width(field))
        lacking = (len(each) - _POINT_SAVING * each.count(".") for each in print_layout.decimal_padding(field))
        return [f'<w:ind w:right="{int(spare / 2 + self.digit * count)}"/>{_side("right")}' for count in lacking]

    def _contents(self, place: int, field: TextColumn) -> Iterable[str]:
        if place == 0 and self.grid.links:
            named = zip(field.texts, self.grid.links, strict=True)
            return [inline.link(text, file) if file else inline.run(text) for text, file in named]
        return map(inline.styled if field.is_text or "×" in "".join(field.texts) else inline.run, field.texts)


def _cell(size: int, look: str, content: str) -> str:
    return f'<w:tc><w:tcPr><w:tcW w:w="{size}" w:type="dxa"/>{look}<w:vAlign w:val="center"/></w:tcPr>{content}</w:tc>'


def _row(cells: Iterable[str], is_heading: bool = False) -> str:
    repeated = "<w:tblHeader/>" if is_heading else ""
    return f"<w:tr><w:trPr><w:cantSplit/>{repeated}</w:trPr>{''.join(cells)}</w:tr>"


def _side(side: str) -> str:
    return f'<w:jc w:val="{side}"/>'


def _rule(side: str, eighths: int) -> str:
    return f'<w:{side} w:val="single" w:sz="{eighths}" w:space="0" w:color="000000"/>'
