"""One made-up table, saved in many ways. The expected numbers are pandas' reading of the clean copy."""

import gzip
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from helpers import UNTIDY, close, refusal, run, tables, written

CLEAN = pd.read_csv(UNTIDY / "clean.csv", index_col=0)
HEADER, *LINES = (UNTIDY / "clean.csv").read_text().splitlines()
ROWS = [[name, *values] for name, values in zip(CLEAN.index, CLEAN.to_numpy().tolist(), strict=True)]
Z = ((CLEAN - CLEAN.mean()) / CLEAN.std()).round(3)
Z_LINES = Z.to_csv().splitlines()[1:]
MEANS = ",".join(f"{each:.3f}" for each in CLEAN.mean())
SUMS = ",".join(f"{each:.2f}" for each in CLEAN.sum())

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


def text(*lines):
    return "\n".join(lines) + "\n"


TYPED = {
    "export details above": (text("Year,2020", "Rows,12", "", HEADER, *LINES), "skipped-above"),
    "details above a header of years": (text("Base,100", "Region,2000,2005,2010,2018", *LINES), "numeric-header"),
    "wavelengths": (text("Region,443,490,537,584", *LINES), "numeric-header"),
    "names with units in them": (text("Region,100m,200m,400m,800m", *LINES), None),
    "years over names": (text("Region,2019,,2020,", ",GDP,Pop,GDP,Pop", *LINES), "deep-header"),
    "no header": (text(*LINES), "no-header"),
    "a title and no header": (text("Some areas", *LINES), "no-header"),
    "a footnote with commas": (text(HEADER, *LINES, "Source: a yearbook, 2020"), "skipped-notes"),
    "a comment in mid-table": (text(HEADER, *LINES[:5], "# checked, twice, by hand", *LINES[5:]), "skipped-notes"),
    "double spacing": ("\n\n".join([HEADER, *LINES]), None),
    "a new page": (text(HEADER, *LINES[:6], "", HEADER, *LINES[6:]), "repeated-header"),
    "the same rows again below": (text(HEADER, *LINES, "", HEADER, *LINES), "skipped-below"),
    "a captioned table below": (text(HEADER, *LINES, "", "Last year", HEADER, *LINES[::-1]), "skipped-below"),
    "scratch numbers below": (text(HEADER, *LINES, "", ",1,2,3,4", ",5,6,7,9"), "skipped-below"),
    "summary rows": (text(HEADER, *LINES, "Grand total," + SUMS, "SD,1,2,3,4", "Max,9999,999,99,99"), "totals"),
    "a subtotal": (
        text(HEADER, *LINES[:4], "East total," + ",".join(f"{x:.2f}" for x in CLEAN[:4].sum()), *LINES[4:]),
        "totals",
    ),
    "a total with no labels at all": (text(*(line.partition(",")[2] for line in [HEADER, *LINES]), SUMS), "totals"),
    "a person called Max": (text(HEADER, *LINES[:-1], LINES[-1].replace("Area 12", "Max")), None),
    "a firm with Total in its name": (text(HEADER, *LINES[:-1], LINES[-1].replace("Area 12", "Total Oil")), None),
    "an inch mark": (text(HEADER, *(line.replace("Area", 'Pipe 5"') for line in LINES)), None),
    "bars": (text(HEADER, *LINES).replace(",", "|"), None),
    "full-width commas": (text(HEADER, *LINES).replace(",", "，"), None),
    "tabs and decimal commas": (text(HEADER, *LINES).replace(",", "\t").replace(".", ","), "decimal-comma"),
    "numpy's header": (text("# a b c d", *(line.partition(",")[2].replace(",", " ") for line in LINES)), None),
    "pandas' index": (text("," + HEADER, *(f"{n * n},{line}" for n, line in enumerate(LINES))), "left-out"),
    "a note beside one row": (text(HEADER, *LINES[:2], LINES[2] + ",checked", *LINES[3:]), None),
    "z-scores under a caption": (text(HEADER, *LINES, "Standardized", *Z_LINES), "skipped-below"),
    "z-scores under the same header": (text(HEADER, *LINES, "z", HEADER, *Z_LINES), "skipped-below"),
    "z-scores under the same names": (pd.concat([CLEAN, Z], axis=1).to_csv(), "skipped-beside"),
    "a matrix straight beneath": (text(HEADER, *LINES) + CLEAN.corr().to_csv(), "skipped-below"),
    "statistics of any name under a mean": (text(HEADER, *LINES, "均值," + MEANS, "离散度,1,2,3,4"), "totals"),
    "statistics without labels": (text(HEADER, *LINES, "," + MEANS, ",1,2,3,4"), "totals"),
    "a range under the extremes": (text(HEADER, *LINES, "Min,-99,-9,-9,-99", "Range,1,2,3,4"), "totals"),
    "Sweden at the foot": (text(HEADER, *LINES[:-1], LINES[-1].replace("Area 12", "SE")), None),
    "a region above its rows": (text(HEADER, "东部地区," + SUMS, *LINES), "totals"),
    "numbered columns": (text(HEADER, "甲,(1),(2),(3),(4)", *LINES), "deep-header"),
    "an empty column after each year": (
        text(*(x.replace(",", ",,").replace(",,", ",", 1) for x in ["TIME,2018,2019,2020,2021", *LINES])),
        "numeric-header",
    ),
    "terms in years": (text("Region,1,2,5,10", *LINES), "numeric-header"),
    "percentiles": (text("Region,10%,25%,50%,90%", *LINES), None),
    "dates as numbers": (
        text("trade_date," + HEADER, *(f"202001{n * 7 % 28 + 1:02},{x}" for n, x in enumerate(LINES))),
        "left-out",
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
        (text(HEADER, *LINES).replace("1509.91", "1,509.91"), "row 7 has 6 cells"),
        (text(HEADER, *LINES).replace("Area 6", '"Area 6'), "row 7 is not closed"),
        (text(HEADER, *LINES).replace("Area 6", '"Area 6').replace("Area 8", '"Area 8'), "row 7 is not closed"),
        (text(HEADER, *LINES).replace("Area ", "A").replace("750.48,", "").replace(",", " "), "row 7 has 4 cells"),
        (text(HEADER, *LINES).replace("750.48", '"750,48"'), "C7 “750,48”"),
        (text(HEADER, *LINES).replace("750.48", "750.48%"), "C7"),
        (text(HEADER, *LINES[:5], "Area 6,n.d.,n.d.,n.d.,n.d.", *LINES[6:]), "B7 “n.d.”"),
        (text(HEADER, *(line + " kg" for line in LINES)).replace("33.77 kg", "33.77 t"), "E7"),
        (text(HEADER, *LINES[:2], "Area 3,ND,4.5,ND,ND", *LINES[3:]), "B4 “ND”"),
        (text(HEADER, "Area 1,n.d.,n.d.,n.d.,n.d.", *LINES[1:]), "B2 “n.d.”"),
        (text(HEADER, *(line + " " + "pe "[n % 3] for n, line in enumerate(LINES))), "another unit or mark"),
        ("a;b\n1.352;622\n2.100;658\n1.568;615\n", "--decimal"),
        ("a\tb\n1.352\t622\n987\t658\n1.568\t615\n", "--decimal"),
        ("<html><table><tr><td>1</td></tr></table>", "HTML"),
    ],
)
def test_ambiguous_text_is_refused(content, words):
    assert words in refusal("fit", written("d.csv", content))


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


