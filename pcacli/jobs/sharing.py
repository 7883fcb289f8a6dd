"""Work shared out among processes, for a batch, whose time goes to Python itself.

A process pool would leave semaphores and a traceback behind when it is interrupted, and its workers when it is killed.
"""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

from pcacli import progress
from pcacli.jobs import process

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

T = TypeVar("T")
R = TypeVar("R")
MOST_PROCESSES = 8
_STEP = "progress.reports"
_LOTS_A_PROCESS = 4  # of what is left, so that lots shrink and all finish together


class _Queue:
    """The places of the items that no process has taken."""

    def __init__(self, size: int) -> None:
        self._left, self._lock = range(size), threading.Lock()

    def lots(self, parts: int) -> Iterator[range]:
        """Each is this part of what is left, or one item."""
        while True:
            with self._lock:
                size = 1 + len(self._left) // parts
                lot, self._left = self._left[:size], self._left[size:]
            if not lot:
                return
            yield lot


def shared_out(work: Callable[[T], R], items: Sequence[T], least_share: int) -> list[R]:
    """`map`. A helper takes a while to start, so each must have `least_share` items to do."""
    processes = min(os.cpu_count() or 1, MOST_PROCESSES, len(items) // least_share)
    queue, results = _Queue(len(items)), dict[int, R]()

    def lead_a_helper() -> None:
        from multiprocessing import get_context

        context = get_context("spawn")
        ours, theirs = context.Pipe()
        helper = context.Process(target=_help, args=(theirs,))
        with suppress(EOFError, OSError), ours:
            with theirs:
                helper.start()
            ours.send(work)
            for lot in queue.lots(_LOTS_A_PROCESS * processes):
                ours.send([items[place] for place in lot])
                results.update(zip(lot, ours.recv(), strict=True))
            ours.close()
            helper.join()

    threads = [threading.Thread(target=lead_a_helper, daemon=True) for _ in range(processes - 1)]
    for thread in threads:
        thread.start()
    with progress.only(_STEP):
        for (place,) in queue.lots(len(items) + 1):
            progress.report(_STEP, len(results) / len(items))
            results[place] = work(items[place])
    for thread in threads:
        thread.join()
    # What a helper died of, this process either survives or explains.
    return [results[place] if place in results else work(item) for place, item in enumerate(items)]


def _help(leader: Connection[Any, Any]) -> None:
    process.tune()
    process.when_stopped(process.stop)
    with suppress(EOFError, OSError, MemoryError):
        work = leader.recv()
        while True:
            leader.send([work(item) for item in leader.recv()])
    process.leave(0)
