"""Where the table is: its header, its columns and its rows. Each sheet holds the clean table."""

import numpy as np
import pandas as pd
import pytest
from sheets import CLEAN, HEADER, LINES, NAMES, gives, numbers, refused, seen, text

Z = ((CLEAN - CLEAN.mean()) / CLEAN.std()).round(3)
Z_LINES = Z.to_csv().splitlines()[1:]
OTHER_LINES = [line.replace("Area", "Town") for line in Z_LINES]
BARE = [line.partition(",")[2] for line in LINES]
WHOLE = CLEAN.round().astype(int)
WHOLE_LINES = WHOLE.to_csv().splitlines()[1:]
X = ("X2", "X3", "X4", "X5")
YEARS = ("2000", "2005", "2010", "2018")

HEADERS = {
    "details above": (["Year,2020", "Rows,12", "Pages,2", "", HEADER], NAMES),
    "a detail straight above": (["Unit:,tonnes,euros,euros,euros", HEADER], NAMES),
    "a comment straight above": (["# made by hand,twice,or,more,often", HEADER], NAMES),
    "details above years": (["Base,100", "Zone,2000,2005,2010,2018"], YEARS),
    "a title between header and data": ([HEADER, ",(million tonnes)"], NAMES),
    "a title and no header": (["Some areas"], X),
    "a title in two cells and no header": (["Survey of areas,second round"], X),
    "none": ([], X),
    "a year among the names": (["Region,2020,Income,Exports,Balance"], ("2020", *NAMES[1:])),
    "units in the names": (["Zone,100m,200m,400m,800m"], ("100m", "200m", "400m", "800m")),
    "percentiles": (["Zone,90%,25%,50%,10%"], ("90%", "25%", "50%", "10%")),
    "terms": (["Zone,1,2,5,10"], ("1", "2", "5", "10")),
    "stepped wavelengths": (["Zone,90.5,92.5,94.5,96.5"], ("90.5", "92.5", "94.5", "96.5")),
    "wavelengths far from the data": (["Zone,9443.5,9490,9560.2,9665"], ("9443.5", "9490", "9560.2", "9665")),
    "falling wavenumbers": (["Zone,99665,99560.2,99490,99443.5"], ("99665", "99560.2", "99490", "99443.5")),
    "years under the same label": ([HEADER, "Region,2015,2015,2015,2015"], NAMES),
    "years beside a heading": ([HEADER, "Sample,2015,2015,2015,2015"], NAMES),
    "years over names": (["Region,2019,,2020,", ",GDP,Pop,GDP,Pop"], ("2019 GDP", "2019 Pop", "2020 GDP", "2020 Pop")),
    "years over names that repeat": ([",2019,,2020,", "Zone,a,b,a,b"], ("2019 a", "2019 b", "2020 a", "2020 b")),
    "a name that only the upper row gives": (["Zone,Farm,,,All", ",a,b,c,"], ("Farm a", "Farm b", "Farm c", "All")),
    "units": ([HEADER, "Unit,t,kg,g,mg"], ("Output t", "Income kg", "Exports g", "Balance mg")),
    "one unit for all": ([HEADER, "Unit,mm,mm,mm,mm"], NAMES),
    "one year for all": ([HEADER, ",2015,2015,2015,2015"], NAMES),
    "years inside": (["code,A1,A2,A3,A4", "year,2021,2020,2020,2019", HEADER], NAMES),
    "numbered columns": ([HEADER, "甲,(1),(2),(3),(4)"], NAMES),
    "replicates": (["Region,Output,,Income,", ",1,2,1,2"], ("Output 1", "Output 2", "Income 1", "Income 2")),
}


@pytest.mark.parametrize("name", HEADERS)
def test_headers(name):
    top, names = HEADERS[name]
    assert gives(CLEAN, text(*top, *LINES)).names == names


def test_settings_above_a_long_table_are_no_table():
    settings = ["gain,4,5", "offset,1,2", "range,7,9", ""]
    gives(pd.concat([CLEAN] * 4), text(*settings, HEADER, *LINES * 4), head=1500)


@pytest.mark.parametrize("heading", ["Sample", "样品名称", "Sample ID"])
def test_numbers_beside_a_heading_are_names(heading):
    assert gives(WHOLE, text(f"{heading},1200,450,53,6", *WHOLE_LINES)).names == ("1200", "450", "53", "6")


