"""Principal component analysis of a spreadsheet. See `fit`, `load` and `PCA`."""

from importlib import import_module
from typing import TYPE_CHECKING

from pcacli.errors import Error
from pcacli.version import VERSION as __version__

if TYPE_CHECKING:
    from pcacli.api.estimator import PCA as PCA
    from pcacli.api.result import Result, fit, load

# PCA is left out, so that `import *` works without scikit-learn.
__all__ = ["Error", "Result", "__version__", "fit", "load"]
_MODULES = {"Result": "result", "fit": "result", "load": "result", "PCA": "estimator"}


def __getattr__(name: str) -> object:
    """The API is imported on first use, so that the command line starts without it."""
    if name not in _MODULES:
        raise AttributeError(name)
    value = globals()[name] = getattr(import_module(f"pcacli.api.{_MODULES[name]}"), name)
    return value
