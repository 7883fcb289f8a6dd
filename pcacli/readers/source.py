"""An input as bytes that can be read again, and what format those bytes are in."""

from __future__ import annotations

import math
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import cached_property, partial
from pathlib import Path
from typing import IO

from pcacli.errors import Error
from pcacli.readers import limits
from pcacli.readers.copying import Copy

STDIN = "-"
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
_PIECE = 2**20
FIRST_BYTES = 5 * limits.LINE_BYTES  # of a copy, that are there before it is read: more than any head


class Source:
    """`path` holds the content: the file itself, or a temporary copy of a pipe or of what a gzip file packs.

    A long copy of text may still be growing, so its reader calls `wait_for`.
    """

    def __init__(self, name: str) -> None:
        self.name = "stdin" if name == STDIN else name
        self.path = self._original = Path(name)
        self._copies: list[Copy] = []
        self._stamp = None
        with self.failing_as("unreadable"):
            if name == STDIN:
                if sys.stdin is None or sys.stdin.isatty():
                    raise Error("nothing-on-stdin")
                # Unbuffered, or Python could not exit while the copying thread waits with the buffer's lock.
                self._drain(nullcontext(getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)))
            elif not self.path.exists():
                raise Error("no-such-file", file=name)
            elif self.path.is_dir():
                raise Error("is-a-folder", file=name)
            elif self.path.name.startswith("~$"):
                raise Error("lock-file", file=name, real=self.path.name[2:])
            elif not self.path.is_file():
                self._drain(self.path.open("rb"))
            else:
                self._stamp = self.path.stat().st_mtime_ns
            if self.start().startswith(b"\x1f\x8b"):
                self.respool(self._unpacked(self.whole()))
            if not self.size:
                raise Error("empty-file", file=self.name)
            if self.format != "text" or _opens_as_json(self.start()):
                self.whole()

    def __getstate__(self) -> dict[str, object]:
        """Another process gets the finished copy, which stays this one's to remove."""
        self.whole()
        return vars(self) | {"_copies": []}

    @property
    def size(self) -> int:
        """So far."""
        return self.path.stat().st_size

    @property
    def is_large_group(self) -> bool:
        """Whether this is one group of a file that each process would have to sort for itself."""
        return False

    def wait_for(self, size: float) -> bool:
        """Until the content has so many bytes, or all that it will have. True if that is all."""
        with self.failing_as("unreadable"):
            return not self._copies or self._copies[-1].wait_for(size)

    def whole(self) -> Path:
        self.wait_for(math.inf)
        return self.path

    def start(self, size: int = 64) -> bytes:
        with self.path.open("rb") as file:
            return file.read(size)

    @property
    def format(self) -> str:
        start = self.start()
        return next((name for signature, name in SIGNATURES.items() if start.startswith(signature)), "text")

    def check_unchanged(self) -> None:
        with self.failing_as("unreadable"):
            if self._stamp is not None and self._original.stat().st_mtime_ns != self._stamp:
                raise Error("input-changed", file=self.name)

    @cached_property
    def checksum(self) -> str:
        import hashlib

        self.whole()
        self.check_unchanged()
        with self._original.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    def respool(self, pieces: Iterable[bytes]) -> None:
        """Let a temporary file with these bytes stand for the content."""
        self._copies.append(copy := Copy(pieces))
        self.path = copy.path
        self.wait_for(FIRST_BYTES)

    def _drain(self, opened: AbstractContextManager[IO[bytes]]) -> None:
        def pieces() -> Iterator[bytes]:
            with opened as pipe:
                if sys.platform == "linux":
                    import fcntl

                    with suppress(OSError):  # a wider pipe halves the time for a large input
                        fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, _PIECE)
                yield from iter(partial(pipe.read, _PIECE), b"")

        self.respool(pieces())
        self._original = self.path

    def _unpacked(self, path: Path) -> Iterator[bytes]:
        import gzip

        with self.failing_as("damaged", EOFError, zlib.error, gzip.BadGzipFile), gzip.open(path) as packed:
            yield from iter(partial(packed.read, _PIECE), b"")

    @contextmanager
    def failing_as(self, code: str, *kinds: type[BaseException]) -> Iterator[None]:
        """Turn a library's failure into an error that names this file."""
        kinds = kinds or (OSError,)
        try:
            yield
        except (Error, MemoryError, KeyboardInterrupt):
            raise
        except kinds as failure:
            reason = getattr(failure, "strerror", None) or str(failure).partition("\n")[0][:120]
            raise Error(code, file=self.name, reason=reason) from None


def _opens_as_json(start: bytes) -> bool:
    return start.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"{")


def looks_like_model(path: Path) -> bool:
    with path.open("rb") as file:
        if not _opens_as_json(file.read(64)):
            return False
        file.seek(0)
        return any(b'"pcacli-model"' in piece for piece in iter(partial(file.read, 16 * _PIECE), b""))
