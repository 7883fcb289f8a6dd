"""The files that the user's names refer to."""

import glob
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from pcacli.errors import UsageError

STDIN = "-"
FileId = tuple[int, int] | str


def expand_home(name: str) -> str:
    """Expand `~`, which Windows' shells and config files leave as it is."""
    if name != "~" and not re.match(r"~[\w.-]*[/\\]", name):
        return name
    # `Path.expanduser` would raise for an unknown user, and would drop a folder's closing slash.
    return os.path.expanduser(name)  # noqa: PTH111


def is_glob(name: str) -> bool:
    return any(char in name for char in "*?[") and not os.path.lexists(name)


def expand_paths(names: Sequence[str]) -> list[str]:
    """Return each file once. Globs are expanded here, because Windows' shells do not expand them."""
    paths = [path for name in names for path in _expand_glob(expand_home(name))]
    if paths.count(STDIN) > 1:
        raise UsageError("stdin-twice")
    distinct: dict[FileId, str] = {}
    for path in paths:
        # A glob also catches the lock file of a workbook that is open in Excel.
        if not Path(path).name.startswith("~$"):
            distinct.setdefault(file_id(path), path)
    return list(distinct.values()) or paths


def _expand_glob(name: str) -> list[str]:
    if not is_glob(name):
        return [name]
    return sorted(filter(os.path.isfile, glob.glob(name, recursive=True))) or [name]  # noqa: PTH207


def file_id(path: Path | str) -> FileId:
    """Return a key that every path to one file shares, be it a link, another spelling or a redirected stdin."""
    with suppress(OSError):
        status = os.fstat(0) if path == STDIN else Path(path).stat()
        if status.st_ino:
            return status.st_dev, status.st_ino
    return os.path.normcase(os.path.realpath(path))
