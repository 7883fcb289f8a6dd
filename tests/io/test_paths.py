"""Unusual file names, and one file under several names."""

import os
import shutil
import sys
from pathlib import Path

import pytest
from helpers import DATA, USARRESTS, made_up, run, tables

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's devices and resource limits")


@linux_only
@pytest.mark.parametrize("format", ["csv", "json", "md", "html", "xlsx", "docx"])
@pytest.mark.slow
def test_a_file_name_that_is_not_utf_8(format):
    shutil.copy(USARRESTS, name := os.fsdecode(b"bad\xff.csv"))
    run("report", name, DATA / "swiss.csv", "-t", "variance", "-o", "out/", "--format", format)
    assert Path(f"out/index.{format}").exists() and len(list(Path("out").iterdir())) == 3
    run("report", name, "--cols", "2:3", "--dpi", 30, "-o", "one/", "--format", format)


@linux_only
def test_such_a_name_among_many_stacked_rows():
    for name in ("a.csv", os.fsdecode(b"b\xff.csv")):
        made_up(0, 5000).to_csv(name, index=False)
    assert ",b?.csv," in run("fit", "*.csv", "-t", "scores", "--format", "csv").stdout


def test_one_file_named_in_two_ways_is_read_once():
    shutil.copy(USARRESTS, "d.csv")
    os.link("d.csv", "hard.csv")
    assert tables("fit", "d.csv", "./d.csv", Path("d.csv").absolute(), "*.csv")["summary"].rows_used[0] == 50
