"""Figures of the indicators: their loadings, correlations and contributions."""

import re
from collections.abc import Iterator

import numpy as np

from pcacli.analyses import components
from pcacli.analyses.common import naming
from pcacli.analyses.common.analysis import Analysis, Unavailable, make_chart
from pcacli.analyses.common.tables import object_array
from pcacli.analyses.common.wording import format_fixed, phrase_builder
from pcacli.analyses.components import primary_components
from pcacli.analyses.plotting import colouring, outlines, sampling
from pcacli.analyses.plotting.axes import (
    MAX_DRAWN_INDICATORS,
    NO_PLANE,
    Pair,
    arrows_note,
    chosen_arrows,
    chosen_pair,
    fewer_indicators_note,
    has_chosen_axes,
    indicator_labels,
    strongest_indicators,
    title_with_share,
)
from pcacli.analyses.supplementary import extra_correlations, extra_titles
from pcacli.arrays import Floats
from pcacli.blocks import Chart
from pcacli.blocks.plots import FAINT, NEUTRAL, Axis, HeatMap, Plot, Series
from pcacli.detect.periods import starts_with_year
from pcacli.detect.schema import Kind
from pcacli.i18n import Message, add_phrases, phrase, translate
from pcacli.model.model import Model
from pcacli.model.study import Study

ANALYSIS = Analysis()


MAX_NAMED_ARROWS = 30
MAX_CONTRIBUTION_BARS = 30
MAX_COMPONENTS = 15  # in a heat map


@ANALYSIS.figure("circle")
def circle_chart(study: Study) -> Chart | Unavailable:
    if not (pair := chosen_pair(study)):
        return NO_PLANE
    model, say = study.model, phrase_builder(study)
    shown = chosen_arrows(study, pair.loadings, MAX_DRAWN_INDICATORS)
    count = len(shown)
    named = sampling.count_labels(study, count, MAX_NAMED_ARROWS)

    def plot() -> Plot:
        angles = np.linspace(0, 2 * np.pi, 181)
        x, y = pair.loadings[shown].T
        longest = sampling.largest_indices(np.hypot(x, y), named).tolist()
        own = Series("arrows", x, y, labels=indicator_labels(study, shown), named=longest)
        series = (
            [own._replace(name=translate("legend.active")), _supplementary_arrows(pair)]
            if study.has("extra")
            else [own]
        )
        rim = Series("path", np.cos(angles), np.sin(angles), colour=FAINT)
        return Plot(*pair.axes, [*series, rim], equal=True, crossed=True)

    def note() -> Iterator[Message]:
        is_oblique = model.is_rotated and model.options.rotate in ("promax", "oblimin")
        yield say("drawn.pattern-circle" if is_oblique else "drawn.circle")
        if study.has("extra"):
            yield say("drawn.supplementary")
        yield arrows_note(study, count)
        if 0 < named < count:
            yield say("drawn.longest-named", count=named)

    return make_chart("circle", say("figure.circle", **pair.symbols), plot, note)


def _supplementary_arrows(pair: Pair) -> Series:
    tips = extra_correlations(pair.study)[:, pair.components]
    known = np.isfinite(tips).all(axis=1)
    names = np.array(extra_titles(pair.study), object)[known].tolist()
    named = range(0 if pair.study.display.labels == "none" else len(names))
    return Series(
        "arrows", tips[known, 0], tips[known, 1], translate("legend.extra"), names, 1, named=named, dashed=True
    )


