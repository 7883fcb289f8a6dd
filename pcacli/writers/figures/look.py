"""The settings under which matplotlib draws: ours, then those of the user's style sheet."""

import io
import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib.rcsetup import cycler

from pcacli.errors import UsageError
from pcacli.writers.figures.palette import INK, PALETTE

_FRAME = "#4a525c"
_COLOURS: dict[Any, Any] = {"axes.prop_cycle": cycler(color=PALETTE)}
_HOUSE: dict[Any, Any] = {
    "font.sans-serif": ["Arial", "Liberation Sans", "Helvetica", "DejaVu Sans"],
    "font.size": 8.5,
    "text.color": INK,
    "text.hinting": "none",
    "axes.labelsize": 9.5,
    "axes.titlesize": 10.5,
    "axes.titley": 1.0,
    "axes.labelcolor": INK,
    "axes.edgecolor": _FRAME,
    "axes.linewidth": 0.6,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "axes.formatter.limits": (-5, 7),
    "lines.linewidth": 1.2,
    "lines.markersize": 4.4,
    "legend.frameon": False,
    "legend.handlelength": 1.9,
    "legend.handletextpad": 0.4,
    "legend.columnspacing": 1.1,
    "legend.labelspacing": 0.3,
    "legend.borderpad": 0.1,
    "legend.borderaxespad": 0.4,
    **{f"{axis}tick.{key}": value for axis in "xy" for key, value in (("color", _FRAME), ("labelcolor", INK))},
    **{f"{axis}tick.major.{key}": value for axis in "xy" for key, value in (("width", 0.6), ("size", 2.5))},
}
# What no style may change: users' text stays text, and a figure has the size asked for.
_FIXED: dict[Any, Any] = {"text.parse_math": False, "text.usetex": False, "axes.formatter.use_mathtext": False}
_FIXED_IN_FILES: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.image_inline": True,
    "pdf.fonttype": 42,
    "savefig.bbox": None,
    "figure.autolayout": False,
    "figure.constrained_layout.use": False,
}


@contextmanager
def for_a_file(style: str) -> Iterator[None]:
    """Whatever the user's own matplotlib settings are, a file comes out the same."""
    changed = {
        key: usual for key, usual in mpl.rcParamsDefault.items() if key != "backend" and mpl.rcParams[key] != usual
    }
    with mpl.rc_context(changed | _HOUSE | _COLOURS | _sheet(style) | _FIXED | _FIXED_IN_FILES), _quiet():
        yield


@contextmanager
def for_python(style: str, own_figure: bool) -> Iterator[None]:
    """On axes that the user made, type and frames stay as the user has set them."""
    with mpl.rc_context((_HOUSE if own_figure else {}) | _COLOURS | _sheet(style) | _FIXED), _quiet():
        yield


@contextmanager
def _quiet() -> Iterator[None]:
    """Missing glyphs are dealt with before drawing, and a figure too small for its margins is drawn all the same."""
    with warnings.catch_warnings(), _log_of("matplotlib"), _log_of("fontTools"):
        warnings.simplefilter("ignore", UserWarning)
        yield


@contextmanager
def _log_of(library: str) -> Iterator[io.StringIO]:
    """With a handler of its own, a library's log no longer falls through to the terminal."""
    logger, handler = logging.getLogger(library), logging.StreamHandler(log := io.StringIO())
    handler.setLevel(logging.WARNING)
    logger.addHandler(handler)
    try:
        yield log
    finally:
        logger.removeHandler(handler)


def _sheet(style: str) -> dict[Any, Any]:
    if not style:
        return {}
    try:
        with _log_of("matplotlib") as faults:
            # A Path, since matplotlib would fetch a string that looks like an address.
            settings = mpl.rc_params_from_file(Path(style).expanduser(), use_default_template=False)
    except OSError as error:
        raise UsageError("bad-style", file=style, reason=error.strerror) from None
    except UnicodeDecodeError:
        raise UsageError("bad-style", file=style, reason="UTF-8") from None
    if fault := faults.getvalue().strip().partition("\n")[0]:
        raise UsageError("bad-style", file=style, reason=fault)
    return {key: value for key, value in dict.items(settings) if key not in ("backend", "interactive")}
