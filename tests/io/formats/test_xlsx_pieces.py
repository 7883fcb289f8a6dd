"""A long xlsx sheet is read in pieces, and must give what calamine gives for the whole of it."""

import tracemalloc
import zipfile

import numpy as np
import openpyxl
import pytest
from helpers import UNTIDY, close, made_up, refusal, tables, written
from hypothesis import given, settings
from hypothesis import strategies as st

from pcacli.dataset import opening
from pcacli.io.formats import workbook, xlsx
from pcacli.io.source import Source
from pcacli.model import summarizing
from pcacli.options import ReadOptions

STRINGS = [
    "<si><t>plain</t></si>",
    '<si><t xml:space="preserve"> 1,5 </t></si>',
    "<si><r><rPr><b/></rPr><t>北</t></r><r><t>京 &amp; &lt;si&gt;</t></r></si>",
    '<si><t>東京</t><rPh sb="0" eb="2"><t>トウキョウ</t></rPh></si>',
    "<si><t/></si>",
    "<si/>",
    "<si />",
    '<si><t>t="s" a_x000D_b</t></si>',
    "<si>\n<t>last</t>\n</si>",
]
CELLS = [
    "><v>1.5</v></c>",
    ' t="n"><v>-2</v></c>',
    "/>",
    ' t="s"/>',
    ' t="s"></c>',
    ' t="s"><v/></c>',
    ' t="s"><v></v></c>',
    ' t="b"><v>1</v></c>',
    ' t="e"><v>#DIV/0!</v></c>',
    ' s="1"><v>45000</v></c>',
    ' t="str"><f>IF(A1="s",1)</f><v>3</v></c>',
    "><f>A1*2</f></c>",
    '><f t="shared" si="0"/><v>4</v></c>',
    ' t="inlineStr"><is><t>t="s"</t></is></c>',
    ' t="s"><f>A1</f><v>2</v></c>',
    ' t="s"><f t="shared" si="0"/><v>2</v></c>',
    " t='s' s='0'>\n  <v>0</v>\n</c>",
    *(f' t="s"><v>{number}</v></c>' for number in range(len(STRINGS))),
]


def cells_of(path):
    sheet, _ = next(opening.candidate_sheets(Source(str(path)), ReadOptions(decimal=",")))
    blocks = list(sheet.blocks())
    texts = [block.row_texts(row, np.arange(block.width)) for block in blocks for row in range(len(block))]
    arrays = [np.concatenate([getattr(block, name) for block in blocks]) for name in ("rows", "values", "types")]
    return [*arrays, texts]


def agrees_in_pieces(path, size):
    whole = cells_of(path)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(xlsx, "PIECE_BYTES", size)
        patch.setattr(workbook, "HEAD_CELLS", 10)
        np.testing.assert_equal(cells_of(path), whole)


@pytest.mark.slow
@settings(max_examples=150)
@given(
    st.lists(st.lists(st.sampled_from(CELLS), max_size=4), min_size=3, max_size=12),
    st.sampled_from(["", "x:"]),
    st.integers(120, 400),
    st.integers(1, 3),
)
def test_pieces_agree_with_the_whole_however_the_xml_is_spelled(rows, prefix, size, step):
    def prefixed(xml):
        return xml.replace("<", f"<{prefix}").replace(f"<{prefix}/", f"</{prefix}")

    lines = "".join(
        f'<row r="{number}">' + "".join(f'<c r="{"BCDE"[n]}{number}"{cell}' for n, cell in enumerate(row)) + "</row>"
        for number, row in zip(range(2, 100, step), rows, strict=False)
    )
    merges = '<mergeCells><mergeCell ref="B2:B9"/></mergeCells>'
    parts = {
        "xl/worksheets/sheet1.xml": prefixed(f"<worksheet><sheetData>{lines}</sheetData>{merges}</worksheet>"),
        "xl/sharedStrings.xml": prefixed(f"<sst>{''.join(STRINGS)}</sst>"),
    }
    with (
        zipfile.ZipFile(written("frame.xlsx", [[np.datetime64("2020-01-01").item()]])) as frame,
        zipfile.ZipFile("d.xlsx", "w") as book,
    ):
        for name, content in ({name: frame.read(name) for name in frame.namelist()} | parts).items():
            book.writestr(name, content)
    agrees_in_pieces("d.xlsx", size)


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(UNTIDY.glob("*.xlsx")), ids=lambda path: path.name)
def test_untidy_sheets_read_the_same_in_pieces(path):
    agrees_in_pieces(path, 800)


@pytest.fixture
def in_pieces(monkeypatch):
    monkeypatch.setattr(xlsx, "PIECE_BYTES", 20_000)
    monkeypatch.setattr(workbook, "HEAD_CELLS", 500)


def test_a_late_merge_total_and_error_are_found(in_pieces):
    frame = made_up(0, 600).round(3)
    rows = [["firm", *frame.columns], *(["A" if n == 0 else None, *row] for n, row in enumerate(frame.values.tolist()))]
    rows[301][0] = "B"
    book = openpyxl.load_workbook(written("d.xlsx", [*rows, ["Total", *frame.sum()]]))
    book.active.merge_cells("A2:A301")
    book.active.merge_cells("A302:A601")
    book.save("d.xlsx")
    close(tables("fit", "d.xlsx", "--where", "firm=B")["describe"]["mean"], frame[300:].mean())
    close(tables("fit", "d.xlsx")["describe"]["mean"], frame.mean())
    book.active["C590"] = "#DIV/0!"
    book.save("d.xlsx")
    assert "C590 “#DIV/0!”" in refusal("fit", "d.xlsx")


@pytest.mark.parametrize("option", [["--header", "2002"], ["--rows", "2003:"]])
def test_a_second_table_may_lie_far_down(in_pieces, option):
    frame = made_up(0, 30, 2).round(3)
    first = [["a", "b"], *([n % 7, n % 5] for n in range(1999))]
    written("d.xlsx", [*first, [], [*frame.columns], *frame.values.tolist()])
    found = tables("fit", "d.xlsx", *option)["describe"]
    assert found.indicator.tolist() == ["v0", "v1"]
    close(found["mean"], frame.mean())


def test_a_column_that_starts_late_is_an_indicator(in_pieces):
    frame = made_up(0, 900, 3).round(3)
    rows = [row[: 2 if number < 400 else 3] for number, row in enumerate(frame.values.tolist())]
    close(tables("fit", written("d.xlsx", [["a", "b"], *rows]))["describe"]["mean"], frame[400:].mean())


def test_a_shorter_table_beside_a_long_one_stays_apart(in_pieces):
    frame = made_up(0, 900, 4).round(3)
    rows = [[*row[:2], None, *row[2:]][: 5 if number < 600 else 2] for number, row in enumerate(frame.values.tolist())]
    found = tables("fit", written("d.xlsx", [["a", "b", None, "c", "d"], *rows]))
    close(found["describe"]["mean"], frame.mean()[:2])


@pytest.mark.slow
def test_memory_does_not_grow_with_rows(in_pieces, streaming, monkeypatch):
    def peak(rows):
        frame = made_up(0, rows, 10).round(3)
        written("d.xlsx", [[*frame.columns], *frame.values.tolist()])
        tracemalloc.start()
        tables("fit", "d.xlsx", names=["variance"])
        found = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return found

    streaming()
    monkeypatch.setattr(summarizing, "SAMPLED_CELLS", 100)
    peak(500)
    assert peak(24_000) < 1.25 * peak(6000)  # the first 5,000 are held, to be searched for subtotals
