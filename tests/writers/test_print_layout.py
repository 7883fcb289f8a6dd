"""Tables are fitted to a printed page."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from writers.papers import report, table

from pcacli.blocks import Column, Table
from pcacli.writers import print_layout
from pcacli.writers.document import lay_out
from pcacli.writers.elements import TextTable


def laid_out(kind, whole):
    return [element for element in lay_out(whole, print_layout.PRINT) if isinstance(element, kind)]


@pytest.mark.slow
@given(st.integers(1, 200), st.integers(1, 30), st.integers(40, 120), st.booleans())
def test_panels_fit_the_page_and_lose_no_cell(rows, width, room, of_rows):
    (grid,) = laid_out(TextTable, report(table(rows=rows, width=width, of_rows=of_rows)))
    found = {}
    for panel in print_layout.split_into_panels(grid, room):
        assert sum(panel.widths) <= room
        for each, size in zip(panel.table.columns, panel.widths, strict=True):
            assert each.width < size
            if each.is_text:
                names = each.texts
            found |= {(name, each.title): text for name, text in zip(names, each.texts, strict=True) if name}
    names = grid.columns[0].texts
    assert found == {(n, each.title): text for each in grid.columns for n, text in zip(names, each.texts, strict=True)}


@pytest.mark.parametrize(("rows", "width", "heights"), [(15, 2, [15]), (31, 2, [16]), (31, 9, [31]), (99, 2, [36, 14])])
def test_a_long_narrow_table_is_folded_a_page_at_a_time(rows, width, heights):
    (grid,) = laid_out(TextTable, report(table(rows=rows, width=width, of_rows=True)))
    assert [panel.table.n_rows for panel in print_layout.split_into_panels(grid)] == heights


def test_a_further_panel_ends_with_its_last_number():
    columns = [Column("name", "Name", "text"), *(Column(key, key, blank_gaps=True) for key in "ab")]
    part = [np.array(["x", "y", "z"], object), np.ones(3), np.array([1, np.nan, np.nan])]
    (grid,) = laid_out(TextTable, report(Table("t", "T", columns, lambda: [part])))
    assert [panel.table.n_rows for panel in print_layout.split_into_panels(grid, 16)] == [3, 1]


def test_uneven_numbers_leave_room_for_their_points_to_line_up():
    part = [np.array([1234567.8, -15.26, 0.0092])]
    (grid,) = laid_out(TextTable, report(Table("t", "T", [Column("sd", "SD", "measure")], lambda: [part])))
    assert grid.columns[0].texts == ["1234568", "−15.3", "0.0092"]
    assert list(map(len, print_layout.decimal_padding(grid.columns[0]))) == [5, 3, 0]
