"""Builds all of a Word document but its body. The styles are those of a thesis or a journal."""

import zipfile
from collections.abc import Mapping
from typing import IO, NamedTuple

from pcacli.i18n import language
from pcacli.writers import ooxml
from pcacli.writers.docx.wordml import field
from pcacli.writers.ooxml import DECLARATION, PROPERTIES, Entries

TWIPS_PER_POINT = 20
TABLE_POINTS, EQUATION_POINTS = 9, 11
HEADING_LIST, BULLET_LIST = 1, 2  # These are the ids of the two numberings.
_CHINESE_INDENT = 'w:firstLineChars="200" w:firstLine="420"'
_NO_INDENT = 'w:firstLineChars="0" w:firstLine="0"'
HANGING = '<w:ind w:left="420" w:hanging="280"/>'
A4, MARGIN = (11906, 16838), 1418  # These are twips. The margin is 2.5 cm.
CONTENT_TYPES = "[Content_Types].xml"
_SCHEMAS = "http://schemas.openxmlformats.org"
_RELATED = f"{_SCHEMAS}/officeDocument/2006/relationships"
_WORD_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"
_PREFIXES = {
    "w": f"{_SCHEMAS}/wordprocessingml/2006/main",
    "r": _RELATED,
    "m": f"{_SCHEMAS}/officeDocument/2006/math",
    "wp": f"{_SCHEMAS}/drawingml/2006/wordprocessingDrawing",
    "a": f"{_SCHEMAS}/drawingml/2006/main",
    "pic": f"{_SCHEMAS}/drawingml/2006/picture",
}
# Without this, Word opens a file in Compatibility Mode.
COMPATIBILITY_MODE = (
    '<w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/>'
)


class Style(NamedTuple):
    """This is a paragraph style that is based on Normal. Sizes are in points."""

    id: str
    size: float = 0  # With 0, it has the size and line spacing of Normal.
    before: int = 0
    after: int = 0
    align: str = "left"
    bold: bool = False
    keeps_with_next: bool = False
    level: int = 0  # This is its level in the outline.
    line_height: int = 0  # An exact line height keeps Chinese and Latin cells level. With 0, the text decides.


class StyleRef(NamedTuple):
    """This is what the body needs to know about a style, whether it is ours or a template's."""

    id: str
    is_numbered: bool = False  # Word may put a number or a bullet before its paragraphs.


# The keys are the names that Word uses in every language.
STYLES = {
    "Title": Style("Title", 16, 12, 12, "center", bold=True, keeps_with_next=True),
    "Author": Style("Author", 12, 0, 12, "center"),
    "heading 1": Style("Heading1", 14, 16, 8, bold=True, keeps_with_next=True, level=1),
    "heading 2": Style("Heading2", 12, 12, 6, bold=True, keeps_with_next=True, level=2),
    "heading 3": Style("Heading3", 11, 10, 4, bold=True, keeps_with_next=True, level=3),
    "Body Text": Style("BodyText", after=6),
    "List Bullet": Style("ListBullet", after=3),
    "caption": Style("Caption", 9.5, 10, 5, "center", bold=True),
    "Table Continued": Style("TableContinued", TABLE_POINTS, 8, 3, "right", keeps_with_next=True),
    "Table Text": Style("TableText", TABLE_POINTS, 2, 1, line_height=11),
    "Note": Style("Note", TABLE_POINTS, 3, 10),
    "Figure": Style("Figure", TABLE_POINTS, 10, 0, "center", keeps_with_next=True),
    "Equation": Style("Equation", EQUATION_POINTS, 2, 6),
    "footer": Style("Footer", TABLE_POINTS, align="center"),
}
NUMBERED = {name: HEADING_LIST for name, style in STYLES.items() if style.level} | {"List Bullet": BULLET_LIST}


