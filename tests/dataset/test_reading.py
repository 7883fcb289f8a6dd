"""One made-up table, saved in many ways. The expected numbers are pandas' reading of the clean copy."""

import gzip

import numpy as np
import openpyxl
import pandas as pd
import pytest
from helpers import UNTIDY, close, refusal, run, tables, written
from sheets import CLEAN, HEADER, LINES, saved, text

ROWS = [[name, *values] for name, values in zip(CLEAN.index, CLEAN.to_numpy().tolist(), strict=True)]

SAME = [
    "accounting.csv",
    "aligned.dat",
    "average-below.xlsx",
    "bom.csv",
    "calc.ods",
    "constant.csv",
    "constant-to-rounding.csv",
    "cover-sheet.xlsx",
    "dates-and-flags.xlsx",
    "empty-rows-and-columns.xlsx",
    "firm-called-total.xlsx",
    "full-width.csv",
    "gbk.csv",
    "hidden-first-sheet.xlsx",
    "keys.csv",
    "label-na.csv",
    "last-row-rated-average.csv",
    "line-breaks.csv",
    "markup.csv",
    "matlab.mat",
    "numbers-as-text.xlsx",
    "offset.xlsx",
    "old-mac.csv",
    "old.xls",
    "packed.csv.gz",
    "really-text.xls",
    "repeated-header.xlsx",
    "results-beside.xlsx",
    "same-name-twice.csv",
    "second-table-below.xlsx",
    "sep-line.csv",
    "short-header.txt",
    "stata.dta",
    "stray-cell-below.xlsx",
    "stray-cell-corner.xlsx",
    "stray-cell-right.xlsx",
    "table.parquet",
    "thousands.csv",
    "thousands-points.csv",
    "thousands-spaces.csv",
    "title.csv",
    "title.xlsx",
    "total-above.xlsx",
    "total-below.xlsx",
    "total-unlabelled.xlsx",
    "trailing-separators.csv",
    "two-row-header.xlsx",
    "unicode-minus.csv",
    "unicode-text.txt",
    "units-row.xlsx",
    "western.csv",
    "year-headers.xlsx",
    "year-labels.xlsx",
]


def gives(expected, *args):
    found = tables("fit", *args)
    close(found["describe"]["mean"], expected.mean())
    assert found["summary"].rows_used[0] == len(expected)
    return found


@pytest.mark.parametrize("name", SAME)
@pytest.mark.parametrize("streamed", [False, True])
def test_files_that_hold_the_clean_table(name, streamed, streaming):
    if streamed:
        streaming(40)
    gives(CLEAN, UNTIDY / name)


TYPED = {
    "an inch mark": (text(HEADER, *(line.replace("Area", 'Pipe 5"') for line in LINES)), None),
    "bars": (text(HEADER, *LINES).replace(",", "|"), None),
    "full-width commas": (text(HEADER, *LINES).replace(",", "，"), None),
    "tabs and decimal commas": (text(HEADER, *LINES).replace(",", "\t").replace(".", ","), "decimal-comma"),
    "an empty column after each year": (
        text(*(x.replace(",", ",,").replace(",,", ",", 1) for x in ["TIME,2018,2019,2020,2021", *LINES])),
        "numeric-header",
    ),
    "one unit": (text(HEADER, *(line + " kg" for line in LINES)), "unit-dropped"),
}


