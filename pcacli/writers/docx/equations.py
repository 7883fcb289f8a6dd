"""Formulas as Word's own equations (OMML)."""

from html import escape

from pcacli.blocks.formulas import Math, Node
from pcacli.i18n import printable

_PATTERNS = {
    "sub": "<m:sSub><m:e>{}</m:e><m:sub>{}</m:sub></m:sSub>",
    "sup": "<m:sSup><m:e>{}</m:e><m:sup>{}</m:sup></m:sSup>",
    "frac": "<m:f><m:num>{}</m:num><m:den>{}</m:den></m:f>",
    "sqrt": '<m:rad><m:radPr><m:degHide m:val="1"/></m:radPr><m:deg/><m:e>{}</m:e></m:rad>',
    "bar": '<m:acc><m:accPr><m:chr m:val="\u0305"/></m:accPr><m:e>{}</m:e></m:acc>',
    "sum": '<m:nary><m:naryPr><m:chr m:val="∑"/><m:limLoc m:val="undOvr"/></m:naryPr>'
    "<m:sub>{}</m:sub><m:sup>{}</m:sup><m:e>{}</m:e></m:nary>",
}
_UPRIGHT = "<m:rPr><m:nor/></m:rPr>"
_MATHEMATICAL = '<w:rPr><w:rFonts w:ascii="Cambria Math" w:hAnsi="Cambria Math"/></w:rPr>'
_OPERATORS = str.maketrans("·−", "⋅-")  # as Word stores them


def omml(node: Math) -> str:
    if node == ",":
        return _run(",   ", _UPRIGHT)
    if not isinstance(node, Node):
        return _run(str(node).translate(_OPERATORS))
    match node.kind:
        case "name" | "word":
            return _run(printable(str(node.parts[0])), _UPRIGHT)
        case "var":
            return _run(node.parts[0])
        case "minus":
            return _run("-")
    parts = map(omml, node.parts)
    return _PATTERNS[node.kind].format(*parts) if node.kind in _PATTERNS else "".join(parts)


def _run(text: str, look: str = _MATHEMATICAL) -> str:
    return f'<m:r>{look}<m:t xml:space="preserve">{escape(text)}</m:t></m:r>'
