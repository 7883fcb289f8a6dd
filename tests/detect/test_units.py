"""New and stacked rows are held to the fit's columns and units."""

import pytest
from helpers import UNTIDY, close, run, tables, transformed
from sheets import CLEAN, HEADER, LINES, gives, new_rows, refused, seen, text


def column(*cells):
    return text("name,a,b", *(f"r{n},{cell},{n * n % 5 + 2}.5" for n, cell in enumerate(cells)))


@pytest.mark.parametrize(
    ("fitted", "new"),
    [
        (["5%", "9%", "7%"], "6"),
        (["0.78%", "0.29%", "0.61%"], "0.78"),
        (["50%", "90%", "70%"], "5"),
        (["50", "90", "70"], "60%"),
        (["784", "288", "611"], "784万"),
        (["7万元", "2万元", "6万元"], "70000"),
        (["$7", "$2", "$6"], "$7k"),
        (["7", "2", "6"], "$7k"),
        (["5 kg", "9 kg", "7 kg"], "6000 g"),
        (["5 mW", "9 mW", "7 mW"], "5 MW"),
        (["5 MPa", "9 MPa", "7 MPa"], "5 mPa"),
    ],
)
def test_other_units_are_refused(fitted, new):
    assert "B (a) is in units of" in refused(column(new), request=new_rows(column(*fitted)))
    assert "d2.csv: column B (a)" in refused(column(*fitted), column(*fitted), column(new))


@pytest.mark.parametrize(
    ("fitted", "new", "value"),
    [(["5%", "9%", "7%"], "0.06", 0.06), (["5 kg", "9 kg", "7 kg"], "6 KG", 6), (["5 kg", "9 kg", "7 kg"], "6", 6)],
)
def test_the_same_units_spelled_otherwise_are_read(fitted, new, value):
    assert seen(column(new), request=new_rows(column(*fitted))).values[0, 0] == value


def test_later_files_are_held_to_each_other():
    assert "units of g" in refused(column("5", "9", "7"), column("6 kg"), column("6000 g"))


def test_per_mille_may_follow_per_cent():
    assert seen(column("60‰"), request=new_rows(column("5%", "9%", "7%"))).values[0, 0] == pytest.approx(0.06)


@pytest.mark.parametrize("units", [",inch,inch,inch,inch", ",inch,mm,mm,mm", "Unit,inch,mm,mm,mm"])
def test_another_unit_row_is_refused(units):
    request = new_rows(text(HEADER, ",mm,mm,mm,mm", *LINES))
    assert "units of inch" in refused(text(HEADER, units, *LINES), request=request)
    gives(CLEAN, text(HEADER, *LINES), request=request)


def test_a_unit_row_is_held_to_the_units_in_the_fit_s_cells():
    request = new_rows(column("5 kg", "9 kg", "7 kg"))
    assert "units of g" in refused(text("name,a,b", ",g,m", "x,6000,2", "y,7000,3"), request=request)
    gives([[6, 2], [7, 3]], text("name,a,b", ",(kg),(m)", "x,6,2", "y,7,3"), request=request)


def test_another_year_under_the_names_is_no_other_unit():
    gives(CLEAN, text(HEADER, ",2016" * 4, *LINES), request=new_rows(text(HEADER, ",2015" * 4, *LINES)))


def test_a_field_too_many_is_no_row_name_once_the_names_are_known():
    assert "row 2 has 6 cells" in refused(text(HEADER, LINES[0] + ",9"), request=new_rows(CLEAN))
    as_r_writes = text(HEADER.partition(",")[2], *LINES)
    gives(CLEAN, as_r_writes, request=new_rows(as_r_writes))


@pytest.mark.parametrize(("name", "options"), [("typo.csv", ["--na", "12o.5"]), ("transposed.xlsx", ["--transpose"])])
def test_transform_reads_as_the_fit_did(name, options):
    fitted = tables("fit", UNTIDY / name, *options, "--save", "m.json")["scores"]
    close(transformed("m.json", UNTIDY / name).PC1.dropna(), fitted.PC1)


def test_a_model_s_turn_is_announced_and_can_be_undone():
    expected = tables("fit", UNTIDY / "transposed.xlsx", "--transpose", "--save", "m.json")["scores"].PC1
    assert "--no-transpose" in run("transform", "m.json", UNTIDY / "transposed.xlsx").stderr
    close(transformed("m.json", UNTIDY / "clean.csv", "--no-transpose").PC1, expected)


@pytest.mark.parametrize(
    ("header", "new", "rows"),
    [
        ("name,400,410,420", "name,400,410,420\nx,1,2,3\n", 1),
        ("Zone,400,410,420", "Zone,400,410,420\nx,1,2,3\n", 1),
        ("", "x,10,20,30\ny,4,9,1\n", 2),
        ("name,a,b,c", "name,a,b,c\nx,5,6,9\nMin,1,2,3\nz,,,\n", 3),
    ],
)
def test_a_few_new_rows_all_come_out(header, new, rows):
    request = new_rows(header + "\np,1.5,7,2\nq,3.1,2,9\nr,2.2,4,1\ns,8.4,3,3\n")
    assert len(seen(new, request=request).rows) == rows