@pytest.mark.parametrize("name", TYPED)
@pytest.mark.parametrize("streamed", [False, True])
def test_typed_text(name, streamed, streaming):
    if streamed:
        streaming(40)
    content, notice = TYPED[name]
    assert notice in (None, *gives(CLEAN, written("d.csv", content))["notices"])


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (text(HEADER, *LINES).replace("Area 6", '"Area 6'), "row 7 is not closed"),
        (text(HEADER, *LINES).replace("Area 6", '"Area 6').replace("Area 8", '"Area 8'), "row 7 is not closed"),
        (text(HEADER, *LINES).replace("750.48", "750.48%"), "C7"),
        (text(HEADER, *(line + " kg" for line in LINES)).replace("33.77 kg", "33.77 t"), "E7"),
        (text(HEADER, *(line + " " + "pe "[n % 3] for n, line in enumerate(LINES))), "another unit or mark"),
        ("a;b\n1.352;622\n2.100;658\n1.568;615\n", "--decimal"),
        ("a\tb\n1.352\t622\n987\t658\n1.568\t615\n", "--decimal"),
        ("<html><table><tr><td>1</td></tr></table>", "HTML"),
    ],
)
def test_ambiguous_text_is_refused(content, words):
    assert words in refusal("fit", written("d.csv", content))


def test_paragraphs_in_a_quoted_cell_are_no_swallowed_rows():
    remark = "Fined $4,800,000, in all.\n\nIt was closed, sold, and opened again.\nSee above, and below."
    gives(CLEAN, written("d.csv", CLEAN.assign(Remark=["", remark, *[""] * 10]).to_csv()))


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("typo.csv", "--na"),
        ("detection-limit.csv", "--below-limit"),
        ("infinity.csv", "infinite"),
        ("division-by-zero.xlsx", "#DIV/0!"),
        ("never-calculated.xlsx", "never calculated"),
        ("date-among-numbers.xlsx", "not a number"),
    ],
)
def test_a_bad_cell_is_named(name, words):
    message = refusal("fit", UNTIDY / name)
    assert name in message and "C7" in message and words in message
    assert "C7" in run("inspect", UNTIDY / name).stdout


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("spss.sav", [], CLEAN.drop("Area 6")),
        ("percent.csv", [], CLEAN / 100),
        ("constant-after-drop.csv", [], CLEAN.drop("Area 6")),
        ("ambiguous.csv", ["--decimal", "."], CLEAN.round()),
        ("clean.csv", ["--except-rows", "area 6,3"], CLEAN.drop(["Area 2", "Area 6"])),
        ("clean.csv", ["--rows", "2:4,9:"], CLEAN.iloc[np.r_[0:3, 7:12]]),
        ("clean.csv", ["--na", "750.48"], CLEAN.drop("Area 6")),
        ("year-labels.xlsx", ["--except-rows", "2004"], CLEAN[1:]),
        ("keys.csv", ["--where", "年份=2020,2021"], CLEAN[np.arange(12) % 3 < 2]),
        ("total-below.xlsx", ["--keep-totals"], pd.concat([CLEAN, CLEAN.sum().to_frame().T])),
        ("second-table-below.xlsx", ["--rows", "18:21"], CLEAN.corr()),
        ("cover-sheet.xlsx", ["--sheet", "2"], CLEAN),
        ("transposed.xlsx", ["--transpose"], CLEAN),
    ],
)
def test_choosing(name, options, expected):
    gives(expected, UNTIDY / name, *options)


def test_mistyped_choices_are_refused():
    assert "Area 1" in refusal("fit", UNTIDY / "clean.csv", "--where", "Region=Area 1,Aera 2", status=2)
    assert "Aera 2" in refusal("fit", UNTIDY / "clean.csv", "--except-rows", "Aera 2", status=2)
    assert "Data" in refusal("fit", UNTIDY / "cover-sheet.xlsx", "--sheet", "Dta", status=2)
    assert "constant" in refusal("fit", UNTIDY / "constant.csv", "--cols", "Output,Rate")


@pytest.mark.parametrize(
    ("name", "options", "label"),
    [
        ("keys.csv", [], "东城"),
        ("keys.csv", ["--label", "2"], "000001"),
        ("keys.csv", ["--label", "地区,年份"], "东城 2020"),
        ("year-labels.xlsx", [], "2004"),
        ("label-na.csv", [], "NA"),
        ("dates-and-flags.xlsx", [], "2023-01-01"),
        ("aligned.dat", [], "1"),
    ],
)
def test_labels_keep_their_text(name, options, label):
    assert tables("fit", UNTIDY / name, *options)["scores"].label[0] == label


