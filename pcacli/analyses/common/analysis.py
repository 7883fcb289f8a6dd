"""How a feature offers its tables, figures and sections, and what a section is told about its report."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from pcacli.blocks import Block, Chart, Table
from pcacli.blocks.plots import HeatMap, Plot
from pcacli.errors import Error, UsageError
from pcacli.i18n import Message, phrase, translate
from pcacli.model.model import MAX_MATRIX_FEATURES
from pcacli.model.study import Study


class ReportProfile(NamedTuple):
    """What one report shows. It is chosen once for the job, in `report.profiles`."""

    title: Message
    sections: Mapping[str, str]  # each section's id with the phrase key of its heading, in order
    lead_sections: Sequence[str]  # those that answer the job's question, and so open the summary
    key_tables: Sequence[str]  # the most telling first, for formats that open on the results
    key_charts: Sequence[str]
    main_figure: Literal["scores", "biplot"]  # how the rows are mapped
    scores_figure: Literal["", "scores", "biplot", "trend"]  # what the section on scores draws
    has_circle: bool
    adds_biplot: bool  # the textbook's steps go on from the score plot to the biplot
    has_ranking: bool
    has_equations: bool
    is_coursework: bool  # a teacher will look for each table of the textbook or of SPSS
    tabulates_indicators: bool  # there are few enough for a table with a row for each
    lists_rows: bool  # a reader would look a row up


class Summary:
    """A section's answer with its caveats, for the report's opening. The section itself gives the evidence."""

    def __init__(self, *sentences: Message) -> None:
        self.sentences = sentences


class Conclusion:
    """A paragraph for the report's end. It never repeats the summary."""

    def __init__(self, *sentences: Message) -> None:
        self.sentences = sentences


class Unavailable(NamedTuple):
    """A figure cannot be drawn, because the study lacks this. A report leaves it out."""

    what: Message


SectionContent: TypeAlias = Iterator[Block | Unavailable | Summary | Conclusion]
Requirement: TypeAlias = Callable[[Study, str], Error | None]
FigureBuilder: TypeAlias = Callable[[Study], Chart | Unavailable]
SectionWriter: TypeAlias = Callable[[Study, ReportProfile], SectionContent]
T = TypeVar("T", bound=Callable[[Study], Table])
F = TypeVar("F", bound=FigureBuilder)


class TableSpec(NamedTuple):
    """A table that can be asked for by its id."""

    id: str
    build: Callable[[Study], Table]
    requirements: Sequence[Requirement]

    def obstacle(self, study: Study) -> Error | None:
        """Return the error that says why the study cannot give this table, if it cannot."""
        for requirement in self.requirements:
            if error := requirement(study, self.id):
                return error
        return None


class Analysis:
    """One feature's tables, figures and sections, by the ids that users type. Its methods are decorators."""

    def __init__(self) -> None:
        self.tables: dict[str, TableSpec] = {}
        self.figures: dict[str, FigureBuilder] = {}
        self.sections: dict[str, SectionWriter] = {}

    def table(self, name: str, *requirements: Requirement) -> Callable[[T], T]:
        def register(build: T) -> T:
            self.tables[name] = TableSpec(name, build, requirements)
            return build

        return register

    def figure(self, name: str) -> Callable[[F], F]:
        def register(build: F) -> F:
            self.figures[name] = build
            return build

        return register

    def section(self, name: str) -> Callable[[SectionWriter], SectionWriter]:
        def register(write: SectionWriter) -> SectionWriter:
            self.sections[name] = write
            return write

        return register


def requires(error_key: str, condition: Callable[[Study], object], **details: object) -> Requirement:
    return lambda study, name: None if condition(study) else UsageError(error_key, table=name, **details)


def requires_option(name: str, condition: Callable[[Study], object]) -> Requirement:
    return requires("table-needs-option", condition, option=name)


NEEDS_ROWS = requires("table-needs-rows", lambda study: study.dataset)
NEEDS_FITTED_ROWS = requires("table-needs-fitted-rows", lambda study: study.has_fitted_rows)
NEEDS_CORRELATIONS = requires(
    "table-too-wide", lambda study: study.model.correlation is not None, most=MAX_MATRIX_FEATURES
)
NEEDS_GROUPS = requires_option("--group", lambda study: study.group)


NO_ROWS = Unavailable(phrase("lacks.rows"))


class _Note:
    """A figure's note may take a pass over the rows, so its sentences are written only when it is shown."""

    def __init__(self, sentences: Callable[[], Iterable[Message]]) -> None:
        self._sentences = sentences

    def __format__(self, spec: str) -> str:
        return translate("between-sentences").join(str(sentence) for sentence in self._sentences() if sentence)


def make_chart(
    kind: str, title: Message, plot: Callable[[], Plot | HeatMap], note: Callable[[], Iterable[Message]]
) -> Chart:
    return Chart(kind, title, plot, phrase("drawn.note", sentences=_Note(note)))
