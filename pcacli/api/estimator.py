"""pcacli as a scikit-learn transformer. Nothing else imports scikit-learn."""

from __future__ import annotations

import inspect
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from pcacli.api.result import Result, fit
from pcacli.arrays import Floats, Texts
from pcacli.errors import UsageError
from pcacli.options import FitOptions, ReadOptions, declared

_OPTIONS = (*declared(ReadOptions), *declared(FitOptions), "correlation", "lang")


class PCA(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Takes the options of `pcacli.fit`. Once it is fitted, `result_` has every table, figure and report.

    Every row comes out of `transform`, with NaN if gaps leave it no scores. `keep="cv"` predicts `y`.
    """

    result_: Result

    def __init__(self, **options: object) -> None:
        if unknown := options.keys() - {*_OPTIONS}:
            raise UsageError("unknown-option", name=min(unknown))
        for name in _OPTIONS:
            setattr(self, name, options.get(name))

    # scikit-learn finds an estimator's parameters in this signature.
    __init__.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
        [
            inspect.Parameter("self", inspect.Parameter.POSITIONAL_ONLY),
            *(inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None) for name in _OPTIONS),
        ]
    )

    def fit(self, X: Any, y: Any = None) -> PCA:
        options = {name: value for name, value in self.get_params().items() if value is not None}
        if options.get("keep") == "cv" and y is not None:
            options.setdefault("target", np.asarray(y))
        data = self._checked(X, reset=True)
        if isinstance(data, np.ndarray):  # whoever hands in a bare array means all of it
            options = {"cols": ":", "keep_totals": True} | options
        self.result_ = fit(data, **options)
        self._places = list(getattr(data, "columns", [f"X{number + 1}" for number in range(data.shape[1])]))
        self._components = list(self.result_["score-coefficients"].columns)
        return self

    def transform(self, X: Any) -> Floats:
        check_is_fitted(self)
        data = self._checked(X, reset=False)
        if isinstance(data, np.ndarray) or not hasattr(self, "feature_names_in_"):  # then columns go by their places
            import pandas as pd

            names = getattr(self, "feature_names_in_", self._places)
            data = np.asarray(data)
            data = pd.DataFrame(data, columns=names, copy=False)
        scores = self.result_.transform(data, keep_totals=True)
        return np.asarray(scores if scores.shape[1] == len(self._components) else scores[self._components], float)

    def inverse_transform(self, X: Any) -> Floats:
        check_is_fitted(self)
        return self.result_.inverse_transform(X).to_numpy()

    def get_feature_names_out(self, input_features: Any = None) -> Texts:
        from sklearn.utils.validation import _check_feature_names_in

        check_is_fitted(self)
        _check_feature_names_in(self, input_features, generate_names=False)
        return np.array(self._components, object)

    def _checked(self, X: Any, reset: bool) -> Any:
        """A DataFrame stays one, since its names and its columns of text mean something."""
        if hasattr(X, "iloc") and X.ndim == 2:
            return validate_data(self, X, reset=reset, skip_check_array=True)
        fewest = 2 if reset else 1
        return validate_data(
            self,
            X,
            reset=reset,
            dtype=float,
            ensure_all_finite="allow-nan",
            ensure_min_samples=fewest,
            ensure_min_features=fewest,
        )

    def __sklearn_is_fitted__(self) -> bool:
        """The option `except_` looks like something fitted."""
        return hasattr(self, "result_")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags
