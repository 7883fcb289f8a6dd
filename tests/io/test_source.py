"""Bytes that can be read again."""

import gzip
import io
import os
import pickle
import shutil
import sys
from pathlib import Path

import pytest
from helpers import UNTIDY, refusal, run

from pcacli.io.source import Source

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's file names and links")


@linux_only
@pytest.mark.parametrize("name", ["title.xlsx", "spss.sav", "table.parquet", "matlab.mat"])
def test_a_name_that_is_not_utf8(name):
    copy = shutil.copy(UNTIDY / name, os.fsdecode(b"bad\xff"))
    assert run("fit", copy, "--format", "csv").stdout == run("fit", UNTIDY / name, "--format", "csv").stdout


@linux_only
def test_a_loop_of_links_is_unreadable():
    Path("loop").symlink_to("loop")
    assert "cannot be read" in refusal("fit", "loop")


def test_another_process_can_read_a_pipe_or_a_packed_file(monkeypatch):
    content = (UNTIDY / "clean.csv").read_bytes()
    Path("d.gz").write_bytes(gzip.compress(content))
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(content))))
    for source in (Source("-"), Source("d.gz")):
        other = pickle.loads(pickle.dumps(source))
        assert (other.read_bytes(), other.checksum) == (content, source.checksum)
