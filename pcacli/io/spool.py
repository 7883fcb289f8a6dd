"""Things kept in a temporary file between passes: far quicker to read again than to parse again, in flat memory."""

import os
import pickle
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Generic, TypeVar

from pcacli.io.temp_copy import writing_temp_file

T = TypeVar("T")


class Spool(Generic[T]):
    """Keeps a list in a temporary file. Loading an item is far quicker than parsing it again, and memory stays flat."""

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
