"""A table that comes in parts is sorted and cut as a plain list of its rows would be."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from pcacli.blocks import Column, Table


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(0, 5), min_size=1, max_size=4), st.integers(1, 25), st.booleans(), st.data())
def test_people_see_the_first_rows_in_their_order(sizes, max_rows, knows_length, data):
    n_rows = sum(sizes)
    order = data.draw(st.none() | st.permutations(range(n_rows)))
    table = Table(
        "t",
        "T",
        [Column("row", "Row")],
        lambda: [[part] for part in np.split(np.arange(n_rows), np.cumsum(sizes)[:-1])],
        order=None if order is None else np.array(order, int),
        length=n_rows if knows_length else None,
        links=[f"{row}.md" for row in range(n_rows)],
    )
    shown, expected = table.for_people(max_rows), list(order or range(n_rows))[:max_rows]
    assert (shown.whole()[0].tolist(), list(shown.links)) == (expected, [f"{row}.md" for row in expected])
    assert (shown.length, shown.cut_from) == (len(expected), n_rows if n_rows > max_rows else 0)
