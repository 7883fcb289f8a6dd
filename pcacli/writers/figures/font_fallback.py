"""Choosing fonts that can print a plot's text, and measuring text in them.

Where no installed font has a name's characters, the name becomes a number, and the caption gives a key.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

import matplotlib as mpl
from matplotlib import font_manager
from matplotlib.font_manager import FontProperties

from pcacli.blocks.plots import Axis, HeatMap, Plot, Series
from pcacli.errors import Notice, notice
from pcacli.i18n import Listing, language, phrase, printable, translate, use_language

PREFERRED_FALLBACKS = (
    "DejaVu Sans",  # This one comes with matplotlib.
    "Microsoft YaHei",
    "SimHei",
    "Heiti SC",
    "PingFang SC",
    "Noto Sans CJK SC",
    "Source Han Sans SC",
    "WenQuanYi Micro Hei",
    "Noto Sans CJK JP",
)
EAST_ASIAN_SCRIPTS = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "BOPOMOFO")
CHINESE_SAMPLE = "碎石图"
MEASURING_SIZE = 100  # points
UNKNOWN_CHAR_WIDTH = 0.75  # ems


class PrintablePlot(NamedTuple):
    """A plot whose text the current fonts can print."""

    plot: Plot | HeatMap
    title: str
    key: str  # Tells the caption's reader which names the numbers stand for.


def make_printable(
    build_plot: Callable[[], Plot | HeatMap], title: str, needs_fonts: bool, notices: list[Notice]
) -> PrintablePlot:
    """Build the plot, and add fonts for its text to the current settings.

    An SVG needs no fonts, because the reader's own fonts will show its text.
    """
    characters = {"…", "−"}

    def collect(text: str) -> str:
        text = printable(text)
        characters.update(text)
        return text

    plot, title = _map_texts(build_plot(), collect), collect(title)
    missing = _add_fallbacks(characters, needs_fonts)
    if not (missing and needs_fonts):
        return PrintablePlot(plot, title, "")

    if (advice := _missing_font_notice(missing)) not in notices:
        notices.append(advice)
    if language() == "zh" and _add_fallbacks(CHINESE_SAMPLE, needs_fonts):
        with use_language("en"):  # Then only the user's names need numbers.
            plot = build_plot()
    symbols: dict[str, str] = {}
    unprintable = f"[{re.escape(''.join(sorted(missing)))}]"

    def get_symbol(match: re.Match[str]) -> str:
        return symbols.setdefault(match[0], f"[{len(symbols) + 1}]")

    def replace_unprintable(text: str) -> str:
        return re.sub(f"{unprintable}(.*{unprintable})?", get_symbol, printable(text))

    plot, title = _map_texts(plot, replace_unprintable), replace_unprintable(title)
    entries = [phrase("drawn.symbol", symbol=symbol, name=name) for name, symbol in symbols.items()]
    key = translate("drawn.key", entries=Listing(entries, len(entries), joiner="semicolon")) if entries else ""
    return PrintablePlot(plot, title, key)


def _missing_font_notice(missing: set[str]) -> Notice:
    letters = sorted(char for char in missing if char.isalpha())
    scripts = [re.split("[ -]", unicodedata.name(char, ""))[0] for char in letters]
    if any(script in EAST_ASIAN_SCRIPTS for script in scripts):
        return notice("no-font.east-asian")
    if scripts and scripts[0]:
        return notice("no-font.script", script=scripts[0].title())
    return notice("no-font.signs")


def _map_texts(plot: Plot | HeatMap, function: Callable[[str], str]) -> Plot | HeatMap:
    """Apply the function to every text that the plot prints."""
    if isinstance(plot, HeatMap):
        rows, columns = list(map(function, plot.rows)), list(map(function, plot.columns))
        return plot._replace(rows=rows, columns=columns, scale=function(plot.scale))

    def map_axis(axis: Axis) -> Axis:
        return axis._replace(title=function(axis.title), categories=list(map(function, axis.categories)))

    def map_series(series: Series) -> Series:
        labels = list(series.labels)
        for index in series.named:
            labels[index] = function(labels[index])
        return series._replace(name=function(series.name), labels=labels)

    def map_panel(panel: Plot) -> Plot:
        return panel._replace(
            x=map_axis(panel.x),
            y=map_axis(panel.y),
            right=panel.right and map_axis(panel.right),
            legend=function(panel.legend),
            scale=function(panel.scale),
            shape_title=function(panel.shape_title),
            shapes=list(map(function, panel.shapes)),
            series=list(map(map_series, panel.series)),
            below=list(map(map_panel, panel.below)),
        )

    return map_panel(plot)


def _add_fallbacks(characters: Iterable[str], needs_fonts: bool) -> set[str]:
    """Add fonts for these characters to the current settings, and return the characters that no font has."""
    current = font_manager.findfont(FontProperties())
    # The font is named, because `sans-serif` may mean another font by the time that a user's figure is shown.
    name = font_manager.get_font(current).family_name
    # Only an SVG keeps the generic name too, for its reader. Each extra family slows all text down.
    families = list(dict.fromkeys([name, *mpl.rcParams["font.family"]]))
    if needs_fonts and "sans-serif" in families:
        families.remove("sans-serif")
    missing = {char for char in characters if not _has_char(current, char)}
    candidates = _candidate_families(search_all=needs_fonts)
    while missing and (family := next(candidates, None)):
        with suppress(OSError, RuntimeError, ValueError):  # The font may have been removed, or may be damaged.
            file = font_manager.findfont(FontProperties(family=[family]), fallback_to_default=False)
            if covered := {char for char in missing if _has_char(file, char)}:
                families.append(family)
                missing -= covered
    mpl.rcParams["font.family"] = families
    return missing


def _candidate_families(search_all: bool) -> Iterator[str]:
    def installed() -> set[str]:
        return {font.name for font in font_manager.fontManager.ttflist if "Last Resort" not in font.name}

    known = installed()
    yield from (family for family in PREFERRED_FALLBACKS if family in known)
    if search_all:
        _register_new_fonts()
        yield from sorted(installed(), key=lambda name: (name not in PREFERRED_FALLBACKS, "Sans" not in name, name))


@cache
def _register_new_fonts() -> None:
    """Update matplotlib's cached list of fonts, since the user may just have installed one on our advice."""
    for path in sorted(set(font_manager.findSystemFonts()) - {font.fname for font in font_manager.fontManager.ttflist}):
        with suppress(OSError, RuntimeError, NotImplementedError):
            font_manager.fontManager.addfont(path)


