"""Each format, read back by another program."""

import shlex
import shutil

from helpers import SAMPLE, run

HOSTILE = ["=1+1", "<b>", "a|b", "50%_$x$", "[red]", "a\\b{c}", "&amp;", "*x*"]


def test_the_command_in_a_report_repeats_it():
    shutil.copy(SAMPLE, "my data.xlsx")
    first = run(
        "report",
        "my data.xlsx",
        "--cols",
        "3:",
        "--like",
        "matlab",
        "--correlation",
        "--best",
        "Seed=200:300",
        "--steps",
    ).stdout
    assert run(*shlex.split(first.splitlines()[-1])[1:]).stdout == first
