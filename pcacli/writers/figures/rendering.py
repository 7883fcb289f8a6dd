"""Turning a description into a file, or into marks on the user's own axes."""

import io
import zlib
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.figure import Figure
from PIL import Image

from pcacli.arrays import Array
from pcacli.blocks.plots import HeatMap, Plot
from pcacli.errors import Notice, UsageError
from pcacli.i18n import translate
from pcacli.options import DisplayOptions, values
from pcacli.writers.figures import look, margins, sizes
from pcacli.writers.figures.drawing import Drawing
from pcacli.writers.figures.lettering import Lettered, lettered

MOST_PIXELS = 200_000_000
# On flat colour, run lengths alone are as small as zlib's usual search, and quicker.
_RASTERS: dict[str, dict[str, Any]] = {"png": {"compress_type": zlib.Z_RLE}, "tiff": {"compression": "tiff_lzw"}}
# Left out, as they differ from one run, or one release of matplotlib, to the next.
_METADATA = {"svg": ("Date", "Creator", "Format", "Type"), "pdf": ("CreationDate", "Creator", "Producer")}

Describe = Callable[[], Plot | HeatMap]


class Rendered(NamedTuple):
    """A figure that has been drawn."""

    file: Callable[[], bytes]  # needs nothing of matplotlib's, so that another thread can compress an image
    size: tuple[float, float]
    remark: str
    drawing: Drawing


def render(
    describe: Describe, name: str, format: str, display: DisplayOptions, notices: list[Notice], title: str
) -> Rendered:
    """`name` keeps the ids within an SVG apart from those of the others on a page."""
    with look.for_a_file(display.style):
        mpl.rcParams["svg.hashsalt"] = name
        words = lettered(describe, title, format != "svg", notices)
        width, height = size = _size(words, display)
        if width * height * display.dpi**2 > MOST_PIXELS:
            raise UsageError("too-many-pixels", most=MOST_PIXELS // 10**6)
        if format not in _RASTERS:
            drawing, remark = _draw_on_whole(figure := Figure(size, dpi=72), words)
            metadata = dict.fromkeys(_METADATA[format])
            figure.savefig(file := io.BytesIO(), format=format, dpi=display.dpi, metadata=metadata)
            return Rendered(file.getvalue, size, remark, drawing)
        # matplotlib rounds down to whole pixels.
        width, height = ((round(side * display.dpi) + 0.01) / display.dpi for side in size)
        canvas: Any = FigureCanvasAgg(Figure((width, height), dpi=display.dpi))
        drawing, remark = _draw_on_whole(canvas.figure, words, canvas.get_renderer())
        canvas.draw()
    return Rendered(partial(_compressed, np.asarray(canvas.buffer_rgba()), format, display.dpi), size, remark, drawing)


def _compressed(pixels: Array, format: str, dpi: int) -> bytes:
    """With no alpha channel, which journals refuse, unless a style sheet has made the paper transparent."""
    image = Image.fromarray(pixels)
    if pixels[0, 0, 3] == 255:
        image = image.convert("RGB")
    image.save(file := io.BytesIO(), format, dpi=(dpi, dpi), **_RASTERS[format])
    return file.getvalue()


def on_axes(describe: Describe, display: DisplayOptions, notices: list[Notice], ax: Axes | None) -> tuple[Axes, str]:
    with look.for_python(display.style, own_figure=ax is None):
        words = lettered(describe, display.title, True, notices)
        if ax is not None:
            return ax, _remark(words, Drawing(words.plot, ax, words.title).finish())
        from matplotlib import pyplot  # so that `pyplot.show` and notebooks know of the figure

        figure = pyplot.figure(figsize=_size(words, display), layout="none")
        drawing, remark = _draw_on_whole(figure, words)
        return drawing.ax, remark


def _size(words: Lettered, display: DisplayOptions) -> tuple[float, float]:
    return values.inches(display.size) if display.size else sizes.natural(words.plot, bool(words.title))


def _draw_on_whole(figure: Figure, words: Lettered, renderer: RendererAgg | None = None) -> tuple[Drawing, str]:
    figure.subplots_adjust(**margins.BEFORE)
    drawing = Drawing(words.plot, figure.add_subplot(), words.title)
    margins.fit(figure, renderer or RendererAgg(1, 1, figure.dpi))  # type: ignore[no-untyped-call]
    return drawing, _remark(words, drawing.finish())


def _remark(words: Lettered, sentences: list[str]) -> str:
    return translate("between-sentences").join(filter(None, [*sentences, words.key]))
