"""The composite score, and the ranking that it gives."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pcacli.analyses import components
from pcacli.analyses.common import naming
from pcacli.analyses.common.analysis import (
    Analysis,
    Conclusion,
    ReportProfile,
    SectionContent,
    Summary,
    Unavailable,
    if_available,
)
from pcacli.analyses.common.rows import has_scores, is_panel, row_mentions
from pcacli.analyses.common.wording import format_fixed, list_names, phrase_builder
from pcacli.analyses.plotting import colouring, sampling
from pcacli.analyses.plotting.captions import NO_ROWS, make_chart
from pcacli.analyses.plotting.outlines import MOST_OUTLINED
from pcacli.analyses.ranking import checks, composite, panel
from pcacli.analyses.ranking.composite import ranked
from pcacli.arrays import Floats, Indices
from pcacli.blocks import Chart, Text
from pcacli.blocks.formulas import Formula, Math, Node, factor, linear, math, name, row
from pcacli.blocks.numbers import Unitless
from pcacli.blocks.plots import Axis, Plot, Series
from pcacli.detect.schema import Kind
from pcacli.i18n import Listing, Message, phrase, translate
from pcacli.model.study import Study

ANALYSIS = Analysis()


_MOST_IN_A_FRACTION = 4  # terms
_MOST_UNNAMED_ROWS = 200  # that are still ranked in a table
_MOST_GROUPS_NAMED = 8


@ANALYSIS.section("ranking")
def write_ranking(study: Study, profile: ReportProfile) -> SectionContent:
    weights = [] if study.new else list(_weights(study))
    if composite.is_the_only_score(study):
        yield Text(phrase("composite.of-one"), *weights)
    else:
        yield Text(phrase("composite.formula"))
        yield _formula(study)
        if weights:
            yield Text(*weights)
    if not study.new and profile.tabulates_indicators:
        yield composite.weights_table(study)
    if has_scores(study) and not (is_panel(study) and study.fitted):
        yield from _ranked(study)
        yield from checks.write_checks(study)


def _formula(study: Study) -> Formula:
    model, left, symbols = study.model, name("", phrase("symbol.composite")), components.score_symbols(study)
    if model.options.composite != "normalized" or not 1 < model.kept <= _MOST_IN_A_FRACTION:
        return linear(left, model.composite_weights, symbols)
    terms: list[Math] = []
    for share, symbol in zip(model.shares, symbols, strict=True):
        terms += ["+", Unitless(share), factor(symbol)]
    return Formula((math("# = #", left, Node("frac", (row(*terms[1:]), Unitless(model.shares.sum())))),))


def _weights(study: Study) -> Iterator[Message]:
    say, names, own = phrase_builder(study), naming.mentions(study), composite.coefficients(study)
    shares = np.abs(own) / np.abs(own).sum()
    heaviest = np.argsort(-shares, kind="stable")[: min(3, len(own) // 2)]
    cited = [phrase("cited", name=names[place], value=f"{shares[place]:.1%}") for place in heaviest.tolist()]
    yield say("composite.weights", table="weights", names=cited, count=len(cited))
    if len(lowering := composite.lowering(study)):
        yield say("composite.lowering", names=list_names(names, lowering), count=len(lowering))
    elif study.model.options.negative or study.model.options.best:
        yield say("composite.directed")
    else:
        yield say("composite.times" if composite.is_of_times(study) else "composite.rising")


def _ranked(study: Study) -> SectionContent:
    say, found = phrase_builder(study), composite.ranked(study)
    count = int(np.count_nonzero(~np.isnan(found.composite)))
    order, ends = np.argsort(-found.composite, kind="stable")[:count], max(1, min(3, count // 2))
    named = row_mentions(study, [*order[:ends].tolist(), *order[::-1][:ends].tolist()])
    details = {
        "high": named[:ends],
        "low": named[ends:][::-1],
        "quickest": named[ends:],
        "slowest": named[:ends][::-1],
        "count": ends,
        "total": count,
        "first": named[0],
        "last": named[ends],
    }
    details |= {
        "above": int(np.count_nonzero(found.composite > 0)),
        "top": format_fixed(found.composite[order[0]]),
        "bottom": format_fixed(found.composite[order[-1]]),
    }
    details["whose"] = phrase("ranking.of-the-model") if study.new else ""
    kind = "-of-times" if composite.is_of_times(study) else ""
    is_listed = not study.is_a(Kind.QUESTIONNAIRE) and (naming.has_named_rows(study) or count <= _MOST_UNNAMED_ROWS)
    if is_listed:
        said = [
            say(f"ranking.table{kind}", table="results"),
            *([say(f"ranking.ends{kind}", **details)] if count > 1 else []),
        ]
        yield Text(*said, *_within(study), say("ranking.above", **details) if count > 1 else "")
        table = composite.results_table(study)
        yield replace(table, layout=lambda: composite.results_table(study, rising=True).for_people()) if kind else table
    else:
        yield Text(say("ranking.spread", figure="ranking", **details), say("ranking.above", **details))
        yield from if_available(ranking_chart(study))
    if count > 1 and is_listed:
        yield Summary(say(f"summary.ranking{kind}", **details))
        yield Conclusion(say(f"conclusion.ranking{kind}", **details), *checks.firmness(study))


def _within(study: Study) -> Iterator[Message]:
    found = composite.ranked(study)
    if not found.names:
        return
    firsts = np.flatnonzero(composite.ranks_of(study) == 1)
    firsts = firsts[np.unique(found.groups[firsts], return_index=True)[1]][:_MOST_GROUPS_NAMED]
    leaders = zip(row_mentions(study, firsts.tolist()), found.groups[firsts].tolist(), strict=True)
    named = [phrase("cited", name=leader, value=found.names[group]) for leader, group in leaders]
    column = naming.column_title(study, "rank_within")
    yield phrase_builder(study)(
        "ranking.within", column=column, names=Listing(named, _MOST_GROUPS_NAMED, len(found.names))
    )


MOST_BARS = 60
FEWEST_BINS, MOST_BINS = 8, 50


@ANALYSIS.figure("ranking")
def ranking_chart(study: Study) -> Chart | Unavailable:
    if not study.dataset:
        return NO_ROWS
    say = phrase_builder(study)
    if is_panel(study) and len(panel.by_unit(study).names) <= MOST_BARS:
        return make_chart(
            "ranking", say("figure.mean-ranking"), lambda: _units(study), lambda: [say("drawn.mean-ranking")]
        )
    if study.size > MOST_BARS:
        return make_chart(
            "ranking", say("figure.histogram"), lambda: _histogram(study), lambda: [say("drawn.histogram")]
        )

    def note() -> Iterator[Message]:
        yield say("drawn.ranking")
        if study.has("rank_within"):
            yield say("drawn.ranked-within", column=naming.column_title(study, "rank_within"))

    return make_chart("ranking", say("figure.ranking"), lambda: _rows(study), note)


def _rows(study: Study) -> Plot:
    drawn, found = sampling.scored(study), ranked(study)
    values = found.composite[drawn.places]
    order = np.lexsort((-values, found.groups[drawn.places]))
    key = colouring.class_key(study)
    if found.names and not study.display.colour:
        key = colouring.Key(study, "rank_within")
    if key and key.side != "cluster" and 0 < len(key.classes) <= MOST_OUTLINED:
        colours = colouring.Colours(key.title, key.colours(*drawn), key.names())
    else:
        colours = colouring.Colours.plain(len(values))
    return _bars(drawn.titles(study), values, order, colours, translate("axis.composite"))


def _units(study: Study) -> Plot:
    grid = panel.by_unit(study)
    order, colours = sampling.furthest(grid.means, MOST_BARS), colouring.Colours.plain(len(grid.names))
    return _bars(grid.names, grid.means, order, colours, translate("axis.mean-composite"))


def _bars(titles: list[str], values: Floats, order: Indices, colours: colouring.Colours, title: str) -> Plot:
    names, series = np.array(titles, object)[order], []
    for colour, legend in colours.names.items():
        if len(rows := np.flatnonzero(colours.places[order] == colour)):
            series.append(Series("bars", values[order][rows], rows.astype(float), legend, names[rows].tolist(), colour))
    return Plot(Axis(title), Axis(categories=names.tolist()), series, legend=colours.title)


def _histogram(study: Study) -> Plot:
    values = ranked(study).composite
    values = values[np.isfinite(values)]
    counts, edges = np.histogram(values, int(np.clip(2 * len(values) ** (1 / 3), FEWEST_BINS, MOST_BINS)))
    ranges = [
        translate("legend.range", low=low, high=high)
        for low, high in zip(edges[:-1].tolist(), edges[1:].tolist(), strict=True)
    ]
    bins = Series(
        "columns", (edges[:-1] + edges[1:]) / 2, counts.astype(float), labels=ranges, width=edges[1] - edges[0]
    )
    return Plot(Axis(translate("axis.composite")), Axis(translate("axis.count"), style="count"), [bins])
