"""The rows that --rows, --where and --except-rows leave in."""

import re
from collections.abc import Callable, Iterator

import numpy as np

from pcacli.arrays import Mask, Texts
from pcacli.errors import Notice, UsageError, notice
from pcacli.options import Reading, row_spans
from pcacli.readers.block import Block
from pcacli.readers.ranges import Finder, fold


def _items(spec: str) -> list[str]:
    return [item for item in re.split("[,，]", spec) if item.strip()]


def _folded(texts: Texts) -> list[str]:
    """All at once, unless a text holds the mark that parts them."""
    found = fold("\0".join(texts.tolist())).split("\0")
    return found if len(found) == len(texts) else list(map(fold, texts))


class RowFilter:
    def __init__(self, finder: Finder, labels: list[int], reading: Reading) -> None:
        self.finder, self.labels, self.reading = finder, labels, reading
        conditions = [condition.partition("=") for condition in reading.where]
        self.wanted = [(finder.one(column, "--where"), values) for column, _, values in conditions]
        # What has been seen as a label or a value. Such an item is not a row number, and its commas part nothing.
        self._known: set[tuple[int, str]] = set()
        self.on_excepted: Callable[[Block], None] | None = None
        self.restart()

    def restart(self) -> None:
        self.excepted: list[int] = []
        self.unwanted = self._last_row = 0
        self._assumed = set(self._known)
        self._examples: dict[int, dict[str, None]] = {column: {} for column, _ in self.wanted}

    @property
    def settled(self) -> bool:
        return not any("," in text or is_span(text) for _, text in self._known - self._assumed)

    def _among(self, column: int, texts: list[str], spec: str) -> tuple[Mask, list[str]]:
        """The rows whose text the spec names, and the items that name none so far."""
        self._known |= {(column, text) for text in {fold(spec), *map(fold, _items(spec))}.intersection(texts)}
        items = [spec] if (column, fold(spec)) in self._known or not spec else _items(spec)
        named = np.fromiter(map({*map(fold, items)}.__contains__, texts), bool, len(texts))
        return named, [item for item in items if (column, fold(item)) not in self._known]

    def apply(self, block: Block) -> Block:
        self._last_row = int(block.rows[-1])
        keep = _in_spans(block, self.reading.rows) if self.reading.rows else np.ones(len(block), bool)
        for column, values in self.wanted:
            texts = block.down(column)
            self._examples[column] |= dict.fromkeys(texts[: 2000 * (len(self._examples[column]) < 100)])
            exact = values.startswith("=")
            matching = texts == values[1:] if exact else self._among(column, _folded(texts), values)[0]
            self.unwanted += int((keep & ~matching).sum())
            keep &= matching
        if self.reading.except_rows:
            columns = [block.down(column) for column in self.labels]
            forms = list(map(_folded, columns))
            forms += [list(map("".join, zip(*forms, strict=True)))] if len(forms) > 1 else []
            named = np.zeros(len(block), bool)
            for spec in self.reading.except_rows:
                for form in forms:
                    named |= self._among(-1, form, spec)[0]
                for item in filter(is_span, self._among(-1, [], spec)[1]):
                    named |= _in_spans(block, item)
            self.excepted += block.rows[keep & named].tolist()
            if self.on_excepted and (keep & named).any():
                self.on_excepted(block.take(keep & named))
            keep &= ~named
        return block.take(keep)

    def unmatched(self) -> dict[tuple[str, str], UsageError]:
        """Each value or label that no row has, with the error to raise if no other file has it either."""
        file, errors = self.finder.file, {}
        for column, values in self.wanted:
            for value in () if values.startswith("=") else self._among(column, [], values)[1]:
                name, known = self.finder.describe([column])[0], list(self._examples[column])
                errors["where", value] = UsageError("unknown-value", file=file, column=name, value=value, values=known)
        for spec in self.reading.except_rows:
            for item in self._among(-1, [], spec)[1]:
                if not is_span(item) or row_spans(item)[0][0] > self._last_row + 1:
                    errors["except", item] = UsageError("unknown-row", file=file, value=item)
        return errors

    def notices(self) -> Iterator[Notice]:
        if self.unwanted:
            yield notice("rows-unwanted", count=self.unwanted, where=self.reading.where)
        if self.excepted:
            yield notice("rows-excepted", rows=self.finder.sheet.row_places(self.excepted))


def is_span(item: str) -> bool:
    try:
        return bool(row_spans(item))
    except ValueError:
        return False


def _in_spans(block: Block, spec: str) -> Mask:
    return np.asarray(np.any([(block.rows >= first) & (block.rows <= last) for first, last in row_spans(spec)], axis=0))
