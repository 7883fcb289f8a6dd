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


@pytest.mark.parametrize("name", ["password.ods", "password.xls"])
def test_a_workbook_with_a_password(name):
    """As LibreOffice saved them."""
    assert "protected by a password" in refused(UNTIDY / name)
