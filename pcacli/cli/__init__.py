"""The command line. This module declares the commands, and `commands.py` holds what they do."""

import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import click

from pcacli import process
from pcacli.cli import arguments, commands, console, streams
from pcacli.cli import phrases as phrases
from pcacli.cli.help import Command, Group
from pcacli.errors import Error, UsageError
from pcacli.i18n import LANGUAGES, phrase, translate, use_language
from pcacli.version import VERSION


def declare_command(function: Callable[..., int], *positional: click.Argument, **help_text: Any) -> Command:
    """Return the click command for a function that takes `Options` and its positional arguments by name."""
    name = function.__name__
    parameters = [*positional, *arguments.click_options(name)]
    return Command(name, callback=partial(_run_command, function), params=parameters, **help_text)


def _run_command(function: Callable[..., int], **params: Any) -> None:
    """Call a command with its parsed arguments, and turn any failure into a message and an exit status."""
    language, quiet = "", bool(params.get("quiet"))
    try:
        typed, configured = arguments.read_settings(params)
        language = arguments.language_of(configured | typed)
        with use_language(language):
            options, positional = arguments.parse_settings(function.__name__, typed, configured)
            quiet = options.job.quiet
            call = partial(function, options, **positional)
            # Prompts need the main thread, where a signal lets them restore the terminal.
            status = call() if function is commands.guide else process.call_interruptibly(call)
    except BrokenPipeError:  # The reader of a pipe that -o names has left.
        status = 0
    except (Error, MemoryError, OSError) as failure:
        with use_language(language):
            error = _as_error(failure)
            console.print_plan([] if quiet else error.plan)
            console.print_errors([error])
        status = error.status
    except KeyboardInterrupt:
        console.hide_progress_bar()
        with use_language(language), suppress(OSError):
            print(translate("interrupted"), file=sys.stderr)
        process.abort()
    sys.exit(status)


def _as_error(failure: Error | MemoryError | OSError) -> Error:
    from pcacli.io.output import system_error

    if isinstance(failure, OSError):
        return system_error(failure)
    return Error("out-of-memory") if isinstance(failure, MemoryError) else failure


COMMANDS = [
    declare_command(
        commands.guide,
        arguments.paths("data", "DATA"),
        about=phrase("about.guide"),
        examples=phrase("examples.guide"),
    ),
    declare_command(
        commands.fit,
        arguments.paths("data", "DATA..."),
        about=phrase("about.fit"),
        examples=phrase("examples.fit"),
    ),
    declare_command(
        commands.transform,
        arguments.path("model", "MODEL"),
        arguments.paths("data", "DATA..."),
        about=phrase("about.transform"),
        examples=phrase("examples.transform"),
    ),
    declare_command(
        commands.report,
        arguments.paths("data", "[MODEL] [DATA]..."),
        about=phrase("about.report"),
        examples=phrase("examples.report"),
    ),
    declare_command(
        commands.plot,
        arguments.figure_kind(),
        arguments.paths("data", "[MODEL] [DATA]..."),
        about=phrase("about.plot"),
        examples=phrase("examples.plot"),
        note=phrase("help.kinds"),
    ),
    declare_command(
        commands.inspect,
        arguments.path("file", "DATA"),
        about=phrase("about.inspect"),
        examples=phrase("examples.inspect"),
    ),
]


@click.group(
    "pcacli",
    cls=Group,
    commands=COMMANDS,
    invoke_without_command=True,
    subcommand_metavar="COMMAND ...",
    about=phrase("about.pcacli"),
    examples=phrase("examples.pcacli"),
)
@click.version_option(VERSION, message="%(prog)s %(version)s", prog_name="pcacli")
@click.option("--lang", metavar="|".join(LANGUAGES), expose_value=False)
@click.pass_context
def cli(context: click.Context) -> None:
    if not context.invoked_subcommand:
        click.echo(context.get_help(), err=True)
        context.exit(UsageError.status)


def main() -> None:
    process.tune_runtime()
    process.handle_stop_signals(signal.default_int_handler)
    streams.prepare_streams()
    try:
        with streams.writing_to_stdout():  # click prints the help itself.
            status = _run_click()
    except Error as error:
        console.print_errors([error])
        status = error.status
    process.fast_exit(status)


def _run_click() -> int:
    try:
        cli(prog_name="pcacli", windows_expand_args=False)
    except SystemExit as stop:
        return int(stop.code or 0)
    return 0
