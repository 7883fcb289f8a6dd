import numpy as np
import pytest

from pcacli.arrays import nanmedian


@pytest.mark.parametrize("axis", [0, 1])
def test_nanmedian_is_numpy_s(axis):
    rng = np.random.default_rng(0)
    values = np.where(rng.random((15, 12)) < 0.3, np.nan, rng.normal(size=(15, 12)))
    np.testing.assert_allclose(nanmedian(values, axis), np.nanmedian(values, axis))
