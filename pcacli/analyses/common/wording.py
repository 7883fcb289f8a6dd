"""Sentences in the words that suit the data: a questionnaire has respondents and items, not rows and indicators."""

import re
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from pcacli.analyses.common import naming
from pcacli.arrays import Floats
from pcacli.blocks.numbers import format_quantity
from pcacli.detect.periods import are_years
from pcacli.detect.schema import Kind
from pcacli.i18n import Listing, Message, Phrase, Reference, phrase
from pcacli.model.study import Study, cached

PhraseBuilder = Callable[..., Message]
SIGNIFICANT = 0.05
MIN_PRINTED_P = 0.001
MAX_MEANINGFUL_F = 1e12
MIN_DIGITS = 3
MIN_RELATIVE_GAP = 1e-10  # between two quantities that differ by more than rounding

# If the label column has one of these headings, it says what the rows are: the singular, the plural, and the Chinese.
_ROW_NOUNS = (
    ("state", "states", "州"),
    ("province", "provinces", "省份"),
    ("region", "regions", "地区"),
    ("country", "countries", "国家"),
    ("county", "counties", "县"),
    ("district", "districts", "区县"),
    ("city", "cities", "城市"),
    ("town", "towns", "城镇"),
    ("village", "villages", "村"),
    ("company", "companies", "公司"),
    ("firm", "firms", "企业"),
    ("bank", "banks", "银行"),
    ("industry", "industries", "行业"),
    ("school", "schools", "学校"),
    ("student", "students", "学生"),
    ("patient", "patients", "患者"),
    ("player", "players", "球员"),
    ("athlete", "athletes", "运动员"),
    ("team", "teams", "队伍"),
    ("product", "products", "产品"),
    ("variety", "varieties", "品种"),
    ("site", "sites", "点位"),
    ("station", "stations", "站点"),
    ("sample", "samples", "样品"),
)


def _labelled_noun(study: Study) -> Message:
    """Return what the user calls the things that the labels name: by --noun, or in the label column's heading."""
    if study.display.noun:
        return study.display.noun
    if study.model.reading.transpose:
        return ""
    heading = re.sub("[ _]?(name|id|名称)$", "", " ".join(study.model.schema.labels).lower())
    for singular, plural, chinese in _ROW_NOUNS:
        if heading in (singular, plural, chinese):
            return phrase("noun.known", english=plural, chinese=chinese)
    return ""


@cached
def _rows_are_years(study: Study) -> bool:
    if not (study.is_a(Kind.SERIES) and study.has("time")):
        return False
    return all(map(naming.is_year, next(study.data.chunks()).side["time"].tolist()))


def _row_noun(study: Study) -> Message:
    if study.is_a(Kind.PANEL):
        return phrase("noun.observations")
    if study.display.noun:
        return study.display.noun
    if study.is_a(Kind.QUESTIONNAIRE):
        return phrase("noun.respondents")
    if _rows_are_years(study):
        return phrase("noun.years")
    if study.is_a(Kind.SERIES):
        return phrase("noun.observations")
    if (noun := _labelled_noun(study)) and not (study.dataset and study.data.labels_repeat):
        return noun
    return phrase("noun.cases")


@cached
def _indicator_noun_key(study: Study) -> str:
    schema = study.model.schema
    if study.is_a(Kind.QUESTIONNAIRE):
        return "noun.item"
    if not study.is_a(Kind.CURVES):
        return "noun.indicator"
    if schema.are_maturities:
        return "noun.maturity"
    return "noun.year" if np.all(are_years(np.array(schema.positions))) else "noun.channel"


def phrase_builder(study: Study) -> PhraseBuilder:
    """Return a `phrase` that fills the blanks for nouns by itself, and takes ids for `table` and `figure`."""
    rows, units, topic = _row_noun(study), _labelled_noun(study) or phrase("noun.units"), study.display.topic
    nouns = {
        "rows": rows,
        "units": units,
        "counter": phrase("counter.people" if study.is_a(Kind.QUESTIONNAIRE) else "counter.things"),
        "subjects": units if study.is_a(Kind.PANEL) else rows,
        "indicator": phrase(_indicator_noun_key(study), count=1),
        "indicators": phrase(_indicator_noun_key(study), count=2),
        "composite": phrase("noun.composite-of-topic", topic=topic) if topic else phrase("noun.composite"),
    }

    def say(key: str, table: str = "", figure: str = "", **details: object) -> Phrase:
        references = {"table": Reference("table", table), "figure": Reference("figure", figure)}
        return Phrase(key, {**nouns, **references, **details})

    return say


def format_fixed(value: float, decimals: int = 3) -> str:
    return f"{value:z.{decimals}f}".replace("-", "−")


def format_p(p: float) -> str:
    """Write `p = 0.012`, with spaces that do not break."""
    return f"p\u00a0<\u00a0{MIN_PRINTED_P}" if p < MIN_PRINTED_P else f"p\u00a0=\u00a0{p:.3f}"


def list_with_values(names: Sequence[Message], values: Floats, indices: Iterable[int]) -> Listing:
    """List names with their values, as in `income (0.912)`."""
    cited = [phrase("cited", name=names[index], value=format_fixed(values[index])) for index in indices]
    return Listing(cited, len(cited))


def list_names(names: Sequence[Message], indices: Iterable[int]) -> Listing:
    """List all these names, however many they are."""
    chosen = [names[index] for index in indices]
    return Listing(chosen, len(chosen))


def join_clauses(parts: Sequence[object]) -> Listing:
    return Listing(parts, len(parts), joiner="semicolon")


def meaningful_f(f: Floats | float) -> Floats:
    """Return F, or NaN where nothing is left unexplained, so that F is infinite or a figure of rounding."""
    return np.where(f < MAX_MEANINGFUL_F, f, np.nan)


def describe_f_test(symbol: Message, f: float, p: float, decimals: int) -> Message:
    if np.isnan(meaningful_f(f)):
        return format_p(p)
    return phrase("f-test", symbol=symbol, f=format_fixed(f, decimals), p=format_p(p))


def format_apart(first: float, second: float) -> tuple[str, str]:
    """Write two quantities with enough digits to show how far apart they are."""
    gap, size = abs(first - second), max(abs(first), abs(second))
    is_apart = gap > MIN_RELATIVE_GAP * size
    digits = max(MIN_DIGITS, int(np.floor(np.log10(size)) - np.floor(np.log10(gap))) + 2) if is_apart else MIN_DIGITS
    return format_quantity(first, digits), format_quantity(second, digits)
