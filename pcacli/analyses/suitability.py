"""The correlations, and whether they are strong enough for a PCA."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pcacli.analyses import plotting, spss
from pcacli.analyses.registry import SQUARE, table
from pcacli.analyses.tabulating import (
    by_indicator,
    column,
    indicator_columns,
    long_titles,
    short_titles,
    simple,
    spread,
    titles,
)
from pcacli.arrays import Floats
from pcacli.errors import notice
from pcacli.locales import say
from pcacli.model.study import Study, shared
from pcacli.report.parts import Block, Chart, Table, Text
from pcacli.report.plots import HeatMap
from pcacli.stats import adequacy as statistics

KMO_GRADES = (0.5, 0.6, 0.7, 0.8, 0.9)  # Kaiser (1974)
WIDEST_PRINTED = 16  # indicators, past which a page shows the heat map alone


def correlations(study: Study) -> Floats:
    assert study.model.correlation is not None
    return study.model.correlation


@table("correlation", SQUARE)
def correlation(study: Study) -> Table:
    columns = [each._replace(shaded=True) for each in indicator_columns(study.model, "number")]
    return spss.arranged(study, by_indicator(study.model, "correlation", *spread(columns, correlations(study))))


@table("covariance", SQUARE)
def covariance(study: Study) -> Table:
    model = study.model
    matrix = correlations(study) * np.outer(model.sd, model.sd)
    return by_indicator(model, "covariance", *spread(indicator_columns(model, "measure"), matrix))


@shared
def _tests(study: Study) -> statistics.Adequacy:
    model = study.model
    found = statistics.adequacy(correlations(study), model.rows)
    if model.rows <= model.width:
        study.remark(notice("singular-by-rows", rows=model.rows, count=model.width))
    elif len(found.dependent):
        study.remark(notice("singular", names=[model.names[place] for place in found.dependent]))
    return found


@table("adequacy", SQUARE)
def adequacy(study: Study) -> Table:
    found = _tests(study)
    filled = [(column("kmo"), found.kmo), (column("chi2"), found.chi2), (column("df", "count"), found.df)]
    return spss.arranged(study, simple("adequacy", *filled, (column("p", "p"), found.p)))


@table("msa", SQUARE)
def msa(study: Study) -> Table:
    return by_indicator(study.model, "msa", (column("msa"), _tests(study).msa))


def matrix_blocks(study: Study) -> Iterator[Block]:
    model, names = study.model, titles(study.model)
    if model.correlation is None:
        return
    matrix = model.correlation
    pairs = np.triu_indices(model.width, 1)
    sizes = np.abs(matrix[pairs])
    first, second = (int(index[sizes.argmax()]) for index in pairs)
    strongest = {"first": names[first], "second": names[second], "r": f"{matrix[first, second]:.3f}"}
    key = "correlations" if len(sizes) > 1 else "correlation-of-two"
    yield Text(say(key, strong=int((sizes >= 0.3).sum()), pairs=len(sizes), **strongest))
    if model.width <= WIDEST_PRINTED:
        yield covariance(study) if model.options.covariance else correlation(study)
    shown = plotting.strongest(model.loadings)

    def heat_map() -> HeatMap:
        rows, columns = (np.array(each(model))[shown].tolist() for each in (long_titles, short_titles))
        return HeatMap(rows, columns, matrix[np.ix_(shown, shown)])

    note = plotting.fewer_indicators(model) or (say("figure-instead") if model.width > WIDEST_PRINTED else "")
    yield Chart("correlation", say("figure.correlation"), heat_map, note)


def section(study: Study) -> Iterator[Block]:
    if study.model.correlation is None:
        return
    yield from matrix_blocks(study)
    found = _tests(study)
    if np.isnan(found.kmo):
        verdict = say("adequacy.undefined")
    else:
        grade = say(f"kmo.{np.searchsorted(KMO_GRADES, round(found.kmo, 3), 'right')}")
        key = "uncorrelated" if found.p >= 0.05 else "weak" if round(found.kmo, 3) < 0.6 else "suitable"
        p = "p < 0.001" if found.p < 0.001 else f"p = {found.p:.3f}"
        tests = {"kmo": f"{found.kmo:.3f}", "grade": grade, "chi2": f"{found.chi2:.2f}", "df": found.df, "p": p}
        verdict = say("adequacy.tests", **tests, verdict=say(f"adequacy.{key}"))
    yield Text(verdict, role="finding")
    if not np.isnan(found.kmo):
        yield adequacy(study)
        if low := [name for name, value in zip(titles(study.model), found.msa, strict=True) if round(value, 3) < 0.5]:
            yield Text(say("adequacy.low", names=low))
            yield replace(msa(study), note="")
