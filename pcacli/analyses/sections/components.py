"""What the components measure."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pcacli.analyses import advice, components, figures, interpretation, panel, rotation
from pcacli.analyses.components import SALIENT
from pcacli.analyses.figures.planes import Pair, are_chosen
from pcacli.analyses.helpers import naming, spss
from pcacli.analyses.helpers.voice import clauses, fixed, teller
from pcacli.analyses.meaning import is_read_from_eigenvectors
from pcacli.analyses.sections import Conclusion, Passage, Summary, arrows, custom
from pcacli.blocks import Text
from pcacli.detect.schema import Kind
from pcacli.i18n import Message, phrase
from pcacli.model.study import Study

MOST_READ = 8  # components
_MOST_IN_THE_SUMMARY = 4
_READINGS_A_PARAGRAPH = 4
_MOST_ARROWS = 30
_LONG_ENOUGH_ARROW = 0.5  # to have a direction worth reading


def write(study: Study) -> Passage:
    model = study.model
    if model.is_rotated:
        yield from _before_rotation(study)
    yield from _readings(study)
    if model.is_rotated:
        yield from _after_rotation(study)
    if 2 < model.width <= _MOST_ARROWS and model.drawable > 1 and _calls_for_a_circle(study):
        yield Text(_circle(study))
        yield from figures.charts(study, "circle")
    if model.width == 2:
        yield from _geometry(study)
    if not study.new:
        yield from _findings(study)


def _calls_for_a_circle(study: Study) -> bool:
    """Where a biplot follows, that shows the same arrows."""
    if study.has("extra") or study.display.steps:
        return True
    if custom.has_biplot(study) or (study.model.kept == 1 and not are_chosen(study)):
        return False
    return not (study.new or study.is_a(Kind.QUESTIONNAIRE) or study.is_a(Kind.CURVES))


def _before_rotation(study: Study) -> Passage:
    if not (custom.is_coursework(study) and custom.tabulates_indicators(study)) or study.is_a(Kind.QUESTIONNAIRE):
        return
    loadings = np.abs(study.model.loadings)
    counts = {
        "first": np.count_nonzero(loadings.argmax(axis=1) == 0),
        "shared": np.count_nonzero((loadings >= SALIENT).sum(axis=1) > 1),
    }
    key = "unrotated.all-on-first" if counts["first"] == study.model.width else "unrotated.some-on-first"
    yield Text(teller(study)(key, table="loadings", total=study.model.width, **counts))
    yield replace(components.loadings(study), note="")


def _evidence(study: Study) -> tuple[Message, Passage]:
    """The table or figure that the components are read from, with the sentence that introduces it."""
    model, tell = study.model, teller(study)
    if study.is_a(Kind.CURVES):
        return tell("read-from.curves", figure="loadings"), figures.charts(study, "loadings")
    if not custom.tabulates_indicators(study):
        return tell("read-from.contributions", figure="contributions"), figures.charts(study, "contributions")
    if model.is_rotated:
        table, key = rotation.rotated_loadings(study), "pattern" if rotation.is_oblique(study) else "rotated"
    elif is_read_from_eigenvectors(study):
        table, key = components.eigenvectors(study), "eigenvectors"
    else:
        table, key = components.loadings(study), "stepwise" if study.display.steps else "loadings"
    if key == "eigenvectors" and study.display.steps:
        return tell("read-from.eigenvectors", table=table.id), iter(())  # an earlier step has the table
    if table.order is None:  # only a sorted table needs its note
        table = replace(table, note="")
    return tell(f"read-from.{key}", table=table.id), iter([table])


def _readings(study: Study) -> Passage:
    model, tell = study.model, teller(study)
    lead, evidence = _evidence(study)
    read = min(model.kept, MOST_READ)
    sentences = [interpretation.reading(study, place) for place in range(read)]
    if read < model.kept:
        sentences.append(tell("means.others", count=model.kept - read, share=float(model.shares[read:].sum())))
    if not is_read_from_eigenvectors(study):
        sentences.append(interpretation.coverage(study))
    first = _READINGS_A_PARAGRAPH if len(sentences) > _READINGS_A_PARAGRAPH + 1 else len(sentences)
    yield Text(lead, *sentences[:first])
    if sentences[first:]:
        yield Text(*sentences[first:])
    yield from evidence
    if spss.is_asked(study) and not model.is_standardized and custom.tabulates_indicators(study):
        yield Text(tell("read-from.raw", table="raw-loadings"))
        yield components.raw_loadings(study)


def _after_rotation(study: Study) -> Passage:
    tell, axes = teller(study), rotation.axes(study)
    if rotation.is_oblique(study):
        correlations, pairs = axes.T @ axes, np.triu_indices(len(axes), 1)
        first, second = (int(index[np.abs(correlations[pairs]).argmax()]) for index in pairs)
        named = [naming.component_title(study, place) for place in (first, second)]
        yield Text(
            tell(
                "oblique.correlations", table="component-correlation", names=named, r=fixed(correlations[first, second])
            )
        )
        yield rotation.component_correlation(study)
        if spss.is_asked(study) and custom.tabulates_indicators(study):
            yield Text(tell("oblique.structure", table="structure"))
            yield rotation.structure(study)
    elif custom.is_coursework(study) and not study.is_a(Kind.QUESTIONNAIRE):
        angle = (
            tell("rotation.angle", angle=float(np.degrees(np.arccos(min(1, abs(axes[0, 0]))))))
            if len(axes) == 2
            else ""
        )
        yield Text(tell("rotation.matrix", table="rotation-matrix"), angle)
        yield rotation.rotation_matrix(study)


def _circle(study: Study) -> Message:
    lengths = np.linalg.norm(Pair(study, *figures.plane(study)).loadings, axis=1)
    if np.count_nonzero(lengths >= _LONG_ENOUGH_ARROW) < 3:
        return teller(study)("circle.short", figure="circle", name=naming.mentions(study)[int(lengths.argmin())])
    return arrows.reading(study, "circle")


def _geometry(study: Study) -> Passage:
    """With two indicators, PCA is a turn of the axes."""
    across, up = study.model.eigenvectors[:, 0]
    angle = float(np.degrees(np.arctan(up / across))) if across else 90.0
    yield Text(teller(study)("geometry", figure="geometry", angle=angle))
    yield from figures.charts(study, "geometry")


def _scope(study: Study) -> Message:
    if study.fitted and panel.is_panel(study):
        return teller(study)("summary.units", **panel.span(study))
    key = "summary.respondents" if study.is_a(Kind.QUESTIONNAIRE) else "summary.rows"
    return teller(study)(key, fitted=study.model.rows)


def _findings(study: Study) -> Passage:
    model, tell = study.model, teller(study)
    most = model.kept if model.kept <= _MOST_IN_THE_SUMMARY else _MOST_IN_THE_SUMMARY - 1
    yield Summary(
        tell(
            "summary.components",
            scope=_scope(study),
            width=model.width,
            count=model.kept,
            share=float(model.shares.sum()),
            rotated=phrase("summary.rotated", method=phrase(f"rotate.{model.options.rotate}"))
            if model.is_rotated
            else "",
        ),
        tell("summary.names", names=interpretation.names_in_turn(study, most)),
    )
    yield Conclusion(*_conclusion(study))


def _conclusion(study: Study) -> Iterator[Message]:
    model, tell = study.model, teller(study)
    gists = [interpretation.gist(study, place) for place in range(min(model.kept, model.rank, _MOST_IN_THE_SUMMARY))]
    details = {"width": model.width, "count": model.kept, "share": float(model.shares.sum())}
    if interpretation.are_scales(study):
        sizes = np.bincount(components.homes(model.pattern), minlength=model.kept)
        scales = [
            tell(
                "conclusion.scale",
                title=naming.component_symbol(study, place),
                count=int(sizes[place]),
                gist=interpretation.gist(study, place),
            )
            for place in np.flatnonzero(sizes).tolist()
        ]
        yield tell("conclusion.scales", width=model.width, count=len(scales), scales=clauses(scales))
        return
    yield tell("conclusion.reduced" if model.kept < model.dimension else "conclusion.not-reduced", **details)
    if model.is_rotated:
        each = [phrase("conclusion.dimension", number=number, gist=gist) for number, gist in enumerate(gists, 1)]
        yield tell("conclusion.dimensions", gists=clauses(each))
    elif len(gists) > 1:
        yield tell("conclusion.chiefly-and-next", first=gists[0], second=gists[1])
    else:
        yield tell("conclusion.chiefly", first=gists[0])
    if advice.has_few_rows(study) and not study.is_a(Kind.CURVES):
        yield tell("conclusion.few-rows", fitted=model.rows, width=model.width)
