"""The job, and then only what that job needs."""

import re
from collections import defaultdict
from collections.abc import Sequence

from pcacli.analyses import advice, reliability
from pcacli.analyses.common import naming
from pcacli.detect.column_rules import MIN_INDICATORS
from pcacli.detect.schema import Kind
from pcacli.detect.short_names import is_long, split_question
from pcacli.errors import Error
from pcacli.guide import prompts
from pcacli.guide.interview import Interview
from pcacli.guide.table_questions import use_columns
from pcacli.i18n import Listing, Message, phrase
from pcacli.options import FitOptions, Options

MAX_NAMED_GROUPS = 6
_JOBS = {
    "describe": phrase("job.describe"),
    "rank": phrase("job.rank"),
    "scales": phrase("job.scales"),
    "groups": phrase("job.groups"),
    "predict": phrase("job.predict"),
}
_OPTIONS_OF_JOBS = {
    "describe": ("diff",),
    "rank": ("composite", "negative", "best", "rank_within"),
    "scales": ("as_", "reverse", "scale"),
    "groups": ("group",),
    "predict": ("target",),
}


def ask_job(interview: Interview) -> None:
    """A fit needs the target, the group and the way with gaps, so those are asked first.

    An earlier answer that lists indicators is set aside until it is asked again, since some may have been unticked.
    """
    if "from_matrix" in interview.settings:  # A matrix has no rows to rank, compare or predict.
        return
    earlier = interview.options
    match _ask_which_job(interview):
        case "describe":
            if earlier.fitting.diff:
                interview.update(diff=None, log=None)
            _ask_gaps(interview)
            _ask_changes(interview, earlier.fitting)
        case "rank":
            interview.update(composite=earlier.fitting.composite or "normalized", negative=None)
            _ask_gaps(interview)
            _ask_negative(interview, earlier.fitting.negative)
        case "scales":
            interview.update(as_="questionnaire", reverse=None, scale=None)
            _ask_gaps(interview)
            _ask_scales(interview, earlier)
            _ask_reversed(interview, earlier.fitting.reverse)
        case "groups":
            _ask_group(interview)
            _ask_gaps(interview)
            _ask_group_names(interview)
        case "predict":
            _ask_target(interview)
            _ask_gaps(interview)


def _ask_which_job(interview: Interview) -> str:
    inspection, options = interview.inspect(), interview.options
    is_questionnaire = Kind.QUESTIONNAIRE in inspection.kinds
    stated = {
        "predict": options.fitting.target,
        "rank": options.fitting.ranks,
        "groups": options.fitting.group,
        "scales": options.reading.as_ == "questionnaire" or options.display.scale or is_questionnaire,
    }
    earlier = next((job for job, is_stated in stated.items() if is_stated), "describe")
    jobs = dict(_JOBS)
    if earlier != "groups" and not any(column.is_grouping for column in inspection.columns):
        del jobs["groups"]
    job = prompts.select(phrase("ask.job"), jobs, earlier)
    if job != earlier:
        _forget_group_names(interview)
        interview.update(**dict.fromkeys((*_OPTIONS_OF_JOBS[earlier], "polychoric")))
        if options.fitting.keep == "cv":
            interview.update(keep=None)
        if earlier == "describe" and options.fitting.diff:  # The logarithms were there to give returns.
            interview.update(log=None)
    return job


def _ask_target(interview: Interview) -> None:
    """A target usually stands last. One that the user has unticked is likelier still."""
    columns = [column for column in interview.inspect().columns if column.is_numeric and column.use != "constant"]
    unticked = [column.spec for column in columns if column.use == "excepted"]
    default = interview.options.fitting.target or (unticked or [interview.indicators()[-1].spec])[-1]
    titles = {column.spec: column.name for column in columns}
    titles.setdefault(default, default)
    interview.update(target=prompts.select(phrase("ask.target"), titles, default))
    if "keep" not in interview.settings:
        interview.update(keep="cv")


def _ask_group(interview: Interview) -> None:
    earlier = interview.options.fitting.group
    columns = [column for column in interview.inspect().columns if column.is_grouping]
    columns.sort(key=lambda column: column.use not in ("label", "class", "text"))
    titles = {column.spec: column.name for column in columns}
    if earlier:
        titles.setdefault(earlier, earlier)
    group = prompts.select(phrase("ask.group"), titles, earlier)
    if group != earlier:
        _forget_group_names(interview)
    interview.update(group=group)


