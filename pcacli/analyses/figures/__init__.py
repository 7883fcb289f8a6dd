"""The figures, each described once."""

from collections.abc import Iterator

from pcacli.errors import UsageError
from pcacli.model.study import Study
from pcacli.report.parts import Chart


def kinds() -> list[str]:
    return []


def chart(study: Study, kind: str) -> Chart:
    raise UsageError("bad-choice", option="KIND", value=kind, choices=kinds())


def charts(study: Study, *wanted: str) -> Iterator[Chart]:
    """Those that apply."""
    return iter(())


def plane(study: Study) -> list[int]:
    """The two components that are drawn, counted from 0."""
    places = [int(number) - 1 for number in study.display.axes.split(",")]
    if max(places) >= study.model.drawable:
        raise UsageError("bad-choice", option="--axes", value=study.display.axes, choices=[study.model.drawable])
    return places
