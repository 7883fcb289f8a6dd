"""The options of a run are checked here, once for the command line, config files and the Python API."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any, NamedTuple, TypeVar

from pcacli.errors import UsageError
from pcacli.options import phrases as phrases
from pcacli.options.declaration import GROUPS, Option, Specs, flag
from pcacli.options.definitions import AUTOMATIC, FIGURE_FORMATS, DisplayOptions, FitOptions, JobOptions, ReadOptions
from pcacli.options.values import LAST_ROW, row_bounds, row_spans

__all__ = [
    "AUTOMATIC",
    "FIGURE_FORMATS",
    "GROUPS",
    "LAST_ROW",
    "LIKE",
    "OPTIONS",
    "QUESTIONNAIRE_DEFAULTS",
    "DisplayOptions",
    "FitOptions",
    "JobOptions",
    "Option",
    "Options",
    "ReadOptions",
    "Specs",
    "flag",
    "is_fixed_by_model",
    "non_defaults",
    "options_of",
    "parse",
    "resolve_aliases",
    "row_bounds",
    "row_spans",
]

Group = TypeVar("Group", ReadOptions, FitOptions, DisplayOptions, JobOptions)

LIKE: dict[str, dict[str, Any]] = {
    "spss": {"keep": "kaiser", "unit_scores": True},
    "matlab": {"covariance": True, "sign": "largest", "keep": "all"},
    "factominer": {"ddof": 0, "keep": "five", "missing": "mean"},
}
QUESTIONNAIRE_DEFAULTS: dict[str, Any] = {"keep": "parallel", "rotate": "varimax"}
_CONFLICTS = (("pareto", "covariance"), ("diff", "best"), ("polychoric", "covariance"), ("polychoric", "pareto"))


def options_of(kind: type[Group]) -> dict[str, Option]:
    return {field.name: field.metadata["option"] for field in fields(kind)}


OPTIONS = options_of(ReadOptions) | options_of(FitOptions) | options_of(DisplayOptions) | options_of(JobOptions)
_WITH_OTHER_NAMES = {name: option for name, option in OPTIONS.items() if option.alias or option.opposite}


class Options(NamedTuple):
    """It holds all the options of a run, grouped by what they govern."""

    reading: ReadOptions
    fitting: FitOptions
    display: DisplayOptions
    job: JobOptions
    given: frozenset[str]  # The user stated these, even if at their defaults.

    def merge_saved(self, saved_reading: ReadOptions, saved_fitting: FitOptions) -> Options:
        """Return the options for a saved model: the model's own, except for those that the user may change and has."""
        if fixed := sorted(filter(is_fixed_by_model, self.given)):
            raise UsageError("fixed-by-model", option=flag(fixed[0]))
        reading = self.override(saved_reading, self.reading)
        for name in self.given & {"na", "answers"}:  # These add to the model's.
            reading = replace(reading, **{name: getattr(saved_reading, name) + getattr(self.reading, name)})
        return self._replace(reading=reading, fitting=self.override(saved_fitting, self.fitting))

    def questionnaire_defaults(self) -> dict[str, Any]:
        """Return the defaults for a questionnaire that -k, --rotate and --like leave in force."""
        if self.fitting.like:
            return {}
        return {name: value for name, value in QUESTIONNAIRE_DEFAULTS.items() if name not in self.given}

    def override(self, saved: Group, own: Group) -> Group:
        """Return the saved options, with those that the user stated in their place."""
        stated = {name: getattr(own, name) for name in self.given if hasattr(own, name)}
        return replace(saved, **stated) if stated else saved


def is_fixed_by_model(name: str) -> bool:
    """Return whether the option decides a fit, so that it cannot go with a saved model."""
    return name in options_of(ReadOptions) | options_of(FitOptions) and not OPTIONS[name].applies_to("transform")


def resolve_aliases(settings: Mapping[str, object]) -> dict[str, object]:
    """Replace aliases and opposites with the options' own names. None stands for an option that was not given."""
    renamed = {name: value for name, value in settings.items() if value is not None}
    for name, option in _WITH_OTHER_NAMES.items():
        if option.alias in renamed:
            renamed[name] = renamed.pop(option.alias)
        if option.opposite in renamed:
            renamed[name] = not option.parse(option.opposite, renamed.pop(option.opposite))
    return renamed


def parse(settings: Mapping[str, object]) -> Options:
    """Check loosely typed options."""
    given = resolve_aliases(settings)
    if unknown := [name for name in given if name not in OPTIONS]:
        raise UsageError("unknown-option", name=unknown[0])
    stated = {name: OPTIONS[name].parse(name, value) for name, value in given.items()}
    values = _implied_by_like(stated) | stated

    def build(kind: type[Group]) -> Group:
        return kind(**{name: values[name] for name in values.keys() & kind.__dataclass_fields__})

    options = Options(
        build(ReadOptions), build(FitOptions), build(DisplayOptions), build(JobOptions), frozenset(stated)
    )
    _check_together(options)
    return options


def non_defaults(options: ReadOptions | FitOptions | DisplayOptions | JobOptions) -> dict[str, Any]:
    """Return the options that differ from their defaults, or from what --like implies."""
    defaults = {name: OPTIONS[name].default for name in vars(options)} | _implied_by_like(vars(options))
    return {name: value for name, value in vars(options).items() if value != defaults[name]}


def _implied_by_like(stated: Mapping[str, Any]) -> dict[str, Any]:
    """Return the defaults of --like, without those that another option rules out."""
    implied = dict(LIKE.get(stated.get("like", ""), {}))
    if stated.get("pareto") or stated.get("categorical") or stated.get("polychoric"):
        implied.pop("covariance", None)
    if stated.get("from_matrix") or stated.get("normalize") or stated.get("polychoric"):
        implied.pop("missing", None)
    return implied


def _check_together(options: Options) -> None:
    fitting = options.fitting
    if fitting.keep == "cv" and not fitting.target:
        raise UsageError("cv-needs-target")
    for first, second in _CONFLICTS:
        if getattr(fitting, first) and getattr(fitting, second):
            raise UsageError("options-conflict", first=flag(first), second=flag(second))
    if fitting.normalize and fitting.missing in ("mean", "iterative"):
        raise UsageError("normalize-needs-whole-rows", how=fitting.missing)
    if fitting.polychoric:
        _check_polychoric(fitting)
    if fitting.from_matrix:
        for name in non_defaults(options.reading) | non_defaults(fitting) | non_defaults(options.job):
            if OPTIONS[name].needs_rows:
                raise UsageError("matrix-has-no-rows", option=flag(name))


def _check_polychoric(fitting: FitOptions) -> None:
    if fitting.target:
        raise UsageError("polychoric-and-target")
    if fitting.missing not in ("drop", "zero"):
        raise UsageError("polychoric-needs-answers", option=f"--missing {fitting.missing}")
    for name in ("normalize", "diff", "categorical"):
        if getattr(fitting, name):
            raise UsageError("polychoric-needs-answers", option=flag(name))
