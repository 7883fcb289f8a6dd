"""CSV and JSON are read back by pandas."""

import io
from pathlib import Path

import pandas as pd
import pytest
from helpers import DATA, made_up, run, tables

import pcacli


def test_text_stays_text_in_csv(hostile):
    header, first = run("fit", "d.csv", "-t", "standardized", "--format", "csv").stdout.splitlines()[:2]
    assert header.startswith("label,row,'=1+1,<b>") and first.startswith("'=1+1,2,") and "'-" not in first


@pytest.mark.slow
@pytest.mark.parametrize("rows", [30, 9000])
def test_csv_and_json_carry_full_precision_for_few_rows_and_many(rows):
    frame = made_up(0, rows).rename(lambda n: f"=r{n}").rename(columns={"v0": "label"})
    frame.rename_axis("name").to_csv("d.csv")
    expected = pcacli.fit("d.csv")["standardized"].to_numpy()
    as_csv = pd.read_csv(io.StringIO(run("fit", "d.csv", "-t", "standardized", "--format", "csv").stdout), dtype=str)
    as_json = tables("fit", "d.csv", names=["standardized"])["standardized"]
    for found, label in ((as_csv, "'=r0"), (as_json, "=r0")):
        assert list(found.columns[:3]) == ["label", "row", "label (2)"] and found.label[0] == label
        assert (found.iloc[:, 2:].map(float).to_numpy() == expected).all()


def test_a_csv_file_with_chinese_opens_in_excel():
    run("fit", DATA / "investment.csv", "-t", "loadings", "-t", "variance", "-o", "out/", "--format", "csv")
    assert Path("out/loadings.csv").read_bytes().startswith(b"\xef\xbb\xbfindicator")
    assert Path("out/variance.csv").read_bytes().startswith(b"component")
