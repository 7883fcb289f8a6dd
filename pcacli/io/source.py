"""An input as bytes that can be read again, and the format of those bytes."""

from __future__ import annotations

import math
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import cached_property, partial
from io import BufferedReader
from pathlib import Path
from typing import IO, Any, Protocol, cast

from pcacli.errors import Error
from pcacli.io import size_limits
from pcacli.io.paths import STDIN

SIGNATURES = {
    b"PK\x03\x04": "workbook",
    b"\xd0\xcf\x11\xe0": "workbook",
    b"PAR1": "parquet",
    b"$FL2@": "spss",
    b"$FL3@": "spss",
    b"<stata_dta>": "stata",
    **{bytes([release, order, 1, 0]): "stata" for release in range(104, 116) for order in (1, 2)},
    b"MATLAB 5.0 MAT": "matlab",
    b"MATLAB 7.3 MAT": "matlab",
}
PIECE_BYTES = 2**20
FIRST_BYTES = 5 * size_limits.LINE_BYTES  # Reading a copy waits for this many bytes, which is more than any head.
_GZIP = b"\x1f\x8b"
_SIGNATURE_BYTES = 64
_NOT_THE_FILES_FAULT = (ImportError, AttributeError, NameError, TypeError, MemoryError, KeyboardInterrupt)
_MAX_REASON_LENGTH = 120


class Content(Protocol):
    """It stands for bytes on disk. A long copy may still be growing, so its reader calls `wait_for`."""

    @property
    def size(self) -> int:
        """The number of bytes so far."""

    def open(self) -> IO[bytes]: ...

    def wait_for(self, size: float) -> bool:
        """Wait until there are so many bytes, or all that there will be. Return True if they are all there."""


class _File:
    def __init__(self, path: Path) -> None:
        self.path, status = path, path.stat()
        self.size, self._stamp = status.st_size, status.st_mtime_ns

    def open(self) -> IO[bytes]:
        return self.path.open("rb")

    def wait_for(self, size: float) -> bool:
        return True

    def has_changed(self) -> bool:
        return self.path.stat().st_mtime_ns != self._stamp


