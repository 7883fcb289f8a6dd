"""How cells look."""

from typing import Any

from pcacli.report.numbers import BLANK, POWER
from pcacli.report.parts import Column

HEADING, WRAPPED = "heading", "wrapped"
LINK_COLOUR = "#00609C"
_NAMED: dict[str, dict[str, Any]] = {
    HEADING: {
        "bold": True,
        "bg_color": "#E8EDF2",
        "bottom": 1,
        "align": "center",
        "valign": "vcenter",
        "text_wrap": True,
    },
    WRAPPED: {"valign": "top", "text_wrap": True},
}
_A4, _MARGIN = 9, 0.4  # Excel's number for the paper; inches


def look(name: str) -> dict[str, Any]:
    """XlsxWriter's properties for HEADING, WRAPPED or a number format."""
    return _NAMED.get(name) or {"num_format": name}


def number_format(column: Column, decimals: int) -> str:
    """It shows a value as a document would, and leaves the value whole."""
    if decimals == BLANK:
        return ";;;"
    if decimals == POWER:
        return "0.00E+00"
    fixed = f"{0:.{decimals}f}"
    if column.style == "p":
        least = f"{10.0**-decimals:.{decimals}f}"
        return f'[<{least}]"<{least}";{fixed}'
    return f"{fixed}%" if column.style == "percent" else fixed


def new_sheet(workbook: Any, name: str) -> Any:
    """It prints on A4, one page wide."""
    sheet = workbook.add_worksheet(name)
    sheet.set_paper(_A4)
    sheet.set_margins(_MARGIN, _MARGIN)
    sheet.fit_to_pages(1, 0)
    return sheet
