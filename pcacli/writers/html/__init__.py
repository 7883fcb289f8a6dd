"""One HTML file that asks the network for nothing. It reads well as it is, and its script adds the controls."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from html import escape
from importlib.resources import files
from string import Template

from pcacli.blocks import Chart, Report
from pcacli.i18n import language, printable, translate
from pcacli.writers.destination import Destination
from pcacli.writers.document import Capabilities, Element, lay_out
from pcacli.writers.elements import Heading
from pcacli.writers.html import markup
from pcacli.writers.html import phrases as phrases
from pcacli.writers.html.content import PageBody, heading_anchor

FEWEST_IN_CONTENTS = 3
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
    before, after = _resource("page.html").split("$content")
    blanks = {
        "language": "zh-CN" if language() == "zh" else "en",
        "title": escape(printable(str(report.title))) or "pcacli",
        "style": _resource("page.css"),
        "script": _resource("page.js"),
        "words": markup.data({name: translate(key, count="{count}") for name, key in SCRIPT_PHRASES.items()}),
    }
    for texts in ([Template(before).substitute(blanks)], _page(report, out), [Template(after).substitute(blanks)]):
        out.stream.writelines(text.encode(errors="replace") for text in texts)


def body(report: Report) -> Iterator[str]:
    """The content alone, for a notebook, which has its own style and no script."""
    medium = Capabilities(max_rows=report.longest or 0)
    return PageBody(report.display, [], on_page=False).of(lay_out(report, medium))


def _page(report: Report, out: Destination) -> Iterator[str]:
    content = PageBody(report.display, out.notices, on_page=True)
    found: Iterable[Element] = lay_out(_opening_on_its_figure(report), Capabilities(), out.notices)
    yield from _header(report)
    if report.title:
        # The contents come after the summary, so that a phone opens on the finding.
        found = list(found)
        headings = [each for each in found if isinstance(each, Heading) and each.level < 3]
        if len(headings) >= FEWEST_IN_CONTENTS:
            end = next((place for place, each in enumerate(found) if place and each in headings), 0)
            yield from content.of(found[:end])
            yield _contents(headings)
            found = found[end:]
    yield from content.of(found)
    if report.title and (lines := report.provenance().lines()):
        text = escape("\n".join(lines))
        title = translate("page.provenance")
        yield f'<details class="provenance"><summary>{title}</summary><pre>{text}</pre></details>\n'


def _opening_on_its_figure(report: Report) -> Report:
    """With the main figure moved up to the summary."""
    charts = {block.id: block for block in report.blocks() if isinstance(block, Chart)}
    main = next((charts[key] for key in report.key_charts if key in charts), None)
    if not main:
        return report
    summary, *others = (
        each._replace(blocks=[block for block in each.blocks if block is not main]) for each in report.sections
    )
    if len(summary.blocks) < len(report.sections[0].blocks):
        return report
    return replace(report, sections=[summary._replace(blocks=[*summary.blocks, main]), *others])


def _header(report: Report) -> Iterator[str]:
    if report.home:
        yield f'<p class="home">{markup.link(f"← {report.home.text}", report.home.file)}</p>\n'
    if report.title:
        yield f"<h1>{escape(printable(str(report.title)))}</h1>\n"
    if report.title and report.display.author:
        yield f'<p class="author">{escape(printable(report.display.author))}</p>\n'


def _contents(headings: list[Heading]) -> str:
    items = "".join(
        f'<li class="level{each.level}"><a href="#{heading_anchor(number)}">{markup.typeset(str(each))}</a></li>\n'
        for number, each in enumerate(headings, 1)
    )
    title = translate("contents")
    return f'<nav aria-label="{title}"><strong>{title}</strong><ol>\n{items}</ol></nav>\n'


def _resource(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")
