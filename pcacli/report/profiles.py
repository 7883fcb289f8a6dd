"""What each kind of report shows. The profile is chosen once, so that sections need not ask what the job is."""

from pcacli.analyses.common import naming, spss
from pcacli.analyses.common.analysis import ReportProfile
from pcacli.analyses.common.rows import has_scores, is_panel
from pcacli.analyses.plotting.sampling import MOST_ALL_NAMED
from pcacli.detect.schema import Kind
from pcacli.errors import UsageError
from pcacli.model.study import Study

MAX_TABULATED_INDICATORS = 60
MAX_BIPLOT_INDICATORS = 20
MAX_EQUATION_TERMS = 20
MAX_TERMS_IN_ALL_EQUATIONS = 120
MAX_LISTED_UNNAMED_ROWS = 60  # a course's exercise expects its scores listed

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
    has_biplot = _has_biplot(study, has_ranking)
    # A curve's many points are drawn, not listed.
    max_tabulated = MAX_EQUATION_TERMS if study.is_a(Kind.CURVES) else MAX_TABULATED_INDICATORS
    return ReportProfile(
        sections=_sections(study, has_ranking),
        # A biplot takes the score plot's place, but the textbook's steps come to the one through the other.
        main_figure="biplot" if has_biplot and (study.group or not study.display.steps) else "scores",
        has_biplot=has_biplot,
        has_ranking=has_ranking,
        has_equations=_has_equations(study),
        is_coursework=study.display.steps or spss.is_requested(study),
        tabulates_indicators=study.model.width <= max_tabulated,
        lists_rows=_lists_rows(study),
    )


def _sections(study: Study, has_ranking: bool) -> dict[str, str]:
    display, options = study.display, study.model.options
    for option, names in (("--skip", display.skip), ("--add", display.add)):
        if unknown := [name for name in names if name not in HEADINGS]:
            raise UsageError("bad-choice", option=option, value=unknown[0], choices=tuple(HEADINGS))
    # A section that is not named here is there if it has anything to say.
    is_usual = {
        "suitability": not study.is_a(Kind.CURVES),
        "retention": study.is_a(Kind.QUESTIONNAIRE),
        "reliability": study.is_a(Kind.QUESTIONNAIRE) or bool(display.scale),
        "ranking": has_ranking,
        "panel": has_ranking and has_scores(study),
        "outliers": study.new or options.alpha != type(options).alpha,
    }
    headings = dict(HEADINGS)
    if study.is_a(Kind.QUESTIONNAIRE):
        headings["components"] = "section.scales"
    if study.new:
        headings["outliers"] = "section.alarms"
    order = _ORDER_FOR_NEW_ROWS if study.new else [name for name in HEADINGS if name != "model"]
    wanted = [name for name in order if name in display.add or is_usual.get(name, True)]
    return {name: headings[name] for name in wanted if name not in display.skip}


def _has_ranking(study: Study) -> bool:
    """A panel calls for a ranking, and so do the textbook's steps if nothing else follows."""
    model, display = study.model, study.display
    if "ranking" in display.skip:
        return False
    if model.options.ranks or "ranking" in display.add:
        return True
    if display.steps and not (model.clustering or model.regression):
        return study.fitted
    return study.fitted and is_panel(study)


def _has_biplot(study: Study, has_ranking: bool) -> bool:
    """Named points, a ranking and an answer key for SPSS show the rows and the indicators apart."""
    if not (2 < study.model.width <= MAX_BIPLOT_INDICATORS and study.model.drawable > 1 and has_scores(study)):
        return False
    if study.group:
        return not study.is_a(Kind.CURVES)
    if study.new:
        return False
    if study.display.steps:
        return True
    are_named = naming.has_named_rows(study) and study.size <= MOST_ALL_NAMED
    return not (are_named or study.model.schema.kinds or has_ranking or spss.is_requested(study))


def _has_equations(study: Study) -> bool:
    model = study.model
    if study.new or model.width > MAX_EQUATION_TERMS or model.width * model.kept > MAX_TERMS_IN_ALL_EQUATIONS:
        return False
    if study.display.steps or model.options.ranks or model.regression:
        return True
    if study.is_a(Kind.QUESTIONNAIRE) or study.is_a(Kind.CURVES) or study.group:
        return False
    return model.scaling == "standardized"


def _lists_rows(study: Study) -> bool:
    if study.is_a(Kind.QUESTIONNAIRE):
        return False
    if study.size <= MAX_LISTED_UNNAMED_ROWS:
        return True
    return naming.has_named_rows(study) and not study.is_a(Kind.SERIES)
