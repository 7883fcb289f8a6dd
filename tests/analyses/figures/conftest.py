import io

import pandas as pd
import pytest
from helpers import run

import pcacli
from pcacli.analyses import registry
from pcacli.options import DisplayOptions


@pytest.fixture
def drawn():
    """What `pcacli plot` draws: a function from a kind of mark to its rows."""

    def plot(*args):
        printed = run("plot", *args, "--format", "csv").stdout
        frame = pd.read_csv(io.StringIO(printed), dtype={"series": str, "label": str}).fillna(
            {"series": "", "label": ""}
        )
        return lambda kind: frame[frame.kind == kind]

    return plot


@pytest.fixture
def described():
    """A chart of some data, where `shown` holds the display options."""

    def chart(kind, data, shown=None, **options):
        return registry.build_figure(
            pcacli.fit(data, **options)._study.with_display(DisplayOptions(**shown or {})), kind
        )

    return chart
