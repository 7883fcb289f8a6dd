"""Does what openpyxl has no public way to do. No other module uses its private parts."""

import io
import zipfile
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.chart._chart import ChartBase
from openpyxl.chart.chartspace import ChartSpace
from openpyxl.chart.data_source import NumData
from openpyxl.chart.label import DataLabel
from openpyxl.chart.text import Text
from openpyxl.descriptors import Typed
from openpyxl.descriptors.nested import NestedBool
from openpyxl.drawing.picture import PictureLocking
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, SpreadsheetDrawing, TwoCellAnchor
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.writer.excel import ExcelWriter
from openpyxl.xml.functions import fromstring

from pcacli.writers import ooxml


class RawChart(ChartBase):
    """This chart is written exactly as given. openpyxl's own charts cannot switch off the title that Excel invents."""

    def __init__(self, space: ChartSpace) -> None:
        super().__init__()
        self.space = space

    def _write(self) -> Any:
        return self.space.to_tree()


class PointLabel(DataLabel):
    """This label of a point can have its own text, or be deleted."""

    delete = NestedBool(allow_none=True)
    tx = Typed(expected_type=Text, allow_none=True)
    __nested__ = ("delete", *DataLabel.__nested__)
    __elements__ = ("idx", "delete", "tx", *DataLabel.__elements__[1:])

    def __init__(self, idx: int, text: Text | None = None, **settings: Any) -> None:
        super().__init__(idx, **settings)
        self.tx, self.delete = text, None if text else True


class CachedNumbers(NumData):
    """This is a chart's copy of its numbers, written without an object for each one. None is a gap."""

    def __init__(self, values: list[float | None]) -> None:
        self.values = values

    def to_tree(self, tagname: str | None = None, idx: Any = None, namespace: str | None = None) -> Any:
        points = (f'<pt idx="{at}"><v>{value!r}</v></pt>' for at, value in enumerate(self.values) if value is not None)
        opening = f'<formatCode>General</formatCode><ptCount val="{len(self.values)}"/>'
        return fromstring(f"<{tagname}>{opening}{''.join(points)}</{tagname}>")


class DescribedAnchor(TwoCellAnchor):
    """This anchors a chart or picture to its cells, and gives it alternative text."""

    __attrs__, __nested__, __elements__ = TwoCellAnchor.__attrs__, TwoCellAnchor.__nested__, TwoCellAnchor.__elements__

    def __init__(self, start: AnchorMarker, end: AnchorMarker, description: str) -> None:
        super().__init__("oneCell", start, end)
        self.description = description

    def to_tree(self, tagname: str | None = None, idx: Any = None, namespace: str | None = None) -> Any:
        if self.pic:
            self.pic.nvPicPr.cNvPicPr.picLocks = PictureLocking(noChangeAspect=True)
        tree: Any = super().to_tree(tagname, idx, namespace)
        tree.find(".//cNvPr").set("descr", self.description)
        return tree


def share_style(source: Cell, target: Cell) -> None:
    """Give one cell the style of another. Setting a font or a fill would look it up again for every cell."""
    target._style = source._style  # type: ignore[attr-defined]


def workbook_entries(workbook: Workbook) -> ooxml.Entries:
    _MemoryWriter(workbook, zipfile.ZipFile(saved := io.BytesIO(), "w")).save()
    return ooxml.unzip(saved.getvalue())


class _MemoryWriter(ExcelWriter):
    """openpyxl's own writer passes each sheet through a temporary file, which can fail or be left behind."""

    _archive: zipfile.ZipFile

    def write_worksheet(self, ws: Any) -> None:
        ws._drawing = SpreadsheetDrawing()
        ws._drawing.charts, ws._drawing.images = ws._charts, ws._images
        writer: Any = WorksheetWriter(ws, io.BytesIO())
        writer.write()
        ws._rels = writer._rels
        self._archive.writestr(ws.path[1:], writer.read())
        self.manifest.append(ws)
