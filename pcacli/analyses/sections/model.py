"""In a report on new rows: the model that they are held to."""

from pcacli.analyses.helpers.voice import teller
from pcacli.analyses.sections import Passage, components, variance
from pcacli.model.study import Study
from pcacli.report.parts import Text


def write(study: Study) -> Passage:
    yield Text(teller(study)("model.lead"), variance.choice(study))
    yield variance.eigenvalues(study)
    yield from components.write(study)
