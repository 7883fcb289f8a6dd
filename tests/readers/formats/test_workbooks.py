"""Valid workbooks in unusual XML, and protected ones."""

import re
import zipfile
from pathlib import Path

import openpyxl
import pytest
from helpers import UNTIDY
from sheets import CLEAN, gives, refused, saved


def rewritten(source, change, name="other.xlsx"):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(name, "w") as new:
        for entry in old.namelist():
            new.writestr(entry, change(old.read(entry)))
    return Path(name)


def with_an_empty_fill(xml):
    return re.sub(rb"<fill>.*?</fill>", b"<fill/>", xml, count=1)


def strict(xml):
    transitional = rb"http://schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006/(main|relationships)"
    return re.sub(transitional, rb"http://purl.oclc.org/ooxml/\1/\2", xml)


@pytest.mark.parametrize("change", [with_an_empty_fill, strict])
@pytest.mark.parametrize("value", [None, "stray"])
def test_a_far_cell_does_not_make_a_workbook_damaged(change, value):
    book = openpyxl.load_workbook(path := saved([list(CLEAN), *CLEAN.to_numpy().tolist()]))
    book.active["XFD900000"] = value
    book.active["XFD900000"].number_format = "0.00"
    book.save(path)
    assert ("skipped-beside" in gives(CLEAN, rewritten(path, change)).notices) == bool(value)


@pytest.mark.parametrize(
    "change",
    [
        lambda xml: xml.replace(b'<c r="C7"', b"<c s='0' r='C7'"),
        lambda xml: xml.replace(b"<v />", b"<v>0</v>"),
    ],
    ids=["attributes in another order", "stored as zero"],
)
def test_a_formula_that_was_never_calculated(change):
    assert "the formula in C7" in refused(rewritten(UNTIDY / "never-calculated.xlsx", change))


def test_an_ods_with_a_password():
    def encrypted(content):
        if b"<manifest:manifest" in content:
            return content.replace(b"</manifest:manifest>", b"<manifest:encryption-data/></manifest:manifest>")
        return bytes(reversed(content)) if b"office:document-content" in content else content

    assert "password" in refused(rewritten(UNTIDY / "calc.ods", encrypted, "d.ods"))


def test_an_xls_with_a_password():
    """FILEPASS takes the place of the record that follows BOF."""
    content = (UNTIDY / "old.xls").read_bytes()
    start = content.index(b"\x09\x08\x10\x00\x00\x06\x05\x00") + 20
    Path("d.xls").write_bytes(content[:start] + b"\x2f\x00\x02\x00\x01\x00" + content[start + 6 :])
    assert "password" in refused(Path("d.xls"))
