"""The one fitting path: from inputs and options to a study."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, replace
from typing import Any

import numpy as np

from pcacli.arrays import Floats
from pcacli.dataset.reader import Dataset, read
from pcacli.detect.request import Request
from pcacli.detect.schema import Kind, Schema
from pcacli.errors import Error, UsageError, notice
from pcacli.io.formats import Input
from pcacli.model.extraction import Decomposed, extracted
from pcacli.model.measuring import Measured, describe, measure
from pcacli.model.model import WIDEST, WIDEST_SAVED_WHOLE, Deferred, Model
from pcacli.model.preparation import Preparation
from pcacli.model.projection import Ordinal, Projection
from pcacli.model.scaling import scale_for, scale_of
from pcacli.model.study import Fit, Study
from pcacli.options import OPTIONS, FitOptions, Options, ReadOptions, flag
from pcacli.stats import eigen
from pcacli.stats.limits import MIN_HELD_OUT_ROWS, SpeMoments

_SIDE_OPTIONS = [name for name, option in OPTIONS.items() if option.names_column]
_REPEATED_OPTIONS = [name for name, option in OPTIONS.items() if option.repeated]


def fit(
    inputs: Sequence[Input], options: Options, supplied: Mapping[str, object] | None = None, for_report: bool = False
) -> Study:
    """Read the inputs and fit a model to them.

    `supplied` holds the values of options such as `group` that Python gives in place of a column.
    With `for_report`, a table that is surely a questionnaire is fitted as if `--as questionnaire` had been given.
    """
    fitting = options.fitting
    if fitting.from_matrix:
        return _fit_matrix(inputs, options)
    request = _request(fitting, supplied or {})
    measured = read(inputs, options.reading, request, lambda dataset: measure(dataset, fitting))
    try:
        return _fit_measured(measured, options, for_report)
    except Error as error:
        error.plan = error.plan or measured.dataset.plan_lines()
        raise


def _fit_measured(measured: Measured, options: Options, for_report: bool) -> Study:
    fitting = options.fitting
    dataset, preparation, moments = measured.dataset, measured.preparation, measured.moments
    if "weights" in dataset.side_names and not fitting.weights:  # An SPSS file may name its own weight.
        fitting = replace(fitting, weights=dataset.side_names["weights"][0])
    width = len(moments.mean)
    is_questionnaire = Kind.QUESTIONNAIRE in dataset.schema.kinds
    is_stated = options.reading.as_ == "questionnaire"
    defaults = options.questionnaire_defaults() if is_stated or (is_questionnaire and for_report) else {}
    fitting = replace(fitting, **defaults)
    if fitting.keep == "all" and width > WIDEST and moments.square is None:
        if fitting.like != "matlab":
            raise UsageError("too-wide-for-all", most=WIDEST)
        fitting = replace(fitting, keep="econ")
    scale = scale_of(moments, fitting, fitting.ddof, preparation.levels)
    correlation, ordinal, notices = _correlation(moments.cross) if width <= WIDEST else None, None, []
    if fitting.polychoric:
        from pcacli.model.ordinal import fit_polychoric

        correlation, shares, is_smoothed = fit_polychoric(measured)
        ordinal = Ordinal(_correlation(moments.cross), shares, is_smoothed)
        system = eigen.decompose_matrix(correlation, width)
        if is_smoothed:
            notices.append(notice("polychoric-smoothed"))
    else:
        system = eigen.decompose(moments, scale, fitting.ddof, width <= WIDEST_SAVED_WHOLE or fitting.keep == "all")
    found = Decomposed(preparation, moments.count, moments.mean, moments.sd(fitting.ddof), scale, system, ordinal)
    orient = _oriented(measured, fitting)
    if fitting.ranks or fitting.clusters or fitting.target:
        from pcacli.model.follow_on import extracted_with_follow_on

        projection, follow_on, clusters = extracted_with_follow_on(dataset, found, fitting, orient)
    else:
        projection, follow_on, clusters = extracted(found, fitting, orient), {}, None
    projection = _without_unused_rotation(projection, defaults)
    if defaults and not is_stated:
        notices.append(
            notice("questionnaire-assumed", options=_as_typed(defaults, projection.options))._replace(kind="plan")
        )
    elif is_questionnaire and not is_stated and "rotate" in options.questionnaire_defaults():
        notices.append(notice("questionnaire-option")._replace(kind="advice"))
    if Kind.SERIES in dataset.schema.kinds:
        from pcacli.model.steps.time_order import trend_notices

        notices += trend_notices(measured.first_rows, measured.first_periods, fitting)
    model = Model(
        **_parts(projection),
        **follow_on,
        schema=dataset.schema,
        reading=ReadOptions(**{name: getattr(options.reading, name) for name in _REPEATED_OPTIONS}),
        correlation=correlation,
        description=describe(measured, fitting),
        held_out_spe=_deferred_spe(projection, dataset),
    )
    made = Fit(options.reading, system, clusters, measured.first_rows, measured.losses, notices)
    return Study(model, options.display, dataset, made)


def _deferred_spe(projection: Projection, dataset: Dataset) -> Deferred[SpeMoments] | None:
    if not MIN_HELD_OUT_ROWS <= projection.rows < projection.width:
        return None

    def compute() -> SpeMoments:
        from pcacli.model.validation import held_out_spe

        return held_out_spe(projection, dataset)

    return Deferred(compute)


def _without_unused_rotation(projection: Projection, defaults: Mapping[str, object]) -> Projection:
    """One component cannot be rotated, which is worth a notice only if the user asked for the rotation."""
    if "rotate" in defaults and not projection.is_rotated:
        return replace(projection, options=replace(projection.options, rotate=""))
    return projection


def _as_typed(names: Iterable[str], options: FitOptions) -> str:
    return " ".join(f"{OPTIONS[name].short or flag(name)} {getattr(options, name) or 'none'}" for name in names)


def _request(fitting: FitOptions, supplied: Mapping[str, object]) -> Request:
    given = {name: getattr(fitting, name) for name in _SIDE_OPTIONS if name not in supplied}
    return Request(
        side={name: value if isinstance(value, tuple) else (value,) for name, value in given.items() if value},
        # Zeros may make a column vary, and a constant part still counts in its row's sum.
        keep_constants=fitting.missing == "zero" or bool(fitting.normalize),
        revisited=bool(fitting.ranks or fitting.clusters or fitting.target or fitting.bootstrap or fitting.prepares),
        supplied=supplied,
    )


def _oriented(measured: Measured, fitting: FitOptions) -> list[int]:
    """The places of --orient's indicators, which may be levels of a category, among the prepared ones."""
    dataset, names = measured.dataset, measured.preparation.names
    found: list[str] = []
    for spec in fitting.orient:
        found += [spec] if spec in names else [dataset.names[place] for place in dataset.among([spec], "--orient")]
    if dropped := [name for name in found if name not in names]:
        raise UsageError("orient-not-in-top", name=dropped[0])
    return [names.index(name) for name in found]


