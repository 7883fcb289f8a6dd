"""Reports that are no documents: the tables asked for, and the short answer."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from pcacli.analyses import advice, registry
from pcacli.analyses.common import naming, spss
from pcacli.analyses.common.analysis import Summary
from pcacli.blocks import Block, Report, Section, Table, Text
from pcacli.errors import Notice, notice
from pcacli.model.model import WIDEST
from pcacli.model.study import Study, cached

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


def notice_collector(study: Study, blocks: Sequence[Block], more: Sequence[Notice] = ()) -> Callable[[], list[Notice]]:
    """The study's own notices, and what whoever reads these tables should know."""

    def notices() -> list[Notice]:
        found = [*study_notices(study), *more]
        for block in blocks:
            if isinstance(block, Table):
                found += [each for each in block.notices() if each not in found]
        return found

    return notices


def report_of_blocks(study: Study, blocks: Sequence[Block], more: Sequence[Notice] = ()) -> Report:
    naming.check_names(study)
    digits = spss.DECIMALS if spss.is_requested(study) else USUAL_DIGITS
    return Report("", [Section("", blocks)], notice_collector(study, blocks, more), digits, study.display)


def report_of_tables(study: Study, names: Iterable[str]) -> Report:
    return report_of_blocks(study, [registry.build_table(study, name) for name in dict.fromkeys(names)])


def short_answer(study: Study) -> Report:
    blocks: list[Block] = list(registry.available_tables(study, "summary", "variance"))
    if study.model.width > WIDEST:
        return report_of_blocks(study, [*blocks, *_further(study)], [notice("wide-tables-left-out", most=WIDEST)])
    blocks += registry.available_tables(study, "eigenvectors", "loadings")
    if spss.is_requested(study) and not study.model.is_standardized:
        blocks.append(registry.build_table(study, "raw-loadings"))
    return report_of_blocks(study, [*blocks, registry.build_table(study, "equations"), *_further(study)])


def _further(study: Study) -> Iterator[Block]:
    for option, (section, tables) in _FURTHER.items():
        if not getattr(study.model.options, option) or (option == "rotate" and not study.model.is_rotated):
            continue
        yield from registry.available_tables(study, *tables)
        if section:
            yield from _section_summary(study, section)
        if option == "ranks" and study.fitted and study.losses.count:
            yield registry.build_table(study, "dropped")
    if study.display.scale:
        yield registry.build_table(study, "reliability")


def _section_summary(study: Study, name: str) -> Iterator[Text]:
    from pcacli.report.profiles import choose_profile

    content = registry.find_section(name)(study, choose_profile(study))
    if sentences := [sentence for item in content if isinstance(item, Summary) for sentence in item.sentences]:
        yield Text(*sentences)


@cached
def study_notices(study: Study) -> list[Notice]:
    """Return what was skipped or decided, and the advice. For new rows, it takes a pass if none has been made."""
    notices = advice.fit_notices(study)
    if study.fit and study.model.options.ranks:
        from pcacli.analyses.ranking import composite

        return [*notices, *composite.caveats(study)]
    return notices
