"""What each column's values are like, over every row of every stacked file."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from pcacli.arrays import Array, Floats, Indices
from pcacli.detect import periods
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.block import CellBlock, are_whole, as_slice

MOST_LEVELS = 16  # whole values of a column, that are remembered
MOST_TEXTS = 2000
VERY_WIDE, AT_EACH_END = 1000, 100  # columns; the keys and classes of a wider table stand at its ends
MOST_FACTORS, MOST_RUNS = 8, 2000  # of a designed experiment
SAMPLED_ROWS = 200
KEYED_ROWS = 200_000  # whose labels and periods are compared
_FIRST_ROWS = 8  # in which most columns show that they are not sorted
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class Order:
    """The least and greatest step down each column that never turns. It sees the rows before any is filtered out."""

    def __init__(self, width: int, columns: list[int]) -> None:
        self.sorted = np.array(columns, np.intp)  # the columns that have not turned so far
        self.least, self.greatest, self._last = np.full((3, width), np.nan)
        self.steps, self.rows = np.zeros(width, np.intp), 0

    def start_over(self) -> None:
        self._last[:] = np.nan

    def add(self, block: CellBlock) -> None:
        self.rows += len(block)
        for values in (block.values[:_FIRST_ROWS], block.values[_FIRST_ROWS:]):
            if len(values) and len(columns := self.sorted):
                values = np.concatenate([self._last[None, columns], values[:, as_slice(columns)]])
                steps = values[1:] - values[:-1]
                self.least[columns] = least = np.fmin(self.least[columns], np.fmin.reduce(steps))
                self.greatest[columns] = greatest = np.fmax(self.greatest[columns], np.fmax.reduce(steps))
                self.steps[columns] += (steps == steps).sum(axis=0)
                self._last[columns] = values[-1]
                self.sorted = columns[~((least < 0) & (greatest > 0))]


class Keys:
    """A hash of each cell of the columns that may name rows or periods."""

    def __init__(self, columns: Sequence[int]) -> None:
        self._hashes: dict[int, list[Array]] = {column: [] for column in columns}
        self.rows = 0

    def add(self, block: CellBlock) -> None:
        if self._hashes and self.rows < KEYED_ROWS:
            block = block.part(slice(KEYED_ROWS - self.rows))
            self.rows += len(block)
            for column, parts in self._hashes.items():
                parts.append(_hashed(block, column))

    def covers(self, columns: Sequence[int]) -> bool:
        return self.rows > 0 and self._hashes.keys() >= set(columns)

    def distinct(self, columns: Sequence[int]) -> int:
        """How many different combinations the columns hold."""
        return len(_runs(_mixed([np.concatenate(self._hashes[column]) for column in columns]))[0])


def _hashed(block: CellBlock, column: int) -> Array:
    found = (block.values[:, column] + 0.0).view(np.uint64)
    is_text = ~ct.among(block.types[:, column], ct.BARE)
    if is_text.any():
        texts = block.cells.down(column, block.at[is_text])
        found[is_text] = np.fromiter(map(hash, texts), np.int64, len(texts)).view(np.uint64)
    return found


def _mixed(hashes: Sequence[Array]) -> Array:
    mixed = np.zeros(len(hashes[0]), np.uint64)
    for each in hashes:
        mixed = (mixed ^ each ^ (each >> np.uint64(32))) * _MIXER
        mixed ^= mixed >> np.uint64(29)
    return mixed


def _runs(hashes: Array) -> tuple[Indices, Indices]:
    """A place of each different hash, and how often it comes."""
    order = np.argsort(hashes)
    starts = np.flatnonzero(np.concatenate([[True], hashes[order][1:] != hashes[order][:-1]]))
    return order[starts], np.diff(starts, append=len(hashes))


class Profile:
    """Arrays are by sheet column. Only the `examined` columns have levels and texts."""

    def __init__(self, width: int, columns: list[int], keyed: Sequence[int]) -> None:
        self.is_very_wide = len(columns) > VERY_WIDE
        self.examined = [*columns[:AT_EACH_END], *columns[-AT_EACH_END:]] if self.is_very_wide else columns
        self._examined = set(self.examined)
        self.rows = 0
        self.low, self.high = np.full((2, width), np.nan)
        self.sums, self.numbers = np.zeros(width), np.zeros(width, np.intp)
        self.whole = np.ones(width, bool)
        self.order, self.keys = Order(width, self.examined), Keys(keyed)
        self.levels: dict[int, set[float]] = {}  # of the columns that have few whole values
        self.packed_dates: set[int] = set()  # the columns of nothing but 202001 or 20200131
        self.texts: dict[int, dict[str, None]] = {}  # of the cells that are no numbers; past MOST_TEXTS, only the first
        self.factors: list[int] = []  # the columns whose combinations are counted
        self.runs = Counter[tuple[float, ...]]()
        self.sample: list[CellBlock] = []
        self._first_sizes: Floats | None = None

    def add(self, block: CellBlock) -> None:
        (low, high, _), (sums, counts) = block.extent, block.totals
        self.low, self.high = np.fmin(self.low, low), np.fmax(self.high, high)
        self.sums, self.numbers = self.sums + sums, self.numbers + counts
        if self.whole.any():
            still = as_slice(np.flatnonzero(self.whole))
            self.whole[still] = are_whole(block.values[:, still])
        if not self.rows:
            self._start()
        if self.levels or self.packed_dates:
            self._add_levels(block)
            self._add_runs(block)
        self._add_texts(block)
        self.keys.add(block)
        if self.rows < (1 if self.is_very_wide else SAMPLED_ROWS):
            self.sample.append(block)
        self.rows += len(block)

    def start_file(self) -> None:
        self._first_sizes = self.sizes
        self.order.start_over()

    @property
    def sizes(self) -> Floats:
        """Each column's largest value in the first file, to which the others are held."""
        return np.fmax(np.fmax(-self.low, self.high), 0) if self._first_sizes is None else self._first_sizes

    def _start(self) -> None:
        is_whole = self.whole.tolist()
        self.levels = {column: set() for column in self.examined if is_whole[column]}
        self.packed_dates = set(self.levels)

    def _add_levels(self, block: CellBlock) -> None:
        for column in list(self.packed_dates):
            values = block.values[:, column]
            if (
                self.low[column] < periods.FIRST_YEAR * 100
                or not periods.are_packed_dates(values[values == values]).all()
            ):
                self.packed_dates.remove(column)
        for column, levels in list(self.levels.items()):
            if self.whole[column] and len(levels) != self.high[column] - self.low[column] + 1:
                _add_distinct(levels, block.values[:, column])
            if not self.whole[column] or len(levels) > MOST_LEVELS:
                del self.levels[column]

    def _add_runs(self, block: CellBlock) -> None:
        if not self.rows:
            factors = [column for column, levels in self.levels.items() if levels]
            self.factors = factors if 2 <= len(factors) <= MOST_FACTORS else []
        if self.factors:
            is_factor = np.array([column in self.levels for column in self.factors])
            values = np.where(is_factor, np.nan_to_num(block.values[:, self.factors], nan=np.inf), 0.0)
            places, counts = _runs(_mixed([column.copy().view(np.uint64) for column in values.T]))
            if len(places) > MOST_RUNS or len(self.runs) > MOST_RUNS:
                self.factors = []
            else:
                self.runs.update(dict(zip(map(tuple, values[places].tolist()), counts.tolist(), strict=True)))

    def _add_texts(self, block: CellBlock) -> None:
        if not len(block.odd):
            return
        types = block.types[:, as_slice(block.odd)]
        are_texts = ct.among(types, range(ct.UNREADABLE.start, ct.GAPS.start)) | (types == ct.ANSWER)
        for place in np.flatnonzero(are_texts.any(axis=0)).tolist():
            column, wanted = int(block.odd[place]), are_texts[:, place]
            if column not in self._examined or len(texts := self.texts.setdefault(column, {})) > MOST_TEXTS:
                continue
            is_early = np.arange(len(block)) <= MOST_TEXTS
            for some in (wanted & is_early, wanted & ~is_early):
                if len(texts) <= MOST_TEXTS and some.any():
                    texts.update(dict.fromkeys(block.distinct(column, some)))


def _add_distinct(levels: set[float], values: Floats) -> None:
    """Until there are too many."""
    levels.update(each for each in values[: 4 * MOST_LEVELS].tolist() if each == each)
    if len(levels) <= MOST_LEVELS < len(values):
        unseen = values == values
        for level in levels:
            unseen &= values != level
        levels.update(values[unseen].tolist())
