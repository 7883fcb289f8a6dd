"""What each kind of report is expected to show."""

from pcacli.analyses.figures.sampling import MOST_ALL_NAMED
from pcacli.analyses.helpers import naming, spss
from pcacli.analyses.panel import is_panel
from pcacli.detect.schema import Kind
from pcacli.model.study import Study

MOST_TABULATED, _MOST_ARROWS = 60, 20  # indicators
_MOST_IN_AN_EQUATION, _MOST_IN_ALL_EQUATIONS = 20, 120  # terms


def is_coursework(study: Study) -> bool:
    """Whether a teacher will look for each table of the textbook or of SPSS."""
    return study.display.steps or spss.is_asked(study)


def tabulates_indicators(study: Study) -> bool:
    """A curve's many points are drawn, not listed."""
    most = _MOST_IN_AN_EQUATION if study.is_a(Kind.CURVES) else MOST_TABULATED
    return study.model.width <= most


def has_equations(study: Study) -> bool:
    model = study.model
    if study.new or model.width > _MOST_IN_AN_EQUATION or model.width * model.kept > _MOST_IN_ALL_EQUATIONS:
        return False
    if study.display.steps or model.options.ranks or model.regression:
        return True
    return not (
        study.is_a(Kind.QUESTIONNAIRE) or study.is_a(Kind.CURVES) or study.group or model.scaling != "standardized"
    )


def has_scores(study: Study) -> bool:
    return study.fitted or (study.new and study.losses.count < study.size)


def has_biplot(study: Study) -> bool:
    """Named points, a ranking and an answer key for SPSS show the rows and the indicators apart."""
    if not (2 < study.model.width <= _MOST_ARROWS and study.model.drawable > 1 and has_scores(study)):
        return False
    if study.group:
        return not study.is_a(Kind.CURVES)
    if study.new:
        return False
    if study.display.steps:
        return True
    are_named = naming.has_named_rows(study) and study.size <= MOST_ALL_NAMED
    return not (are_named or study.model.schema.kinds or ranks(study) or spss.is_asked(study))


def map_kind(study: Study) -> str:
    """A biplot takes the score plot's place, but the textbook's steps come to the one through the other."""
    return "biplot" if has_biplot(study) and (study.group or not study.display.steps) else "scores"


def ranks(study: Study) -> bool:
    """Whether there is a composite. A panel calls for one, and so do the textbook's steps if nothing else follows."""
    model, display = study.model, study.display
    if "ranking" in display.skip:
        return False
    if model.options.ranks or "ranking" in display.add:
        return True
    if display.steps and not (model.clustering or model.regression):
        return study.fitted
    return study.fitted and is_panel(study)
