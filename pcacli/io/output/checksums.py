"""The record of what pcacli last wrote at each path, which is kept in the user's state folder.

An entry is an empty file named `PATH.CONTENT`, after the digests of both. Creating an empty file is atomic on every
system, so parallel runs need no lock. Entries are spread over 256 folders, so that a run lists only a small one.
"""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

import platformdirs

MAX_ENTRIES_PER_FOLDER = 200
_DIGEST_LENGTH = 24  # hexadecimal digits


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:_DIGEST_LENGTH]


def is_recorded(path: Path) -> bool:
    """Return whether the file is byte for byte what pcacli last wrote at this path."""
    # `Path.exists` would raise if the state folder cannot be read.
    return os.path.exists(_entry(path, checksum(path)))  # noqa: PTH110


def record(path: Path, content_checksum: str) -> None:
    """Note what was written at this path. If the record cannot be kept, the next run asks for --force."""
    entry = _entry(path, content_checksum)
    with suppress(OSError):
        entry.parent.mkdir(parents=True, exist_ok=True)
        entry.touch()
        _remove_stale_entries(entry)


def _entry(path: Path, content_checksum: str) -> Path:
    state_folder = os.environ.get("PCACLI_STATE_DIR") or platformdirs.user_state_dir("pcacli", appauthor=False)
    real_path = os.path.normcase(os.path.realpath(path))
    digest = hashlib.sha256(os.fsencode(real_path)).hexdigest()[:_DIGEST_LENGTH]
    return Path(state_folder, "written", digest[:2], f"{digest}.{content_checksum}")


def _remove_stale_entries(entry: Path) -> None:
    """Remove the earlier entries for the same path, and the oldest entries if the folder is full."""
    others = [other for other in os.scandir(entry.parent) if other.name != entry.name]
    stale = [other for other in others if other.name.startswith(entry.stem)]
    if len(others) >= MAX_ENTRIES_PER_FOLDER:
        # A quarter goes at once, so that few runs have to read the dates.
        stale += sorted(others, key=lambda other: other.stat().st_mtime)[: len(others) // 4]
    for other in stale:
        Path(other).unlink(missing_ok=True)
