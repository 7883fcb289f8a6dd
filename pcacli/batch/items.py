"""The items of a batch: one analysis for each file, sheet or group, each with an output name of its own."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from pcacli.dataset.by_group import group_inputs
from pcacli.dataset.opening import sheet_names
from pcacli.errors import Error
from pcacli.i18n import printable
from pcacli.io.paths import STDIN
from pcacli.io.source import Source
from pcacli.options import Options, ReadOptions

MAX_GROUPS = 1000
_MAX_STEM_LENGTH = 70  # A character may take three of the 255 bytes that a file name may have.
_RESERVED_STEMS = re.compile(r"index|scores|con|prn|aux|nul|com\d|lpt\d")


class Item(NamedTuple):
    """One analysis, of a file or of one of its sheets or groups."""

    path: str  # This is the path as it was typed.
    file: str  # This starts below the folder that all inputs share, so that no report shows that folder.
    stem: str  # The item's output has this name.
    reading: ReadOptions
    source: Source | None = None
    parts: tuple[str, ...] = ()  # These name its sheet, its group, or both.
    name: str = ""  # Sentences use this short name.
    error: str = ""

    @property
    def title(self) -> str:
        return " ".join([self.file, *(f"[{part}]" for part in self.parts)])


def list_items(paths: Sequence[str], options: Options, has_model: bool) -> list[Item]:
    job, files = options.job, _relative_to_common_folder(paths)
    stems = Counter(file.stem.casefold() for file in files)
    items = []
    for path, file in zip(paths, files, strict=True):
        stem = file.stem if stems[file.stem.casefold()] == 1 else "-".join(file.with_suffix("").parts)
        items.append(Item(path, str(file), stem, options.reading))
    items = _split(items, lambda item: [item._replace(source=Source(item.path))])
    if job.all_sheets:
        items = _split(items, _split_by_sheet)
    if job.by:
        items = _split(items, lambda item: _split_by_group(item, options, has_model))
    return [
        item._replace(name=name) for item, name in zip(_with_distinct_stems(items), _short_names(items), strict=True)
    ]


def _short_names(items: Sequence[Item]) -> list[str]:
    """Return `March` for `March.xlsx`, or for a sheet called March in the only file."""
    files = {item.file for item in items}
    stems = {file: file.removesuffix(PurePosixPath(file).suffix) for file in files}
    if len(set(stems.values())) < len(files):
        return [item.title for item in items]
    if len(files) == 1 and all(item.parts for item in items):
        return [" ".join(item.parts) for item in items]
    return [" ".join([stems[item.file], *item.parts]) for item in items]


def common_prefix_length(sequences: Sequence[Sequence[str]]) -> int:
    return len(list(takewhile(lambda words: len(set(words)) == 1, zip(*sequences, strict=False))))


def _relative_to_common_folder(paths: Sequence[str]) -> list[PurePosixPath]:
    folders = {path: Path(os.path.abspath(path)).parent.parts for path in paths if path != STDIN}  # noqa: PTH100
    shared = max(1, common_prefix_length(list(folders.values())))  # Paths on two drives share nothing.

    def relative(path: str) -> PurePosixPath:
        if path == STDIN:
            return PurePosixPath("stdin")
        return PurePosixPath(*map(printable, (*folders[path][shared:], Path(path).name or path)))

    return list(map(relative, paths))


def _split(items: list[Item], split: Callable[[Item], list[Item]]) -> list[Item]:
    result = []
    for item in items:
        try:
            result += [item] if item.error else split(item)
        except Error as error:
            result.append(item._replace(error=str(error)))
    return result


def _part(item: Item, name: str, reading: ReadOptions, source: Source) -> Item:
    return item._replace(stem=f"{item.stem}-{name}", reading=reading, source=source, parts=(*item.parts, name))


def _split_by_sheet(item: Item) -> list[Item]:
    assert item.source
    names = sheet_names(item.source, item.reading)
    return [_part(item, name, replace(item.reading, sheet=name), item.source) for name in names] or [item]


def _split_by_group(item: Item, options: Options, has_model: bool) -> list[Item]:
    assert item.source
    fitting = None if has_model else options.fitting
    try:
        groups = group_inputs(item.source, item.reading, options.job.by, fitting)
    except Error as error:
        if item.parts and error.code == "no-table":
            return [item]  # It will be skipped, as any cover sheet is.
        raise
    if len(groups) > MAX_GROUPS:
        raise Error("too-many-groups", file=item.title, count=len(groups), most=MAX_GROUPS)
    return [_part(item, name, reading, source) for name, (source, reading) in groups.items()]


def _with_distinct_stems(items: list[Item]) -> Iterator[Item]:
    """Give the items stems that every file system accepts, and that differ even if case is ignored."""
    taken: set[str] = set()

    def key(stem: str) -> str:
        return re.sub(r"\W", "-", unicodedata.normalize("NFKC", stem).casefold())

    for item in items:
        stem = base = re.sub(r'[\x00-\x1f<>:"/\\|?*]', "_", item.stem)[:_MAX_STEM_LENGTH].strip(" .") or "report"
        count = 1
        while key(stem) in taken or _RESERVED_STEMS.fullmatch(key(stem)):
            count += 1
            stem = f"{base}-{count}"
        taken.add(key(stem))
        yield item._replace(stem=stem)
