"""What a document shows, numbers and cites, whatever its format."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from writers.papers import chart, citing, report, table

from pcacli.blocks import Column, Section, Table, Text
from pcacli.blocks.formulas import Formula, formula, row
from pcacli.i18n import use_language
from pcacli.writers import print_layout
from pcacli.writers.document import lay_out
from pcacli.writers.elements import Citation, Heading, Note, Paragraph, TextTable
from pcacli.writers.typography import inline_formula, styled_runs, wrap_text

LONG_NAMES = [f"Total expenditure on commodity number {number}" for number in range(1, 11)]
IN_SYMBOLS = [Column(name, name, short=f"X{number}") for number, name in enumerate(LONG_NAMES, 1)]


def laid_out(kind, whole, medium=print_layout.PRINT, notices=None):
    return [piece for piece in lay_out(whole, medium, notices) if isinstance(piece, kind)]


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
    grid, note = laid_out(TextTable | Note, report(table("ranking", 2001, order=order)), notices=notices)
    assert grid.columns[0].texts == [f"row{number}" for number in order[:30]]
    assert note.text == "The first 30 of 2,001 rows are shown."
    assert "-t ranking" in notices[0].message


def test_tables_that_were_asked_for_are_never_cut():
    assert sum(grid.n_rows for grid in laid_out(TextTable, report(table(rows=6000), title="", longest=None))) == 6000


def test_links_follow_their_rows():
    (grid,) = laid_out(TextTable, report(table(rows=3, order=np.array([2, 0, 1]), links=["0.md", "1.md", "2.md"])))
    assert (grid.columns[0].texts, grid.links) == (["row2", "row0", "row1"], ["2.md", "0.md", "1.md"])


def test_names_stay_where_they_fit():
    (grid,) = laid_out(TextTable | Note, report(table(titles=IN_SYMBOLS[:3])))
    assert [each.title for each in grid.columns[1:]] == LONG_NAMES[:3]


def test_symbols_have_a_key_under_their_table():
    grid, note = laid_out(TextTable | Note, report(table(titles=IN_SYMBOLS)))
    assert grid.columns[10].title == "X10" and f"X10, {LONG_NAMES[9]}" in note.text


def test_symbols_cite_the_table_that_lists_them():
    key = table("describe", titles=[Column("symbol", "Symbol", "text", only="pages")])
    assert laid_out(Note, report(key, table(titles=IN_SYMBOLS)))[0].text == "The symbols are those of Table\u00a01."


def test_a_square_table_is_its_own_key():
    (grid,) = laid_out(TextTable | Note, report(table(names=LONG_NAMES, titles=IN_SYMBOLS)))
    assert next(grid.rows)[:2] == ("X1", LONG_NAMES[0])


def test_a_formula_has_its_numbers_as_text():
    (shown,) = laid_out(Formula, report(formula("a_1 = # + #", -2.5e-8, 100.0)))
    assert inline_formula(row(*shown.terms)) == "a₁ = −2.50×10^(−8) + 100"


@given(st.integers(1, 200), st.integers(1, 30), st.integers(40, 120), st.booleans())
def test_panels_fit_the_page_and_lose_no_cell(rows, width, room, of_rows):
    (grid,) = laid_out(TextTable, report(table(rows=rows, width=width, of_rows=of_rows)))
    found = {}
    for panel in print_layout.split_into_panels(grid, room):
        assert sum(panel.widths) <= room
        for each, size in zip(panel.grid.columns, panel.widths, strict=True):
            assert each.width < size
            if each.is_text:
                names = each.texts
            found |= {(name, each.title): text for name, text in zip(names, each.texts, strict=True) if name}
    names = grid.columns[0].texts
    assert found == {(n, each.title): text for each in grid.columns for n, text in zip(names, each.texts, strict=True)}


@pytest.mark.parametrize(("rows", "width", "heights"), [(15, 2, [15]), (31, 2, [16]), (31, 9, [31]), (99, 2, [36, 14])])
def test_a_long_narrow_table_is_folded_a_page_at_a_time(rows, width, heights):
    (grid,) = laid_out(TextTable, report(table(rows=rows, width=width, of_rows=True)))
    assert [panel.grid.n_rows for panel in print_layout.split_into_panels(grid)] == heights


def test_a_further_panel_ends_with_its_last_number():
    columns = [Column("name", "Name", "text"), *(Column(key, key, blank_gaps=True) for key in "ab")]
    part = [np.array(["x", "y", "z"], object), np.ones(3), np.array([1, np.nan, np.nan])]
    (grid,) = laid_out(TextTable, report(Table("t", "T", columns, lambda: [part])))
    assert [panel.grid.n_rows for panel in print_layout.split_into_panels(grid, 16)] == [3, 1]


def test_uneven_numbers_leave_room_for_their_points_to_line_up():
    part = [np.array([1234567.8, -15.26, 0.0092])]
    (grid,) = laid_out(TextTable, report(Table("t", "T", [Column("sd", "SD", "measure")], lambda: [part])))
    assert grid.columns[0].texts == ["1234568", "−15.3", "0.0092"]
    assert list(map(len, print_layout.decimal_padding(grid.columns[0]))) == [5, 3, 0]


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("ZX₁₂ and CO₂", "ZX:italic 12:sub 2:sub"),
        ("F(2, 339) = 12.3, p < 0.001, R² = 0.9", "F:italic p:italic R:italic"),
        ("9.2×10⁻⁷ m²", "−7:sup"),
        ("经 F 检验，第 i 个 λ 与维生素 C 和一百米 s 无关", "F:italic i:italic λ:italic"),
        ("group = 3, a plan, Vitamin F, don't test", ""),
    ],
)
def test_statistics_are_set_as_a_journal_sets_them(text, marked):
    assert [f"{each.text}:{each.style}" for each in styled_runs(text) if each.style] == marked.split()


def test_a_line_never_parts_a_citation_or_begins_with_a_stop():
    assert wrap_text("See Table\u00a012 now", 10) == ["See", "Table\u00a012", "now"]
    with use_language("zh"):
        assert wrap_text("由此可见，表\u00a04 很好。", 9) == ["由此可", "见，表\u00a04", "很好。"]
