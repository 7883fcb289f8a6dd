"""Things kept in a temporary file between passes: far quicker to read again than to parse again, in flat memory."""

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

    def append(self, item: T) -> None:
        self._offsets.append(self._file.tell())
        pickle.dump(item, self._file, protocol=5)

    def __iter__(self) -> Iterator[T]:
        for offset in self._offsets:
            self._file.seek(offset)
            yield pickle.load(self._file)
