"""Whether a ranking holds under other ways of weighting, and under other samples."""

from bisect import bisect
from collections.abc import Iterator

import numpy as np

from pcacli.analyses import panel, ranking
from pcacli.analyses.helpers import finding, naming
from pcacli.analyses.helpers.voice import fixed, teller
from pcacli.analyses.sections import Passage
from pcacli.locales import Words, phrase
from pcacli.model.study import Study, shared
from pcacli.report.parts import Text

AGREEMENT_GRADES = (0.7, 0.9)  # Spearman's correlation: poor, fair, close
# A reader hears of a sign that flips in this share of resamples, if that moves a row this share of the way.
OFTEN, FAR = 0.1, 0.1


def _apply(study: Study) -> bool:
    return study.fitted and study.size > 2


def write(study: Study) -> Passage:
    if not _apply(study):
        return
    tell, agreement = teller(study), np.nan_to_num(ranking.agreement(study))
    methods = [phrase(f"check.{ranking.check_name(study, each)}.in-words") for each in ranking.CHECKS]
    sentences = [
        tell("checks.method", table="ranking-checks", first=methods[0], fitted=study.size),
        tell(f"checks.{_verdict(study)}", least=fixed(agreement.min()), method=methods[agreement.argmin()]),
    ]
    if rivals := _rivals(study):
        sentences.append(tell("checks.other-leader", count=len(rivals), others=_once_each(rivals)))
    elif _leaders(study):
        sentences.append(tell("checks.same-leader", leader=_leaders(study)[0]))
    for place, rate, movement in _fragile(study):
        component = naming.component_mention(study, place)
        sentences.append(tell("checks.sign", component=component, rate=rate, **movement._asdict()))
    if study.model.options.bootstrap:
        sentences.append(tell("checks.intervals", table="results"))
    yield Text(*sentences)
    yield ranking.ranking_checks(study)


def firmness(study: Study) -> Iterator[Words]:
    """What the checks add to a conclusion on the ranks."""
    if not _apply(study):
        return
    rivals = _once_each(_rivals(study))
    yield phrase(
        f"conclusion.checks-{_verdict(study)}", but=phrase("conclusion.other-leader", others=rivals) if rivals else ""
    )
    if _fragile(study):
        yield phrase("conclusion.fragile-sign")


def _verdict(study: Study) -> str:
    return ("poor", "fair", "close")[bisect(AGREEMENT_GRADES, np.nan_to_num(ranking.agreement(study)).min())]


@shared
def _leaders(study: Study) -> list[Words]:
    """Who comes first by the composite, and then by each of the checks. In a panel, that is a unit."""
    scores = np.c_[ranking.ranked(study).composite, ranking.alternatives(study)]
    if panel.is_panel(study):
        grids = [panel.by_unit_of(study, each) for each in scores.T]
        return [grid.names[grid.means.argmax()] for grid in grids]
    if study.has("rank_within") or not naming.has_named_rows(study):
        return []
    return finding.at(study, scores.argmax(axis=0).tolist())


def _rivals(study: Study) -> list[Words]:
    return [each for each in _leaders(study) if each != _leaders(study)[0]]


def _once_each(names: list[Words]) -> list[Words]:
    return [each for place, each in enumerate(names) if each not in names[:place]]


def _fragile(study: Study) -> list[tuple[int, float, ranking.Movement]]:
    return [
        (place, rate, movement)
        for place, rate, movement in ranking.fragile_signs(study)
        if rate >= OFTEN and abs(movement.after - movement.before) >= max(2, FAR * movement.total)
    ]
