"""Under --like spss, people see tables laid out as SPSS prints them, so that they can compare line by line."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from pcacli.analyses.common import naming
from pcacli.analyses.common.tables import (
    FilledColumn,
    column,
    component_columns,
    indicator_columns,
    indicator_table,
    matrix_columns,
    message_column,
    object_array,
    simple_table,
    text_column,
)
from pcacli.arrays import Floats
from pcacli.blocks import Column, Table
from pcacli.blocks.numbers import NumberFormat
from pcacli.i18n import phrase
from pcacli.model.study import Study
from pcacli.stats.adequacy import correlation_significance
from pcacli.stats.factor_rotation import OBLIQUE

DECIMALS = 3


def is_requested(study: Study) -> bool:
    return study.model.options.like == "spss"


def with_spss_layout(study: Study, table: Table) -> Table:
    if not is_requested(study):
        return table
    title_key, arrange = _LAYOUTS[table.id]
    return replace(table, layout=lambda: replace(arrange(study, table), title=phrase(title_key), note=""))


def _variance(study: Study, table: Table) -> Table:
    model = study.model

    def block(heading: str, variances: Floats, with_shares: bool = True) -> list[FilledColumn]:
        shares = 100 * variances / model.eigenvalues.sum()
        figures = {"spss.total": variances}
        if with_shares:
            figures |= {"spss.share": shares, "spss.cumulative": np.cumsum(shares)}
        return [
            (
                Column(key, phrase(key), group=phrase(heading), blank_gaps=True, decimals=DECIMALS),
                np.pad(values, (0, model.n_features - len(values)), constant_values=np.nan),
            )
            for key, values in figures.items()
        ]

    filled = block("spss.initial", model.eigenvalues) + block(
        "spss.extraction", model.eigenvalues[: model.n_components]
    )
    if model.axes is not None:
        # For correlated components SPSS prints the structure's sums of squares, which do not add up.
        sums = np.sum((model.raw_loadings @ model.axes) ** 2, axis=0)
        filled += block("spss.rotation", sums, with_shares=model.options.rotate not in OBLIQUE)
    return simple_table(
        "table.variance",
        text_column("column.component", [str(number + 1) for number in range(model.n_features)]),
        *filled,
    )


def _loadings(study: Study, table: Table) -> Table:
    model = study.model
    heading = phrase("spss.component" if model.is_standardized else "spss.rescaled")
    numbered = enumerate(component_columns(study, plain=True, shaded=True), 1)
    columns = [col._replace(title=str(n) if model.is_rotated else col.title, group=heading) for n, col in numbered]
    filled = matrix_columns(columns, model.loadings)
    for key, values in (("spss.start", np.ones(model.n_features)), ("spss.extracted", model.communalities)):
        filled.append((Column(key, phrase(key), group=phrase("spss.communalities"), decimals=DECIMALS), values))
    return indicator_table(study, "table.loadings", *filled, note=phrase("note.loadings"))


def _correlation(study: Study, table: Table) -> Table:
    model = study.model
    assert model.correlation is not None
    if model.ordinal:  # The layout's p-values hold only for Pearson's correlations.
        return table
    matrix = np.vstack([model.correlation, correlation_significance(model.correlation, model.n_samples)])
    under = [""] * (model.n_features - 1)
    kind = Column("statistic", "", "words"), object_array([phrase("spss.r"), *under, phrase("spss.one-tailed"), *under])
    columns = [col._replace(blank_gaps=True) for col in indicator_columns(study, "number")]
    names = naming.mentions(study) if naming.is_worded(study) else naming.titles(study)
    return simple_table(
        "table.correlation",
        kind,
        message_column("column.indicator", [*names, *names]),
        *matrix_columns(columns, matrix),
    )


def _adequacy(study: Study, table: Table) -> Table:
    figures = zip(table.columns, table.whole(), strict=True)
    cells = [NumberFormat(DECIMALS).column(col, values)[0] for col, values in figures]
    names = [phrase("spss.kmo"), phrase("spss.chi2"), phrase("spss.df"), phrase("spss.p")]
    return simple_table(
        "table.adequacy",
        message_column("column.statistic", names),
        (column("column.value", "cell"), object_array(cells)),
    )


_LAYOUTS: dict[str, tuple[str, Callable[[Study, Table], Table]]] = {
    "variance": ("spss.variance", _variance),
    "loadings": ("spss.loadings", _loadings),
    "correlation": ("spss.correlation", _correlation),
    "adequacy": ("spss.adequacy", _adequacy),
}
