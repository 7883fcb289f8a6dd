"""Whether a ranking holds under other ways of weighting, and under other samples."""

from bisect import bisect
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pcacli.analyses.common import naming
from pcacli.analyses.common.analysis import SectionContent
from pcacli.analyses.common.rows import is_panel, row_mentions
from pcacli.analyses.common.wording import format_fixed, join_clauses, phrase_builder
from pcacli.analyses.ranking import composite, panel
from pcacli.arrays import Floats
from pcacli.blocks import Text
from pcacli.i18n import Message, phrase
from pcacli.model.study import Study, cached
from pcacli.stats.ranks import spearman

AGREEMENT_GRADES = (0.7, 0.9)  # Spearman's correlation: poor, fair, close
# A reader hears of a sign that flips in this share of resamples, if that moves a row this share of the way.
OFTEN, FAR = 0.1, 0.1
_SAME_RANKING = 1e-12


def _apply(study: Study) -> bool:
    return study.fitted and study.size > 2


def write_checks(study: Study) -> SectionContent:
    if not _apply(study):
        return
    say, agreement, methods = phrase_builder(study), _agreement(study), _methods(study)
    sentences = [say("checks.method", table="ranking-checks", methods=methods, total=len(_scores(study)))]
    if agreement.min() > 1 - _SAME_RANKING:
        sentences.append(say("checks.same"))
    else:
        verdict = f"checks.{_verdict(study)}"
        sentences += (
            say(verdict, least=format_fixed(agreement.min()), method=methods[agreement.argmin()]),
            *_first_place(study),
        )
    sentences += _signs(study)
    if study.model.options.bootstrap:
        sentences.append(say("checks.intervals", table="results"))
    yield Text(*sentences)
    yield replace(
        composite.ranking_checks_table(study),
        layout=lambda: composite.table_of_checks(study, _checks(study), agreement),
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
    return composite.CHECKS[1:] if study.model.kept == 1 else composite.CHECKS


@cached
def _scores(study: Study) -> Floats:
    """Of what the report ranks, which in a panel is the units: the composite, and then each check's score."""
    scores = np.c_[composite.ranked(study).composite, composite.alternatives(study)[:, -len(_checks(study)) :]]
    if is_panel(study):
        return np.column_stack([panel.by_unit_of(study, each).means for each in scores.T])
    return np.asarray(scores)


@cached
def _agreement(study: Study) -> Floats:
    if not is_panel(study):
        return np.nan_to_num(composite.agreement(study)[-len(_checks(study)) :])
    own, *others = _scores(study).T
    return np.nan_to_num([spearman(own, each) for each in others])


def _methods(study: Study) -> list[Message]:
    return [phrase(f"check.{composite.check_name(study, each)}.in-words") for each in _checks(study)]


def _verdict(study: Study) -> str:
    return ("poor", "fair", "close")[bisect(AGREEMENT_GRADES, _agreement(study).min())]


@cached
def _leaders(study: Study) -> list[Message]:
    """Who comes first by the composite, and then by each of the checks."""
    if is_panel(study):
        return [panel.by_unit(study).names[each] for each in _scores(study).argmax(axis=0)]
    if study.has("rank_within") or not naming.has_named_rows(study):
        return []
    scores = -_scores(study) if composite.is_of_times(study) else _scores(study)
    return row_mentions(study, scores.argmax(axis=0).tolist())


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
        yield phrase("checks.leaders-vary", firsts=join_clauses(firsts))


def _signs(study: Study) -> Iterator[Message]:
    if not (fragile := _fragile(study)):
        return
    names = [naming.component_title(study, place) for place, _, _ in fragile]
    rates = [f"{rate:.0%}" for _, rate, _ in fragile]
    yield phrase("checks.sign", names=names, rates=rates, count=len(names))
    if not is_panel(study):  # whose rows have no ranks that the report shows
        moved = fragile[0][2]
        yield phrase("checks.flip", name=names[0], label=moved.label, places=abs(moved.after - moved.before))


def _fragile(study: Study) -> list[tuple[int, float, composite.Movement]]:
    return [
        (place, rate, movement)
        for place, rate, movement in composite.fragile_signs(study)
        if rate >= OFTEN and abs(movement.after - movement.before) >= max(2, FAR * movement.total)
    ]
