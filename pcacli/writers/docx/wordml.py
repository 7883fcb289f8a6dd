"""Writes the XML of paragraphs and of what they hold: runs of text, fields that Word updates, and equations."""

import re
from collections.abc import Iterable
from html import escape

from pcacli.blocks.formulas import Math, Node
from pcacli.i18n import language, printable
from pcacli.writers.elements import Caption, Citation
from pcacli.writers.ooxml import link_target
from pcacli.writers.typography import styled_runs

KEEP_WITH_NEXT = "<w:keepNext/>"
_RUN_STYLES = {
    "": "",
    "italic": "<w:i/>",
    "sub": '<w:vertAlign w:val="subscript"/>',
    "sup": '<w:vertAlign w:val="superscript"/>',
}
_CHINESE_MARKS = re.compile("([“”…]+)")  # Word would take these from the Western font.
_IN_CHINESE_FONT = '<w:rFonts w:hint="eastAsia"/>'
_LINK_STYLE = '<w:color w:val="00609C"/><w:u w:val="single"/>'
_DATE_HYPHEN = re.compile(r"(?:(?<=\b\d{4})|(?<=\b\d{4}-\d\d))-(?=\d\d\b)")
_MATH_TEMPLATES = {
    "sub": "<m:sSub><m:e>{}</m:e><m:sub>{}</m:sub></m:sSub>",
    "sup": "<m:sSup><m:e>{}</m:e><m:sup>{}</m:sup></m:sSup>",
    "frac": "<m:f><m:num>{}</m:num><m:den>{}</m:den></m:f>",
    "sqrt": '<m:rad><m:radPr><m:degHide m:val="1"/></m:radPr><m:deg/><m:e>{}</m:e></m:rad>',
    "bar": '<m:acc><m:accPr><m:chr m:val="\u0305"/></m:accPr><m:e>{}</m:e></m:acc>',
    "sum": '<m:nary><m:naryPr><m:chr m:val="∑"/><m:limLoc m:val="undOvr"/></m:naryPr>'
    "<m:sub>{}</m:sub><m:sup>{}</m:sup><m:e>{}</m:e></m:nary>",
}
_UPRIGHT = "<m:rPr><m:nor/></m:rPr>"
_MATH_FONT = '<w:rPr><w:rFonts w:ascii="Cambria Math" w:hAnsi="Cambria Math"/></w:rPr>'
_OPERATORS = str.maketrans("·−", "⋅-")  # Word stores these operators so.


def run(text: str, properties: str = "") -> str:
    font = f"<w:rPr>{properties}</w:rPr>" if properties else ""
    parts = (f'<w:t xml:space="preserve">{escape(each)}</w:t>' for each in _DATE_HYPHEN.split(text))
    return f"<w:r>{font}{'<w:noBreakHyphen/>'.join(parts)}</w:r>" if text else ""


def styled(text: str, is_heading: bool = False) -> str:
    """Write text with real subscripts, and with statistics in italics."""
    parts = _CHINESE_MARKS.split(text) if language() == "zh" else [text]
    return "".join(
        run(part, _IN_CHINESE_FONT)
        if index % 2
        else "".join(run(each.text, _RUN_STYLES[each.style]) for each in styled_runs(part, is_heading))
        for index, part in enumerate(parts)
    )


def prose(spans: Iterable[str]) -> str:
    return "".join(reference(span) if isinstance(span, Citation) else styled(span) for span in spans)


def field(instruction: str, shown: str, properties: str = "") -> str:
    begin, separate, end = (f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end"))
    code = f'<w:r><w:instrText xml:space="preserve"> {escape(instruction, quote=False)} </w:instrText></w:r>'
    return begin + code + separate + run(shown, properties) + end


def reference(citation: Citation) -> str:
    """Write `Table 4` with a live number, so that no line breaks inside it.

    LibreOffice breaks Chinese anywhere inside a field, after a no-break space, and in any run marked as Chinese. So the
    word stays outside the field, in a run marked as English, with a narrow no-break space.
    """
    word, number = citation.split()
    label = run(f"{word}\u202f", '<w:lang w:eastAsia="en-US"/>') if language() == "zh" else run(f"{word}\u00a0")
    return label + field(rf"REF _Ref_{citation.anchor} \h", number)


def link(text: str, file: str) -> str:
    return field(f'HYPERLINK "{link_target(file)}"', text, _LINK_STYLE)


def caption(source: Caption, bookmark: int) -> str:
    """Write a caption whose number is a field, so that Word renumbers it and its citations when a table is added."""
    if not source.number:
        return styled(source.title)
    word, _ = source.citation.split()
    return (
        run(f"{word}\u00a0")
        + f'<w:bookmarkStart w:id="{bookmark}" w:name="_Ref_{source.anchor}"/>{run(source.prefix)}'
        + field(rf"SEQ {word}{source.prefix} \* ARABIC", str(source.number))
        + f'<w:bookmarkEnd w:id="{bookmark}"/>{styled(str(source)[len(source.citation) :])}'
    )


def paragraph(style: str, content: str, layout: str = "") -> str:
    """Write a paragraph. `layout` holds its properties, in the order that Word requires."""
    return f'<w:p><w:pPr><w:pStyle w:val="{escape(style)}"/>{layout}</w:pPr>{content}</w:p>'


def equation(node: Math) -> str:
    """Write a formula in OMML, the language of Word's own equations."""
    if node == ",":
        return _math_run(",   ", _UPRIGHT)
    if not isinstance(node, Node):
        return _math_run(str(node).translate(_OPERATORS))
    match node.kind:
        case "name" | "word":
            return _math_run(printable(str(node.parts[0])), _UPRIGHT)
        case "var":
            return _math_run(node.parts[0])
        case "minus":
            return _math_run("-")
    parts = map(equation, node.parts)
    return _MATH_TEMPLATES[node.kind].format(*parts) if node.kind in _MATH_TEMPLATES else "".join(parts)


def _math_run(text: str, properties: str = _MATH_FONT) -> str:
    return f'<m:r>{properties}<m:t xml:space="preserve">{escape(text)}</m:t></m:r>'
