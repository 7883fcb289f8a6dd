"""The figures by kind, with what each needs of a study. Each family is described in a file of its own."""

from collections.abc import Callable, Iterator
from importlib import import_module
from typing import NamedTuple

from pcacli.blocks import Chart
from pcacli.errors import UsageError
from pcacli.i18n import Message
from pcacli.model.study import Study
from pcacli.options import DisplayOptions

# Each kind is a function of that name in its family's file.
_FAMILIES = {
    "scree": "eigenvalues",
    **dict.fromkeys(("scores", "biplot", "separation"), "maps"),
    **dict.fromkeys(("circle", "loadings", "correlation", "contributions"), "indicators"),
    "ranking": "composite",
    **dict.fromkeys(("trend", "panel"), "periods"),
    **dict.fromkeys(("control", "outliers"), "alarms"),
    "dendrogram": "tree",
    "predictions": "fitted",
    "geometry": "turning",
}


class Lacking(NamedTuple):
    """What a study would need for a kind of figure."""

    what: Message


def kinds() -> list[str]:
    return list(_FAMILIES)


def chart(study: Study, kind: str) -> Chart:
    """Its id is its kind. Nothing is computed for its plot or its note until they are shown."""
    if kind not in _FAMILIES:
        raise UsageError("unknown-figure", name=kind, kinds=", ".join(_FAMILIES))
    if isinstance(found := _described(study, kind), Lacking):
        raise UsageError("figure-needs", kind=kind, what=found.what)
    return found


def charts(study: Study, *wanted: str) -> Iterator[Chart]:
    """Those of these kinds that apply."""
    return (found for kind in wanted if isinstance(found := _described(study, kind), Chart))


def plane(study: Study) -> list[int]:
    """The two components that --axes names, counted from 0. By default they may be more than the data has."""
    places = [int(number) - 1 for number in study.display.axes.split(",")]
    if max(places) >= study.model.drawable and study.display.axes != DisplayOptions().axes:
        raise UsageError("no-such-axis", axes=study.display.axes, most=study.model.drawable)
    return places


def _described(study: Study, kind: str) -> Chart | Lacking:
    describe: Callable[[Study], Chart | Lacking] = getattr(import_module(f"{__name__}.{_FAMILIES[kind]}"), kind)
    return describe(study)
