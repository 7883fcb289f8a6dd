"""A report as one HTML file that needs no network. It reads well without its script, which only adds the controls."""

from collections.abc import Iterable, Iterator
from html import escape
from importlib.resources import files
from itertools import chain, groupby
from string import Template

from pcacli.blocks import Report
from pcacli.blocks.formulas import Formula
from pcacli.errors import Notice
from pcacli.i18n import language, printable, translate
from pcacli.writers import Destination
from pcacli.writers.document import SCREEN, Capabilities, Element, is_list_item, lay_out, move_to_summary
from pcacli.writers.elements import Figure, Heading, Paragraph, TextTable
from pcacli.writers.html import markup
from pcacli.writers.html import phrases as phrases
from pcacli.writers.html.html_tables import render_table
from pcacli.writers.html.inline_svg import FigureRenderer

MIN_HEADINGS_FOR_CONTENTS = 3
MAX_LEVEL_IN_CONTENTS = 2
# These are the phrases that page.js shows, under its names for them. It fills in {count} itself.
SCRIPT_PHRASES = {
    "find": "page.find",
    "found": "page.found",
    "foundOne": "page.found-one",
    "inFigure": "page.in-figure",
    "notFound": "page.not-found",
    "notShown": "page.not-shown",
    "copy": "page.copy",
    "copied": "page.copied",
    "savePng": "page.save-png",
    "saveSvg": "page.save-svg",
    "planes": "page.planes",
}


def write(report: Report, out: Destination) -> None:
    fields = {
        "language": "zh-CN" if language() == "zh" else "en",
        "title": escape(printable(str(report.title))) or "pcacli",
        "style": _read_resource("page.css"),
        "script": _read_resource("page.js"),
        "words": markup.json_attribute({name: translate(key, count="{count}") for name, key in SCRIPT_PHRASES.items()}),
    }
    start, end = (Template(part).substitute(fields) for part in _read_resource("page.html").split("$content"))
    content = _render_page(_move_main_figure_up(report), out.notices)
    out.stream.writelines(text.encode(errors="replace") for text in chain([start], content, [end]))


def render_fragment(report: Report) -> Iterator[str]:
    """Render only the content, for a notebook, which has its own style and runs no script of ours."""
    elements = lay_out(report, Capabilities(max_rows=report.longest or 0))
    return ElementRenderer(report, [], interactive=False).render(elements)


def _read_resource(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def _move_main_figure_up(report: Report) -> Report:
    """Move the main figure to the end of the summary, unless it is in the summary already."""
    charts = report.charts()
    main = next((charts[key] for key in report.key_charts if key in charts), None)
    if not main or any(block is main for block in report.sections[0].blocks):
        return report
    return move_to_summary(report, [main])


def _render_page(report: Report, notices: list[Notice]) -> Iterator[str]:
    renderer = ElementRenderer(report, notices, interactive=True)
    if report.home:
        yield f'<p class="home">{markup.link(f"← {report.home.text}", report.home.file)}</p>\n'
    if not report.title:
        yield from renderer.render(lay_out(report, SCREEN, notices))
        return

    yield f"<h1>{escape(printable(str(report.title)))}</h1>\n"
    if report.display.author:
        yield f'<p class="author">{escape(printable(report.display.author))}</p>\n'
    elements = list(lay_out(report, SCREEN, notices))
    headings = [item for item in elements if isinstance(item, Heading) and item.level <= MAX_LEVEL_IN_CONTENTS]
    if len(headings) >= MIN_HEADINGS_FOR_CONTENTS:
        # The contents come after the summary, so that a phone opens on the result.
        summary_end = next(index for index, element in enumerate(elements) if index and element in headings)
        yield from renderer.render(elements[:summary_end])
        yield _render_contents(headings)
        elements = elements[summary_end:]
    yield from renderer.render(elements)
    if lines := report.provenance().lines():
        title, text = translate("page.provenance"), escape("\n".join(lines))
        yield f'<details class="provenance"><summary>{title}</summary><pre>{text}</pre></details>\n'


def _render_contents(headings: list[Heading]) -> str:
    items = "".join(
        f'<li class="level{heading.level}"><a href="#section_{number}">{markup.typeset(str(heading))}</a></li>\n'
        for number, heading in enumerate(headings, 1)
    )
    title = translate("contents")
    return f'<nav aria-label="{title}"><strong>{title}</strong><ol>\n{items}</ol></nav>\n'


class ElementRenderer:
    """Turns a document's elements into HTML. Interactive HTML relies on page.css and page.js."""

    def __init__(self, report: Report, notices: list[Notice], interactive: bool) -> None:
        self._interactive = interactive
        self._figures = FigureRenderer(report, notices, interactive)
        self._n_headings = 0

    def render(self, elements: Iterable[Element]) -> Iterator[str]:
        for is_list, run in groupby(elements, is_list_item):
            lines = (f"{self._render_element(element)}\n" for element in run)
            if is_list:
                yield f"<ul>{''.join(lines)}</ul>\n"
            else:
                yield from lines

    def _render_element(self, element: Element) -> str:
        match element:
            case Heading():
                return self._render_heading(element)
            case Paragraph(_, "code"):
                return f"<pre>{escape(element.text)}</pre>"
            case Paragraph(spans, "item"):
                return f"<li>{markup.typeset_spans(spans)}</li>"
            case Paragraph(spans):
                return f"<p>{markup.typeset_spans(spans)}</p>"
            case Formula():
                return f'<p class="formula">{markup.to_mathml(element)}</p>'
            case Figure():
                return self._figures.render(element)
            case TextTable():
                return render_table(element, self._interactive)
        raise TypeError(element)

    def _render_heading(self, heading: Heading) -> str:
        text = markup.typeset(str(heading))
        if heading.level > MAX_LEVEL_IN_CONTENTS:
            return f"<h4>{text}</h4>"
        self._n_headings += 1
        return f'<h{heading.level + 1} id="section_{self._n_headings}">{text}</h{heading.level + 1}>'
