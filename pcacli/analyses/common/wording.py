"""Sentences in the words that suit the data: a questionnaire has respondents and items, not rows and indicators."""

import re
from collections.abc import Callable, Iterable, Sequence

from pcacli.analyses.common.naming import YEAR
from pcacli.arrays import Floats
from pcacli.detect.schema import Kind
from pcacli.i18n import PHRASES, Listing, Message, Phrase, Reference, phrase
from pcacli.model.study import Study, cached

Teller = Callable[..., Message]
SIGNIFICANT = 0.05
_SMALLEST_P = 0.001
_YEARS = 1800, 2060
_CHINESE_NOUN = "(?!.*[名号码称年月日期间指变项])[一-鿿]{2,3}"  # 门店 and 牧场, but not 名称, 年份 or 指标
_OF_A_NAME = "[ _]?(?:name|id|名称)$"


def _noun_of(heading: str) -> str:
    """The ending of the phrase `noun.…` for what a label column lists, if its heading says."""
    heading = re.sub(_OF_A_NAME, "", heading.lower())
    for key, (_, chinese) in PHRASES.items():
        if key.startswith("noun.of.") and heading in (key.removeprefix("noun.of."), chinese.partition("（")[0]):
            return key.removeprefix("noun.")
    return "own" if not heading.isascii() and re.fullmatch(_CHINESE_NOUN, heading) else ""


def _are_years(study: Study) -> bool:
    if not study.has("time"):
        return bool(re.fullmatch("(?i)year|年[份度]?", " ".join(study.model.schema.labels)))
    return all(re.fullmatch(YEAR, each) for each in next(study.data.chunks()).side["time"].tolist())


@cached
def _nouns(study: Study) -> dict[str, object]:
    schema = study.model.schema
    label = "" if study.model.reading.transpose else " ".join(schema.labels)
    own = _noun_of(label)
    rows, indicators = own if own and not (study.dataset and study.data.labels_repeat) else "case", "indicator"
    if study.is_a(Kind.QUESTIONNAIRE):
        rows, indicators = "respondent", "item"
    elif study.is_a(Kind.SERIES) and _are_years(study):
        rows = "year"
    elif study.new and rows == "case":
        rows = "row"
    elif study.is_a(Kind.PANEL) or study.is_a(Kind.SERIES):
        rows = "observation"
    if study.is_a(Kind.CURVES):
        rows = "curve"
        indicators = "maturity" if schema.are_maturities else "channel"
        if all(each.is_integer() and _YEARS[0] <= each <= _YEARS[1] for each in schema.positions):
            indicators = "year"
    forms = {"row": rows, "indicator": indicators, "unit": "own-unit" if own == "own" else own or "unit"}
    forms["subject"] = forms["unit" if study.is_a(Kind.PANEL) else "row"]
    nouns: dict[str, object] = {}
    for blank, noun in forms.items():
        nouns[blank], nouns[f"{blank}s"] = (
            phrase(f"noun.{noun}", count=count, name=re.sub(_OF_A_NAME, "", label)) for count in (1, 2)
        )
    return nouns


def phrase_builder(study: Study) -> Teller:
    """`phrase`, with the blanks such as row(s) and indicator(s) filled, and ids for `table` and `figure`."""

    def say(key: str, table: str = "", figure: str = "", **details: object) -> Phrase:
        cited = {"table": Reference("table", table), "figure": Reference("figure", figure)}
        return Phrase(key, _nouns(study) | cited | details)

    return say


def format_fixed(value: float, decimals: int = 3) -> str:
    return f"{value:z.{decimals}f}".replace("-", "−")


def format_p(p: float) -> str:
    """With spaces that do not break."""
    return f"p\u00a0<\u00a0{_SMALLEST_P}" if p < _SMALLEST_P else f"p\u00a0=\u00a0{p:.3f}"


def list_with_values(names: Sequence[Message], values: Floats, places: Iterable[int], most: int = 6) -> Listing:
    """`income (0.912)`, for the first of these places. The list says if it is cut."""
    places = list(places)
    shown = places if len(places) == most + 1 else places[:most]
    return Listing(
        [phrase("cited", name=names[p], value=format_fixed(values[p])) for p in shown], len(shown), len(places)
    )


def list_names(names: Sequence[Message], places: Iterable[int], most: int = 6) -> Listing:
    places = list(places)
    shown = places if len(places) == most + 1 else places[:most]
    return Listing([names[place] for place in shown], len(shown), len(places))


def how_many(count: int, total: int) -> str:
    """The ending of a phrase's key."""
    if not count:
        return "none"
    return "all" if count == total else "some"


def join_with_but(parts: Sequence[Message]) -> Message:
    """One clause, or two that point opposite ways."""
    return phrase("but", one=parts[0], other=parts[1]) if len(parts) == 2 else parts[0]


def join_clauses(parts: Sequence[object]) -> Listing:
    return Listing(parts, len(parts), joiner="semicolon")
