"""The declared options as click parameters, and the way from typed words and a config file to `Options`."""

from collections.abc import Iterable, Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any

import click

from pcacli.cli.help import CommandOption
from pcacli.errors import UsageError
from pcacli.i18n import LANGUAGES, language, printable, translate
from pcacli.io.paths import expand_home, expand_paths
from pcacli.options import GROUPS, OPTIONS, Options, flag, is_fixed_by_model, parse, resolve_aliases
from pcacli.options.values import KEEP_RULES
from pcacli.writers import FIGURE_FORMATS, FORMATS

Settings = dict[str, Any]
_COMMANDS_WITH_OPTIONAL_MODEL = ("report", "plot")
# The guide writes one whole report, and replaces no edited file. It takes the other options of `report`.
_NOT_FOR_THE_GUIDE = ("all_sheets", "by", "table", "format", "force", "quiet")
_MAX_CONFIG_LINE = 100
_PATH = click.Path(allow_dash=True, readable=False)


# Declaring click's parameters


def path(name: str, metavar: str) -> click.Argument:
    return click.Argument([name], metavar=metavar, type=_PATH)


def paths(name: str, metavar: str) -> click.Argument:
    return click.Argument([name], metavar=metavar, nargs=-1, type=_PATH)


def figure_kind() -> click.Argument:
    return click.Argument(["kind"], shell_complete=partial(_complete, "kind"))


def click_options(command: str) -> list[CommandOption]:
    """Return the command's options, in the order of its help."""
    if command == "guide":
        return [option for option in click_options("report") if option.name not in _NOT_FOR_THE_GUIDE]
    names = [name for name, option in OPTIONS.items() if option.applies_to(command)]
    return [_click_option(name) for group in GROUPS for name in names if OPTIONS[name].group == group]


@cache  # The commands share each option, because making it again for each would slow every start.
def _click_option(name: str) -> CommandOption:
    option = OPTIONS[name]
    spellings = [option.short] if option.short else []
    spellings.append(f"{flag(name)}/{flag(option.opposite)}" if option.opposite else flag(name))
    if option.alias:
        spellings.append(flag(option.alias))
    settings: Settings
    if isinstance(option.default, bool):
        settings = {"is_flag": True, "default": None}
    else:
        settings = {"metavar": option.metavar or "|".join(option.choices), "multiple": option.default == ()}
    if option.is_path:
        settings["type"] = click.Path(readable=False)
    else:
        settings["shell_complete"] = partial(_complete, name)
    return CommandOption(*spellings, name, group=option.group, **settings)


def _complete(name: str, context: click.Context, _: click.Parameter, typed: str) -> list[str]:
    words: Iterable[str]
    if name in ("table", "kind"):
        from pcacli.analyses import registry

        words = registry.table_ids() if name == "table" else registry.figure_ids()
    elif name == "format":
        words = FIGURE_FORMATS if context.command.name == "plot" else FORMATS
    else:
        words = KEEP_RULES if name == "keep" else OPTIONS[name].choices
    return [word for word in words if word.startswith(typed)]


# Reading what the user gave


def read_config(config_path: str) -> Settings:
    """Return the options in a TOML file, under the names that the commands give them."""
    import tomllib

    from pcacli.io.source import Source

    source = Source(expand_home(config_path))
    with source.failing_as("bad-config", tomllib.TOMLDecodeError, UnicodeError):
        content = tomllib.loads(source.read_bytes().decode("utf-8-sig"))
    renamed = {"except": "except_", "as": "as_", "tables": "table"}
    settings: Settings = resolve_aliases(
        {renamed.get(key, key.replace("-", "_")): value for key, value in content.items()}
    )
    if unknown := [name for name in settings if name not in (*OPTIONS, "data")]:
        raise UsageError("unknown-setting", file=config_path, name=flag(unknown[0])[2:])
    if (data := settings.get("data")) is not None:
        if isinstance(data, bool | Mapping):
            raise UsageError("bad-setting", file=config_path, name="data")
        settings["data"] = tuple(map(str, data if isinstance(data, list) else [data]))
    return settings


def read_settings(params: Settings) -> tuple[Settings, Settings]:
    """Return what was typed, and those settings of the config file that this command takes."""
    typed = {name: value for name, value in params.items() if value is not None and value != ()}
    configured = read_config(typed["config"]) if "config" in typed else {}
    return typed, {name: value for name, value in configured.items() if name in params}


def language_of(settings: Settings) -> str:
    return str(OPTIONS["lang"].parse("lang", settings["lang"])) if "lang" in settings else ""


def parse_settings(command: str, typed: Settings, configured: Settings) -> tuple[Options, Settings]:
    """Return the options, in which typed ones override configured ones, and the command's positional arguments."""
    positional = {name: value for name, value in (configured | typed).items() if name not in OPTIONS}
    if command in _COMMANDS_WITH_OPTIONAL_MODEL and positional.get("data"):
        first, *other_matches = expand_paths(positional["data"][:1])
        if _is_model(first):
            positional |= {"model": first, "data": [*other_matches, *positional["data"][1:]]}
    if "model" in positional:
        # One config file can serve `fit` and `transform`. The same options are refused if they are typed.
        configured = {name: value for name, value in configured.items() if not is_fixed_by_model(name)}
    return parse({name: value for name, value in (configured | typed).items() if name in OPTIONS}), positional


def _is_model(name: str) -> bool:
    from pcacli.io.source import looks_like_model

    return name.lower().endswith(".json") or (Path(name).is_file() and looks_like_model(Path(name)))


# Writing a config file


def format_config(data_path: str, settings: Settings, command: str) -> str:
    """Return a TOML file that `read_config` reads back. Each option has its help above it."""
    from pcacli.cli.option_help import OPTION_HELP

    def comment(text: str) -> str:
        return f"# {printable(text)}"

    lines = [comment(translate("config.heading")), comment(command), "", _toml_entry("data", data_path)]
    for name in (name for name in OPTIONS if name in settings):
        help_text = OPTION_HELP[flag(name)][LANGUAGES.index(language())]
        lines += ["", comment(help_text), _toml_entry(flag(name).removeprefix("--"), settings[name])]
    return "\n".join(lines) + "\n"


def _toml_entry(key: str, value: object) -> str:
    """JSON writes strings, numbers and lists as TOML does, but leaves the character DEL bare."""
    import json

    text = json.dumps(value, ensure_ascii=False)
    if len(text) > _MAX_CONFIG_LINE:
        text = json.dumps(value, ensure_ascii=False, indent=4)
    return f"{key} = {text}".replace("\x7f", "\\u007f")
