"""Finding fonts that have a figure's characters, and measuring text in them."""

import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache

import matplotlib as mpl
from matplotlib import font_manager
from matplotlib.font_manager import FontProperties

_BUNDLED = "DejaVu Sans"
_PREFERRED = (
    "Microsoft YaHei",
    "SimHei",
    "Heiti SC",
    "PingFang SC",
    "Noto Sans CJK SC",
    "Source Han Sans SC",
    "WenQuanYi Micro Hei",
    "Noto Sans CJK JP",
)
_EM = 100  # the size at which characters are measured
_UNKNOWN_WIDTH = 0.75  # ems


def use_those_with(characters: Iterable[str], search: bool) -> set[str]:
    """Add fallbacks to the font in force, and give the characters that none has. `search` tries every font."""
    in_force = _file_in_force()
    # By name first: what `sans-serif` means may have changed by the time that a user's figure is shown.
    families = list(dict.fromkeys([font_manager.get_font(in_force).family_name, *mpl.rcParams["font.family"]]))
    lacking = {char for char in characters if not _has(in_force, char)}
    candidates = _families(search)
    while lacking and (family := next(candidates, None)):
        if (file := _file_of(family)) and (found := {char for char in lacking if _has(file, char)}):
            families.append(family)
            lacking -= found
    mpl.rcParams["font.family"] = families
    return lacking


def points(size: float | str) -> float:
    """A size that a style sheet may have given as `small`."""
    return FontProperties(size=size).get_size_in_points()


class Ruler:
    """Measures text of one size in the font in force, without laying it out."""

    def __init__(self, size: float | str) -> None:
        self.size, self._file = points(size), _file_in_force()

    def width(self, text: str) -> float:
        return self.size * sum(_advance(self._file, char) for char in text)

    def fitted(self, text: str, room: float) -> str:
        """Cut in the middle, since names that are alike differ at their start or their end."""
        kept = min(len(text), int(4 * room / self.size))
        cut = text
        while kept > 2 and (len(cut) > kept + 1 or self.width(cut) > room):
            kept -= 1
            cut = f"{text[: kept - kept // 3].rstrip()}…{text[len(text) - kept // 3 :].lstrip()}"
        return cut


def _families(search: bool) -> Iterator[str]:
    def installed() -> set[str]:
        return {font.name for font in font_manager.fontManager.ttflist if "Last Resort" not in font.name}

    known = installed()
    yield from (family for family in (_BUNDLED, *_PREFERRED) if family in known)
    if search:
        _add_fonts_installed_since()
        yield from sorted(installed(), key=lambda family: (family not in _PREFERRED, "Sans" not in family, family))


@cache
def _add_fonts_installed_since() -> None:
    """matplotlib's list is a cache, and the user may just have followed our advice."""
    for path in sorted(set(font_manager.findSystemFonts()) - {font.fname for font in font_manager.fontManager.ttflist}):
        with suppress(OSError, RuntimeError, NotImplementedError):
            font_manager.fontManager.addfont(path)


def _file_in_force() -> str:
    return font_manager.findfont(FontProperties())


def _file_of(family: str) -> str | None:
    with suppress(OSError, RuntimeError, ValueError):
        return font_manager.findfont(FontProperties(family=[family]), fallback_to_default=False)
    return None


def _has(file: str, char: str) -> bool:
    return bool(font_manager.get_font(file).get_char_index(ord(char)))


@cache
def _advance(file: str, char: str) -> float:
    """In ems. Wide characters are an em in every font, so a page needs none of them where it is written."""
    if unicodedata.east_asian_width(char) in "WF":
        return 1.0
    if not _has(file, char):
        return _UNKNOWN_WIDTH
    font = font_manager.get_font(file)
    font.set_size(_EM, 72)
    return font.load_char(ord(char)).linearHoriAdvance / 2**16 / _EM
