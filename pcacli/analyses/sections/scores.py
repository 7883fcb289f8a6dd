"""The components' equations, and where the rows lie on them."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pcacli.analyses import advice, components, figures, panel, rotation, scores
from pcacli.analyses.figures.planes import Pair, are_chosen
from pcacli.analyses.figures.sampling import how_many_named
from pcacli.analyses.helpers import finding, naming, spss
from pcacli.analyses.helpers.voice import clauses, fixed, teller
from pcacli.analyses.meaning import meanings
from pcacli.analyses.sections import Conclusion, Passage, Summary, arrows, custom
from pcacli.blocks import Text
from pcacli.blocks.formulas import Math, linear, name
from pcacli.detect.periods import in_years
from pcacli.detect.schema import Kind
from pcacli.i18n import Message, phrase
from pcacli.model.study import Study
from pcacli.stats.grouping import two_camps

STEADY_TREND = 0.7  # a correlation with time
_MOST_UNNAMED_ROWS = 60  # that are still listed, as a course's exercise expects
FAR_OUT, _MOST_FOR_FAR_OUT = 4, 1000  # standard deviations, and rows
_FOLLOWED, _WITH_ENDS_NAMED = 3, 2  # components


def write(study: Study) -> Passage:
    if custom.has_equations(study) and not study.display.steps:
        yield from equations(study)
    if custom.has_scores(study):
        yield from of_the_rows(study)


def z_symbols(study: Study) -> list[Math]:
    key = "symbol.standardized" if study.model.is_standardized else "symbol.scaled"
    own = naming.has_own_symbols(study)
    return [name("", phrase(key, number=each[1:] if own else n)) for n, each in enumerate(study.model.names, 1)]


def equations(study: Study) -> Passage:
    """Of the scores themselves, so that one symbol has one meaning."""
    model, tell = study.model, teller(study)
    if spss.is_asked(study) and model.has_unit_scores:
        yield Text(tell("equations.coefficients", table="score-coefficients"))
        yield replace(components.score_coefficients(study), note="")
    turned = phrase("equations.turned") if model.options.negative else ""
    terms = tell(
        "equations.standardized" if model.is_standardized else "equations.scaled", table="describe", turned=turned
    )
    key = "equations.rotated" if model.is_rotated else "equations.plain"
    if model.is_standardized and not (model.is_rotated or model.has_unit_scores or study.display.steps):
        key = "equations.of-vectors"  # which no table has shown
    yield Text(tell(key, terms=terms, count=model.kept))
    for symbol, vector in zip(components.score_symbols(study), model.coefficients.T.tolist(), strict=True):
        yield linear(symbol, vector, z_symbols(study))


def is_listed(study: Study) -> bool:
    """Whether a reader would look a row up."""
    if study.is_a(Kind.QUESTIONNAIRE) or (study.is_a(Kind.SERIES) and study.size > _MOST_UNNAMED_ROWS):
        return False
    return naming.has_named_rows(study) or study.size <= _MOST_UNNAMED_ROWS


def of_the_rows(study: Study) -> Passage:
    tell, is_followed = teller(study), study.is_a(Kind.SERIES) and study.has("time")
    if is_listed(study) and not custom.ranks(study):
        yield Text(tell("scores.listed", table="scores"), *([] if is_followed and not study.new else _ends(study)))
        yield replace(scores.scores(study), note="")
    if is_followed:
        yield from _over_time(study)
    elif _calls_for_a_map(study):
        yield Text(*_map(study))
        yield from _two_camps(study)
        if custom.map_kind(study) == "scores":
            yield from figures.charts(study, "scores")
    if custom.has_biplot(study) and not study.group:
        yield Text(_biplot(study))
        yield from figures.charts(study, "biplot")
    if study.has("extra"):
        yield Text(tell("extra.table", table="supplementary"), *_extras(study))
        yield scores.supplementary(study)
    if advice.drivers(study):
        yield Text(_sway(study))


def _sway(study: Study) -> Message:
    """Each row once, with the first component that it drives."""
    tell, named, said = teller(study), list[Message](), list[Message]()
    for each in advice.drivers(study)[:3]:
        if each.name not in named:
            named.append(each.name)
            said.append(tell("sways.share", name=each.name, number=each.component + 1, share=each.share))
    return tell("sways.before-rotation" if study.model.is_rotated else "sways", clauses=clauses(said), count=len(said))


def _calls_for_a_map(study: Study) -> bool:
    """Groups have their own. A few components hide what goes wrong in a long run of new rows."""
    if study.model.drawable < 2 or study.is_a(Kind.QUESTIONNAIRE) or study.group or panel.is_panel(study):
        return False
    return not study.new or is_listed(study) or "scores" in study.display.add or are_chosen(study)


def _ends(study: Study) -> Iterator[Message]:
    count, followed = max(1, min(3, study.size // 4)), min(study.model.kept, study.model.rank, _WITH_ENDS_NAMED)
    found = finding.highest(study, lambda rows: np.c_[rows.scores[:, :followed], -rows.scores[:, :followed]], count)
    for place in range(followed):
        high, low = ([each for _, each in found[side]] for side in (place, followed + place))
        key = "scores.ends" if place == 0 else "scores.next-ends"
        yield teller(study)(key, component=naming.component_mention(study, place), high=high, low=low, count=count)


def _map(study: Study) -> Iterator[Message]:
    plane = figures.plane(study)
    leading, pair = study.model.leading(max(plane) + 1), Pair(study, *plane)
    coefficients = pair.coefficients / pair.units
    (found,) = finding.highest(
        study,
        lambda rows: np.sum(rows.along(coefficients) ** 2, axis=1, keepdims=True),
        min(3, max(1, study.size // 4)),
    )
    tell, titles = teller(study), [naming.component_title(study, place) for place in plane]
    share = float(leading.shares[plane].sum())
    key = "scores.new-map" if study.new else "scores.map"
    if not study.new and rotation.is_oblique(study):
        key = "scores.oblique-map"  # the shares of correlated components make no plane's
    yield tell(key, figure=custom.map_kind(study), components=titles, share=share)
    if how_many_named(study):
        yield tell("scores.furthest", names=[each for _, each in found], count=len(found))
    elif far := _far_out(study, pair):
        yield tell("scores.far-out", names=far, count=len(far), distance=FAR_OUT)


def _far_out(study: Study, pair: Pair) -> list[Message]:
    """Among so few rows that chance would put none there."""
    if study.new or study.size > _MOST_FOR_FAR_OUT or max(pair.places) >= study.model.rank:
        return []
    sds = study.gather(lambda rows: rows.along(pair.coefficients)).std(axis=0)
    (found,) = finding.highest(
        study, lambda rows: np.abs(rows.along(pair.coefficients) / sds).max(axis=1, keepdims=True), 3
    )
    return [name for distance, name in found if distance > FAR_OUT]


def _two_camps(study: Study) -> Passage:
    """Rows that fall into two groups along the first component, though no column says so."""
    model = study.model
    if study.new or model.clustering or model.options.weights:
        return
    first = study.gather(lambda rows: rows.scores[:, 0])
    if not (below := two_camps(first)):
        return
    tell, name = teller(study), naming.mentions(study)[int(np.abs(model.pattern[:, 0]).argmax())]
    sizes = below, study.size - below
    less, more = sizes if model.pattern[:, 0].max() >= -model.pattern[:, 0].min() else sizes[::-1]
    details = {"component": naming.component_mention(study, 0), "less": less, "more": more, "name": name}
    yield Text(tell("camps", cut=fixed(np.sort(first)[below - 1 : below + 1].mean(), 2), **details))
    yield Summary(tell("summary.camps", **details))
    yield Conclusion(tell("conclusion.camps", **details))


def _biplot(study: Study) -> Message:
    """The textbook's steps have read the arrows already, and so give the highest row of the longest."""
    if not study.display.steps:
        return arrows.reading(study, "biplot")
    pair = Pair(study, *figures.plane(study))
    longest = int(np.linalg.norm(pair.raw_loadings, axis=1).argmax())
    (found,) = finding.highest(study, lambda rows: rows.prepared[:, [longest]], 1)
    return teller(study)("biplot.arrows", figure="biplot", name=found[0][1], along=naming.mentions(study)[longest])


