"""The questions about the table: its sheet, whatever stops or may mislead its reading, and its columns."""

import re
import shlex
from collections.abc import Sequence

from pcacli.dataset.inspection import ColumnSummary
from pcacli.detect.column_rules import MIN_INDICATORS
from pcacli.errors import PlanLine
from pcacli.guide import prompts
from pcacli.guide.interview import Interview, Settings
from pcacli.i18n import Listing, Message, Phrase, phrase
from pcacli.options import OPTIONS

# These options mean nothing in another sheet, or after rows and columns have changed places.
_ABOUT_ONE_TABLE = (
    *(name for name, option in OPTIONS.items() if "COL" in option.metavar),
    *("header", "rows", "except_rows", "pivot", "transpose", "as_", "answers", "from_matrix", "missing"),
    *("keep", "rotate", "diff", "polychoric", "composite", "names"),
)
_TOO_FEW_COLUMNS = ("too-few-columns", "too-few-but-words")
# These lines of the plan are not shown, because a question takes their place.
_ASKED_HEADINGS = ("plan.using", "plan.unused")
_ASKED_CHECKS = ("doubtful", "doubtful-rows", "may-be-items", "may-be-missing", "may-be-turned")
_NOT_OFFERED = ("empty", "constant", "contact")
_CHOICES_FOR_CELLS = {
    "half": phrase("choice.half-limit"),
    "zero": phrase("choice.zero-limit"),
    "limit": phrase("choice.at-limit"),
    ".": phrase("choice.point"),
    ",": phrase("choice.comma"),
}


def ask_table(interview: Interview) -> None:
    """Ask until the table can be read. If it cannot, raise the refusal, or offer the other sheets."""
    while True:
        has_other_sheets = _ask_sheet(interview)
        if _ask_reading(interview):
            return
        refusal = interview.inspect().refusal
        assert refusal
        if not has_other_sheets:
            raise refusal
        interview.show_problem(refusal)
        choices = {False: phrase("choice.stop"), True: phrase("choice.other-sheet")}
        if not prompts.select(phrase("ask.what-now"), choices):
            raise refusal


def forget_table(interview: Interview) -> None:
    interview.update(**dict.fromkeys(_ABOUT_ONE_TABLE))


def _ask_sheet(interview: Interview) -> bool:
    """Ask for the sheet if there are several, and tell whether there are."""
    sheets = {name: state for name, state in interview.inspect().sheets if state in ("read", "other")}
    if len(sheets) < 2:
        return False
    current = next((name for name, state in sheets.items() if state == "read"), interview.options.reading.sheet)
    sheet = prompts.select(phrase("ask.sheet"), {name: name for name in sheets}, current)
    if sheet != current and "sheet" in interview.settings:
        forget_table(interview)
    interview.update(sheet=sheet)
    return True


def _ask_reading(interview: Interview) -> bool:
    """Tell whether the answers have made the table fit to be analysed."""
    if "from_matrix" in interview.settings:
        return True
    _ask_orientation(interview)
    _ask_order_of_answers(interview)
    if not _mend(interview):
        return _ask_sample_size(interview)
    interview.console.print_plan(line for line in interview.inspect().plan if not _is_asked(line))
    _ask_columns(interview)
    if not _mend(interview) or interview.inspect().refusal:  # A column that was added may have bad cells of its own.
        return False
    _ask_doubts(interview)
    return True


def _is_asked(line: PlanLine) -> bool:
    words = line.text if line.needs_check else line.heading
    return isinstance(words, Phrase) and words.key in (*_ASKED_HEADINGS, *_ASKED_CHECKS)


def _ask_orientation(interview: Interview) -> None:
    if any(notice.code == "may-be-turned" for notice in interview.inspect().notices):
        names = Listing([column.name for column in interview.indicators()], prompts.MAX_ECHOED_NAMES)
        choices = {False: phrase("choice.columns-are-indicators"), True: phrase("choice.rows-are-indicators")}
        if prompts.select(phrase("ask.orientation", names=names), choices):
            interview.update(transpose=True)


def _ask_order_of_answers(interview: Interview) -> None:
    for specs, words in interview.inspect().unknown_answers:
        reading = interview.options.reading
        numbered = [f"{number} = {word}" for number, word in enumerate(words, 1)]
        columns = Listing(specs, prompts.MAX_ECHOED_NAMES)
        interview.show(phrase("heading.answers"), phrase("worded-answers", columns=columns, words=numbered))
        if order := _ask_order(len(words)):
            interview.update(answers=[*reading.answers, ",".join(words[number - 1] for number in order)])
        else:
            interview.update(except_=[*reading.except_, *specs])


def _ask_order(count: int) -> list[int]:
    """Return the numbers from 1 to `count` in the user's order, or none of them."""

    def numbers(answer: str) -> list[int]:
        return [int(number) for number in re.findall(r"\d{1,3}", answer)]

    def find_fault(answer: str) -> Message:
        is_whole = sorted(numbers(answer)) == list(range(1, count + 1))
        return phrase("fault.order", count=count) if answer and not is_whole else ""

    return numbers(prompts.text(phrase("ask.order"), find_fault=find_fault))


