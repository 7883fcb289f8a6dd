"""Which rows are data, and where the table ends."""

import numpy as np
import pandas as pd
import pytest
from sheets import CLEAN, HEADER, LINES, NAMES, gives, new_rows, numbers, refused, seen, text

Z = ((CLEAN - CLEAN.mean()) / CLEAN.std()).round(3)
Z_LINES = Z.to_csv().splitlines()[1:]
OTHER_LINES = [line.replace("Area", "Town") for line in Z_LINES]
BARE = [line.partition(",")[2] for line in LINES]


BELOW = {
    "z-scores after an empty row": ["", HEADER, *Z_LINES],
    "the same header under a note": ["Source: a yearbook, 2020", "", HEADER, *OTHER_LINES],
    "a caption, the same header and other rows": ["", "Last year", HEADER, *OTHER_LINES],
    "a captioned table with none": ["", "Percent of total", *(f"part {n},1,2,3,{n}" for n in range(4))],
    "z-scores straight under the header again": [HEADER, *Z_LINES],
    "z-scores under a caption": ["Standardized", *Z_LINES],
    "z-scores under the same header": ["z", HEADER, *Z_LINES],
    "a matrix straight beneath": CLEAN.corr().to_csv().splitlines(),
    "another header": ["", "Component,Eigenvalue,Share,Sum,Kept", "PC1,3,2,1,4", "PC2,1,2,5,4"],
    "other names under a caption": ["Second run", ",p,q,r,s", *OTHER_LINES],
    "scratch numbers": ["", ",1,2,3,4", ",5,6,7,9"],
    "a few results": ["", "KMO,0.71", "p,0.001"],
}


@pytest.mark.parametrize("name", BELOW)
def test_what_stands_below_the_table_is_skipped(name):
    assert "skipped-below" in gives(CLEAN, text(HEADER, *LINES, *BELOW[name])).notices


def test_the_plan_counts_the_rows_below_and_gives_the_option_that_reads_them():
    content = text(HEADER, *LINES, "", "Standardized", *Z_LINES)
    message = gives(CLEAN, content).notices["skipped-below"]
    assert "13 rows were skipped" in message and "--rows 2:27" in message
    gives(pd.concat([CLEAN, Z]), content, rows="2:27")


SMALL = (CLEAN.abs() / 50).round(2)
SMALL_LINES = SMALL.to_csv().splitlines()[1:]
UNLABELLED = ["", *("," + line for line in BARE[:3])]


@pytest.mark.parametrize(
    ("below", "values"),
    [(["", "Downstream", *SMALL_LINES], SMALL), (["", "After", HEADER, *SMALL_LINES], SMALL), (UNLABELLED, CLEAN[:3])],
)
def test_one_sign_of_another_table_is_only_marked(below, values):
    assert (
        "--rows :14" in gives(pd.concat([CLEAN, values]), text(HEADER, *LINES, *below)).notices["may-be-another-table"]
    )


@pytest.mark.parametrize(
    "below",
    [
        ["", "Percent of total", HEADER, *SMALL_LINES],
        ["", HEADER, *Z_LINES],
        ["", ",90000,1,90000,3"],
        ["", "wild,90000,,,"],
        ["*wild,90000,,,"],
    ],
)
def test_new_rows_and_a_plain_table_keep_every_row_with_numbers(below):
    content = text(HEADER, *LINES, *below)
    n_rows = len(LINES) + sum(any(map(str.isdigit, line)) for line in below)
    for found in (seen(content, request=new_rows(CLEAN)), seen(content, as_="plain")):
        assert np.count_nonzero(~np.isnan(found.values[:, 0])) == n_rows


def test_a_few_new_rows_above_the_same_header_are_no_title():
    gives(CLEAN, text("A title", HEADER, *LINES[:2], "", HEADER, *LINES[2:]), request=new_rows(CLEAN))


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


@pytest.mark.parametrize("between", [["", "Southern region"], ["", HEADER], [HEADER]])
def test_losses_of_the_same_size_go_on_past_a_heading(between):
    profits = CLEAN.abs()
    losses = profits.mul([-1, 1, -1] * 4, axis=0).rename(lambda label: label.replace("Area", "Town"))
    gives(pd.concat([profits, losses]), profits.to_csv() + text(*between, *losses.to_csv().splitlines()[1:]))


def test_centred_values_of_the_same_size_are_another_table():
    amounts = CLEAN.abs()
    centred = (amounts - amounts.mean()).to_csv().splitlines()[1:]
    gives(amounts, amounts.to_csv() + text("Part 2", *centred), head=4000)


def test_a_new_page_may_hold_far_smaller_things():
    lines = [line.replace("Area", "Town") for line in SMALL_LINES]
    assert set(gives(pd.concat([CLEAN, SMALL]), text(HEADER, *LINES, HEADER, *lines)).notices) == {"repeated-header"}


def test_a_section_of_larger_things_goes_on_in_a_table_that_has_sections():
    large = (CLEAN.abs() * 1000).rename(lambda label: label.replace("Area", "Land"))
    values = seen(text(HEADER, "Small", *LINES, "", "Large", *large.to_csv().splitlines()[1:])).values
    np.testing.assert_allclose(values[1:], pd.concat([CLEAN, large]))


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
    header = "Zone,2000,2005,2010,2018"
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


@pytest.mark.parametrize("seed", range(25))
def test_no_decoration_costs_a_row_or_a_column(seed):
    random = np.random.default_rng(seed)
    n_rows, n_columns = random.integers(12, 30), random.integers(3, 8)
    sizes = 10.0 ** random.integers(0, 5, n_columns)
    values = (random.lognormal(0, 0.5, (n_rows, n_columns)) * sizes).round(2)
    names = random.choice(list("pqrs"), n_columns)
    lines = [f"firm {chr(97 + row % 26) * (1 + row // 26)},{numbers(cells)}" for row, cells in enumerate(values)]
    header = ",".join(["name", *names])
    decorations = [[""], ["", "Section"], ["", header], ["", "Section", header], ["# checked"], [header]]
    for row in sorted(random.choice(range(4, n_rows - 3), 2, replace=False), reverse=True):
        lines[row:row] = decorations[random.integers(len(decorations))]
    gives(
        values, text(*["A title", ""][: random.integers(3)], header, *lines, *["Source: made up"][: random.integers(2)])
    )