@ANALYSIS.figure("loadings")
def loadings_chart(study: Study) -> Chart:
    if components.are_curves(study):
        return curves_chart(study)
    model, say = study.model, phrase_builder(study)
    count, is_sorted = min(model.n_components, MAX_COMPONENTS), model.is_rotated or study.is_a(Kind.QUESTIONNAIRE)

    def plot() -> HeatMap:
        shown = strongest_indicators(model.pattern)
        if is_sorted:
            shown = shown[
                np.lexsort((-np.abs(model.pattern[shown]).max(axis=1), primary_components(model.pattern[shown])))
            ]
        columns = [title_with_share(study, component) for component in range(count)]
        return HeatMap(indicator_labels(study, shown), columns, model.pattern[shown, :count], translate("axis.loading"))

    def note() -> Iterator[Message]:
        yield say("drawn.loadings")
        if is_sorted:
            yield say("drawn.sorted-loadings")
        yield fewer_indicators_note(study)
        if count < model.n_components:
            yield say("drawn.first-components", shown=count, total=model.n_components)

    return make_chart("loadings", say("figure.rotated-loadings" if model.is_rotated else "figure.loadings"), plot, note)


@ANALYSIS.figure("contributions")
def contributions_chart(study: Study) -> Chart | Unavailable:
    if study.has_new_rows:
        from pcacli.analyses.monitoring import blame_chart

        return blame_chart(study)
    if not (pair := chosen_pair(study)):
        return NO_PLANE
    say, width = phrase_builder(study), study.model.n_features

    def plot() -> Plot:
        shares = pair.raw_loadings**2 / np.sum(pair.raw_loadings**2)
        shown = sampling.largest_indices(shares.sum(axis=1), MAX_CONTRIBUTION_BARS)
        names, rows = indicator_labels(study, shown), np.arange(len(shown), dtype=float)
        # Dark and then pale, so that the two parts differ in grey too.
        bars = [
            Series("bars", parts, rows, str(naming.component_title(study, component)), names, colour)
            for parts, component, colour in zip(shares[shown].T, pair.components, (0, 4), strict=True)
        ]
        ends = np.array([-0.5, len(shown) - 0.5])
        even = Series("guide", np.full(2, 1 / width), ends, translate("legend.even-share"), colour=NEUTRAL)
        return Plot(Axis(translate("axis.contribution"), style="percent"), Axis(categories=names), [*bars, even])

    def note() -> Iterator[Message]:
        yield say("drawn.contributions", even=1 / width)
        if width > MAX_CONTRIBUTION_BARS:
            yield say("drawn.largest-bars", shown=MAX_CONTRIBUTION_BARS, total=width)

    return make_chart("contributions", say("figure.contributions", **pair.symbols), plot, note)


MAX_CURVES = 5
LOGARITHMIC_FROM = 30  # the longest maturity over the shortest, past which the short ones would run together
_MAX_YEARS = 150


def curves_chart(study: Study) -> Chart:
    model, say = study.model, phrase_builder(study)
    pair = chosen_pair(study) if has_chosen_axes(study) else None
    shown_components = pair.components if pair else list(range(min(model.n_components, MAX_CURVES)))
    by_vectors = components.are_read_from_eigenvectors(study)
    title = say("figure.loadings-by-maturity" if model.schema.are_maturities else "figure.loadings-by-position")

    def plot() -> Plot:
        positions = np.array(model.schema.positions)[model.preparation.sources]
        is_falling, order = bool(positions[0] > positions[-1]), components.curve_order(study)
        order = order[::-1] if is_falling else order
        values = (model.eigenvectors if by_vectors else model.leading(max(shown_components) + 1).loadings)[order]
        names = [str(name) for name in object_array(naming.mentions(study))[order]]
        series = [
            Series("line", positions[order], values[:, component], title_with_share(study, component), names, colour)
            for colour, component in enumerate(shown_components)
        ]
        up = Axis(translate("axis.coefficient" if by_vectors else "axis.loading"))
        return Plot(_position_axis(model, positions)._replace(falling=is_falling), up, series, crossed=True)

    def note() -> Iterator[Message]:
        yield say("drawn.vector-curves" if by_vectors else "drawn.curves")
        if not pair and len(shown_components) < model.n_components:
            yield say("drawn.first-components", shown=len(shown_components), total=model.n_components)

    return make_chart("loadings", title, plot, note)


