"""The components: how many to keep, and what to call them."""

from pcacli.analyses import advice
from pcacli.analyses.common import naming
from pcacli.analyses.ranking import composite
from pcacli.detect.schema import Kind
from pcacli.errors import Error, PlanLine
from pcacli.guide import prompts
from pcacli.guide.interview import Interview, Settings
from pcacli.guide.job_questions import find_equals_sign, indicator_titles
from pcacli.guide.table_questions import forget_table
from pcacli.i18n import Listing, Message, phrase
from pcacli.model.extraction import count_by_rule
from pcacli.model.ordinal import MAX_LEVELS
from pcacli.model.study import Study
from pcacli.options.values import items

MAX_SHOWN_LOADINGS = 5
MAX_SHOWN_COMPONENTS = 10
MAX_SHOWN_NOTICES = 2
MIN_OFFERED_COUNTS, COUNTS_BEYOND_KEPT = 6, 3
_RULES = {
    "cv": phrase("keep-rule.cv"),
    "parallel": phrase("keep-rule.parallel"),
    "85%": phrase("keep-rule.share", share="85%"),
    "80%": phrase("keep-rule.share", share="80%"),
    "kaiser": phrase("keep-rule.kaiser"),
}
_CHANGES: dict[str, Settings] = {
    "cv": {"keep": "cv"},
    "rotate": {"rotate": "varimax"},
    "unrotate": {"rotate": "none"},
    "polychoric": {"polychoric": True},
    "pearson": {"polychoric": None},
}


def ask_components(interview: Interview) -> bool:
    """Show the loadings until the user accepts them. Return False if the user wants to go back."""
    while True:
        study = interview.fit()
        _show_loadings(interview, study)
        rules = _rules_by_count(study)
        choices = _count_choices(study, rules) | _other_choices(study)
        answer = prompts.select(phrase("ask.count", count=study.model.n_components), choices, study.model.n_components)
        if answer == study.model.n_components:
            return True
        if isinstance(answer, int):
            _try_change(interview, {"keep": rules.get(answer, [str(answer)])[0]})
        elif answer in _CHANGES:
            _try_change(interview, _CHANGES[answer])
        elif answer == "rename":
            _ask_indicator_names(interview)
        elif answer == "transpose":
            is_transposed = interview.options.reading.transpose
            forget_table(interview)
            interview.update(transpose=not is_transposed)
            return False
        else:
            return False


def _show_loadings(interview: Interview, study: Study) -> None:
    model, names, lines = study.model, naming.titles(study), []
    for index in range(min(model.n_components, MAX_SHOWN_COMPONENTS)):
        loadings = model.pattern[:, index]
        largest = (-abs(loadings)).argsort(kind="stable")[:MAX_SHOWN_LOADINGS]
        listing = Listing([phrase("loading", name=names[row], value=float(loadings[row])) for row in largest])
        text = phrase("largest-loadings", share=float(model.shares[index]), loadings=listing)
        lines.append(PlanLine(naming.component_symbol(study, index), text))
    caveats = list(composite.caveats(study)) if model.options.ranks else []
    notices = [*caveats[:1], *advice.statistical_advice(study)]
    lines += [PlanLine(phrase("heading.advice"), each.words, True) for each in notices[:MAX_SHOWN_NOTICES]]
    interview.console.print_plan(lines)


def _rules_by_count(study: Study) -> dict[int, list[str]]:
    """Return the rules that give each count. The one in force comes first."""
    model = study.model
    rules = {model.n_components: [model.options.keep]} if model.options.keep in _RULES else {}
    usual = ("parallel", "kaiser") if study.is_a(Kind.QUESTIONNAIRE) else ("85%", "80%", "kaiser")
    for rule in (rule for rule in usual if rule != model.options.keep):
        rules.setdefault(count_by_rule(rule, model.eigenvalues, model, model.options.seed), []).append(rule)
    return rules


def _count_choices(study: Study, rules: dict[int, list[str]]) -> dict[int, Message]:
    model, choices = study.model, dict[int, Message]()
    highest = max(MIN_OFFERED_COUNTS, model.n_components + COUNTS_BEYOND_KEPT, *rules)
    for count in range(1, max(model.n_components, min(highest, model.rank, model.n_samples - 1)) + 1):
        value, share = float(model.eigenvalues[count - 1]), float(model.contributions[:count].sum())
        choices[count] = phrase("choice.count", count=count, value=value, share=share)
        if count in rules:
            reasons = Listing([_RULES[rule] for rule in rules[count]], joiner="semicolon")
            choices[count] = phrase("cited", name=choices[count], value=reasons)
    return choices


def _other_choices(study: Study) -> dict[str, Message]:
    """Return what else can be changed here, so that it need not be a question for everyone."""
    model, choices = study.model, dict[str, Message]()
    if model.options.target and model.options.keep != "cv":
        choices["cv"] = phrase("choice.cv")
    if model.is_rotated:
        choices["unrotate"] = phrase("choice.unrotate")
    elif model.n_components > 1 and not model.options.target:
        choices["rotate"] = phrase("choice.rotate")
    if model.options.polychoric:
        choices["pearson"] = phrase("choice.pearson")
    elif _may_be_ordinal(study) and not model.options.target:
        choices["polychoric"] = phrase("choice.polychoric")
    if study.dataset:
        choices["rename"] = phrase("choice.rename")
        choices["transpose"] = phrase("choice.transpose")
        choices["back"] = phrase("choice.back")
    return choices


def _may_be_ordinal(study: Study) -> bool:
    if not (description := study.model.description):
        return False
    spans = description.high - description.low
    return bool((spans % 1 == 0).all() and spans.max() < MAX_LEVELS)


def _try_change(interview: Interview, change: Settings) -> None:
    """Make a change, and take it back if the data does not allow it."""
    settings = dict(interview.settings)
    interview.update(**change)
    try:
        interview.fit()
    except Error as error:
        interview.show_problem(error)
        interview.settings = settings


def _ask_indicator_names(interview: Interview) -> None:
    columns, titles = interview.fitted_columns(), indicator_titles(interview)
    for index in prompts.checklist(phrase("ask.renamed"), titles):
        old = columns[index].name
        earlier = interview.options.display.new_names.get(old, "")
        interview.rename(old, prompts.text(phrase("ask.indicator-name", name=old), earlier, find_equals_sign))


def ask_names(interview: Interview) -> None:
    """Ask for the components' names, up to the first that the user leaves empty."""
    study, options, first = interview.fit(), interview.options, interview.first_options
    # The names of an earlier run suit only the same components.
    is_same_fit = (options.reading, options.fitting) == (first.reading, first.fitting)
    earlier = dict(enumerate(items(options.display.names))) if is_same_fit else {}

    def find_fault(name: str) -> Message:
        return phrase("fault.comma") if len(items(name)) > 1 else ""

    names = []
    for index in range(min(study.model.n_components, max(MAX_SHOWN_COMPONENTS, len(earlier)))):
        question = phrase("ask.component-name", symbol=naming.component_symbol(study, index))
        names.append(prompts.text(question, earlier.get(index, ""), find_fault))
        if not names[-1] and index + 1 >= len(earlier):
            break
    interview.update(names=",".join(names).rstrip(","))
    _forget_unused_names(interview, study)


def _forget_unused_names(interview: Interview, study: Study) -> None:
    """--rename refuses a column that is not used, and the user may have unticked one since naming it."""
    if study.dataset:
        used = {*study.data.names, *study.data.label_names}.union(*study.data.side_names.values())
        for column in interview.inspect().columns:
            if column.name not in used and column.name in study.display.new_names:
                interview.rename(column.name, "")
