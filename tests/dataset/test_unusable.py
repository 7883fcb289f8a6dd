"""Bad input, bad outputs and interruptions: a short message, the right status, and nothing lost."""

import os
import shutil
import sys
import zipfile

import numpy as np
import openpyxl
import pytest
from helpers import SAMPLE, UNTIDY, capped, process, refusal, written

from pcacli.io import size_limits

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's devices and resource limits")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "is empty"),
        (np.random.default_rng(0).bytes(3000), "binary"),
        (SAMPLE.read_bytes()[:2000], "cut short"),
        (b"\xd0\xcf\x11\xe0" + bytes(600) + "EncryptedPackage".encode("utf-16-le"), "password"),
        (b"a,b\n1,2\n", "at least 2 rows"),
        (b"a\n1\n5\n3\n", "at least 2 numeric columns"),
        (b"a,b\nx,y\nz,w\n", "no table of numbers"),
        (b"a,b\n1e200,2\n3e200,5\n2e200,1\n", "A2 “1e200”"),
        (b"a,b\n1e-200,2\n3e-200,5\n2e-200,1\n", "too small to compute with"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unusable_files(content, words):
    message = refusal("fit", written("input.dat", content))
    assert "input.dat" in message and words in message


def test_what_is_no_data_file():
    assert "no such file" in refusal("fit", "nothing.csv")
    assert "is a folder" in refusal("fit", ".")
    assert "lock file" in refusal("fit", written("~$data.xls", "x"))


def test_bad_values_are_named_by_cell():
    assert "B5 in Output" in refusal("fit", UNTIDY / "clean.csv", "--log", "Output")
    assert "E5 (Balance)" in refusal("fit", UNTIDY / "clean.csv", "--weights", "Balance")
    assert "constant" in refusal("fit", UNTIDY / "constant.csv", "--target", "Rate")


@pytest.mark.slow
@linux_only
def test_limits_hold_under_a_cap_on_memory_and_time():
    with zipfile.ZipFile(shutil.copy(SAMPLE, "bomb.xlsx"), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/more.xml", "")
        archive.getinfo("xl/more.xml").file_size = size_limits.UNPACKED_WORKBOOK + 1
    book = openpyxl.load_workbook(SAMPLE)
    book.active["CA1048576"] = "stray"
    book.save("stray.xlsx")
    written("line.csv", b"1" * (size_limits.LINE_BYTES * 2))
    written("wide.csv", (b"1," * (size_limits.COLUMNS + 1) + b"1\n") * 3)
    settings = {
        "preexec_fn": capped("RLIMIT_DATA", 700_000_000),
        "timeout": 60,
        "env": os.environ | {"OPENBLAS_NUM_THREADS": "1"},
    }
    for name in ("bomb.xlsx", "line.csv", "wide.csv"):
        done = process("fit", name, **settings)
        assert done.returncode == 1 and "the limit of" in done.stderr
    assert "18 rows" in process("fit", "stray.xlsx", **settings).stdout
