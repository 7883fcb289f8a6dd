"""Who ranks first and last, and whether other weights agree. It serves both rows and a panel's units."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pcacli.analyses.common import naming
from pcacli.analyses.common.analysis import SectionContent
from pcacli.analyses.common.tables import column, id_and_title_columns, simple_table
from pcacli.analyses.common.wording import format_fixed, join_clauses, phrase_builder
from pcacli.analyses.ranking import composite
from pcacli.arrays import Array, Floats
from pcacli.blocks import Table, Text
from pcacli.i18n import Message, add_phrases, phrase
from pcacli.model.study import Study
from pcacli.stats.ranks import ranks, spearman

N_NAMED = 3  # at each end of a ranking
MAX_NAMED = 5  # in any one list; more are counted instead
MIN_CHECKED = 3  # two things are in the same order or the opposite one, which says little
MIN_SHIFT, MIN_SHARE_SHIFTED = 3, 0.25  # a move by so many places, and by this share of all, is a caveat
CLOSE_AGREEMENT = 0.9  # a Spearman correlation under this is a caveat for the summary

Namer = Callable[[Sequence[int]], list[Message]]


class Check(NamedTuple):
    """What another way of weighting makes of the ranking."""

    method: str  # one of `composite.CHECKS`
    spearman: float
    first: list[int]
    top: list[int]  # those that it ranks within as many places as `Standings.top` holds
    places: dict[int, int]  # the rank that it gives to each of those that the summary names


class Standings(NamedTuple):
    """The ends of a ranking, as indices into its scores. No list holds only a part of a tie."""

    scores: Floats  # NaN for what has no rank
    total: int
    first: list[int]
    top: list[int]  # from the highest down; it begins with `first`
    last: list[int]
    bottom: list[int]  # from the lowest up; it begins with `last`
    checks: list[Check]

    @property
    def has_order(self) -> bool:
        return len(self.first) < self.total

    @property
    def weakest_check(self) -> Check:
        return min(self.checks, key=lambda check: check.spearman)

    @property
    def dissenting_checks(self) -> list[Check]:
        """Return the checks that give first place to none of the composite's leaders."""
        return [check for check in self.checks if not set(check.first) & set(self.first)]

    @property
    def largest_shift(self) -> tuple[int, Check] | None:
        """Return the one at either end that a check moves furthest, with that check, if the move is a large one."""
        own = _places(self.scores, [*self.top, *self.last])
        shifts = [(abs(check.places[index] - own[index]), index, check) for check in self.checks for index in own]
        if not shifts:
            return None
        shift, index, check = max(shifts, key=lambda each: each[0])
        return (index, check) if shift >= max(MIN_SHIFT, MIN_SHARE_SHIFTED * self.total) else None

    @property
    def always_on_top(self) -> list[int]:
        return [index for index in self.top if all(index in check.top for check in self.checks)]


def highest(values: Floats, count: int) -> list[int]:
    """Return up to `count` of the highest values without splitting a tie, and always all that tie for first."""
    known = np.flatnonzero(~np.isnan(values))
    rank = ranks(values[known])
    order = np.argsort(rank, kind="stable")
    cut = max(2, rank[order[count]]) if count < len(known) else np.inf
    indices: list[int] = known[order[rank[order] < cut]].tolist()
    return indices


def _places(scores: Floats, indices: list[int]) -> dict[int, int]:
    known = np.flatnonzero(~np.isnan(scores))
    return dict(zip(indices, ranks(scores[known])[known.searchsorted(indices)].tolist(), strict=True))


