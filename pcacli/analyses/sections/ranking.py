"""The composite score, and the ranking that it gives."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pcacli.analyses import components, figures, panel, ranking
from pcacli.analyses.helpers import finding, naming
from pcacli.analyses.helpers.voice import fixed, some, teller
from pcacli.analyses.sections import Conclusion, Passage, Summary, checks, custom
from pcacli.blocks import Text
from pcacli.blocks.formulas import Formula, Math, Node, factor, linear, math, name, row
from pcacli.blocks.numbers import Unitless
from pcacli.detect.schema import Kind
from pcacli.i18n import Listing, Message, phrase
from pcacli.model.study import Study

_MOST_IN_A_FRACTION = 4  # terms
_MOST_UNNAMED_ROWS = 200  # that are still ranked in a table
_MOST_GROUPS_NAMED = 8


def write(study: Study) -> Passage:
    weights = [] if study.new else list(_weights(study))
    if ranking.is_the_only_score(study):
        yield Text(phrase("composite.of-one"), *weights)
    else:
        yield Text(phrase("composite.formula"))
        yield _formula(study)
        if weights:
            yield Text(*weights)
    if not study.new and custom.tabulates_indicators(study):
        yield ranking.weights(study)
    if custom.has_scores(study) and not (panel.is_panel(study) and study.fitted):
        yield from _ranked(study)
        yield from checks.write(study)


def _formula(study: Study) -> Formula:
    model, left, symbols = study.model, name("", phrase("symbol.composite")), components.score_symbols(study)
    if model.options.composite != "normalized" or not 1 < model.kept <= _MOST_IN_A_FRACTION:
        return linear(left, model.composite_weights, symbols)
    terms: list[Math] = []
    for share, symbol in zip(model.shares, symbols, strict=True):
        terms += ["+", Unitless(share), factor(symbol)]
    return Formula((math("# = #", left, Node("frac", (row(*terms[1:]), Unitless(model.shares.sum())))),))


def _weights(study: Study) -> Iterator[Message]:
    tell, names, own = teller(study), naming.mentions(study), ranking.coefficients(study)
    shares = np.abs(own) / np.abs(own).sum()
    heaviest = np.argsort(-shares, kind="stable")[: min(3, len(own) // 2)]
    cited = [phrase("cited", name=names[place], value=f"{shares[place]:.1%}") for place in heaviest.tolist()]
    yield tell("composite.weights", table="weights", names=cited, count=len(cited))
    if len(lowering := ranking.lowering(study)):
        yield tell("composite.lowering", names=some(names, lowering), count=len(lowering))
    elif study.model.options.negative or study.model.options.best:
        yield tell("composite.directed")
    else:
        yield tell("composite.times" if ranking.is_of_times(study) else "composite.rising")


def _ranked(study: Study) -> Passage:
    tell, found = teller(study), ranking.ranked(study)
    count = int(np.count_nonzero(~np.isnan(found.composite)))
    order, ends = np.argsort(-found.composite, kind="stable")[:count], max(1, min(3, count // 2))
    named = finding.at(study, [*order[:ends].tolist(), *order[::-1][:ends].tolist()])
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
        "top": fixed(found.composite[order[0]]),
        "bottom": fixed(found.composite[order[-1]]),
    }
    details["whose"] = phrase("ranking.of-the-model") if study.new else ""
    kind = "-of-times" if ranking.is_of_times(study) else ""
    is_listed = not study.is_a(Kind.QUESTIONNAIRE) and (naming.has_named_rows(study) or count <= _MOST_UNNAMED_ROWS)
    if is_listed:
        said = [
            tell(f"ranking.table{kind}", table="results"),
            *([tell(f"ranking.ends{kind}", **details)] if count > 1 else []),
        ]
        yield Text(*said, *_within(study), tell("ranking.above", **details) if count > 1 else "")
        table = ranking.results(study)
        yield replace(table, layout=lambda: ranking.results(study, rising=True).for_people()) if kind else table
    else:
        yield Text(tell("ranking.spread", figure="ranking", **details), tell("ranking.above", **details))
        yield from figures.charts(study, "ranking")
    if count > 1 and is_listed:
        yield Summary(tell(f"summary.ranking{kind}", **details))
        yield Conclusion(tell(f"conclusion.ranking{kind}", **details), *checks.firmness(study))


def _within(study: Study) -> Iterator[Message]:
    found = ranking.ranked(study)
    if not found.names:
        return
    firsts = np.flatnonzero(ranking.ranks_of(study) == 1)
    firsts = firsts[np.unique(found.groups[firsts], return_index=True)[1]][:_MOST_GROUPS_NAMED]
    leaders = zip(finding.at(study, firsts.tolist()), found.groups[firsts].tolist(), strict=True)
    named = [phrase("cited", name=leader, value=found.names[group]) for leader, group in leaders]
    column = naming.column_title(study, "rank_within")
    yield teller(study)("ranking.within", column=column, names=Listing(named, _MOST_GROUPS_NAMED, len(found.names)))
