"""The matplotlib settings for figures: pcacli's defaults, overridden by the user's style sheet."""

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

FRAME_COLOUR = "#4a525c"
COLOUR_PARAMS: dict[Any, Any] = {"axes.prop_cycle": cycler(color=PALETTE)}
DEFAULT_PARAMS: dict[Any, Any] = {
    "font.sans-serif": ["Arial", "Liberation Sans", "Helvetica", "DejaVu Sans"],
    "font.size": 8.5,
    "text.color": INK,
    "text.hinting": "none",
    "axes.labelsize": 9.5,
    "axes.titlesize": 10.5,
    "axes.titley": 1.0,
    "axes.labelcolor": INK,
    "axes.edgecolor": FRAME_COLOUR,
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
    **{f"{axis}tick.{key}": value for axis in "xy" for key, value in (("color", FRAME_COLOUR), ("labelcolor", INK))},
    **{f"{axis}tick.major.{key}": value for axis in "xy" for key, value in (("width", 0.6), ("size", 2.5))},
}
# No style sheet may change these, so that users' text stays text and a figure has the size that was asked for.
FIXED_PARAMS: dict[Any, Any] = {"text.parse_math": False, "text.usetex": False, "axes.formatter.use_mathtext": False}
FIXED_FILE_PARAMS: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.image_inline": True,
    "pdf.fonttype": 42,
    "savefig.bbox": None,
    "figure.autolayout": False,
    "figure.constrained_layout.use": False,
}


@contextmanager
def file_style(style: str) -> Iterator[None]:
    """Ignore the user's own matplotlib settings, so that a file always comes out the same."""
    changed = {
        key: default
        for key, default in mpl.rcParamsDefault.items()
        if key != "backend" and mpl.rcParams[key] != default
    }
    with (
        mpl.rc_context(
            changed | DEFAULT_PARAMS | COLOUR_PARAMS | _read_style_sheet(style) | FIXED_PARAMS | FIXED_FILE_PARAMS
        ),
        _suppress_warnings(),
    ):
        yield


@contextmanager
def interactive_style(style: str, own_figure: bool) -> Iterator[None]:
    """Style a figure for Python. On axes that the user made, fonts and frames stay as the user set them."""
    with (
        mpl.rc_context(
            (DEFAULT_PARAMS if own_figure else {}) | COLOUR_PARAMS | _read_style_sheet(style) | FIXED_PARAMS
        ),
        _suppress_warnings(),
    ):
        yield


@contextmanager
def _suppress_warnings() -> Iterator[None]:
    """Hide warnings of missing glyphs, which have a notice of their own, and of figures that are too small."""
    with warnings.catch_warnings(), _capture_log("matplotlib"), _capture_log("fontTools"):
        warnings.simplefilter("ignore", UserWarning)
        yield


@contextmanager
def _capture_log(library: str) -> Iterator[io.StringIO]:
    """Collect a library's log, which would otherwise be printed on the terminal."""
    logger, handler = logging.getLogger(library), logging.StreamHandler(log := io.StringIO())
    handler.setLevel(logging.WARNING)
    logger.addHandler(handler)
    try:
        yield log
    finally:
        logger.removeHandler(handler)


def _read_style_sheet(style: str) -> dict[Any, Any]:
    if not style:
        return {}
    try:
        with _capture_log("matplotlib") as log:
            # It must be a Path, because matplotlib would download a string that looks like a URL.
            settings = mpl.rc_params_from_file(Path(style).expanduser(), use_default_template=False)
    except OSError as error:
        raise UsageError("bad-style", file=style, reason=error.strerror) from None
    except UnicodeDecodeError:
        raise UsageError("bad-style", file=style, reason="UTF-8") from None
    if problem := log.getvalue().strip().partition("\n")[0]:
        raise UsageError("bad-style", file=style, reason=problem)
    return {key: value for key, value in dict.items(settings) if key not in ("backend", "interactive")}