def test_formulas_stored_as_zero_are_not_zeros():
    source = UNTIDY / "never-calculated.xlsx"
    with zipfile.ZipFile(source) as old, zipfile.ZipFile("d.xlsx", "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"<v />", b"<v>0</v>"))
    assert "C7" in refusal("fit", "d.xlsx")


def test_inspect_suggests_a_command_that_works():
    printed = run("inspect", UNTIDY / "typo.csv").stdout
    command = next(line for line in printed.splitlines() if line.startswith("pcacli fit"))
    gives(CLEAN.drop("Area 6"), UNTIDY / "typo.csv", *command.split()[-2:])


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
        ("transposed.xlsx", ["--transpose", "--cols", "C:", "--except", "Income"], CLEAN[1:].drop(columns="Income")),
        ("transposed.xlsx", ["--transpose", "--rows", "3:", "--except-rows", "Area 1"], CLEAN.iloc[1:, 1:]),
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


@pytest.mark.parametrize(
    "name", ["Elevation", "NO", "COD", "Years of school", "Rain per year", "Index", "Doctors No.", "NR"]
)
def test_real_indicators_that_look_like_keys_stay(name):
    values = [1990, 1951, 2004, 1987, 2020, 1999, 1960, 2001, 1975, 2010, 1955, 1993]
    CLEAN.assign(**{name: values}).to_csv("d.csv")
    gives(CLEAN.assign(extra=values), "d.csv")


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


def test_a_short_first_file_does_not_make_an_indicator_a_serial_number():
    frame = CLEAN.assign(Staff=[5, 6, 7, 3, 9, 2, 8, 8, 1, 4, 6, 2])
    frame[:3].to_csv("a.csv")
    frame[3:].assign(More=CLEAN.Output).to_csv("b.csv")
    assert "More" in gives(frame, "a.csv", "b.csv")["notices"]["not-in-first-file"]


@pytest.mark.parametrize(
    "matrix", ["1 .8 .6\n.8 1 .5\n.6 .5 1", ",1,2,3\n1,1\n2,.8,1\n3,.6,.5,1", "a,1,.8**,.6*\nb,.8**,1,.5\nc,.6*,.5,1"]
)
def test_matrices_as_books_print_them(matrix):
    found = tables("fit", written("m.txt", matrix), "--from-matrix", 50, names=["variance"])
    close(found["variance"].eigenvalue, np.linalg.eigvalsh([[1, 0.8, 0.6], [0.8, 1, 0.5], [0.6, 0.5, 1]])[::-1])


def ordinary(kind, random):
    """Clean tables of the kinds on which a rule for untidy ones could misfire."""
    rows = int(random.integers(10, 40))
    likert = pd.DataFrame(random.integers(1, 6, (rows, 4)), columns=list("abcd"))
    survey = likert.assign(sex=np.resize(["F", "M"], rows)).set_index("sex").astype(float)
    survey.iloc[3] = np.nan
    return {
        "process": lambda: pd.DataFrame(random.normal([12, 80], 0.1, (rows, 2)).round(1), columns=["a", "b"]),
        "presence": lambda: pd.DataFrame(np.vstack([np.eye(3), random.random((rows, 3)) < 0.15]), columns=list("abc")),
        "yes or no": lambda: likert.assign(smokes=random.choice(["Y", "N"], rows)),
        "states": lambda: (likert + 60).set_axis([*(f"A{n}" for n in range(rows - 1)), "SD"]),
        "ratings": lambda: likert.assign(rating=["Good"] * (rows - 1) + ["Average"]).rename(lambda n: f"car {n}"),
        "grades": lambda: likert.set_axis(["Average", *np.resize(["Good", "Poor"], rows - 2), "Average"]),
        "a blank survey": lambda: survey,
        "numbered items": lambda: likert.set_axis([1, 2, 3, 4], axis=1).rename(lambda n: f"p{n}"),
    }[kind]()


@pytest.mark.parametrize(
    "kind", ["process", "presence", "yes or no", "states", "ratings", "grades", "a blank survey", "numbered items"]
)
def test_ordinary_tables_lose_no_row(kind):
    for seed in range(30):
        frame = ordinary(kind, np.random.default_rng(seed))
        frame.to_csv("d.csv", index=frame.index.dtype.kind != "i")
        gives(frame.select_dtypes("number").dropna(), "d.csv")
