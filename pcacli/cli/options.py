"""The declared options as click takes them, and as a config file gives them."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial
from typing import Any

import click

from pcacli.cli.help import CommandOption
from pcacli.errors import UsageError
from pcacli.jobs.inputs import at_home
from pcacli.options import GROUPS, OPTIONS, flag, named
from pcacli.options.values import KEEP_RULES
from pcacli.writers import FORMATS, OF_A_FIGURE


def _completions(name: str, command: str) -> Iterable[str]:
    if name == "table":
        from pcacli.analyses.registry import table_ids

        return table_ids()
    if name == "format":
        return OF_A_FIGURE if command == "plot" else FORMATS
    return KEEP_RULES if name == "keep" else OPTIONS[name].choices


def completing(words: Callable[[str], Iterable[str]]) -> Callable[[click.Context, click.Parameter, str], list[str]]:
    """click's `shell_complete` for a parameter that takes one of the words that are given for its command."""
    return lambda context, _, typed: [word for word in words(str(context.command.name)) if word.startswith(typed)]


@cache
def _for_click(name: str) -> CommandOption:
    """The commands share it, as making each its own would slow every start."""
    option = OPTIONS[name]
    spellings = [option.short] if option.short else []
    spellings.append(f"{flag(name)}/{flag(option.opposite)}" if option.opposite else flag(name))
    if option.alias:
        spellings.append(flag(option.alias))
    settings: dict[str, Any]
    if isinstance(option.default, bool):
        settings = {"is_flag": True, "default": None}
    else:
        settings = {"metavar": option.metavar or "|".join(option.choices), "multiple": option.default == ()}
    if option.is_path:
        settings["type"] = click.Path(readable=False)
    else:
        settings["shell_complete"] = completing(partial(_completions, name))
    return CommandOption(*spellings, name, group=option.group, **settings)


def of(command: str) -> list[CommandOption]:
    """The command's options, in the order of its help."""
    names = [name for name, option in OPTIONS.items() if option.applies_to(command)]
    return [_for_click(name) for group in GROUPS for name in names if OPTIONS[name].group == group]


def files(name: str, metavar: str, many: bool = True) -> click.Argument:
    kind = click.Path(allow_dash=True, readable=False)
    return click.Argument([name], metavar=metavar, nargs=-1 if many else 1, type=kind)


def configured(path: str) -> dict[str, Any]:
    """The options in a TOML file, by the names that the commands give them."""
    import tomllib

    from pcacli.io.source import Source

    source = Source(at_home(path))
    with source.failing_as("bad-config", tomllib.TOMLDecodeError, UnicodeError):
        given = tomllib.loads(source.read_bytes().decode("utf-8-sig"))
    renamed = {"except": "except_", "as": "as_", "tables": "table"}
    found = named({renamed.get(key, key.replace("-", "_")): value for key, value in given.items()})
    if unknown := [name for name in found if name not in (*OPTIONS, "data")]:
        raise UsageError("unknown-setting", file=path, name=flag(unknown[0])[2:])
    if (data := found.get("data")) is not None:
        if isinstance(data, bool | Mapping):
            raise UsageError("bad-setting", file=path, name="data")
        found["data"] = tuple(map(str, data if isinstance(data, list) else [data]))
    return found
