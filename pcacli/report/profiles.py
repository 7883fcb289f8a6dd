"""What each kind of report shows. The profile is chosen once, so that sections need not ask what the job is."""

from typing import Literal, NamedTuple

from pcacli.analyses.common import naming, spss
from pcacli.analyses.common.analysis import ReportProfile
from pcacli.analyses.common.rows import has_scores, is_panel
from pcacli.analyses.common.wording import phrase_builder
from pcacli.analyses.plotting import sampling
from pcacli.analyses.plotting.axes import has_chosen_axes
from pcacli.analyses.ranking import composite, panel
from pcacli.detect.schema import Kind
from pcacli.errors import UsageError
from pcacli.i18n import Message
from pcacli.model.study import Study

MAX_TABULATED_INDICATORS = 60
MAX_BIPLOT_INDICATORS = 20
MAX_CIRCLE_INDICATORS = 30
MAX_EQUATION_TERMS = 20
MAX_TERMS_IN_ALL_EQUATIONS = 120
MAX_LISTED_UNNAMED_ROWS = 60  # a course's exercise expects its scores listed


class Job(NamedTuple):
    """A question that a report answers."""

    title: str  # a phrase key
    title_with_topic: str
    lead_sections: tuple[str, ...]
    key_tables: tuple[str, ...]
    key_charts: tuple[str, ...]


DESCRIBE = Job("title.plain", "title.plain-topic", ("components",), ("variance",), ("scores", "biplot", "trend"))
CURVES = Job("title.curves", "title.plain-topic", ("components",), ("variance",), ("loadings", "trend", "scores"))
COMPARE = Job("title.groups", "title.groups-topic", ("groups",), ("groups", "group-tests"), ("scores", "biplot"))
CLUSTER = Job("title.clusters", "title.clusters-topic", ("clusters",), ("cluster-profiles",), ("scores", "dendrogram"))
RANK = Job("title.ranking", "title.ranking-topic", ("ranking",), ("results", "weights"), ("ranking", "scores"))
PANEL = Job("title.panel", "title.panel-topic", ("panel", "ranking"), ("panel", "periods"), ("trend", "panel"))
SCALES = Job("title.questionnaire", "title.questionnaire-topic", ("reliability",), ("reliability", "items"), ())
PREDICT = Job(
    "title.regression",
    "title.regression",
    ("regression",),
    ("regression", "regression-fit"),
    ("predictions", "cross-validation"),
)
MONITOR = Job("title.new", "title.new-topic", ("outliers",), ("new-rows", "episodes"), ("control", "contributions"))
PREDICT_NEW = Job("title.predictions", "title.predictions", ("regression",), ("new-rows",), ("predictions", "control"))

# A workbook has these too, after the job's own.
COMMON_KEY_TABLES = (
    "results",
    "variance",
    "rotated-loadings",
    "loadings",
    "scores",
    "reliability",
    "groups",
    "group-tests",
    "cluster-profiles",
    "eigenvectors",
    "correlation",
    "describe",
)

# Each section's id, as --skip and --add know it, with the phrase key of its heading. This is their order for a fit.
HEADINGS = {
    "summary": "section.summary",
    "data": "section.data",
    "suitability": "section.suitability",
    "variance": "section.variance",
    "retention": "section.retention",
    "components": "section.components",
    "scores": "section.scores",
    "groups": "section.groups",
    "reliability": "section.reliability",
    "ranking": "section.ranking",
    "panel": "section.panel",
    "clusters": "section.clusters",
    "regression": "section.regression",
    "outliers": "section.outliers",
    "bootstrap": "section.bootstrap",
    "conclusion": "section.conclusion",
    "model": "section.model",
}
_ORDER_FOR_NEW_ROWS = (
    "summary",
    "outliers",
    "scores",
    "groups",
    "ranking",
    "panel",
    "clusters",
    "regression",
    "data",
    "model",
    "conclusion",
)


def choose_profile(study: Study) -> ReportProfile:
    has_ranking = _has_ranking(study)
    job = _choose_job(study, has_ranking)
    sections = _sections(study, job, has_ranking)
    main_figure: Literal["scores", "biplot"] = "biplot" if _suits_biplot(study, job) else "scores"
    # A curve's many points are drawn, not listed.
    max_tabulated = MAX_EQUATION_TERMS if study.is_a(Kind.CURVES) else MAX_TABULATED_INDICATORS
    return ReportProfile(
        title=study.display.title or _title(study, job),
        sections=sections,
        lead_sections=job.lead_sections,
        key_tables=(*job.key_tables, *COMMON_KEY_TABLES),
        key_charts=(*job.key_charts, "scree"),
        main_figure=main_figure,
        scores_figure=_scores_figure(study, main_figure, "groups" in sections),
        has_circle=_has_circle(study, main_figure),
        adds_biplot=study.display.steps and 2 < study.model.n_features <= MAX_BIPLOT_INDICATORS,
        has_ranking=has_ranking,
        has_equations=_has_equations(study, job),
        is_coursework=study.display.steps or (spss.is_requested(study) and job is not SCALES),
        tabulates_indicators=study.model.n_features <= max_tabulated,
        lists_rows=_lists_rows(study),
    )


