"""A whole report: its profile's sections, with a summary before them and a conclusion after."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from pcacli.analyses import registry
from pcacli.analyses.common import naming
from pcacli.analyses.common.analysis import Conclusion, ReportProfile, SectionContent, Summary, Unavailable
from pcacli.analyses.common.wording import phrase_builder
from pcacli.blocks import Block, Chart, Report, Section, Table, Text
from pcacli.i18n import Message, phrase
from pcacli.model.model import MAX_MATRIX_FEATURES
from pcacli.model.study import Study
from pcacli.report import textbook
from pcacli.report.compose import notice_collector
from pcacli.report.profiles import choose_profile
from pcacli.report.provenance import provenance

DIGITS = 3
MAX_SHOWN_ROWS = 30  # of a table that is too long for its format
MAX_KEY_CHARTS = 3
MAX_CELLS_FOR_LARGE_TABLES = 1_000_000

_LARGE_TABLES = {"standardized", "reconstruction", "row-contribution", "row-cos2", "outliers"}
# These can be computed for almost any table of data, but mean something only in a report with that section.
_TABLES_OF_SECTIONS = {
    "ranking": {"ranking", "weights", "results"},
    "panel": {"panel", "periods", "group-periods"},
    "reliability": {"reliability", "items"},
    "outliers": {"alarms", "episodes"},
}


class Part(NamedTuple):
    """A written section, with what it adds to the summary and to the conclusion."""

    id: str
    section: Section
    summary: list[Message]
    conclusion: list[Text]


def full_report(study: Study) -> Report:
    naming.check_names(study)
    profile = choose_profile(study)
    parts = list(_write_parts(study, profile))
    # The job's answer comes first, and what the components are comes second.
    first = [*profile.lead_sections, "components"]
    by_importance = sorted(parts, key=lambda part: first.index(part.id) if part.id in first else len(first))
    summary = [sentence for part in by_importance for sentence in part.summary]
    sections = [Section(phrase("section.summary"), [Text(*summary)] if summary else [])]
    sections += [part.section for part in parts]
    paragraphs = [paragraph for part in by_importance for paragraph in part.conclusion]
    if paragraphs and "conclusion" in profile.sections:
        sections.append(Section(phrase("section.conclusion"), paragraphs, numbered=not _follows_steps(study)))

    blocks = [block for section in sections for block in section.blocks]
    tables = [block.id for block in blocks if isinstance(block, Table)]
    charts = [block.id for block in blocks if isinstance(block, Chart)]
    further = _further_tables(study, profile, tables)
    return Report(
        profile.title,
        sections,
        notice_collector(study, blocks),
        DIGITS,
        study.display,
        provenance=partial(provenance, study),
        key_tables=[name for name in dict.fromkeys(profile.key_tables) if name in tables or name in further],
        key_charts=[name for name in profile.key_charts if name in charts][:MAX_KEY_CHARTS],
        longest=MAX_SHOWN_ROWS,
        further={name: partial(registry.build_table, study, name) for name in further},
    )


def _follows_steps(study: Study) -> bool:
    return study.display.steps and not study.has_new_rows


def _write_parts(study: Study, profile: ReportProfile) -> Iterator[Part]:
    say = phrase_builder(study)
    names = [name for name in profile.sections if name not in ("summary", "conclusion")]
    level = 1
    if _follows_steps(study):
        for name, title, content in textbook.write_steps(study, profile):
            if not name or name in names:
                yield _collect(profile, name, title, content, numbered=False)
        # The other sections stand under the last step.
        names, level = [name for name in names if name not in textbook.COVERED_SECTIONS], 2
    for name in names:
        yield _collect(profile, name, say(profile.sections[name]), registry.find_section(name)(study, profile), level)


def _collect(
    profile: ReportProfile, name: str, title: Message, content: SectionContent, level: int = 1, numbered: bool = True
) -> Part:
    blocks: list[Block] = []
    part = Part(name, Section(title, blocks, level, numbered), [], [])
    for item in content:
        if isinstance(item, Summary | Conclusion):
            sentences = [sentence for sentence in item.sentences if sentence]
            if isinstance(item, Conclusion):
                part.conclusion.extend([Text(*sentences)] if sentences else [])
            elif "summary" in profile.sections:
                part.summary.extend(sentences)
            elif sentences:  # An answer is given only once, so without a summary it stays in its section.
                blocks.append(Text(*sentences))
        elif not isinstance(item, Unavailable):
            blocks.append(item)
    return part


def _further_tables(study: Study, profile: ReportProfile, shown: Iterable[str]) -> list[str]:
    """List the tables that the text does not show, for the formats that programs read."""
    left_out = {*shown, "dropped", "ranking-checks"}
    for section, tables in _TABLES_OF_SECTIONS.items():
        if section not in profile.sections:
            left_out |= tables
    if study.dataset and study.n_rows * study.model.n_features > MAX_CELLS_FOR_LARGE_TABLES:
        left_out |= _LARGE_TABLES
    if study.model.n_features > MAX_MATRIX_FEATURES:
        left_out.add("equations")
    return [name for name in registry.table_ids() if name not in left_out and registry.has_table(study, name)]
