"""Least squares on components, from moments whose last column is the target."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from pcacli.arrays import Floats, ratio
from pcacli.stats.eigen import decompose, scale_of
from pcacli.stats.moments import Moments, is_constant, merged

LEAVE_ONE_OUT_UP_TO = 200
FOLDS = 10


@dataclass(frozen=True)
class Regression:
    coefficients: Floats  # the intercept, then one a component
    errors: Floats
    rows: int
    freedom: int
    r2: float
    rmse: float
    cv_rmse: float

    @property
    def adjusted_r2(self) -> float:
        return 1 - (1 - self.r2) * (self.rows - 1) / self.freedom if self.freedom else np.nan

    def tests(self) -> tuple[Floats, Floats]:
        """Each coefficient's t and two-sided p."""
        from scipy.special import stdtr

        t = ratio(self.coefficients, self.errors, np.nan)
        return t, 2 * stdtr(self.freedom, -np.abs(t))


def regress(joint: Moments, projection: Floats, centre: Floats, cv_rmse: float) -> Regression:
    """Regress the target on the scores (x − centre)·projection."""
    width, count = projection.shape
    padded = np.block([[projection, np.zeros((width, 1))], [np.zeros((1, count)), np.ones((1, 1))]])
    cross = padded.T @ joint.times(padded)
    means = (joint.mean[:-1] - centre) @ projection
    size = np.sqrt(np.outer(cross.diagonal()[:-1], cross.diagonal()[:-1]))
    balanced = ratio(cross[:-1, :-1], size)
    inverse = ratio(np.linalg.pinv(balanced, rcond=1e-10, hermitian=True), size)
    slopes = inverse @ cross[:-1, -1]
    residual = max(0.0, float(cross[-1, -1] - slopes @ cross[:-1, -1]))
    freedom = joint.count - 1 - int(np.linalg.matrix_rank(balanced, rtol=1e-10, hermitian=True))
    spreads = np.r_[1 / joint.weight + means @ inverse @ means, inverse.diagonal()]
    errors = np.sqrt(np.where(spreads > 0, spreads, np.nan) * (residual / freedom if freedom else np.nan))
    coefficients = np.r_[joint.mean[-1] - means @ slopes, slopes]
    r2, rmse = 1 - residual / float(cross[-1, -1]), float(np.sqrt(residual / joint.weight))
    return Regression(coefficients, errors, joint.count, freedom, r2, rmse, cv_rmse)


def cross_validate(folds: Sequence[Moments], covariance: bool, most: int) -> Floats:
    """The root mean squared error with 1, 2, … `most` components. The PCA is refitted without each fold."""
    squares = sum(_fold_errors(rest, fold, covariance, most) for fold, rest in zip(folds, _others(folds), strict=True))
    errors: Floats = np.sqrt(np.clip(squares, 0, None) / sum(fold.weight for fold in folds))
    return errors


def _others(folds: Sequence[Moments]) -> Iterator[Moments]:
    after = [None, *accumulate(reversed(folds[1:]))]
    before = None
    for fold in folds:
        if rest := merged([before, after.pop()]):
            yield rest
        before = merged([before, fold])


def _fold_errors(train: Moments, test: Moments, covariance: bool, most: int) -> Floats:
    width = len(train.mean) - 1
    inputs = train.leading(width)
    scale = np.where(is_constant(inputs.low, inputs.high), np.inf, scale_of(inputs, 0, covariance))
    system = decompose(inputs, scale, 0)
    count = min(most, int(np.count_nonzero(system.values)))

    def scores(rows: Floats) -> Floats:
        return system.project(rows[:, :width] / scale, count)

    # Training scores are uncorrelated, so each further component adds its own term.
    slopes = scores(train.times(np.eye(1, width + 1, width).T).T) / (system.values[:count] * train.weight)

    def residuals(rows: Floats) -> Floats:
        return np.asarray(np.cumsum(np.c_[np.zeros(len(rows)), scores(rows) * slopes], axis=1) - rows[:, width:])

    errors: Floats = test.sums_of_squares_after(residuals, centre=train.mean)
    return np.pad(errors, (0, most - count), mode="edge")[1:]
