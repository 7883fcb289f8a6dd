"""A whole report: which sections this kind of data calls for, with a summary before them and a conclusion after."""

from collections.abc import Iterator, Sequence
from functools import partial
from importlib import import_module
from typing import NamedTuple

from pcacli.analyses import monitoring, panel
from pcacli.analyses.helpers import naming, registry
from pcacli.analyses.helpers.voice import teller
from pcacli.analyses.sections import Conclusion, Passage, Summary, custom
from pcacli.blocks import Block, Chart, Report, Section, Table, Text
from pcacli.detect.schema import Kind
from pcacli.errors import UsageError
from pcacli.i18n import Message, phrase
from pcacli.model.model import WIDEST
from pcacli.model.study import Study
from pcacli.report import compose, provenance

DIGITS = 3
LONGEST = 30  # rows that are shown of a table too long for its format
LARGEST_APPENDIX = 1_000_000  # cells of data, past which most tables of rows come only when asked for

# The sections in their order: of a fit, and of a report on new rows, which opens with them.
_OF_A_FIT = ("data", "suitability", "variance", "retention", "components", "scores")
_FURTHER = ("groups", "reliability", "ranking", "panel", "clusters", "regression", "outliers", "bootstrap")
_OF_NEW_ROWS = ("outliers", "scores", "groups", "ranking", "panel", "clusters", "regression", "data")
SECTIONS = ("summary", *_OF_A_FIT, *_FURTHER, "conclusion", "model")
_MODULES = {"outliers": "alarms"}
_LARGE_TABLES = ("standardized", "reconstruction", "row-contribution", "row-cos2", "outliers")
_ONLY_WHEN_SHOWN = (
    "dropped",
    "ranking",
    "weights",
    "results",
    "ranking-checks",
    "items",
    "reliability",
    "panel",
    "periods",
    "group-periods",
    "alarms",
    "episodes",
)
_KEY_TABLES = (
    "variance",
    "rotated-loadings",
    "loadings",
    "reliability",
    "items",
    "groups",
    "group-tests",
    "periods",
    "weights",
    "cluster-profiles",
    "regression",
    "eigenvectors",
    "correlation",
    "describe",
)


class Written(NamedTuple):
    """A section, with what it adds to the summary and to the conclusion."""

    section: Section
    summary: list[Message]
    conclusions: list[Conclusion]


def written(title: Message, passage: Passage, level: int = 1, numbered: bool = True) -> Written:
    items = list(passage)
    blocks = [each for each in items if not isinstance(each, Summary | Conclusion)]
    summary = [sentence for each in items if isinstance(each, Summary) for sentence in each.sentences]
    return Written(
        Section(title, blocks, level, numbered), summary, [each for each in items if isinstance(each, Conclusion)]
    )


def section(study: Study, key: str, level: int = 1) -> Written:
    passage = import_module(f"pcacli.analyses.sections.{_MODULES.get(key, key)}").write(study)
    name = "alarms" if key == "outliers" and study.new else key
    if key == "components" and study.is_a(Kind.QUESTIONNAIRE):
        name = "scales"
    return written(teller(study)(f"section.{name}"), passage, level)


def in_brief(study: Study, key: str) -> Iterator[Block]:
    """What a section adds to the summary, for the short answer."""
    if sentences := section(study, key).summary:
        yield Text(*sentences)


def is_wanted(study: Study, key: str) -> bool:
    """Unless the user says otherwise, a section that is not named here is there if it has anything to say."""
    display, options = study.display, study.model.options
    if key in display.skip or key in display.add:
        return key not in display.skip
    return {
        "suitability": not study.is_a(Kind.CURVES),
        "retention": study.is_a(Kind.QUESTIONNAIRE),
        "reliability": study.is_a(Kind.QUESTIONNAIRE),
        "ranking": custom.ranks(study),
        "panel": custom.ranks(study) and custom.has_scores(study),
        "outliers": study.new or options.alpha != type(options).alpha,
    }.get(key, True)


def _body(study: Study) -> list[Written]:
    if study.new:
        return [section(study, key) for key in _OF_NEW_ROWS if is_wanted(study, key)]
    if study.display.steps:
        from pcacli.report import textbook

        further = [section(study, key, level=2) for key in ("scores", *_FURTHER) if is_wanted(study, key)]
        steps = [
            written(title, passage, numbered=False)
            for key, title, passage in textbook.steps(study)
            if is_wanted(study, key)
        ]
        return steps + further
    return [section(study, key) for key in (*_OF_A_FIT, *_FURTHER) if is_wanted(study, key)]


