"""The names of a sheet's columns, as Excel gives them."""

from pcacli.io.cells.sheet import Places, column_index, column_letter


def test_column_letters():
    assert [column_letter(each) for each in (0, 25, 26, 701, 702, 16383)] == ["A", "Z", "AA", "ZZ", "AAA", "XFD"]
    assert all(column_index(column_letter(each)) == each for each in range(800))


def test_a_long_list_of_rows_is_cut_with_no_count():
    rows = [*range(2, 26, 2), *range(30, 60), *range(70, 80)]
    assert str(Places().rows(rows)).endswith("22, 24, …")
