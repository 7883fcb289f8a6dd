"""What every command does around its own work."""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, wraps
from typing import TYPE_CHECKING, Any

from pcacli.cli import console
from pcacli.cli.options import configured
from pcacli.errors import Error, UsageError
from pcacli.i18n import phrase, translate, use_language
from pcacli.jobs import process
from pcacli.jobs.failures import of_the_system
from pcacli.jobs.inputs import expanded
from pcacli.options import OPTIONS, Options, is_fixed_by_model, parse

if TYPE_CHECKING:
    from pcacli.jobs.subject import Subject


class Given:
    """What a command was given: the options typed, over those in its config file, and the names of its data."""

    def __init__(self, params: Mapping[str, Any]) -> None:
        self._typed = {name: value for name, value in params.items() if value is not None and value != ()}
        saved = configured(self._typed["config"]) if "config" in self._typed else {}
        self._saved = {name: value for name, value in saved.items() if name in params}
        values = self._saved | self._typed
        self.language: str = OPTIONS["lang"].checked("lang", values["lang"]) if "lang" in values else ""
        self.data: Sequence[str] = values.get("data", ())

    @cached_property
    def options(self) -> Options:
        return self._over(self._saved)

    def files(self) -> list[str]:
        if not self.data:
            raise UsageError("no-data")
        return expanded(self.data)

    def with_model(self, model_file: str) -> Subject:
        """Beside a model, what decides a fit is refused if typed, and passed over if it came from a config file."""
        from pcacli.jobs.subject import Subject

        saved = {name: value for name, value in self._saved.items() if not is_fixed_by_model(name)}
        return Subject.saved_in(model_file, self._over(saved))

    def subject(self) -> tuple[Subject, list[str]]:
        """For a command that takes `[MODEL] [DATA]...`: the model, if the first file is one, and the data's files."""
        from pcacli.jobs.subject import Subject, is_model

        first, *others = self.files()
        if is_model(first):
            return self.with_model(first), others
        return Subject(self.options), [first, *others]

    def _over(self, saved: Mapping[str, Any]) -> Options:
        return parse({name: value for name, value in {**saved, **self._typed}.items() if name in OPTIONS})


def command(run: Callable[..., int | None]) -> Callable[..., None]:
    """click's callback for a function that takes a `Given` and its own arguments, and may return an exit status."""

    @wraps(run)
    def callback(**params: Any) -> None:
        arguments = {name: params.pop(name) for name in list(params) if name not in (*OPTIONS, "data")}
        language = ""
        try:
            given = Given(params)
            with use_language(language := given.language):
                status = run(given, **arguments) or 0
                if console.has_garbled_chinese():
                    console.tell("notice", [phrase("console-encoding")])
        except BrokenPipeError:  # of a pipe that -o names
            status = 0
        except (Error, MemoryError, OSError) as failure:
            with use_language(language):
                error = _explained(failure)
                console.tell("error", [str(error)])
            status = error.status
        except KeyboardInterrupt:
            with use_language(language), suppress(OSError):
                print(translate("interrupted"), file=sys.stderr)
            process.stop()
        sys.exit(status)

    return callback


def _explained(failure: Error | MemoryError | OSError) -> Error:
    if isinstance(failure, OSError):
        return of_the_system(failure)
    return Error("out-of-memory") if isinstance(failure, MemoryError) else failure
