"""Figures as inline SVG, with the positions of their named marks for the script."""

import re
from dataclasses import replace
from html import escape

from pcacli.blocks import Chart, Report
from pcacli.blocks.plots import Plane, Plot
from pcacli.errors import Notice
from pcacli.i18n import printable
from pcacli.writers.elements import Figure
from pcacli.writers.figures import cache_plot, render_charts
from pcacli.writers.html import markup

MAX_DPI = 200  # This applies to marks that are so many that they go in as an image.
PIXELS_PER_INCH = 112  # This is a little over life size, because a screen is read from further away than paper.
MIN_FONT_PIXELS = 8.5  # At this size, a figure of the usual width still fits a phone.


class FigureRenderer:
    """Draws all the charts of a report at once, and then gives the HTML of each.

    On an interactive page, the first chart that offers several planes is drawn on all of them.
    """

    def __init__(self, report: Report, notices: list[Notice], interactive: bool) -> None:
        self._interactive = interactive
        self._planes: dict[str, dict[str, Plane]] = {}  # by the id of the chart, and then of the picture
        charts = []
        for chart in map(cache_plot, report.charts().values()):
            plot = chart.plot()
            charts.append(chart)
            if interactive and not self._planes and isinstance(plot, Plot) and plot.planes:
                others = {f"{chart.id}{index}": plane for index, plane in enumerate(plot.planes[1:])}
                self._planes[chart.id] = {chart.id: plot.planes[0], **others}
                charts += [Chart(key, plane.title, plane.plot) for key, plane in others.items()]
        display = replace(report.display, dpi=min(report.display.dpi, MAX_DPI))
        self._pictures = render_charts(charts, "svg", display, notices)

    def render(self, figure: Figure) -> str:
        caption, chart_id = figure.caption, figure.chart.id
        views = []
        for key, plane in self._planes.get(chart_id, {}).items():
            attributes = f' data-plane="{escape(plane.name)}"'
            if key != chart_id:
                caption, attributes = caption._replace(title=printable(plane.title)), f"{attributes} hidden"
            views.append(self._render_view(figure._replace(caption=caption), key, attributes))
        content = "".join(views) or self._render_view(figure, chart_id, "")
        anchor = f' id="{caption.anchor}"' if caption.number else ""
        return f'<div class="figure"{anchor} data-name="{chart_id}">{content}</div>'

    def _render_view(self, figure: Figure, key: str, attributes: str) -> str:
        caption, picture = figure.caption, self._pictures[key]
        if self._interactive:
            marks = [[printable(name), round(x, 4), round(y, 4), values] for name, x, y, values in picture.tooltips]
            attributes += f" data-marks='{markup.json_attribute(marks)}'"
        svg = picture.content.decode()
        style = (
            f"width:{picture.width * PIXELS_PER_INCH:.0f}px;max-width:100%;height:auto;"
            f"--printed:{picture.width:.2f}in;--legible:{_legible_width(svg, picture.width):.0f}px"
        )
        svg = _to_inline_svg(svg, f'role="img" aria-label="{escape(str(caption))}" style="{style}"')
        note = markup.note(figure.with_remark(picture.remark).note)
        figcaption = f'<figcaption><p class="caption">{markup.typeset(str(caption))}</p>{note}</figcaption>'
        return f'<figure{attributes}><div class="pan">{svg}</div>{figcaption}</figure>'


def _legible_width(svg: str, inches: float) -> float:
    """Return the least width in pixels at which the smallest text of the figure can still be read."""
    sizes = re.findall(r"<text [^<>]*?([\d.]+)px", svg)
    return inches * min(PIXELS_PER_INCH, 72 * MIN_FONT_PIXELS / min(map(float, sizes), default=MIN_FONT_PIXELS))


def _to_inline_svg(file: str, attributes: str) -> str:
    """Make an SVG file smaller, and remove the style sheet and the plain ids that would affect the rest of the page."""
    svg = re.sub(r"<defs>\s*<style.*?</style>\s*</defs>", "", file[file.index("<svg") :], count=1, flags=re.S)
    svg = re.sub("<[^<>]*>", _minify_tag, svg)  # Users' text holds neither bracket, since matplotlib has escaped them.
    svg = re.sub(r">\s*\n\s*<", "><", svg)
    return svg.replace("<svg", f'<svg {attributes} stroke-linejoin="round"', 1)


def _minify_tag(match: re.Match[str]) -> str:
    tag = match[0]
    if tag.startswith("<g id="):
        return re.sub(' id="[^"]*"', "", tag)
    if tag.startswith(("<path", "<use", "<text")):
        tag = re.sub(r' transform="rotate\(-0 [^"]*"', "", " ".join(tag.split()))
        return re.sub(r"(\.\d\d)\d+", r"\1", tag)
    return tag
