"""Each migration turns an older format of model file into the next one. A released format is never dropped."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from pcacli.detect.schema import name_digest
from pcacli.options import OPTIONS

Record = dict[str, Any]


def _from_format_1(old: Record) -> Record:
    units = old["units"] or {"names": [], "sizes": []}
    reading = dict(old["reading"])
    table = {
        "indicators": old["names"],
        "labels": old["labels"],
        "side": old["side"],
        "units": units["names"],
        "sizes": units["sizes"],
        "decimal": "," if reading.pop("doubt_points") else "",
    }
    changed = {
        "table": table,
        "options": _changed_options(old["options"]),
        "reading": _changed_options(reading),
        "steps": list(_steps_of_format_1(old["preparation"])),
        "scale": [1.0] * len(old["sd"]) if old["options"]["covariance"] else old["sd"],
    }
    return {key: value for key, value in (old | changed).items() if value is not None}


def _changed_options(options: Record) -> Record:
    return {name: value for name, value in options.items() if value not in (OPTIONS[name].default, [])}


def _steps_of_format_1(old: Record) -> Iterator[Record]:
    if old["zero"]:
        yield {"step": "zero"}
    for key in ("log", "negative"):
        if old[key]:
            yield {"step": key, "columns": old[key]}
    if old["best"]:
        columns = [best["indicator"] for best in old["best"]]
        stated = np.array([[best[end] for best in old["best"]] for end in ("low", "high")], float)
        with np.errstate(all="ignore"):
            ends = np.where(np.isin(columns, old["log"]), np.log(stated), stated)
        yield {"step": "best", "columns": columns, "stated": stated.tolist(), "ends": ends.tolist()}
    if old["imputer"]:
        yield {"step": "estimate", **old["imputer"]}


def _from_format_2(old: Record) -> Record:
    """Format 2 spelled out the names of hidden and excepted columns, and did not count the filled cells."""
    digests = [name_digest(name) for name in old["table"].get("withheld", [])]
    new = old | {"table": old["table"] | {"withheld": digests}}
    if description := old.get("description"):
        n_filled = int(sum(description["missing"])) if "missing" in old["options"] else 0
        new["description"] = description | {"n_filled": n_filled}
    return new


# The key is the version that each migration reads.
MIGRATIONS: dict[int, Callable[[Record], Record]] = {1: _from_format_1, 2: _from_format_2}