def _mend(interview: Interview) -> bool:
    """Turn each refusal into a question. Tell whether there is a table from which to choose columns."""
    while refusal := (inspection := interview.inspect()).refusal:
        if refusal.code in _TOO_FEW_COLUMNS:
            return sum(map(_is_offered, inspection.columns)) >= MIN_INDICATORS
        remedies = [each for each in inspection.remedies if "cols" not in each and _is_new(interview, each)]
        if not remedies:
            return False
        interview.show_problem(refusal)
        choices = {index: _describe_remedy(remedy) for index, remedy in enumerate(remedies)}
        index = prompts.select(phrase("ask.what-now"), choices | {len(remedies): phrase("choice.stop-to-correct")})
        if index == len(remedies):
            return False
        interview.update(**remedies[index])
    return True


def _is_new(interview: Interview, remedy: Settings) -> bool:
    """A remedy that has been tried would bring the same question back for ever."""
    reading = interview.options.reading
    return any(
        not set(value) <= set(getattr(reading, name)) if isinstance(value, tuple) else value != getattr(reading, name)
        for name, value in remedy.items()
    )


def _describe_remedy(remedy: Settings) -> Message:
    ((option, value),) = remedy.items()
    if option == "na":
        return phrase("choice.as-missing", texts=value)
    if option == "except_":
        return phrase("choice.leave-columns-out")
    if option == "pivot":
        names, _, values = value.partition("=")
        return phrase("choice.pivot", names=names, values=values)
    return _CHOICES_FOR_CELLS[value]


def _ask_sample_size(interview: Interview) -> bool:
    """A correlation matrix lacks only the number of its rows. Tell whether this is one, and the user knows it."""
    refusal = interview.inspect().refusal
    if not refusal or refusal.code != "is-a-matrix":
        return False

    def find_fault(answer: str) -> Message:
        return phrase("fault.sample-size") if answer and not re.fullmatch("[2-9]|[1-9][0-9]{1,12}", answer) else ""

    if answer := prompts.text(phrase("ask.sample-size"), find_fault=find_fault):
        interview.update(from_matrix=int(answer))
    return bool(answer)


def _is_offered(column: ColumnSummary) -> bool:
    return column.use == "indicator" or (column.is_numeric and column.use not in _NOT_OFFERED)


def _describe_column(column: ColumnSummary) -> Message:
    remarks: list[Message] = []
    if column.doubt:
        remarks.append(phrase("remark.doubt", doubt=column.doubt))
    elif column.use == "label":
        remarks.append(phrase("remark.label"))
    elif column.use not in ("indicator", "excepted", "number", "item"):
        remarks.append(column.use_name)
    if column.gaps:
        remarks.append(phrase("remark.gaps", count=column.gaps))
    return phrase("cited", name=column.name, value=Listing(remarks, joiner="semicolon")) if remarks else column.name


def _ask_columns(interview: Interview) -> None:
    offered = {column.spec: column for column in interview.inspect().columns if _is_offered(column)}
    specs = prompts.checklist(
        phrase("ask.columns"),
        {spec: _describe_column(column) for spec, column in offered.items()},
        ticked=[column.spec for column in interview.indicators()],
        minimum=MIN_INDICATORS,
    )
    use_columns(interview, specs)


def use_columns(interview: Interview, specs: Sequence[str]) -> None:
    """Make these columns the indicators. --except is shorter than a list of them all, so it is tried first."""
    reading, wanted = interview.options.reading, set(specs)
    before = [column.spec for column in interview.indicators()]
    if set(before) == wanted:
        return
    excepted = [column.spec for column in interview.inspect().columns if column.use == "excepted"]
    excepted = [spec for spec in excepted if spec not in wanted]
    if not reading.cols:
        interview.update(except_=[*excepted, *(spec for spec in before if spec not in wanted)])
        if {column.spec for column in interview.indicators()} == wanted:
            return
    interview.update(cols=list(specs), except_=excepted)


def _ask_doubts(interview: Interview) -> None:
    """Ask about rows and values that the plan would keep and mark. The plan spells the options that remove them."""
    for notice in interview.inspect().notices:
        reading, details = interview.options.reading, notice.details
        if notice.code == "doubtful-rows":
            _, rows = shlex.split(str(details["option"]))
            titles = {row: phrase("row-number", row=row) if row.isdecimal() else row for row in rows.split(",")}
            question = phrase("ask.doubtful-rows", rows=details["rows"], count=details["count"])
            interview.update(except_rows=[*reading.except_rows, *prompts.checklist(question, titles)])
        elif notice.code == "may-be-missing":
            codes = [word.removeprefix("--na=") for word in shlex.split(str(details["options"]))]
            question = phrase("ask.gap-codes", columns=details["columns"])
            interview.update(na=[*reading.na, *prompts.checklist(question, {code: code for code in codes})])
