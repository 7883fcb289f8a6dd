"""Small made-up reports for the tests of the page."""

import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from pcacli.blocks import Chart, Column, Report, Section, Table, Text
from pcacli.blocks.formulas import formula, linear, name
from pcacli.blocks.plots import Axis, Plane, Plot, Series
from pcacli.i18n import Reference, phrase
from pcacli.writers import Destination, html

NAMES = ["Virginia", "West Virginia", "=1+1", "<b>x</b>", "it's $5 or $6", *(f"unit{n}z" for n in range(115))]

VALUES = np.random.default_rng(0).normal(size=(len(NAMES), 17))

needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler")


def table(key, width, names=NAMES, values=VALUES):
    columns = [Column("label", "Name", "text"), *(Column(f"c{n}", f"Heading{n}x") for n in range(width))]
    return Table(key, f"The {key}", columns, lambda: [[np.array(names, object), *values.T[:width]]], of_rows=True)


def plane(up):
    series = Series("points", VALUES[:, 0], VALUES[:, up], labels=NAMES, named=[3, 4])
    return Plot(Axis("PC1"), Axis(f"PC{up + 1}"), [series])


def save_report(**changes):
    planes = [Plane(f"PC1–PC{up + 1}", f"On PC{up + 1}", lambda up=up: plane(up)) for up in (1, 2)]
    bars = Series("bars", VALUES[:9, 0], np.arange(9.0), labels=NAMES[:9])
    results = [
        Text(phrase("aside", text=Reference("table", "wide"))),
        Chart("ranking", "Bars", lambda: Plot(Axis("x"), Axis(categories=NAMES[:9]), [bars])),
        Chart("scores", "On PC2", lambda: plane(1)._replace(planes=planes), "What is drawn."),
        table("narrow", 2),
        table("wide", 17),
        linear(name("F"), VALUES[0], [name(f"indicator{n}") for n in range(17)]),
        formula(r"r_{jk} = \frac{1}{n − 1}\sum{i = 1}{n}{z_{ij} z_{ik}}, j = 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12"),
    ]
    sections = [
        Section("Summary", [Text("The finding.")]),
        Section("Data", [Text("Rows.")]),
        Section("Results", results),
    ]
    report = Report("A title", sections, list, key_charts=["scores"], longest=30)
    with Path("r.html").open("wb") as stream:
        html.write(replace(report, **changes), Destination(stream, "html", True))
    return "r.html"


def save_blocks(*blocks):
    return save_report(sections=[Section("", blocks)])
