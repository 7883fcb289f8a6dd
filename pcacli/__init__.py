"""Principal component analysis of a spreadsheet. See `fit` and `load`."""

from typing import TYPE_CHECKING

from pcacli.errors import Error
from pcacli.version import VERSION as __version__

if TYPE_CHECKING:
    from pcacli.api.result import Result, fit, load

__all__ = ["Error", "Result", "__version__", "fit", "load"]


def __getattr__(name: str) -> object:
    """The API is imported on first use, so that the command line starts without it."""
    if name not in __all__:
        raise AttributeError(name)
    from pcacli.api import result

    return getattr(result, name)