class Source:
    """It stands for a file, a pipe or stdin. Its `content` is what it holds, unpacked if it is a gzip file."""

    is_large_group = False  # whether this is one group of a file that each process would have to sort for itself

    def __init__(self, name: str) -> None:
        self.name = "stdin" if name == STDIN else name
        self.token = os.urandom(8)  # Another process knows this source again by its token.
        with self.failing_as("unreadable"):
            self._raw = _open_stdin() if name == STDIN else _open_path(name)
            start = self.start()
        if not start:
            raise Error("empty-file", file=self.name)
        self.format = next((kind for signature, kind in SIGNATURES.items() if start.startswith(signature)), "text")
        if self.format != "text":
            self.whole()

    @cached_property
    def content(self) -> Content:
        with self._raw.open() as file:
            is_packed = file.read(len(_GZIP)) == _GZIP
        return temp_copy_of(self._gunzip()) if is_packed else self._raw

    def __getstate__(self) -> dict[str, Any]:
        """Another process unpacks a file for itself, and gets a pipe's bytes in a file that is ours to remove."""
        state = {name: value for name, value in vars(self).items() if name not in ("content", "_shared_copy")}
        return state | {"_raw": self._raw if isinstance(self._raw, _File) else self._shared_copy}

    @cached_property
    def _shared_copy(self) -> _File:
        import shutil
        import tempfile
        import weakref

        from pcacli import scratch
        from pcacli.io.temp_files import writing_temp_file

        self._raw.wait_for(math.inf)
        with writing_temp_file():
            path = scratch.create(Path(tempfile.gettempdir()), "pcacli", mode=0o600)
            weakref.finalize(self, scratch.remove, path)
            with self._raw.open() as raw, path.open("wb") as file:
                shutil.copyfileobj(raw, file)
        return _File(path)

    @property
    def size(self) -> int:
        """The number of bytes so far."""
        return self.content.size

    @property
    def path(self) -> Path | None:
        """The path at which a library can open the content, if there is one."""
        content = self.content
        return content.path if isinstance(content, _File) and str(content.path).isprintable() else None

    def whole(self) -> Content:
        with self.failing_as("unreadable"):
            self.content.wait_for(math.inf)
        return self.content

    def start(self, size: int = _SIGNATURE_BYTES) -> bytes:
        with self.content.open() as file:
            return file.read(size)

    def read_bytes(self) -> bytes:
        with self.failing_as("unreadable"), self.whole().open() as file:
            return file.read()

    @property
    def is_model(self) -> bool:
        if not _starts_as_json(self.start()):
            return False
        with self.whole().open() as file:
            return _has_model_marker(file)

    def check_unchanged(self) -> None:
        with self.failing_as("unreadable"):
            if isinstance(self._raw, _File) and self._raw.has_changed():
                raise Error("input-changed", file=self.name)

    @cached_property
    def checksum(self) -> str:
        import hashlib

        self.whole()
        self.check_unchanged()
        with self._raw.open() as file:
            return hashlib.file_digest(cast("BufferedReader", file), "sha256").hexdigest()

    def _gunzip(self) -> Iterator[bytes]:
        import gzip
        import zlib

        self._raw.wait_for(math.inf)
        damaged = self.failing_as("damaged", EOFError, zlib.error, gzip.BadGzipFile)
        with damaged, self._raw.open() as file, gzip.open(file) as packed:
            yield from iter(partial(packed.read, PIECE_BYTES), b"")

    @contextmanager
    def failing_as(self, code: str, *failures: type[BaseException]) -> Iterator[None]:
        """Turn a library's failure into an error that names this file.

        A failure that suggests a bug, such as TypeError, is passed on unless it is listed by its own type.
        """
        failures = failures or (OSError,)
        passed_on: tuple[type[BaseException], ...] = (Error, *set(_NOT_THE_FILES_FAULT).difference(failures))
        try:
            yield
        except passed_on:
            raise
        except failures as failure:
            reason = getattr(failure, "strerror", None) or str(failure).partition("\n")[0][:_MAX_REASON_LENGTH]
            raise Error(code, file=self.name, reason=reason) from None


def temp_copy_of(pieces: Iterable[bytes]) -> Content:
    from pcacli.io.temp_files import TempCopy

    copy = TempCopy(pieces)
    copy.wait_for(FIRST_BYTES)
    return copy


def _open_path(name: str) -> Content:
    path = Path(name)
    try:
        mode = path.stat().st_mode
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise Error("no-such-file", file=name) from None
    except OSError:
        if os.path.lexists(path):
            raise
        raise Error("no-such-file", file=name) from None
    if stat.S_ISDIR(mode):
        raise Error("is-a-folder", file=name)
    if path.name.startswith("~$"):
        raise Error("lock-file", file=name, real=path.name.removeprefix("~$"))
    return _File(path) if stat.S_ISREG(mode) else temp_copy_of(_read_pipe(path.open("rb")))


def _open_stdin() -> Content:
    if sys.stdin is None or sys.stdin.isatty():
        raise Error("nothing-on-stdin")
    # Unbuffered, or Python could not exit while the copying thread waits with the buffer's lock.
    return temp_copy_of(_read_pipe(nullcontext(getattr(sys.stdin.buffer, "raw", sys.stdin.buffer))))


def _read_pipe(opened: AbstractContextManager[IO[bytes]]) -> Iterator[bytes]:
    with opened as pipe:
        if sys.platform == "linux":
            import fcntl

            with suppress(OSError):  # A wider pipe halves the time for a large input.
                fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, PIECE_BYTES)
        yield from iter(partial(pipe.read, PIECE_BYTES), b"")


def _starts_as_json(start: bytes) -> bool:
    return start.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"{")


def _has_model_marker(file: IO[bytes]) -> bool:
    return any(b'"pcacli-model"' in piece for piece in iter(partial(file.read, 16 * PIECE_BYTES), b""))


def looks_like_model(path: Path) -> bool:
    with path.open("rb") as file:
        is_json = _starts_as_json(file.read(_SIGNATURE_BYTES))
        file.seek(0)
        return is_json and _has_model_marker(file)
