"""Cross-validation measures how a model does on rows that it has not seen.

Everything that learns from rows is refitted without the held-out ones, except the filling of gaps.
"""

from collections.abc import Iterator
from functools import cached_property, reduce
from operator import add

import numpy as np

from pcacli import progress
from pcacli.arrays import Floats, Indices, Mask, is_constant, ratio
from pcacli.dataset.chunk import Chunk
from pcacli.dataset.reader import Dataset
from pcacli.errors import Error
from pcacli.model.extraction import Decomposition
from pcacli.model.projection import Projection
from pcacli.model.scaling import scale_from_moments
from pcacli.model.steps.step import Part, Sample, applied
from pcacli.options import FitOptions
from pcacli.stats import regression
from pcacli.stats.eigen import decompose
from pcacli.stats.limits import SpeMoments
from pcacli.stats.moments import Moments, merged

MIN_TARGETS = 3
MAX_HELD_OUT_ROWS = 100
_ROWS_PER_HELD_OUT = 20  # Holding out one row in so many changes the fit little.
_MAX_SHUFFLED_ROWS = 1_000_000  # rows, after which their folds repeat


class CrossValidator:
    """It divides the fitted rows that have a target into folds, and predicts each fold from the others."""

    def __init__(self, dataset: Dataset, decomposition: Decomposition, options: FitOptions) -> None:
        self._dataset, self._decomposition, self._options = dataset, decomposition, options
        self._sample = Sample.of(dataset, decomposition.preparation.steps)
        known = sum(int(np.count_nonzero(~np.isnan(_target(part.chunk)))) for part in self._sample.usable())
        (name,) = dataset.side_names["target"]
        if known < MIN_TARGETS:
            raise Error("too-few-targets", file=dataset.name, column=name)
        self._n_folds = known if known <= regression.LEAVE_ONE_OUT_UP_TO else regression.FOLDS
        self._permutation = np.random.default_rng(options.seed).permutation(min(known, _MAX_SHUFFLED_ROWS))
        self._folds = self._moments_by_fold()
        self.joint = sum(self._folds[1:], self._folds[0])  # of the indicators, then the target
        if is_constant(self.joint.low, self.joint.high)[-1] or not self.joint.sums_of_squares[-1]:
            raise Error("constant-target", file=dataset.name, column=name)

    def best_count(self) -> int:
        return regression.one_standard_error_count(*self._errors)

    @property
    def curve(self) -> regression.CrossValidation:
        rmse, se = self._errors
        return regression.CrossValidation(rmse[1:], se[1:])

    @cached_property
    def _errors(self) -> tuple[Floats, Floats]:
        """Return the RMSE and its standard error, from no components to as many as every fold can fit."""
        progress.report("progress.validating", None)
        options, preparation = self._options, self._decomposition.preparation
        min_training_rows = self.joint.count - max(fold.count for fold in self._folds)
        max_components = min(int(np.count_nonzero(self._decomposition.system.values)), min_training_rows - 1)
        splits = map(self._refit_steps, range(self._n_folds)) if preparation.learns else regression.splits(self._folds)
        return regression.cross_validate(
            splits, lambda train: scale_from_moments(train, options, preparation.levels), max_components
        )

    def _parts(self) -> Iterator[tuple[Part, Indices]]:
        """Yield the rows that have a target, with the number of each row's fold."""
        seen = 0
        for part in self._sample.usable():
            part = part.take(~np.isnan(_target(part.chunk)))
            yield part, self._permutation.take(seen + np.arange(len(part.values)), mode="wrap") % self._n_folds
            seen += len(part.values)

    def _moments_by_fold(self) -> list[Moments]:
        folds: list[Moments | None] = [None] * self._n_folds
        for part, membership in self._parts():
            joint = np.column_stack([part.values, _target(part.chunk)])
            for fold in set(membership.tolist()):
                members = np.flatnonzero(membership == fold)
                weights = None if part.weights is None else part.weights[members]
                folds[fold] = merged([folds[fold], Moments.of(joint[members], weights)])
        return [fold for fold in folds if fold]

    def _refit_steps(self, fold: int) -> tuple[Moments, Moments]:
        """Return the training and test moments for a fold, after refitting the steps on the training rows."""

        def others() -> Iterator[tuple[Chunk, Floats | None]]:
            for part, membership in self._parts():
                chunk, _, weights = part.take(membership != fold)
                yield chunk, weights

        steps = self._decomposition.preparation.refit(Sample(self._dataset, others)).steps
        train, test = list[Moments](), list[Moments]()
        for part, membership in self._parts():
            joint = np.column_stack([applied(steps, part.chunk, self._dataset)[0], _target(part.chunk)])
            for side, members in ((train, membership != fold), (test, membership == fold)):
                if members.any():
                    more = Moments.of(joint[members], None if part.weights is None else part.weights[members])
                    side[:] = [sum(side, more)]
        return train[0], test[0]


def _target(chunk: Chunk) -> Floats:
    return np.asarray(chunk.side["target"][:, 0])


def held_out_spe(model: Projection, dataset: Dataset) -> SpeMoments:
    """Measure the SPE of fitted rows, each against a model that was fitted without it."""
    parts = list(Sample.of(dataset, model.preparation.steps).usable())  # A wide table is in memory in any case.
    chosen = np.random.default_rng(model.options.seed).permutation(model.rows)[:MAX_HELD_OUT_ROWS]
    size = max(1, model.rows // _ROWS_PER_HELD_OUT)
    spe = []
    for start in progress.track(range(0, len(chosen), size), "progress.validating"):
        is_held_out = np.isin(np.arange(model.rows), chosen[start : start + size])
        spe += _spe_after_refit(model, dataset, parts, is_held_out).tolist()
    mean = float(np.mean(spe))
    return SpeMoments(mean, mean * float(ratio(np.array(spe), mean).std(ddof=1)))  # Squaring SPE itself may overflow.


def _spe_after_refit(model: Projection, dataset: Dataset, parts: list[Part], is_held_out: Mask) -> Floats:
    preparation, options = model.preparation, model.options
    masks = np.split(is_held_out, np.cumsum([len(part.values) for part in parts])[:-1])
    train = [part.take(~mask) for part, mask in zip(parts, masks, strict=True) if not mask.all()]
    test = [part.take(mask) for part, mask in zip(parts, masks, strict=True) if mask.any()]
    if preparation.learns:
        steps = preparation.refit(Sample(dataset, lambda: ((part.chunk, part.weights) for part in train))).steps
        train, test = (
            [part._replace(values=applied(steps, part.chunk, dataset)[0]) for part in side] for side in (train, test)
        )
    moments = reduce(add, (Moments.of(part.values, part.weights) for part in train))
    # A fit would leave out a column that is constant in these rows.
    scale = np.where(
        is_constant(moments.low, moments.high), np.inf, scale_from_moments(moments, options, preparation.levels)
    )
    system = decompose(moments, scale, options.ddof)
    z = (np.vstack([part.values for part in test]) - moments.mean) / scale
    scores = system.project(z, min(model.kept, int(np.count_nonzero(system.values))))
    return np.asarray((np.sum(z**2, axis=1) - np.sum(scores**2, axis=1)).clip(0))
