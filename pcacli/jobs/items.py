"""The analyses that a batch consists of, each with a name for its output that no other has."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from pcacli.errors import Error
from pcacli.options import Fitting, Reading
from pcacli.readers.dataset import Dataset
from pcacli.readers.groups import Group, Sorted
from pcacli.readers.opening import tabs
from pcacli.readers.ranges import fold
from pcacli.readers.selection import Request
from pcacli.readers.source import Source
from pcacli.readers.table import Table, settled

MOST_GROUPS = 1000
READ_AGAIN_UP_TO = 200_000  # bytes
_RESERVED = re.compile(r"index|scores|con|prn|aux|nul|com\d|lpt\d")

Columns = tuple[tuple[str, str], ...]  # options, each with the column that it names


class Item(NamedTuple):
    title: str
    stem: str
    source: Source | None
    reading: Reading
    failure: str = ""
    one_of_the_sheets: bool = False


def items_of(
    names: Sequence[str], reading: Reading, all_sheets: bool, by: str | None, fitting: Fitting | None
) -> list[Item]:
    """`fitting` is None where a saved model is applied."""
    items = []
    stems = Counter(Path(name).stem.casefold() for name in names)
    for name in names:
        path = Path("stdin" if name == "-" else name)
        stem = f"{path.resolve().parent.name}-{path.stem}" if stems[path.stem.casefold()] > 1 else path.stem
        items.append(Item(name, stem, None, reading))
    items = [each for item in items for each in _guarded(item, _opened)]
    if all_sheets:
        items = [each for item in items for each in _guarded(item, _sheets)]
    if by:
        items = [each for item in items for each in _guarded(item, lambda one: _groups(one, by, fitting))]
    return list(_with_distinct_stems(items))


def _guarded(item: Item, split: Callable[[Item], list[Item]]) -> list[Item]:
    try:
        return [item] if item.failure else split(item)
    except Error as error:
        return [item._replace(failure=str(error))]


def _opened(item: Item) -> list[Item]:
    return [item._replace(source=Source(item.title))]


def _within(item: Item, name: str, reading: Reading) -> Item:
    return Item(f"{item.title} [{name}]", f"{item.stem}-{name}", item.source, reading)


def _sheets(item: Item) -> list[Item]:
    names = [tab.name for tab in tabs(item.source, item.reading) if tab.visible and tab.name]
    return [
        _within(item, name, replace(item.reading, sheet=name))._replace(one_of_the_sheets=True) for name in names
    ] or [item]


def _groups(item: Item, by: str, fitting: Fitting | None) -> list[Item]:
    assert item.source
    columns = {"by": by} | ({"group": fitting.group, "rank_within": fitting.rank_within} if fitting else {})
    asked = item.source, item.reading, tuple(each for each in columns.items() if each[1])
    groups = _surveyed(*asked)[1]
    if len(groups) > MOST_GROUPS:
        raise Error("too-many-groups", file=item.title, count=len(groups), most=MOST_GROUPS)
    items = []
    for group in groups:
        one = _within(item, group, replace(item.reading, where=(*item.reading.where, f"{by}=={group}")))
        # A model reads the file in its own way, and a small file is as quickly read again.
        if fitting and item.source.size > READ_AGAIN_UP_TO:
            one = one._replace(source=Group(item.source, partial(_sorted, *asked), group))
        items.append(one)
    return items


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


def _with_distinct_stems(items: list[Item]) -> Iterator[Item]:
    """Names that any file system takes, and that differ even where it ignores case."""
    taken: set[str] = set()

    def key(stem: str) -> str:
        return re.sub(r"\W", "-", fold(stem))

    for item in items:
        stem = base = re.sub(r'[\x00-\x1f<>:"/\\|?*]', "_", item.stem)[:70].strip(" .") or "report"
        count = 1
        while key(stem) in taken or _RESERVED.fullmatch(key(stem)):
            stem = f"{base}-{(count := count + 1)}"
        taken.add(key(stem))
        yield item._replace(stem=stem)
