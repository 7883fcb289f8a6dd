"""The command line, config files, the API and model files all read one declaration of each option."""

import os
from collections.abc import Callable, Iterator, Mapping
from dataclasses import field
from numbers import Number
from typing import Any, NamedTuple, TypeVar

from pcacli.errors import UsageError

T = TypeVar("T")
Specs = tuple[str, ...]

EVERY_COMMAND = ("fit", "transform", "report", "plot", "inspect")
FITTING_COMMANDS = ("fit", "report", "plot")
# The groups of --help in their order, each with the commands that take its options.
GROUPS = {
    "reading": EVERY_COMMAND,
    "cells": EVERY_COMMAND,
    "preparing": FITTING_COMMANDS,
    "fitting": FITTING_COMMANDS,
    "conventions": FITTING_COMMANDS,
    "ranking": FITTING_COMMANDS,
    "further": FITTING_COMMANDS,
    "results": ("transform",),
    "batch": ("report",),
    "document": ("report",),
    "figure": ("report", "plot"),
    "output": EVERY_COMMAND,
}
_MAX_QUOTED_LENGTH = 60


class Option(NamedTuple):
    """An option's type is that of its default. If the default is a tuple, it may be given several times."""

    default: Any
    group: str
    metavar: str = ""
    choices: Specs = ()
    check: Callable[[Any], Any] | None = None  # It gives the value's normal form, or raises ValueError.
    error: str = "expects.other"  # This phrase refuses a value that cannot be read.
    short: str = ""
    alias: str = ""
    opposite: str = ""  # This name turns a flag off.
    commands: Specs = ()  # They are given only where they are not its group's.
    is_path: bool = False
    repeated: bool = False  # A model applies this reading option to new rows too.
    needs_rows: bool = False  # It cannot go with --from-matrix.
    names_column: bool = False  # Its columns are read along with the indicators, and are not among them.

    def applies_to(self, command: str) -> bool:
        return command in (self.commands or GROUPS[self.group])

    def parse(self, name: str, value: object) -> Any:
        """Return a loosely typed value in its normal form."""
        try:
            typed = _convert(value, self.default, joiner=":" if ":" in self.metavar else ",")
            if self.choices and isinstance(typed, str):
                typed = typed.lower()
            if self.choices and str(typed) not in self.choices:
                raise UsageError("bad-choice", option=flag(name), value=value, choices=self.choices)
            return self.check(typed) if self.check else typed
        except (ValueError, TypeError, LookupError):
            quoted = str(value).partition("\n")[0][:_MAX_QUOTED_LENGTH]
            raise UsageError(self.error, option=flag(name), value=quoted) from None


def declare(default: T, group: str, metavar: str = "", **more: Any) -> T:
    """Return a dataclass field that is an option."""
    return field(default=default, metadata={"option": Option(default, group, metavar, **more)})


def flag(name: str) -> str:
    return "--" + name.rstrip("_").replace("_", "-")


def _flat_items(mapping: Mapping[Any, Any]) -> Iterator[tuple[str, Any]]:
    """Read `{"sex": {1: "Men"}}` as `{"sex:1": "Men"}`."""
    for key, value in mapping.items():
        if isinstance(value, Mapping):
            yield from ((f"{key}:{inner}", item) for inner, item in value.items())
        else:
            yield key, value


def _convert(value: Any, default: object, joiner: str = ",") -> Any:
    if isinstance(default, bool) != isinstance(value, bool):
        raise TypeError
    if isinstance(default, bool):
        return value
    if isinstance(default, tuple):
        if isinstance(value, Mapping):
            return tuple(f"{key}={joiner.join(_convert(item, ()))}" for key, item in _flat_items(value))
        items = [value] if isinstance(value, str) or not hasattr(value, "__iter__") else value
        return tuple(f"{item:.15g}" if isinstance(item, float) else str(item) for item in items)
    if isinstance(default, str) and isinstance(value, list | tuple):
        return ",".join(_convert(value, ()))
    if isinstance(value, os.PathLike):
        value = os.fspath(value)
    if not isinstance(value, str | Number):
        raise TypeError
    if isinstance(default, str):
        return str(value)
    return float(str(value)) if isinstance(default, float) else int(str(value))
