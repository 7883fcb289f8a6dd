"""The files that a run reads: which the user's names mean, and how one is told from another."""

import glob
import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from pcacli.errors import UsageError
from pcacli.options import Options

STDIN = "-"
Identity = tuple[int, int] | str


def at_home(name: str) -> str:
    """With `~` spelled out, which Windows' shells and config files leave undone. Nobody's home stays as it is."""
    if name != "~" and not re.match(r"~[\w.-]*[/\\]", name):
        return name
    return os.path.expanduser(name)  # noqa: PTH111  Path's would raise, and drop a folder's closing slash


def is_pattern(name: str) -> bool:
    return any(char in name for char in "*?[") and not os.path.lexists(name)


def expanded(names: Sequence[str]) -> list[str]:
    """The files that the names mean, each once. Globs are expanded here too, since Windows' shells leave them be."""
    found = [file for name in names for file in _matches(at_home(name))]
    if found.count(STDIN) > 1:
        raise UsageError("stdin-twice")
    distinct: dict[Identity, str] = {}
    for name in found:
        # A glob also catches the lock file of a workbook that is open in Excel.
        if not Path(name).name.startswith("~$"):
            distinct.setdefault(identity(name), name)
    return list(distinct.values()) or found


def _matches(name: str) -> list[str]:
    if not is_pattern(name):
        return [name]
    return sorted(filter(os.path.isfile, glob.glob(name, recursive=True))) or [name]  # noqa: PTH207


def named_in(options: Options) -> list[str]:
    """The files that options name for reading."""
    from pcacli.dataset.opening import joined_file

    names = options.job.config, options.display.template, options.display.style, joined_file(options.reading.join)
    return [at_home(name) for name in names if name]


def identity(path: Path | str) -> Identity:
    """The same for every path to one file, be it a link, another spelling or a redirected stdin."""
    with suppress(OSError):
        status = os.fstat(0) if path == STDIN else Path(path).stat()
        if status.st_ino:
            return status.st_dev, status.st_ino
    return os.path.normcase(os.path.realpath(path))


def identities(names: Iterable[str]) -> frozenset[Identity]:
    return frozenset(identity(name) for name in names if name)
