"""The progress of a long step. Steps report it here, and the command line may draw it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")

current: tuple[str, float | None] = ("progress.working", None)
_exclusive_steps: list[str] = []


def report(step: str, share: float | None) -> None:
    global current
    if not _exclusive_steps or step in _exclusive_steps:
        current = (step, share)


@contextmanager
def only(step: str) -> Iterator[None]:
    """Report only this step inside the block, and not the smaller steps that it is made of."""
    _exclusive_steps.append(step)
    try:
        yield
    finally:
        _exclusive_steps.pop()


def track(items: Sequence[T], step: str) -> Iterator[T]:
    for done, item in enumerate(items):
        report(step, done / len(items))
        yield item
    report("progress.working", None)
