"""The rows that --rows, --where and --except-rows leave in."""

import re
from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from pcacli.arrays import Indices, Mask, Texts
from pcacli.detect.finder import Finder, fold
from pcacli.errors import Notice, notice
from pcacli.io.cells.block import CellBlock
from pcacli.io.cells.parser import spell
from pcacli.options import ReadOptions, row_spans

_LABEL = -1  # in the place of a column
_MOST_EXAMPLES, _EXAMPLES_FROM = 100, 2000  # values of a column, and rows of each block

# Items of the options that have been seen as a column's value or a label, folded. Such an item is not a row number,
# and its commas part nothing.
Seen = frozenset[tuple[int, str]]


class Filtered(NamedTuple):
    """What the filters of one pass left out."""

    unwanted: int = 0  # rows that fail --where
    excepted: Sequence[int] = ()
    seen: Seen = frozenset()
    is_sound: bool = True  # False if what was seen late changes the meaning of an item
    unmatched: Mapping[str, Notice] = {}  # by item, the error to raise if no other file has it either


def has_filters(reading: ReadOptions) -> bool:
    return bool(reading.where or reading.except_rows or reading.rows)


def is_span(item: str) -> bool:
    try:
        return bool(row_spans(item))
    except ValueError:
        return False


def in_spans(rows: Indices, spec: str) -> Mask:
    return np.asarray(np.any([(rows >= first) & (rows <= last) for first, last in row_spans(spec)], axis=0))


def _items(spec: str) -> list[str]:
    return [item for item in re.split("[,，]", spec) if item.strip()]


def folded(texts: Texts) -> list[str]:
    """All at once, unless a text holds the mark that parts them."""
    found = fold("\0".join(texts.tolist())).split("\0")
    return found if len(found) == len(texts) else list(map(fold, texts))


class RowFilter:
    """For one pass. The codes of the `labelled` columns match as their value labels do."""

    def __init__(
        self, finder: Finder, reading: ReadOptions, labels: Sequence[int], seen: Seen, labelled: Container[int]
    ) -> None:
        self.finder, self.reading, self.labels, self.labelled = finder, reading, labels, labelled
        conditions = [condition.partition("=") for condition in reading.where]
        self.wanted = [(finder.one(column, "--where"), values) for column, _, values in conditions]
        self._assumed, self._seen = seen, set(seen)
        self._excepted: list[int] = []
        self._unwanted = self._last_row = 0
        self._examples: dict[int, dict[str, None]] = {column: {} for column, _ in self.wanted}

    def sorted_out(self, block: CellBlock) -> tuple[Mask, Mask]:
        """The rows that are kept, and those that only --except-rows leaves out."""
        self._last_row = int(block.rows[-1])
        keep = in_spans(block.rows, self.reading.rows) if self.reading.rows else np.ones(len(block), bool)
        for column, values in self.wanted:
            matching = self._matching(block, column, values)
            self._unwanted += int((keep & ~matching).sum())
            keep &= matching
        excepted = keep & self._named(block) if self.reading.except_rows else np.zeros(len(block), bool)
        self._excepted += block.rows[excepted].tolist()
        return keep & ~excepted, excepted

    def _matching(self, block: CellBlock, column: int, values: str) -> Mask:
        forms = [block.down(column)]
        if len(self._examples[column]) < _MOST_EXAMPLES:
            self._examples[column] |= dict.fromkeys(forms[0][:_EXAMPLES_FROM])
        if column in self.labelled:
            forms.append(np.array(list(map(spell, block.values[:, column].tolist())), object))
        if values.startswith("="):
            return np.asarray(np.any([form == values[1:] for form in forms], axis=0))
        return np.asarray(np.any([self._among(column, folded(form), values)[0] for form in forms], axis=0))

    def _named(self, block: CellBlock) -> Mask:
        forms = [folded(block.down(column)) for column in self.labels]
        if len(forms) > 1:
            forms.append(list(map("".join, zip(*forms, strict=True))))
        named = np.zeros(len(block), bool)
        for spec in self.reading.except_rows:
            for form in forms:
                named |= self._among(_LABEL, form, spec)[0]
            for item in filter(is_span, self._among(_LABEL, [], spec)[1]):
                named |= in_spans(block.rows, item)
        return named

    def _among(self, column: int, texts: list[str], spec: str) -> tuple[Mask, list[str]]:
        """The rows whose text the spec names, and the items that name none so far."""
        self._seen |= {(column, text) for text in {fold(spec), *map(fold, _items(spec))}.intersection(texts)}
        items = [spec] if (column, fold(spec)) in self._seen or not spec else _items(spec)
        named = np.fromiter(map({*map(fold, items)}.__contains__, texts), bool, len(texts))
        return named, [item for item in items if (column, fold(item)) not in self._seen]

    def found(self) -> Filtered:
        late = self._seen - self._assumed
        is_sound = not any("," in text or (column == _LABEL and is_span(text)) for column, text in late)
        return Filtered(self._unwanted, self._excepted, frozenset(self._seen), is_sound, self._unmatched())

    def _unmatched(self) -> dict[str, Notice]:
        file, errors = self.finder.file, {}
        for column, values in self.wanted:
            for value in () if values.startswith("=") else self._among(column, [], values)[1]:
                name, known = self.finder.described(column), list(self._examples[column])
                errors[f"={value}"] = notice("unknown-value", file=file, column=name, value=value, values=known)
        for spec in self.reading.except_rows:
            for item in self._among(_LABEL, [], spec)[1]:
                if not is_span(item) or row_spans(item)[0][0] > self._last_row + 1:
                    errors[item] = notice("unknown-row", file=file, value=item)
        return errors