def style_xml(name: str, style: Style, normal: str = "Normal", numbered: bool = True) -> str:
    """Write a style that is based on the style with the id `normal`. Without `numbered`, it refers to no numbering."""
    layout = ["<w:keepNext/><w:keepLines/>"] if style.keeps_with_next else []
    if numbered and name in NUMBERED:
        layout.append(numbering(NUMBERED[name], max(0, style.level - 1)))
    spacing = f'w:before="{TWIPS_PER_POINT * style.before}" w:after="{TWIPS_PER_POINT * style.after}"'
    if style.size:  # A template's Normal may have a first-line indent, a grid, or lines too low for a picture.
        line_height = (
            f'w:line="{TWIPS_PER_POINT * style.line_height}" w:lineRule="exact"'
            if style.line_height
            else 'w:line="240" w:lineRule="auto"'
        )
        layout.append(f'<w:snapToGrid w:val="0"/><w:spacing {spacing} {line_height}/>')
        layout.append(f'<w:ind {_NO_INDENT}/><w:jc w:val="{style.align}"/>')
    else:
        layout.append(f"<w:spacing {spacing}/>")
    if name == "List Bullet":
        layout.append(HANGING)
    if name == "Body Text" and language() == "zh":
        layout.append(f"<w:ind {_CHINESE_INDENT}/>")
    if style.level:
        layout.append(f'<w:outlineLvl w:val="{style.level - 1}"/>')
    font = ['<w:rFonts w:eastAsia="黑体"/><w:b/>'] if style.bold else []
    if style.size:
        font.append(_font_size(style.size))
    return (
        f'<w:style w:type="paragraph" w:styleId="{style.id}"><w:name w:val="{name}"/><w:basedOn w:val="{normal}"/>'
        f"<w:qFormat/><w:pPr>{''.join(layout)}</w:pPr><w:rPr>{''.join(font)}</w:rPr></w:style>"
    )


def _all_styles() -> str:
    """Write every style. Chinese is justified 五号 宋体, and English is 11-point Times."""
    size, line_height, align = (10.5, 18, "both") if language() == "zh" else (11, 15, "left")
    western = " ".join(f'w:{script}="Times New Roman"' for script in ("ascii", "hAnsi", "cs"))
    lang = '<w:lang w:val="en-US" w:eastAsia="zh-CN"/>'
    return (
        f'<w:docDefaults><w:rPrDefault><w:rPr><w:rFonts {western} w:eastAsia="宋体"/>{_font_size(size)}{lang}'
        "</w:rPr></w:rPrDefault>"
        "<w:pPrDefault><w:pPr><w:overflowPunct w:val='0'/></w:pPr></w:pPrDefault></w:docDefaults>"
        '<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/><w:pPr>'
        f'<w:widowControl/><w:spacing w:line="{TWIPS_PER_POINT * line_height}" w:lineRule="atLeast"/>'
        f'<w:jc w:val="{align}"/></w:pPr></w:style>'
        '<w:style w:type="table" w:default="1" w:styleId="TableNormal"><w:name w:val="Normal Table"/></w:style>'
        + "".join(map(style_xml, STYLES, STYLES.values()))
    )


def numbering(list_id: int, depth: int = 0) -> str:
    return f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list_id}"/></w:numPr>'


def _all_numberings() -> str:
    """Define bullets and heading numbers. Word counts the headings, so a section that the user adds is counted too."""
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


def _font_size(points: float) -> str:
    return f'<w:sz w:val="{round(2 * points)}"/><w:szCs w:val="{round(2 * points)}"/>'


class Skeleton(NamedTuple):
    """A skeleton is a document that has no body yet. Lengths are in twips."""

    entries: Entries
    main: str  # The body goes in this entry.
    section: str  # This is the XML of the page set-up.
    styles: Mapping[str, StyleRef]
    width: int
    height: int
    digit_width: float

    @property
    def room(self) -> int:
        """Return how many digits fit across a table."""
        return int(self.width / self.digit_width)

    def save(self, stream: IO[bytes], body: str, media: Mapping[str, bytes], properties: bytes) -> None:
        """Write the document. `media` holds PNG files, by the ids that the body uses for them."""
        folder, _, name = self.main.rpartition("/")
        relations = f"{folder}/_rels/{name}.rels"
        links = "".join(_relationship(key, f"{_RELATED}/image", f"media/{key}.png") for key in media)
        entries = self.entries | {
            self.main: xml_part("document", f"<w:body>{body}{self.section}</w:body>"),
            relations: self.entries[relations].replace(b"</Relationships>", f"{links}</Relationships>".encode()),
            PROPERTIES: properties,
        }
        if b'Extension="png"' not in entries[CONTENT_TYPES]:
            png = b'<Default Extension="png" ContentType="image/png"/>'
            entries[CONTENT_TYPES] = entries[CONTENT_TYPES].replace(b"</Types>", png + b"</Types>")
        entries |= {f"{folder}/media/{key}.png": content for key, content in media.items()}
        with zipfile.ZipFile(stream, "w") as archive:
            for entry, content in entries.items():
                ooxml.add_entry(archive, entry, content)


