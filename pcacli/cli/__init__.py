"""The command line: one file a command. Nothing heavy is imported until a command runs."""

import gc
import os
import sys

import click

from pcacli.cli import console, fit, inspect, report, transform
from pcacli.cli.help import Group
from pcacli.version import VERSION


@click.group("pcacli", cls=Group, commands=[fit.command, transform.command, report.command, inspect.command])
@click.version_option(VERSION, message="%(prog)s %(version)s", prog_name="pcacli")
def cli() -> None:
    pass


def main() -> None:
    # Idle BLAS threads spin for a tenth of a second, on the cores that start-up and parsing need.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "16")
    # Imports and cells make many objects and few cycles, so looking for cycles as often as Python would is waste.
    gc.set_threshold(200_000, 50, 100)
    # Once a block this large has been freed, glibc reuses smaller ones, and does not ask the system for each.
    bytes(32_000_000)
    console.prepare_streams()
    try:
        cli(prog_name="pcacli", windows_expand_args=False)
    except SystemExit as leaving:
        if "multiprocessing" in sys.modules:  # it has its own tidying to do
            raise
        console.leave(int(leaving.code or 0))
