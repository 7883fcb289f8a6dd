"""Rendering a plot as a file, or on the user's own axes."""

import io
import zlib
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import TightLayoutEngine
from PIL import Image

from pcacli.blocks import Chart
from pcacli.blocks.plots import Picture
from pcacli.errors import Notice, UsageError
from pcacli.options import DisplayOptions, values
from pcacli.writers.figures import plot_layout, style
from pcacli.writers.figures.drawing import Drawing
from pcacli.writers.figures.font_fallback import PrintablePlot, make_printable

MAX_MEGAPIXELS = 200
PADDING = 5.0  # This many points stay blank around a figure.
# On flat colour, run-length encoding is as small as zlib's usual search, and faster.
RASTER_OPTIONS: dict[str, dict[str, Any]] = {"png": {"compress_type": zlib.Z_RLE}, "tiff": {"compression": "tiff_lzw"}}
# These fields would differ from one run, or from one release of matplotlib, to the next.
OMITTED_METADATA = {"svg": ("Date", "Creator", "Format", "Type"), "pdf": ("CreationDate", "Creator", "Producer")}


def render(chart: Chart, format: str, display: DisplayOptions, notices: list[Notice], title: str = "") -> Picture:
    with style.file_style(display.style):
        mpl.rcParams["svg.hashsalt"] = chart.id  # This keeps the ids of one SVG apart from the others on a page.
        printable = make_printable(chart.plot, title, format != "svg", notices)
        width, height = size = _get_size(printable, display)
        if width * height * display.dpi**2 > MAX_MEGAPIXELS * 1e6:
            raise UsageError("too-many-pixels", most=MAX_MEGAPIXELS)
        if format in RASTER_OPTIONS:
            # Without the extra hundredth, matplotlib could round a whole number of pixels down.
            width, height = ((round(side * display.dpi) + 0.01) / display.dpi for side in size)
        figure = Figure((width, height), dpi=display.dpi if format in RASTER_OPTIONS else 72)
        FigureCanvasAgg(figure)
        drawing = _fill_figure(figure, printable)
        remark = drawing.add_labels()
        content = _save(figure, format, display.dpi)
    return Picture(content, *size, remark, list(drawing.tooltips()) if format == "svg" else ())


def render_on_axes(chart: Chart, display: DisplayOptions, notices: list[Notice], ax: Axes | None) -> tuple[Axes, str]:
    """Draw the chart, and return its axes and the remark that a caption would add."""
    with style.interactive_style(display.style, own_figure=ax is None):
        printable = make_printable(chart.plot, display.title, True, notices)
        if ax is None:
            from matplotlib import pyplot  # `pyplot.show` and notebooks know only of figures that pyplot made.

            drawing = _fill_figure(pyplot.figure(figsize=_get_size(printable, display), layout="none"), printable)
        else:
            drawing = Drawing(ax, printable)
        return drawing.ax, drawing.add_labels()


def _get_size(printable: PrintablePlot, display: DisplayOptions) -> tuple[float, float]:
    if display.size:
        return values.inches(display.size)
    return plot_layout.default_size(printable.plot, has_title=bool(printable.title))


def _fill_figure(figure: Figure, printable: PrintablePlot) -> Drawing:
    # Ticks and names are chosen before the layout, so the axes start at about the size that they will end with.
    figure.subplots_adjust(left=0.12, right=0.98, bottom=0.13, top=0.96)
    drawing = Drawing(figure.add_subplot(), printable)
    # `figure.tight_layout` would leave an engine on the figure, and then `savefig` would draw it twice.
    TightLayoutEngine(pad=PADDING / mpl.rcParams["font.size"]).execute(figure)
    return drawing


def _save(figure: Figure, format: str, dpi: int) -> bytes:
    file = io.BytesIO()
    if format in RASTER_OPTIONS:
        canvas: Any = figure.canvas
        canvas.draw()
        pixels = np.asarray(canvas.buffer_rgba())
        image = Image.fromarray(pixels)
        # Journals refuse an alpha channel, so it stays only if a style sheet has made the background transparent.
        if pixels[0, 0, 3] == 255:
            image = image.convert("RGB")
        image.save(file, format, dpi=(dpi, dpi), **RASTER_OPTIONS[format])
    else:
        figure.savefig(file, format=format, dpi=dpi, metadata=dict.fromkeys(OMITTED_METADATA[format]))
    return file.getvalue()
