"""Figures as inline SVG, each with the places of its named marks for the script."""

import re
from collections.abc import Callable
from dataclasses import replace
from html import escape

from pcacli.blocks.plots import HeatMap, Plot
from pcacli.errors import Notice
from pcacli.i18n import printable, translate
from pcacli.options import DisplayOptions
from pcacli.writers.elements import Figure
from pcacli.writers.html import markup

_MOST_DPI = 200  # of the marks that go in as an image
PIXELS_PER_INCH = 112  # a little over life size, as a screen is read from further off than paper
MIN_FONT_PIXELS = 8.5  # At this size, a figure of the usual width still fits a phone.
_TAG = re.compile("<[^<>]*>")  # users' text holds neither bracket, since matplotlib has escaped them


class Figures:
    """Draws a page's figures. The first that can be drawn on other planes is, for its reader to switch among."""

    def __init__(self, display: DisplayOptions, notices: list[Notice], on_page: bool) -> None:
        self._display, self._notices = replace(display, dpi=min(display.dpi, _MOST_DPI)), notices
        self._on_page = self._may_switch = on_page

    def html(self, figure: Figure, note: str) -> str:
        caption, plot = figure.caption, figure.chart.plot()
        planes = plot.planes if isinstance(plot, Plot) and self._may_switch else ()
        first = f' data-plane="{escape(planes[0].name)}"' if planes else ""
        views = [self._view(lambda: plot, figure.chart.id, str(caption), note, first)]
        for number, (name, title, describe) in enumerate(planes[1:]):
            self._may_switch = False
            hidden = f' data-plane="{escape(name)}" hidden'
            other = caption._replace(title=printable(title))
            views.append(self._view(describe, f"{figure.chart.id}{number}", str(other), note, hidden))
        anchor = f' id="{caption.anchor}"' if caption.number else ""
        return f'<div class="figure"{anchor} data-name="{figure.chart.id}">{"".join(views)}</div>'

    def _view(self, describe: Callable[[], Plot | HeatMap], name: str, caption: str, note: str, attributes: str) -> str:
        from pcacli.writers.figures.rendering import render

        file, (width, _), remark, drawing = render(describe, name, "svg", self._display, self._notices, "")
        if self._on_page:
            spots = [
                [printable(each.name), round(each.x, 4), round(each.y, 4), each.detail] for each in drawing.spots()
            ]
            attributes += f" data-marks='{markup.data(spots)}'"
        style = f"width:{width * PIXELS_PER_INCH:.0f}px;max-width:100%;height:auto;--printed:{width:.2f}in"
        style += f";--legible:{_legible_width(file().decode(), width):.0f}px"
        svg = _inline(file().decode(), f'role="img" aria-label="{escape(caption)}" style="{style}"')
        if note := translate("between-sentences").join(filter(None, (note, escape(remark)))):
            note = f'<p class="note">{note}</p>'
        words = f'<figcaption><p class="caption">{markup.typeset(caption)}</p>{note}</figcaption>'
        return f'<figure{attributes}><div class="pan">{svg}</div>{words}</figure>'


def _legible_width(svg: str, inches: float) -> float:
    """Return the least width in pixels at which the smallest text of the figure can still be read."""
    sizes = re.findall(r"<text [^<>]*?([\d.]+)px", svg)
    return inches * min(PIXELS_PER_INCH, 72 * MIN_FONT_PIXELS / min(map(float, sizes), default=MIN_FONT_PIXELS))


def _inline(file: str, attributes: str) -> str:
    """An SVG file as an element: smaller, and with no style sheet or plain id that would reach the rest of the page."""
    svg = re.sub(r"<defs>\s*<style.*?</style>\s*</defs>", "", file[file.index("<svg") :], count=1, flags=re.S)
    svg = re.sub(r">\s*\n\s*<", "><", _TAG.sub(_shortened, svg))
    return svg.replace("<svg", f'<svg {attributes} stroke-linejoin="round"', 1)


def _shortened(tag: re.Match[str]) -> str:
    text = tag[0]
    if text.startswith("<g id="):
        return re.sub(' id="[^"]*"', "", text)
    if text.startswith(("<path", "<use", "<text")):
        text = re.sub(r' transform="rotate\(-0 [^"]*"', "", " ".join(text.split()))
        return re.sub(r"(\.\d\d)\d+", r"\1", text)
    return text
