"""Whether a ranking holds under other ways of weighting, and under other samples."""

from bisect import bisect
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pcacli.analyses import panel, ranking
from pcacli.analyses.helpers import finding, naming
from pcacli.analyses.helpers.voice import clauses, fixed, teller
from pcacli.analyses.sections import Passage
from pcacli.arrays import Floats
from pcacli.blocks import Text
from pcacli.i18n import Message, phrase
from pcacli.model.study import Study, cached
from pcacli.stats.ranks import spearman

AGREEMENT_GRADES = (0.7, 0.9)  # Spearman's correlation: poor, fair, close
# A reader hears of a sign that flips in this share of resamples, if that moves a row this share of the way.
OFTEN, FAR = 0.1, 0.1
_ROUNDING = 1e-12


def _apply(study: Study) -> bool:
    return study.fitted and study.size > 2


def write(study: Study) -> Passage:
    if not _apply(study):
        return
    tell, agreement, methods = teller(study), _agreement(study), _methods(study)
    sentences = [tell("checks.method", table="ranking-checks", methods=methods, total=len(_scores(study)))]
    if agreement.min() > 1 - _ROUNDING:
        sentences.append(tell("checks.same"))
    else:
        verdict = f"checks.{_verdict(study)}"
        sentences += (
            tell(verdict, least=fixed(agreement.min()), method=methods[agreement.argmin()]),
            *_first_place(study),
        )
    sentences += _signs(study)
    if study.model.options.bootstrap:
        sentences.append(tell("checks.intervals", table="results"))
    yield Text(*sentences)
    yield replace(
        ranking.ranking_checks(study), layout=lambda: ranking.table_of_checks(study, _checks(study), agreement)
    )


def firmness(study: Study) -> Iterator[Message]:
    """What the checks add to a conclusion on the ranks."""
    if not _apply(study):
        return
    but: Message = ""
    if rivals := _rivals(study):
        but = phrase(
            "conclusion.other-leader" if _is_unanimous(study) else "conclusion.leaders-vary", other=rivals[0][1]
        )
    yield phrase(f"conclusion.checks-{_verdict(study)}", but=but)
    if fragile := _fragile(study):
        names = [naming.component_title(study, place) for place, _, _ in fragile]
        yield phrase("conclusion.fragile-sign", names=names, count=len(names))


def _checks(study: Study) -> tuple[str, ...]:
    """One component cannot be checked against itself."""
    return ranking.CHECKS[1:] if study.model.kept == 1 else ranking.CHECKS


@cached
def _scores(study: Study) -> Floats:
    """Of what the report ranks, which in a panel is the units: the composite, and then each check's score."""
    scores = np.c_[ranking.ranked(study).composite, ranking.alternatives(study)[:, -len(_checks(study)) :]]
    if panel.is_panel(study):
        return np.column_stack([panel.by_unit_of(study, each).means for each in scores.T])
    return np.asarray(scores)


@cached
def _agreement(study: Study) -> Floats:
    if not panel.is_panel(study):
        return np.nan_to_num(ranking.agreement(study)[-len(_checks(study)) :])
    composite, *others = _scores(study).T
    return np.nan_to_num([spearman(composite, each) for each in others])


def _methods(study: Study) -> list[Message]:
    return [phrase(f"check.{ranking.check_name(study, each)}.in-words") for each in _checks(study)]


def _verdict(study: Study) -> str:
    return ("poor", "fair", "close")[bisect(AGREEMENT_GRADES, _agreement(study).min())]


@cached
def _leaders(study: Study) -> list[Message]:
    """Who comes first by the composite, and then by each of the checks."""
    if panel.is_panel(study):
        return [panel.by_unit(study).names[each] for each in _scores(study).argmax(axis=0)]
    if study.has("rank_within") or not naming.has_named_rows(study):
        return []
    scores = -_scores(study) if ranking.is_of_times(study) else _scores(study)
    return finding.at(study, scores.argmax(axis=0).tolist())


def _rivals(study: Study) -> list[tuple[Message, Message]]:
    """The methods that put another first, each with who that is."""
    leaders = _leaders(study)
    return [(method, each) for method, each in zip(_methods(study), leaders[1:], strict=False) if each != leaders[0]]


def _is_unanimous(study: Study) -> bool:
    _, first, *others = _leaders(study)
    return all(each == first for each in others)


def _first_place(study: Study) -> Iterator[Message]:
    if not (leaders := _leaders(study)):
        return
    if not (rivals := _rivals(study)):
        yield phrase("checks.same-leader", leader=leaders[0])
    elif _is_unanimous(study):
        yield phrase("checks.other-leader", other=leaders[1])
    else:
        firsts = [
            phrase("checks.first-by", leader=leader, methods=[method for method, each in rivals if each == leader])
            for place, (_, leader) in enumerate(rivals)
            if all(leader != earlier for _, earlier in rivals[:place])
        ]
        yield phrase("checks.leaders-vary", firsts=clauses(firsts))


def _signs(study: Study) -> Iterator[Message]:
    if not (fragile := _fragile(study)):
        return
    names = [naming.component_title(study, place) for place, _, _ in fragile]
    rates = [f"{rate:.0%}" for _, rate, _ in fragile]
    yield phrase("checks.sign", names=names, rates=rates, count=len(names))
    if not panel.is_panel(study):  # whose rows have no ranks that the report shows
        moved = fragile[0][2]
        yield phrase("checks.flip", name=names[0], label=moved.label, places=abs(moved.after - moved.before))


def _fragile(study: Study) -> list[tuple[int, float, ranking.Movement]]:
    return [
        (place, rate, movement)
        for place, rate, movement in ranking.fragile_signs(study)
        if rate >= OFTEN and abs(movement.after - movement.before) >= max(2, FAR * movement.total)
    ]