def _position_axis(model: Model, positions: Floats) -> Axis:
    """Name the axis only for what the indicators' names show, since bare numbers may be anything."""
    if model.schema.are_maturities:
        is_spread = 0 < LOGARITHMIC_FROM * positions.min() < positions.max()
        return Axis(translate("axis.log-maturity"), style="log") if is_spread else Axis(translate("axis.maturity"))
    names = model.preparation.inputs
    if unit := re.search(r"(?<![A-Za-z])[nµμ]m(?![A-Za-z])", names[0]):
        return Axis(translate("axis.wavelength", unit=unit[0]))
    if re.search(r"cm\^?(-1|⁻¹)", names[0]):
        return Axis(translate("axis.wavenumber"))
    if len(names) <= _MAX_YEARS and all(map(starts_with_year, names)):
        return Axis(translate("axis.year"), style="count")
    return Axis(translate("axis.position"))


_ARROW_LENGTH = 1.15  # times the ellipse's half-axes
_SHORTEST_ARROW = 0.45  # of the longer
_ARC = 0.85  # of the longer arrow


def angle_of_first_component(model: Model) -> float:
    """Return its angle from the first indicator's axis in degrees, within a quarter turn either way."""
    across, up = model.eigenvectors[:, 0]
    return float(np.degrees(np.arctan2(up, across) if across >= 0 else np.arctan2(-up, -across)))


@ANALYSIS.figure("geometry")
def geometry_chart(study: Study) -> Chart | Unavailable:
    model, say = study.model, phrase_builder(study)
    if model.n_features != 2:
        return Unavailable(phrase("lacks.two-indicators"))
    degrees = f"{format_fixed(angle_of_first_component(model), 1)}°"

    def plot() -> Plot:
        vectors, values = model.eigenvectors, model.eigenvalues[: model.eigenvectors.shape[1]]
        lengths = _ARROW_LENGTH * outlines.NORMAL_RADIUS * np.sqrt(values)
        tips = vectors * lengths.clip(_SHORTEST_ARROW * lengths[0])
        names = [str(naming.component_symbol(study, component, plain=True)) for component in range(len(values))]
        turn = np.linspace(0, np.radians(angle_of_first_component(model)), 25)
        arc = _ARC * lengths[0] * np.array([np.cos(turn), np.sin(turn)])
        rim = outlines.ellipse(np.zeros(2), vectors * values @ vectors.T, outlines.NORMAL_RADIUS)
        series = [
            Series("outline", rim[0], rim[1], colour=NEUTRAL),
            Series("arrows", tips[0], tips[1], labels=names, colour=NEUTRAL, named=range(len(names))),
            Series("path", arc[0], arc[1], colour=NEUTRAL),
            Series("captions", arc[0, 12:13], arc[1, 12:13], labels=[f"θ = {degrees}"], named=[0]),
        ]
        key = {"standardized": "axis.standardized", "centred": "axis.centred", "pareto": "axis.pareto"}[model.scaling]
        across, up = (Axis(translate(key, name=name)) for name in naming.mentions(study))
        bare = Plot(across, up, series, equal=True, crossed=True)
        if not study.dataset:
            return bare
        drawn = sampling.scored_sample(study)
        named = sampling.largest_indices(np.hypot(*drawn.rows.z.T), sampling.count_labels(study, study.n_rows, 0))
        return colouring.with_points(study, bare, drawn, drawn.rows.z, colouring.colours_of(study, drawn), named)

    def note() -> Iterator[Message]:
        yield say("drawn.geometry", angle=degrees)
        if study.dataset:
            yield from colouring.colour_notes(study)
            yield sampling.sample_note(study)

    return make_chart("geometry", say("figure.geometry"), plot, note)


