"""The numbers behind the charts, gathered on a sheet of their own."""

from collections.abc import Sequence
from math import isfinite

from openpyxl import Workbook
from openpyxl.chart.data_source import NumRef, StrData, StrRef, StrVal
from openpyxl.utils import get_column_letter, quote_sheetname

from pcacli.arrays import Floats
from pcacli.i18n import printable
from pcacli.writers.xlsx.internals import CachedNumbers
from pcacli.writers.xlsx.looks import HEADING, new_sheet, set_width, styled
from pcacli.writers.xlsx.sheet_data import Filling, Value, ragged, storable

_WIDTH = 14  # characters


class ChartData:
    """Each column that is added gives a chart its reference, with a copy of the cells for it to cache."""

    def __init__(self, sheet: str) -> None:
        self.sheet = sheet
        self._titles: list[str] = []
        self._columns: list[Sequence[Value]] = []

    def numbers(self, title: str, values: Floats) -> NumRef:
        held = [value if isfinite(value) else None for value in values.astype(float).tolist()]
        return NumRef(self._add(title, held), CachedNumbers(held))

    def texts(self, title: str, values: Sequence[str]) -> StrRef:
        held = list(map(printable, values))
        cached = [StrVal(place, storable(text)) for place, text in enumerate(held)]
        return StrRef(self._add(title, held), StrData(len(held), cached))

    def write(self, workbook: Workbook) -> dict[str, Filling]:
        """Adds its sheet if any chart needs it, and returns by name the cells that the sheet waits for."""
        if not self._columns:
            return {}
        sheet = new_sheet(workbook, self.sheet)
        for place in range(len(self._columns)):
            set_width(sheet, place, _WIDTH)
        return {sheet.title: ragged(self._titles, self._columns, styled(sheet, HEADING).style_id)}

    def _add(self, title: str, values: Sequence[Value]) -> str:
        self._titles.append(printable(title))
        self._columns.append(values)
        letter = get_column_letter(len(self._columns))
        return f"{quote_sheetname(self.sheet)}!${letter}$2:${letter}${max(1, len(values)) + 1}"