def _forget_group_names(interview: Interview) -> None:
    options = interview.options
    names = [column.name for column in interview.inspect().columns if column.spec == options.fitting.group]
    for key in options.display.new_names:
        if key in names or key.rpartition(":")[0] in names:
            interview.rename(key, "")


def _ask_group_names(interview: Interview) -> None:
    """Ask what the groups are called, if the sheet only numbers them."""
    dataset = interview.fit().data
    values = {value for chunk in dataset.chunks() for value in chunk.side["group"].tolist() if value}
    if len(values) > MAX_NAMED_GROUPS or not all(value.isdecimal() for value in values):
        return
    column = dataset.side_names["group"][0]
    for value in sorted(values, key=int):
        key, question = f"{column}:{value}", phrase("ask.group-name", column=column, value=value)
        name = prompts.text(question, interview.options.display.new_names.get(key, ""), find_equals_sign)
        interview.rename(key, name)
        if not name:
            break


def find_equals_sign(name: str) -> Message:
    return phrase("fault.equals") if "=" in name else ""


def _ask_gaps(interview: Interview) -> None:
    fitting, inspection = interview.options.fitting, interview.inspect()
    ticked = [column for column in interview.indicators() if column.spec not in (fitting.target, fitting.group)]
    if with_gaps := [column for column in ticked if column.gaps]:
        choices: dict[str, Message] = {}
        earlier = interview.settings.pop("missing", None)
        if (n_dropped := _count_dropped_rows(interview)) is not None:
            choices["drop"] = phrase("choice.drop", count=n_dropped, total=inspection.rows)
        choices |= {"mean": phrase("choice.mean"), "iterative": phrase("choice.iterative")}
        if {Kind.SERIES, Kind.PANEL}.intersection(inspection.kinds):
            choices["interpolate"] = phrase("choice.interpolate")
        choices["zero"] = phrase("choice.zero")
        if len(ticked) - len(with_gaps) >= MIN_INDICATORS:
            choices["columns"] = phrase("choice.without-columns", count=len(with_gaps))
        with_gaps.sort(key=lambda column: -column.gaps)
        counts = [phrase("cited", name=column.name, value=f"{column.gaps:,}") for column in with_gaps]
        interview.show(phrase("heading.gaps"), phrase("gaps-in", names=Listing(counts, prompts.MAX_ECHOED_NAMES)))
        way = prompts.select(phrase("ask.gaps"), choices, earlier)
        if way == "columns":
            gappy = {column.spec for column in with_gaps}
            use_columns(interview, [column.spec for column in interview.indicators() if column.spec not in gappy])
        else:
            interview.update(missing=way)
    _keep_to_ticked_columns(interview)


def _count_dropped_rows(interview: Interview) -> int | None:
    """Return None if so many rows have gaps that they cannot be dropped."""
    settings = dict(interview.settings)
    interview.update(missing="drop", keep="1")
    try:
        return interview.fit().losses.count
    except Error as error:
        if error.code not in ("too-many-gaps", "too-few-rows"):
            raise
        return None
    finally:
        interview.settings = settings


def _keep_to_ticked_columns(interview: Interview) -> None:
    """Under --missing zero, a fit takes in nearly empty columns too, which the user has not ticked."""
    has_sparse = any(column.use in ("sparse", "constant") for column in interview.inspect().columns)
    if has_sparse and interview.options.fitting.missing == "zero":
        interview.update(cols=[column.spec for column in interview.indicators()])


def indicator_titles(interview: Interview) -> dict[int, Message]:
    """Name the fit's indicators for a checklist. An item has its wording beside its short name."""
    study = interview.fit()
    short, full = naming.input_mentions(study), naming.input_titles(study)
    if naming.is_worded(study):
        return {index: f"{name} {wording}" for index, (name, wording) in enumerate(zip(short, full, strict=True))}
    return dict(enumerate(full))


def _ask_negative(interview: Interview, earlier: Sequence[str]) -> None:
    columns = interview.fitted_columns()
    indices = prompts.checklist(phrase("ask.negative"), indicator_titles(interview), interview.indices_of(earlier))
    interview.update(negative=[columns[index].spec for index in indices])


