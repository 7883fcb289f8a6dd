"""In a report on new rows: the model that they are held to."""

from pcacli.analyses.helpers.voice import teller
from pcacli.analyses.sections import Passage, components, variance
from pcacli.blocks import Text
from pcacli.model.study import Study

_MOST_INTERPRETED = 20  # indicators; whoever watches more goes by the contributions


def write(study: Study) -> Passage:
    yield Text(teller(study)("model.lead"), variance.choice(study))
    yield variance.eigenvalues(study)
    if study.model.width <= _MOST_INTERPRETED:
        yield from components.write(study)
