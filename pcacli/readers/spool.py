"""Things kept in a temporary file between passes: far quicker to read again than to parse again, in flat memory."""

import os
import pickle
import tempfile
import weakref
from collections.abc import Iterator
from typing import Generic, TypeVar

T = TypeVar("T")


class Spool(Generic[T]):
    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._offsets: list[int] = []

    def __len__(self) -> int:
        return len(self._offsets)

    def append(self, item: T) -> None:
        self._offsets.append(self._file.seek(0, os.SEEK_END))
        pickle.dump(item, self._file, protocol=5)

    def __getitem__(self, place: int) -> T:
        self._file.seek(self._offsets[place])
        item: T = pickle.load(self._file)
        return item

    def __iter__(self) -> Iterator[T]:
        return map(self.__getitem__, range(len(self)))
