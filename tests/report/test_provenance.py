"""What makes a report repeatable."""

import re
import shlex
import shutil
from pathlib import Path

from helpers import SAMPLE, run


def test_the_command_in_a_report_repeats_it():
    shutil.copy(SAMPLE, "my data.xlsx")
    options = ["--cols", "3:", "--like", "matlab", "--correlation", "--best", "Seed=200:300", "--steps"]
    first = run("report", "my data.xlsx", *options, "--title", "A study", "--format", "md").stdout
    (command,) = re.findall("^pcacli (report .*)", first, re.M)
    assert run(*shlex.split(command), "--format", "md").stdout == first


def test_no_folder_is_named():
    Path("private").mkdir()
    shutil.copy(SAMPLE, "private")
    assert "private" not in run("report", Path("private", SAMPLE.name).resolve(), "--format", "md").stdout
