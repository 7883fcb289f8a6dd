"""A temporary copy of bytes that can be read only once. It is made on a thread, so reading can start early."""

import tempfile
import threading
import weakref
from collections.abc import Iterable
from pathlib import Path

from pcacli import scratch


class Copy:
    def __init__(self, pieces: Iterable[bytes]) -> None:
        self.path = scratch.create(Path(tempfile.gettempdir()), "pcacli", mode=0o600)
        weakref.finalize(self, scratch.remove, self.path)
        self._size, self._done = 0, False
        self._failure: BaseException | None = None
        self._grown = threading.Condition()
        threading.Thread(target=self._write, args=(pieces,), daemon=True).start()

    def _write(self, pieces: Iterable[bytes]) -> None:
        try:
            with self.path.open("r+b") as file:
                for piece in pieces:
                    file.write(piece)
                    file.flush()
                    with self._grown:
                        self._size += len(piece)
                        self._grown.notify_all()
        except BaseException as failure:
            self._failure = failure
        with self._grown:
            self._done = True
            self._grown.notify_all()

    def wait_for(self, size: float) -> bool:
        """Until it holds so many bytes, or all that there are. True if that is all."""
        with self._grown:
            self._grown.wait_for(lambda: self._done or self._size >= size)
            if self._failure:
                raise self._failure
            return self._done