def test_numbers_above_dates_are_names():
    dated = [f"2020-01-{n + 1:02},{line}" for n, line in enumerate(BARE)]
    assert gives(CLEAN, text("Stichtag,0.25,2,5,10", *dated)).names == ("0.25", "2", "5", "10")
    assert "no-header" in gives(CLEAN, text(*dated)).notices


def test_numbers_that_count_the_columns_are_names():
    pair = CLEAN.iloc[:, :2]
    assert gives(pair, pair.set_axis([0, 1], axis=1).to_csv(index=False)).names == ("0", "1")
    whole = pd.DataFrame(np.random.default_rng(0).integers(0, 90, (40, 7)))
    for names in (range(1, 5), range(20, 55, 5)):
        some = whole.iloc[:, : len(names)].set_axis(names, axis=1)
        assert gives(some, some).names == tuple(map(str, names))


def test_rows_of_years_with_no_header_are_data():
    years = np.random.default_rng(0).integers(1950, 2020, (12, 3))
    gives(years, pd.DataFrame(years).to_csv(index=False, header=False))


def test_headers_that_are_a_field_short_or_long():
    assert gives(CLEAN, text(",".join(NAMES), *LINES)).labels[0] == "Area 1"
    assert gives(CLEAN, text("# a b c d", *(line.replace(",", " ") for line in BARE))).names == tuple("abcd")


def test_replicates_in_spaced_blocks():
    rows = [["name", "Output", None, None, "Income", None], [None, 1, 2, None, 1, 2]]
    rows += [
        [label, *values[:2], None, *values[2:]] for label, values in zip(CLEAN.index, CLEAN.to_numpy(), strict=True)
    ]
    assert gives(CLEAN, rows).names == ("Output 1", "Output 2", "Income 1", "Income 2")
    rows[0][0], rows[1][0] = None, "name"
    assert gives(CLEAN, rows).names == ("Output 1", "Output 2", "Income 1", "Income 2")


def beside(*cells):
    """The clean table, an empty column, and these lines."""
    left = [HEADER, *LINES, *[",,,,"] * len(cells)][: max(len(cells), 13)]
    return text(*(f"{line},,{more}" for line, more in zip(left, [*cells, *[""] * 13], strict=False)))


BESIDE = {
    "results that stop short": beside("eigenvalue", "3.1", "0.5", "0.3", "0.1"),
    "a table half as high": beside("p,q", *(f"{n * n % 7},{n % 4}.5" for n in range(8))),
    "a longer list": beside("p", *(f"{n * n % 7}.5" for n in range(16))),
    "numbers with no name": beside("", *(f"{n * n % 7}.5" for n in range(12))),
    "a table with labels of its own": beside("Name,p", *(f"n{n},{n * n % 7}.5" for n in range(12))),
    "z-scores under the same names": pd.concat([CLEAN, Z], axis=1).to_csv(),
    "z-scores of the same rows": pd.concat([CLEAN.reset_index(), Z.reset_index()], axis=1).to_csv(index=False),
    "a late remark": text(HEADER, *LINES[:-1], LINES[-1] + ",checked"),
}


@pytest.mark.parametrize("name", BESIDE)
def test_what_stands_beside_the_table_is_skipped(name):
    assert "skipped-beside" in gives(CLEAN, BESIDE[name]).notices


def test_the_table_goes_on_past_an_empty_column():
    more = [n * n % 7 + 0.5 for n in range(12)]
    gives(CLEAN.assign(p=more), beside("p", *map(str, more)))
    gives(CLEAN.assign(p=more), text(*(f"{line},,{value}" for line, value in zip(LINES, more, strict=True))))
    late = [np.nan] * 10 + more[:2]
    gives(CLEAN.assign(p=late), beside("p", *[""] * 10, *map(str, more[:2])))


