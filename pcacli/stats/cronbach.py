"""Reliability says how well the items of a scale agree, and is found from their covariances."""

from typing import NamedTuple

import numpy as np

from pcacli.arrays import Floats, ratio


class Reliability(NamedTuple):
    """It holds Cronbach's raw α, each item's correlation with the sum of the others, and their α without it."""

    alpha: float
    item_total: Floats
    alpha_without: Floats


def _alpha(count: int, variances: Floats | float, total_variance: Floats | float) -> Floats:
    factor = count / (count - 1) if count > 1 else np.nan
    return np.asarray(factor * (1 - ratio(variances, total_variance, np.nan)))


def reliability(covariance: Floats) -> Reliability:
    count, variances, total = len(covariance), covariance.diagonal(), float(covariance.sum())
    with_others = covariance.sum(axis=1) - variances
    of_others = (total - variances - 2 * with_others).clip(0) if count > 1 else np.zeros(count)
    return Reliability(
        float(_alpha(count, float(variances.sum()), total)),
        ratio(with_others, np.sqrt(variances * of_others), np.nan),
        _alpha(count - 1, variances.sum() - variances, of_others),
    )
