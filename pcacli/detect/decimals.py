"""The decimal mark, which only the cells that are used as numbers decide."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from pcacli.detect.facts import are_ticks
from pcacli.detect.scan import Scan
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.marks import open_mark, points_may_group, shown_mark
from pcacli.io.cells.parser import Mark, possible_marks

_MOST_COLUMNS = 200
_MAX_ROWS = 20_000  # Only so many rows of a block vote, in a column whose cells could all be read.
_FEWEST_ALIKE = 3  # cells


class Decision(NamedTuple):
    """The mark, and whether the cells or the user settled it."""

    mark: Mark
    is_shown: bool


def decide(scan: Scan, numbers: Sequence[int]) -> Decision:
    """`numbers` are the columns of the indicators, and of options such as --target."""
    context, type_counts = scan.context, scan.counts
    assumed, schema = context.assumptions.mark, context.request.schema
    if context.reading.decimal:
        return Decision(Mark(context.reading.decimal), True)
    if not context.sheet.head.cells.has_text:
        return Decision(assumed, False)
    counts = type_counts.count(ct.BADLY_MARKED)
    troubled = [column for column in numbers if counts[column]][:_MOST_COLUMNS] if counts.any() else []
    votes, columns, has_ticks = Counter[str](), [], False
    for column in dict.fromkeys([*troubled, *numbers[:_MOST_COLUMNS]]):
        if not troubled and shown_mark(votes) == assumed:
            break
        if assumed.is_known or column in troubled or not scan.stats.is_whole[column]:
            texts = _written(scan, column, column in troubled)
            if "," in "".join(texts) and are_ticks(texts):
                has_ticks = True
            elif not is_one_text(texts, type_counts.n_rows):
                columns.append(texts)
                votes += possible_marks(texts)
    if shown := shown_mark(votes):
        return Decision(shown, True)
    if schema and schema.decimal:
        return Decision(Mark(schema.decimal), False)
    if not (votes or troubled or has_ticks) and (scan.is_complete or _header_shows(scan, assumed)):
        return Decision(assumed, False)  # no cell depends on it
    return Decision(open_mark(context.sheet.separator, bool(votes) and not points_may_group(columns)), False)


def is_one_text(texts: list[str], rows: int) -> bool:
    """`1.2` in every row of `version` is no measurement, whatever the mark."""
    return min(len(texts), rows) >= _FEWEST_ALIKE and len(set(texts)) == 1


def _written(scan: Scan, column: int, is_troubled: bool) -> list[str]:
    sample = scan.stats.sample_blocks or [scan.context.sheet.head]
    if not is_troubled:
        sample = [block.part(slice(_MAX_ROWS)) for block in sample]
    last = sample[-1].rows[-1]
    later = [block.take(block.rows > last) for block in scan.badly_marked] if is_troubled else []
    return [text for block in (*sample, *later) if len(block) for text in block.cells.written(column, block.at)]


def _header_shows(scan: Scan, assumed: Mark) -> bool:
    """Wavelengths such as 400.5 above whole numbers must stay numbers, to be known as a header."""
    names = scan.context.finder.names.full
    return (
        shown_mark(possible_marks([names[column] for column in scan.context.layout.values[:_MOST_COLUMNS]])) == assumed
    )
