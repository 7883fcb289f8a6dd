"""What a document shows, numbers and cites, whatever its format."""

import numpy as np
import pytest
from writers.papers import chart, citing, report, table

from pcacli.blocks import Column, Section, Text
from pcacli.blocks.formulas import Formula, formula, row
from pcacli.writers import print_layout
from pcacli.writers.document import lay_out
from pcacli.writers.elements import Citation, Heading, Paragraph, TextTable
from pcacli.writers.typography import inline_formula

LONG_NAMES = [f"Total expenditure on commodity number {number}" for number in range(1, 11)]
IN_SYMBOLS = [Column(name, name, short=f"X{number}") for number, name in enumerate(LONG_NAMES, 1)]


def laid_out(kind, whole, capabilities=print_layout.PRINT, notices=None):
    return [element for element in lay_out(whole, capabilities, notices) if isinstance(element, kind)]


def test_headings_are_numbered_from_after_the_summary():
    said = [Text("Said.")]
    sections = [
        Section("Parent", []),
        Section("Child", said, 2),
        Section("Empty", [Text(citing("absent"))], 2),
        Section("Sibling", said, 2),
        Section("Step 1", said, numbered=False),
        Section("Within it", said, 2),
        Section("End", said),
    ]
    headings = list(map(str, laid_out(Heading, report(*said, sections=sections))))
    assert headings == ["Summary", "1 Results", "2 Parent", "2.1 Child", "2.2 Sibling", "Step 1", "Within it", "3 End"]


def test_a_sentence_goes_with_what_it_cites():
    whole = report(Text("Kept.", citing("scores", "figure"), citing("b")), table("a"), table("b"), chart())
    with_figures, without = (
        laid_out(Paragraph, whole, print_layout.PRINT._replace(figures=f))[1] for f in ("all", "none")
    )
    assert [span.anchor for span in with_figures.spans if isinstance(span, Citation)] == ["figure_1", "table_2"]
    assert without.text == "Kept. The symbols are those of Table\u00a02."


@pytest.mark.parametrize(("rows", "label"), [(60, "Table\u00a01"), (61, "Table\u00a0A1"), (2000, "Table\u00a0A1")])
def test_a_ranking_is_whole_and_a_long_one_is_in_the_appendix(rows, label):
    notices = []
    whole = report(Text(citing("ranking")), table("ranking", rows, of_rows=True), Text("Last."))
    *_, before, grid, after = [*lay_out(whole, print_layout.PRINT, notices), None][: 6 if rows == 60 else 8]
    assert (grid.n_rows, grid.caption.citation, notices) == (rows, label, [])
    assert laid_out(Paragraph, whole)[1].text.endswith(f"{label}.")
    assert before.text == "Appendix" if rows > 60 else after.text == "Last."


def test_a_table_past_the_limit_says_so_and_only_its_author_is_told_the_option():
    notices, order = [], np.arange(2001)[::-1]
    (grid,) = laid_out(TextTable, report(table("ranking", 2001, order=order)), notices=notices)
    assert grid.columns[0].texts == [f"row{number}" for number in order[:30]]
    assert "".join(grid.note) == "The first 30 of 2,001 rows are shown."
    assert "-t ranking" in notices[0].message


def test_tables_that_were_asked_for_are_never_cut():
    assert sum(grid.n_rows for grid in laid_out(TextTable, report(table(rows=6000), title="", longest=None))) == 6000


def test_only_the_last_chunk_of_a_long_table_has_the_note():
    chunks = laid_out(TextTable, report(table(rows=6000, note="Noted."), title="", longest=None))
    assert [list(chunk.note) for chunk in chunks] == [[], ["Noted."]]


def test_links_follow_their_rows():
    (grid,) = laid_out(TextTable, report(table(rows=3, order=np.array([2, 0, 1]), links=["0.md", "1.md", "2.md"])))
    assert (grid.columns[0].texts, grid.links) == (["row2", "row0", "row1"], ["2.md", "0.md", "1.md"])


def test_names_stay_where_they_fit():
    (grid,) = laid_out(TextTable, report(table(titles=IN_SYMBOLS[:3])))
    assert [each.title for each in grid.columns[1:]] == LONG_NAMES[:3] and not grid.note


def test_symbols_have_a_key_under_their_table():
    (grid,) = laid_out(TextTable, report(table(titles=IN_SYMBOLS)))
    assert grid.columns[10].title == "X10" and f"X10, {LONG_NAMES[9]}" in "".join(grid.note)


def test_symbols_cite_the_table_that_lists_them():
    key = table("describe", titles=[Column("symbol", "Symbol", "text", only="pages")])
    _, grid = laid_out(TextTable, report(key, table(titles=IN_SYMBOLS)))
    assert "".join(grid.note) == "The symbols are those of Table\u00a01."


def test_a_square_table_is_its_own_key():
    (grid,) = laid_out(TextTable, report(table(names=LONG_NAMES, titles=IN_SYMBOLS)))
    assert next(grid.rows)[:2] == ("X1", LONG_NAMES[0]) and not grid.note


def test_a_formula_has_its_numbers_as_text():
    (shown,) = laid_out(Formula, report(formula("a_1 = # + #", -2.5e-8, 100.0)))
    assert inline_formula(row(*shown.terms)) == "a₁ = −2.50×10^(−8) + 100"