def find_standings(study: Study, scores: Floats, from_rows: Callable[[Floats], Floats] = np.asarray) -> Standings:
    """`from_rows` turns a score for each row into one for each thing that is ranked."""
    is_ranked = ~np.isnan(scores)
    total = int(is_ranked.sum())
    count = max(1, min(N_NAMED, total // 2))
    top, last, checks = highest(scores, count), highest(-scores, 1), []
    if study.has_fitted_rows and total >= MIN_CHECKED:
        for method, row_scores in zip(composite.CHECKS, composite.check_scores(study).T, strict=True):
            if method == "first-component" and study.model.n_components == 1:
                continue  # it would be checked against itself
            other = from_rows(row_scores)
            correlation = float(np.nan_to_num(spearman(scores[is_ranked], other[is_ranked])))
            places = _places(np.where(is_ranked, other, np.nan), [*top, *last])
            checks.append(Check(method, correlation, highest(other, 1), highest(other, len(top)), places))
    return Standings(scores, total, highest(scores, 1), top, last, highest(-scores, count), checks)


def checks_table(study: Study, methods: Sequence[str], correlations: Sequence[float]) -> Table:
    titles = [phrase("check.title", method=_method_name(study, method)) for method in methods]
    return simple_table(
        "table.ranking-checks",
        *id_and_title_columns("column.method", methods, titles),
        (column("column.spearman"), correlations),
    )


def row_checks_table(study: Study) -> Table:
    scores = composite.composite_of(study).scores
    return checks_table(study, composite.CHECKS, [spearman(scores, other) for other in composite.check_scores(study).T])


def _method_name(study: Study, method: str) -> Message:
    if method == "equal-weights":
        return phrase("check.equal-weights")
    if method == "entropy":
        return phrase("check.entropy")
    return phrase("check.first-unrotated" if study.model.is_rotated else "check.first-component")


def list_scored(study: Study, name: Namer, indices: Sequence[int], scores: Floats) -> Message:
    """Word `A (1.200) and B (0.900)`. A longer list than `MAX_NAMED` can only be a tie, and is counted."""
    if len(indices) > MAX_NAMED:
        return phrase_builder(study)("standings.tied-at", count=len(indices), score=format_fixed(scores[indices[0]]))
    pairs = zip(name(indices), indices, strict=True)
    cited = [phrase("cited", name=label, value=format_fixed(scores[index])) for label, index in pairs]
    return phrase("standings.names", names=cited)


def name_or_count(study: Study, name: Namer, indices: Sequence[int]) -> Message:
    if len(indices) > MAX_NAMED:
        return phrase_builder(study)("standings.several", count=len(indices))
    return phrase("standings.names", names=name(indices))


def describe_ends(study: Study, ranking: Standings, name: Namer, measure: Message) -> Iterator[Message]:
    if ranking.has_order:
        top, bottom = (list_scored(study, name, end, ranking.scores) for end in (ranking.top, ranking.bottom))
        yield phrase("standings.ends", measure=measure, top=top, bottom=bottom)


def describe_leaders(study: Study, ranking: Standings, name: Namer, measure: Message) -> Message:
    say = phrase_builder(study)
    if not ranking.has_order:
        return say("standings.all-equal", total=ranking.total, measure=measure)
    runners_up = ranking.top[len(ranking.first) :]
    return say(
        "standings.leaders",
        total=ranking.total,
        measure=measure,
        first=name_or_count(study, name, ranking.first),
        count=len(ranking.first),
        followed=phrase("standings.followed", names=name(runners_up)) if runners_up else "",
        last=phrase("standings.last", names=name_or_count(study, name, ranking.last), count=len(ranking.last)),
    )


def describe_caveats(study: Study, ranking: Standings, name: Namer, filled: Array) -> Iterator[Message]:
    """Word what weakens the order, for the summary. `filled` is true where a score rests on filled gaps."""
    say, names, negative = phrase_builder(study), naming.mentions(study), composite.negative_indicators(study)
    if composite.has_mixed_signs(study):
        share = float(composite.weights(study)[negative].sum())
        if len(negative) <= N_NAMED:
            which: Message = phrase("standings.names", names=[names[index] for index in negative])
        else:
            which = say("standings.indicators", count=len(negative), total=len(names))
        yield say("caveat.mixed-signs", which=which, count=len(negative), share=share)
    elif len(negative):
        yield say("caveat.all-negative")
    if not ranking.has_order:
        return
    if ranking.checks and ranking.weakest_check.spearman < CLOSE_AGREEMENT:
        method, least = _method_name(study, ranking.weakest_check.method), format_fixed(ranking.weakest_check.spearman)
        yield phrase("caveat.weak-agreement", method=method, least=least)
    if ranking.dissenting_checks:
        yield phrase("caveat.other-leaders", clauses=_other_leaders(study, ranking, name))
    if shift := ranking.largest_shift:
        index, check = shift
        method = _method_name(study, check.method)
        yield phrase("caveat.shift", name=name([index])[0], place=check.places[index], method=method)
    if partly_filled := [index for index in [*ranking.top, *ranking.last] if filled[index]]:
        yield phrase("caveat.filled", names=name_or_count(study, name, partly_filled), count=len(partly_filled))


def _other_leaders(study: Study, ranking: Standings, name: Namer) -> Message:
    methods: dict[tuple[int, ...], list[Message]] = {}
    for check in ranking.dissenting_checks:
        methods.setdefault(tuple(check.first), []).append(_method_name(study, check.method))
    return join_clauses(
        [
            phrase("checks.first-by", names=name_or_count(study, name, first), count=len(first), methods=by)
            for first, by in methods.items()
        ]
    )


def write_checks(study: Study, ranking: Standings) -> SectionContent:
    if not (ranking.checks and ranking.has_order):
        return
    say, methods = phrase_builder(study), [check.method for check in ranking.checks]
    names = [_method_name(study, method) for method in methods]
    least = format_fixed(ranking.weakest_check.spearman)
    yield Text(say("checks.methods", table="ranking-checks", methods=names, total=ranking.total, least=least))
    correlations = [check.spearman for check in ranking.checks]
    yield replace(row_checks_table(study), layout=lambda: checks_table(study, methods, correlations))


def describe_firmness(study: Study, ranking: Standings, name: Namer) -> Iterator[Message]:
    """Word who stays at the top under every check, for the conclusion."""
    if not (ranking.checks and ranking.has_order and ranking.always_on_top):
        return
    names, count = name_or_count(study, name, ranking.always_on_top), len(ranking.always_on_top)
    if len(ranking.top) == len(ranking.first):
        yield phrase("checks.always-first", names=names, count=count)
    else:
        yield phrase("checks.always-on-top", names=names, count=count, places=len(ranking.top))


add_phrases(
    {
        "standings.names": ("{names:and}", "{names:and}"),
        "standings.several": ("{count:,} {subjects}", "{count} 个{subjects}"),
        "standings.tied-at": ("{count:,} {subjects} tied at {score}", "并列的 {count} 个{subjects}（{score}）"),
        "standings.indicators": ("{count} of the {total} {indicators}", "{total} 个{indicators}中有 {count} 个"),
        "standings.ends": (
            "The {measure} is highest for {top}, and lowest for {bottom}.",
            "{measure}最高的是{top}，最低的是{bottom}。",
        ),
        "standings.all-equal": (
            "All {total:,} ranked {subjects} have the same {measure}.",
            "参与排名的 {total} 个{subjects}的{measure}完全相同。",
        ),
        "standings.leaders": (
            "Of the {total:,} {subjects}, {first} {count:~ranks first|share first place} by {measure}{followed}; {last}.",
            "在 {total} 个{subjects}中，{first}的{measure}{count:~排名|并列}第一{followed}，{last}。",
        ),
        "standings.followed": (", followed by {names:and}", "，其次是{names:and}"),
        "standings.last": ("{names} {count:~ranks last|share last place}", "{names}{count:~排在|并列}末位"),
        "caveat.mixed-signs": (
            "The weights have mixed signs, so the score is partly a contrast: {which} {count:~counts|count} against it, with {share:.1%} of the weight.",
            "需注意，{which}的系数为负（占总权重的 {share:.1%}），该得分含有{indicators}间相互对比的成分。",
        ),
        "caveat.all-negative": (
            "No coefficient is positive, so first place goes to the lowest or least favourable values.",
            "需注意，各系数均不为正，排名靠前表示取值较低或较差。",
        ),
        "caveat.weak-agreement": (
            "The order depends on the weights: its Spearman correlation with the order by {method} is {least}.",
            "排名受赋权方法的影响，与按{method}所得排名的斯皮尔曼相关系数为 {least}。",
        ),
        "caveat.other-leaders": ("First place is not firm: {clauses}.", "首位并不稳固：{clauses}。"),
        "caveat.shift": (
            "By {method}, {name} is in place {place:,} instead.",
            "若按{method}排名，{name}则列第 {place} 位。",
        ),
        "caveat.filled": (
            "The {count:~score|scores} of {names} {count:~rests|rest} in part on values that were filled in.",
            "{names}的得分部分依据填补的数值。",
        ),
        "checks.first-by": ("{names} {count:~leads|lead} by {methods:and}", "按{methods:and}，居首的是{names}"),
        "checks.methods": (
            "As a check, all {total:,} {subjects} were also ranked by {methods:and}{table:aside}. The lowest Spearman correlation between one of those orders and the present one is {least}.",
            "为检验排名的稳健性，另用{methods:and}对全部 {total} 个{subjects}分别排名{table:aside}，所得次序与本文次序的斯皮尔曼相关系数最低为 {least}。",
        ),
        "checks.always-first": (
            "Under every weighting that was tried, {names} {count:~stays|stay} first.",
            "在所用的各种赋权方法下，{names}均居首位。",
        ),
        "checks.always-on-top": (
            "Under every weighting that was tried, {names} {count:~stays|stay} among the first {places:words}.",
            "在所用的各种赋权方法下，{names}均位居前{places:words}位。",
        ),
        "check.title": ("{method:capital}", "{method}"),
        "check.first-component": ("the first component alone", "第一主成分得分"),
        "check.first-unrotated": ("the first unrotated component alone", "未旋转的第一主成分得分"),
        "check.equal-weights": ("equal weights", "等权平均"),
        "check.entropy": ("the entropy method", "熵值法"),
        "table.ranking-checks": ("Agreement with other ways of ranking", "排名的稳健性检验"),
        "column.method": ("Ranked by", "方法"),
        "column.spearman": ("Spearman's correlation", "斯皮尔曼相关系数"),
        "column.rank": ("Rank", "排名"),
    }
)
