"""These are the kinds of array that pass between the stages."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
Texts = NDArray[np.object_]
Array = NDArray[Any]

ROUNDING = 16 * 2.0**-52


class Extent(NamedTuple):
    """It holds what several stages need of each column. Gaps make a sum NaN, but not a bound."""

    low: Floats
    high: Floats
    sums: Floats

    @classmethod
    def of(cls, values: Floats) -> "Extent":
        with np.errstate(all="ignore"):
            low, high = (bound.reduce(values, initial=np.nan) for bound in (np.fmin, np.fmax))
            return cls(low, high, values.sum(axis=0))

    def of_columns(self, columns: slice | Indices) -> "Extent":
        return Extent(*(array[columns] for array in self))

    @property
    def has_gaps(self) -> bool:
        return bool(np.isnan(self.sums).any())


def is_constant(low: Floats, high: Floats) -> Mask:
    """Return whether each column is constant to rounding, relative to its own size."""
    return high - low <= ROUNDING * np.maximum(np.abs(low), np.abs(high))


def ratio(top: Array | float, bottom: Array | float, otherwise: float = 0.0) -> Floats:
    """Divide, giving `otherwise` where the divisor is zero."""
    result = np.full(np.broadcast(top, bottom).shape, otherwise, float)
    np.divide(top, bottom, out=result, where=np.not_equal(bottom, 0))
    return result


def nanmedian(values: Floats, axis: int) -> Floats:
    """Return the medians without the gaps. numpy's own would import `numpy.ma`, which is a tenth of a small fit."""
    ordered = np.sort(values, axis)  # The gaps come last.
    counts = np.sum(~np.isnan(values), axis, keepdims=True)
    middle = np.concatenate([(counts - 1) // 2, counts // 2], axis)
    return np.asarray(np.take_along_axis(ordered, middle, axis).mean(axis))


def rows_where(which: Mask, values: Floats) -> Floats:
    """Return `values[which]`, keeping column-major values column-major."""
    return np.compress(which, values.T, axis=1).T if values.flags.f_contiguous else values[which]
