"""Answers in words: which scale they are on, and their codes."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache, partial
from itertools import product
from typing import NamedTuple

import numpy as np

from pcacli.detect.policy import MIN_ITEMS
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.block import CellBlock
from pcacli.io.cells.sheet import Sheet

MIN_WORDS, MAX_WORDS = 3, 11
_USUAL_POINTS = (5, 7)
_MIN_COLUMNS_OF_A_SHORTER_SCALE = 3

Words = tuple[str, ...]  # These run from the lowest answer to the highest.

_PLAIN = 3
_STRONG, _STRONGEST = 4, 6
# The key is the strength. The first word of each stands in for an answer that nobody gave.
_ENGLISH_DEGREES = {
    1: ("somewhat", "slightly", "a little", "mildly", "tend to", "partly", "partially"),
    2: ("moderately", "fairly", "mostly", "quite", "rather"),
    _PLAIN: ("",),
    5: ("strongly", "very", "highly"),
    _STRONGEST: ("extremely", "completely", "totally", "absolutely", "entirely", "very strongly"),
}
_CHINESE_DEGREES = {
    1: ("有点", "有些", "稍微", "略微", "有点儿", "部分"),
    2: ("比较", "较", "较为", "基本"),
    _PLAIN: ("",),
    _STRONG: ("很",),
    5: ("非常", "十分", "特别"),
    _STRONGEST: ("完全", "极", "极其", "极为", "强烈"),
}
_ENGLISH_STEMS = {
    "agree": ("disagree",),
    "satisfied": ("dissatisfied", "unsatisfied", "not satisfied"),
    "important": ("unimportant", "not important"),
}
_AGREEING = ("同意", "赞同", "赞成", "认同")  # These share their opposite, 反对.
_CHINESE_STEMS = (*_AGREEING, "满意", "重要", "符合")
_NEUTRAL = (
    *("neutral", "neither", "undecided", "uncertain", "unsure", "not sure", "average"),
    *("一般", "中立", "不确定", "不一定", "说不清", "无所谓", "普通", "中等"),
)
_SIMPLIFIED = str.maketrans("滿贊認較點為別極強確無謂對", "满赞认较点为别极强确无谓对")
_NUMBERING = r"^(?:\(?\d[.、):= ]*|\(?[a-g][.、):]) ?| ?\(\d分?\)$"


class _Answer(NamedTuple):
    stem: str  # This is empty for a neutral word, which any scale may have.
    rank: int  # This is its strength, which is negative on the side of disagreement.


def _normalize(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("-", " ").split()).strip("。.")


def _look_up(text: str) -> _Answer | None:
    """Recognise `Agree`, also as `4 - Agree`, `Agree (4)` or `D.同意`."""
    plain = _normalize(text).translate(_SIMPLIFIED)
    return _lexicon().get(re.sub(_NUMBERING, "", plain))


@cache
def _lexicon() -> dict[str, _Answer]:
    lexicon = dict.fromkeys(_NEUTRAL, _Answer("", 0))
    for stem, opposites in _ENGLISH_STEMS.items():
        for (strength, degrees), word in product(_ENGLISH_DEGREES.items(), (stem, *opposites)):
            answer = _Answer(stem, strength if word == stem else -strength)
            lexicon |= {
                entry.strip(): answer for degree in degrees for entry in (f"{degree} {word}", f"{word} {degree}")
            }
        lexicon |= {f"not very {stem}": _Answer(stem, -1)}
        lexicon |= dict.fromkeys((f"not at all {stem}", f"not {stem} at all"), _Answer(stem, -_STRONGEST))
        for other, link in product(opposites, ("nor", "or")):
            lexicon |= dict.fromkeys(
                (f"neither {stem} {link} {other}", f"neither {other} {link} {stem}"), _Answer("", 0)
            )
    for stem, (strength, degrees) in product(_CHINESE_STEMS, _CHINESE_DEGREES.items()):
        lexicon |= {degree + stem: _Answer(stem, strength) for degree in degrees}
        lexicon |= {
            degree + word: _Answer(stem, -strength) for degree in degrees for word in ("不" + stem, "不" + stem[0])
        }
        lexicon |= {denial + stem: _Answer(stem, -1) for denial in ("不太", "不很", "不大")}
        lexicon |= {"一般" + stem: _Answer("", 0), f"既不{stem}也不反对": _Answer("", 0)}
    for word, answer in list(lexicon.items()):
        if answer.stem in _AGREEING:
            lexicon[word] = answer._replace(stem=_AGREEING[0])
    for strength, degrees in _CHINESE_DEGREES.items():
        lexicon |= {degree + "反对": _Answer(_AGREEING[0], -strength) for degree in degrees}
    return lexicon


def _code_table(scale: Words) -> dict[object, int]:
    """Map words and their usual meanings to codes, so that `Neutral` and `Undecided` are one."""
    plain = list(map(_normalize, scale))
    meanings = Counter(map(_look_up, plain))
    codes: dict[object, int] = {word: code for code, word in enumerate(plain, 1)}
    return codes | {
        meaning: code for code, word in enumerate(plain, 1) if (meaning := _look_up(word)) and meanings[meaning] == 1
    }


def _code_of(codes: Mapping[object, int], text: str) -> int:
    """Return 0 for a text that is not on the scale."""
    return codes.get(_normalize(text)) or codes.get(_look_up(text), 0)


def find_scales(
    texts: Mapping[int, Collection[str]], mixed: Collection[int], given: Sequence[Words]
) -> dict[int, Words]:
    """Return the scales that the columns' distinct texts are on. The `mixed` columns need a given scale."""
    scales, codes = {}, list(map(_code_table, given))
    for column, words in texts.items():
        n_known = [sum(_code_of(table, word) > 0 for word in words) for table in codes]
        if n_known and 2 * max(n_known) >= len(words) > 0:
            scales[column] = given[n_known.index(max(n_known))]
    usual = _usual_scales(
        {column: words for column, words in texts.items() if column not in scales and column not in mixed}
    )
    return dict(sorted((scales | usual).items())) if len(scales) + len(usual) >= MIN_ITEMS else scales


