"""What a fit's table was like: all that a model keeps of reading, and that new rows are held to."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import Any


class Kind(StrEnum):
    """What a table is a table of. One table may be of several kinds, as yields by date are a series of curves."""

    QUESTIONNAIRE = "questionnaire"
    PANEL = "panel"
    SERIES = "series"
    CURVES = "curves"
    GROUPS = "groups"


@dataclass(frozen=True)
class Schema:
    """A table's columns by name, with what they mean and how they were written. It holds no row."""

    indicators: tuple[str, ...]
    labels: tuple[str, ...] = ()
    side: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # as the keys of `Chunk.side`
    withheld: tuple[str, ...] = ()  # left out or hidden, so that they name no new row either
    kinds: tuple[Kind, ...] = ()
    wordings: Mapping[str, str] = field(default_factory=dict)  # variable labels and items' wording, by name
    items: tuple[str, ...] = ()  # the indicators that belong to a battery
    scales: tuple[tuple[float, ...], ...] = ()  # for each item, the lowest and highest answer of its battery
    positions: tuple[float, ...] = ()  # of curves: each indicator's wavelength, or its maturity in years
    are_maturities: bool = False
    units: tuple[str, ...] = ()  # of each indicator; empty for bare numbers
    sizes: tuple[float, ...] = ()  # each indicator's largest value
    decimal: str = ""  # the decimal mark, if the table showed one

    def record(self) -> dict[str, Any]:
        """For a model file. A field that has a default may be added without a new version."""
        return asdict(self)

    @staticmethod
    def restored(record: Mapping[str, Any]) -> Schema:
        """From a model file, or a ValueError or TypeError if it has been edited."""

        def frozen(value: Any) -> Any:
            if isinstance(value, dict):
                return {key: frozen(item) for key, item in value.items()}
            return tuple(map(frozen, value)) if isinstance(value, list) else value

        return Schema(**frozen(dict(record)) | {"kinds": tuple(map(Kind, record.get("kinds", ())))})
