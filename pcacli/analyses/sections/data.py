"""Data and method: what the rows are, and everything that was done to them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from pcacli.analyses import data, gaps, panel, variance
from pcacli.analyses.helpers import naming
from pcacli.analyses.helpers.voice import clauses, some, teller
from pcacli.analyses.sections import Passage, custom
from pcacli.blocks import Text
from pcacli.blocks.formulas import formula
from pcacli.blocks.numbers import format_quantity
from pcacli.detect.schema import Kind
from pcacli.i18n import PHRASES, Message, phrase
from pcacli.model.study import Study


def write(study: Study) -> Passage:
    opening = [each for each in (*_scope(study), *_left_out(study), *_span(study)) if each]
    rest = [*_preparation(study), *_described(study)]
    if len(opening) == 1 and rest and isinstance(following := rest[0], Text):  # one sentence makes no paragraph
        opening += following.sentences
        del rest[0]
    yield Text(*opening)
    yield from rest
    yield Text(*_method(study))


def _scope(study: Study) -> Iterator[Message]:
    model, tell, names = study.model, teller(study), naming.input_mentions(study)
    read = model.description.rows_read if model.description else model.rows
    details = {"read": read, "count": len(names)}
    if model.options.from_matrix:
        yield tell("data.matrix", **details)
    elif not study.fitted:
        yield tell("data.model", fitted=model.rows, **details)
        yield tell("data.new", new=study.size) if study.new else ""
    elif not names:
        yield tell("data.categories", **details)
    elif study.is_a(Kind.QUESTIONNAIRE):
        scales = [phrase("span", low=low, high=high) for low, high in dict.fromkeys(model.schema.scales)]
        yield tell("data.questionnaire", scales=scales, **details)
        anchors = [model.schema.anchors.get(item, ()) for item in model.schema.items]
        if len({str(each).lower() for each in anchors}) == len(scales) == 1 and (ends := anchors[0]):
            yield phrase("data.anchors", lowest=ends[0], highest=ends[1])
    elif study.is_a(Kind.CURVES):
        yield tell("data.curves", first=names[0], last=names[-1], **details)
    else:
        yield tell("data.panel" if panel.is_panel(study) else "data.plain", **details)


def _left_out(study: Study) -> Iterator[Message]:
    if not (study.fit and study.fitted):
        return
    reading, tell = study.fit.reading, teller(study)
    if reading.where:
        yield tell("data.where", conditions=[each.replace("==", "=").replace("=", " = ", 1) for each in reading.where])
    if reading.except_rows:
        yield tell("data.excepted", names=list(reading.except_rows))
    if any(each.code == "totals" for each in study.data.notices()):
        yield tell("data.totals")
    if reading.na:
        yield tell("data.na", words=[phrase("quoted", text=word) for word in reading.na])
    if reading.below_limit:
        yield tell(f"data.below-limit.{reading.below_limit}")
    if study.losses.count:
        yield _losses(study)


def _losses(study: Study) -> Message:
    tell, causes, others = teller(study), list(gaps.whole_losses(study)), gaps.row_names(study)
    counts = {"count": study.losses.count, "left": study.model.rows}
    why = gaps.why_lost(study)
    if causes:
        if others.total:
            causes.append(tell("lost.others", names=others))
        return tell("data.lost-by-cause", causes=clauses(causes), why=why, **counts)
    if naming.has_named_rows(study):
        return tell("data.lost-named", names=others, why=why, **counts)
    return tell("data.lost", why=why, **counts)


def _span(study: Study) -> Iterator[Message]:
    if not (study.fitted and study.has("time") and (panel.is_panel(study) or study.is_a(Kind.SERIES))):
        return
    yield teller(study)("data.pooled" if panel.is_panel(study) else "data.series", **panel.span(study))


def _preparation(study: Study) -> Passage:
    """Each step in a sentence, with its formula."""
    model, tell, sentences = study.model, teller(study), list[Message]()
    cells = gaps.filled_cells(study)
    for step in model.preparation.steps:
        if step.fills and not cells:
            continue
        key = f"step.{model.options.missing}" if step.fills else f"step.{step.key}"
        sentences.append(tell(key, cells=cells, **step.details(naming.input_mentions(study))))
        if key in ("step.mean", "step.iterative") and study.fitted and (hollow := gaps.mostly_filled(study)).total:
            sentences.append(tell("data.mostly-filled", names=hollow, count=hollow.total))
        if step.formula:
            yield Text(*sentences)
            yield formula(step.formula)
            sentences = [tell(f"{key}.where")] if f"{key}.where" in PHRASES else []
    if model.options.weights:
        sentences.append(tell("step.weights", column=model.schema.side["weights"]))
    if sentences:
        yield Text(*sentences)


def _described(study: Study) -> Passage:
    model = study.model
    if not (model.description and custom.tabulates_indicators(study)) or study.new:
        return
    changes = [step.key for step in model.preparation.steps if not step.fills]
    table, names = data.describe(study, keyed=custom.has_equations(study)), naming.mentions(study)
    lead = "data.described-curves" if study.is_a(Kind.CURVES) else "data.described"
    if changes == ["negative"]:  # nobody wants to read of a negative rate of unemployment
        lead, names = "data.described-unturned", list(naming.unprepared(study, brief=True))
        table = replace(table, layout=lambda: data.describe(study, custom.has_equations(study), unturned=True))
    elif changes:
        lead = "data.described-prepared"
    yield Text(teller(study)(lead, table="describe"), *_extremes(study, names, is_raw=changes in ([], ["negative"])))
    yield table


def _extremes(study: Study, names: Sequence[Message], is_raw: bool) -> Iterator[Message]:
    """Standard deviations in unlike units cannot be compared, but those of positive amounts can by their means."""
    model, described = study.model, study.model.description
    assert described
    lowest = np.minimum(model.preparation.signs * described.low, model.preparation.signs * described.high)
    if study.is_a(Kind.QUESTIONNAIRE) or study.is_a(Kind.CURVES):
        key, values, blank = "data.means", model.mean, "at"
    elif model.is_standardized and is_raw and lowest.min() >= 0:
        key, values, blank = "data.variation", model.sd / np.abs(model.mean), "cited"
    else:
        key, values, blank = "data.spread", model.sd, "at"
    if np.ptp(values):
        low, high = (
            phrase(blank, value=format_quantity(values[p]), name=names[p])
            for p in (int(values.argmin()), int(values.argmax()))
        )
        yield teller(study)(key, low=low, high=high)


def _method(study: Study) -> Iterator[Message]:
    model, tell, options = study.model, teller(study), study.model.options
    if options.from_matrix:
        yield tell("method.given", matrix=variance.matrix_of(model))
    elif model.preparation.levels:
        how = phrase(f"scaled.{model.scaling}")
        yield tell("method.mixed" if model.preparation.sources else "method.levels-alone", how=how)
    elif study.is_a(Kind.QUESTIONNAIRE) and model.is_standardized:
        yield tell("method.items", matrix=variance.matrix_of(model))
    else:
        yield tell(f"method.{model.scaling}", matrix=variance.matrix_of(model))
    if not options.ddof:
        yield tell("method.over-n")
    yield tell(f"method.keep.{variance.rule_of(model)}", share=options.keep, count=model.kept)
    if model.is_rotated:
        yield tell("method.rotation", method=phrase(f"rotate.{options.rotate}"))
    if not study.new:
        yield from _conventions(study)
    if custom.ranks(study):
        yield tell("method.composite", weights=phrase(f"weights.{options.composite or 'contribution'}"))
    if study.fitted and (uses := list(_uses(study))):
        yield tell("method.then", uses=uses)


def _conventions(study: Study) -> Iterator[Message]:
    model, tell, options = study.model, teller(study), study.model.options
    if model.oriented:
        yield tell("method.oriented", names=some(naming.mentions(study), model.oriented), count=len(model.oriented))
    if len(model.oriented) < model.kept:
        which = phrase("method.the-others" if model.oriented else "method.each")
        sums_are_zero = np.allclose(model.signed[:, len(model.oriented) :].sum(axis=0), 0)  # as under clr
        yield tell("method.sign.largest" if sums_are_zero else f"method.sign.{options.sign}", which=which)
    shows_scores = study.group or custom.ranks(study) or not study.is_a(Kind.QUESTIONNAIRE)
    if model.has_unit_scores and shows_scores and not options.from_matrix:
        yield tell("method.unit-scores")


def _uses(study: Study) -> Iterator[Message]:
    tell, skipped = teller(study), study.display.skip
    if study.group and "groups" not in skipped:
        yield tell("use.groups", column=naming.column_title(study, study.group))
    if study.model.clustering and "clusters" not in skipped:
        yield tell("use.clusters")
    if study.model.regression and "regression" not in skipped:
        yield tell("use.target", column=naming.column_title(study, "target"))