def _usual_scales(texts: Mapping[int, Collection[str]]) -> dict[int, Words]:
    spellings: dict[_Answer, str] = {}
    ranks: dict[str, dict[int, frozenset[int]]] = {}  # The keys are stem and column.
    for column, words in texts.items():
        answers = {answer: word for word in words if (answer := _look_up(word))}
        stems = {answer.stem for answer in answers} - {""}
        if len(stems) == 1 and 2 * len(answers) >= len(words):
            spellings = answers | spellings
            ranks.setdefault(stems.pop(), {})[column] = frozenset(answer.rank for answer in answers)
    scales = {}
    for stem, by_column in ranks.items():
        for column, scale in _ranked_scales(by_column).items():
            scales[column] = tuple(_spell(_Answer(stem if rank else "", rank), spellings) for rank in scale)
    return scales


def _spell(answer: _Answer, spellings: Mapping[_Answer, str]) -> str:
    return spellings.get(answer) or next(word for word, meaning in _lexicon().items() if meaning == answer)


def _ranked_scales(by_column: Mapping[int, frozenset[int]]) -> dict[int, list[int]]:
    """Each column gets the scale of the nearest column that shows one which holds its answers."""
    counts = Counter(by_column.values())
    five_point = {ranks for ranks, count in counts.items() if _is_five_point_scale(ranks, count)}
    others = [ranks for ranks in counts if not any(ranks <= scale for scale in five_point)]
    completed = _complete_scale(frozenset().union(*others)) if others else []
    shown = {
        column: sorted(ranks) if ranks in five_point else completed
        for column, ranks in by_column.items()
        if ranks in five_point or ranks in others
    }
    scales = {}
    for column, ranks in by_column.items():
        if fitting := [other for other, scale in shown.items() if ranks <= set(scale)]:
            scales[column] = shown[min(fitting, key=lambda other: abs(other - column))]
    return scales