def test_a_merged_cell_stands_for_each_of_its_rows():
    book = openpyxl.Workbook()
    for row in [
        ["Firm", *HEADER.split(",")],
        *(["AB"[n // 6] if n % 6 == 0 else None, *each] for n, each in enumerate(ROWS)),
    ]:
        book.active.append(row)
    book.active.merge_cells("A2:A7")
    book.active.merge_cells("A8:A13")
    book.save("d.xlsx")
    gives(CLEAN[6:], "d.xlsx", "--where", "Firm=B")


def test_cols_reaches_a_second_table_beside_the_first():
    beside = [["Name", "p", "q"], *([f"n{n}", n * n % 7, n % 4] for n in range(8))]
    written(
        "d.xlsx",
        [[*left, None, *right] for left, right in zip([HEADER.split(","), *ROWS], beside + [[]] * 4, strict=True)],
    )
    gives(CLEAN, "d.xlsx")
    gives(pd.DataFrame(beside[1:]).iloc[:, 1:], "d.xlsx", "--cols", "H:I")


def test_files_stack_by_name():
    CLEAN[:5].assign(Month=1.5).to_csv("a.csv")
    CLEAN.iloc[5:, ::-1].assign(Month=2.5).rename(columns=str.upper).to_excel("b.xlsx")
    found = gives(CLEAN.assign(Month=[1.5] * 5 + [2.5] * 7), "a.csv", "b.xlsx")
    assert found["scores"].source.tolist() == ["a.csv"] * 5 + ["b.xlsx"] * 7
    CLEAN.drop(columns="Income").to_csv("c.csv")
    assert "c.csv lacks the columns Income" in refusal("fit", "a.csv", "c.csv")


@pytest.mark.parametrize("name", ["title.xlsx", "old.xls", "table.parquet", "spss.sav", "gbk.csv"])
def test_stdin_goes_by_content(name):
    content = gzip.compress((UNTIDY / name).read_bytes())
    assert (
        run("fit", "-", "--format", "csv", stdin=content).stdout == run("fit", UNTIDY / name, "--format", "csv").stdout
    )


@pytest.mark.parametrize("name", ["€", "Баво", "Ａssault", "产值"])
def test_a_lone_name_in_utf8(name):
    CLEAN.rename(columns={"Output": name}).to_csv("d.csv")
    assert gives(CLEAN, "d.csv")["describe"].indicator[0] == name


def test_too_many_gaps_name_their_columns():
    CLEAN.assign(Exports=CLEAN.Exports[:4]).to_csv("d.csv")
    assert "Exports (8)" in refusal("fit", "d.csv")


def test_a_row_with_no_values_is_never_filled():
    gives(CLEAN, written("d.csv", text(HEADER, *LINES[:4], "East,,,,", *LINES[4:])), "--missing", "zero")


@pytest.mark.parametrize(
    "matrix", ["1 .8 .6\n.8 1 .5\n.6 .5 1", ",1,2,3\n1,1\n2,.8,1\n3,.6,.5,1", "a,1,.8**,.6*\nb,.8**,1,.5\nc,.6*,.5,1"]
)
def test_matrices_as_books_print_them(matrix):
    found = tables("fit", written("m.txt", matrix), "--from-matrix", 50, names=["variance"])
    close(found["variance"].eigenvalue, np.linalg.eigvalsh([[1, 0.8, 0.6], [0.8, 1, 0.5], [0.6, 0.5, 1]])[::-1])


def test_a_matrix_s_rows_must_be_in_its_columns_order():
    matrix = CLEAN.corr().round(3)
    assert "“Income” (A2)" in refusal(
        "fit", saved(matrix.set_axis(np.roll(CLEAN.columns, -1)).rename_axis("x")), "--from-matrix", 50
    )
    run("fit", saved(matrix.set_axis(list("abcd"), axis=1).rename_axis("x")), "--from-matrix", 50)
