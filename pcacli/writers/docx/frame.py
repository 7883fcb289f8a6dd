"""All of a document but its body: styles, page set-up, headers and footers."""

import zipfile
from collections.abc import Mapping
from typing import IO, NamedTuple

from pcacli.writers import ooxml
from pcacli.writers.docx import styles
from pcacli.writers.docx.inline import field
from pcacli.writers.docx.styles import TWIPS_A_POINT, Use
from pcacli.writers.ooxml import DECLARATION, PROPERTIES, Entries

A4, MARGIN = (11906, 16838), 1418  # twips; the margin is 2.5 cm
TYPES = "[Content_Types].xml"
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
CURRENT_WORD = (
    '<w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/>'
)


class Frame(NamedTuple):
    """A document with no body yet. Lengths are in twips."""

    entries: Entries
    main: str  # the entry that the body goes in
    section: str  # the XML of the page set-up
    styles: Mapping[str, Use]  # by name
    width: int  # of the text
    height: int
    digit: float  # the width of one in a table

    @property
    def room(self) -> int:
        """Digits across a table."""
        return int(self.width / self.digit)

    def save(self, stream: IO[bytes], body: str, media: Mapping[str, bytes], properties: bytes) -> None:
        """`media` holds PNG files by the ids that the body knows them by."""
        folder, _, name = self.main.rpartition("/")
        relations = f"{folder}/_rels/{name}.rels"
        links = "".join(_relation(key, f"{_RELATED}/image", f"media/{key}.png") for key in media)
        entries = self.entries | {
            self.main: in_part("document", f"<w:body>{body}{self.section}</w:body>"),
            relations: self.entries[relations].replace(b"</Relationships>", f"{links}</Relationships>".encode()),
            PROPERTIES: properties,
        }
        if b'Extension="png"' not in entries[TYPES]:
            png = b'<Default Extension="png" ContentType="image/png"/>'
            entries[TYPES] = entries[TYPES].replace(b"</Types>", png + b"</Types>")
        entries |= {f"{folder}/media/{key}.png": content for key, content in media.items()}
        with zipfile.ZipFile(stream, "w") as archive:
            for entry, content in entries.items():
                ooxml.add(archive, entry, content)


def in_part(root: str, content: str) -> bytes:
    """A whole XML file."""
    prefixes = " ".join(f'xmlns:{prefix}="{address}"' for prefix, address in _PREFIXES.items())
    return f"{DECLARATION}<w:{root} {prefixes}>{content}</w:{root}>".encode()


def blank() -> Frame:
    """A4 with our own styles, and the page's number at its foot."""
    settings = f'<w:compat><w:useFELayout/>{CURRENT_WORD}</w:compat><w:themeFontLang w:val="en-US" w:eastAsia="zh-CN"/>'
    parts = {
        "styles": in_part("styles", styles.all_styles()),
        "numbering": in_part("numbering", styles.all_numberings()),
        "settings": in_part("settings", settings),
        "footer": in_part("ftr", f'<w:p><w:pPr><w:pStyle w:val="Footer"/></w:pPr>{field("PAGE", "1")}</w:p>'),
    }
    main = "word/document.xml"
    types = {f"word/{name}.xml": f"{_WORD_TYPE}.{name}+xml" for name in parts} | {
        main: f"{_WORD_TYPE}.document.main+xml",
        PROPERTIES: "application/vnd.openxmlformats-package.core-properties+xml",
    }
    entries = {
        TYPES: _types(types),
        "_rels/.rels": _relations(
            _relation("main", f"{_RELATED}/officeDocument", main),
            _relation("core", f"{_SCHEMAS}/package/2006/relationships/metadata/core-properties", PROPERTIES),
        ),
        "word/_rels/document.xml.rels": _relations(*(_relation(n, f"{_RELATED}/{n}", f"{n}.xml") for n in parts)),
        **{f"word/{name}.xml": content for name, content in parts.items()},
    }
    width, height = A4
    margins = " ".join(f'w:{side}="{MARGIN}"' for side in ("top", "right", "bottom", "left"))
    section = (
        f'<w:sectPr><w:footerReference w:type="default" r:id="footer"/><w:pgSz w:w="{width}" w:h="{height}"/>'
        f'<w:pgMar {margins} w:header="{MARGIN // 2}" w:footer="{MARGIN // 2}" w:gutter="0"/></w:sectPr>'
    )
    used = {name: Use(style.id, name in styles.NUMBERED) for name, style in styles.STYLES.items()}
    half_an_em = styles.TABLE_POINTS * TWIPS_A_POINT / 2
    return Frame(entries, main, section, used, width - 2 * MARGIN, height - 2 * MARGIN, half_an_em)


def _types(types: Mapping[str, str]) -> bytes:
    overrides = "".join(f'<Override PartName="/{name}" ContentType="{kind}"/>' for name, kind in types.items())
    return (
        f'{DECLARATION}<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Default Extension="xml" ContentType="application/xml"/>{overrides}</Types>'
    ).encode()


def _relation(key: str, kind: str, target: str) -> str:
    return f'<Relationship Id="{key}" Type="{kind}" Target="{target}"/>'


def _relations(*each: str) -> bytes:
    address = f"{_SCHEMAS}/package/2006/relationships"
    return f'{DECLARATION}<Relationships xmlns="{address}">{"".join(each)}</Relationships>'.encode()
