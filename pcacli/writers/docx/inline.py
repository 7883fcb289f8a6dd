"""What goes inside a paragraph: runs of text, and fields that Word keeps up to date."""

import re
from collections.abc import Iterable
from html import escape

from pcacli.i18n import language
from pcacli.writers.elements import Caption, Citation
from pcacli.writers.ooxml import link_target
from pcacli.writers.typography import styled_runs

_LOOKS = {
    "": "",
    "italic": "<w:i/>",
    "sub": '<w:vertAlign w:val="subscript"/>',
    "sup": '<w:vertAlign w:val="superscript"/>',
}
_CHINESE_MARKS = re.compile("([“”…]+)")  # which Word would take from the Western font
_IN_CHINESE_FONT = '<w:rFonts w:hint="eastAsia"/>'
_LINK = '<w:color w:val="00609C"/><w:u w:val="single"/>'
_HYPHEN_OF_A_DATE = re.compile(r"(?:(?<=\b\d{4})|(?<=\b\d{4}-\d\d))-(?=\d\d\b)")


def run(text: str, look: str = "") -> str:
    font = f"<w:rPr>{look}</w:rPr>" if look else ""
    pieces = (f'<w:t xml:space="preserve">{escape(each)}</w:t>' for each in _HYPHEN_OF_A_DATE.split(text))
    return f"<w:r>{font}{'<w:noBreakHyphen/>'.join(pieces)}</w:r>" if text else ""


def styled(text: str, is_heading: bool = False) -> str:
    """With real subscripts, and statistics in italics."""
    parts = _CHINESE_MARKS.split(text) if language() == "zh" else [text]
    return "".join(
        run(part, _IN_CHINESE_FONT)
        if place % 2
        else "".join(run(each.text, _LOOKS[each.style]) for each in styled_runs(part, is_heading))
        for place, part in enumerate(parts)
    )


def prose(spans: Iterable[str]) -> str:
    return "".join(reference(span) if isinstance(span, Citation) else styled(span) for span in spans)


def field(instruction: str, shown: str, look: str = "") -> str:
    begin, separate, end = (f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end"))
    code = f'<w:r><w:instrText xml:space="preserve"> {escape(instruction, quote=False)} </w:instrText></w:r>'
    return begin + code + separate + run(shown, look) + end


def reference(citation: Citation) -> str:
    return field(rf"REF _Ref_{citation.anchor} \h", citation)


def link(text: str, file: str) -> str:
    return field(f'HYPERLINK "{link_target(file)}"', text, _LINK)


def caption(captioned: Caption, bookmark: int) -> str:
    """Its number is a field, so that Word renumbers it and its citations when the owner adds a table."""
    if not captioned.number:
        return styled(captioned.title)
    label, number = captioned.citation, str(captioned.number)
    counter = label.split()[0] + captioned.series
    return (
        f'<w:bookmarkStart w:id="{bookmark}" w:name="_Ref_{captioned.anchor}"/>{run(label.removesuffix(number))}'
        + field(rf"SEQ {counter} \* ARABIC", number)
        + f'<w:bookmarkEnd w:id="{bookmark}"/>{styled(str(captioned)[len(label) :])}'
    )


def paragraph(style: str, content: str, layout: str = "") -> str:
    """`layout` holds properties of the paragraph, in the order that Word insists on."""
    return f'<w:p><w:pPr><w:pStyle w:val="{escape(style)}"/>{layout}</w:pPr>{content}</w:p>'
