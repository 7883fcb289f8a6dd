"""A target is regressed on the components by least squares, from moments whose last column is the target."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from pcacli.arrays import Floats, is_constant, ratio
from pcacli.stats.adequacy import SINGULAR
from pcacli.stats.eigen import decompose
from pcacli.stats.moments import Moments, merge_moments

MAX_LEAVE_ONE_OUT_ROWS = 200
FOLDS = 10
_RMSE_ROUNDING = 1e-7  # An exact fit leaves this share of the target's spread, as it is found from squares.


class LeastSquares(NamedTuple):
    """It holds ordinary least squares on the indicators themselves, for comparison."""

    coefficients: Floats  # The intercept comes first, and then a slope for each indicator.
    p: Floats  # of each slope
    vif: Floats
    correlations: Floats  # of each indicator with the target
    r2: float


class CrossValidation(NamedTuple):
    """It holds the error of prediction with 1, 2, 3 … components, and its standard error."""

    rmse: Floats
    se: Floats


class Regression(NamedTuple):
    """It holds least squares on the kept components."""

    coefficients: Floats  # The intercept comes first, and then a slope for each component.
    errors: Floats
    rows: int
    freedom: int
    r2: float
    rmse: float
    cv_rmse: float
    sd_ratios: Floats | None = None  # each indicator's standard deviation over the target's
    direct: LeastSquares | None = None  # None where the indicators are too many or depend on one another
    cross_validation: CrossValidation | None = None  # None in a model from before format 3

    @property
    def adjusted_r2(self) -> float:
        return 1 - (1 - self.r2) * (self.rows - 1) / self.freedom if self.freedom else np.nan

    def tests(self) -> tuple[Floats, Floats]:
        """Return each coefficient's t and two-sided p."""
        from scipy.special import stdtr

        t = ratio(self.coefficients, self.errors, np.nan)
        return t, 2 * stdtr(self.freedom, -np.abs(t))

    @property
    def terms(self) -> int:
        """Return the degrees of freedom of the explained sum of squares."""
        return self.rows - 1 - self.freedom

    def f_test(self) -> tuple[float, float]:
        """Return F and its p, for all the components together."""
        from scipy.special import fdtrc

        if not (self.freedom and self.terms):
            return np.nan, np.nan
        f = float(ratio(self.r2 * self.freedom, (1 - self.r2) * self.terms, np.inf))
        return f, float(fdtrc(self.terms, self.freedom, f))


def regress(joint: Moments, projection: Floats, centre: Floats, cv: CrossValidation) -> Regression:
    """Regress the target on the scores (x − centre)·projection."""
    n_features, count = projection.shape
    padded = np.block([[projection, np.zeros((n_features, 1))], [np.zeros((1, count)), np.ones((1, 1))]])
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
    sd = joint.sd(0)
    cv_rmse = float(cv.rmse[:count][-1])  # Components that no fold can fit change no prediction.
    return Regression(coefficients, errors, joint.count, freedom, r2, rmse, cv_rmse, sd[:-1] / sd[-1], None, cv)


def variance_inflation(correlation: Floats) -> Floats | None:
    """Return each indicator's variance inflation factor, or None if some follow exactly from the others."""
    values, vectors = np.linalg.eigh(correlation)
    return None if values[0] <= SINGULAR * values[-1] else np.asarray(vectors**2 @ (1 / values))


def ordinary_least_squares(joint: Moments) -> LeastSquares | None:
    from scipy.special import stdtr

    roots, freedom = np.sqrt(joint.sums_of_squares), joint.count - len(joint.mean)
    correlation = ratio(joint.cross, np.outer(roots, roots))
    if freedom < 0 or (vif := variance_inflation(correlation[:-1, :-1])) is None:
        return None
    standard = np.linalg.solve(correlation[:-1, :-1], correlation[:-1, -1])
    r2 = min(1.0, float(standard @ correlation[:-1, -1]))
    t = ratio(standard, np.sqrt(vif * ratio(1 - r2, freedom, np.nan)), np.inf)
    slopes = standard * roots[-1] / roots[:-1]
    coefficients = np.r_[joint.mean[-1] - joint.mean[:-1] @ slopes, slopes]
    return LeastSquares(coefficients, 2 * stdtr(freedom, -np.abs(t)), vif, correlation[:-1, -1], r2)


def cross_validate(
    splits: Iterable[tuple[Moments, Moments]], scale_of: Callable[[Moments], Floats], max_components: int
) -> tuple[Floats, Floats]:
    """Return the RMSE and its standard error with 0, 1, 2 … components, over pairs of training and test rows."""
    totals, weight, n_samples = np.zeros((2, max_components + 1)), 0.0, 0
    for train, test in splits:
        totals += _residual_sums(train, test, scale_of, max_components)
        weight += test.weight
        n_samples += test.count
    bias, mse = totals / weight
    return np.sqrt(mse.clip(0)), np.sqrt((mse - bias**2).clip(0) / (n_samples - 1))


def one_standard_error_count(rmse: Floats, se: Floats) -> int:
    """Return the fewest components whose error, less its standard error, is under the least error; at least one.

    The arrays start at no components. This is the rule of `selectNcomp(method = "onesigma")` in R's pls.
    """
    rounding = _RMSE_ROUNDING * rmse[0]
    return max(1, int(np.argmax(rmse - se <= rmse.min() + rounding)))


def splits(folds: Sequence[Moments]) -> Iterator[tuple[Moments, Moments]]:
    """Yield each fold as the test rows, after the sum of all the other folds as the training rows."""
    after = [None, *accumulate(reversed(folds[1:]))]
    before = None
    for fold in folds:
        if rest := merge_moments([before, after.pop()]):
            yield rest, fold
        before = merge_moments([before, fold])


def _residual_sums(train: Moments, test: Moments, scale_of: Callable[[Moments], Floats], max_components: int) -> Floats:
    """Return the weighted sums of the test rows' residuals and of their squares, for each count of components."""
    n_features = len(train.mean) - 1
    inputs = train.leading(n_features)
    scale = np.where(is_constant(inputs.low, inputs.high), np.inf, scale_of(inputs))
    system = decompose(inputs, scale, 0)
    count = min(max_components, system.rank)

    def scores(rows: Floats) -> Floats:
        return system.project(rows[:, :n_features] / scale, count)

    # Training scores are uncorrelated, so each further component adds its own term.
    slopes = scores(train.times(np.eye(1, n_features + 1, n_features).T).T) / (system.values[:count] * train.weight)

    def residuals(rows: Floats) -> Floats:
        return np.asarray(np.cumsum(np.c_[np.zeros(len(rows)), scores(rows) * slopes], axis=1) - rows[:, n_features:])

    sums = test.weight * residuals((test.mean - train.mean)[None, :])[0]
    squares = test.sums_of_squares_after(residuals, centre=train.mean)
    return np.pad(np.array([sums, squares]), ((0, 0), (0, max_components - count)), mode="edge")
