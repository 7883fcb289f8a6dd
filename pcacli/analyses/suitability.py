"""The correlations, and whether they are strong enough for a PCA."""

from collections.abc import Iterator

import numpy as np

from pcacli.analyses.helpers import spss
from pcacli.analyses.helpers.registry import SQUARE, table
from pcacli.analyses.helpers.tabulating import by_indicator, column, indicator_columns, simple, spread
from pcacli.arrays import Floats
from pcacli.blocks import Table
from pcacli.errors import Notice, notice
from pcacli.i18n import Listing, Message, phrase
from pcacli.model.study import Study, cached
from pcacli.stats import adequacy as statistics


def correlations(study: Study) -> Floats:
    assert study.model.correlation is not None
    return study.model.correlation


def covariances(study: Study) -> Floats:
    return correlations(study) * np.outer(study.model.sd, study.model.sd)


@table("correlation", SQUARE)
def correlation(study: Study) -> Table:
    columns = [each._replace(shaded=True) for each in indicator_columns(study, "number")]
    return spss.arranged(study, by_indicator(study, "correlation", *spread(columns, correlations(study))))


@table("covariance", SQUARE)
def covariance(study: Study) -> Table:
    return by_indicator(study, "covariance", *spread(indicator_columns(study, "measure"), covariances(study)))


@cached
def tests(study: Study) -> statistics.Adequacy:
    return statistics.adequacy(correlations(study), study.model.rows)


def why_singular(study: Study) -> Message | None:
    """A clause that says why the correlation matrix has no inverse, if it has none."""
    model, dependent = study.model, tests(study).dependent
    step = next((step for step in model.preparation.steps if step.relations), None)
    if step and len(dependent):
        return phrase(f"singular.{step.key}")
    if model.rows <= model.width:
        return phrase("singular.rows", rows=model.rows, count=model.width)
    return phrase("singular.columns", names=Listing([model.names[p] for p in dependent], 8)) if len(dependent) else None


def caveats(study: Study) -> Iterator[Notice]:
    if reason := why_singular(study):
        has_remedy = study.model.rows > study.model.width and not study.model.preparation.relations
        yield notice("singular" if has_remedy else "singular-as-it-must-be", reason=reason)


@table("adequacy", SQUARE, caveats=caveats)
def adequacy(study: Study) -> Table:
    found = tests(study)
    filled = [(column("kmo"), found.kmo), (column("chi2"), found.chi2), (column("df", "count"), found.df)]
    return spss.arranged(study, simple("adequacy", *filled, (column("p", "p"), found.p)))


@table("msa", SQUARE, caveats=caveats)
def msa(study: Study) -> Table:
    return by_indicator(study, "msa", (column("msa"), tests(study).msa))
