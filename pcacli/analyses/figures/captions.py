"""Putting a chart together with its caption."""

from collections.abc import Callable, Iterable

from pcacli.analyses.figures import Lacking
from pcacli.locales import Words, phrase, say
from pcacli.report.parts import Chart
from pcacli.report.plots import HeatMap, Plot

NO_ROWS = Lacking(phrase("lacks.rows"))


class _Note:
    """Sentences that may take a pass over the rows, and so are found only when they are shown."""

    def __init__(self, sentences: Callable[[], Iterable[Words]]) -> None:
        self._sentences = sentences

    def __format__(self, spec: str) -> str:
        return say("between-sentences").join(str(each) for each in self._sentences() if each)


def captioned(
    kind: str, title: Words, plot: Callable[[], Plot | HeatMap], note: Callable[[], Iterable[Words]]
) -> Chart:
    return Chart(kind, title, plot, phrase("drawn.note", sentences=_Note(note)))
