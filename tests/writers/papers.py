"""Small made-up reports, for the tests of the formats that people read."""

import io
from dataclasses import replace
from pathlib import Path

import numpy as np

from pcacli.blocks import Chart, Column, Provenance, Report, Section, Table, Text
from pcacli.blocks.plots import Axis, Plot, Series
from pcacli.i18n import Reference, phrase
from pcacli.options import DisplayOptions
from pcacli.writers import Destination, get_writer

HOSTILE = ["=1+1", "<b>", "a|b", "50%_$x$", "[red]", "a\\b{c}", "&amp;", "*x*", "<r>a!B2</r>"]
COMMAND, CHECKSUM = "pcacli report d.csv --keep 2", "SHA-256 0123abcd"


def table(key="loadings", rows=4, width=2, names=None, titles=None, **more):
    names = names or [f"row{number}" for number in range(rows)]
    titles = titles or [f"PC{number + 1}" for number in range(width)]
    values = np.random.default_rng(0).uniform(-1, 1, (len(titles), len(names)))
    columns = [
        Column("name", "Name", "text"),
        *(each if isinstance(each, Column) else Column(each, each) for each in titles),
    ]
    return Table(key, key.title(), columns, lambda: [[np.array(names, object), *values]], length=len(names), **more)


def chart(key="scores", plot=None, **more):
    points = Series("points", np.array([-2.0, 0, 3]), np.array([1.0, -1, 0.5]), labels=["a", "b", "c"], named=[0, 1, 2])
    return Chart(key, key.title(), lambda: plot or Plot(Axis("PC1"), Axis("PC2"), [points]), **more)


def citing(key, kind="table"):
    """`The symbols are those of Table 1.`"""
    return phrase("key.cited", table=Reference(kind, key))


def report(*blocks, sections=(), author="", template="", **more):
    """A summary, a section with the blocks, and any further sections."""
    whole = Report(
        "A study",
        [Section("Summary", [Text("All is well.")]), Section("Results", blocks), *sections],
        list,
        digits=3,
        display=DisplayOptions(author=author, template=template),
        provenance=lambda: Provenance(COMMAND, [CHECKSUM]),
        longest=30,
    )
    return replace(whole, **more)


def save(report, name, format=None):
    """Returns the notices."""
    path = Path(name)

    def attach(figure, content):
        Path(figure).write_bytes(content)
        return figure

    out = Destination(io.BytesIO(), format or path.suffix[1:], True, attach)
    get_writer(out.format)(report, out)
    path.write_bytes(out.stream.getvalue())
    return out.notices
