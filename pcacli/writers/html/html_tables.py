"""Tables as HTML. A table is whole on a screen, and is split into parts that fit the paper when it is printed."""

import math
from collections.abc import Sequence
from html import escape

from pcacli.i18n import printable, translate
from pcacli.writers import print_layout
from pcacli.writers.elements import CHUNK_ROWS, TextColumn, TextTable
from pcacli.writers.figures.palette import colour
from pcacli.writers.html import markup

MAX_UNCOLLAPSED_ROWS = 40  # page.css says how many rows a collapsed table shows.
PRINTED_WIDTH = 92  # This many digits fit across A4 or Letter, in the font that page.css prints in.
MAX_UNWRAPPED_WIDTH = 20  # Longer text may wrap.
MAX_SHADE_OPACITY = 0.42


def render_table(table: TextTable, interactive: bool) -> str:
    parts = [f'<p class="caption">{markup.typeset(str(table.caption))}</p>'] if table.caption else []
    panels = print_layout.split_into_panels(table, PRINTED_WIDTH) if interactive else ()
    printed = [panel.table for panel in panels if not panel.fold]
    is_split = len(printed) > 1
    parts.append(f'<div class="scroll{" screen" if is_split else ""}">{_table_element(table)}</div>')
    if is_split:
        continued = f'<p class="caption">{markup.typeset_spans(print_layout.continued_label(table))}</p>'
        parts.append(f'<div class="print">{continued.join(map(_table_element, printed))}</div>')
    if interactive and table.n_rows > MAX_UNCOLLAPSED_ROWS:
        more, fewer = translate("page.show-all", count=table.n_rows), translate("page.show-fewer")
        parts.append(f'<details class="more"><summary><span>{more}</span><span>{fewer}</span></summary></details>')
    parts.append(markup.note(table.note))

    classes = ["table", "long" if table.n_rows > print_layout.MAX_UNBROKEN_ROWS or is_split else "short"]
    if _is_complete(table):  # Sorting only a part of a table would show the wrong rows at the top.
        classes.append("sortable")
    if table.table.cut_from:
        classes.append("cut")
    anchor = f' id="{table.caption.anchor}"' if table.caption and table.caption.number else ""
    return f'<div class="{" ".join(classes)}"{anchor}>{"".join(parts)}</div>'


def _is_complete(table: TextTable) -> bool:
    if table.table.cut_from or not table.caption:
        return False
    return table.n_rows < CHUNK_ROWS or table.n_rows == table.table.length


def _table_element(table: TextTable) -> str:
    names = next(filter(_names_every_row, table.columns), table.columns[0])
    groups = "".join(_group_cell(name, span.stop - span.start) for name, span in table.groups)
    titles = "".join(_heading_cell(column, holds_names=column is names) for column in table.columns)
    head = "".join(f"<tr>{row}</tr>" for row in (groups, titles) if row)
    columns = [_name_cells(column, table.links) if column is names else _data_cells(column) for column in table.columns]
    rows = "\n".join(f"<tr>{''.join(cells)}</tr>" for cells in zip(*columns, strict=True))
    return f"<table><thead>{head}</thead><tbody>\n{rows}</tbody></table>"


def _group_cell(name: str, count: int) -> str:
    if not name:
        return f'<td colspan="{count}"></td>'
    return f'<th colspan="{count}" class="group">{markup.typeset(name)}</th>'


def _names_every_row(column: TextColumn) -> bool:
    return column.is_text and column.column.id != "symbol" and all(column.texts)


def _class_attribute(column: TextColumn, holds_names: bool) -> str:
    classes = ["name"] if holds_names else []
    if column.is_text:
        classes.append("text")
        if column.width > MAX_UNWRAPPED_WIDTH:
            classes.append("wraps")
    return f' class="{" ".join(classes)}"' if classes else ""


def _heading_cell(column: TextColumn, holds_names: bool) -> str:
    full_name = printable(str(column.column.title))
    tooltip = f' title="{escape(full_name)}"' if full_name != column.title else ""
    title = markup.typeset(column.title, is_heading=True)
    return f'<th scope="col"{_class_attribute(column, holds_names)}{tooltip}>{title}</th>'


def _name_cells(column: TextColumn, links: Sequence[str]) -> list[str]:
    texts = column.escaped(escape)
    if links:
        pairs = zip(column.texts, links, strict=True)
        texts = [markup.link(name, file) if file else escape(name) for name, file in pairs]
    start = f'<th scope="row"{_class_attribute(column, holds_names=True)}>'
    return [f"{start}{text}</th>" for text in texts]


def _data_cells(column: TextColumn) -> list[str]:
    texts = column.escaped(escape)
    if column.column.shaded:
        return [_shaded_cell(value, text) for value, text in zip(column.values.tolist(), texts, strict=True)]
    start = f"<td{_class_attribute(column, holds_names=False)}>"
    return [f"{start}{text}</td>" for text in texts]


def _shaded_cell(value: float, text: str) -> str:
    """The shade is translucent, so that it also suits a dark page."""
    if not text or math.isnan(value):
        return f"<td>{text}</td>"
    opacity = round(255 * MAX_SHADE_OPACITY * min(1.0, abs(value)))
    return f'<td style="background:{colour(1 if value < 0 else 0)}{opacity:02x}">{text}</td>'
