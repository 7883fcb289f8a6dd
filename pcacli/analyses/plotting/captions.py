"""Putting a chart together with its caption."""

from collections.abc import Callable, Iterable

from pcacli.analyses.common.analysis import Unavailable
from pcacli.blocks import Chart
from pcacli.blocks.plots import HeatMap, Plot
from pcacli.i18n import Message, phrase, translate

NO_ROWS = Unavailable(phrase("lacks.rows"))


class _Note:
    """Sentences that may take a pass over the rows, and so are found only when they are shown."""

    def __init__(self, sentences: Callable[[], Iterable[Message]]) -> None:
        self._sentences = sentences

    def __format__(self, spec: str) -> str:
        return translate("between-sentences").join(str(each) for each in self._sentences() if each)


def make_chart(
    kind: str, title: Message, plot: Callable[[], Plot | HeatMap], note: Callable[[], Iterable[Message]]
) -> Chart:
    return Chart(kind, title, plot, phrase("drawn.note", sentences=_Note(note)))
