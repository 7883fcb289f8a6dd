"""The answers so far, and the table and the fit that they give."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from typing import Any, Protocol, TypeVar

from pcacli import pipeline, process
from pcacli.dataset.inspection import ColumnSummary, Inspection, inspect_table
from pcacli.errors import Error, PlanLine, UsageError
from pcacli.i18n import Message, language, phrase
from pcacli.io.source import Source
from pcacli.model.study import Study
from pcacli.options import FitOptions, Options, ReadOptions, parse
from pcacli.options.values import items

T = TypeVar("T")
Settings = dict[str, Any]


class Console(Protocol):
    """This is what the guide needs of `cli.console`."""

    def print_plan(self, plan: Iterable[PlanLine]) -> None: ...

    def progress_bar(self) -> AbstractContextManager[None]: ...


class Interview:
    """It holds the options that the questions have set. It reads and fits again only when they have changed."""

    def __init__(self, path: str, options: Options, console: Console) -> None:
        self.path, self.first_options, self.console = path, options, console
        self.settings = _stated_settings(options) | {"lang": language()}
        self._source = Source(path)
        self._inspection: tuple[ReadOptions, Inspection] | None = None
        self._study: tuple[tuple[ReadOptions, FitOptions, tuple[str, ...]], Study] | None = None

    @property
    def options(self) -> Options:
        return parse(self.settings)

    def update(self, **changes: Any) -> None:
        """Set some options. None, and an empty text or list, take an option away."""
        for name, value in changes.items():
            if value is None or (isinstance(value, str | list | tuple) and not value):
                self.settings.pop(name, None)
            else:
                self.settings[name] = value

    def rename(self, old: str, new: str) -> None:
        """Set or remove one entry of --rename."""
        names = self.options.display.new_names | {" ".join(old.split()): new}
        self.update(rename=[f"{key}={name}" for key, name in names.items() if name])

    def inspect(self) -> Inspection:
        reading = self.options.reading
        if not self._inspection or self._inspection[0] != reading:
            self._source.whole()
            self._inspection = reading, self._wait_for(lambda: inspect_table(self._source, reading))
        return self._inspection[1]

    def fit(self) -> Study:
        """Return the fit that `report` would make."""
        options = self.options
        key = options.reading, options.fitting, tuple(options.questionnaire_defaults())
        if not self._study or self._study[0] != key:
            self._study = key, self._wait_for(lambda: pipeline.analyse([self._source], options, None, for_report=True))
        return self._study[1].with_display(options.display)

    def indicators(self) -> list[ColumnSummary]:
        """Return the columns that are ticked."""
        return [column for column in self.inspect().columns if column.use == "indicator"]

    def fitted_columns(self) -> list[ColumnSummary]:
        """Return the fit's indicators in its own order. A target or a group is none of them."""
        by_name = {column.name: column for column in self.inspect().columns}
        return [by_name[name] for name in self.fit().data.names]

    def indices_of(self, specs: Sequence[str]) -> list[int]:
        """Return the fit's indicators that an earlier answer names. It may name columns that are no longer used."""
        dataset, indices = self.fit().data, []
        for spec in specs:
            try:
                indices += dataset.indicator_indices([spec], "")
            except UsageError:
                if len(parts := items(spec)) > 1:
                    indices += self.indices_of(parts)
        return indices

    def show(self, heading: Message, text: Message) -> None:
        self.console.print_plan([PlanLine(heading, text)])

    def show_problem(self, error: Error) -> None:
        self.console.print_plan([PlanLine(phrase("heading.problem"), str(error).partition("\n")[0], needs_check=True)])

    def _wait_for(self, work: Callable[[], T]) -> T:
        with self.console.progress_bar():
            return process.call_interruptibly(work)


def _stated_settings(options: Options) -> Settings:
    """Return the options that were typed or configured, in a form that can be parsed again."""
    values = vars(options.reading) | vars(options.fitting) | vars(options.display) | vars(options.job)
    values["rotate"] = values["rotate"] or "none"
    return {name: values[name] for name in options.given - {"config"}}
