"""Fitting goes from inputs and options to a study. Every way into the program uses this one path."""

from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from functools import partial
from typing import Any

import numpy as np

from pcacli import progress
from pcacli.dataset.reader import Dataset, read
from pcacli.detect.request import Request
from pcacli.detect.schema import Kind, Schema
from pcacli.errors import Error, Notice, UsageError, notice
from pcacli.io.formats import Input
from pcacli.model.cross_validation import CrossValidator, held_out_spe
from pcacli.model.extraction import Decomposition, extract_components
from pcacli.model.model import MAX_MATRIX_FEATURES, MAX_SAVED_FEATURES, Clustering, Deferred, Model
from pcacli.model.ordinal import fit_polychoric
from pcacli.model.preparation import Preparation
from pcacli.model.projection import Ordinal, Projection
from pcacli.model.scaling import scale_from_moments, scale_from_sd
from pcacli.model.scored_rows import fitted_rows
from pcacli.model.steps.time_series import trend_notices
from pcacli.model.study import Fit, Study
from pcacli.model.summarizing import DataSummary, describe, summarize
from pcacli.options import OPTIONS, FitOptions, Options, ReadOptions, flag
from pcacli.stats import eigen, least_squares
from pcacli.stats.clustering import MAX_WARD_ROWS, Clusters, cluster, sort_clusters
from pcacli.stats.control_limits import MIN_HELD_OUT_ROWS
from pcacli.stats.moments import to_correlation

_COLUMN_OPTIONS = [name for name, option in OPTIONS.items() if option.names_column]
_REPEATED_OPTIONS = [name for name, option in OPTIONS.items() if option.repeated]


def fit(
    inputs: Sequence[Input], options: Options, supplied: Mapping[str, object] | None = None, for_report: bool = False
) -> Study:
    """Read the inputs and fit a model to them.

    `supplied` holds the values of options such as `group` that Python gives in place of a column.
    With `for_report`, a table that is surely a questionnaire is fitted as if `--as questionnaire` had been given.
    """
    if options.fitting.from_matrix:
        return _fit_matrix(inputs, options)
    request = _request(options.fitting, supplied or {})
    summary = read(inputs, options.reading, request, lambda dataset: summarize(dataset, options.fitting))
    try:
        return _fit_rows(summary, options, for_report)
    except Error as error:
        error.plan = error.plan or summary.dataset.plan_lines()
        raise


def _request(fitting: FitOptions, supplied: Mapping[str, object]) -> Request:
    specs = {name: getattr(fitting, name) for name in _COLUMN_OPTIONS if name not in supplied}
    return Request(
        side={name: value if isinstance(value, tuple) else (value,) for name, value in specs.items() if value},
        # Zeros may make a column vary, and a constant part still counts in its row's sum.
        keep_constants=fitting.missing == "zero" or bool(fitting.normalize),
        keep_sparse=fitting.missing == "zero",
        revisited=bool(fitting.ranks or fitting.clusters or fitting.target or fitting.bootstrap or fitting.prepares),
        supplied=supplied,
    )


