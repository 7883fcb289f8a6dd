"""Things kept in a temporary file between passes: far quicker to read again than to parse again, in flat memory."""

import os
import pickle
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Generic, TypeVar

from pcacli.io.temp_copy import needing_room

T = TypeVar("T")


class Spool(Generic[T]):
    """A list on disk."""

    def __init__(self) -> None:
        with needing_room():
            self._file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, _discard, self._file)
        self._offsets: list[int] = []

    def __len__(self) -> int:
        return len(self._offsets)

    def append(self, item: T) -> None:
        with needing_room():
            self._offsets.append(self._file.seek(0, os.SEEK_END))
            pickle.dump(item, self._file, protocol=5)
            self._file.flush()

    def __getitem__(self, place: int) -> T:
        self._file.seek(self._offsets[place])
        item: T = pickle.load(self._file)
        return item

    def __iter__(self) -> Iterator[T]:
        return map(self.__getitem__, range(len(self)))


def _discard(file: IO[bytes]) -> None:
    with suppress(OSError):  # a full disk refuses the last of the buffer again
        file.close()