def xml_part(root: str, content: str) -> bytes:
    """Wrap content in a whole XML file."""
    prefixes = " ".join(f'xmlns:{prefix}="{address}"' for prefix, address in _PREFIXES.items())
    return f"{DECLARATION}<w:{root} {prefixes}>{content}</w:{root}>".encode()


def default_skeleton() -> Skeleton:
    """Return an A4 document with our own styles, and the page number at the foot."""
    settings = (
        f'<w:compat><w:useFELayout/>{COMPATIBILITY_MODE}</w:compat><w:themeFontLang w:val="en-US" w:eastAsia="zh-CN"/>'
    )
    parts = {
        "styles": xml_part("styles", _all_styles()),
        "numbering": xml_part("numbering", _all_numberings()),
        "settings": xml_part("settings", settings),
        "footer": xml_part("ftr", f'<w:p><w:pPr><w:pStyle w:val="Footer"/></w:pPr>{field("PAGE", "1")}</w:p>'),
    }
    main = "word/document.xml"
    types = {f"word/{name}.xml": f"{_WORD_TYPE}.{name}+xml" for name in parts} | {
        main: f"{_WORD_TYPE}.document.main+xml",
        PROPERTIES: "application/vnd.openxmlformats-package.core-properties+xml",
    }
    entries = {
        CONTENT_TYPES: _content_types(types),
        "_rels/.rels": _relationships(
            _relationship("main", f"{_RELATED}/officeDocument", main),
            _relationship("core", f"{_SCHEMAS}/package/2006/relationships/metadata/core-properties", PROPERTIES),
        ),
        "word/_rels/document.xml.rels": _relationships(
            *(_relationship(n, f"{_RELATED}/{n}", f"{n}.xml") for n in parts)
        ),
        **{f"word/{name}.xml": content for name, content in parts.items()},
    }
    width, height = A4
    margins = " ".join(f'w:{side}="{MARGIN}"' for side in ("top", "right", "bottom", "left"))
    section = (
        f'<w:sectPr><w:footerReference w:type="default" r:id="footer"/><w:pgSz w:w="{width}" w:h="{height}"/>'
        f'<w:pgMar {margins} w:header="{MARGIN // 2}" w:footer="{MARGIN // 2}" w:gutter="0"/></w:sectPr>'
    )
    style_refs = {name: StyleRef(style.id, name in NUMBERED) for name, style in STYLES.items()}
    digit_width = TABLE_POINTS * TWIPS_PER_POINT / 2
    return Skeleton(entries, main, section, style_refs, width - 2 * MARGIN, height - 2 * MARGIN, digit_width)


def _content_types(types: Mapping[str, str]) -> bytes:
    overrides = "".join(f'<Override PartName="/{name}" ContentType="{kind}"/>' for name, kind in types.items())
    return (
        f'{DECLARATION}<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Default Extension="xml" ContentType="application/xml"/>{overrides}</Types>'
    ).encode()


def _relationship(key: str, kind: str, target: str) -> str:
    return f'<Relationship Id="{key}" Type="{kind}" Target="{target}"/>'


def _relationships(*items: str) -> bytes:
    address = f"{_SCHEMAS}/package/2006/relationships"
    return f'{DECLARATION}<Relationships xmlns="{address}">{"".join(items)}</Relationships>'.encode()
