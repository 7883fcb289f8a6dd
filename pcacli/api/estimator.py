"""pcacli as a scikit-learn transformer. Nothing else imports scikit-learn."""

from __future__ import annotations

import inspect
import warnings
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd

try:
    from sklearn.base import BaseEstimator, TransformerMixin
    from sklearn.utils.validation import _check_feature_names_in, check_is_fitted, validate_data
except ImportError as failure:
    raise ImportError('pcacli.PCA needs scikit-learn 1.6 or newer: pip install "scikit-learn>=1.6"') from failure

from pcacli import pipeline
from pcacli.api.inputs import DEFAULT_OPTIONS
from pcacli.api.result import Result, fit_study
from pcacli.arrays import Array, Floats, Texts
from pcacli.errors import UsageError
from pcacli.i18n import use_language
from pcacli.model.steps.categories import Categories
from pcacli.model.study import Study
from pcacli.options import FitOptions, ReadOptions, options_of

# In scikit-learn, the rows of X are the samples and its columns are the features. These options would change that.
_UNSUPPORTED = {"as_", "transpose", "pivot", "join", "from_matrix"}
_PARAMETERS = sorted(
    {*options_of(ReadOptions), *options_of(FitOptions), "n_components", "correlation", "lang"} - _UNSUPPORTED
)


