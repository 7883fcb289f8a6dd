"""The list of features, and how a table, a figure or a section is found in it by its id."""

from collections.abc import Iterator

from pcacli.analyses import components, data, variance
from pcacli.analyses.common import naming
from pcacli.analyses.common.analysis import Analysis, SectionWriter, TableSpec, Unavailable
from pcacli.blocks import Chart, Table
from pcacli.errors import UsageError
from pcacli.i18n import add_phrases
from pcacli.model.study import Study


def analyses() -> Iterator[Analysis]:
    """Yield every feature, in the order of a report."""
    yield from (data.ANALYSIS, variance.ANALYSIS, components.ANALYSIS)

    # A plain fit needs only those three, so the others are imported when a search goes past them.
    from pcacli.analyses import (
        bootstrap,
        clusters,
        gaps,
        groups,
        interpretation,
        loading_plots,
        method,
        monitoring,
        outliers,
        reliability,
        rotation,
        score_plots,
        scores,
        suitability,
        supplementary,
        transformed,
        trend,
    )
    from pcacli.analyses.ranking import panel, panel_text, results
    from pcacli.analyses.regression import prediction, prediction_text

    yield from (
        method.ANALYSIS,
        gaps.ANALYSIS,
        suitability.ANALYSIS,
        rotation.ANALYSIS,
        interpretation.ANALYSIS,
        scores.ANALYSIS,
        supplementary.ANALYSIS,
        score_plots.ANALYSIS,
        loading_plots.ANALYSIS,
        trend.ANALYSIS,
        groups.ANALYSIS,
        reliability.ANALYSIS,
        results.ANALYSIS,
        panel.ANALYSIS,
        panel_text.ANALYSIS,
        clusters.ANALYSIS,
        prediction.ANALYSIS,
        prediction_text.ANALYSIS,
        outliers.ANALYSIS,
        monitoring.ANALYSIS,
        transformed.ANALYSIS,
        bootstrap.ANALYSIS,
    )


def table_ids() -> list[str]:
    return [name for analysis in analyses() for name in analysis.tables]


def find_table(name: str) -> TableSpec:
    for analysis in analyses():
        if name in analysis.tables:
            return analysis.tables[name]
    raise UsageError("unknown-table", name=name, tables=", ".join(table_ids()))


def has_table(study: Study, name: str) -> bool:
    return find_table(name).obstacle(study) is None


def build_table(study: Study, name: str) -> Table:
    spec = find_table(name)
    if error := spec.obstacle(study):
        raise error
    return spec.build(study)


def available_tables(study: Study, *names: str) -> list[Table]:
    """Build those of the tables that the study can give."""
    return [build_table(study, name) for name in names if has_table(study, name)]


def figure_ids() -> list[str]:
    return [name for analysis in analyses() for name in analysis.figures]


def _describe_figure(study: Study, name: str) -> Chart | Unavailable:
    for analysis in analyses():
        if name in analysis.figures:
            return analysis.figures[name](study)
    raise UsageError("unknown-figure", name=name, kinds=", ".join(figure_ids()))


def build_figure(study: Study, name: str) -> Chart:
    """Describe a figure. Nothing is computed for its plot or its note until they are shown."""
    naming.check_names(study)
    chart = _describe_figure(study, name)
    if isinstance(chart, Unavailable):
        raise UsageError("figure-needs", kind=name, what=chart.what)
    return chart


def available_figures(study: Study, *names: str) -> list[Chart]:
    """Describe those of the figures that the study can give."""
    charts = [_describe_figure(study, name) for name in names]
    return [chart for chart in charts if isinstance(chart, Chart)]


def find_section(name: str) -> SectionWriter:
    return next(analysis.sections[name] for analysis in analyses() if name in analysis.sections)


add_phrases(
    {
        "figure-needs": ("The {kind} figure needs {what}.", "绘制 {kind} 图需要{what}。"),
        "unknown-table": (
            "There is no table “{name}”. The tables are {tables}.",
            "没有名为“{name}”的表。可用的表：{tables}。",
        ),
    }
)