def _is_five_point_scale(ranks: frozenset[int], count: int) -> bool:
    """Recognise `Strongly disagree` to `Strongly agree` in five steps, even beside other items that take seven."""
    is_whole = len(ranks) == min(_USUAL_POINTS) and 0 in ranks and sum(rank < 0 for rank in ranks) == 2
    return is_whole and count >= _MIN_COLUMNS_OF_A_SHORTER_SCALE


def _complete_scale(ranks: frozenset[int]) -> list[int]:
    """Return the whole scale although nobody answered `Strongly disagree`, or nothing if it cannot be told."""
    negative, positive = {-rank for rank in ranks if rank < 0}, {rank for rank in ranks if rank > 0}
    if 0 not in ranks and negative and positive and (len(ranks) in _USUAL_POINTS or len(negative) == len(positive) > 1):
        return sorted(ranks)
    if _is_lopsided(ranks):
        return sorted(ranks)
    shorter, longer = sorted((negative, positive), key=len)
    if len(longer) == 2 and len(shorter) == 1:
        shorter.add(min(longer) if max(shorter) >= _STRONG else max(longer))
    elif shorter <= longer:
        shorter.update(longer)
    scale = sorted({0, *positive, *(-rank for rank in negative)})
    return scale if len(shorter) == len(longer) and len(scale) in _USUAL_POINTS else []


def _is_lopsided(ranks: frozenset[int]) -> bool:
    """Recognise `不满意, 一般, 基本满意, 满意, 非常满意`. On seven points, someone would have mildly disagreed."""
    negative, positive = {-rank for rank in ranks if rank < 0}, {rank for rank in ranks if rank > 0}
    return len(ranks) == min(_USUAL_POINTS) and 0 in ranks and len(negative) == 1 and min(negative) > min(positive)


def find_unknown_scales(texts: Mapping[int, Collection[str]]) -> list[tuple[list[int], list[str]]]:
    """Find the sets of five or more columns that share words such as `never, rarely, often`, with those words."""
    remaining, scales = {column: set(words) for column, words in texts.items() if 1 < len(words) <= MAX_WORDS}, []
    while len(remaining) >= MIN_ITEMS:
        widest = max(remaining.values(), key=len)
        columns = [column for column, words in remaining.items() if 2 * len(words & widest) > len(words)]
        words = list(dict.fromkeys(word for column in columns for word in texts[column]))
        if len(columns) >= MIN_ITEMS and MIN_WORDS <= len(words) <= MAX_WORDS:
            are_numbered = all(re.match(r"\d\b|[A-K]\b", word) for word in words)
            scales.append((columns, sorted(words) if are_numbered else words))
        remaining = {column: own_words for column, own_words in remaining.items() if column not in columns}
    return scales


def code_answers(sheet: Sheet, scales: Mapping[int, Words]) -> Sheet:
    """Return the sheet with numbers for the answers in these columns."""
    code = partial(_code_block, {column: _code_table(scale) for column, scale in scales.items()})
    rest = sheet.rest

    def coded_rest() -> Iterable[CellBlock]:
        return map(code, rest() if rest else ())

    return sheet._replace(head=code(sheet.head), rest=coded_rest if rest else None)


def _code_block(codes: Mapping[int, Mapping[object, int]], block: CellBlock) -> CellBlock:
    values, types = block.values.copy(order="F"), block.types.copy(order="F")
    for column in (column for column in codes if column < block.width):
        texts = block.cells.column_texts(column, block.at)
        known = {text: _code_of(codes[column], text) for text in set(texts)}
        numbers = np.fromiter(map(known.__getitem__, texts), float, len(texts))
        values[numbers > 0, column], types[numbers > 0, column] = numbers[numbers > 0], ct.ANSWER
    return CellBlock(block.rows, values, types, block.cells, block.at)
