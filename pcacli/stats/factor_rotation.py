"""Loadings are rotated with Kaiser normalisation, by Jennrich's gradient projection."""

import numpy as np

from pcacli.arrays import Floats, ratio

OBLIQUE = ("promax", "oblimin")
PROMAX_POWER = 4
# The gradient's size at which to stop, and the most steps: for comparing the starts, and for the best of them.
ROUGH, CONVERGED = (1e-6, 400), (1e-11, 20_000)


def rotate(loadings: Floats, method: str, seed: int, start: Floats | None = None) -> Floats:
    """Return T, whose unit columns are the new axes. The structure is loadings·T, and the pattern loadings·T⁻ᵀ."""
    lengths = np.linalg.norm(loadings, axis=1, keepdims=True)
    normal = ratio(loadings, np.where(lengths > 1e-12 * lengths.max(), lengths, 0))
    count = loadings.shape[1]
    rng = np.random.default_rng(seed)
    # The unrotated axes can be a stationary point or lead to a local optimum.
    tries = 12 if count <= 10 else 3
    starts = [np.linalg.qr(rng.normal(size=(count, count)))[0] for _ in range(tries)] if start is None else [start]
    criterion = "varimax" if method == "promax" else method
    rough = min((_minimize(normal, criterion, axes, ROUGH) for axes in starts), key=lambda result: round(result[0], 8))
    # Only a resample has a start. Its last digits do not matter, and can take fifty times as long to settle.
    axes = _minimize(normal, criterion, rough[1], CONVERGED)[1] if start is None else rough[1]
    if method != "promax":
        return axes
    rotated = normal @ axes
    target = np.sign(rotated) * np.abs(rotated) ** PROMAX_POWER
    oblique = np.linalg.inv(axes @ np.linalg.lstsq(loadings @ axes, target)[0]).T
    return ratio(oblique, np.linalg.norm(oblique, axis=0))


def pattern(loadings: Floats, axes: Floats) -> Floats:
    return loadings @ np.linalg.inv(axes).T


def explained(loadings: Floats, axes: Floats) -> Floats:
    """Return each rotated component's variance. They add up to the kept variance, for oblique axes too."""
    variances: Floats = (pattern(loadings, axes) * (loadings @ axes)).sum(axis=0)
    return variances


def _minimize(loadings: Floats, criterion: str, axes: Floats, until: tuple[float, int]) -> tuple[float, Floats]:
    tolerance, max_steps = until
    value, slope = _criterion_and_gradient(loadings, criterion, axes)
    step, recent = 1.0, [value]
    for _ in range(max_steps):
        size = float(np.sum(slope**2))
        if size < tolerance**2:
            break
        for _ in range(40):
            trial = _project(axes - step * slope, criterion)
            trial_value, trial_slope = _criterion_and_gradient(loadings, criterion, trial)
            if trial_value <= max(recent[-10:]) - 1e-4 * step * size + 1e-15:
                break
            step /= 2
        # Barzilai and Borwein's step needs a tenth of the iterations of plain halving.
        moved = trial - axes
        curvature = abs(float(np.sum(moved * (trial_slope - slope))))
        step = min(float(np.sum(moved**2)) / curvature, 1e4) if curvature else 1.0
        axes, value, slope = trial, trial_value, trial_slope
        recent.append(value)
    return value, axes


def _project(matrix: Floats, criterion: str) -> Floats:
    if criterion == "oblimin":
        return ratio(matrix, np.linalg.norm(matrix, axis=0))
    left, _, right = np.linalg.svd(matrix)
    nearest: Floats = left @ right
    return nearest


def _criterion_and_gradient(loadings: Floats, criterion: str, axes: Floats) -> tuple[float, Floats]:
    """Return the criterion to minimise, and its gradient along the matrices that are allowed."""
    if criterion == "oblimin":
        inverse = np.linalg.inv(axes)
        rotated = loadings @ inverse.T
        pull = (np.sum(rotated**2, axis=1, keepdims=True) - rotated**2) / len(loadings)
        slope = -(rotated.T @ (rotated * pull) @ inverse).T
        slope -= axes * np.sum(axes * slope, axis=0)
    else:
        rotated = loadings @ axes
        usual = (rotated**2).mean(axis=0) if criterion == "varimax" else 0.0
        pull = (usual - rotated**2) / len(loadings)
        inner = rotated.T @ (rotated * pull)
        slope = axes @ (inner - inner.T) / 2
    return float(np.sum(rotated**2 * pull)) / 4, slope
