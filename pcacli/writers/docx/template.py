"""Takes the styles, page set-up, headers and footers from a user's own document, and leaves its content behind."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.oxml import serialize_part_xml
from docx.opc.part import XmlPart
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.oxml.xmlchemy import BaseOxmlElement
from docx.section import Section

from pcacli.errors import Error
from pcacli.i18n import language
from pcacli.writers import ooxml
from pcacli.writers.docx.skeleton import (
    A4,
    COMPATIBILITY_MODE,
    CONTENT_TYPES,
    MARGIN,
    STYLES,
    TABLE_POINTS,
    TWIPS_PER_POINT,
    Skeleton,
    StyleRef,
    style_xml,
    xml_part,
)

MAX_DIGIT_WIDTH = 0.57  # No digit of the usual fonts is wider, in ems.
COLUMN_GAP = 425  # Word leaves this many twips between columns by default.
# These parts make the look of a document. The others belong to its body.
_KEPT_PARTS = ("styles", "numbering", "settings", "theme", "fontTable", "webSettings", "footnotes", "endnotes")
# Word requires w:compat to come before these settings.
_AFTER_COMPAT = (
    *("w:docVars", "w:rsids", "m:mathPr", "w:attachedSchema", "w:themeFontLang", "w:clrSchemeMapping"),
    *("w:shapeDefaults", "w:decimalSymbol", "w:listSeparator"),
)
# These settings lock a document, make Word ask a question on opening it, or hold the template's own data.
_DROPPED_SETTINGS = (
    *("documentProtection", "writeProtection", "formsDesign", "trackRevisions", "revisionView", "updateFields"),
    *("mailMerge", "attachedTemplate", "linkStyles", "saveThroughXslt", "useXSLTWhenSaving", "docVars"),
)
_TRACKED_INSERTIONS = "//w:ins | //w:moveTo"
_OTHER_TRACKED_CHANGES = "//w:del | //w:moveFrom | //w:*[@w:author or contains(local-name(), 'RangeEnd')]"
# These fields show a property, a variable or a bookmark that the report does not take over. It has a title and author.
_BROKEN_FIELD = re.compile(
    r'\s*(DOCPROPERTY\s+(?!\s|"?(Title|Author)"?\s*(\\|$))'
    r"|(DOCVARIABLE|MERGEFIELD|REF|PAGEREF|SUBJECT|KEYWORDS)\b)",
    re.I,
)
_BROKEN_BINDINGS = "//w:dataBinding[not(contains(@w:xpath, ':title[') or contains(@w:xpath, ':creator['))]"


def read_template(file: str) -> Skeleton:
    try:
        return _read(Path(file).expanduser().read_bytes(), language())
    except OSError as failure:
        raise Error("template-unreadable", file=file, reason=failure.strerror) from None
    except (zipfile.BadZipFile, zlib.error, LookupError, ValueError, SyntaxError, AttributeError, RuntimeError):
        raise Error("not-a-template", file=file) from None


@lru_cache(1)
def _read(content: bytes, language_code: str) -> Skeleton:
    """Read a template once for a whole batch. The language is an argument, since the added styles depend on it."""
    document: Any = docx.Document(_as_document(content))
    for part in document.part.package.iter_parts():
        if isinstance(part, XmlPart) and isinstance(part.element, BaseOxmlElement):
            _accept_tracked_changes(part.element)
            _freeze_broken_fields(part.element)
    _drop_settings(document)
    section = _last_section(document)
    _drop_content(document, section)
    _leave_compatibility_mode(document.settings.element)
    for default in document.styles.element.xpath("w:docDefaults//w:lang"):
        default.set(qn("w:eastAsia"), "zh-CN")
    style_refs = dict(_complete_styles(document.styles))
    table_style = next(style for style in document.styles if style.style_id == style_refs["Table Text"].id)
    points = next(
        (style.font.size.pt for style in _with_base_styles(table_style) if style.font.size),
        TABLE_POINTS,
    )
    width, height = _text_area(Section(section, document.part))
    document.core_properties.title = ""  # This creates the part that our properties replace.
    document.save(saved := io.BytesIO())
    layout = serialize_part_xml(section).decode().partition("?>")[2]
    digit_width = MAX_DIGIT_WIDTH * points * TWIPS_PER_POINT
    return Skeleton(
        ooxml.unzip(saved.getvalue()), document.part.partname[1:], layout, style_refs, width, height, digit_width
    )


def _as_document(content: bytes) -> io.BytesIO:
    """A .dotx differs from a .docx only in the type that it declares."""
    entries = ooxml.unzip(content)
    entries[CONTENT_TYPES] = entries[CONTENT_TYPES].replace(b".template.main+xml", b".document.main+xml")
    with zipfile.ZipFile(converted := io.BytesIO(), "w") as archive:
        for name, entry in entries.items():
            archive.writestr(name, entry)
    return converted


def _last_section(document: Any) -> Any:
    """Return the section of the main text, with the headers and footers that it inherits from a cover."""
    last = document.element.body.get_or_add_sectPr()
    for reference in reversed(document.element.xpath("//w:p//w:headerReference | //w:p//w:footerReference")):
        if not any(each.get(qn("w:type")) == reference.get(qn("w:type")) for each in last.findall(reference.tag)):
            last.insert(0, reference)
    return last


def _drop_content(document: Any, section: Any) -> None:
    """Remove the pictures, comments, footnotes, thumbnail and properties."""
    needed = set(section.xpath(".//@r:id"))
    for key, relation in list(document.part.rels.items()):
        kind = relation.reltype.rpartition("/")[2]
        if kind not in _KEPT_PARTS and key not in needed:
            del document.part.rels[key]
        elif kind in ("footnotes", "endnotes"):
            notes = parse_xml(relation.target_part.blob)
            notes[:] = [note for note in notes if note.get(qn("w:type"))]  # The settings refer to the separators.
            relation.target_part._blob = serialize_part_xml(notes)
            relation.target_part.rels.clear()
    package = document.part.package
    for key, relation in list(package.rels.items()):
        if relation.is_external or relation.target_part is not document.part:
            del package.rels[key]


def _remove(elements: Iterable[Any]) -> None:
    for element in elements:
        element.getparent().remove(element)


def _unwrap(element: Any) -> None:
    """Put an element's children in its place."""
    for child in list(element):
        element.addprevious(child)
    _remove([element])


