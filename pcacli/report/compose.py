"""Reports that are not documents: the tables that were asked for, and the short answer of `fit`."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from pcacli.analyses import advice, registry
from pcacli.analyses.common import naming, spss
from pcacli.analyses.common.analysis import Summary
from pcacli.blocks import Block, Chart, Report, Section, Table, Text
from pcacli.errors import Notice, notice
from pcacli.model.model import MAX_MATRIX_FEATURES
from pcacli.model.study import Study, cached

USUAL_DIGITS = 4


@cached
def study_notices(study: Study) -> list[Notice]:
    """Return what was skipped or decided, and the advice. For new rows, it takes a pass if none has been made."""
    notices = advice.fit_notices(study)
    if study.fit and study.model.options.ranks:
        from pcacli.analyses.ranking import composite

        notices += composite.caveats(study)
    return [*notices, *advice.statistical_advice(study)]


def notice_collector(study: Study, blocks: Sequence[Block], more: Sequence[Notice] = ()) -> Callable[[], list[Notice]]:
    """Return a function that gives the study's notices and those of these blocks, once they have been written."""

    def collect() -> list[Notice]:
        notices = [*study_notices(study), *more]
        for block in blocks:
            if isinstance(block, Table | Chart):
                notices += [item for item in block.notices() if item not in notices]
        return notices

    return collect


def report_of_blocks(study: Study, blocks: Sequence[Block], more: Sequence[Notice] = ()) -> Report:
    naming.check_names(study)
    digits = spss.DECIMALS if spss.is_requested(study) else USUAL_DIGITS
    return Report("", [Section("", blocks)], notice_collector(study, blocks, more), digits, study.display)


def report_of_tables(study: Study, names: Iterable[str]) -> Report:
    return report_of_blocks(study, [registry.build_table(study, name) for name in dict.fromkeys(names)])


def short_answer(study: Study) -> Report:
    names, notices = ["summary", "variance"], []
    if study.model.n_features > MAX_MATRIX_FEATURES:
        notices.append(notice("wide-tables-left-out", most=MAX_MATRIX_FEATURES))
    elif spss.is_requested(study) and not study.model.is_standardized:
        names += "eigenvectors", "loadings", "raw-loadings", "equations"
    else:
        names += "eigenvectors", "loadings", "equations"
    return report_of_blocks(study, [*registry.available_tables(study, *names), *_further_analyses(study)], notices)


def _further_analyses(study: Study) -> Iterator[Block]:
    """Give the tables of each analysis that an option asks for, and its answer in a sentence or two."""
    options, tables = study.model.options, registry.available_tables
    if study.model.is_rotated:
        yield from tables(study, "rotated-variance", "rotated-loadings", "structure", "component-correlation")
    if study.display.scale:
        yield from tables(study, "reliability")
    if options.extra:
        yield from tables(study, "supplementary")
    if options.group:
        yield from tables(study, "groups", "group-tests")
        yield from _section_summary(study, "groups")
    if options.ranks:
        yield from tables(study, "weights", "ranking")
        yield from _section_summary(study, "ranking")
        if study.losses.count:
            yield from tables(study, "dropped")
    if options.clusters:
        yield from tables(study, "cluster-profiles", "clusters")
        yield from _section_summary(study, "clusters")
    if options.target:
        yield from tables(study, "regression-components", "regression", "regression-fit")
        yield from _section_summary(study, "regression")
    if options.bootstrap:
        yield from tables(study, "bootstrap-variance", "bootstrap-loadings")


def _section_summary(study: Study, name: str) -> Iterator[Text]:
    from pcacli.report.profiles import choose_profile

    content = registry.find_section(name)(study, choose_profile(study))
    if sentences := [sentence for item in content if isinstance(item, Summary) for sentence in item.sentences]:
        yield Text(*sentences)
