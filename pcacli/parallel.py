"""Work done ahead on other cores, for libraries that let go of Python's lock."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def ahead(work: Callable[[T], R], items: Iterable[T], most: int) -> Iterator[R]:
    """`map`, on threads. At most `most` items are under way, so that memory stays flat."""
    from concurrent.futures import Future, ThreadPoolExecutor

    with ThreadPoolExecutor(most) as pool:
        begun: deque[Future[R]] = deque()
        for item in items:
            begun.append(pool.submit(work, item))
            if len(begun) >= most:
                yield begun.popleft().result()
        while begun:
            yield begun.popleft().result()
