"""The options of an analysis, checked once for the command line, config files and the Python API."""

import codecs
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from numbers import Number
from typing import Any

from pcacli.errors import UsageError

Specs = tuple[str, ...]

CHOICES = {
    "below_limit": ("half", "zero", "limit"),
    "decimal": (".", ","),
    "sign": ("sum", "largest"),
    "ddof": ("1", "0"),
    "like": ("spss", "matlab", "factominer"),
    "missing": ("drop", "mean", "zero", "iterative"),
    "rotate": ("varimax", "quartimax", "promax", "oblimin"),
    "composite": ("contribution", "normalized"),
}
KEEP_RULES = ("kaiser", "parallel", "cv", "econ", "all")
LIKE: dict[str, dict[str, Any]] = {
    "spss": {"keep": "kaiser", "unit_scores": True},
    "matlab": {"covariance": True, "sign": "largest", "keep": "all"},
    "factominer": {"ddof": 0, "keep": "five"},
}
SEPARATORS = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";", "bar": "|"}
MOST_RESAMPLES = 100_000
NEED_ROWS = ("log", "best", "weights", "extra", "group", "bootstrap", "rank_within", "clusters", "target")


@dataclass(frozen=True)
class Reading:
    """Where the table is and how its cells are spelled."""

    cols: Specs = ()
    except_: Specs = ()
    where: Specs = ()
    except_rows: Specs = ()
    label: Specs = ()
    sheet: str = ""
    header: str = ""
    rows: str = ""
    transpose: bool = False
    keep_totals: bool = False
    below_limit: str = ""
    sep: str = ""
    decimal: str = ""
    encoding: str = ""
    na: Specs = ()
    # Not an option: the data that these rows join had decimal commas, so `1.250` needs evidence here.
    doubt_points: bool = field(default=False, repr=False)

    @property
    def header_rows(self) -> tuple[int, int] | None:
        """The first and last, if --header states them."""
        return None if self.header in ("", "none") else row_spans(self.header)[0]

    @property
    def head_reach(self) -> int:
        """The row that the head of a long sheet must reach, so as to hold a stated header and some data."""
        return self.header_rows[1] + 200 if self.header_rows else 0


@dataclass(frozen=True)
class Fitting:
    """What is computed from the table."""

    keep: str = "80%"
    covariance: bool = False
    log: Specs = ()
    sign: str = "sum"
    ddof: int = 1
    unit_scores: bool = False
    orient: Specs = ()
    like: str = ""
    missing: str = "drop"
    rotate: str = ""
    weights: str = ""
    extra: Specs = ()
    group: str = ""
    from_matrix: int = 0
    bootstrap: int = 0
    seed: int = 0
    alpha: float = 0.01
    negative: Specs = ()
    best: Specs = ()
    composite: str = ""
    rank_within: str = ""
    clusters: str = ""
    target: str = ""

    @property
    def ranks(self) -> bool:
        return bool(self.composite or self.negative or self.best or self.rank_within)


READING = {each.name: each.default for each in fields(Reading) if each.repr}
FITTING = {each.name: each.default for each in fields(Fitting)}
DEFAULTS = READING | FITTING


def flag(name: str) -> str:
    return "--" + name.rstrip("_").replace("_", "-")


def parse(given: Mapping[str, object]) -> tuple[Reading, Fitting]:
    """Check loosely typed options. None stands for an option that was not given."""
    given = {name: value for name, value in given.items() if value is not None}
    if "correlation" in given:
        given["covariance"] = not given.pop("correlation")
    if unknown := [name for name in given if name not in DEFAULTS]:
        raise UsageError("unknown-option", name=unknown[0])
    values = {name: _checked(name, value) for name, value in given.items()}
    values = LIKE.get(values.get("like", ""), {}) | values
    fitting = Fitting(**{name: values[name] for name in values.keys() & FITTING})
    _check_together(fitting)
    return Reading(**{name: values[name] for name in values.keys() & READING}), fitting


