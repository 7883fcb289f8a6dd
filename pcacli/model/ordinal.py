"""Under --polychoric the indicators are ordered answers, and the analysis is of the variables behind them."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from pcacli.arrays import Floats
from pcacli.errors import Error
from pcacli.i18n import Listing
from pcacli.model.model import MAX_SAVED_FEATURES
from pcacli.model.steps.step import Sample
from pcacli.model.summarizing import DataSummary
from pcacli.stats.polychoric import Polychoric, polychoric

MAX_LEVELS = 11

Batches = Callable[[], Iterable[tuple[Floats, Floats | None]]]  # Each call reads the weighted rows again.


def fit_polychoric(summary: DataSummary) -> Polychoric:
    dataset, names, n_samples = summary.dataset, summary.preparation.names, summary.moments.count
    if len(names) > MAX_SAVED_FEATURES:
        raise Error("polychoric-too-wide", file=dataset.name, count=len(names), most=MAX_SAVED_FEATURES)

    def batches() -> Iterator[tuple[Floats, Floats | None]]:
        return ((part.values, part.weights) for part in Sample.of(dataset, summary.preparation.steps).usable())

    levels = _levels(batches)
    # In a short table, a measurement shows itself by never repeating a value.
    max_levels = min(MAX_LEVELS, n_samples - 1)
    if measurements := [name for name, own in zip(names, levels, strict=True) if len(own) > max_levels]:
        raise Error(
            "not-ordinal", file=dataset.name, names=Listing(measurements), most=max_levels, count=len(measurements)
        )
    if n_samples <= len(names):
        raise Error("polychoric-needs-rows", file=dataset.name, rows=n_samples, count=len(names))
    return polychoric(batches(), levels)


def resample_polychoric(batches: Batches) -> Polychoric:
    """Estimate the matrix from rows that are known to be ordinal."""
    return polychoric(batches(), _levels(batches))


def _levels(batches: Batches) -> Sequence[Floats]:
    """Return each column's distinct values, but at most one more than an ordinal column may have."""
    levels: list[Floats] = []
    for values, _ in batches():
        known = levels or [np.empty(0)] * values.shape[1]
        levels = [np.union1d(own, column)[: MAX_LEVELS + 1] for own, column in zip(known, values.T, strict=True)]
    return levels
