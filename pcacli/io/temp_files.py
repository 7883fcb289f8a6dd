"""Temporary files. They have no names, so the system removes them however the program ends."""

from __future__ import annotations

import io
import os
import pickle
import tempfile
import threading
import weakref
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any, Generic, TypeVar

from pcacli.errors import Error

T = TypeVar("T")


@contextmanager
def writing_temp_file() -> Iterator[None]:
    """Report a failed write as a problem of the temporary folder, and not of the input."""
    try:
        yield
    except OSError as failure:
        raise Error("no-temporary-room", folder=tempfile.gettempdir(), reason=failure.strerror) from None


class TempCopy:
    """It copies bytes that can be read only once. It does so on a thread, so that reading can start early."""

    def __init__(self, pieces: Iterable[bytes]) -> None:
        with writing_temp_file():
            self._file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self.size, self._done = 0, False
        self._failure: BaseException | None = None
        self._grown = threading.Condition()  # Its lock also guards the file's position.
        threading.Thread(target=self._write, args=(pieces,), daemon=True).start()

    def _write(self, pieces: Iterable[bytes]) -> None:
        try:
            for piece in pieces:
                self._append(memoryview(piece))
        except BaseException as failure:
            self._failure = failure
        with self._grown:
            self._done = True
            self._grown.notify_all()

    def _append(self, piece: memoryview) -> None:
        with self._grown, writing_temp_file():
            self._file.seek(self.size)
            while piece:
                written = self._file.write(piece)
                self.size, piece = self.size + written, piece[written:]
            self._grown.notify_all()

    def wait_for(self, size: float) -> bool:
        """Wait until it holds so many bytes, or all that there are. Return True if it holds them all."""
        with self._grown:
            self._grown.wait_for(lambda: self._done or self.size >= size)
            if self._failure:
                raise self._failure
            return self._done

    def read_into(self, buffer: Any, offset: int) -> int:
        with self._grown:
            self._file.seek(offset)
            return self._file.readinto(buffer) or 0

    def open(self) -> IO[bytes]:
        return io.BufferedReader(_Reader(self))


class _Reader(io.RawIOBase):
    """It reads a copy from a position of its own, so that a copy can have several readers."""

    def __init__(self, copy: TempCopy) -> None:
        self._copy, self._position = copy, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        self._position = offset + {os.SEEK_SET: 0, os.SEEK_CUR: self._position, os.SEEK_END: self._copy.size}[whence]
        return self._position

    def readinto(self, buffer: Any) -> int:
        count = self._copy.read_into(buffer, self._position)
        self._position += count
        return count


class Spool(Generic[T]):
    """It keeps a list in a temporary file. Loading is far quicker than parsing again, and memory stays flat."""

    def __init__(self) -> None:
        with writing_temp_file():
            self._file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, _discard, self._file)
        self._offsets: list[int] = []

    def __len__(self) -> int:
        return len(self._offsets)

    def append(self, item: T) -> None:
        with writing_temp_file():
            self._offsets.append(self._file.seek(0, os.SEEK_END))
            pickle.dump(item, self._file, protocol=5)
            self._file.flush()

    def __getitem__(self, index: int) -> T:
        self._file.seek(self._offsets[index])
        item: T = pickle.load(self._file)
        return item

    def __iter__(self) -> Iterator[T]:
        return map(self.__getitem__, range(len(self)))


def _discard(file: IO[bytes]) -> None:
    with suppress(OSError):  # A full disk refuses the last of the buffer again.
        file.close()