def _checked(name: str, value: object) -> Any:
    try:
        typed = _typed(value, DEFAULTS[name], ":" if name == "best" else ",")
        if name in CHOICES and str(typed).lower() not in CHOICES[name]:
            raise UsageError("bad-choice", option=flag(name), value=value, choices=CHOICES[name])
        return _normal(name, typed)
    except (ValueError, TypeError, LookupError):
        key = f"expects.{name}" if name in _EXPLAINED else "expects.other"
        raise UsageError(key, option=flag(name), value=str(value).partition("\n")[0][:60]) from None


def _typed(value: Any, default: object, joiner: str = ",") -> Any:
    if isinstance(default, bool) != isinstance(value, bool):
        raise TypeError
    if isinstance(default, tuple):
        if isinstance(value, Mapping):
            return tuple(f"{key}={joiner.join(_typed(item, ()))}" for key, item in value.items())
        items = [value] if isinstance(value, str) or not hasattr(value, "__iter__") else value
        return tuple(f"{each:.15g}" if isinstance(each, float) else str(each) for each in items)
    if isinstance(default, bool):
        return value
    if not isinstance(value, str | Number):
        raise TypeError
    return (
        str(value) if isinstance(default, str) else float(str(value)) if isinstance(default, float) else int(str(value))
    )


_EXPLAINED = ("keep", "header", "rows", "sep", "encoding", "clusters", "alpha", "bootstrap", "from_matrix", "where")


def _normal(name: str, value: Any) -> Any:
    valid: object = True
    match name:
        case "keep":
            return _keep(value.strip().lower())
        case "header":
            value = value.lower().replace("：", ":")
            valid = value == "none" or (len(spans := row_spans(value)) == 1 and spans[0][1] - spans[0][0] < 20)
        case "rows":
            valid = row_spans(value)
        case "sep":
            value = SEPARATORS.get(value.lower(), value)
            valid = len(value) == 1 and value not in '"\r\n'
        case "encoding":
            value = codecs.lookup(value).name
            "".encode(value)  # refuses codecs that are not text encodings, such as hex
        case "clusters":
            value = value.lower()
            valid = value == "auto" or int(value) >= 2
        case "alpha":
            valid = 0 < value < 1
        case "bootstrap":
            valid = 20 <= value <= MOST_RESAMPLES
        case "from_matrix":
            valid = 2 <= value < 2**53
        case "seed":
            valid = value >= 0
        case "where":
            valid = all("=" in condition for condition in value)
        case _ if name in CHOICES and isinstance(value, str):
            value = value.lower()
    if not valid:
        raise ValueError
    return value


def _keep(text: str) -> str:
    """A rule's name, a count, or a share written as a percentage."""
    if text in KEEP_RULES:
        return text
    if text.isdecimal() and int(text) > 0:
        return str(int(text))
    percent = float(text[:-1]) if text.endswith(("%", "％")) else float(text) * 100
    if not 0 < percent <= 100:
        raise ValueError
    return f"{percent:.12g}%"


LAST_ROW = 2**62


def row_spans(text: str) -> list[tuple[int, int]]:
    """`2:10,15,20:` as inclusive pairs of sheet row numbers."""
    spans = []
    for item in re.split("[,，]", text):
        first, colon, last = item.replace("：", ":").strip().partition(":")
        span = (int(first or 1), int(last or LAST_ROW)) if colon else (int(first), int(first))
        if not 1 <= span[0] <= span[1] <= LAST_ROW:
            raise ValueError
        spans.append(span)
    return spans


def _check_together(fitting: Fitting) -> None:
    if fitting.keep == "cv" and not fitting.target:
        raise UsageError("cv-needs-target")
    if fitting.from_matrix:
        for name in (*NEED_ROWS, "missing", "negative", "composite"):
            if getattr(fitting, name) != FITTING[name]:
                raise UsageError("matrix-has-no-rows", option=flag(name))


def row_bounds(spec: str) -> tuple[int, int]:
    """The first and last row that --rows allows."""
    spans = row_spans(spec) if spec else [(1, LAST_ROW)]
    return min(spans)[0], max(last for _, last in spans)