def _drop_settings(document: Any) -> None:
    for name in _DROPPED_SETTINGS:
        _remove(document.settings.element.findall(qn(f"w:{name}")))
    document.part.part_related_by(RELATIONSHIP_TYPE.SETTINGS).rels.clear()


def _accept_tracked_changes(root: Any) -> None:
    for insertion in root.xpath(_TRACKED_INSERTIONS):
        _unwrap(insertion)
    _remove(root.xpath(_OTHER_TRACKED_CHANGES))


def _freeze_broken_fields(root: Any) -> None:
    """Turn each field that Word could no longer update into the text that it shows."""
    _remove(root.xpath(_BROKEN_BINDINGS))
    for field in root.xpath("//w:fldSimple"):
        if _BROKEN_FIELD.match(field.get(qn("w:instr"), "")):
            _unwrap(field)
    # A complex field is a series of marks: begin, its instruction, separate and end. Fields can be nested.
    open_fields: list[list[Any]] = []
    for mark in root.xpath("//w:fldChar | //w:instrText"):
        kind = mark.get(qn("w:fldCharType"))
        if kind == "begin":
            open_fields.append([])
        if not open_fields:
            continue
        if kind or not any(each.get(qn("w:fldCharType")) == "separate" for each in open_fields[-1]):
            open_fields[-1].append(mark)
        if kind == "end":
            marks = open_fields.pop()
            if _BROKEN_FIELD.match("".join(each.text or "" for each in marks)):
                _remove(marks)


def _leave_compatibility_mode(settings: Any) -> None:
    _remove(settings.xpath("w:compat/w:compatSetting[@w:name='compatibilityMode']"))
    if settings.find(qn("w:compat")) is None:
        settings.insert_element_before(parse_xml(f"<w:compat {nsdecls('w')}/>"), *_AFTER_COMPAT)
    settings.find(qn("w:compat")).extend(parse_xml(xml_part("compat", COMPATIBILITY_MODE)))


def _complete_styles(styles: Any) -> Iterator[tuple[str, StyleRef]]:
    """Yield the template's style of each name. Where it has none, add ours, based on its Normal."""
    own = {
        style.name.lower(): style for style in styles if style.name and style.element.get(qn("w:type")) == "paragraph"
    }
    normal = own["normal"].style_id if "normal" in own else "Normal"
    for name, ours in STYLES.items():
        if style := own.get(name.lower()):
            yield name, StyleRef(style.style_id, _paragraph_property(style, "w:numPr/w:numId", "0") != "0")
        else:
            if name == "Author" and "title" in own:
                ours = ours._replace(align=_paragraph_property(own["title"], "w:jc", "left"))
            ours = ours._replace(id=_unused(ours.id, styles.element.xpath("w:style/@w:styleId")))
            new_name = _unused(name, styles.element.xpath("w:style/w:name/@w:val"))
            xml = style_xml(name, ours, normal, numbered=False)
            xml = xml.replace(f'name w:val="{name}"', f'name w:val="{new_name}"')
            styles.element.extend(parse_xml(xml_part("styles", xml)))
            yield name, StyleRef(ours.id)


def _unused(wanted: str, taken: Iterable[str]) -> str:
    """Add a number to a style's id or name if the template has it already. Word ignores case in both."""
    lowered = {each.lower() for each in taken}
    candidates = (f"{wanted}{number}" if number > 1 else wanted for number in count(1))
    return next(each for each in candidates if each.lower() not in lowered)


def _paragraph_property(style: Any, path: str, default: str) -> str:
    """Return a paragraph property of a style, which it may inherit."""
    return next(
        (value for each in _with_base_styles(style) for value in each.element.xpath(f"w:pPr/{path}/@w:val")), default
    )


def _with_base_styles(style: Any) -> Iterator[Any]:
    """Yield a style, and then the styles that it is based on."""
    seen = set()
    while style is not None and style.style_id not in seen:
        seen.add(style.style_id)
        yield style
        style = style.base_style


def _text_area(page: Any) -> tuple[int, int]:
    """Return the width and height of a column of text, in twips."""

    def twips(length: Any, default: int) -> int:
        return default if length is None else abs(int(length.twips))

    width = twips(page.page_width, A4[0]) - twips(page.gutter, 0)
    width -= twips(page.left_margin, MARGIN) + twips(page.right_margin, MARGIN)
    height = twips(page.page_height, A4[1]) - twips(page.top_margin, MARGIN) - twips(page.bottom_margin, MARGIN)
    n_columns = max(1, int(next(iter(page._sectPr.xpath("w:cols/@w:num")), 1)))
    gap = int(next(iter(page._sectPr.xpath("w:cols/@w:space")), COLUMN_GAP))
    return (width - gap * (n_columns - 1)) // n_columns, height
