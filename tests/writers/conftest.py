"""Each format, read back by another program."""

import pytest
from helpers import made_up

HOSTILE = ["=1+1", "<b>", "a|b", "50%_$x$", "[red]", "a\\b{c}", "&amp;", "*x*"]


@pytest.fixture
def hostile():
    frame = made_up(0, 16, len(HOSTILE)).set_axis(HOSTILE, axis=1)
    frame.set_axis([*HOSTILE, "bell\x07\x1b[2J", *"abcdefg"]).rename_axis("name").to_csv("d.csv")
    return ["report", "d.csv", "--steps", "--clusters", "2", "--composite", "normalized"]
