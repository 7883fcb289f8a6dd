"""The scree plot, with the line of the rule in use."""

from collections.abc import Iterator

import numpy as np

from pcacli.analyses import variance
from pcacli.analyses.figures.captions import captioned
from pcacli.analyses.helpers import naming
from pcacli.arrays import Floats
from pcacli.blocks import Chart
from pcacli.blocks.plots import NEUTRAL, Axis, Plot, Series
from pcacli.i18n import Message, phrase, translate
from pcacli.model.extraction import parallel_thresholds
from pcacli.model.model import Model
from pcacli.model.study import Study

MOST_WHOLE = 30  # eigenvalues that are all drawn
FEWEST_OF_MANY, MOST_OF_MANY = 20, 100
_PAST_THE_KEPT = 5
_MOST_SHARES = 5  # that are printed


def scree(study: Study) -> Chart:
    model, total = study.model, variance.count(study.model)
    shown = min(total, int(np.clip(model.kept + _PAST_THE_KEPT, FEWEST_OF_MANY, MOST_OF_MANY)))
    shown = total if total <= MOST_WHOLE else shown
    rule = _rule(model)

    def plot() -> Plot:
        numbers, values = np.arange(1.0, shown + 1), model.eigenvalues[:shown]
        names = [str(naming.component_symbol(study, place, plain=True)) for place in range(shown)]
        series = [
            Series("line", numbers, values, translate("axis.eigenvalue"), names),
            *_of_the_rule(model, rule, numbers),
        ]
        if model.kept < shown:
            cut, ends = np.full(2, model.kept + 0.5), np.array([0, values[0]])
            series.append(Series("guide", cut, ends, translate("legend.kept", count=model.kept), colour=NEUTRAL))
        right = Axis(translate("axis.cumulative"), style="percent") if rule == "share" else None
        return Plot(
            Axis(translate("axis.component-number"), style="count"), Axis(translate("axis.eigenvalue")), series, right
        )

    def note() -> Iterator[Message]:
        yield phrase("drawn.scree-and-cumulative" if rule == "share" else "drawn.scree")
        if rule:
            yield phrase(f"rule-line.{rule}", share=model.options.keep)
        if shown < total:
            yield phrase("drawn.first-components", shown=shown, total=total)

    return captioned("scree", phrase("figure.scree"), plot, note)._replace(sketched=True)


def _rule(model: Model) -> str:
    """Where the rule has no line, correlations get the customary one at 1."""
    rule = variance.rule_of(model)
    if rule in ("share", "above-one", "kaiser", "parallel"):
        return rule
    return "above-one" if model.is_standardized else ""


def _of_the_rule(model: Model, rule: str, numbers: Floats) -> Iterator[Series]:
    ends, count = numbers[[0, -1]], len(numbers)
    if rule == "share":
        running = np.cumsum(model.contributions)[:count]
        level = np.full(2, float(model.options.keep.removesuffix("%")) / 100)
        yield Series("line", numbers, running, translate("axis.cumulative"), colour=1, right=True)
        yield Series("guide", ends, level, model.options.keep, colour=1, right=True)
        last = slice(model.kept - 1, model.kept)
        yield _percentages(numbers[last], running[last], running[last])._replace(right=True)
        return
    if rule == "parallel":
        thresholds = parallel_thresholds(model, model.options.seed)[:count]
        yield Series("guide", numbers[: len(thresholds)], thresholds, translate("legend.parallel"), colour=1)
    elif rule == "kaiser":
        mean = model.eigenvalues.sum() / model.dimension
        yield Series("guide", ends, np.full(2, mean), translate("legend.mean-eigenvalue"), colour=1)
    elif rule:
        yield Series("guide", ends, np.ones(2), "λ = 1", colour=1)
    first = slice(min(model.kept, _MOST_SHARES, count))
    yield _percentages(numbers[first], model.eigenvalues[first], model.contributions[first])


def _percentages(x: Floats, y: Floats, shares: Floats) -> Series:
    return Series("captions", x, y, labels=[f"{share:.1%}" for share in shares], named=range(len(shares)))
