"""Whether the indicators are related enough for components to stand for them."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pcacli.analyses import advice, figures, suitability
from pcacli.analyses.helpers import naming
from pcacli.analyses.helpers.voice import SIGNIFICANT, fixed, how_many, p_value, teller, with_values
from pcacli.analyses.sections import Conclusion, Passage, Summary, custom
from pcacli.blocks import Text
from pcacli.detect.schema import Kind
from pcacli.i18n import Message, phrase
from pcacli.model.study import Study

KMO_GRADES = (0.5, 0.6, 0.7, 0.8, 0.9)  # Kaiser (1974)
FAIR_KMO, LEAST_MSA = 0.6, 0.5
NOTABLE_CORRELATION = 0.3
NEARLY_SINGULAR = 1e-4  # the least eigenvalue
_WIDEST_PRINTED = 12  # indicators


def write(study: Study) -> Passage:
    if study.model.correlation is not None:
        yield from matrix(study)
        yield from tests(study)


def matrix(study: Study) -> Passage:
    model, tell, names = study.model, teller(study), naming.mentions(study)
    correlations, pairs = suitability.correlations(study), np.triu_indices(model.width, 1)
    sizes = np.abs(correlations[pairs])
    first, second = (int(index[sizes.argmax()]) for index in pairs)
    strong = int(np.count_nonzero(sizes >= NOTABLE_CORRELATION))
    key = "of-two" if len(sizes) == 1 else how_many(strong, len(sizes))
    details = {"first": names[first], "second": names[second], "r": fixed(correlations[first, second])}
    found = tell(
        f"correlations.{key}",
        strong=strong,
        pairs=len(sizes),
        least=NOTABLE_CORRELATION,
        weakest=fixed(sizes.min()),
        **details,
    )
    is_printed = study.display.steps or (custom.is_coursework(study) and not study.is_a(Kind.QUESTIONNAIRE))
    if is_printed and model.width <= _WIDEST_PRINTED:
        is_covariance = study.display.steps and model.scaling == "centred"
        table = suitability.covariance(study) if is_covariance else suitability.correlation(study)
        yield Text(tell(f"correlations.in-{table.id}-table", table=table.id), found)
        yield table
    elif model.width > 2:
        yield Text(tell("correlations.in-figure", figure="correlation"), found)
        yield from figures.charts(study, "correlation")
    else:
        yield Text(found)


def tests(study: Study) -> Passage:
    tell, found = teller(study), suitability.tests(study)
    if reason := suitability.why_singular(study):
        yield Text(tell("adequacy.undefined", reason=reason))
        return
    if advice.has_a_constant_sum(study):
        yield Text(tell("adequacy.constant-sum"))
        return
    if np.isnan(found.kmo):
        return  # no two indicators are correlated at all, which has been said
    kmo = round(found.kmo, 3)
    verdict = "weak" if kmo < FAIR_KMO else "suitable"
    if found.p >= SIGNIFICANT:
        verdict = "uncorrelated"
    figures_ = {"kmo": fixed(kmo), "chi2": fixed(found.chi2, 2), "df": found.df, "p": p_value(found.p)}
    grade = phrase(f"kmo.{np.searchsorted(KMO_GRADES, kmo, 'right')}")
    said = tell("adequacy.tests", table="adequacy", grade=grade, **figures_)
    yield Text(said, *_weak_indicators(study), phrase(f"adequacy.{verdict}"), *_near_singularity(study))
    if custom.is_coursework(study):
        yield replace(suitability.adequacy(study), note="")
    if verdict != "suitable":
        yield Conclusion(tell(f"conclusion.{verdict}"), is_a_caveat=True)
    elif study.is_a(Kind.QUESTIONNAIRE):
        yield Summary(tell("summary.adequacy", **figures_))


def _near_singularity(study: Study) -> Iterator[Message]:
    if np.linalg.eigvalsh(suitability.correlations(study))[0] < NEARLY_SINGULAR:
        yield teller(study)("adequacy.nearly-singular")


def _weak_indicators(study: Study) -> Iterator[Message]:
    msa = suitability.tests(study).msa
    weak = np.argsort(msa)[: np.count_nonzero(msa.round(3) < LEAST_MSA)]
    if 0 < len(weak) < len(msa):
        yield teller(study)("adequacy.low", names=with_values(naming.mentions(study), msa, weak, 3), count=len(weak))
