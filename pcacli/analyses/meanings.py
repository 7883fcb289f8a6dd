"""What kind of thing each component is, by rules over its loadings. docs/methods.md states them."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from pcacli.analyses.components import SALIENT, primary_components
from pcacli.arrays import Floats, Indices
from pcacli.detect.schema import Kind
from pcacli.model.study import Study, cached

LARGE = 0.5
NEGLIGIBLE_IN_A_CURVE = 0.1  # of its largest entry
MANY_INDICATORS = 10  # among which a loading or two under LARGE mean little
MOST_EXCEPTIONS, INDICATORS_AN_EXCEPTION = 2, 4  # to an overall level
LEAST_SIDE = 0.1  # of a contrast: its share of the salient loadings' squares
MAIN = 0.6  # of the largest loading, for an indicator that a component mainly reflects
_THEME_SHARE, _THEME_LEAD = 0.4, 0.25  # of a scale's items that have the word; and how many more than of the others
_COMMON_WORDS = (
    "about also always been being does feel from good have into just like make makes more most much never often "
    "only other some than that their them there they think this very what when which will with would your"
)
_COMMON_CHARACTERS = "我你您他的了是在很对会能和与有不也都为该本这此那愿觉认"

Shape = Literal["null", "level", "contrast", "mainly", "weak", "curve"]


class Meaning(NamedTuple):
    """A component's shape, with the indicators that give it, largest first."""

    shape: Shape
    values: Floats  # what it was read from
    up: Indices
    down: Indices  # of a level, the exceptions; of a curve, the places after which it changes sign

    @property
    def is_a_level(self) -> bool:
        if self.shape == "curve":
            return not len(self.down) and bool(self.values.sum() > 0)
        return self.shape == "level"


def is_read_from_eigenvectors(study: Study) -> bool:
    """Where indicators keep their sizes, a small one may correlate well with a component and add nothing to it."""
    model = study.model
    return not model.is_rotated and (model.scaling != "standardized" or study.is_a(Kind.CURVES))


@cached
def meanings(study: Study) -> list[Meaning]:
    model, found = study.model, []
    by_vectors = is_read_from_eigenvectors(study)
    for place, values in enumerate((model.vectors if by_vectors else model.pattern).T):
        # An eigenvector's entries are held to its largest, as loadings are to 1.
        sizes = values / np.abs(values).max() if by_vectors else values
        if not model.variances[place]:
            found.append(Meaning("null", values, *np.empty((2, 0), np.intp)))
        elif study.is_a(Kind.CURVES) and not model.is_rotated:
            found.append(_of_a_curve(values, along_the_curve(study)))
        elif model.is_rotated or study.is_a(Kind.QUESTIONNAIRE):
            found.append(_of_its_own(values, np.where(primary_components(model.pattern) == place, sizes, 0), sizes))
        else:
            found.append(shape_of(values, sizes))
    return found


def _falling(sizes: Floats, least: float) -> tuple[Indices, Indices]:
    order = np.argsort(-np.abs(sizes).round(12), kind="stable")
    return order[sizes[order] >= least], order[sizes[order] <= -least]


def shape_of(values: Floats, sizes: Floats) -> Meaning:
    width, (up, down) = len(sizes), _falling(sizes, SALIENT)
    large, small = _falling(sizes, LARGE)[0], np.flatnonzero(sizes < LARGE)
    if sizes.min() > 0 and len(small) <= min(MOST_EXCEPTIONS, width // INDICATORS_AN_EXCEPTION):
        return Meaning("level", values, large, small)
    if np.abs(sizes).max() < (LARGE if width > MANY_INDICATORS else SALIENT):
        return _weak(values)
    sides = [np.sum(sizes[side] ** 2) for side in (up, down)]
    if min(sides) >= LEAST_SIDE * sum(sides):
        return Meaning("contrast", values, up, down)
    return Meaning("mainly", values, *_falling(sizes, max(SALIENT, MAIN * np.abs(sizes).max())))


def _weak(values: Floats) -> Meaning:
    return Meaning("weak", values, np.argsort(-np.abs(values), kind="stable")[:3], np.empty(0, np.intp))


def _of_its_own(values: Floats, own: Floats, sizes: Floats) -> Meaning:
    """By the indicators that load on it most. Those of the other sign are worded the other way, and no contrast."""
    for candidates in (own, sizes):
        up, down = _falling(candidates, SALIENT)
        if len(up) + len(down):
            return Meaning("mainly", values, up, down)
    return _weak(values)


def along_the_curve(study: Study) -> Indices:
    """The indicators in rising order of wavelength or maturity."""
    positions = np.array(study.model.schema.positions)[study.model.preparation.sources]
    return np.argsort(positions, kind="stable")


def _of_a_curve(values: Floats, order: Indices) -> Meaning:
    telling = order[np.abs(values[order]) >= NEGLIGIBLE_IN_A_CURVE * np.abs(values).max()]
    return Meaning("curve", values, telling, np.flatnonzero(np.diff(np.sign(values[telling]))))


def theme(inside: Sequence[str], outside: Sequence[str]) -> str:
    """The word that a scale's items share and the other items mostly lack, if there is one."""
    spellings: dict[str, str] = {}

    def counted(texts: Sequence[str]) -> Counter[str]:
        counts: Counter[str] = Counter()
        for text in texts:
            words = _words(text)
            spellings.update({stem: word for stem, word in words.items() if stem not in spellings})
            counts.update(words.keys())
        return counts

    own, other = counted(inside), counted(outside)
    leads = {
        stem: count / len(inside) - other[stem] / max(1, len(outside))
        for stem, count in own.items()
        if count >= max(2, _THEME_SHARE * len(inside))
    }
    best = max(leads, key=lambda stem: (leads[stem], len(stem)), default="")
    return spellings[best] if best and leads[best] >= _THEME_LEAD else ""


def _words(text: str) -> dict[str, str]:
    """By their stems. Chinese has no spaces, so there any two to four characters may be a word."""
    latin = [word for word in re.findall("[A-Za-z]{4,}", text) if word.lower() not in _COMMON_WORDS.split()]
    runs = re.findall(f"(?:(?![{_COMMON_CHARACTERS}])[一-鿿])+", text)
    chinese = [run[at : at + size] for run in runs for size in (2, 3, 4) for at in range(len(run) - size + 1)]
    return {word.lower().removesuffix("s"): word if word.isupper() else word.lower() for word in [*latin, *chinese]}
