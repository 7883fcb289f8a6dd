"""The tables by id, with what each needs of a study."""

from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from typing import NamedTuple, TypeVar

from pcacli.analyses import ANALYSES
from pcacli.blocks import Table
from pcacli.errors import Error, Notice, UsageError
from pcacli.model.model import WIDEST
from pcacli.model.study import Study
from pcacli.options import flag

Builder = Callable[[Study], Table]
B = TypeVar("B", bound=Builder)
Need = Callable[[Study, str], Error | None]


class Entry(NamedTuple):
    """A table that can be asked for."""

    build: Builder
    needs: tuple[Need, ...]
    caveats: Callable[[Study], Iterable[Notice]]  # what whoever asks for it should know


_entries: dict[str, Entry] = {}


def table(name: str, *needs: Need, caveats: Callable[[Study], Iterable[Notice]] = lambda study: ()) -> Callable[[B], B]:
    def register(builder: B) -> B:
        _entries[name] = Entry(builder, needs, caveats)
        return builder

    return register


def names() -> list[str]:
    """Every table's id, in the order of a report."""
    modules = [import_module(f"pcacli.analyses.{each}").__name__ for each in ANALYSES]
    return sorted(_entries, key=lambda name: modules.index(_entries[name].build.__module__))


def find(name: str) -> Entry:
    for each in ANALYSES:
        if name not in _entries:
            import_module(f"pcacli.analyses.{each}")
    if name not in _entries:
        raise UsageError("unknown-table", name=name, tables=", ".join(names()))
    return _entries[name]


def obstacle(study: Study, name: str) -> Error | None:
    return next(filter(None, (need(study, name) for need in find(name).needs)), None)


def build(study: Study, name: str) -> Table:
    if error := obstacle(study, name):
        raise error
    return find(name).build(study)


def caveats(study: Study, name: str) -> Iterable[Notice]:
    """Of a table that has been built."""
    return _entries[name].caveats(study) if name in _entries else ()


def those_that_apply(study: Study, *wanted: str) -> Iterator[Table]:
    return (build(study, name) for name in wanted if not obstacle(study, name))


def need(code: str, holds: Callable[[Study], object], **details: object) -> Need:
    return lambda study, name: None if holds(study) else UsageError(code, table=name, **details)


def option(name: str, holds: Callable[[Study], object]) -> Need:
    return need("table-needs-option", holds, option=flag(name))


ROWS = need("table-needs-rows", lambda study: study.dataset)
FITTED = need("table-needs-fitted-rows", lambda study: study.fitted)
SQUARE = need("table-too-wide", lambda study: study.model.correlation is not None, most=WIDEST)
GROUPED = option("group", lambda study: study.group)
