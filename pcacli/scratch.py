"""Temporary files that must not outlive the program, even if it is interrupted."""

import atexit
import os
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

_FIRST_OWN_DESCRIPTOR, _MOST_DESCRIPTORS = 3, 8192  # after the three streams; Windows' limit

_live: set[Path] = set()
_creating = threading.RLock()


def create(folder: Path, stem: str, mode: int = 0o666) -> Path:
    path = folder / f".{stem[:40]}.{os.urandom(6).hex()}.tmp"
    with _creating:
        _live.add(path)
        path.touch(mode, exist_ok=False)
    return path


def remove(path: Path) -> None:
    """Windows refuses while the file is open. It is then tried again at the end."""
    with suppress(OSError):
        path.unlink(missing_ok=True)
        _live.discard(path)


@atexit.register
def remove_all() -> None:
    for path in list(_live):
        remove(path)


def exit_now(status: int) -> NoReturn:
    """End the process and leave no file, whatever its other threads are doing."""
    with _creating:
        remove_all()
        if _live and sys.platform == "win32":
            _close_live_files()
            remove_all()
        os._exit(status)


def _close_live_files() -> None:
    """Only these: closing a pipe would wait for the thread that is reading it."""
    for descriptor in range(_FIRST_OWN_DESCRIPTOR, _MOST_DESCRIPTORS):
        with suppress(OSError):
            status = os.fstat(descriptor)
            if any(path.exists() and os.path.samestat(status, path.stat()) for path in list(_live)):
                os.close(descriptor)