def whole(study: Study) -> Report:
    for option, keys in (("--skip", study.display.skip), ("--add", study.display.add)):
        if unknown := [key for key in keys if key not in SECTIONS]:
            raise UsageError("bad-choice", option=option, value=unknown[0], choices=SECTIONS)
    naming.given_names(study)
    body = _body(study)
    # What the components are comes before what was done with them, wherever the sections stand.
    findings = sorted(body, key=lambda each: each.section.title == teller(study)("section.suitability"))
    sections = [Section(phrase("section.summary"), _summary(study, findings)), *(each.section for each in body)]
    if study.new and is_wanted(study, "model"):
        sections.append(section(study, "model").section)
    if is_wanted(study, "conclusion"):
        conclusions = sorted((each for part in body for each in part.conclusions), key=lambda each: each.is_a_caveat)
        paragraphs = [Text(*each.sentences) for each in conclusions]
        sections.append(
            Section(phrase("section.conclusion"), paragraphs, numbered=not study.display.steps or study.new)
        )
    blocks = [block for each in sections for block in each.blocks]
    further = list(_further_tables(study, [block.id for block in blocks if isinstance(block, Table)]))
    return Report(
        study.display.title or _title(study),
        sections,
        compose.noticing(study, blocks),
        DIGITS,
        study.display,
        provenance=lambda: provenance.provenance(study),
        key_tables=_key_tables(study, [*(block.id for block in blocks if isinstance(block, Table)), *further]),
        key_charts=_key_charts(study, blocks),
        longest=LONGEST,
        further={key: partial(registry.build, study, key) for key in further},
    )


def _summary(study: Study, body: Sequence[Written]) -> list[Block]:
    sentences = [sentence for each in body for sentence in each.summary]
    return [Text(*sentences)] if sentences and is_wanted(study, "summary") else []


def _title(study: Study) -> Message:
    model, tell = study.model, teller(study)
    details = {"count": model.width, "fitted": model.rows}
    if study.new:
        return tell("title.new", new=study.size)
    if model.regression:
        return tell("title.regression", target=naming.column_title(study, "target"), **details)
    if study.fitted and panel.is_panel(study) and custom.ranks(study):
        return tell("title.panel", **panel.span(study))
    if model.options.ranks:
        return tell("title.ranking", **details)
    if study.is_a(Kind.QUESTIONNAIRE):
        return tell("title.questionnaire", **details)
    if model.options.normalize == "clr" and not study.group:
        return tell("title.composition", **details)
    if study.group:
        return tell("title.groups", column=naming.column_title(study, study.group), **details)
    return tell("title.curves" if study.is_a(Kind.CURVES) else "title.plain", **details)


def _further_tables(study: Study, shown: Sequence[str]) -> Iterator[str]:
    """For the formats that programs read: every other table that the analysis has."""
    left_out = {*shown, *_ONLY_WHEN_SHOWN}
    if custom.ranks(study):
        left_out -= {"weights", "ranking", "results"}
    if study.new:
        left_out -= {"alarms", "episodes"}
    if study.dataset and study.size * study.model.width > LARGEST_APPENDIX:
        left_out |= {*_LARGE_TABLES}
    if study.model.width > WIDEST:
        left_out.add("equations")
    return (
        name
        for name in registry.names()
        if name not in left_out and name not in shown and not registry.obstacle(study, name)
    )


def _key_tables(study: Study, present: Sequence[str]) -> list[str]:
    if study.new:
        episodes = ["episodes"] if monitoring.episodes_of(study) else []
        first = ["alarms", *episodes, "outliers", "results", "predictions", "scores"]
    elif study.is_a(Kind.QUESTIONNAIRE):
        first = ["reliability", "rotated-loadings", "loadings", "items", "scores"]
    else:
        first = [
            "panel",
            "results",
            "regression",
            "group-tests",
            *(["scores"] if naming.has_named_rows(study) else []),
            "variance",
            "scores",
        ]
    return [name for name in dict.fromkeys([*first, *_KEY_TABLES]) if name in present]


def _key_charts(study: Study, blocks: Sequence[Block]) -> list[str]:
    present = [block.id for block in blocks if isinstance(block, Chart)]
    curves = ["loadings"] if study.is_a(Kind.CURVES) else []
    blame = ["contributions"] if study.new else []
    return [
        kind
        for kind in ("control", *blame, *curves, "separation", "predictions", "trend", "scores", "biplot", "scree")
        if kind in present
    ][:3]
