"""A Word document with real styles, live cross-references, three-line tables (三线表) and native equations.

Its XML is written as text, since python-docx takes longer to load than this takes to run. A template is read with it.
"""

from pcacli.blocks import Report
from pcacli.writers import ooxml, print_layout
from pcacli.writers.destination import Destination
from pcacli.writers.document import lay_out
from pcacli.writers.docx.body import WordBody
from pcacli.writers.docx.frame import Frame, blank


def write(report: Report, out: Destination) -> None:
    frame = _frame(report.display.template)
    report, pictures = print_layout.draw_figures(report, "png", out.notices)
    body = WordBody(frame, pictures)
    content = lay_out(report, print_layout.PRINT._replace(room=frame.room), out.notices)
    xml = "".join(body.xml(str(report.title), report.display.author, content))
    frame.save(out.stream, xml, body.media, ooxml.properties(report))


def _frame(template: str) -> Frame:
    if not template:
        return blank()
    from pcacli.writers.docx.template import from_template

    return from_template(template)
