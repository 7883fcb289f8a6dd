"""Rows that may be summaries, though their numbers do not prove it. They stay in, and a notice names them."""

from pcacli.arrays import Floats
from pcacli.detect import summary_words as words
from pcacli.detect.candidates import COMPARED_COLUMNS, Candidates, Worded
from pcacli.detect.plan import Plan
from pcacli.detect.summaries import LONGEST_FOOT, SummaryRow, names_of_rows

_FEWEST_ROWS = 8  # among which one stands out
_ROWS_TO_A_SUMMARY = 4
_LEAST_OF_THE_SUM, _MOST_OF_THE_SUM = 0.9, 3  # times that of the other rows
_AT_EACH_END = LONGEST_FOOT // 2


def find(plan: Plan) -> dict[int, SummaryRow]:
    """By row; of those with one label, the first. Under --where it is not known which are still there."""
    found, site = plan.findings.sifted.candidates, plan.site
    if not found or not found.has_text or found.rows < _FEWEST_ROWS or site.request.new or site.reading.where:
        return {}
    gone = {*plan.summaries, *plan.findings.sifted.filtered.excepted}
    rows = {each.row: SummaryRow(each.text, each.column) for each in found.worded if is_called_a_summary(each)}
    ends = {row: name for row, name in _at_the_ends(found).items() if row not in gone}
    labels = {row: name for row, name in ends.items() if name.column in plan.selection.labels}
    rows |= {row: name for row, name in labels.items() if words.may_sum_up(name.text) or has_no_number(row, ends)}
    rows |= {row: ends[row] for row in stand_apart(plan, found) if row in ends}
    for block in found.tallest:
        if rivals_the_rest(block.values[0], plan):
            rows[int(block.rows[0])] = names_of_rows(block, found.naming)[0]
    rows = {row: name for row, name in rows.items() if row not in gone}
    if _ROWS_TO_A_SUMMARY * len(rows) > found.rows:
        return {}
    firsts = {rows[row].text: row for row in sorted(rows, reverse=True)}
    return {row: rows[row] for row in sorted(firsts.values())}


def _at_the_ends(found: Candidates) -> dict[int, SummaryRow]:
    rows: dict[int, SummaryRow] = {}
    for blocks, span in ((found.top, slice(_AT_EACH_END)), (found.foot, slice(-_AT_EACH_END, None))):
        named: list[tuple[int, SummaryRow]] = []
        for part in (block.part(span) for block in blocks):
            named += zip(part.rows.tolist(), names_of_rows(part, found.naming), strict=True)
        rows |= dict(named[span])
    return rows


def is_called_a_summary(row: Worded) -> bool:
    """`全国` in each year of a panel, or `东部地区` among provinces. `Average` may be a grade, and `Max` a person."""
    return row.is_label and (words.is_region(row.text) or (words.says_so(row.text) and words.is_total(row.text)))


def has_no_number(row: int, ends: dict[int, SummaryRow]) -> bool:
    """`Growth`, under rows that are all labelled by years."""
    text = ends[row].text
    are_numbered = all(name.text[:1].isdecimal() for other, name in ends.items() if other != row)
    return bool(text) and not any(map(str.isdecimal, text)) and are_numbered


def stand_apart(plan: Plan, found: Candidates) -> list[int]:
    """`特征值` and `贡献率`: a few last rows, under the only empty row of a table."""
    skipped = plan.findings.sifted.skipped
    first, foot = (
        int(found.top[0].rows[0]),
        [row for block in found.foot for row in block.rows.tolist()][-_AT_EACH_END:],
    )
    gaps = [place for place in range(1, len(foot)) if foot[place] > foot[place - 1] + 1]
    if not gaps or any(row < foot[-1] for row in (*skipped.notes, *skipped.repeated_headers, *skipped.bracketed)):
        return []
    below = foot[gaps[0] :]
    is_unbroken_above = foot[gaps[0] - 1] - first + 1 == found.rows - len(below)
    return below if is_unbroken_above else []


def rivals_the_rest(values: Floats, plan: Plan) -> bool:
    """`World`, about as large in most columns as all the rows under it, of which some are missing."""
    profile = plan.findings.profile
    columns = [column for column in plan.selection.indicators[:COMPARED_COLUMNS] if column < len(values)]
    columns = [column for column in columns if profile.low[column] >= 0]
    own = values[columns]
    others = profile.sums[columns] - own
    rivals = (own >= _LEAST_OF_THE_SUM * others) & (own <= _MOST_OF_THE_SUM * others)
    return bool(2 * rivals.sum() > max(2, len(columns)))
