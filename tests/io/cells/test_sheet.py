"""The names of a sheet's columns, as Excel gives them."""

from pcacli.io.cells.sheet import column_index, column_letter


def test_column_letters():
    assert [column_letter(each) for each in (0, 25, 26, 701, 702, 16383)] == ["A", "Z", "AA", "ZZ", "AAA", "XFD"]
    assert all(column_index(column_letter(each)) == each for each in range(800))
