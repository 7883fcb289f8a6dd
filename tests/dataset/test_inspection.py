"""`pcacli inspect`: the roles that it shows, and the command that it suggests."""

import shlex

import numpy as np
import openpyxl
import pytest
from helpers import UNTIDY, run
from sheets import CLEAN, items, saved

GAPPY = CLEAN.mask(np.arange(12)[:, None] % 4 == np.arange(4))
SKIPPED = items()
SKIPPED.iloc[[3, 9], [1, 2]] = -3, 99


def suggested(*arguments):
    lines = run("inspect", *arguments).stdout.splitlines()
    return next((shlex.split(line)[1:] for line in lines if line.startswith("pcacli fit")), None)


@pytest.mark.parametrize(
    ("content", "option"),
    [
        (UNTIDY / "typo.csv", "--na"),
        (UNTIDY / "ambiguous.csv", "--decimal"),
        (UNTIDY / "detection-limit.csv", "--below-limit"),
        (UNTIDY / "never-calculated.xlsx", "--except"),
        (GAPPY, "--missing"),
        (GAPPY.to_csv().replace("1509.91", "x").replace("750.48", "<1"), "--missing"),
        (SKIPPED, "--na"),
        (CLEAN.reset_index().melt("Region"), "--pivot"),
        (CLEAN[["Output"]].assign(Year=range(2001, 2013)), "--cols"),
    ],
    ids=lambda value: value if str(value).startswith("--") else "",
)
def test_the_suggested_command_runs(content, option):
    command = suggested(saved(content))
    assert option in command
    run(*command)


def test_a_file_named_like_an_option():
    run(*suggested("--", saved(CLEAN, "-b.csv")))


def test_no_command_is_suggested_where_only_the_user_can_know():
    for content in (CLEAN.corr().rename_axis("name"), items().map(lambda code: "abcde"[code - 1])):
        assert suggested(saved(content)) is None


def test_roles_are_shown_with_their_reasons():
    path = saved(CLEAN.assign(group=[1, 2, 3] * 4, coastal=[0, 0, 1] * 4, pay=CLEAN.Output[::-1].to_numpy()))
    lines = run("inspect", path, "--except", "pay", "--format", "csv").stdout.splitlines()
    assert lines[-3:] == [
        "F,group,class,0,by its name and its values",
        "G,coastal,indicator,0,may be a class (by its values)",
        "H,pay,excepted,0,",
    ]


def test_empty_sheets_are_not_offered():
    book = openpyxl.load_workbook(path := saved([list(CLEAN), *CLEAN.to_numpy().tolist()]))
    book.create_sheet("Blank")["C3"].number_format = "0.00"
    book.save(path)
    assert "--sheet" not in run("fit", path).stderr
    assert "empty" in run("inspect", path).stdout
    book.create_sheet("Notes")["A1"] = "made up"
    book.save(path)
    assert "another: Notes" in run("fit", path).stderr
