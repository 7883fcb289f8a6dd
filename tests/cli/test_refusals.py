"""Options that cannot be met get a short message and the right exit status."""

import pytest
from helpers import USARRESTS, refusal


@pytest.mark.parametrize(
    ("options", "status", "words"),
    [
        (["-k", "9"], 2, "at most 4"),
        (["-k", "150%"], 2, "85%"),
        (["-k", "cv"], 2, "--target"),
        (["--clusters", "51"], 2, "50 rows"),
        (["--best", "Murder=9:3"], 2, "Swap"),
        (["--target", "name"], 1, "text"),
        (["--log", "name"], 2, "not among the indicators"),
        (["-t", "nosuch"], 2, "variance"),
        (["-t", "regression"], 2, "--target"),
        (["-t", "scores", "-t", "variance", "--format", "csv"], 2, "one table"),
        (["-o", "out.xyz"], 2, ".docx"),
        (["--from-matrix", "50"], 1, "square"),
        (["--from-matrix", "50", "--clusters", "2"], 2, "needs the rows"),
    ],
)
def test_options_that_cannot_be_met(options, status, words):
    assert words in refusal("fit", USARRESTS, *options, status=status)