def _find_blocks(interview: Interview) -> dict[tuple[int, ...], str]:
    """Return each set of items that share a matrix question, or a name such as Pay1 and Pay2, with a name for it."""
    study = interview.fit()
    short_names, blocks, stems = study.model.schema.short_names, defaultdict(list), dict[str, str]()
    for index, name in enumerate(study.data.names):
        if match := re.fullmatch(r"(.*?\D)[ _.-]?\d+", short_names.get(name, name)):
            blocks[match[1]].append(index)
            stems.setdefault(match[1], split_question(name, short_names.get(name, ""))[0].strip("：:"))
    blocks.pop("Q", None)  # These are the questions that stand alone.
    return {
        tuple(indices): stems[prefix] or prefix
        for prefix, indices in blocks.items()
        if 1 < len(indices) < len(study.data.names)
    }


def _ask_scales(interview: Interview, earlier: Options) -> None:
    """Offer the questionnaire's own blocks as scales. Without any, the components give the scales."""
    defined = {tuple(interview.indices_of([columns])): name for name, columns in earlier.display.scale_columns.items()}
    defined.pop((), None)
    if not (blocks := _find_blocks(interview) | defined):
        return
    study, columns = interview.fit(), interview.fitted_columns()
    short_names, mentions = study.model.schema.short_names, naming.input_mentions(study)
    titles = {
        items: phrase("block", name=name, count=len(items), first=mentions[items[0]], last=mentions[items[-1]])
        for items, name in blocks.items()
    }
    # One block alone is more often the whole questionnaire than one of its scales.
    is_first_time = not earlier.reading.as_ and len(blocks) > 1
    chosen = prompts.checklist(phrase("ask.scales"), titles, defined or (blocks if is_first_time else ()))
    scales: dict[str, str] = {}

    def find_fault(name: str) -> Message:
        return phrase("fault.scale-name") if not name or name in scales else find_equals_sign(name)

    for items in chosen:
        name = blocks[items]
        if items not in defined and (is_long(name) or find_fault(name)):  # A stem may be a whole instruction.
            name = prompts.text(
                phrase("ask.scale-name", block=titles[items]), mentions[items[0]].partition("_")[0], find_fault
            )
        scales[name] = ",".join(short_names.get(columns[index].name, columns[index].spec) for index in items)
    interview.update(scale=[f"{name}={specs}" for name, specs in scales.items()])


def _ask_reversed(interview: Interview, earlier: Sequence[str]) -> None:
    """Mark the items that run against their scale. Only their wording can tell, so none is ticked for that."""
    study, titles, columns = interview.fit(), indicator_titles(interview), interview.fitted_columns()
    if study.model.correlation is not None:
        scales = reliability.find_scales(study)
        for item in (*reliability.reversed_items(scales), *reliability.unreversed_items(study, scales)):
            if (index := study.model.preparation.sources[item]) is not None:
                titles[index] = phrase("cited", name=titles[index], value=phrase("remark.opposed"))
    indices = prompts.checklist(phrase("ask.reversed"), titles, interview.indices_of(earlier))
    short_names = study.model.schema.short_names
    interview.update(reverse=[short_names.get(columns[index].name, columns[index].spec) for index in indices])


def _ask_changes(interview: Interview, earlier: FitOptions) -> None:
    """Offer changes or returns in place of values that drift together."""
    study = interview.fit()
    if not (earlier.diff or advice.shares_a_trend(study)):
        return
    choices = {"values": phrase("choice.values"), "changes": phrase("choice.changes")}
    is_positive = study.model.description is not None and study.model.description.low.min() > 0
    if is_positive or (earlier.diff and earlier.log):
        choices["returns"] = phrase("choice.returns")
    default = "values"
    if earlier.diff:
        default = "returns" if earlier.log else "changes"
    way = prompts.select(phrase("ask.changes"), choices, default)
    if way == "returns":
        columns = interview.fitted_columns()
        indices = interview.indices_of(earlier.log) or range(len(columns))
        interview.update(log=[columns[index].spec for index in indices])
    if way != "values":
        interview.update(diff=True)