def _fit_rows(summary: DataSummary, options: Options, for_report: bool) -> Study:
    dataset = summary.dataset
    is_questionnaire = Kind.QUESTIONNAIRE in dataset.schema.kinds
    is_stated = options.reading.as_ == "questionnaire"
    defaults = options.questionnaire_defaults() if is_stated or (is_questionnaire and for_report) else {}
    fitting = _adapt_options(replace(options.fitting, **defaults), summary)

    decomposition, orient = _decompose(summary, fitting), _orient_indices(summary, fitting)
    validator = CrossValidator(dataset, decomposition, fitting) if fitting.target else None
    n_components = validator.best_count() if validator and fitting.keep == "cv" else None
    projection = _drop_unused_rotation(extract_components(decomposition, fitting, orient, n_components), defaults)
    clusters = _cluster_scores(projection, dataset) if fitting.clusters else None
    is_wide = MIN_HELD_OUT_ROWS <= projection.n_samples < projection.n_features
    model = Model(
        **_fields(projection),
        schema=dataset.schema,
        reading=ReadOptions(**{name: getattr(options.reading, name) for name in _REPEATED_OPTIONS}),
        correlation=decomposition.correlation,
        description=describe(summary, fitting),
        composite_range=_composite_range(projection, dataset) if fitting.ranks else None,
        clustering=Clustering(clusters.centres, clusters.silhouette) if clusters else None,
        regression=_regress(projection, validator) if validator else None,
        held_out_spe=Deferred(partial(held_out_spe, projection, dataset)) if is_wide else None,
    )

    notices = [notice("polychoric-smoothed")] if model.ordinal and model.ordinal.is_smoothed else []
    if is_questionnaire and not is_stated:
        notices += _questionnaire_notices(options, model.options, for_report)
    if Kind.SERIES in dataset.schema.kinds:
        notices += trend_notices(summary.first_rows, summary.first_periods, fitting)
    details = Fit(options.reading, decomposition.system, clusters, summary.first_rows, summary.losses, notices)
    return Study(model, options.display, dataset, details)


def _adapt_options(fitting: FitOptions, summary: DataSummary) -> FitOptions:
    """Settle the options that depend on the data."""
    side_names, moments = summary.dataset.side_names, summary.moments
    if "weights" in side_names and not fitting.weights:  # An SPSS file may name its own weight.
        fitting = replace(fitting, weights=side_names["weights"][0])
    if fitting.keep == "all" and len(moments.mean) > MAX_MATRIX_FEATURES and moments.square is None:
        if fitting.like != "matlab":
            raise UsageError("too-wide-for-all", most=MAX_MATRIX_FEATURES)
        fitting = replace(fitting, keep="econ")
    return fitting


def _decompose(summary: DataSummary, fitting: FitOptions) -> Decomposition:
    preparation, moments, ddof = summary.preparation, summary.moments, fitting.ddof
    n_features, scale = len(moments.mean), scale_from_moments(moments, fitting, preparation.levels)
    if fitting.polychoric:
        correlation, shares, is_smoothed = fit_polychoric(summary)
        ordinal = Ordinal(to_correlation(moments.cross), shares, is_smoothed)
        system = eigen.decompose_matrix(correlation, n_features)
        return Decomposition(
            preparation, moments.count, moments.mean, moments.sd(ddof), scale, system, correlation, ordinal
        )
    system = eigen.decompose(moments, scale, ddof, complete=n_features <= MAX_SAVED_FEATURES or fitting.keep == "all")
    pearson = to_correlation(moments.cross) if n_features <= MAX_MATRIX_FEATURES else None
    return Decomposition(preparation, moments.count, moments.mean, moments.sd(ddof), scale, system, pearson)


def _orient_indices(summary: DataSummary, fitting: FitOptions) -> list[int]:
    """Return the indices, among the prepared indicators, of those that --orient names. They may be levels."""
    dataset, names = summary.dataset, summary.preparation.names
    chosen: list[str] = []
    for spec in fitting.orient:
        chosen += (
            [spec]
            if spec in names
            else [dataset.names[index] for index in dataset.indicator_indices([spec], "--orient")]
        )
    if dropped := [name for name in chosen if name not in names]:
        raise UsageError("orient-not-in-top", name=dropped[0])
    return [names.index(name) for name in chosen]


def _drop_unused_rotation(projection: Projection, defaults: Mapping[str, object]) -> Projection:
    """One component cannot be rotated, which is worth a notice only if the user asked for the rotation."""
    if "rotate" in defaults and not projection.is_rotated:
        return replace(projection, options=replace(projection.options, rotate=""))
    return projection


