"""The command line: one file a command. Nothing heavy is imported until a command runs."""

import signal

import click

from pcacli.cli import console, fit, inspect, plot, report, transform
from pcacli.cli import phrases as phrases
from pcacli.cli.help import Group
from pcacli.errors import Error, UsageError
from pcacli.i18n import LANGUAGES
from pcacli.jobs import process
from pcacli.version import VERSION

_COMMANDS = (fit.command, transform.command, report.command, plot.command, inspect.command)


@click.group("pcacli", cls=Group, commands=_COMMANDS, invoke_without_command=True, subcommand_metavar="COMMAND ...")
@click.version_option(VERSION, message="%(prog)s %(version)s", prog_name="pcacli")
@click.option("--lang", metavar="|".join(LANGUAGES), expose_value=False)
@click.pass_context
def cli(context: click.Context) -> None:
    if not context.invoked_subcommand:
        click.echo(context.get_help(), err=True)
        context.exit(UsageError.status)


def main() -> None:
    process.tune()
    process.when_stopped(signal.default_int_handler)
    console.prepare_streams()
    try:
        with console.printing():  # of the help
            status = _run()
    except Error as error:
        console.tell("error", [str(error)])
        status = error.status
    process.leave(status)


def _run() -> int:
    try:
        cli(prog_name="pcacli", windows_expand_args=False)
    except SystemExit as leaving:
        return int(leaving.code or 0)
    return 0
