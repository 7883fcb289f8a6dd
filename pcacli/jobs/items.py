"""The analyses that a batch consists of, each with a name for its output that no other has."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from pcacli.dataset.groups import group_inputs
from pcacli.dataset.opening import sheet_names
from pcacli.errors import Error
from pcacli.i18n import printable
from pcacli.io.source import Source
from pcacli.jobs.inputs import STDIN
from pcacli.jobs.subject import Subject
from pcacli.options import ReadOptions

MOST_GROUPS = 1000
_LONGEST_STEM = 70  # characters, of up to three bytes each
_RESERVED = re.compile(r"index|scores|con|prn|aux|nul|com\d|lpt\d")


class Item(NamedTuple):
    """One analysis: of a file, or of one of its sheets or groups."""

    path: str  # as it was typed
    file: str  # from the folder that all the inputs share, so that no report tells where they lie
    stem: str  # of its output
    reading: ReadOptions
    source: Source | None = None
    parts: tuple[str, ...] = ()  # its sheet, its group or both
    name: str = ""  # for sentences and figures
    failure: str = ""

    @property
    def title(self) -> str:
        return " ".join([self.file, *(f"[{part}]" for part in self.parts)])


def items_of(paths: Sequence[str], subject: Subject) -> list[Item]:
    job, files = subject.options.job, _from_common_folder(paths)
    stems = Counter(file.stem.casefold() for file in files)
    items = []
    for path, file in zip(paths, files, strict=True):
        stem = file.stem if stems[file.stem.casefold()] == 1 else "-".join(file.with_suffix("").parts)
        items.append(Item(path, str(file), stem, subject.options.reading))
    items = _split(items, lambda item: [item._replace(source=Source(item.path))])
    if job.all_sheets:
        items = _split(items, _sheets)
    if job.by:
        items = _split(items, lambda item: _groups(item, subject))
    return [
        item._replace(name=name) for item, name in zip(_with_distinct_stems(items), _short_names(items), strict=True)
    ]


def _short_names(items: Sequence[Item]) -> list[str]:
    """`March` for `March.xlsx`, or for a sheet of the only file."""
    files = {item.file for item in items}
    bare = {file: file.removesuffix(PurePosixPath(file).suffix) for file in files}
    if len(set(bare.values())) < len(files):
        return [item.title for item in items]
    if len(files) == 1 and all(item.parts for item in items):
        return [" ".join(item.parts) for item in items]
    return [" ".join([bare[item.file], *item.parts]) for item in items]


def shared_start(sequences: Sequence[Sequence[str]]) -> int:
    """The number of words that all begin with."""
    return len(list(takewhile(lambda words: len(set(words)) == 1, zip(*sequences, strict=False))))


def _from_common_folder(paths: Sequence[str]) -> list[PurePosixPath]:
    folders = {path: Path(os.path.abspath(path)).parent.parts for path in paths if path != STDIN}  # noqa: PTH100
    shared = max(1, shared_start(list(folders.values())))  # two drives share nothing

    def relative(path: str) -> PurePosixPath:
        if path == STDIN:
            return PurePosixPath("stdin")
        return PurePosixPath(*map(printable, (*folders[path][shared:], Path(path).name or path)))

    return list(map(relative, paths))


def _split(items: list[Item], split: Callable[[Item], list[Item]]) -> list[Item]:
    found = []
    for item in items:
        try:
            found += [item] if item.failure else split(item)
        except Error as error:
            found.append(item._replace(failure=str(error)))
    return found


def _part(item: Item, name: str, reading: ReadOptions, source: Source) -> Item:
    return item._replace(stem=f"{item.stem}-{name}", reading=reading, source=source, parts=(*item.parts, name))


def _sheets(item: Item) -> list[Item]:
    assert item.source
    names = sheet_names(item.source, item.reading)
    return [_part(item, name, replace(item.reading, sheet=name), item.source) for name in names] or [item]


def _groups(item: Item, subject: Subject) -> list[Item]:
    assert item.source
    fitting = None if subject.model else subject.options.fitting
    try:
        groups = group_inputs(item.source, item.reading, subject.options.job.by, fitting)
    except Error as error:
        if item.parts and error.code == "no-table":
            return [item]  # to be skipped as any cover sheet is
        raise
    if len(groups) > MOST_GROUPS:
        raise Error("too-many-groups", file=item.title, count=len(groups), most=MOST_GROUPS)
    return [_part(item, name, reading, source) for name, (source, reading) in groups.items()]


def _with_distinct_stems(items: list[Item]) -> Iterator[Item]:
    """Names that any file system takes, and that differ even where it ignores case."""
    taken: set[str] = set()

    def key(stem: str) -> str:
        return re.sub(r"\W", "-", unicodedata.normalize("NFKC", stem).casefold())

    for item in items:
        stem = base = re.sub(r'[\x00-\x1f<>:"/\\|?*]', "_", item.stem)[:_LONGEST_STEM].strip(" .") or "report"
        count = 1
        while key(stem) in taken or _RESERVED.fullmatch(key(stem)):
            count += 1
            stem = f"{base}-{count}"
        taken.add(key(stem))
        yield item._replace(stem=stem)
