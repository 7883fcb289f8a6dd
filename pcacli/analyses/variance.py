"""The eigenvalues, and how many components to keep."""

from collections.abc import Iterator

import numpy as np

from pcacli.analyses.helpers import spss
from pcacli.analyses.helpers.registry import table
from pcacli.analyses.helpers.tabulating import column, component_rows, for_each_reader, simple
from pcacli.blocks import Table
from pcacli.errors import Notice, notice
from pcacli.i18n import Message, phrase
from pcacli.model.extraction import kept_by
from pcacli.model.model import Model
from pcacli.model.study import Study, cached

RULES = ("80%", "85%", "90%", "kaiser", "parallel", "broken-stick")
_RULES_THAT_MAY_KEEP_NONE = ("kaiser", "parallel")


def count(model: Model) -> int:
    """How many eigenvalues there are to list."""
    return model.width if model.options.keep == "all" else max(model.rank, min(model.rows - 1, model.dimension))


@table("variance")
def variance(study: Study, most: int | None = None) -> Table:
    model = study.model
    shown, running = min(count(model), most or model.width), np.cumsum(model.eigenvalues)
    grid = simple(
        "variance",
        *component_rows(study, [f"PC{number}" for number in range(1, shown + 1)], plain=True),
        (column("eigenvalue", "number" if model.is_standardized else "measure"), model.eigenvalues[:shown]),
        (column("contribution", "percent"), model.contributions[:shown]),
        (column("cumulative", "percent"), running[:shown] / running[-1]),
    )
    return spss.arranged(study, grid)


@cached
def kept_by_each(study: Study) -> dict[str, int]:
    model = study.model
    return {rule: kept_by(rule, model.eigenvalues, model, model.options.seed) for rule in RULES}


@table("retention")
def retention(study: Study) -> Table:
    names = [phrase("rule.share" if rule.endswith("%") else f"rule.{rule}", share=rule) for rule in RULES]
    counts = column("components", "count"), list(kept_by_each(study).values())
    return simple("retention", *for_each_reader("rule", RULES, names), counts)


@cached
def none_passes(study: Study) -> bool:
    """Whether the one component is kept only because a fit must keep one."""
    model, rule = study.model, study.model.options.keep
    if model.kept > 1 or rule not in _RULES_THAT_MAY_KEEP_NONE:
        return False
    return not kept_by(rule, model.eigenvalues, model, model.options.seed)


def rule_of(model: Model) -> str:
    """The last part of the key of a phrase on the rule in use."""
    rule = model.options.keep
    if rule == "kaiser" and model.is_standardized and not model.preparation.relations:
        return "above-one"
    if rule.endswith("%"):
        return "share"
    return "count" if rule.isdecimal() else rule


def how_many(study: Study, key: str) -> Message:
    model = study.model
    rule = f"none-{rule_of(model)}" if none_passes(study) else rule_of(model)
    reason = phrase(f"keep.{rule}", share=model.options.keep)
    return phrase(key, count=model.kept, share=float(model.shares.sum()), reason=reason, matrix=matrix_of(model))


def matrix_of(model: Model) -> Message:
    return phrase("matrix.mixed" if model.preparation.levels else f"matrix.{model.scaling}")


def notices(study: Study) -> Iterator[Notice]:
    if none_passes(study):
        yield notice("rule-keeps-none", rule=study.model.options.keep)
