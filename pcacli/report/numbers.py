"""How people see a number."""

import numpy as np

from pcacli.arrays import Array
from pcacli.locales import printable, say

UNDEFINED = "–"


class Unitless(float):
    """A number, such as a loading, for which rounding to zero is right."""


def measure(value: float, digits: int) -> str:
    """A quantity in the user's own units, which rounding must not turn into zero."""
    if value and not isinstance(value, Unitless) and not 10.0 ** (1 - digits) / 10 <= abs(value) < 1e12 and digits:
        return f"{value:.{max(1, digits - 1)}e}"
    return f"{value:z.{digits}f}"


def shown(values: Array, style: str, digits: int) -> list[str]:
    if values.dtype.kind in "OU":
        given: list[str] = values.tolist()
        return given if "".join(given).isprintable() else list(map(printable, given))
    numbers = values.tolist()
    match style:
        case "count":
            texts = list(map("{:.0f}".format, numbers))
        case "flag":
            words = say("no"), say("yes")
            texts = [words[value == 1] for value in numbers]
        case "percent":
            texts = list(map(f"{{:z.{max(0, digits - 2)}%}}".format, numbers))
        case "measure":
            texts = [measure(value, digits) for value in numbers]
        case "p":
            least = 10.0 ** -max(digits, 2)
            texts = [f"<{least:.{max(digits, 2)}f}" if p < least else f"{p:.{max(digits, 2)}f}" for p in numbers]
        case "text" | "cell":
            texts = list(map("{:.15g}".format, numbers))
        case _:
            texts = list(map(f"{{:z.{digits}f}}".format, numbers))
    for place in np.flatnonzero(~np.isfinite(values)).tolist():
        texts[place] = "" if style in ("text", "cell") else UNDEFINED
    return texts
