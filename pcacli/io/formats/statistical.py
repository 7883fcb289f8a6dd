"""Parquet, SPSS, Stata and MATLAB files."""

import io
import json
import struct
import warnings
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from pcacli.arrays import Array
from pcacli.errors import Error
from pcacli.io.cells.sheet import Sheet, SheetEntry
from pcacli.io.encoding import detect_encoding, encoding_notices
from pcacli.io.formats import dataframes
from pcacli.io.source import Source
from pcacli.options import ReadOptions

_UNNAMED_INDEX = "__index_level_"
_BYTE_FOR_BYTE = "iso-8859-1"
# These describe an SPSS file's header and dictionary, as the PSPP Developers Guide does.
_LAYOUT_CODE_OFFSET, _WEIGHT_INDEX_OFFSET, _HEADER_BYTES, _VARIABLE_BYTES = 64, 76, 176, 32
_MACHINE_RECORD, _ENCODING_RECORD = (7, 3, 4, 8), (7, 20, 1)
_PLACEHOLDER_CODE_PAGES = (0, 2, 3)


def list_sheets(source: Source, reading: ReadOptions) -> list[SheetEntry]:
    with source.failing_as("damaged", BaseException), warnings.catch_warnings(action="ignore"):
        if source.format == "matlab":
            return _matlab_sheets(source, reading)
        sheet = _read_parquet(source, reading) if source.format == "parquet" else _read_spss_or_stata(source, reading)
    return [SheetEntry("", lambda: sheet)]


def _read_parquet(source: Source, reading: ReadOptions) -> Sheet:
    import polars as pl

    file = source.path or source.read_bytes()
    guard = partial(source.failing_as, "damaged", BaseException)
    sheet = dataframes.from_polars(pl.scan_parquet(file, glob=False), reading, guard)
    with source.content.open() as opened:
        index = json.loads(pl.read_parquet_metadata(source.path or opened).get("pandas", "{}")).get("index_columns", ())
    stored = list(sheet.names or ())
    row_names = tuple(column for column, name in enumerate(stored) if name in index or name.startswith(_UNNAMED_INDEX))
    names = ["" if name.startswith(_UNNAMED_INDEX) else name for name in stored]
    return sheet.apply(lambda plain: plain._replace(names=names, row_names=row_names))


def _read_spss_or_stata(source: Source, reading: ReadOptions) -> Sheet:
    """Read an SPSS or Stata file, with the labels of its variables and of their values."""
    import pyreadstat

    content, is_spss = source.read_bytes(), source.format == "spss"

    def read(encoding: str | None) -> tuple[dict[str, Any], Any]:
        reader = pyreadstat.read_sav if is_spss else pyreadstat.read_dta
        try:
            columns, metadata = reader(io.BytesIO(content), encoding=encoding, output_format="dict")
        except (pyreadstat.ReadstatError, UnicodeError) as failure:
            if isinstance(failure, UnicodeError) or "encoding" in str(failure) or "character set" in str(failure):
                raise Error("bad-encoding", file=source.name, reason=str(failure)) from None
            raise
        return columns, metadata

    detected = None
    if reading.encoding or (_spss_states_encoding(content) if is_spss else _stata_is_unicode(content)):
        columns, metadata = read(reading.encoding or None)
    else:
        columns, metadata = read(_BYTE_FOR_BYTE)
        if sample := "\n".join(dict.fromkeys(_non_ascii_texts(columns, metadata))):
            if not (detected := detect_encoding(sample.encode(_BYTE_FOR_BYTE))):
                raise Error("not-text", file=source.name)
            columns, metadata = read(detected)
    names, labels, value_labels = list(columns), metadata.column_names_to_labels, metadata.variable_value_labels
    return dataframes.from_arrays(
        [_to_array(cells) for cells in columns.values()],
        names,
        reading,
        wordings={column: labels[name] for column, name in enumerate(names) if labels[name]},
        value_labels={column: value_labels[name] for column, name in enumerate(names) if value_labels.get(name)},
        weight_column=_spss_weight_column(content, metadata) if is_spss else None,
        notices=encoding_notices(detected) if detected else (),
    )


def _non_ascii_texts(columns: dict[str, Any], metadata: Any) -> Iterator[str]:
    groups = [columns, metadata.column_labels, *(labels.values() for labels in metadata.value_labels.values())]
    groups += [cells for name, cells in columns.items() if metadata.readstat_variable_types[name] == "string"]
    return (text for group in groups for text in group if text and not text.isascii())


def _stata_is_unicode(content: bytes) -> bool:
    """Stata has written UTF-8 since format 118. Before that it wrote the computer's own encoding."""
    return content.startswith(b"<stata_dta>") and not content.startswith(b"<stata_dta><header><release>117")


def _spss_byte_order(content: bytes) -> str:
    return "<" if content[_LAYOUT_CODE_OFFSET] else ">"


def _spss_states_encoding(content: bytes) -> bool:
    """Old versions of SPSS wrote a placeholder for the code page, whatever the encoding was."""
    order = _spss_byte_order(content)
    if struct.pack(f"{order}3i", *_ENCODING_RECORD) in content:
        return True
    machine_record = content.find(struct.pack(f"{order}4i", *_MACHINE_RECORD))
    if machine_record < 0:
        return False
    *_, code_page = struct.unpack_from(f"{order}12i", content, machine_record)
    return code_page not in _PLACEHOLDER_CODE_PAGES


def _spss_weight_column(content: bytes, metadata: Any) -> int | None:
    """Find the variable of `WEIGHT BY`, which pyreadstat does not report.

    The header gives the number of its record. A long string takes up several records, but a number takes only one.
    """
    order, offset, n_numeric = _spss_byte_order(content), _HEADER_BYTES, 0
    (weight_index,) = struct.unpack_from(f"{order}i", content, _WEIGHT_INDEX_OFFSET)
    if weight_index <= 0:
        return None
    for _ in range(weight_index):
        _, string_width, has_label, n_missing = struct.unpack_from(f"{order}4i", content, offset)
        offset += _VARIABLE_BYTES
        if has_label:
            (length,) = struct.unpack_from(f"{order}i", content, offset)
            offset += 4 + length + -length % 4
        offset += 8 * abs(n_missing)
        n_numeric += string_width == 0
    types = [metadata.readstat_variable_types[name] for name in metadata.column_names]
    return [column for column, kind in enumerate(types) if kind != "string"][n_numeric - 1]


def _to_array(cells: Any) -> Array:
    is_numeric = set(map(type, cells)) <= {float, int, np.float64, np.int64, type(None)}
    return np.array(cells, float if is_numeric else object)


def _matlab_sheets(source: Source, reading: ReadOptions) -> list[SheetEntry]:
    from scipy.io import loadmat

    if source.start().startswith(b"MATLAB 7.3"):
        raise Error("matlab-hdf5", file=source.name)
    with source.content.open() as file:
        try:
            variables = loadmat(file)  # type: ignore[arg-type]
        except TypeError as failure:  # This is how SciPy reports an element of the wrong type.
            raise ValueError(failure) from None

    def load(name: str) -> Sheet:
        return dataframes.from_object(variables[name], reading)._replace(name=name)

    return [SheetEntry(name, partial(load, name)) for name, value in variables.items() if _is_table(name, value)]


def _is_table(name: str, value: object) -> bool:
    """Accept a numeric matrix, unless it is one of MATLAB's own, such as `__function_workspace__`."""
    is_matrix = isinstance(value, np.ndarray) and value.ndim == 2 and value.size > 0 and value.dtype.kind in "fiu"
    return is_matrix and not name.startswith("_")
