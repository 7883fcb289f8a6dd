"""From a file or a frame to a `Dataset`. Other folders import nothing of the readers but what is named here."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from pcacli.readers.chunk import Chunk
from pcacli.readers.dataset import Dataset, read
from pcacli.readers.formats import Input
from pcacli.readers.limits import LARGEST
from pcacli.readers.opening import joined_file, sheet_names
from pcacli.readers.periods import DAYS_IN_A_YEAR, in_years
from pcacli.readers.request import Request
from pcacli.readers.schema import Kind, Schema
from pcacli.readers.source.source import Source, looks_like_model

# A plain fit needs none of these.
_LATER = {
    "group_inputs": "groups",
    "Matrix": "matrix",
    "read_matrix": "matrix",
    "Survey": "surveying",
    "survey": "surveying",
}

if TYPE_CHECKING:
    from pcacli.readers.groups import group_inputs
    from pcacli.readers.matrix import Matrix, read_matrix
    from pcacli.readers.surveying import Survey, survey
else:

    def __getattr__(name: str) -> Any:
        if name not in _LATER:
            raise AttributeError(name)
        return getattr(import_module(f"{__name__}.{_LATER[name]}"), name)


__all__ = [
    "DAYS_IN_A_YEAR",
    "LARGEST",
    "Chunk",
    "Dataset",
    "Input",
    "Kind",
    "Matrix",
    "Request",
    "Schema",
    "Source",
    "Survey",
    "group_inputs",
    "in_years",
    "joined_file",
    "looks_like_model",
    "read",
    "read_matrix",
    "sheet_names",
    "survey",
]
