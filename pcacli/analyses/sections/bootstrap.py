"""How far the results would vary with other rows of the same kind."""

import numpy as np

from pcacli.analyses import bootstrap
from pcacli.analyses.components import SALIENT
from pcacli.analyses.helpers.voice import teller
from pcacli.analyses.sections import Passage, custom
from pcacli.blocks import Text
from pcacli.blocks.numbers import format_quantity
from pcacli.model.study import Study


def write(study: Study) -> Passage:
    model, tell = study.model, teller(study)
    if not (study.fitted and model.options.bootstrap):
        return
    draws = bootstrap.draws(study)
    low, high = bootstrap.intervals(draws.eigenvalues)[:, 0]
    first = tell("bootstrap.first", table="bootstrap-variance", low=format_quantity(low), high=format_quantity(high))
    yield Text(tell("bootstrap.method", count=model.options.bootstrap), first)
    yield bootstrap.bootstrap_variance(study)
    lows, highs = bootstrap.intervals(draws.loadings)
    salient = np.abs(model.pattern) >= SALIENT
    firm = int(np.count_nonzero(salient & (lows * highs > 0)))
    key = "bootstrap.all-firm" if firm == salient.sum() else "bootstrap.some-firm"
    yield Text(tell(key, table="bootstrap-loadings", count=firm, total=int(salient.sum()), least=SALIENT))
    if custom.tabulates_indicators(study):
        yield bootstrap.bootstrap_loadings(study)
