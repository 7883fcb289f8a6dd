"""From a file or a frame to a `Dataset`. Other folders import nothing of the readers but what is named here."""

from pcacli.readers.cells import LARGEST
from pcacli.readers.chunk import Chunk
from pcacli.readers.dataset import Dataset, read
from pcacli.readers.matrix import Matrix, read_matrix
from pcacli.readers.opening import Input
from pcacli.readers.periods import in_years
from pcacli.readers.schema import Kind, Schema
from pcacli.readers.selection import Request
from pcacli.readers.source import Source, looks_like_model
from pcacli.readers.splitting import group_inputs, sheet_names

__all__ = [
    "LARGEST",
    "Chunk",
    "Dataset",
    "Input",
    "Kind",
    "Matrix",
    "Request",
    "Schema",
    "Source",
    "group_inputs",
    "in_years",
    "looks_like_model",
    "read",
    "read_matrix",
    "sheet_names",
]
