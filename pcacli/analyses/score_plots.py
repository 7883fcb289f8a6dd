"""The rows on a plane of two components: the score plot and the biplot."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations

import numpy as np

from pcacli.analyses.common.analysis import NO_ROWS, Analysis, Unavailable, make_chart
from pcacli.analyses.common.wording import phrase_builder
from pcacli.analyses.outliers import Check
from pcacli.analyses.plotting import colouring, outlines, sampling
from pcacli.analyses.plotting.axes import (
    MAX_SPREAD_RATIO,
    NO_PLANE,
    Pair,
    arrows_note,
    chosen_arrows,
    chosen_components,
    chosen_pair,
    indicator_labels,
)
from pcacli.analyses.plotting.colouring import Colours
from pcacli.arrays import Floats, ratio
from pcacli.blocks import Chart
from pcacli.blocks.plots import NEUTRAL, Plane, Plot, Series
from pcacli.i18n import Message, add_phrases, translate
from pcacli.model.study import Study

ANALYSIS = Analysis()


MAX_ARROWS = 20
N_SWITCHABLE = 3  # the first components, among whose planes a page's reader can switch
MIN_ROWS_FOR_DENSITY = 1000
_ARROW_REACH = 0.95  # of the way to the outer rows
_OUTER = 0.99  # the quantile of the rows that counts as their edge
_DENSITY_CELLS, _DENSITY_BLUR = 48, 1.5


@ANALYSIS.figure("scores")
def scores_chart(study: Study) -> Chart | Unavailable:
    return _plane_chart(study, "scores", score_plot, score_note)


@ANALYSIS.figure("biplot")
def biplot_chart(study: Study) -> Chart | Unavailable:
    return _plane_chart(study, "biplot", _biplot, _biplot_note)


def _plane_chart(
    study: Study, kind: str, plot: Callable[[Study, Pair], Plot], note: Callable[[Study], Iterator[Message]]
) -> Chart | Unavailable:
    if not study.dataset:
        return NO_ROWS
    if not (pair := chosen_pair(study)):
        return NO_PLANE

    def title(pair: Pair) -> Message:
        return phrase_builder(study)("figure.biplot" if kind == "biplot" else "figure.scores", **pair.symbols)

    def with_planes() -> Plot:
        first = range(min(N_SWITCHABLE, study.model.n_plottable))
        pairs = [pair, *(Pair(study, *two) for two in combinations(first, 2) if set(two) != set(pair.components))]
        offered = [
            Plane(translate("legend.plane", **option.symbols), str(title(option)), partial(plot, study, option))
            for option in pairs
        ]
        return plot(study, pair)._replace(planes=offered if len(offered) > 1 else ())

    chart = make_chart(kind, title(pair), with_planes, partial(note, study))
    return chart._replace(notices=partial(outlines.notices, study))


def score_plot(study: Study, pair: Pair, always_equal: bool = False) -> Plot:
    drawn = sampling.scored_sample(study, flagged_first=study.has_new_rows)
    xy, units = drawn.rows.project(pair.coefficients), np.ones(2) if always_equal else pair.units
    is_equal = bool(units[0] == units[1])
    named = sampling.largest_indices(np.hypot(*(xy / units).T), sampling.count_named_rows(study))
    colours = colouring.colours_of(study, drawn, lambda: _default_colours(study, drawn, xy))
    plot = Plot(*pair.axes, list(outlines.outlines(study, pair)), equal=is_equal, crossed=True)
    return colouring.with_points(study, plot, drawn, xy, colours, named)


def _default_colours(study: Study, drawn: sampling.ShownRows, xy: Floats) -> Colours:
    """Colour the rows where no column does."""
    if study.has_new_rows:
        return colouring.alarm_colours(Check(study, drawn.rows).is_flagged)
    if study.n_rows >= MIN_ROWS_FOR_DENSITY:
        return Colours.shaded(translate("axis.density"), point_density(xy))
    return Colours.plain(len(xy))


def point_density(xy: Floats) -> Floats:
    """Measure how crowded each point's neighbourhood is, from 0 to 1, by a blurred histogram of the plane."""
    low, high = np.quantile(xy, [1 - _OUTER, _OUTER], axis=0)
    size = np.where(high > low, high - low, 1) / (_DENSITY_CELLS / 2)
    cells = ((xy - (low + high) / 2) / size + _DENSITY_CELLS / 2).clip(0, _DENSITY_CELLS - 1).astype(np.intp)
    counts = np.zeros((_DENSITY_CELLS, _DENSITY_CELLS))
    np.add.at(counts, tuple(cells.T), 1)
    steps = np.arange(_DENSITY_CELLS)
    blur = np.exp(-0.5 * ((steps[:, None] - steps) / _DENSITY_BLUR) ** 2)
    density = (blur @ counts @ blur)[tuple(cells.T)]
    return np.asarray(density / density.max())


