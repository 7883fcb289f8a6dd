"""A parallel `map` over processes, for a batch, which spends its time in Python itself.

The standard library's pools leave semaphores and a traceback behind when they are interrupted, and their workers when
they are killed.
"""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

from pcacli import process, progress

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

T = TypeVar("T")
R = TypeVar("R")
MAX_PROCESSES = 8
_PROGRESS_STEP = "progress.reports"
_CHUNKS_PER_PROCESS = 4  # Each chunk is a share of what is left, so chunks shrink and all processes finish together.


class _IndexQueue:
    """The indices of the items that no process has taken yet."""

    def __init__(self, n_items: int) -> None:
        self._remaining, self._lock = range(n_items), threading.Lock()

    def take_chunks(self, divisor: int) -> Iterator[range]:
        while True:
            with self._lock:
                size = 1 + len(self._remaining) // divisor
                chunk, self._remaining = self._remaining[:size], self._remaining[size:]
            if not chunk:
                return
            yield chunk


def parallel_map(function: Callable[[T], R], items: Sequence[T], min_items_per_process: int) -> list[R]:
    """Apply the function to each item, in this process and in as many workers as are worth starting."""
    n_processes = min(os.cpu_count() or 1, MAX_PROCESSES, len(items) // min_items_per_process)
    queue, results = _IndexQueue(len(items)), dict[int, R]()

    def feed_one_worker() -> None:
        from multiprocessing import get_context

        context = get_context("spawn")
        connection, worker_connection = context.Pipe()
        worker = context.Process(target=_worker_main, args=(worker_connection,))
        with suppress(EOFError, OSError), connection:
            with worker_connection:
                worker.start()
            connection.send(function)
            for chunk in queue.take_chunks(_CHUNKS_PER_PROCESS * n_processes):
                connection.send([items[index] for index in chunk])
                results.update(zip(chunk, connection.recv(), strict=True))
            connection.close()
            worker.join()

    threads = [threading.Thread(target=feed_one_worker, daemon=True) for _ in range(n_processes - 1)]
    for thread in threads:
        thread.start()
    with progress.only(_PROGRESS_STEP):
        for (index,) in queue.take_chunks(len(items) + 1):
            progress.report(_PROGRESS_STEP, len(results) / len(items))
            results[index] = function(items[index])
    for thread in threads:
        thread.join()
    # If a worker died, its items are done again here, where a failure can be explained.
    return [results[index] if index in results else function(item) for index, item in enumerate(items)]


def _worker_main(parent: Connection[Any, Any]) -> None:
    process.tune_runtime()
    process.handle_stop_signals(process.abort)
    with suppress(EOFError, OSError, MemoryError):
        function = parent.recv()
        while True:
            parent.send([function(item) for item in parent.recv()])
    process.fast_exit(0)
