"""Work shared out among processes, for a batch, whose time goes to Python itself."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from pcacli import progress
from pcacli.errors import Error
from pcacli.jobs import process

T = TypeVar("T")
R = TypeVar("R")
MOST_PROCESSES = 8
_MOST_LOTS = 100
_STEP = "progress.reports"


def shared_out(work: Callable[[T], R], items: Sequence[T], least_share: int) -> list[R]:
    """`map`. A helper takes a while to start, so each must have `least_share` items to do."""
    helpers = min(os.cpu_count() or 1, MOST_PROCESSES, len(items) // least_share) - 1
    if helpers < 1:
        return [work(item) for item in progress.track(items, _STEP)]
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import get_context

    size = 1 + len(items) // _MOST_LOTS
    lots = [partial(_each, work, items[start : start + size]) for start in range(0, len(items), size)]
    results = {}
    try:
        with ProcessPoolExecutor(helpers, get_context("spawn"), _start_helper) as pool:
            futures = [pool.submit(lot) for lot in lots]
            # The helpers work from the front, and this process from the back.
            for place in reversed(range(len(lots))):
                progress.report(_STEP, sum(future.done() for future in futures) / len(lots))
                results[place] = lots[place]() if futures[place].cancel() else futures[place].result()
    except BrokenExecutor:
        raise Error("helper-stopped") from None
    return [result for place in range(len(lots)) for result in results[place]]


def _each(work: Callable[[T], R], items: Sequence[T]) -> list[R]:
    return list(map(work, items))


def _start_helper() -> None:
    process.tune()
    process.when_stopped(process.stop)
