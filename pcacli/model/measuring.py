"""From a dataset to its moments: preparing it, filling its gaps and leaving out what cannot be used."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pcacli import progress
from pcacli.arrays import Floats, ratio, rows_where
from pcacli.errors import Error, Notice, UsageError, notice
from pcacli.locales import say
from pcacli.model.preparation import Preparation, usable, weights_of
from pcacli.model.study import Gaps
from pcacli.options import Fitting
from pcacli.readers.cells import LARGEST
from pcacli.readers.dataset import Dataset
from pcacli.readers.roles import Role
from pcacli.readers.table import settled
from pcacli.stats import retention
from pcacli.stats.eigen import decompose, scale_of
from pcacli.stats.imputation import Imputer
from pcacli.stats.moments import Moments, is_constant, merged

LONGEST_SIDE = 10_000  # the rows or the indicators may be more, but not both
SAMPLED_CELLS = 500_000
MOST_REFILLS = 500


class Measured(NamedTuple):
    preparation: Preparation
    moments: Moments
    sample: Floats
    notices: list[Notice]


def measure(dataset: Dataset, options: Fitting) -> Measured:
    while True:
        if options.log or options.negative or options.best or options.missing in ("mean", "iterative"):
            dataset.verify()  # what these do depends on which columns are chosen
        preparation = Preparation.asked(dataset, options)
        if options.missing in ("mean", "iterative"):
            preparation = replace(preparation, imputer=Imputer.constant(_known_means(dataset, preparation)))
        found, sample, gaps = settled(lambda: _pass(dataset, preparation))  # noqa: B023
        moments = _enough(dataset, found, gaps)
        if not (constant := is_constant(moments.low, moments.high)).any():
            break
        for best in (each for each in preparation.best if constant[each.indicator]):
            raise UsageError("best-everywhere", name=dataset.names[best.indicator])
        dataset = dataset.without_constants(np.flatnonzero(constant).tolist())
    if len(tiny := np.flatnonzero(moments.high - moments.low < 1 / LARGEST)):
        raise Error("too-small", file=dataset.name, column=dataset.names[tiny[0]])
    notices = [each for each in [gaps.notice("rows-dropped")] if each]
    if options.missing != "drop" and (cells := int(dataset.gaps.sum())):
        notices.append(notice("gaps-filled", count=cells, columns=_gappy(dataset), how=say(f"fill.{options.missing}")))
        if options.missing == "iterative":
            return _refilled(dataset, options, Measured(preparation, moments, sample, notices))
    return Measured(preparation, moments, sample, notices)


def _pass(dataset: Dataset, preparation: Preparation) -> tuple[Moments | None, Floats, Gaps]:
    total, sample, gaps = None, list[Floats](), Gaps(dataset)
    for chunk, values, whole in usable(dataset, preparation):
        gaps.add(chunk, whole)
        weights = weights_of(chunk)
        if gaps.count and not whole.all():
            values = rows_where(whole, values)
            weights = None if weights is None else weights[whole]
        if values.size:
            if min(values.shape[1], len(values) + (total.count if total else 0)) > LONGEST_SIDE:
                raise Error("too-big-both-ways", file=dataset.name, most=LONGEST_SIDE)
            total = merged([total, Moments.of(values, weights, chunk.extent if values is chunk.values else None)])
            if (wanted := max(8, SAMPLED_CELLS // values.shape[1]) - sum(map(len, sample))) > 0:
                sample.append(values[:wanted])
    return total, np.vstack(sample or [np.empty(0)]), gaps


def _enough(dataset: Dataset, moments: Moments | None, gaps: Gaps) -> Moments:
    if dataset.rows < 2:
        raise Error("too-few-rows", file=dataset.name, count=dataset.rows)
    if len(dataset.names) < 2:
        table = dataset.first
        columns = zip(table.finder.inside, table.finder.describe(table.finder.inside), strict=True)
        found = [f"{name}: {say(f'role.{Role(table.roles[column])}')}" for column, name in columns]
        raise Error("too-few-indicators", file=dataset.name, count=len(dataset.names), columns=found)
    if moments is None or 2 * gaps.count > dataset.rows:
        columns_at_fault = _gappy(dataset) or dataset.side_names["weights"]
        raise Error("too-many-gaps", file=dataset.name, count=gaps.count, rows=dataset.rows, columns=columns_at_fault)
    if moments.count < 2:
        raise Error("too-few-rows", file=dataset.name, count=moments.count)
    return moments


def _gappy(dataset: Dataset) -> list[str]:
    gaps, names = dataset.gaps, dataset.names
    return [f"{names[place]} ({gaps[place]})" for place in np.argsort(-gaps, kind="stable") if gaps[place]]


def _known_means(dataset: Dataset, preparation: Preparation) -> Floats:
    sums, totals = np.zeros((2, len(dataset.names)))
    for chunk, values, _ in usable(dataset, preparation):
        weights = weights_of(chunk)
        weights = np.ones(len(chunk)) if weights is None else np.nan_to_num(weights)
        sums += weights @ np.nan_to_num(values)
        totals += weights @ ~np.isnan(values)
    return ratio(sums, totals)


def _refilled(dataset: Dataset, options: Fitting, measured: Measured) -> Measured:
    """Fill the gaps from the components, and refit, until neither changes."""
    preparation, moments, sample, notices = measured
    rank = None
    for _ in progress.track(range(MOST_REFILLS), "progress.imputing"):
        scale = scale_of(moments, 1, options.covariance)
        system = decompose(moments, scale, 1)
        if rank is None:
            found = max(retention.by_kaiser(system.values[: moments.count - 1]), retention.by_share(system.values, 0.8))
            rank = int(options.keep) if options.keep.isdecimal() else found
            rank = min(rank, len(scale) - 1, moments.count - 2, system.count)
        preparation = replace(preparation, imputer=Imputer.low_rank(moments.mean, scale, system, rank, moments.count))
        refitted, sample, _ = _pass(dataset, preparation)
        assert refitted
        before, moments = moments, refitted
        change = np.abs(moments.mean - before.mean) + np.abs(moments.sd(1) - before.sd(1))
        if (change <= 1e-7 * moments.sd(1) + 1e-15 * np.abs(moments.mean)).all():
            break
    else:
        notices.append(notice("fill-unsettled", count=MOST_REFILLS))
    return Measured(preparation, moments, sample, notices)