def _point_notes(study: Study) -> Iterator[Message]:
    say = phrase_builder(study)
    yield from colouring.colour_notes(study)
    if not colouring.colour_key(study):
        if study.has_new_rows:
            yield say("drawn.flagged")
        elif study.n_rows >= MIN_ROWS_FOR_DENSITY:
            yield say("drawn.density")
    yield from outlines.outline_notes(study)
    yield sampling.sample_note(study, flagged_first=study.has_new_rows)
    if 0 < (count := sampling.count_named_rows(study)) < study.n_rows:
        yield say("drawn.furthest-named", count=count)


def score_note(study: Study) -> Iterator[Message]:
    yield phrase_builder(study)("drawn.scores")
    yield from _point_notes(study)


def _biplot(study: Study, pair: Pair) -> Plot:
    plot = score_plot(study, pair, always_equal=True)
    shown = chosen_arrows(study, pair.raw_loadings, MAX_ARROWS)
    tips, xy = (
        pair.raw_loadings[shown],
        sampling.scored_sample(study, study.has_new_rows).rows.project(pair.coefficients),
    )
    x, y = _arrow_scale(tips, xy) * tips.T
    named = sampling.largest_indices(np.hypot(x, y), len(shown)).tolist()
    arrows = Series("arrows", x, y, labels=indicator_labels(study, shown), colour=NEUTRAL, named=named)
    return plot._replace(series=[*plot.series, arrows])


def _arrow_scale(tips: Floats, xy: Floats) -> float:
    """Return the factor that takes the arrows to the edge of the rows, or past it if the rows lie in a thin band."""
    edges = np.quantile(np.abs(xy), _OUTER, axis=0) if len(xy) else np.ones(2)
    factors = ratio(edges.clip(edges.max() / MAX_SPREAD_RATIO), np.abs(tips).max(axis=0), np.inf)
    return float(_ARROW_REACH * factors.min()) if 0 < factors.min() < np.inf else 1.0


def _biplot_note(study: Study) -> Iterator[Message]:
    say = phrase_builder(study)
    yield say("drawn.biplot" if study.model.is_standardized else "drawn.raw-biplot")
    pair = Pair(study, *chosen_components(study))
    yield arrows_note(study, len(chosen_arrows(study, pair.raw_loadings, MAX_ARROWS)))
    yield from _point_notes(study)


add_phrases(
    {
        "axis.density": ("Relative density", "相对密度"),
        "figure.scores": ("Scores of the {rows} on {first} and {second}", "各{rows}在{first}、{second}上的得分图"),
        "figure.biplot": ("Biplot of {first} and {second}", "{first}与{second}的双标图"),
        "drawn.scores": (
            "Each point is one of the {rows}. The percentages are shares of the total variance.",
            "每个点代表一{counter}{rows}，坐标轴括号内为方差贡献率。",
        ),
        "drawn.biplot": (
            "Points are the scores of the {rows}; arrows are the loadings of the {indicators}, all scaled by one factor.",
            "点为各{rows}的得分，箭头为按同一比例缩放的各{indicators}载荷。",
        ),
        "drawn.raw-biplot": (
            "Points are the scores of the {rows}; arrows are the unstandardized loadings of the {indicators}, all scaled by one factor.",
            "点为各{rows}的得分，箭头为按同一比例缩放的各{indicators}载荷（未标准化）。",
        ),
        "drawn.flagged": ("Flagged {rows} exceed the limit of T² or SPE.", "超限{rows}指 T² 或 SPE 超过控制限者。"),
        "drawn.density": ("Darker points lie where the {rows} are denser.", "颜色越深，表示该处的{rows}越密集。"),
        "drawn.furthest-named": (
            "The {count:point|points} furthest from the centre {count:~is|are} named.",
            "图中标出距中心最远的 {count:,} 个点的名称。",
        ),
        "legend.plane": ("{first} – {second}", "{first} – {second}"),
    }
)
