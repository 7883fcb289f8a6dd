"""pcacli plot: one figure, or the numbers that it draws."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

import click

from pcacli.cli import options, running
from pcacli.cli.help import Command
from pcacli.errors import UsageError

if TYPE_CHECKING:
    from pcacli.blocks import Report


def _kinds() -> Iterable[str]:
    from pcacli.analyses.registry import figure_ids

    return figure_ids()


def plot(given: running.Given, kind: str) -> None:
    from pcacli.analyses.registry import build_figure
    from pcacli.cli.publishing import Publication
    from pcacli.io.source import Source
    from pcacli.jobs.delivery import FIGURE, Delivery
    from pcacli.jobs.outputs import Outputs
    from pcacli.report import compose

    if (kind := kind.lower()) not in _kinds():
        raise UsageError("unknown-figure", name=kind, kinds=", ".join(_kinds()))
    subject, files = given.subject()
    delivery = Delivery.asked(subject.options, FIGURE)

    def build() -> Report:
        study = subject.study([Source(name) for name in files])
        return delivery.figure(build_figure(study, kind), lambda: compose.study_notices(study))

    Publication(delivery, Outputs.of_run(subject.options, [subject.model_file, *files]), kind).of(build)


command = Command(
    "plot",
    epilog="help.kinds",
    callback=running.command(plot),
    params=[
        click.Argument(["kind"], shell_complete=options.completing(lambda command: _kinds())),
        options.files("data", "[MODEL] [DATA]..."),
        *options.of("plot"),
    ],
)