BELOW = {
    "z-scores after an empty row": ["", HEADER, *Z_LINES],
    "the same header under a note": ["Source: a yearbook, 2020", "", HEADER, *OTHER_LINES],
    "a caption, the same header and other rows": ["", "Last year", HEADER, *OTHER_LINES],
    "a captioned table with none": ["", "Percent of total", *(f"part {n},1,2,3,{n}" for n in range(4))],
    "z-scores under a caption": ["Standardized", *Z_LINES],
    "z-scores under the same header": ["z", HEADER, *Z_LINES],
    "a matrix straight beneath": CLEAN.corr().to_csv().splitlines(),
    "another header": ["", "Component,Eigenvalue,Share,Sum,Kept", "PC1,3,2,1,4", "PC2,1,2,5,4"],
    "scratch numbers": ["", ",1,2,3,4", ",5,6,7,9"],
    "a few results": ["", "KMO,0.71", "p,0.001"],
}


@pytest.mark.parametrize("name", BELOW)
def test_what_stands_below_the_table_is_skipped(name):
    assert "skipped-below" in gives(CLEAN, text(HEADER, *LINES, *BELOW[name])).notices


def test_a_table_without_labels_ends_at_its_header_again_above_other_numbers():
    header = ",".join(NAMES)
    gives(CLEAN, text(header, *BARE, "", header, *(line.partition(",")[2] for line in Z_LINES)))
    gives(CLEAN, text(header, *BARE[:6], "", header, *BARE[6:]))


AFTER = (CLEAN * np.random.default_rng(0).uniform(0.8, 1.2, CLEAN.shape)).round(2)
AFTER_LINES = AFTER.to_csv().splitlines()[1:]


@pytest.mark.parametrize("between", [["", "After"], ["", "After", HEADER], ["", HEADER], ["", "", "After,,,,", ""]])
@pytest.mark.parametrize("label", ["Area", "Town"])
def test_numbers_of_the_same_kind_go_on_past_a_heading(between, label):
    lines = [line.replace("Area", label) for line in AFTER_LINES]
    found = gives(pd.concat([CLEAN, AFTER]), text(HEADER, *LINES, *between, *lines))
    assert {"skipped-notes", "repeated-header"} & found.notices.keys()


def test_a_section_of_larger_things_goes_on_in_a_table_that_has_sections():
    large = (CLEAN.abs() * 1000).rename(lambda label: label.replace("Area", "Land"))
    values = seen(text(HEADER, "Small", *LINES, "", "Large", *large.to_csv().splitlines()[1:])).values
    np.testing.assert_allclose(values[1:], pd.concat([CLEAN, large]))


def test_the_same_names_after_a_treatment_are_more_columns():
    both = pd.concat([CLEAN, AFTER], axis=1)
    assert gives(both, both).names[4] == "Output (2)"


