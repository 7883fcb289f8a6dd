"""Running statistics of each column's values, over every row of every stacked file, in flat memory."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from pcacli.arrays import Array, Floats
from pcacli.detect import periods
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.block import CellBlock, are_whole, as_slice

MAX_LEVELS = 16  # A column's whole values are remembered until it has more than this.
MAX_TEXTS = 2000
MAX_EXAMINED_COLUMNS, COLUMNS_AT_EACH_END = 1000, 100  # The keys and classes of a wider table stand at its ends.
SAMPLE_ROWS = 200
KEY_ROWS = 200_000  # Labels and periods are compared in this many rows.
_FIRST_ROWS = 8  # Most columns show in these that they are not sorted.
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class Steps:
    """The least and the greatest step down each sorted column. It sees the rows before any is filtered out."""

    def __init__(self, n_columns: int, columns: list[int]) -> None:
        self.sorted_columns = np.array(columns, np.intp)
        self.first, self.least, self.greatest, self._last = np.full((4, n_columns), np.nan)
        self.counts, self.n_rows = np.zeros(n_columns, np.intp), 0

    def start_file(self) -> None:
        self._last[:] = np.nan

    def add(self, block: CellBlock) -> None:
        if not self.n_rows:
            self.first[:] = block.values[0]
        self.n_rows += len(block)
        for values in (block.values[:_FIRST_ROWS], block.values[_FIRST_ROWS:]):
            if len(values) and len(columns := self.sorted_columns):
                values = np.concatenate([self._last[None, columns], values[:, as_slice(columns)]])
                steps = values[1:] - values[:-1]
                self.least[columns] = least = np.fmin(self.least[columns], np.fmin.reduce(steps))
                self.greatest[columns] = greatest = np.fmax(self.greatest[columns], np.fmax.reduce(steps))
                self.counts[columns] += (steps == steps).sum(axis=0)
                self._last[columns] = values[-1]
                self.sorted_columns = columns[~((least < 0) & (greatest > 0))]


class KeyHashes:
    """A hash of each cell of the columns that may name rows or periods."""

    def __init__(self, columns: Sequence[int]) -> None:
        self._hashes: dict[int, list[Array]] = {column: [] for column in columns}
        self.n_rows = 0

    def add(self, block: CellBlock) -> None:
        if self._hashes and self.n_rows < KEY_ROWS:
            block = block.part(slice(KEY_ROWS - self.n_rows))
            self.n_rows += len(block)
            for column, parts in self._hashes.items():
                parts.append(_hash_cells(block, column))

    def n_distinct(self, columns: Sequence[int]) -> int:
        """Count the combinations that these columns hold. The count is 0 if this pass did not hash them."""
        if not (columns and self.n_rows and self._hashes.keys() >= set(columns)):
            return 0
        mixed = np.zeros(self.n_rows, np.uint64)
        for hashes in (np.concatenate(self._hashes[column]) for column in columns):
            mixed = (mixed ^ hashes ^ (hashes >> np.uint64(32))) * _MIXER
            mixed ^= mixed >> np.uint64(29)
        return 1 + int(np.count_nonzero(np.diff(np.sort(mixed))))

    def are_unique(self, columns: Sequence[int]) -> bool:
        return self.n_distinct(columns) == self.n_rows > 0


def _hash_cells(block: CellBlock, column: int) -> Array:
    hashes = (block.values[:, column] + 0.0).view(np.uint64)
    is_text = ~ct.is_in(block.types[:, column], ct.BARE)
    if is_text.any():
        texts = block.cells.column_texts(column, block.at[is_text])
        hashes[is_text] = np.fromiter(map(hash, texts), np.int64, len(texts)).view(np.uint64)
    return hashes


class ColumnStats:
    """Arrays go by sheet column. Only the `examined` columns have steps, levels and texts."""

    def __init__(self, n_columns: int, examined: list[int], key_columns: Sequence[int]) -> None:
        self.is_very_wide = len(examined) > MAX_EXAMINED_COLUMNS
        ends = [*examined[:COLUMNS_AT_EACH_END], *examined[-COLUMNS_AT_EACH_END:]]
        self.examined = ends if self.is_very_wide else examined
        self._examined = set(self.examined)
        self.n_rows = 0
        self.low, self.high = np.full((2, n_columns), np.nan)
        self.sums, self.n_numbers = np.zeros(n_columns), np.zeros(n_columns, np.intp)
        self.is_whole = np.ones(n_columns, bool)
        self.steps, self.keys = Steps(n_columns, self.examined), KeyHashes(key_columns)
        self.levels: dict[int, set[float]] = {}  # These are the values of the columns that have few whole ones.
        self.packed_dates: set[int] = set()  # These columns hold nothing but the likes of 202001 or 20200131.
        self.texts: dict[int, dict[str, None]] = {}  # These are the distinct cells that are no numbers.
        self.unit_texts: dict[int, dict[str, None]] = {}  # These are cells such as `1 North`, in columns with levels.
        self.sample_blocks: list[CellBlock] = []
        self._n_late_texts = Counter[int]()
        self._first_file_sizes: Floats | None = None

    def add(self, block: CellBlock) -> None:
        (low, high, _), (sums, counts) = block.extent, block.totals
        self.low, self.high = np.fmin(self.low, low), np.fmax(self.high, high)
        self.sums, self.n_numbers = self.sums + sums, self.n_numbers + counts
        if self.is_whole.any():
            columns = as_slice(np.flatnonzero(self.is_whole))
            self.is_whole[columns] = are_whole(block.values[:, columns])
        if not self.n_rows:
            is_whole = self.is_whole.tolist()
            self.levels = {column: set() for column in self.examined if is_whole[column]}
            self.packed_dates = set(self.levels)
        self._add_levels(block)
        self._add_texts(block)
        self.keys.add(block)
        if self.n_rows < (1 if self.is_very_wide else SAMPLE_ROWS):
            self.sample_blocks.append(block)
        self.n_rows += len(block)

    def start_file(self) -> None:
        self._first_file_sizes = self.sizes
        self.steps.start_file()

    @property
    def sizes(self) -> Floats:
        """Each column's largest absolute value in the first file, to which later files are compared."""
        if self._first_file_sizes is not None:
            return self._first_file_sizes
        return np.asarray(np.fmax(np.fmax(-self.low, self.high), 0))

    def sample(self, columns: list[int]) -> Floats:
        """Return the values of these columns in the first rows."""
        parts = [block.values[:SAMPLE_ROWS, columns] for block in self.sample_blocks]
        return np.concatenate(parts)[:SAMPLE_ROWS] if parts else np.empty((0, len(columns)))

    def sample_texts(self, column: int) -> list[str]:
        parts = (block.part(slice(SAMPLE_ROWS)).column_texts(column) for block in self.sample_blocks)
        return [text for part in parts for text in part][:SAMPLE_ROWS]

    def _add_levels(self, block: CellBlock) -> None:
        for column in list(self.packed_dates):
            values = block.values[:, column]
            # Most columns fail on their least value alone.
            is_too_low = self.low[column] < periods.FIRST_YEAR * 100
            if is_too_low or not periods.are_packed_dates(values[values == values]).all():
                self.packed_dates.remove(column)
        for column, levels in list(self.levels.items()):
            if self.is_whole[column] and len(levels) != self.high[column] - self.low[column] + 1:
                _add_distinct(levels, block.values[:, column])
            if not self.is_whole[column] or len(levels) > MAX_LEVELS:
                del self.levels[column]

    def _add_texts(self, block: CellBlock) -> None:
        if not len(block.non_plain_columns):
            return
        types = block.types[:, as_slice(block.non_plain_columns)]
        is_text = ct.is_in(types, range(ct.UNREADABLE.start, ct.GAPS.start)) | (types == ct.ANSWER)
        is_early = np.arange(len(block)) <= MAX_TEXTS
        for index in np.flatnonzero(is_text.any(axis=0)).tolist():
            if (column := int(block.non_plain_columns[index])) in self._examined:
                texts = self.texts.setdefault(column, {})
                # A column of names fills up in its first rows, and the rest need not be read.
                for rows in (is_text[:, index] & is_early, is_text[:, index] & ~is_early):
                    if len(texts) <= MAX_TEXTS and rows.any():
                        texts.update(dict.fromkeys(block.distinct(column, rows)))
                # An e-mail address must not become a label, however far down it stands.
                if len(texts) > MAX_TEXTS and self._n_late_texts[column] <= MAX_TEXTS:
                    late = block.distinct(column, block.search(column, ["@"]))[:MAX_TEXTS]
                    texts.update(dict.fromkeys(late))
                    self._n_late_texts[column] += len(late)
        for column in self.levels.keys() & block.non_plain_columns.tolist():
            if (has_unit := ct.is_in(block.types[:, column], ct.UNITS)).any():
                self.unit_texts.setdefault(column, {}).update(dict.fromkeys(block.distinct(column, has_unit)))


def _add_distinct(levels: set[float], values: Floats) -> None:
    """Add the distinct values, unless the first few show that there are too many."""
    levels.update(value for value in values[: 4 * MAX_LEVELS].tolist() if value == value)
    if len(levels) <= MAX_LEVELS < len(values):
        is_new = values == values
        for level in levels:
            is_new &= values != level
        levels.update(values[is_new].tolist())
