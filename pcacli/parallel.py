"""Running work ahead on other cores, for libraries that release the GIL."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def map_ahead(function: Callable[[T], R], items: Iterable[T], max_pending: int) -> Iterator[R]:
    """Map the function over the items on threads. Only a few are under way at once, so that memory stays flat."""
    from concurrent.futures import Future, ThreadPoolExecutor

    with ThreadPoolExecutor(max_pending) as pool:
        pending: deque[Future[R]] = deque()
        for item in items:
            pending.append(pool.submit(function, item))
            if len(pending) >= max_pending:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