def _has_ranking(study: Study) -> bool:
    model, display = study.model, study.display
    if "ranking" in display.skip:
        return False
    if model.options.ranks or "ranking" in display.add:
        return True
    # A panel calls for a ranking, and so do the textbook's steps if nothing else follows them.
    is_expected = is_panel(study) or (display.steps and not (model.clustering or model.regression))
    # But where some indicators count against a row, the highest score need not be the best.
    return study.has_fitted_rows and is_expected and not composite.has_mixed_signs(study)


def _choose_job(study: Study, has_ranking: bool) -> Job:
    model = study.model
    if study.has_new_rows:
        return PREDICT_NEW if model.regression else MONITOR
    if model.regression:
        return PREDICT
    if has_ranking and study.has_fitted_rows and is_panel(study):
        return PANEL
    if has_ranking and model.options.ranks:
        return RANK
    if study.is_a(Kind.QUESTIONNAIRE) or study.display.scale:
        return SCALES
    if study.has("group"):
        return COMPARE
    if model.clustering:
        return CLUSTER
    return CURVES if study.is_a(Kind.CURVES) else DESCRIBE


def _title(study: Study, job: Job) -> Message:
    details: dict[str, object] = {"count": study.model.n_features, "total": study.n_rows, "topic": study.display.topic}
    if job is PANEL:
        details |= panel.span(study)
    if job is COMPARE:
        details["column"] = naming.column_title(study, "group")
    if study.model.regression:
        details["target"] = naming.column_title(study, "target")
    return phrase_builder(study)(job.title_with_topic if study.display.topic else job.title, **details)


def _sections(study: Study, job: Job, has_ranking: bool) -> dict[str, str]:
    display, options = study.display, study.model.options
    for option, names in (("--skip", display.skip), ("--add", display.add)):
        if unknown := [name for name in names if name not in HEADINGS]:
            raise UsageError("bad-choice", option=option, value=unknown[0], choices=tuple(HEADINGS))
    # A section that is not named here is there if it has anything to say.
    is_usual = {
        "suitability": not study.is_a(Kind.CURVES),
        "retention": job is SCALES,
        # The sheet's own classes are compared only where nothing else was asked for.
        "groups": study.has("group") or (study.has("class") and job in (DESCRIBE, CURVES)),
        "reliability": study.is_a(Kind.QUESTIONNAIRE) or bool(display.scale),
        "ranking": has_ranking,
        "panel": has_ranking and has_scores(study),
        "outliers": study.has_new_rows or options.alpha != type(options).alpha,
    }
    headings = dict(HEADINGS)
    if study.has_new_rows:
        headings["outliers"] = "section.alarms"
    order = _ORDER_FOR_NEW_ROWS if study.has_new_rows else [name for name in HEADINGS if name != "model"]
    wanted = [name for name in order if name in display.add or is_usual.get(name, True)]
    return {name: headings[name] for name in wanted if name not in display.skip}


def _suits_biplot(study: Study, job: Job) -> bool:
    """Arrows would crowd a map on which every point is named."""
    if study.display.arrows:
        return True
    if not 2 < study.model.n_features <= MAX_BIPLOT_INDICATORS or study.is_a(Kind.CURVES):
        return False
    if naming.has_named_rows(study) and study.n_rows <= sampling.MAX_ALL_NAMED:
        return job is COMPARE
    return job in (DESCRIBE, COMPARE, CLUSTER)


def _scores_figure(
    study: Study, main_figure: Literal["scores", "biplot"], has_groups: bool
) -> Literal["", "scores", "biplot", "trend"]:
    if study.is_a(Kind.SERIES) and study.has("time"):
        return "trend"
    if study.model.n_plottable < 2 or (has_groups and study.group):
        return ""
    if "scores" in study.display.add or has_chosen_axes(study) or study.display.arrows:
        return main_figure
    if study.is_a(Kind.QUESTIONNAIRE) or is_panel(study):
        return ""
    # Two components hide what goes wrong in a long run of new rows.
    return "" if study.has_new_rows and not _lists_rows(study) else main_figure


def _has_circle(study: Study, main_figure: str) -> bool:
    """A biplot shows the same arrows."""
    model = study.model
    if not 2 < model.n_features <= MAX_CIRCLE_INDICATORS or model.n_plottable < 2:
        return False
    if study.has("extra"):
        return True
    if study.is_a(Kind.QUESTIONNAIRE) or study.is_a(Kind.CURVES) or (main_figure == "biplot" and has_scores(study)):
        return False
    return model.n_components > 1 or has_chosen_axes(study)


def _has_equations(study: Study, job: Job) -> bool:
    model = study.model
    if (
        study.has_new_rows
        or model.n_features > MAX_EQUATION_TERMS
        or model.n_features * model.n_components > MAX_TERMS_IN_ALL_EQUATIONS
    ):
        return False
    if study.display.steps or job in (RANK, PANEL, PREDICT):
        return True
    return job in (DESCRIBE, CLUSTER) and model.is_standardized and not study.group


def _lists_rows(study: Study) -> bool:
    if study.is_a(Kind.QUESTIONNAIRE):
        return False
    if study.n_rows <= MAX_LISTED_UNNAMED_ROWS:
        return True
    return naming.has_named_rows(study) and not study.is_a(Kind.SERIES)
