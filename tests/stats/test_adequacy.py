"""Bartlett's p."""

import numpy as np
import pytest
from scipy.stats import chi2

from pcacli.stats.adequacy import chi_square_tail


@pytest.mark.parametrize("df", [1, 2, 3, 6, 45, 253, 4950, 499_500])
def test_the_chi_square_tail_against_scipy(df):
    for p in (1, 0.999, 0.5, 0.05, 1e-3, 1e-30, 1e-200):
        assert chi_square_tail(chi2.isf(p, df), df) == pytest.approx(p, rel=1e-6, abs=0)
    assert np.isnan(chi_square_tail(np.nan, df))
