"""Reports from a study: the tables asked for, the short answer, or the whole analysis."""

from collections.abc import Iterator, Sequence
from pathlib import PurePath

from pcacli.analyses import CORE, FOLLOW_ON, registry
from pcacli.errors import Notice, notice
from pcacli.locales import say
from pcacli.model.model import WIDEST
from pcacli.model.study import Study
from pcacli.report.parts import Block, Report, Section, Table, Text

LONGEST = 60
LARGEST_APPENDIX = 1_000_000  # cells of data, past which per-row tables come only when asked for
_PER_CELL = ("standardized", "reconstruction", "row-contribution", "row-cos2", "outliers", "dropped")


def default_digits(study: Study) -> int:
    return 3 if study.model.options.like == "spss" else 4


def of_blocks(study: Study, blocks: Sequence[Block]) -> Report:
    return Report("", [Section("", blocks)], lambda: study.notices, default_digits(study))


def of_tables(study: Study, names: Sequence[str]) -> Report:
    return of_blocks(study, [registry.build(study, name) for name in dict.fromkeys(names)])


def short_answer(study: Study) -> Report:
    return of_blocks(study, list(_short_answer(study)))


def _short_answer(study: Study) -> Iterator[Block]:
    model = study.model
    yield from registry.those_that_apply(study, "summary", "variance")
    if model.width > WIDEST:
        study.remark(notice("wide-tables-left-out", most=WIDEST))
    else:
        yield from registry.those_that_apply(study, "eigenvectors", "loadings", "equations")
    options = model.options
    asked = {
        "rotation": model.axes is not None,
        "scores": options.extra or options.group,
        "ranking": options.ranks,
        "clusters": options.clusters,
        "regression": options.target,
        "bootstrap": options.bootstrap,
    }
    for name in filter(asked.get, asked):
        yield from registry.analysis(name).brief(study)


def whole(study: Study, steps: bool = False) -> Report:
    from pcacli.analyses import record

    def built(names: tuple[str, ...]) -> list[Section]:
        return [Section(say(f"section.{name}"), list(registry.analysis(name).section(study))) for name in names]

    if steps:
        from pcacli.analyses.steps import sections

        body = sections(study, built(FOLLOW_ON))
    else:
        body = built(CORE + FOLLOW_ON)
    body = [section for section in body if section.blocks]
    blocks = [block for section in body for block in section.blocks]
    findings = [
        Text(*block.sentences, role="item") for block in blocks if isinstance(block, Text) and block.role == "finding"
    ]
    placed = [block for block in blocks if isinstance(block, Notice)]
    notes = Section(say("section.notes"), [each for each in study.notices if each not in placed])
    closing = Section(say("section.record"), list(record.section(study, ["--steps"] * steps)))
    return Report(
        say("report-title", name=PurePath(study.name).stem),
        [Section(say("section.findings"), findings), *body, *[notes] * bool(notes.blocks), closing],
        lambda: study.notices,
        default_digits(study),
        longest=LONGEST,
        appendix=lambda: list(_appendix(study, {block.id for block in blocks if isinstance(block, Table)})),
    )


def _appendix(study: Study, shown: set[str]) -> Iterator[Table]:
    from pcacli.analyses.transformed import appended

    large = study.dataset and study.size * study.model.width > LARGEST_APPENDIX
    unasked = () if study.model.options.ranks else ("ranking", "weights")
    left_out = {*shown, *unasked, "dropped", *(_PER_CELL if large else ())}
    if study.model.width > WIDEST:
        left_out.add("equations")
    if large:
        study.remark(notice("long-tables-left-out", tables=_PER_CELL[:-1]))
    yield from registry.those_that_apply(study, *(name for name in registry.names() if name not in left_out))
    if study.dataset and not large:
        yield appended(study, key="appended")
