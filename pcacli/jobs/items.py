"""The analyses that a batch consists of, each with a name for its output that no other has."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pcacli.errors import Error
from pcacli.options import Fitting, Reading
from pcacli.readers import Source, group_inputs, sheet_names

MOST_GROUPS = 1000
_RESERVED = re.compile(r"index|scores|con|prn|aux|nul|com\d|lpt\d")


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
    names = sheet_names(item.source, item.reading)
    return [
        _within(item, name, replace(item.reading, sheet=name))._replace(one_of_the_sheets=True) for name in names
    ] or [item]


def _groups(item: Item, by: str, fitting: Fitting | None) -> list[Item]:
    assert item.source
    groups = group_inputs(item.source, item.reading, by, fitting)
    if len(groups) > MOST_GROUPS:
        raise Error("too-many-groups", file=item.title, count=len(groups), most=MOST_GROUPS)
    return [_within(item, name, reading)._replace(source=source) for name, (source, reading) in groups.items()]


def _with_distinct_stems(items: list[Item]) -> Iterator[Item]:
    """Names that any file system takes, and that differ even where it ignores case."""
    taken: set[str] = set()

    def key(stem: str) -> str:
        return re.sub(r"\W", "-", unicodedata.normalize("NFKC", stem).casefold())

    for item in items:
        stem = base = re.sub(r'[\x00-\x1f<>:"/\\|?*]', "_", item.stem)[:70].strip(" .") or "report"
        count = 1
        while key(stem) in taken or _RESERVED.fullmatch(key(stem)):
            stem = f"{base}-{(count := count + 1)}"
        taken.add(key(stem))
        yield item._replace(stem=stem)
