"""What the other rules for the number of components would keep."""

from pcacli.analyses import variance
from pcacli.analyses.helpers.voice import teller
from pcacli.analyses.sections import Passage
from pcacli.model.study import Study
from pcacli.report.parts import Text


def write(study: Study) -> Passage:
    counts = variance.kept_by_each(study)
    low, high = min(counts.values()), max(counts.values())
    key = "retention.differ" if low < high else "retention.agree"
    yield Text(teller(study)(key, table="retention", low=low, high=high, parallel=counts["parallel"]))
    yield variance.retention(study)
