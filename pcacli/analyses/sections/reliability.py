"""A questionnaire's scales: how reliable each is, and which items fit badly."""

from collections.abc import Iterator

import numpy as np

from pcacli.analyses import reliability
from pcacli.analyses.components import SALIENT
from pcacli.analyses.helpers import naming
from pcacli.analyses.helpers.voice import clauses, fixed, how_many, some, teller, with_values
from pcacli.analyses.sections import Conclusion, Passage, Summary
from pcacli.arrays import Indices
from pcacli.blocks import Text
from pcacli.i18n import Message, phrase
from pcacli.model.study import Study

ALPHA_GRADES = (0.6, 0.7, 0.8)  # poor, marginal, acceptable, good
ACCEPTABLE = 0.7
WORTH_DROPPING = 0.01  # the rise in α
WEAK_ITEM = 0.3  # its correlation with the sum of the others


def write(study: Study) -> Passage:
    if study.model.correlation is None:
        return
    tell, alphas = teller(study), reliability.scales(study).alphas
    turned = np.flatnonzero(study.model.loadings[:, 0] < 0)
    whole = {"alpha": fixed(alphas[-1]), "names": some(naming.mentions(study), turned), "turned": len(turned)}
    yield Text(*_misfits(study))
    yield Text(
        tell("reliability.method", table="reliability"),
        *_grades(study),
        tell("reliability.whole-reversed" if len(turned) else "reliability.whole", count=study.model.width, **whole),
    )
    yield reliability.reliability(study)
    yield Text(tell("items.table", table="items"), *_weak_items(study))
    yield reliability.items(study)
    scored = alphas[:-1][~np.isnan(alphas[:-1])]
    if len(scored):
        key = "summary.alphas" if len(scored) > 1 else "summary.alpha"
        yield Summary(tell(key, low=fixed(scored.min(), 2), high=fixed(scored.max(), 2)))
        yield Conclusion(*_conclusion(study))


def _titles(study: Study) -> list[Message]:
    return [naming.component_title(study, place) for place in range(study.model.kept)]


def _grades(study: Study) -> Iterator[Message]:
    tell, alphas = teller(study), reliability.scales(study).alphas[:-1]
    grades = np.where(np.isnan(alphas), -1, np.searchsorted(ALPHA_GRADES, alphas.round(3), "right"))
    found = [
        tell(f"alpha.{grade}", names=with_values(_titles(study), alphas, np.flatnonzero(grades == grade), 10))
        for grade in reversed(range(len(ALPHA_GRADES) + 1))
        if grade in grades
    ]
    if found:
        yield tell("reliability.grades", grades=clauses(found))
    if len(lone := np.flatnonzero(grades < 0)):
        yield tell("reliability.too-few", names=some(_titles(study), lone), count=len(lone))


def _weak_items(study: Study) -> Iterator[Message]:
    tell, found, names = teller(study), reliability.scales(study), naming.mentions(study)
    weak = np.flatnonzero(found.item_total < WEAK_ITEM)
    if len(weak):
        yield tell("items.weak", names=with_values(names, found.item_total, weak), least=WEAK_ITEM, count=len(weak))
    elif not np.isnan(found.item_total).all():
        yield tell("items.none-weak", least=WEAK_ITEM)
    gains = np.flatnonzero(found.alpha_without - found.alphas[found.homes] >= WORTH_DROPPING)
    yield tell(
        "items.gain" if len(gains) else "items.no-gain",
        names=some(names, gains),
        count=len(gains),
        least=WORTH_DROPPING,
    )


def _doubtful(study: Study) -> dict[str, Indices]:
    salient = np.count_nonzero(np.abs(study.model.pattern) >= SALIENT, axis=1)
    own = reliability.scales(study).loadings
    return {
        "twice": np.flatnonzero(salient > 1),
        "nowhere": np.flatnonzero(salient == 0),
        "reversed": np.flatnonzero(own <= -SALIENT),
    }


def _misfits(study: Study) -> Iterator[Message]:
    tell, names, doubtful = teller(study), naming.mentions(study), _doubtful(study)
    for key, places in doubtful.items():
        if len(places):
            yield tell(f"items.{key}", names=some(names, places, 10), count=len(places), least=SALIENT)
    if not (len(doubtful["twice"]) or len(doubtful["nowhere"])):
        yield tell("items.clean", least=SALIENT)


def _conclusion(study: Study) -> Iterator[Message]:
    tell, alphas, doubtful = teller(study), reliability.scales(study).alphas[:-1].round(3), _doubtful(study)
    sound, unsound = np.flatnonzero(alphas >= ACCEPTABLE), np.flatnonzero(alphas < ACCEPTABLE)
    key = how_many(len(sound), len(sound) + len(unsound))
    details = {"sound": some(_titles(study), sound, 10), "unsound": some(_titles(study), unsound, 10)}
    yield tell(f"conclusion.reliable-{key}", count=len(sound), others=len(unsound), **details)
    if len(sound) and len(doubtful["reversed"]):
        turned = doubtful["reversed"]
        yield tell("conclusion.reverse-first", names=some(naming.mentions(study), turned, 10), count=len(turned))
    weak = np.flatnonzero(reliability.scales(study).item_total < WEAK_ITEM)
    if len(places := np.unique(np.r_[doubtful["twice"], doubtful["nowhere"], weak])):
        yield phrase("conclusion.review-items", names=some(naming.mentions(study), places, 10), count=len(places))
