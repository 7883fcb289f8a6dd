"""Tables as HTML: whole on a screen, and in parts that fit where they are printed."""

from collections.abc import Sequence
from html import escape

from pcacli.i18n import printable, translate
from pcacli.writers import print_layout
from pcacli.writers.elements import CHUNK_ROWS, TextColumn, TextTable
from pcacli.writers.figures.palette import colour
from pcacli.writers.html import markup

LONGEST_UNFOLDED = 40  # rows; page.css says how many a folded table shows
PRINTED_ROOM = 92  # digits across A4 or Letter, in page.css's type for print
_DEEPEST_SHADE = 0.42
_LONGEST_UNBROKEN = 20  # cells of text that are kept on one line


def html(grid: TextTable, note: str, on_page: bool) -> str:
    parts = [f'<p class="caption">{markup.typeset(str(grid.caption))}</p>'] if grid.caption else []
    printed = (
        [each.grid for each in print_layout.split_into_panels(grid, PRINTED_ROOM) if not each.fold] if on_page else []
    )
    is_split = len(printed) > 1
    parts.append(f'<div class="scroll{" screen" if is_split else ""}">{_table(grid)}</div>')
    if is_split:
        between = f'<p class="caption">{markup.cited(print_layout.continued_label(grid))}</p>'
        parts.append(f'<div class="print">{between.join(map(_table, printed))}</div>')
    if on_page and grid.n_rows > LONGEST_UNFOLDED:
        more, fewer = translate("page.show-all", count=grid.n_rows), translate("page.show-fewer")
        parts.append(f'<details class="more"><summary><span>{more}</span><span>{fewer}</span></summary></details>')
    if note:
        parts.append(f'<p class="note">{note}</p>')

    kinds = ["table", "long" if grid.n_rows > print_layout.MAX_UNBROKEN_ROWS or is_split else "short"]
    if _is_whole(grid):
        kinds.append("sortable")
    if grid.table.cut_from:
        kinds.append("cut")
    anchor = f' id="{grid.caption.anchor}"' if grid.caption and grid.caption.number else ""
    return f'<div class="{" ".join(kinds)}"{anchor}>{"".join(parts)}</div>'


def _is_whole(grid: TextTable) -> bool:
    """Sorting a part of a table would show a false top."""
    if grid.table.cut_from or not grid.caption:
        return False
    return grid.n_rows < CHUNK_ROWS or grid.n_rows == grid.table.length


def _table(grid: TextTable) -> str:
    names = next((place for place, each in enumerate(grid.columns) if _names_every_row(each)), 0)
    groups = "".join(
        f'<th colspan="{count}" class="group">{markup.typeset(name)}</th>' if name else f'<td colspan="{count}"></td>'
        for name, count in grid.groups
    )
    titles = "".join(_title(each, place == names) for place, each in enumerate(grid.columns))
    head = "".join(f"<tr>{row}</tr>" for row in (groups, titles) if row)
    columns = [_names(each, grid.links) if place == names else _cells(each) for place, each in enumerate(grid.columns)]
    rows = "\n".join(f"<tr>{''.join(cells)}</tr>" for cells in zip(*columns, strict=True))
    return f"<table><thead>{head}</thead><tbody>\n{rows}</tbody></table>"


def _names_every_row(field: TextColumn) -> bool:
    return field.is_text and field.column.id != "symbol" and all(field.texts)


def _classes(field: TextColumn, *more: str) -> str:
    names = list(more)
    if field.is_text:
        names.append("text")
        if field.width > _LONGEST_UNBROKEN:
            names.append("wraps")
    return f' class="{" ".join(names)}"' if names else ""


def _title(field: TextColumn, is_of_names: bool) -> str:
    name = printable(str(field.column.title))
    hint = f' title="{escape(name)}"' if name != field.title else ""
    classes = _classes(field, "name") if is_of_names else _classes(field)
    return f'<th scope="col"{classes}{hint}>{markup.typeset(field.title, is_heading=True)}</th>'


def _names(field: TextColumn, links: Sequence[str]) -> list[str]:
    texts = field.escaped(escape)
    if links:
        texts = [
            markup.link(name, file) if file else escape(name) for name, file in zip(field.texts, links, strict=True)
        ]
    start = f'<th scope="row"{_classes(field, "name")}>'
    return [f"{start}{text}</th>" for text in texts]


def _cells(field: TextColumn) -> list[str]:
    texts = field.escaped(escape)
    if field.column.shaded:
        return [
            f"<td{_shading(value, text)}>{text}</td>" for value, text in zip(field.values.tolist(), texts, strict=True)
        ]
    start = f"<td{_classes(field)}>"
    return [f"{start}{text}</td>" for text in texts]


def _shading(value: float, text: str) -> str:
    """Translucent, so that it suits a dark page too."""
    if not text or value != value:
        return ""
    opacity = round(255 * _DEEPEST_SHADE * min(1.0, abs(value)))
    return f' style="background:{colour(1 if value < 0 else 0)}{opacity:02x}"'
