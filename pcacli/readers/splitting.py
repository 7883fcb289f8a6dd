"""One input as several: its sheets, or its groups of rows."""

from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain

from pcacli.options import Fitting, Reading
from pcacli.readers.dataset import Dataset
from pcacli.readers.groups import Group, Sorted
from pcacli.readers.opening import Input, tabs
from pcacli.readers.selection import Request
from pcacli.readers.source import Source
from pcacli.readers.table import Table, settled

READ_AGAIN_UP_TO = 200_000  # bytes
Columns = tuple[tuple[str, str], ...]  # options, each with the column that it names


def sheet_names(data: Input, reading: Reading) -> list[str]:
    """Of the visible sheets."""
    return [tab.name for tab in tabs(data, reading) if tab.visible and tab.name]


def group_inputs(
    source: Source, reading: Reading, by: str, fitting: Fitting | None
) -> dict[str, tuple[Source, Reading]]:
    """For each value of the column `by`, what to read for its rows. `fitting` is None beside a saved model."""
    columns = {"by": by} | ({"group": fitting.group, "rank_within": fitting.rank_within} if fitting else {})
    asked = source, reading, tuple(each for each in columns.items() if each[1])
    # A model reads the file in its own way, and a small file is as quickly read again.
    sorts = fitting and source.size > READ_AGAIN_UP_TO
    return {
        name: (
            Group(source, partial(_sorted, *asked), name) if sorts else source,
            replace(reading, where=(*reading.where, f"{by}=={name}")),
        )
        for name in _surveyed(*asked)[1]
    }


# Only the file at hand is remembered, so that memory and open files do not grow with the batch.
@lru_cache(1)
def _surveyed(source: Source, reading: Reading, columns: Columns) -> tuple[Table, list[str]]:
    """The table, and the names of its groups."""
    dataset = Dataset([source], reading, Request({option: (name,) for option, name in columns}, keep_constants=True))
    groups = settled(lambda: dict.fromkeys(chain.from_iterable(each.side["by"].tolist() for each in dataset.chunks())))
    return dataset.first, list(groups)


@lru_cache(1)
def _sorted(source: Source, reading: Reading, columns: Columns) -> Sorted:
    return Sorted(_surveyed(source, reading, columns)[0])
