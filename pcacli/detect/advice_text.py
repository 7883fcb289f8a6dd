"""The words for roles, and options spelled so that they work when they are typed as shown."""

import re
from collections.abc import Iterable, Sequence

from pcacli.detect.plan import PlannedTable
from pcacli.detect.policy import Decision, Role
from pcacli.i18n import Message, phrase

MAX_NAMES_IN_AN_OPTION = 4  # A longer run of neighbours is given as a range.
MAX_RUNS_IN_AN_OPTION = 20  # Nobody would copy more, so the option is then only named.

ROLE_NAMES = {
    Role.NUMBER: phrase("role.number"),
    Role.ITEM: phrase("role.item"),
    Role.SERIAL: phrase("role.serial"),
    Role.CODE: phrase("role.code"),
    Role.PERIOD: phrase("role.period"),
    Role.CLASS: phrase("role.class"),
    Role.RESULT: phrase("role.result"),
    Role.PARADATA: phrase("role.paradata"),
    Role.CONTACT: phrase("role.contact"),
    Role.WEIGHT: phrase("role.weight"),
    Role.FILTER: phrase("role.filter"),
    Role.CONSTANT: phrase("role.constant"),
    Role.SPARSE: phrase("role.sparse"),
    Role.CLOCK: phrase("role.clock"),
    Role.FLAG: phrase("role.flag"),
    Role.TEXT: phrase("role.text"),
    Role.EMPTY: phrase("role.empty"),
    Role.SUMMARY: phrase("role.summary"),
    Role.COORDINATE: phrase("role.coordinate"),
    Role.DERIVED: phrase("role.derived"),
    Role.OFF_SCALE: phrase("role.off-scale"),
}


def describe_evidence(decision: Decision) -> Message:
    """Say on which signs a role or a doubt rests."""
    guess = decision.guess
    if not guess or guess.is_certain:
        return ""
    if guess.is_decisive:
        return phrase("evidence.both")
    return phrase("evidence.name") if guess.by_name else phrase("evidence.values")


def shell_quote(word: str) -> str:
    """Quote for any shell, Windows' too, unless the word holds what only POSIX single quotes can protect."""
    if re.fullmatch(r"[\w.:=%/+-]+(?:,[\w.:=%/+-]+)*", word):
        return word
    return "'" + word.replace("'", "'\\''") + "'" if re.search(r'["$`!]', word) else f'"{word}"'


def column_spec(table: PlannedTable, column: int) -> str:
    """Return what names a column in an option: its name, or its number if the name would mean another column."""
    name, finder = table.context.names[column], table.context.finder
    is_clear = name.isprintable() and finder.valid_items([name]) == (name,) and finder.columns([name], "") == [column]
    return name if is_clear else str(column + 1)


def column_option(option: str, table: PlannedTable, columns: Sequence[int]) -> str:
    runs: list[list[int]] = []
    for column in columns:
        if runs and runs[-1][-1] == column - 1:
            runs[-1].append(column)
        else:
            runs.append([column])
    if len(runs) > MAX_RUNS_IN_AN_OPTION:
        return option
    specs = []
    for run in runs:
        if len(run) > MAX_NAMES_IN_AN_OPTION:
            specs.append(f"{column_spec(table, run[0])}:{column_spec(table, run[-1])}")
        else:
            specs += [column_spec(table, column) for column in run]
    return f"{option} {shell_quote(','.join(specs))}"


def gap_options(spellings: Iterable[str]) -> str:
    return " ".join(f"--na={shell_quote(text)}" for text in spellings)