def _way(correlation: float) -> str:
    if abs(correlation) < STEADY_TREND:
        return "wanders"
    return "rises" if correlation > 0 else "falls"


def _over_time(study: Study) -> Passage:
    tell, followed = teller(study), min(study.model.kept, study.model.rank, _FOLLOWED)
    years = in_years(study.gather(lambda rows: rows.chunk.side["time"]))
    values = np.c_[years, study.gather(lambda rows: rows.scores[:, :followed])]
    known = np.flatnonzero(~np.isnan(values).any(axis=1))
    if len(known) < 3 or not np.ptp(values[known, 0]):
        return
    correlations = np.corrcoef(values[known].T)[0, 1:]
    ways = list(map(_way, correlations.tolist()))
    if study.new and set(ways) == {"wanders"}:
        return  # the control chart has said more
    ends = finding.at(study, known[np.r_[values[known, 1:].argmax(axis=0), values[known, 1:].argmin(axis=0)]].tolist())
    said = [
        tell(
            "trend.wanders-too" if ways[:place][-1:] == [way] == ["wanders"] else f"trend.{way}",
            component=naming.component_mention(study, place),
            high=ends[place],
            low=ends[followed + place],
        )
        for place, way in enumerate(ways)
    ]
    yield Text(tell("trend.figure", figure="trend"), *said)
    yield from figures.charts(study, "trend")
    if not study.new:
        first = naming.component_mention(study, 0)
        what = phrase("trend.level") if meanings(study)[0].is_a_level else first
        yield Conclusion(tell(f"conclusion.trend-{ways[0]}", what=what))
        if ways[0] != "wanders":
            yield Summary(tell(f"summary.trend-{ways[0]}", component=first))


def _extras(study: Study) -> Iterator[Message]:
    correlations = scores.extra_correlations(study)[:, : study.model.kept]
    for column, row in list(zip(study.data.side_names["extra"], correlations, strict=True))[:6]:
        if not np.isnan(row).all():
            place = int(np.nanargmax(np.abs(row)))
            yield teller(study)(
                "extra.closest", name=column, component=naming.component_mention(study, place), r=fixed(row[place])
            )
