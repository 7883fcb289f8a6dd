"""Saved models, and `transform`."""

import pytest
from helpers import UNTIDY, close, refusal, run, tables, transformed, written


@pytest.mark.parametrize(("name", "options"), [("typo.csv", ["--na", "12o.5"]), ("transposed.xlsx", ["--transpose"])])
def test_transform_reads_as_the_fit_did(name, options):
    fitted = tables("fit", UNTIDY / name, *options, "--save", "m.json")["scores"]
    close(transformed("m.json", UNTIDY / name).PC1.dropna(), fitted.PC1)


@pytest.mark.parametrize(
    ("fitted", "new", "words"),
    [
        ("a,b\n5%,2\n9%,7\n7%,3\n", "a,b\n6,4\n", "units of"),
        ("a,b\n5 kg,2\n9 kg,7\n7 kg,3\n", "a,b\n6000 g,4\n", "units of g"),
    ],
)
def test_new_rows_are_held_to_the_fit_s_marks_and_units(fitted, new, words):
    run("fit", written("old.csv", fitted), "--save", "m.json")
    assert words in refusal("transform", "m.json", written("new.csv", new))
    assert words in refusal("fit", "old.csv", "new.csv")


@pytest.mark.parametrize(
    ("header", "new", "rows"),
    [
        ("name,400,410,420", "name,400,410,420\nx,1,2,3\n", 1),
        ("", "x,10,20,30\ny,4,9,1\n", 2),
        ("name,a,b,c", "name,a,b,c\nx,5,6,9\nMin,1,2,3\nz,,,\n", 3),
    ],
)
def test_a_few_new_rows_all_come_out(header, new, rows):
    run(
        "fit",
        written("old.csv", header + "\np,1.5,7,2\nq,3.1,2,9\nr,2.2,4,1\ns,8.4,3,3\n"),
        "--save",
        "m.json",
    )
    assert len(transformed("m.json", written("new.csv", new))) == rows