def replicate_blocks(values, labels, gap):
    """Three blocks of replicates 1, 2, 3, with the groups' names merged above them."""
    names = [cell for name in ("Control", "Low", "High")[: values.shape[1] // 3] for cell in (name, None, None, None)]
    rows = [[cell for block in row.reshape(-1, 3).tolist() for cell in (*block, None)] for row in values]
    body = [
        [label, *gap, *(None if each != each else each for each in row)]
        for label, row in zip(labels, rows, strict=True)
    ]
    return [[None, *gap, *names], [None, *gap, *[1, 2, 3, None] * (len(names) // 4)], *body]


@pytest.mark.parametrize("gap", [[], [None]], ids=["labels beside", "labels apart"])
@pytest.mark.parametrize("blocks_below", [1, 2, 3])
@pytest.mark.parametrize("last_rows", ["full", "first block only"])
def test_replicates_in_blocks_above_a_second_table(gap, blocks_below, last_rows):
    random = np.random.default_rng(0)
    first, second = random.uniform(200, 900, (12, 9)).round(1), random.uniform(0, 9, (8, 3 * blocks_below)).round(2)
    if last_rows != "full":
        first[-3:, 3:] = np.nan
    rows = [*replicate_blocks(first, CLEAN.index, gap), [], *replicate_blocks(second, list("abcdefgh"), gap)]
    found = gives(first, rows)
    assert found.names[-1] == "High 3" and found.labels[0] == "Area 1" and "skipped-below" in found.notices


WITHIN = {
    "a footnote with commas": [*LINES, "Source: a yearbook, 2020"],
    "a comment": [*LINES[:5], "# checked, twice, by hand", *LINES[5:]],
    "a lone word": [*LINES[:5], ",,Urban areas", *LINES[5:]],
    "double spacing": [each for line in LINES for each in ("", line)],
    "a new page": [*LINES[:6], "", HEADER, *LINES[6:]],
    "a page that says it continues": [*LINES[:6], "", "Table 1 (continued)", HEADER, *LINES[6:]],
    "another file with its byte-order mark": [*LINES[:6], '\ufeff"Region"' + HEADER[6:], *LINES[6:]],
    "bracketed errors": [each for line in LINES for each in (line, ",(6.8),(7.6),(0.0),(2.3)")],
}


@pytest.mark.parametrize("name", WITHIN)
def test_what_stands_within_the_table_is_skipped(name):
    gives(CLEAN, text(HEADER, *WITHIN[name]))


def test_sections_with_captions_are_one_table():
    for lines in (["East", *LINES[:6], "", "West", *LINES[6:]], [*LINES[:3], "", *LINES[3:6], "", "Tibet", *LINES[6:]]):
        values = seen(text(HEADER, *lines)).values
        np.testing.assert_equal(values[~np.isnan(values[:, 0])], CLEAN.to_numpy())


def test_a_header_of_years_is_known_again():
    header = "Zone," + ",".join(YEARS)
    gives(CLEAN, text(header, *LINES[:6], header, *LINES[6:]))
    gives(CLEAN, text(header, *LINES, "", "Zone,1980,1985,1990,1995", *Z_LINES))


def test_a_loss_in_brackets_is_data():
    loss = ",".join(f"({value})" for value in CLEAN.iloc[0].abs())
    assert len(seen(text(HEADER, *LINES, f"Area 13,{loss}")).rows) == 13


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["Z9,ND,BDL,ND,trace", *LINES], "B2 “ND”"),
        (["Z9,n.v.,n.v.,n.v.,n.v.", *LINES], "B2 “n.v.”"),
        (["Z9,x,4.5,y,z", *LINES], "B2 “x”"),
        ([*LINES[:2], "Z9,x,y,y,z", *LINES[2:]], "B4 “x”"),
        ([*LINES[:5], "Z9,n.d.,n.d.,n.d.,n.d.", *LINES[5:]], "B7 “n.d.”"),
        ([*LINES, "Z9,>100,>100,>100,>100"], "B14 “>100”"),
        ([*LINES, "", "Z9,>100,>100,>100,>100"], "B15 “>100”"),
        ([*LINES, "Z9,未检出,未检出,未检出,未检出"], "B14"),
    ],
)
def test_a_row_of_bad_cells_is_data_that_stops_the_fit(lines, words):
    assert words in refused(text(HEADER, *lines))


def test_bad_cells_in_the_first_row_of_a_table_with_no_labels_are_named():
    assert "A2 “x”" in refused(text(",".join(NAMES), "x,4.5,y,z", *BARE))


def test_a_line_with_its_values_out_of_place_is_refused():
    assert "row 7 has 6 cells" in refused(text(HEADER, *LINES).replace("1509.91", "1,509.91"))
    spaced = text(HEADER, *LINES).replace("Area ", "A").replace("750.48,", "").replace(",", " ")
    assert "row 7 has 4 cells" in refused(spaced)


@pytest.mark.parametrize("shape", ["whole", "triangle", "covariance"])
def test_a_matrix_is_no_data(shape):
    matrix = (CLEAN.cov() if shape == "covariance" else CLEAN.corr()).round(3).rename_axis("name")
    assert "--from-matrix" in refused(matrix.where(np.tri(4, dtype=bool)) if shape == "triangle" else matrix)


def test_correlations_with_no_names_are_a_matrix():
    assert "--from-matrix" in refused(CLEAN.corr().round(3).to_csv(index=False, header=False))


def test_a_square_table_is_data():
    lopsided = pd.DataFrame(np.eye(4) + np.arange(16).reshape(4, 4) % 5 / 9, columns=NAMES).round(2)
    gives(lopsided, lopsided)
    gives(CLEAN[:4], text(HEADER, *LINES[:4]))
    distances = np.abs(np.subtract.outer([1.5, 4, 9, 11], [1.5, 4, 9, 11]))
    gives(
        distances,
        text("," + ",".join("abcd"), *(f"{a},{numbers(row)}" for a, row in zip("abcd", distances, strict=True))),
    )
