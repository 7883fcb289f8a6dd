"""The decimal mark, which only the cells that are used as numbers decide."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from pcacli.detect.facts import are_ticks
from pcacli.detect.scan import Scan
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.parser import Mark, default_mark, majority_mark, points_may_group_digits, possible_marks

_MAX_COLUMNS = 200
_MAX_ROWS = 20_000  # Only so many rows of a block vote, in a column whose cells could all be read.
_MIN_EQUAL_CELLS = 3


class DecimalMark(NamedTuple):
    """It holds the decimal mark, and whether the cells or the user settled it."""

    mark: Mark
    is_shown: bool


def decide_mark(scan: Scan, numbers: Sequence[int]) -> DecimalMark:
    """Let the cells vote. `numbers` are the columns of the indicators, and of options such as --target."""
    context, type_counts = scan.context, scan.counts
    assumed, schema = context.assumptions.mark, context.request.schema
    if context.reading.decimal:
        return DecimalMark(Mark(context.reading.decimal), True)
    if not context.sheet.head.cells.has_text:
        return DecimalMark(assumed, False)
    counts = type_counts.count(ct.BADLY_MARKED)
    unreadable = [column for column in numbers if counts[column]][:_MAX_COLUMNS] if counts.any() else []
    votes, columns, has_ticks = Counter[str](), [], False
    for column in dict.fromkeys([*unreadable, *numbers[:_MAX_COLUMNS]]):
        if not unreadable and majority_mark(votes) == assumed:
            break
        if assumed.is_known or column in unreadable or not scan.stats.is_whole[column]:
            texts = _voting_texts(scan, column, column in unreadable)
            if "," in "".join(texts) and are_ticks(texts):
                has_ticks = True
            elif not _is_constant(texts, type_counts.n_rows):
                columns.append(texts)
                votes += possible_marks(texts)
    if shown := majority_mark(votes):
        return DecimalMark(shown, True)
    if schema and schema.decimal:
        return DecimalMark(Mark(schema.decimal), False)
    if not (votes or unreadable or has_ticks) and (scan.is_complete or _header_shows(scan, assumed)):
        return DecimalMark(assumed, False)  # No cell depends on it.
    return DecimalMark(
        default_mark(context.sheet.separator, bool(votes) and not points_may_group_digits(columns)), False
    )


def _is_constant(texts: list[str], rows: int) -> bool:
    """Recognise `1.2` in every row of `version`, which is no measurement whatever the mark."""
    return min(len(texts), rows) >= _MIN_EQUAL_CELLS and len(set(texts)) == 1


def _voting_texts(scan: Scan, column: int, is_unreadable: bool) -> list[str]:
    sample = scan.stats.sample_blocks or [scan.context.sheet.head]
    if not is_unreadable:
        sample = [block.part(slice(_MAX_ROWS)) for block in sample]
    last = sample[-1].rows[-1]
    later = [block.take(block.rows > last) for block in scan.badly_marked] if is_unreadable else []
    return [text for block in (*sample, *later) if len(block) for text in block.cells.stored_texts(column, block.at)]


def _header_shows(scan: Scan, assumed: Mark) -> bool:
    """Wavelengths such as 400.5 above whole numbers must stay numbers, to be known as a header."""
    names = scan.context.finder.names.full
    return (
        majority_mark(possible_marks([names[column] for column in scan.context.layout.numeric_columns[:_MAX_COLUMNS]]))
        == assumed
    )