def _has_char(file: str, char: str) -> bool:
    return bool(font_manager.get_font(file).get_char_index(ord(char)))


class FontMetrics:
    """Measures text in the current font, in points. This is much faster than laying the text out."""

    def __init__(self, size: float | str) -> None:
        self.size = FontProperties(size=size).get_size_in_points()
        self._char_width = cache(partial(_char_width, font_manager.findfont(FontProperties())))

    def width(self, text: str) -> float:
        return self.size * sum(map(self._char_width, text))

    def shorten(self, text: str, max_width: float) -> str:
        """Cut the text in the middle, because similar names differ at their start or at their end."""
        n_kept = min(len(text), int(4 * max_width / self.size))
        short = text
        while n_kept > 2 and (len(short) > n_kept + 1 or self.width(short) > max_width):
            n_kept -= 1
            n_at_end = n_kept // 3
            short = f"{text[: n_kept - n_at_end].rstrip()}…{text[len(text) - n_at_end :].lstrip()}"
        return short


def _char_width(file: str, char: str) -> float:
    """Return the width in ems. East Asian characters are one em wide in every font, so they need no font."""
    if unicodedata.east_asian_width(char) in "WF":
        return 1.0
    if not _has_char(file, char):
        return UNKNOWN_CHAR_WIDTH
    font = font_manager.get_font(file)
    font.set_size(MEASURING_SIZE, 72)
    return font.load_char(ord(char)).linearHoriAdvance / 2**16 / MEASURING_SIZE
