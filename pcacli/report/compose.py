"""Reports that are no documents: the tables asked for, and the short answer."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from pcacli.analyses import advice
from pcacli.analyses.helpers import registry, spss
from pcacli.blocks import Block, Report, Section, Table
from pcacli.errors import Notice, notice
from pcacli.model.model import WIDEST
from pcacli.model.study import Study

USUAL_DIGITS = 4
# By the option that asks for it, each further analysis with the tables that `fit` gives of it.
_FURTHER = {
    "rotate": ("", ("rotated-variance", "rotated-loadings", "structure", "component-correlation")),
    "extra": ("", ("supplementary",)),
    "group": ("groups", ("groups", "group-tests")),
    "ranks": ("ranking", ("weights", "ranking")),
    "clusters": ("clusters", ("cluster-profiles", "clusters")),
    "target": ("regression", ("regression-components", "regression", "regression-fit")),
    "bootstrap": ("", ("bootstrap-variance", "bootstrap-loadings")),
}


def noticing(study: Study, blocks: Sequence[Block], more: Sequence[Notice] = ()) -> Callable[[], list[Notice]]:
    """The study's own notices, and what whoever reads these tables should know."""

    def notices() -> list[Notice]:
        found = [*advice.notices(study), *more]
        for block in blocks:
            if isinstance(block, Table):
                found += [each for each in registry.caveats(study, block.id) if each not in found]
        return found

    return notices


def of_blocks(study: Study, blocks: Sequence[Block], more: Sequence[Notice] = ()) -> Report:
    digits = spss.DECIMALS if spss.is_asked(study) else USUAL_DIGITS
    return Report("", [Section("", blocks)], noticing(study, blocks, more), digits, study.display)


def of_tables(study: Study, names: Iterable[str]) -> Report:
    return of_blocks(study, [registry.build(study, name) for name in dict.fromkeys(names)])


def short_answer(study: Study) -> Report:
    blocks: list[Block] = list(registry.those_that_apply(study, "summary", "variance"))
    if study.model.width > WIDEST:
        return of_blocks(study, [*blocks, *_further(study)], [notice("wide-tables-left-out", most=WIDEST)])
    blocks += registry.those_that_apply(study, "eigenvectors", "loadings")
    if spss.is_asked(study) and not study.model.is_standardized:
        blocks.append(registry.build(study, "raw-loadings"))
    return of_blocks(study, [*blocks, registry.build(study, "equations"), *_further(study)])


def _further(study: Study) -> Iterator[Block]:
    for option, (section, tables) in _FURTHER.items():
        if not getattr(study.model.options, option) or (option == "rotate" and not study.model.is_rotated):
            continue
        yield from registry.those_that_apply(study, *tables)
        if section:
            from pcacli.report.outline import in_brief

            yield from in_brief(study, section)
        if option == "ranks" and study.fitted and study.losses.count:
            yield registry.build(study, "dropped")
