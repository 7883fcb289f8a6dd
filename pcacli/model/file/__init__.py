"""Model files: versioned JSON, which docs/model-format.md describes."""

from pcacli.model.file.reading import load
from pcacli.model.file.writing import FORMAT_VERSION, dumps

__all__ = ["FORMAT_VERSION", "dumps", "load"]