def _questionnaire_notices(options: Options, used: FitOptions, for_report: bool) -> list[Notice]:
    """Say what a report has assumed, or tell the user of a plain fit how to find the scales."""
    defaults = options.questionnaire_defaults()
    if for_report and defaults:
        words = " ".join(f"{OPTIONS[name].short or flag(name)} {getattr(used, name) or 'none'}" for name in defaults)
        return [Notice("questionnaire-assumed", {"options": words}, kind="plan")]
    return [Notice("questionnaire-option", {}, kind="advice")] if "rotate" in defaults else []


def _composite_range(projection: Projection, dataset: Dataset) -> tuple[float, float]:
    ends = [end(rows.composite) for rows in fitted_rows(projection, dataset) for end in (np.min, np.max)]
    return float(min(ends)), float(max(ends))


def _cluster_scores(projection: Projection, dataset: Dataset) -> Clusters:
    options, max_clusters = projection.options, min(projection.n_samples, MAX_WARD_ROWS)
    n_clusters = None if options.clusters == "auto" else int(options.clusters)
    if n_clusters and n_clusters > max_clusters:
        raise UsageError("too-many-clusters", count=n_clusters, rows=projection.n_samples, most=max_clusters)
    progress.report("progress.clustering", None)
    scores = np.concatenate([rows.scores for rows in fitted_rows(projection, dataset)])
    clusters = cluster(scores, n_clusters, options.seed)
    if options.ranks or Kind.PANEL in dataset.schema.kinds:  # A panel's report ranks its rows unasked.
        return sort_clusters(clusters, clusters.centres @ projection.composite_weights)
    return clusters


def _regress(projection: Projection, validator: CrossValidator) -> least_squares.Regression:
    joint = validator.joint
    on_scores = least_squares.regress(joint, projection.unscaled_coefficients, projection.mean, validator.curve)
    return on_scores._replace(
        direct=least_squares.ordinary_least_squares(joint) if projection.n_features <= MAX_MATRIX_FEATURES else None
    )


def _fields(projection: Projection) -> dict[str, Any]:
    return {field.name: getattr(projection, field.name) for field in fields(projection)}


def _fit_matrix(inputs: Sequence[Input], options: Options) -> Study:
    from pcacli.dataset.matrix import read_matrix

    if len(inputs) > 1:
        raise UsageError("one-matrix")
    defaults = options.questionnaire_defaults() if options.reading.as_ == "questionnaire" else {}
    matrix, fitting = read_matrix(inputs[0], options.reading), replace(options.fitting, **defaults)
    names, sd = matrix.names, np.sqrt(matrix.entries.diagonal())
    if len(names) < 2:
        raise Error("too-few-indicators", file=matrix.file, count=len(names), columns=names)
    scale = scale_from_sd(sd, fitting)
    scaled = matrix.entries / np.outer(scale, scale)
    values = np.linalg.eigvalsh(scaled)
    # No eigenvalue moves further than the rounding of one row's entries adds up to.
    if values[0] < -matrix.rounding * np.sum(1 / scale**2):
        raise Error("matrix-impossible", file=matrix.file, value=float(values[0]))
    notices = []
    if values[0] < -1e-12 * values[-1]:
        notices.append(notice("matrix-rounded", value=float(values[0])))
    system, unknown_mean = eigen.decompose_matrix(scaled, len(sd)), np.full(len(sd), np.nan)
    correlation = to_correlation(matrix.entries)
    decomposition = Decomposition(Preparation(names), fitting.from_matrix, unknown_mean, sd, scale, system, correlation)
    projection = extract_components(decomposition, fitting, matrix.indicator_indices(fitting.orient, "--orient"))
    projection = _drop_unused_rotation(projection, defaults)
    model = Model(**_fields(projection), schema=Schema(names), reading=ReadOptions(), correlation=correlation)
    if model.is_standardized and not np.allclose(sd, 1):
        notices.append(notice("matrix-standardized"))
    return Study(model, options.display, None, Fit(options.reading, system, notices=notices), origin=matrix.file)
