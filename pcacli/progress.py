"""How far a long step has come. Steps report here; the command line may draw it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")

current: tuple[str, float | None] = ("progress.working", None)
_only: list[str] = []


def report(step: str, share: float | None) -> None:
    global current
    if not _only or step in _only:
        current = (step, share)


@contextmanager
def only(step: str) -> Iterator[None]:
    """Inside the block, the smaller steps that make up this one go unreported."""
    _only.append(step)
    try:
        yield
    finally:
        _only.pop()


def track(items: Sequence[T], step: str) -> Iterator[T]:
    for done, item in enumerate(items):
        report(step, done / len(items))
        yield item
    report("progress.working", None)