class PCA(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """A transformer that takes the options of `pcacli.fit`, and `n_components` as another name for `keep`.

    It guesses nothing: every row is data, and every numeric column that varies is used. After a fit, `result_` has
    every table, figure and report.
    """

    result_: Result

    def __init__(self, n_components: float | None = None, **options: object) -> None:
        if unknown := options.keys() - set(_PARAMETERS):
            name = min(unknown)
            raise UsageError("option-not-here" if name in _UNSUPPORTED else "unknown-option", name=name)
        for name in _PARAMETERS:
            setattr(self, name, options.get(name))
        self.n_components = n_components

    # scikit-learn finds an estimator's parameters in this signature.
    __init__.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
        [
            inspect.Parameter("self", inspect.Parameter.POSITIONAL_ONLY),
            *(inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None) for name in _PARAMETERS),
        ]
    )

    def fit(self, X: Any, y: Any = None) -> PCA:
        """Fit the components. `y` is used only by `keep="cv"`, which predicts it."""
        options = {name: value for name in _PARAMETERS if (value := getattr(self, name)) is not None}
        if "n_components" in options:
            if "keep" in options:
                raise UsageError("options-conflict", first="n_components", second="keep")
            options["keep"] = _keep_rule(options.pop("n_components"))
        if options.get("keep") == "cv" and y is not None:
            options.setdefault("target", np.asarray(y))
        frame = self._validated_frame(X, reset=True)
        self._study = fit_study(frame, options | {"as_": "plain"})
        self.result_ = Result(self._study)
        self._column_names = frame.columns
        self._match_columns(frame)
        self._set_attributes()
        return self

    def transform(self, X: Any) -> Floats:
        """Return the scores. A row with gaps or with an unseen category gets NaN."""

        def compute_scores(study: Study) -> Floats:
            scores = np.concatenate([rows.scores for rows in study.rows()])
            if study.losses.unseen:
                message = next(notice.message for notice in pipeline.notices(study) if notice.code == "unseen-levels")
                warnings.warn(message, stacklevel=2)
            return scores

        check_is_fitted(self)
        frame = self._validated_frame(X, reset=False)
        with use_language(self._study.display.lang):
            _, options = self._study.model.merge_options(DEFAULT_OPTIONS)
            return pipeline.score_new_rows(self._study, [frame], options, compute_scores)

    def inverse_transform(self, X: Any) -> Array:
        """Rebuild every input column, in the input's order.

        A numeric column that the model does not use gets its mean, and a categorical column gets its likeliest level.
        """
        check_is_fitted(self)
        rebuilt = self.result_.inverse_transform(_as_pandas(X)).to_numpy()
        n_numeric = len(self._used_columns)
        columns = np.tile(self._unused_means, (len(rebuilt), 1))
        columns[:, self._used_columns] = rebuilt[:, :n_numeric]
        if not self._levels:
            return columns
        mixed, start = columns.astype(object), n_numeric
        for column, levels in self._levels.items():
            shares = rebuilt[:, start : start + len(levels)]
            mixed[:, column] = np.where(np.isnan(shares[:, 0]), np.array(None), levels[shares.argmax(axis=1)])
            start += len(levels)
        return mixed

    def get_feature_names_out(self, input_features: Any = None) -> Texts:
        check_is_fitted(self)
        _check_feature_names_in(self, input_features, generate_names=False)
        return np.array(self._study.model.components, object)

    def _validated_frame(self, X: Any, reset: bool) -> pd.DataFrame:
        """Return X as a pandas frame. As in scikit-learn, columns are matched by position once their names agree."""
        X = _as_pandas(X)
        if isinstance(X, pd.DataFrame):
            frame: pd.DataFrame = validate_data(self, X, reset=reset, skip_check_array=True)
            if reset or frame.columns.equals(self._column_names):
                return frame
            return frame.set_axis(self._column_names, axis="columns")
        minimum = 2 if reset else 1
        limits = {"ensure_min_samples": minimum, "ensure_min_features": minimum}
        dtype = object if not reset and self._levels else float
        array = validate_data(self, X, reset=reset, dtype=dtype, ensure_all_finite="allow-nan", **limits)
        names = [f"X{number + 1}" for number in range(array.shape[1])] if reset else self._column_names
        return pd.DataFrame(array, columns=names, copy=False)

    def _match_columns(self, frame: pd.DataFrame) -> None:
        """Find the input column behind each of the model's indicators, and the means of the other columns."""
        preparation = self._study.model.preparation
        index_of = self._study.data.column_index
        self._used_columns = [index_of(preparation.inputs[source]) for source in preparation.sources]
        self._levels: dict[int, Array] = {}
        if categories := preparation.step(Categories):
            self._levels = {index_of(name): np.array(levels, object) for name, levels in categories.levels.items()}
        self._unused_means = np.full(frame.shape[1], np.nan)
        for index in set(range(frame.shape[1])) - set(self._used_columns):
            column = frame.iloc[:, index].dropna()
            if len(column) and pd.api.types.is_numeric_dtype(column):
                # The clipping gives a constant back exactly.
                self._unused_means[index] = np.clip(column.mean(), column.min(), column.max())

    def _set_attributes(self) -> None:
        """Set scikit-learn's attributes, with an entry for each input column and then for each category's level."""
        model = self._study.model
        n_inputs, n_levels = len(self._unused_means), model.preparation.levels
        positions = [*self._used_columns, *range(n_inputs, n_inputs + n_levels)]
        self.n_components_ = model.n_components
        self.explained_variance_ = model.variances.copy()
        self.explained_variance_ratio_ = model.shares
        self.mean_ = np.concatenate([self._unused_means, np.zeros(n_levels)])
        self.mean_[positions] = model.mean
        self.components_ = np.zeros((model.n_components, n_inputs + n_levels))
        self.components_[:, positions] = (model.coefficients if model.is_rotated else model.vectors).T

    def __sklearn_is_fitted__(self) -> bool:
        """Tell scikit-learn whether a fit was made. By its own rule, the option `except_` would look like a result."""
        return hasattr(self, "result_")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


def _keep_rule(n_components: object) -> object:
    """Translate scikit-learn's share of the variance, such as 0.85, into a percentage."""
    if isinstance(n_components, Real) and not isinstance(n_components, Integral):
        return f"{100 * float(n_components):.12g}%"
    return n_components


def _as_pandas(X: Any) -> Any:
    """Convert a polars frame, without the pyarrow that its own `to_pandas` needs."""
    if not hasattr(X, "get_columns"):
        return X
    return pd.DataFrame({column.name: column.to_numpy() for column in X.get_columns()})
