"""Help that leads with examples and groups its options, and click's own words in the user's language.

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
from pcacli.i18n import LANGUAGES, Phrase, phrase, translate, use_language

_SETTINGS = {"help_option_names": ["-h", "--help"], "max_content_width": 100, "allow_extra_args": True}


class CommandOption(click.Option):
    """An option that knows its heading in the help."""

    def __init__(self, *names: str, group: str, **settings: Any) -> None:
        super().__init__(names, **settings)
        self.group = group


class _Translated(click.Command):
    """What the program and its commands share."""

    def __init__(self, name: str, about: Phrase, examples: Phrase, note: Phrase | None = None, **settings: Any) -> None:
        super().__init__(name, context_settings=_SETTINGS, **settings)
        self.about, self.examples, self.note = about, examples, note

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except click.NoSuchOption as error:
            _refuse(ctx, phrase("usage.no-such-option", name=error.option_name), error.possibilities or ())
        except click.BadOptionUsage as error:
            options = (each for each in self.get_params(ctx) if isinstance(each, click.Option))
            is_flag = any(each.is_flag and error.option_name in each.opts + each.secondary_opts for each in options)
            _refuse(ctx, phrase("usage.takes-no-value" if is_flag else "usage.needs-a-value", name=error.option_name))
        except click.MissingParameter as error:
            _refuse(ctx, phrase("usage.missing", name=error.param and error.param.human_readable_name))

    def format_usage(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        pieces = [translate("help.options"), *self.collect_usage_pieces(ctx)[1:]]
        formatter.write_usage(ctx.command_path, " ".join(pieces), translate("help.usage"))

    def introduce(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self.format_usage(ctx, formatter)
        formatter.write_paragraph()
        formatter.write_text(str(self.about))
        with formatter.section(translate("help.examples")):
            formatter.write("".join(f"  {line}\n" for line in str(self.examples).splitlines()))


class Command(_Translated):
    """One of pcacli's commands."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if (extra := super().parse_args(ctx, args)) and not ctx.resilient_parsing:
            _refuse(ctx, phrase("usage.extra", names=extra))
        return extra

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self.introduce(ctx, formatter)
        if self.note:
            formatter.write_paragraph()
            formatter.write_text(str(self.note))
        options = [each for each in self.params if isinstance(each, CommandOption)]
        for group, members in groupby(options, lambda option: option.group):
            with formatter.section(translate(f"help.{group}")):
                records = [(option.get_help_record(ctx), option.name) for option in members]
                formatter.write_dl([(record[0], translate(f"option.{name}")) for record, name in records if record])

    def get_short_help_str(self, limit: int = 45) -> str:
        return str(self.about)


class Group(_Translated, click.Group):
    """The program. It speaks the language of a --lang anywhere on the line, even one that cannot be parsed."""

    def main(self, args: Sequence[str] | None = None, *more: Any, **settings: Any) -> Any:
        with use_language(_language_in(sys.argv[1:] if args is None else args)):
            return super().main(args, *more, **settings)

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if args[0] not in self.commands and not ctx.resilient_parsing:
            from difflib import get_close_matches

            _refuse(ctx, phrase("usage.no-such-command", name=args[0]), get_close_matches(args[0], self.commands))
        return super().resolve_command(ctx, args)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self.introduce(ctx, formatter)
        with formatter.section(translate("help.commands")):
            formatter.write_dl([(name, command.get_short_help_str()) for name, command in self.commands.items()])
        formatter.write_paragraph()
        formatter.write_text(translate("help.more"))


def _language_in(args: Iterable[str]) -> str | None:
    words = [word for arg in args for word in arg.split("=", 1)]
    asked = [value.lower() for word, value in pairwise(words) if word == "--lang"]
    return asked[-1] if asked and asked[-1] in LANGUAGES else None


def _refuse(ctx: click.Context, fault: Phrase, meant: Sequence[str] = ()) -> NoReturn:
    way_out = phrase("usage.did-you-mean", names=meant) if meant else phrase("usage.see-help", command=ctx.command_path)
    console.print_errors([phrase("usage.refusal", fault=fault, way_out=way_out)])
    ctx.exit(UsageError.status)
