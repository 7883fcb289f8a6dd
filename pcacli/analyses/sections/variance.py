"""How many components are kept, and why."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pcacli.analyses import advice, figures, variance
from pcacli.analyses.helpers import naming, spss
from pcacli.analyses.helpers.voice import fixed, teller
from pcacli.analyses.sections import Passage
from pcacli.arrays import Floats
from pcacli.blocks import Table, Text
from pcacli.blocks.numbers import format_quantity
from pcacli.i18n import Message, phrase
from pcacli.model.study import Study

LEVEL_STEP = 0.08  # of the eigenvalues' whole fall: a step that is smaller looks level
SHARP = 3  # times any later step
_USUAL_SIZES = 0.1, 1000  # of eigenvalues for which three decimals serve
_FAIRLY_REPRESENTED, _NOTABLE_GAIN = 0.7, 0.2  # communalities
_MOST_QUOTED = 6  # eigenvalues in a sentence
_MOST_LISTED_WHOLE, _LISTED_BEYOND_THE_KEPT, _FEWEST_LISTED = 15, 2, 8


def write(study: Study) -> Passage:
    yield Text(choice(study), *need_of_the_last(study), *shape(study))
    yield eigenvalues(study)
    yield from figures.charts(study, "scree")


def eigenvalues(study: Study) -> Table:
    """People are spared a long tail of small ones."""
    table, total = variance.variance(study), variance.count(study.model)
    shown = max(_FEWEST_LISTED, study.model.kept + _LISTED_BEYOND_THE_KEPT)
    if spss.is_asked(study) or total <= max(_MOST_LISTED_WHOLE, shown):
        return table
    note = phrase("note.first-eigenvalues", shown=shown, total=total)
    return replace(table, layout=lambda: replace(variance.variance(study, shown), note=note))


def choice(study: Study) -> Message:
    model, tell = study.model, teller(study)
    kept = model.eigenvalues[: model.kept]
    is_usual = model.is_standardized or _USUAL_SIZES[0] <= kept.min() <= kept.max() < _USUAL_SIZES[1]
    values = [fixed(each) if is_usual else format_quantity(each) for each in kept]
    key = "few" if model.kept <= _MOST_QUOTED else "many"
    if model.kept == 1:
        key = "one"
    rule = variance.rule_of(model)
    reason = tell(
        f"chosen.none-{rule}" if variance.none_passes(study) else f"chosen.{rule}",
        share=model.options.keep,
        count=model.kept,
    )
    details = {"values": values, "first": values[0], "last": values[-1], "share": float(model.shares.sum())}
    return tell(f"eigenvalues.{key}", table="variance", count=model.kept, reason=reason, **details)


def need_of_the_last(study: Study) -> Iterator[Message]:
    """Why a component that was asked for is worth keeping, though Kaiser's rule would drop it."""
    model = study.model
    if variance.rule_of(model) != "count" or not model.is_standardized or model.eigenvalues[model.kept - 1] >= 1:
        return
    without = np.sum(model.loadings[:, :-1] ** 2, axis=1)
    worst = int(without.argmin())
    if without[worst] < _FAIRLY_REPRESENTED and model.communalities[worst] - without[worst] >= _NOTABLE_GAIN:
        name = naming.mentions(study)[worst]
        yield phrase("variance.needed", number=model.kept, name=name, share=float(without[worst]))


def levels_off_at(values: Floats) -> int | None:
    """The place of the first eigenvalue after which every step is small, if some steps are large and some follow."""
    steep = np.flatnonzero(-np.diff(values) >= LEVEL_STEP * (values[0] - values[-1]))
    return int(steep[-1]) + 1 if len(steep) and steep[-1] + 2 < len(values) and values[0] > values[-1] else None


def shape(study: Study) -> Iterator[Message]:
    """What the scree plot shows, and what to bear in mind about the choice."""
    model, tell = study.model, teller(study)
    values = model.eigenvalues[: variance.count(model)]
    place, steps = levels_off_at(values), -np.diff(values)
    is_sharp = len(steps) > 1 and steps[0] > SHARP * steps[1:].max()
    if is_sharp and not (place and min(2, model.kept) <= place <= model.kept):
        yield tell("scree.first-dominates", figure="scree")
    elif place is not None:
        yield tell("scree.levels-off", figure="scree", number=place + 1)
    else:
        yield tell("scree.no-elbow" if len(values) > 2 else "scree.plain", figure="scree")
    if found := advice.dominant(study):
        yield tell("variance.dominant", name=naming.mentions(study)[found[0]], share=found[1])
    if model.kept - 1 in advice.close_pairs(study):
        yield tell("variance.close-cut", number=model.kept + 1)
