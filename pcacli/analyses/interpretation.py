"""Sentences on what each component measures. Every claim rests on a loading, a score or a communality."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pcacli.analyses.registry import table
from pcacli.analyses.tabulating import in_sentence, percent, simple, texts, titles
from pcacli.arrays import Floats, Indices
from pcacli.locales import listed, say
from pcacli.model.study import Study, shared
from pcacli.report.parts import Block, Table, Text

SALIENT = 0.4
POORLY_REPRESENTED = 0.5
MOST_NAMED = 6
MOST_IN_A_REPORT = 12


def _cited(names: list[str], values: Floats, places: Indices) -> str:
    most = MOST_NAMED if sum(len(names[place]) for place in places[:MOST_NAMED]) <= 60 else 3
    cited = [say("cited", name=names[p], value=f"{values[p]:.2f}".replace("-", "−")) for p in places[:most]]
    return str(listed(cited + [""] * (len(places) - most), most))


def _meaning(names: list[str], loadings: Floats) -> str:
    order = np.argsort(-np.abs(loadings).round(12), kind="stable")
    up, down = order[loadings[order] >= SALIENT], order[loadings[order] <= -SALIENT]
    if len(up) and len(down):
        return say("means.contrast", up=_cited(names, loadings, up), down=_cited(names, loadings, down))
    if not len(up) + len(down):
        return say("means.weak", least=SALIENT, names=_cited(names, loadings, order[:3]))
    overall = 3 * (len(up) + len(down)) >= 2 * len(names) and len(up) + len(down) > 1
    way = say("way.up" if len(up) else "way.down")
    return say("means.level" if overall else "means.mainly", names=_cited(names, loadings, np.r_[up, down]), way=way)


@shared
def _ends(study: Study) -> list[tuple[list[str], list[str]]]:
    """For each component, the labels of the highest and of the lowest rows."""
    count = max(1, min(3, study.size // 4))
    scores, labels = np.empty((0, study.model.kept)), np.empty(0, object)
    for rows in study.rows():
        some = np.zeros(len(rows.chunk), bool)
        edge = min(count, len(some)) - 1
        for signed in (rows.scores, -rows.scores):
            some[np.argpartition(signed, edge, axis=0)[: edge + 1]] = True
        scores, labels = np.vstack([scores, rows.scores[some]]), np.r_[labels, rows.chunk.take(some).labels]
    labels = np.array([in_sentence(study, label) for label in labels], object)
    orders = np.argsort(scores, axis=0, kind="stable").T
    return [(labels[order[::-1][:count]].tolist(), labels[order[:count]].tolist()) for order in orders]


def _sentences(study: Study) -> list[tuple[str, str]]:
    model, names = study.model, titles(study.model)
    found = []
    for place, (component, loadings) in enumerate(zip(model.components, model.pattern.T, strict=True)):
        if not model.variances[place]:
            found.append((component, say("component.null", name=component)))
            continue
        text = say("component", name=component, share=percent(model.shares[place]), meaning=_meaning(names, loadings))
        if study.fitted:
            high, low = _ends(study)[place]
            text += say("component.ends", high=high, low=low)
        found.append((component, text))
    communalities = model.communalities
    poor = np.argsort(communalities, kind="stable")[: np.count_nonzero(communalities < POORLY_REPRESENTED)]
    if len(poor):
        return [*found, ("", say("represented.poorly", names=_cited(names, communalities, poor)))]
    if communalities.min() > 1 - 1e-9:
        return [*found, ("", say("represented.wholly"))]
    return [*found, ("", say("represented.well", least=f"{np.floor(communalities.min() * 100 + 1e-9):.0f}%"))]


@table("interpretation")
def interpretation(study: Study) -> Table:
    components, sentences = zip(*_sentences(study), strict=True)
    grid = simple("interpretation", texts("component", components), texts("sentence", sentences))
    return replace(grid, prose=[Text(sentence) for sentence in sentences])


def section(study: Study) -> Iterator[Block]:
    *each, coverage = (sentence for _, sentence in _sentences(study))
    yield Text(say("interpreting", least=SALIENT))
    for place, sentence in enumerate(each[:MOST_IN_A_REPORT]):
        yield Text(sentence, role="finding" if place < 3 else "paragraph")
    if len(each) > MOST_IN_A_REPORT:
        yield Text(say("table-cut", shown=MOST_IN_A_REPORT, total=len(each), id="interpretation"))
    yield Text(coverage)
