"""Temporary files that must not outlive the program, even if it is interrupted."""

import atexit
import os
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

_FIRST_FILE_DESCRIPTOR = 3  # The three standard streams come before it.
_MAX_DESCRIPTORS = 8192  # This is Windows' limit.

_paths: set[Path] = set()
_lock = threading.RLock()


def create(folder: Path, stem: str, mode: int = 0o666) -> Path:
    path = folder / f".{stem[:40]}.{os.urandom(6).hex()}.tmp"
    with _lock:
        _paths.add(path)
        path.touch(mode, exist_ok=False)
    return path


def remove(path: Path) -> None:
    """Delete the file. Windows refuses while it is open, and then it is tried again at exit."""
    with suppress(OSError):
        path.unlink(missing_ok=True)
        _paths.discard(path)


@atexit.register
def remove_all() -> None:
    for path in list(_paths):
        remove(path)


def exit_now(status: int) -> NoReturn:
    """End the process and leave no file, whatever its other threads are doing."""
    with _lock:
        remove_all()
        if _paths and sys.platform == "win32":
            _close_open_files()
            remove_all()
        os._exit(status)


def _close_open_files() -> None:
    """Close only the temporary files, because closing a pipe would wait for the thread that is reading it."""
    for descriptor in range(_FIRST_FILE_DESCRIPTOR, _MAX_DESCRIPTORS):
        with suppress(OSError):
            status = os.fstat(descriptor)
            if any(path.exists() and os.path.samestat(status, path.stat()) for path in list(_paths)):
                os.close(descriptor)
