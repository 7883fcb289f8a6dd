"""The means of groups or clusters in the sheet's own values, whatever was done to those for the fit."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from pcacli.analyses.common import naming
from pcacli.arrays import Floats, Indices, ratio
from pcacli.i18n import Message, add_phrases, phrase
from pcacli.model.scored_rows import Rows
from pcacli.model.study import Study
from pcacli.stats.grouping import sums_by


class SheetMeans(NamedTuple):
    """The indicators as the sheet has them, averaged over each group or cluster."""

    means: Floats
    overall: Floats
    sd: Floats
    r2: Floats  # the share of each indicator's variance that lies between the groups


def _sheet_values(study: Study, rows: Rows) -> Floats:
    """Return the values unprepared, so that "high" means high in the sheet even where less is better."""
    model, sources = study.model, study.model.preparation.sources
    if model.options.diff:  # The analysis is of changes, about which the sheet's levels say nothing.
        return rows.prepared * model.preparation.signs
    values = np.hstack([rows.chunk.values[:, sources], rows.prepared[:, len(sources) :]])
    return np.nan_to_num(values) if model.options.missing == "zero" else values


def sheet_titles(study: Study, brief: bool = False) -> list[str]:
    """Name the columns of `sheet_means`."""
    if study.model.options.diff:
        return [indicator.term for indicator in study.model.preparation.indicators]
    return naming.unprepared(study, brief)


def sheet_means(study: Study, label_rows: Callable[[Rows], Indices], n_groups: int) -> SheetMeans:
    """Average the observed values by label, without the rows labelled −1."""
    model = study.model
    counts, sums = np.zeros((2, n_groups, model.n_features))
    squares, origin = np.zeros(model.n_features), None
    for rows in study.rows():
        labels = label_rows(rows)
        values = _sheet_values(study, rows)[labels >= 0]
        if not len(values):
            continue
        if origin is None:  # Squares about a value of the data's own keep their digits.
            origin = np.nan_to_num(np.fmax.reduce(values))
        shifted = np.nan_to_num(values - origin)
        counts += sums_by(labels[labels >= 0], 1.0 - np.isnan(values), n_groups)
        sums += sums_by(labels[labels >= 0], shifted, n_groups)
        squares += np.sum(shifted**2, axis=0)
    n_samples = counts.sum(axis=0)
    means, overall = ratio(sums, counts, np.nan), ratio(sums.sum(axis=0), n_samples, np.nan)
    total = (squares - n_samples * overall**2).clip(0)
    between = np.nansum(counts * (means - overall) ** 2, axis=0)
    sd = np.sqrt(ratio(total, (n_samples - 1).clip(0)))
    offset = 0.0 if origin is None else origin
    return SheetMeans(means + offset, overall + offset, sd, np.nan_to_num(ratio(between, total)).clip(max=1))


def explain_sheet_means(study: Study) -> Message:
    """Say that the means are the sheet's own, where the analysis was of something else."""
    is_transformed = any(not step.fills and step.key != "top" for step in study.model.preparation.steps)
    return phrase("means.original") if is_transformed and not study.model.options.diff else ""


add_phrases(
    {
        "means.original": (
            "These figures are for the original values, before any transformation.",
            "这里用的是变换前的原始数值。",
        ),
    }
)
