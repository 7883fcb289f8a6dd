"""A sheet as a series of blocks, whatever its format."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from pcacli.errors import Notice
from pcacli.io.cells.block import CellBlock
from pcacli.io.cells.parser import Mark, Parser
from pcacli.io.cells.places import Places
from pcacli.io.cells.views import stacked


class Sheet(NamedTuple):
    """Holds blocks of cells, and what their format says about them."""

    name: str
    parser: Parser
    head: CellBlock
    rest: Callable[[], Iterable[CellBlock]] | None = None  # This is None if the head is the whole sheet.
    reread: Callable[[Mark], Sheet] | None = None  # It takes another decimal mark, if that could matter.
    separator: str = ""
    names: Sequence[str] | None = None  # Some formats store the column names apart from the cells.
    row_names: tuple[int, ...] = ()  # the columns that hold a stored index
    wordings: Mapping[int, str] = {}  # variable labels
    value_labels: Mapping[int, Mapping[Any, str]] = {}
    weight_column: int | None = None  # the column by which the file itself weights its rows
    hidden_columns: frozenset[int] = frozenset()
    hidden_rows: Sequence[int] = ()
    withheld: Sequence[str] = ()  # the names of columns that a pivot left out
    places: Places = Places()
    notices: Sequence[Notice] = ()  # A text file adds its encoding when it meets the first byte beyond ASCII.

    @property
    def has_lines(self) -> bool:
        """Whether its rows are still the lines of a text file, which should all have the same number of cells."""
        return bool(self.separator) and type(self.places) is Places

    def blocks(self) -> Iterator[CellBlock]:
        yield self.head
        for block in self.rest() if self.rest else ():
            yield block.widened(self.head.width)

    def in_memory(self) -> Sheet:
        """Return the sheet with all its rows in its head."""
        if not self.rest:
            return self
        return self.then(lambda sheet: sheet._replace(head=stacked(list(sheet.blocks())), rest=None))

    def then(self, change: Callable[[Sheet], Sheet]) -> Sheet:
        """Apply a change, and apply it again whenever the sheet is read with another decimal mark."""
        reread = self.reread
        return change(self)._replace(reread=(lambda mark: reread(mark).then(change)) if reread else None)

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickled sheet keeps only its head."""
        return Sheet, tuple(self._replace(rest=None, reread=None))


class Tab(NamedTuple):
    """Stands for a sheet of a file that has not been read yet."""

    name: str
    load: Callable[[], Sheet]
    is_visible: bool = True
    is_empty: Callable[[], bool] = bool
