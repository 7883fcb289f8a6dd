"""The order in time of a batch's files."""

import numpy as np
import pytest

from pcacli.batch.time_order import order_in_time


@pytest.mark.parametrize(
    "names",
    [
        ["Jan", "February", "mar", "Apr"],
        ["plant2_Jan_final", "plant2_Feb_final", "plant2_Aug_final"],
        ["一厂2月数据", "一厂10月数据", "一厂11月数据"],
        ["一月", "二月", "十月"],
        ["Nov", "Dec", "Jan", "Feb"],
        ["sales Dec 2023", "sales Jan 2024", "sales Apr 2024"],
        ["2023/dec", "2024/jan", "2024/feb"],
        ["28-01-2024", "15-02-2024", "03-03-2024"],
    ],
)
def test_names_are_put_in_the_order_of_time(names):
    shuffled = sorted(names, key=lambda name: name[::-1])
    order = order_in_time([*shuffled, "notes"], np.full(len(names) + 1, np.nan), [True] * len(names) + [False])
    assert [[*shuffled, "notes"][place] for place in order] == [*names, "notes"]


def test_the_periods_inside_decide_where_the_names_give_no_year():
    starts = np.array([2024.5, 2023.5])
    assert order_in_time(["run1", "run2"], starts, [True, True]) == [1, 0]
    assert order_in_time(["2001", "2002"], starts, [True, True]) == [0, 1]
    assert order_in_time(["b", "a"], starts * np.nan, [True, True]) == [0, 1]
