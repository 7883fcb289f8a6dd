"""The one fitting path: from inputs and options to a study."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pcacli.arrays import Floats
from pcacli.errors import Error, UsageError, notice
from pcacli.model.measuring import measure
from pcacli.model.model import WIDEST, WIDEST_SAVED_WHOLE, Description, Model
from pcacli.model.preparation import Preparation
from pcacli.model.study import Study
from pcacli.options import Fitting, Reading
from pcacli.readers.dataset import Dataset
from pcacli.readers.opening import Input
from pcacli.readers.selection import Request
from pcacli.stats import eigen, retention, rotation

SIDE_OPTIONS = ("weights", "target", "extra", "group", "rank_within")
REPEATED_ON_NEW_DATA = ("na", "transpose", "below_limit", "keep_totals")


def fit(inputs: Sequence[Input], reading: Reading, options: Fitting) -> Study:
    if options.from_matrix:
        return _fit_matrix(inputs, reading, options)
    given = {option: getattr(options, option) for option in SIDE_OPTIONS}
    side = {option: value if isinstance(value, tuple) else (value,) for option, value in given.items() if value}
    revisited = bool(options.ranks or options.clusters or options.target or options.bootstrap)
    dataset = Dataset(inputs, reading, Request(side, keep_constants=options.missing == "zero", revisited=revisited))
    preparation, moments, sample, notices = measure(dataset, options)
    width, ddof = len(dataset.names), options.ddof
    if options.keep == "all" and width > WIDEST and moments.square is None:
        raise UsageError("too-wide-for-all", most=WIDEST)
    scale, sd = eigen.scale_of(moments, ddof, options.covariance), moments.sd(ddof)
    system = eigen.decompose(moments, scale, ddof, width <= WIDEST_SAVED_WHOLE or options.keep == "all")
    model = Model(
        dataset.names,
        options,
        moments.count,
        moments.mean,
        sd,
        system.values,
        np.empty((width, 0)),
        0,
        preparation,
        _correlation(moments.cross) if width <= WIDEST else None,
        Description(dataset.rows, dataset.gaps.astype(float), moments.low, moments.high),
        Reading(
            **{option: getattr(reading, option) for option in REPEATED_ON_NEW_DATA},
        ),
        dataset.first.units,
        dataset.label_names,
        dataset.side_names,
        decimal=dataset.schema.decimal,
    )
    study = Study(model, dataset)
    study.sample = sample
    study.remark(*notices)
    _settle(study, system, dataset.among(options.orient, "--orient"))
    if options.ranks or options.clusters or options.target:
        from pcacli.model import follow_on

        follow_on.add(study)
    return study


def _correlation(cross: Floats) -> Floats:
    roots = np.sqrt(cross.diagonal())
    correlation: Floats = (cross / np.outer(roots, roots)).clip(-1, 1)
    np.fill_diagonal(correlation, 1)
    return correlation


def _fit_matrix(inputs: Sequence[Input], reading: Reading, options: Fitting) -> Study:
    from pcacli.readers import read_matrix

    if len(inputs) > 1:
        raise UsageError("one-matrix")
    finder, columns, entries, rounding = read_matrix(inputs[0], reading)
    names, sd = tuple(finder.names.full[column] for column in columns), np.sqrt(entries.diagonal())
    if len(names) < 2:
        raise Error("too-few-indicators", file=finder.file, count=len(names), columns=names)
    scale = np.ones(len(sd)) if options.covariance else sd
    analysed = entries / np.outer(scale, scale)
    lowest = np.linalg.eigvalsh(analysed)[0]
    # No eigenvalue moves further than the rounding of one row's entries adds up to.
    if lowest < -rounding * np.sum(1 / scale**2):
        raise Error("matrix-impossible", file=finder.file, value=f"{lowest:.4g}")
    system = eigen.decompose_matrix(analysed, len(sd))
    mean = np.full(len(sd), np.nan)
    model = Model(
        names, options, options.from_matrix, mean, sd, system.values, np.empty((len(sd), 0)), 0, Preparation()
    )
    study = Study(replace(model, correlation=_correlation(entries)), origin=finder.file)
    study.matrix_reading = reading
    if lowest < -1e-12 * system.values[0]:
        study.remark(notice("matrix-rounded", value=f"{lowest:.2g}"))
    if not options.covariance and not np.allclose(sd, 1):
        study.remark(notice("matrix-standardized"))
    _settle(study, system, finder.among(columns, options.orient, "--orient"))
    return study


def _settle(study: Study, system: eigen.Eigensystem, orient: list[int]) -> None:
    """Choose the components, sign them and rotate them."""
    model, study.eigensystem = study.model, system
    options, kept = model.options, _how_many(study, most=min(model.rows - 1, system.count))
    if len(orient) > kept:
        raise UsageError("orient-too-many", count=len(orient), kept=kept)
    vectors = system.vectors(None if model.width <= WIDEST_SAVED_WHOLE else kept)
    vectors = vectors * eigen.signs(vectors, options.sign, orient)
    study.model = model = replace(model, eigenvectors=vectors, kept=kept, oriented=tuple(orient))
    if not options.rotate:
        return
    if kept == 1:
        study.remark(notice("nothing-to-rotate"))
    elif kept > model.rank:
        raise UsageError("rotate-null", rank=model.rank)
    else:
        loadings = model.vectors * model.roots
        axes = rotation.rotate(loadings, options.rotate, options.seed)
        pattern = model.as_correlations(rotation.pattern(loadings, axes))
        shares = (rotation.explained(loadings, axes) / model.eigenvalues.sum()).round(8)
        order = np.lexsort((np.abs(pattern).round(6).argmax(axis=0), -shares))
        study.model = replace(
            model, axes=axes[:, order] * eigen.signs(pattern[:, order].round(10), options.sign, orient)
        )


def _how_many(study: Study, most: int) -> int:
    model, values = study.model, study.model.eigenvalues
    match rule := model.options.keep:
        case "all":
            return model.width
        case "econ":
            return most
        case "five":
            return min(5, most)
        case "kaiser":
            return retention.by_kaiser(values)
        case "parallel":
            return retention.by_parallel(values, parallel_thresholds(model))
        case "cv":
            from pcacli.model.follow_on import best_count

            return best_count(study)
        case _ if rule.endswith("%"):
            return retention.by_share(values, float(rule[:-1]) / 100)
    if int(rule) > most:
        raise UsageError("keep-too-many", count=rule, most=most, rows=model.rows, indicators=model.width)
    return int(rule)


def parallel_thresholds(model: Model) -> Floats:
    options = model.options
    return retention.parallel_thresholds(
        model.rows, (model.sd / model.scale) ** 2, not options.covariance, options.seed
    )
