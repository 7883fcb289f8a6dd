"""Turning a description into a file, or into marks on the user's own axes."""

import io
from collections.abc import Callable
from typing import Any, NamedTuple

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import TightLayoutEngine

from pcacli.errors import Notice, UsageError
from pcacli.locales import say
from pcacli.options import Display, values
from pcacli.report.plots import HeatMap, Plot
from pcacli.writers.figures import look, sizes
from pcacli.writers.figures.drawing import Drawing
from pcacli.writers.figures.lettering import Lettered, lettered

MOST_PIXELS = 200_000_000
_BEFORE_LAYOUT: dict[str, Any] = {"left": 0.12, "right": 0.98, "bottom": 0.13, "top": 0.96}
# Nothing that differs from one run, or one release of matplotlib, to the next.
_SAVING: dict[str, dict[str, Any]] = {
    "png": {"metadata": {"Software": None}, "pil_kwargs": {"compress_level": 3}},
    "svg": {"metadata": dict.fromkeys(("Date", "Creator", "Format", "Type"))},
    "pdf": {"metadata": dict.fromkeys(("CreationDate", "Creator", "Producer"))},
    "tiff": {"pil_kwargs": {"compression": "tiff_lzw"}},
}

Describe = Callable[[], Plot | HeatMap]


class Rendered(NamedTuple):
    """A figure's file, and the drawing that it was saved from."""

    content: bytes
    size: tuple[float, float]
    remark: str
    drawing: Drawing


def render(describe: Describe, name: str, format: str, display: Display, notices: list[Notice], title: str) -> Rendered:
    """`name` keeps the ids within an SVG apart from those of the others on a page."""
    with look.for_a_file(display.style):
        mpl.rcParams["svg.hashsalt"] = name
        words = lettered(describe, title, format != "svg", notices)
        width, height = size = _size(words, display)
        if width * height * display.dpi**2 > MOST_PIXELS:
            raise UsageError("too-many-pixels", most=MOST_PIXELS // 10**6)
        # At the resolution of saving, text is measured once for both the layout and the file.
        figure = Figure(size, dpi=display.dpi if format in ("png", "tiff") else 72)
        drawing, remark = _draw_on_whole(figure, words)
        figure.savefig(file := io.BytesIO(), format=format, dpi=display.dpi, **_SAVING[format])
    return Rendered(file.getvalue(), size, remark, drawing)


def on_axes(describe: Describe, display: Display, notices: list[Notice], ax: Axes | None) -> tuple[Axes, str]:
    with look.for_python(display.style, own_figure=ax is None):
        words = lettered(describe, display.title, True, notices)
        if ax is not None:
            return ax, _remark(words, Drawing(words.plot, ax, words.title).finish())
        from matplotlib import pyplot  # so that `pyplot.show` and notebooks know of the figure

        figure = pyplot.figure(figsize=_size(words, display), layout="none")
        _, remark = _draw_on_whole(figure, words)
        return figure.axes[0], remark


def _size(words: Lettered, display: Display) -> tuple[float, float]:
    return values.inches(display.size) if display.size else sizes.natural(words.plot, bool(words.title))


def _draw_on_whole(figure: Figure, words: Lettered) -> tuple[Drawing, str]:
    figure.subplots_adjust(**_BEFORE_LAYOUT)
    drawing = Drawing(words.plot, figure.add_subplot(), words.title)
    # Run once by hand: a figure that keeps a layout engine is drawn twice whenever it is saved.
    TightLayoutEngine(pad=0.5).execute(figure)
    return drawing, _remark(words, drawing.finish())


def _remark(words: Lettered, left_off: int) -> str:
    sentences = [say("drawn.left-off", count=left_off) if left_off else "", words.key]
    return say("between-sentences").join(filter(None, sentences))
