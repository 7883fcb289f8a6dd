"""Answers in words: which scale they are on, and their codes."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache, partial
from itertools import product
from typing import NamedTuple

import numpy as np

from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.block import CellBlock
from pcacli.io.cells.sheet import Sheet
from pcacli.io.limits import MIN_ITEMS

FEWEST_WORDS, MOST_WORDS = 3, 11
_USUAL_POINTS = (5, 7)
_FEWEST_ON_A_SCALE = 3  # columns that use all of a five-point scale, beside a longer one

Words = tuple[str, ...]  # a scale's, from its lowest answer to its highest

_PLAIN = 3
_STRONG, _STRONGEST = 4, 6
# By strength. The first of each is the one that stands in for an answer that nobody gave.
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
_AGREEING = ("同意", "赞同", "赞成", "认同")  # which share their opposite, 反对
_CHINESE_STEMS = (*_AGREEING, "满意", "重要", "符合")
_NEUTRAL = (
    *("neutral", "neither", "undecided", "uncertain", "unsure", "not sure", "average"),
    *("一般", "中立", "不确定", "不一定", "说不清", "无所谓", "普通", "中等"),
)
_SIMPLIFIED = str.maketrans("滿贊認較點為別極強確無謂對", "满赞认较点为别极强确无谓对")
_NUMBERING = r"^(?:\(?\d[.、):= ]*|\(?[a-g][.、):]) ?| ?\(\d分?\)$"


class _Answer(NamedTuple):
    stem: str  # empty for a neutral word, which any scale may have
    rank: int  # its strength, negative on the side of disagreement


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("-", " ").split()).strip("。.")


def _meaning(text: str) -> _Answer | None:
    """`Agree`, also as `4 - Agree`, `Agree (4)` or `D.同意`."""
    plain = _plain(text).translate(_SIMPLIFIED)
    return _lexicon().get(re.sub(_NUMBERING, "", plain))


@cache
def _lexicon() -> dict[str, _Answer]:
    found = dict.fromkeys(_NEUTRAL, _Answer("", 0))
    for stem, opposites in _ENGLISH_STEMS.items():
        for (strength, degrees), word in product(_ENGLISH_DEGREES.items(), (stem, *opposites)):
            answer = _Answer(stem, strength if word == stem else -strength)
            found |= {each.strip(): answer for degree in degrees for each in (f"{degree} {word}", f"{word} {degree}")}
        found |= {f"not very {stem}": _Answer(stem, -1)}
        found |= dict.fromkeys((f"not at all {stem}", f"not {stem} at all"), _Answer(stem, -_STRONGEST))
        for other, link in product(opposites, ("nor", "or")):
            found |= dict.fromkeys((f"neither {stem} {link} {other}", f"neither {other} {link} {stem}"), _Answer("", 0))
    for stem, (strength, degrees) in product(_CHINESE_STEMS, _CHINESE_DEGREES.items()):
        found |= {degree + stem: _Answer(stem, strength) for degree in degrees}
        found |= {
            degree + word: _Answer(stem, -strength) for degree in degrees for word in ("不" + stem, "不" + stem[0])
        }
        found |= {denial + stem: _Answer(stem, -1) for denial in ("不太", "不很", "不大")}
        found |= {"一般" + stem: _Answer("", 0), f"既不{stem}也不反对": _Answer("", 0)}
    for word, answer in list(found.items()):
        if answer.stem in _AGREEING:
            found[word] = answer._replace(stem=_AGREEING[0])
    for strength, degrees in _CHINESE_DEGREES.items():
        found |= {degree + "反对": _Answer(_AGREEING[0], -strength) for degree in degrees}
    return found


def _codes(scale: Words) -> dict[object, int]:
    """By plain word, and by what a usual answer means, so that `Neutral` and `Undecided` are one."""
    plain = list(map(_plain, scale))
    meanings = Counter(map(_meaning, plain))
    found: dict[object, int] = {word: code for code, word in enumerate(plain, 1)}
    return found | {
        each: code for code, word in enumerate(plain, 1) if (each := _meaning(word)) and meanings[each] == 1
    }


def _code(codes: Mapping[object, int], text: str) -> int:
    """0 for a text that is not on the scale."""
    return codes.get(_plain(text)) or codes.get(_meaning(text), 0)


def find_scales(
    texts: Mapping[int, Collection[str]], mixed: Collection[int], given: Sequence[Words]
) -> dict[int, Words]:
    """By column, from its different texts. The `mixed` ones hold numbers too, so they need a given scale."""
    found, codes = {}, list(map(_codes, given))
    for column, words in texts.items():
        known = [sum(_code(each, word) > 0 for word in words) for each in codes]
        if known and 2 * max(known) >= len(words) > 0:
            found[column] = given[known.index(max(known))]
    usual = _usual_scales(
        {column: words for column, words in texts.items() if column not in found and column not in mixed}
    )
    return dict(sorted((found | usual).items())) if len(found) + len(usual) >= MIN_ITEMS else found


def _usual_scales(texts: Mapping[int, Collection[str]]) -> dict[int, Words]:
    spellings: dict[_Answer, str] = {}
    ranks: dict[str, dict[int, frozenset[int]]] = {}  # by stem and column
    for column, words in texts.items():
        answers = {answer: word for word in words if (answer := _meaning(word))}
        stems = {answer.stem for answer in answers} - {""}
        if len(stems) == 1 and 2 * len(answers) >= len(words):
            spellings = answers | spellings
            ranks.setdefault(stems.pop(), {})[column] = frozenset(answer.rank for answer in answers)
    found = {}
    for stem, by_column in ranks.items():
        for column, scale in _ranked_scales(by_column).items():
            found[column] = tuple(_spelled(_Answer(stem if rank else "", rank), spellings) for rank in scale)
    return found


def _spelled(answer: _Answer, spellings: Mapping[_Answer, str]) -> str:
    return spellings.get(answer) or next(word for word, each in _lexicon().items() if each == answer)


def _ranked_scales(by_column: Mapping[int, frozenset[int]]) -> dict[int, list[int]]:
    """Each column gets the scale of the nearest column that shows one which holds its answers."""
    counts = Counter(by_column.values())
    own = {ranks for ranks, count in counts.items() if is_a_scale_of_its_own(ranks, count)}
    others = [ranks for ranks in counts if not any(ranks <= each for each in own)]
    rest = completed(frozenset().union(*others)) if others else []
    shown = {
        column: sorted(ranks) if ranks in own else rest
        for column, ranks in by_column.items()
        if ranks in own or ranks in others
    }
    found = {}
    for column, ranks in by_column.items():
        if fitting := [other for other, scale in shown.items() if ranks <= set(scale)]:
            found[column] = shown[min(fitting, key=lambda other: abs(other - column))]
    return found


def is_a_scale_of_its_own(ranks: frozenset[int], count: int) -> bool:
    """`Strongly disagree` to `Strongly agree` in five steps, beside other items that take seven."""
    is_whole = len(ranks) == min(_USUAL_POINTS) and 0 in ranks and sum(rank < 0 for rank in ranks) == 2
    return is_whole and count >= _FEWEST_ON_A_SCALE


def completed(ranks: frozenset[int]) -> list[int]:
    """The whole scale, though nobody answered `Strongly disagree`. Empty if that cannot be told."""
    against, towards = {-rank for rank in ranks if rank < 0}, {rank for rank in ranks if rank > 0}
    if 0 not in ranks and against and towards and (len(ranks) in _USUAL_POINTS or len(against) == len(towards) > 1):
        return sorted(ranks)
    if leans_to_one_side(ranks):
        return sorted(ranks)
    shorter, longer = sorted((against, towards), key=len)
    if len(longer) == 2 and len(shorter) == 1:
        shorter.add(min(longer) if max(shorter) >= _STRONG else max(longer))
    elif shorter <= longer:
        shorter.update(longer)
    scale = sorted({0, *towards, *(-rank for rank in against)})
    return scale if len(shorter) == len(longer) and len(scale) in _USUAL_POINTS else []


def leans_to_one_side(ranks: frozenset[int]) -> bool:
    """`不满意, 一般, 基本满意, 满意, 非常满意`. Were it seven points, someone would have used the mild denial."""
    against, towards = {-rank for rank in ranks if rank < 0}, {rank for rank in ranks if rank > 0}
    return len(ranks) == min(_USUAL_POINTS) and 0 in ranks and len(against) == 1 and min(against) > min(towards)


def find_unknown_scales(texts: Mapping[int, Collection[str]]) -> list[tuple[list[int], list[str]]]:
    """`never, rarely, often, daily` in five or more columns: each such set of columns, with its words."""
    left, found = {column: set(words) for column, words in texts.items() if 1 < len(words) <= MOST_WORDS}, []
    while len(left) >= MIN_ITEMS:
        widest = max(left.values(), key=len)
        columns = [column for column, words in left.items() if 2 * len(words & widest) > len(words)]
        words = list(dict.fromkeys(word for column in columns for word in texts[column]))
        if len(columns) >= MIN_ITEMS and FEWEST_WORDS <= len(words) <= MOST_WORDS:
            are_numbered = all(re.match(r"\d\b|[A-K]\b", word) for word in words)
            found.append((columns, sorted(words) if are_numbered else words))
        left = {column: each for column, each in left.items() if column not in columns}
    return found


def code_answers(sheet: Sheet, scales: Mapping[int, Words]) -> Sheet:
    """With numbers for the answers in these columns."""
    code = partial(_coded, {column: _codes(scale) for column, scale in scales.items()})
    rest = sheet.rest

    def coded_rest() -> Iterable[CellBlock]:
        return map(code, rest() if rest else ())

    return sheet._replace(head=code(sheet.head), rest=coded_rest if rest else None)


def _coded(codes: Mapping[int, Mapping[object, int]], block: CellBlock) -> CellBlock:
    values, types = block.values.copy(order="F"), block.types.copy(order="F")
    for column in (column for column in codes if column < block.width):
        texts = block.cells.column_texts(column, block.at)
        known = {text: _code(codes[column], text) for text in set(texts)}
        found = np.fromiter(map(known.__getitem__, texts), float, len(texts))
        values[found > 0, column], types[found > 0, column] = found[found > 0], ct.ANSWER
    return CellBlock(block.rows, values, types, block.cells, block.at)