add_phrases(
    {
        "drawn.circle": (
            "Each arrow ends at the correlations of one {indicator} with the two components. The nearer it comes to the unit circle, the better this plane represents that {indicator}.",
            "箭头端点的坐标为该{indicator}与两个主成分的相关系数；端点越接近单位圆，该{indicator}在此平面上的代表性越好。",
        ),
        "drawn.pattern-circle": (
            "Each arrow ends at the pattern loadings of one {indicator}. The components are correlated, though their axes are drawn at right angles.",
            "箭头端点的坐标为该{indicator}的模式载荷。两个成分彼此相关，图中仍以直角坐标绘出。",
        ),
        "drawn.supplementary": (
            "Dashed arrows are supplementary variables, which took no part in the analysis.",
            "虚线箭头为补充变量，未参与主成分的计算。",
        ),
        "drawn.longest-named": (
            "The {count:longest arrow is|longest arrows are} named.",
            "图中标出最长的 {count} 个箭头的名称。",
        ),
        "drawn.loadings": (
            "Blue loadings are positive and red ones negative; the percentages are shares of the total variance.",
            "蓝色为正载荷，红色为负载荷，括号内为方差贡献率。",
        ),
        "drawn.sorted-loadings": (
            "The {indicators} are sorted by the component on which they load most.",
            "各{indicators}按其载荷最大的成分排列。",
        ),
        "drawn.vector-curves": (
            "Each line is a component's eigenvector, of unit length; the legend gives its share of the total variance.",
            "每条曲线为一个主成分的单位特征向量，图例括号内为方差贡献率。",
        ),
        "drawn.curves": (
            "Each line gives a component's loadings; the legend gives its share of the total variance.",
            "每条曲线为一个主成分的载荷，图例括号内为方差贡献率。",
        ),
        "drawn.contributions": (
            "Each bar is one {indicator}'s share of the variance of the two components together. If all contributed alike, each would reach the dashed line ({even:.1%}).",
            "条形长度为该{indicator}在两个主成分方差之和中所占的比重，虚线为平均水平（{even:.1%}）。",
        ),
        "drawn.geometry": (
            "The components are the original axes turned through θ = {angle}. They lie along the axes of the ellipse that holds 95% of a normal distribution like the data.",
            "将原坐标轴旋转 θ = {angle} 即得两个主成分，其方向与椭圆的长、短轴一致；椭圆为正态分布假设下的 95% 范围。",
        ),
        "axis.loading": ("Loading", "载荷"),
        "axis.coefficient": ("Loading (eigenvector)", "载荷（特征向量）"),
        "axis.maturity": ("Maturity (years)", "期限（年）"),
        "axis.log-maturity": ("Maturity (years, log scale)", "期限（年，对数刻度）"),
        "axis.wavelength": ("Wavelength ({unit})", "波长（{unit}）"),
        "axis.wavenumber": ("Wavenumber (cm⁻¹)", "波数（cm⁻¹）"),
        "axis.year": ("Year", "年份"),
        "axis.position": ("Channel", "测点"),
        "axis.contribution": ("Contribution", "贡献"),
        "axis.centred": ("{name}, centred", "{name}（中心化）"),
        "axis.standardized": ("{name}, standardized", "{name}（标准化）"),
        "axis.pareto": ("{name}, Pareto-scaled", "{name}（Pareto 缩放）"),
        "legend.active": ("Analysed", "参与分析的变量"),
        "legend.extra": ("Supplementary", "补充变量"),
        "legend.even-share": ("Equal shares", "平均水平"),
        "lacks.two-indicators": ("exactly two indicators: choose them with --cols", "恰好两个指标：请用 --cols 选择"),
        "figure.circle": (
            "Loadings of the {indicators} on {first} and {second}",
            "各{indicators}在{first}、{second}上的载荷图",
        ),
        "figure.loadings": ("Heat map of the loadings", "主成分载荷热力图"),
        "figure.rotated-loadings": ("Heat map of the rotated loadings", "旋转后的载荷热力图"),
        "figure.loadings-by-maturity": ("Loadings of the components by maturity", "各主成分的载荷随期限的变化"),
        "figure.loadings-by-position": ("Loading curves of the components", "各主成分的载荷曲线"),
        "figure.contributions": (
            "Contributions of the {indicators} to {first} and {second}",
            "各{indicators}对{first}、{second}的贡献",
        ),
        "figure.geometry": ("The components as turned axes", "主成分的几何意义"),
    }
)
