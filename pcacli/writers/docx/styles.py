"""The styles of a document, as a thesis or a journal would have them."""

from typing import NamedTuple

from pcacli.i18n import language

TWIPS_A_POINT = 20
TABLE_POINTS, EQUATION_POINTS = 9, 11
HEADING_LIST, BULLET_LIST = 1, 2  # the ids of the two numberings


class Style(NamedTuple):
    """A paragraph style that builds on Normal. Sizes are in points."""

    id: str
    size: float = 0  # 0 for Normal's, and its line spacing too
    before: int = 0
    after: int = 0
    side: str = "left"
    strong: bool = False
    keeps_with_next: bool = False
    level: int = 0  # in the outline
    line: int = 0  # its exact height, which keeps Chinese and Latin cells level; 0 to suit what it holds


class Use(NamedTuple):
    """What the body needs to know of a style, be it ours or a template's."""

    id: str
    is_numbered: bool = False  # whether Word puts a number or a bullet before its paragraphs


# By the names that Word knows them by in every language.
STYLES = {
    "Title": Style("Title", 16, 12, 12, "center", strong=True, keeps_with_next=True),
    "Author": Style("Author", 12, 0, 12, "center"),
    "heading 1": Style("Heading1", 14, 16, 8, strong=True, keeps_with_next=True, level=1),
    "heading 2": Style("Heading2", 12, 12, 6, strong=True, keeps_with_next=True, level=2),
    "heading 3": Style("Heading3", 11, 10, 4, strong=True, keeps_with_next=True, level=3),
    "Body Text": Style("BodyText", after=6),
    "List Bullet": Style("ListBullet", after=3),
    "caption": Style("Caption", 9.5, 10, 5, "center", strong=True),
    "Table Continued": Style("TableContinued", TABLE_POINTS, 8, 3, "right", keeps_with_next=True),
    "Table Text": Style("TableText", TABLE_POINTS, 2, 1, line=11),
    "Note": Style("Note", TABLE_POINTS, 3, 10),
    "Figure": Style("Figure", TABLE_POINTS, 10, 0, "center", keeps_with_next=True),
    "Equation": Style("Equation", EQUATION_POINTS, 2, 6),
    "footer": Style("Footer", TABLE_POINTS, side="center"),
}
NUMBERED = {name: HEADING_LIST for name, style in STYLES.items() if style.level} | {"List Bullet": BULLET_LIST}
_TWO_CHARACTERS = 'w:firstLineChars="200" w:firstLine="420"'
NO_FIRST_LINE = 'w:firstLineChars="0" w:firstLine="0"'
HANGING = '<w:ind w:left="420" w:hanging="280"/>'


def style_xml(name: str, style: Style, normal: str = "Normal", numbered: bool = True) -> str:
    """`normal` is the id of the style that it builds on. Without `numbered`, it needs no numbering beside it."""
    layout = ["<w:keepNext/><w:keepLines/>"] if style.keeps_with_next else []
    if numbered and name in NUMBERED:
        layout.append(numbering(NUMBERED[name], max(0, style.level - 1)))
    spacing = f'w:before="{TWIPS_A_POINT * style.before}" w:after="{TWIPS_A_POINT * style.after}"'
    if style.size:  # a template's Normal may have a first-line indent, a grid, or lines too low for a picture
        line = (
            f'w:line="{TWIPS_A_POINT * style.line}" w:lineRule="exact"'
            if style.line
            else 'w:line="240" w:lineRule="auto"'
        )
        layout.append(f'<w:snapToGrid w:val="0"/><w:spacing {spacing} {line}/>')
        layout.append(f'<w:ind {NO_FIRST_LINE}/><w:jc w:val="{style.side}"/>')
    else:
        layout.append(f"<w:spacing {spacing}/>")
    if name == "List Bullet":
        layout.append(HANGING)
    if name == "Body Text" and language() == "zh":
        layout.append(f"<w:ind {_TWO_CHARACTERS}/>")
    if style.level:
        layout.append(f'<w:outlineLvl w:val="{style.level - 1}"/>')
    font = ['<w:rFonts w:eastAsia="黑体"/><w:b/>'] if style.strong else []
    if style.size:
        font.append(_size(style.size))
    return (
        f'<w:style w:type="paragraph" w:styleId="{style.id}"><w:name w:val="{name}"/><w:basedOn w:val="{normal}"/>'
        f"<w:qFormat/><w:pPr>{''.join(layout)}</w:pPr><w:rPr>{''.join(font)}</w:rPr></w:style>"
    )


def all_styles() -> str:
    """Chinese is set in 五号 宋体 and justified; English in Times of 11 points."""
    size, line, side = (10.5, 18, "both") if language() == "zh" else (11, 15, "left")
    western = " ".join(f'w:{script}="Times New Roman"' for script in ("ascii", "hAnsi", "cs"))
    spoken = '<w:lang w:val="en-US" w:eastAsia="zh-CN"/>'
    return (
        f'<w:docDefaults><w:rPrDefault><w:rPr><w:rFonts {western} w:eastAsia="宋体"/>{_size(size)}{spoken}</w:rPr>'
        "</w:rPrDefault><w:pPrDefault><w:pPr><w:overflowPunct w:val='0'/></w:pPr></w:pPrDefault></w:docDefaults>"
        '<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/><w:pPr>'
        f'<w:widowControl/><w:spacing w:line="{TWIPS_A_POINT * line}" w:lineRule="atLeast"/>'
        f'<w:jc w:val="{side}"/></w:pPr></w:style>'
        '<w:style w:type="table" w:default="1" w:styleId="TableNormal"><w:name w:val="Normal Table"/></w:style>'
        + "".join(map(style_xml, STYLES, STYLES.values()))
    )


def numbering(list_id: int, depth: int = 0) -> str:
    return f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list_id}"/></w:numPr>'


def all_numberings() -> str:
    """Headings as 1, 1.1 and 1.1.1, so that a section which the owner adds is counted too; and bullets."""
    headings = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:pStyle w:val="Heading{depth + 1}"/>'
        f'<w:suff w:val="space"/><w:lvlText w:val="{pattern}\u00a0"/></w:lvl>'
        for depth, pattern in enumerate(("%1", "%1.%2", "%1.%2.%3"))
    )
    bullets = '<w:lvl w:ilvl="0"><w:numFmt w:val="bullet"/><w:pStyle w:val="ListBullet"/><w:lvlText w:val="•"/></w:lvl>'
    lists = {HEADING_LIST: headings, BULLET_LIST: bullets}
    return "".join(
        [
            *(f'<w:abstractNum w:abstractNumId="{key}">{levels}</w:abstractNum>' for key, levels in lists.items()),
            *(f'<w:num w:numId="{key}"><w:abstractNumId w:val="{key}"/></w:num>' for key in lists),
        ]
    )


def _size(points: float) -> str:
    return f'<w:sz w:val="{round(2 * points)}"/><w:szCs w:val="{round(2 * points)}"/>'
