"""A whole report: which sections this kind of data calls for, with a summary before them and a conclusion after."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from pcacli.analyses import outliers, registry
from pcacli.analyses.common import naming
from pcacli.analyses.common.analysis import Conclusion, ReportProfile, SectionContent, Summary
from pcacli.analyses.common.rows import is_panel
from pcacli.analyses.common.wording import phrase_builder
from pcacli.analyses.ranking import panel
from pcacli.blocks import Block, Chart, Report, Section, Table, Text
from pcacli.detect.schema import Kind
from pcacli.i18n import Message, phrase
from pcacli.model.model import WIDEST
from pcacli.model.study import Study
from pcacli.report import compose, provenance
from pcacli.report.profiles import choose_profile

DIGITS = 3
LONGEST = 30  # rows that are shown of a table too long for its format
LARGEST_APPENDIX = 1_000_000  # cells of data, past which most tables of rows come only when asked for

_STEPS_COVER = ("data", "suitability", "variance", "retention", "components")
_FRAME = ("summary", "conclusion")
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


def written(title: Message, passage: SectionContent, level: int = 1, numbered: bool = True) -> Written:
    items = list(passage)
    blocks = [each for each in items if not isinstance(each, Summary | Conclusion)]
    summary = [sentence for each in items if isinstance(each, Summary) for sentence in each.sentences]
    return Written(
        Section(title, blocks, level, numbered), summary, [each for each in items if isinstance(each, Conclusion)]
    )


def section(study: Study, profile: ReportProfile, key: str, level: int = 1) -> Written:
    return written(phrase_builder(study)(profile.sections[key]), registry.find_section(key)(study, profile), level)


def _body(study: Study, profile: ReportProfile) -> list[Written]:
    keys = [key for key in profile.sections if key not in _FRAME]
    if study.new or not study.display.steps:
        return [section(study, profile, key) for key in keys]
    from pcacli.report import textbook

    further = [section(study, profile, key, level=2) for key in keys if key not in _STEPS_COVER]
    steps = [
        written(title, passage, numbered=False)
        for key, title, passage in textbook.steps(study, profile)
        if not key or key in profile.sections
    ]
    return steps + further


def full_report(study: Study) -> Report:
    profile = choose_profile(study)
    naming.check_names(study)
    body = _body(study, profile)
    # What the components are comes before what was done with them, wherever the sections stand.
    findings = sorted(body, key=lambda each: each.section.title == phrase_builder(study)("section.suitability"))
    sections = [
        Section(phrase("section.summary"), _summary(study, profile, findings)),
        *(each.section for each in body),
    ]
    if "conclusion" in profile.sections:
        conclusions = sorted((each for part in body for each in part.conclusions), key=lambda each: each.is_a_caveat)
        paragraphs = [Text(*each.sentences) for each in conclusions]
        sections.append(
            Section(phrase("section.conclusion"), paragraphs, numbered=not study.display.steps or study.new)
        )
    blocks = [block for each in sections for block in each.blocks]
    further = list(_further_tables(study, profile, [block.id for block in blocks if isinstance(block, Table)]))
    return Report(
        study.display.title or _title(study, profile),
        sections,
        compose.notice_collector(study, blocks),
        DIGITS,
        study.display,
        provenance=lambda: provenance.provenance(study),
        key_tables=_key_tables(study, [*(block.id for block in blocks if isinstance(block, Table)), *further]),
        key_charts=_key_charts(study, blocks),
        longest=LONGEST,
        further={key: partial(registry.build_table, study, key) for key in further},
    )


def _summary(study: Study, profile: ReportProfile, body: Sequence[Written]) -> list[Block]:
    sentences = [sentence for each in body for sentence in each.summary]
    return [Text(*sentences)] if sentences and "summary" in profile.sections else []


def _title(study: Study, profile: ReportProfile) -> Message:
    model, say = study.model, phrase_builder(study)
    details = {"count": model.width, "fitted": model.rows}
    if study.new:
        return say("title.new", new=study.size)
    if model.regression:
        return say("title.regression", target=naming.column_title(study, "target"), **details)
    if study.fitted and is_panel(study) and profile.has_ranking:
        return say("title.panel", **panel.span(study))
    if model.options.ranks:
        return say("title.ranking", **details)
    if study.is_a(Kind.QUESTIONNAIRE):
        return say("title.questionnaire", **details)
    if model.options.normalize == "clr" and not study.group:
        return say("title.composition", **details)
    if study.group:
        return say("title.groups", column=naming.column_title(study, study.group), **details)
    return say("title.curves" if study.is_a(Kind.CURVES) else "title.plain", **details)


def _further_tables(study: Study, profile: ReportProfile, shown: Sequence[str]) -> Iterator[str]:
    """For the formats that programs read: every other table that the analysis has."""
    left_out = {*shown, *_ONLY_WHEN_SHOWN}
    if profile.has_ranking:
        left_out -= {"weights", "ranking", "results"}
    if study.new:
        left_out -= {"alarms", "episodes"}
    if study.dataset and study.size * study.model.width > LARGEST_APPENDIX:
        left_out |= {*_LARGE_TABLES}
    if study.model.width > WIDEST:
        left_out.add("equations")
    return (
        name
        for name in registry.table_ids()
        if name not in left_out and name not in shown and registry.has_table(study, name)
    )


def _key_tables(study: Study, present: Sequence[str]) -> list[str]:
    if study.new:
        episodes = ["episodes"] if outliers.episodes_of(study) else []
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
        for kind in ("control", *blame, *curves, "predictions", "trend", "scores", "biplot", "scree")
        if kind in present
    ][:3]
