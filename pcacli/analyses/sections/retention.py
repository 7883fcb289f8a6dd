"""What the other rules for the number of components would keep."""

import numpy as np

from pcacli.analyses import variance
from pcacli.analyses.helpers.voice import teller
from pcacli.analyses.sections import Passage
from pcacli.blocks import Text
from pcacli.i18n import phrase
from pcacli.model.study import Study


def write(study: Study) -> Passage:
    counts = variance.kept_by_each(study)
    low, high = min(counts.values()), max(counts.values())
    key = "retention.differ" if low < high else "retention.agree"
    verdict = ("fewer", "as-many", "more")[1 + np.sign(counts["parallel"] - study.model.kept)]
    details = {"low": low, "high": high, "parallel": counts["parallel"], "so": phrase(f"retention.{verdict}")}
    yield Text(teller(study)(key, table="retention", **details))
    yield variance.retention(study)
