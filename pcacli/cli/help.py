"""Help that leads with examples, and click's usage errors in the user's language.

click translates only through gettext's compiled catalogues and the environment, which know nothing of --lang. So its
few usage errors are told apart by their types, and worded here.
"""

import sys
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from typing import Any, NoReturn

import click

from pcacli.cli import console
from pcacli.errors import UsageError
from pcacli.i18n import LANGUAGES, Phrase, language, phrase, translate, use_language
from pcacli.i18n.wrapping import display_width, wrap_text
from pcacli.options import flag

_SETTINGS = {"help_option_names": ["-h", "--help"], "max_content_width": 100, "allow_extra_args": True}
_MAX_OPTION_WIDTH = 22  # The help of a wider option starts on the next line.


class _Formatter(click.HelpFormatter):
    """click wraps by counting characters, and only at spaces. Chinese is twice as wide, and has no spaces."""

    def write_text(self, text: str) -> None:
        self._write_beside("", text)

    def write_dl(self, rows: Iterable[tuple[str, str]], col_max: int = _MAX_OPTION_WIDTH, col_spacing: int = 2) -> None:
        rows = list(rows)
        term_width = min(col_max, max(display_width(term) for term, _ in rows))
        for term, text in rows:
            if display_width(term) > term_width:
                self.write_text(term)
                term = ""
            self._write_beside(term + " " * (term_width + col_spacing - display_width(term)), text)

    def _write_beside(self, heading: str, text: str) -> None:
        heading = " " * self.current_indent + heading
        margin = display_width(heading)
        self.write(heading + f"\n{' ' * margin}".join(wrap_text(text, self.width - margin)) + "\n")


class _Context(click.Context):
    formatter_class = _Formatter


class CommandOption(click.Option):
    """An option that knows its heading in the help."""

    def __init__(self, *names: str, group: str, **settings: Any) -> None:
        super().__init__(names, **settings)
        self.group, self.flag = group, flag(str(self.name))


def _print_full_help(ctx: click.Context, _: click.Parameter, is_given: bool) -> None:
    if is_given and not ctx.resilient_parsing and isinstance(ctx.command, Command):
        formatter = ctx.make_formatter()
        ctx.command.format_help(ctx, formatter, show_all=True)
        click.echo(formatter.getvalue(), nl=False)
        ctx.exit()


_HELP_ALL = click.Option(["--help-all"], is_flag=True, is_eager=True, expose_value=False, callback=_print_full_help)


class _Translated(click.Command):
    """The base of the program and its commands, with help and usage errors in the user's language."""

    context_class = _Context

    def __init__(self, name: str, about: Phrase, examples: Phrase, note: Phrase | None = None, **settings: Any) -> None:
        super().__init__(name, context_settings=_SETTINGS, **settings)
        self.about, self.examples, self.note = about, examples, note

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except click.NoSuchOption as error:
            _usage_error(ctx, phrase("usage.no-such-option", name=error.option_name), error.possibilities or ())
        except click.BadOptionUsage as error:
            options = (opt for opt in self.get_params(ctx) if isinstance(opt, click.Option))
            is_flag = any(opt.is_flag and error.option_name in opt.opts + opt.secondary_opts for opt in options)
            _usage_error(
                ctx, phrase("usage.takes-no-value" if is_flag else "usage.needs-a-value", name=error.option_name)
            )
        except click.MissingParameter as error:
            _usage_error(ctx, phrase("usage.missing", name=error.param and error.param.human_readable_name))

    def format_usage(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        pieces = [translate("help.options"), *self.collect_usage_pieces(ctx)[1:]]
        formatter.write_usage(ctx.command_path, " ".join(pieces), translate("help.usage"))

    def write_introduction(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self.format_usage(ctx, formatter)
        formatter.write_paragraph()
        formatter.write_text(str(self.about))
        with formatter.section(translate("help.examples")):
            formatter.write("".join(f"  {line}\n" for line in str(self.examples).splitlines()))
        if self.note:
            formatter.write_paragraph()
            formatter.write_text(str(self.note))


class Command(_Translated):
    """One of pcacli's commands."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if (extra := super().parse_args(ctx, args)) and not ctx.resilient_parsing:
            _usage_error(ctx, phrase("usage.extra", names=extra))
        return extra

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        return [*super().get_params(ctx), _HELP_ALL]

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter, show_all: bool = False) -> None:
        from pcacli.cli.option_help import COMMON_OPTIONS, GROUP_TITLES, OPTION_HELP

        def write_options(title: str, options: Iterable[CommandOption]) -> None:
            records = [(option.get_help_record(ctx), OPTION_HELP[option.flag][column]) for option in options]
            with formatter.section(title):
                formatter.write_dl([(record[0], text) for record, text in records if record])

        self.write_introduction(ctx, formatter)
        column = LANGUAGES.index(language())
        options = [param for param in self.params if isinstance(param, CommandOption)]
        common = COMMON_OPTIONS.get(str(self.name), "").split()
        if common and not show_all:
            write_options(translate("help.common"), [option for option in options if option.flag in common])
            formatter.write_paragraph()
            formatter.write_text(translate("help.see-all", command=ctx.command_path))
        else:
            for group, members in groupby(options, lambda option: option.group):
                write_options(GROUP_TITLES[group][column], members)

    def get_short_help_str(self, limit: int = 45) -> str:
        return str(self.about)


class Group(_Translated, click.Group):
    """The program. It obeys a --lang anywhere on the line, even if the line cannot be parsed."""

    def main(self, args: Sequence[str] | None = None, *more: Any, **settings: Any) -> Any:
        with use_language(_language_in(sys.argv[1:] if args is None else args)):
            return super().main(args, *more, **settings)

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if args[0] not in self.commands and not ctx.resilient_parsing:
            from difflib import get_close_matches

            _usage_error(ctx, phrase("usage.no-such-command", name=args[0]), get_close_matches(args[0], self.commands))
        return super().resolve_command(ctx, args)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self.write_introduction(ctx, formatter)
        with formatter.section(translate("help.commands")):
            formatter.write_dl([(name, command.get_short_help_str()) for name, command in self.commands.items()])
        formatter.write_paragraph()
        formatter.write_text(translate("help.more"))


def _language_in(args: Iterable[str]) -> str | None:
    words = [word for arg in args for word in arg.split("=", 1)]
    values = [value.lower() for word, value in pairwise(words) if word == "--lang"]
    return values[-1] if values and values[-1] in LANGUAGES else None


def _usage_error(ctx: click.Context, problem: Phrase, suggestions: Sequence[str] = ()) -> NoReturn:
    way_out = (
        phrase("usage.did-you-mean", names=suggestions)
        if suggestions
        else phrase("usage.see-help", command=ctx.command_path)
    )
    console.print_errors([phrase("usage.refusal", fault=problem, way_out=way_out)])
    ctx.exit(UsageError.status)
