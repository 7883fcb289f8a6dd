"""What a fit's table was like: all that a model keeps of reading, and that new rows are held to."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, get_args, get_origin, get_type_hints

from pcacli.detect.column_spec import normalize
from pcacli.io.size_limits import LARGEST
from pcacli.options import OPTIONS

Scale = tuple[float, float]  # These are the lowest and highest answers to an item.

_SIDES = {"time", "class", *(name for name, option in OPTIONS.items() if option.names_column)}


def name_digest(name: str) -> str:
    """Return what a model knows of a hidden or excepted column: enough to recognise its name, but not the name."""
    import hashlib

    return hashlib.sha256(normalize(name).encode(errors="replace")).hexdigest()


class Kind(StrEnum):
    """What kind of table it is. One table may be of several kinds, as yields by date are a series of curves."""

    QUESTIONNAIRE = "questionnaire"
    PANEL = "panel"
    SERIES = "series"
    CURVES = "curves"
    GROUPS = "groups"


@dataclass(frozen=True)
class Schema:
    """A table's columns by name, with what they mean and how they were written. It holds no row.

    side:         The columns that travel beside the indicators, by the keys of `Chunk.side`.
    withheld:     Digests of the names of hidden and excepted columns, and of contact details.
    contacts:     The contact details that an option named, and that may therefore be shown.
    wordings:     Variable labels and the wording of items. Like the mappings below, it goes by column name.
    short_names:  A questionnaire's Q16_3 and the like.
    scales:       The lowest and highest answer for each of the `items`; `anchors` has the words for these.
    positions:    Each indicator's wavelength, or its maturity in years, in a table of curves.
    units, sizes: Each indicator's unit in its cells, if it has one, and its largest absolute value.
    decimal:      The decimal mark, if the table showed one.
    unit_row:     The units that the header states.
    answers:      The words that 1, 2, 3 … stand for.
    """

    indicators: tuple[str, ...]
    labels: tuple[str, ...] = ()
    side: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    withheld: tuple[str, ...] = ()
    kinds: tuple[Kind, ...] = ()
    wordings: Mapping[str, str] = field(default_factory=dict)
    short_names: Mapping[str, str] = field(default_factory=dict)
    items: tuple[str, ...] = ()
    scales: tuple[tuple[float, ...], ...] = ()
    positions: tuple[float, ...] = ()
    are_maturities: bool = False
    units: tuple[str, ...] = ()
    sizes: tuple[float, ...] = ()
    decimal: str = ""
    unit_row: Mapping[str, str] = field(default_factory=dict)
    answers: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    anchors: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    contacts: tuple[str, ...] = ()

    def withheld_among(self, names: Iterable[str]) -> tuple[str, ...]:
        """Return those of the names whose columns were hidden or excepted in the fit."""
        digests = set(self.withheld)
        return tuple(name for name in names if name_digest(name) in digests) if digests else ()

    def to_record(self) -> dict[str, Any]:
        """Return what a model file holds. A field that has a default may be added without a new version."""
        return dict(vars(self))

    @staticmethod
    def from_record(record: Mapping[str, Any]) -> Schema:
        """Read a model file's record, and raise ValueError or TypeError if it has been edited."""
        hints = get_type_hints(Schema)
        if unknown := record.keys() - hints.keys():
            raise TypeError(min(unknown))
        schema = Schema(**{name: _checked(hints[name], value) for name, value in record.items()})
        if fault := next((name for name, holds in schema._invariants() if not holds), None):
            raise ValueError(fault)
        return schema

    def _invariants(self) -> Iterator[tuple[str, object]]:
        n_indicators = len(self.indicators)
        yield "indicators", len(set(self.indicators)) == n_indicators
        yield "side", all(self.side.values()) and self.side.keys() <= _SIDES
        yield "items", set(self.items) <= set(self.indicators) and len(self.scales) == len(self.items)
        yield "scales", all(len(ends) == 2 and ends[0] < ends[1] for ends in self.scales)
        yield "positions", len(self.positions) == (n_indicators if Kind.CURVES in self.kinds else 0)
        yield "units", len(self.units) == len(self.sizes) and len(self.units) in (0, n_indicators)
        yield "decimal", self.decimal in ("", ".", ",")
        yield "answers", all(len(set(words)) == len(words) > 1 for words in self.answers.values())
        yield "anchors", all(len(ends) == 2 for ends in self.anchors.values())


def _checked(hint: Any, value: Any) -> Any:
    """Convert a value from JSON to the type of its field, or raise TypeError."""
    container, parts = get_origin(hint), get_args(hint)
    if container is tuple and isinstance(value, list | tuple):
        return tuple(_checked(parts[0], item) for item in value)
    if container is Mapping and isinstance(value, dict):
        return {key: _checked(parts[1], item) for key, item in value.items()}
    if hint is float and type(value) in (int, float) and abs(value) <= LARGEST:
        return float(value)
    if hint is Kind or (hint in (str, bool) and isinstance(value, hint)):
        return hint(value)
    raise TypeError(value)