def _parts(projection: Projection) -> dict[str, Any]:
    return {each.name: getattr(projection, each.name) for each in fields(projection)}


def _correlation(cross: Floats) -> Floats:
    roots = np.sqrt(cross.diagonal())
    correlation: Floats = (cross / np.outer(roots, roots)).clip(-1, 1)
    np.fill_diagonal(correlation, 1)
    return correlation


def _fit_matrix(inputs: Sequence[Input], options: Options) -> Study:
    from pcacli.dataset.matrix import read_matrix

    if len(inputs) > 1:
        raise UsageError("one-matrix")
    defaults = options.questionnaire_defaults() if options.reading.as_ == "questionnaire" else {}
    matrix, fitting = read_matrix(inputs[0], options.reading), replace(options.fitting, **defaults)
    names, sd = matrix.names, np.sqrt(matrix.entries.diagonal())
    if len(names) < 2:
        raise Error("too-few-indicators", file=matrix.file, count=len(names), columns=names)
    scale = scale_for(sd, fitting)
    analysed = matrix.entries / np.outer(scale, scale)
    values = np.linalg.eigvalsh(analysed)
    # No eigenvalue moves further than the rounding of one row's entries adds up to.
    if values[0] < -matrix.rounding * np.sum(1 / scale**2):
        raise Error("matrix-impossible", file=matrix.file, value=float(values[0]))
    notices = []
    if values[0] < -1e-12 * values[-1]:
        notices.append(notice("matrix-rounded", value=float(values[0])))
    system = eigen.decompose_matrix(analysed, len(sd))
    found = Decomposed(Preparation(names), fitting.from_matrix, np.full(len(sd), np.nan), sd, scale, system)
    projection = extracted(found, fitting, matrix.among(fitting.orient, "--orient"))
    model = Model(
        **_parts(_without_unused_rotation(projection, defaults)),
        schema=Schema(names),
        reading=ReadOptions(),
        correlation=_correlation(matrix.entries),
    )
    if model.is_standardized and not np.allclose(sd, 1):
        notices.append(notice("matrix-standardized"))
    return Study(model, options.display, None, Fit(options.reading, system, notices=notices), origin=matrix.file)
