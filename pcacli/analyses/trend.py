"""A series' scores against time."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pcacli.analyses.common import naming
from pcacli.analyses.common.analysis import (
    NO_ROWS,
    Analysis,
    ReportProfile,
    SectionContent,
    Summary,
    Unavailable,
    make_chart,
)
from pcacli.analyses.common.rows import is_panel
from pcacli.analyses.common.tables import object_array
from pcacli.analyses.common.wording import format_fixed, phrase_builder
from pcacli.analyses.plotting import sampling
from pcacli.analyses.plotting.axes import chosen_pair, has_chosen_axes, timeline, title_with_share
from pcacli.analyses.ranking import panel
from pcacli.blocks import Chart, Text
from pcacli.blocks.numbers import format_quantity
from pcacli.blocks.plots import Axis, Plot, Series
from pcacli.detect.periods import in_years
from pcacli.i18n import Message, add_phrases, phrase
from pcacli.model.study import Study
from pcacli.stats.ranks import spearman

ANALYSIS = Analysis()

MAX_FOLLOWED = 3  # components
MAX_POINTS = 50_000
MIN_PERIODS = 3
STEADY_TREND = 0.7  # a Spearman correlation with time of this size is worth a sentence


class Path(NamedTuple):
    """One component's scores over time."""

    component: int
    high: float
    high_period: str
    low: float
    low_period: str
    correlation: float  # Spearman's, with time

    @property
    def has_trend(self) -> bool:
        return abs(self.correlation) >= STEADY_TREND


def find_paths(study: Study) -> list[Path]:
    count = min(study.model.n_components, study.model.rank, MAX_FOLLOWED)
    periods, scores = (
        study.gather(lambda rows: rows.chunk.side["time"]),
        study.gather(lambda rows: rows.scores[:, :count]),
    )
    times = in_years(periods)
    known = np.flatnonzero(~np.isnan(times + scores[:, 0]))
    if len(np.unique(times[known])) < MIN_PERIODS:
        return []
    known = known[np.argsort(times[known], kind="stable")]  # so that the earliest of equal scores is named
    paths = []
    for component, values in enumerate(scores[known].T):
        high, low = periods[known[[values.argmax(), values.argmin()]]].tolist()
        paths.append(Path(component, values.max(), high, values.min(), low, spearman(times[known], values)))
    return paths


@ANALYSIS.figure("trend")
def trend_chart(study: Study) -> Chart | Unavailable:
    if not study.dataset:
        return NO_ROWS
    if not study.has("time"):
        return Unavailable(phrase("lacks.option", option="--time"))
    return panel.trend_chart(study) if is_panel(study) else _series_chart(study)


def _series_chart(study: Study) -> Chart:
    model, say = study.model, phrase_builder(study)
    pair = chosen_pair(study) if has_chosen_axes(study) else None
    components = pair.components if pair else list(range(min(model.n_components, MAX_FOLLOWED)))

    def plot() -> Plot:
        shown = sampling.scored_sample(study, most=MAX_POINTS)
        axis, x = timeline(study, shown.rows.chunk.side["time"])
        order = np.argsort(x, kind="stable")[: np.count_nonzero(np.isfinite(x))]
        scores = shown.rows.project(model.leading(max(components) + 1).coefficients)
        lines = {title_with_share(study, component): scores[:, component] for component in components}
        if model.options.ranks and model.n_components > 1:
            lines[str(naming.composite_title(study))] = shown.rows.composite
        labels, has_repeats = object_array(shown.titles(study))[order].tolist(), not np.diff(x[order]).all()
        plots = []
        for title, y in lines.items():
            series = Series("points" if has_repeats else "line", x[order], y[order], "", labels)
            plots.append(Plot(axis, Axis(title), [series], crossed=True))
        return plots[0]._replace(below=plots[1:])

    def note() -> Iterator[Message]:
        yield say("drawn.series")
        if not pair and len(components) < model.n_components:
            yield say("drawn.first-components", shown=len(components), total=model.n_components)
        yield sampling.sample_note(study, most=MAX_POINTS)

    return make_chart("trend", say("figure.series"), plot, note)


def write_series(study: Study, profile: ReportProfile) -> SectionContent:
    """Give the figure of the scores over time, with each component's high and low."""
    say, paths, are_changes = phrase_builder(study), find_paths(study), study.model.options.diff
    # For new rows, the control chart says more than scores that have no trend.
    if not paths or (study.has_new_rows and not any(path.has_trend for path in paths)):
        return
    sentences = [say("series.figure", figure="trend"), say("series.of-changes") if are_changes else ""]
    # The trend is a part of the answer only where the job is to describe the data.
    is_answer = "components" in profile.lead_sections and not are_changes
    for path in paths:
        sentences.append(_describe_extremes(study, path))
        if path.component == 0 and is_answer:
            yield Summary(_describe_trend(study, path))
        else:
            sentences.append(_describe_trend(study, path))
    yield Text(*sentences)
    yield trend_chart(study)


def _describe_extremes(study: Study, path: Path) -> Message:
    high, low = (
        phrase("cited", name=format_quantity(score), value=panel.mention_period(study, period))
        for score, period in ((path.high, path.high_period), (path.low, path.low_period))
    )
    return phrase("series.extremes", component=naming.component_mention(study, path.component), high=high, low=low)


def _describe_trend(study: Study, path: Path) -> Message:
    if not path.has_trend:
        return ""
    key = "series.rises" if path.correlation > 0 else "series.falls"
    return phrase(key, component=naming.component_mention(study, path.component), r=format_fixed(path.correlation, 2))


add_phrases(
    {
        "series.figure": ("{figure} follows the scores over time.", "得分随时间的变化见{figure}。"),
        "series.of-changes": (
            "The scores are those of the changes from one period to the next, not of the values themselves.",
            "得分由相邻两期的变化量算得，并不表示各期的水平。",
        ),
        "series.extremes": (
            "On {component}, the highest score is {high} and the lowest {low}.",
            "{component}的得分最高为 {high}，最低为 {low}。",
        ),
        "series.rises": (
            "Scores on {component} tend to rise over time (Spearman correlation {r}).",
            "{component}的得分随时间总体上升（斯皮尔曼相关系数 {r}）。",
        ),
        "series.falls": (
            "Scores on {component} tend to fall over time (Spearman correlation {r}).",
            "{component}的得分随时间总体下降（斯皮尔曼相关系数 {r}）。",
        ),
        "figure.series": ("Component scores over time", "主成分得分随时间的变化"),
        "drawn.series": (
            "The percentages are shares of the total variance. A score of 0 is the mean over the fitted period.",
            "纵轴括号内为方差贡献率，得分 0 为样本期内的平均水平。",
        ),
    }
)
