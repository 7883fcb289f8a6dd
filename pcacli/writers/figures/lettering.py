"""Making a plot's words printable: on one line, and as numbered symbols where no font has their script."""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from pcacli.blocks.plots import Axis, HeatMap, Plot, Series
from pcacli.errors import Notice, notice
from pcacli.i18n import PHRASES, Listing, language, phrase, printable, translate, use_language
from pcacli.writers.figures import fonts

_EAST_ASIAN = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "BOPOMOFO")


class Lettered(NamedTuple):
    """A plot that the fonts now in force can print."""

    plot: Plot | HeatMap
    title: str
    key: str  # to its symbols, for the caption


def lettered(describe: Callable[[], Plot | HeatMap], title: str, embeds_fonts: bool, notices: list[Notice]) -> Lettered:
    """Without `embeds_fonts`, the reader's own fonts will show the text."""
    plot, characters = describe(), {"…", "−", *printable(title)}

    def noted(text: str) -> str:
        characters.update(text := printable(text))
        return text

    plot = _reworded(plot, noted)
    lacking = fonts.use_those_with(characters, search=embeds_fonts)
    if not (lacking and embeds_fonts):
        return Lettered(plot, printable(title), "")
    if (advice := _advice(lacking)) not in notices:
        notices.append(advice)
    if language() == "zh" and fonts.use_those_with(PHRASES["figure.scree"][1], search=True):
        with use_language("en"):  # so that only the user's names need symbols
            plot = describe()
    symbols: dict[str, str] = {}
    unprintable = f"[{re.escape(''.join(sorted(lacking)))}]"

    def symbolized(text: str) -> str:
        def symbol(found: re.Match[str]) -> str:
            return symbols.setdefault(found[0], f"[{len(symbols) + 1}]")

        return re.sub(f"{unprintable}(.*{unprintable})?", symbol, printable(text))

    plot, title = _reworded(plot, symbolized), symbolized(title)
    entries = [phrase("drawn.symbol", symbol=symbol, name=name) for name, symbol in symbols.items()]
    key = translate("drawn.key", entries=Listing(entries, len(entries), joiner="semicolon")) if entries else ""
    return Lettered(plot, title, key)


def _advice(lacking: set[str]) -> Notice:
    letters = sorted(char for char in lacking if unicodedata.category(char).startswith("L"))
    scripts = [re.split("[ -]", unicodedata.name(char, ""))[0] for char in letters]
    if any(script in _EAST_ASIAN for script in scripts):
        return notice("no-font.east-asian")
    if scripts and scripts[0]:
        return notice("no-font.script", script=scripts[0].title())
    return notice("no-font.signs")


def _reworded(plot: Plot | HeatMap, change: Callable[[str], str]) -> Plot | HeatMap:
    """With every text that is printed changed."""
    if isinstance(plot, HeatMap):
        rows, columns = list(map(change, plot.rows)), list(map(change, plot.columns))
        return plot._replace(rows=rows, columns=columns, scale=change(plot.scale))

    def of_axis(axis: Axis) -> Axis:
        return axis._replace(title=change(axis.title), categories=list(map(change, axis.categories)))

    def of_series(series: Series) -> Series:
        labels = list(series.labels)
        for place in series.named:
            labels[place] = change(labels[place])
        return series._replace(name=change(series.name), labels=labels)

    def of_panel(panel: Plot) -> Plot:
        return panel._replace(
            x=of_axis(panel.x),
            y=of_axis(panel.y),
            right=panel.right and of_axis(panel.right),
            legend=change(panel.legend),
            scale=change(panel.scale),
            shape_title=change(panel.shape_title),
            shapes=list(map(change, panel.shapes)),
            series=list(map(of_series, panel.series)),
            below=list(map(of_panel, panel.below)),
        )

    return of_panel(plot)
