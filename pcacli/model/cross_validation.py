"""Cross-validation measures how a model does on rows that it has not seen.

Everything that learns from rows is refitted without the held-out ones, except the filling of gaps.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, reduce
from operator import add

import numpy as np

from pcacli import progress
from pcacli.arrays import Floats, Indices, Mask, is_constant, ratio
from pcacli.dataset.chunk import Chunk
from pcacli.dataset.reader import Dataset
from pcacli.errors import Error
from pcacli.model.extraction import Decomposition
from pcacli.model.preparation import Preparation
from pcacli.model.projection import Projection
from pcacli.model.scaling import scale_from_moments
from pcacli.model.steps.step import Part, Sample, apply_steps
from pcacli.options import FitOptions
from pcacli.stats import least_squares
from pcacli.stats.control_limits import SpeMoments
from pcacli.stats.eigen import decompose
from pcacli.stats.moments import Moments, merge_moments

MIN_TARGETS = 3
MAX_HELD_OUT_ROWS = 100
_ROWS_PER_HELD_OUT = 20  # Holding out one row in so many changes the fit little.
_MAX_SHUFFLED_ROWS = 1_000_000  # After this many rows, the folds repeat.


class CrossValidator:
    """It divides the fitted rows that have a target into folds, and predicts each fold from the others."""

    def __init__(self, dataset: Dataset, decomposition: Decomposition, options: FitOptions) -> None:
        self._dataset, self._decomposition, self._options = dataset, decomposition, options
        self._sample = Sample.of(dataset, decomposition.preparation.steps)
        known = sum(int(np.count_nonzero(~np.isnan(_target(part.chunk)))) for part in self._sample.usable())
        (name,) = dataset.side_names["target"]
        if known < MIN_TARGETS:
            raise Error("too-few-targets", file=dataset.name, column=name)
        self._n_folds = known if known <= least_squares.MAX_LEAVE_ONE_OUT_ROWS else least_squares.FOLDS
        self._permutation = np.random.default_rng(options.seed).permutation(min(known, _MAX_SHUFFLED_ROWS))
        self._folds = self._moments_by_fold()
        self.joint = sum(self._folds[1:], self._folds[0])  # The target is the last column.
        if is_constant(self.joint.low, self.joint.high)[-1] or not self.joint.sums_of_squares[-1]:
            raise Error("constant-target", file=dataset.name, column=name)

    def best_count(self) -> int:
        return least_squares.one_standard_error_count(*self._errors)

    @property
    def curve(self) -> least_squares.CrossValidation:
        rmse, se = self._errors
        return least_squares.CrossValidation(rmse[1:], se[1:])

    @cached_property
    def _errors(self) -> tuple[Floats, Floats]:
        """Return the RMSE and its standard error, from no components to as many as every fold can fit."""
        progress.report("progress.validating", None)
        options, preparation = self._options, self._decomposition.preparation
        min_training_rows = self.joint.count - max(fold.count for fold in self._folds)
        max_components = min(self._decomposition.system.rank, min_training_rows - 1)
        splits = (
            map(self._refit_steps, range(self._n_folds)) if preparation.learns else least_squares.splits(self._folds)
        )
        return least_squares.cross_validate(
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
                folds[fold] = merge_moments([folds[fold], Moments.of(joint[members], weights)])
        return [fold for fold in folds if fold]

    def _refit_steps(self, fold: int) -> tuple[Moments, Moments]:
        """Return the training and test moments for a fold, after refitting the steps on the training rows."""

        def parts() -> Iterator[tuple[Part, Mask]]:
            return ((part, membership == fold) for part, membership in self._parts())

        train = test = None
        for train_part, test_part in _split(self._decomposition.preparation, self._dataset, parts):
            train, test = (
                merge_moments([train, _joint_moments(train_part)]),
                merge_moments([test, _joint_moments(test_part)]),
            )
        assert train and test, "there are at least three folds, and none is empty"
        return train, test


def _split(
    preparation: Preparation, dataset: Dataset, parts: Callable[[], Iterable[tuple[Part, Mask]]]
) -> Iterator[tuple[Part, Part]]:
    """Yield each part's training rows and its held-out rows, after steps that learn from the training rows alone."""

    def training_rows() -> Iterator[tuple[Chunk, Floats | None]]:
        for part, is_held_out in parts():
            if not is_held_out.all():
                chunk, _, weights = part.take(~is_held_out)
                yield chunk, weights

    steps = preparation.refit(Sample(dataset, training_rows)).steps
    for part, is_held_out in parts():
        if preparation.learns:
            part = part._replace(values=apply_steps(steps, part.chunk, dataset)[0])
        yield part.take(~is_held_out), part.take(is_held_out)


def _joint_moments(part: Part) -> Moments | None:
    return Moments.of(np.column_stack([part.values, _target(part.chunk)]), part.weights) if len(part.values) else None


def _target(chunk: Chunk) -> Floats:
    return np.asarray(chunk.side["target"][:, 0])


def held_out_spe(model: Projection, dataset: Dataset) -> SpeMoments:
    """Measure the SPE of fitted rows, each against a model that was fitted without it."""
    parts = list(Sample.of(dataset, model.preparation.steps).usable())  # A wide table is in memory in any case.
    chosen = np.random.default_rng(model.options.seed).permutation(model.n_samples)[:MAX_HELD_OUT_ROWS]
    size = max(1, model.n_samples // _ROWS_PER_HELD_OUT)
    spe = []
    for start in progress.track(range(0, len(chosen), size), "progress.validating"):
        is_held_out = np.isin(np.arange(model.n_samples), chosen[start : start + size])
        spe += _spe_after_refit(model, dataset, parts, is_held_out).tolist()
    mean = float(np.mean(spe))
    return SpeMoments(mean, mean * float(ratio(np.array(spe), mean).std(ddof=1)))  # Squaring SPE itself may overflow.


def _spe_after_refit(model: Projection, dataset: Dataset, parts: list[Part], is_held_out: Mask) -> Floats:
    preparation, options = model.preparation, model.options
    masks = np.split(is_held_out, np.cumsum([len(part.values) for part in parts])[:-1])
    train, test = zip(*_split(preparation, dataset, lambda: zip(parts, masks, strict=True)), strict=True)
    moments = reduce(add, (Moments.of(part.values, part.weights) for part in train if len(part.values)))
    # A fit would leave out a column that is constant in these rows.
    scale = np.where(
        is_constant(moments.low, moments.high), np.inf, scale_from_moments(moments, options, preparation.levels)
    )
    system = decompose(moments, scale, options.ddof)
    z = (np.vstack([part.values for part in test]) - moments.mean) / scale
    scores = system.project(z, min(model.n_components, system.rank))
    return np.asarray((np.sum(z**2, axis=1) - np.sum(scores**2, axis=1)).clip(0))
