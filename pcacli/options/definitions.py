"""Every option is declared here, once. Its line of help is in `cli.option_help`."""

from dataclasses import dataclass

from pcacli.i18n import LANGUAGES
from pcacli.options import values
from pcacli.options.declaration import FITTING_COMMANDS, Specs, declare

TABLE_KINDS = ("plain", "questionnaire", "panel", "series", "curves")
FIGURE_FORMATS = ("png", "svg", "pdf", "tiff")
ROTATIONS = ("varimax", "quartimax", "promax", "oblimin", "none")
MAX_RESAMPLES = 100_000
MAX_DIGITS = 15
AUTOMATIC = -1  # Each column then gets the digits that suit it.
_ROWS_UNDER_A_HEADER = 200
_CHOOSING_COMMANDS = (*FITTING_COMMANDS, "inspect")
_TABLE_COMMANDS = ("fit", "transform", "report")
_SHOWING_COMMANDS = (*FITTING_COMMANDS, "transform")


@dataclass(frozen=True, repr=False)
class ReadOptions:
    """These say where the table is and how its cells are written. A model saves those that it repeats."""

    cols: Specs = declare((), "reading", "COLS", commands=_CHOOSING_COMMANDS)
    except_: Specs = declare((), "reading", "COLS", commands=_CHOOSING_COMMANDS)
    label: Specs = declare((), "reading", "COLS")
    time: str = declare("", "reading", "COL", needs_rows=True)
    sheet: str = declare("", "reading", "SHEET")
    header: str = declare("", "reading", "N|N:M|none", check=values.header, error="expects.header")
    rows: str = declare("", "reading", "ROWS", check=values.rows, needs_rows=True, error="expects.rows")
    where: Specs = declare((), "reading", "COL=V[,V…]", check=values.conditions, needs_rows=True, error="expects.where")
    except_rows: Specs = declare((), "reading", "ROWS", needs_rows=True)
    transpose: bool = declare(False, "reading", opposite="no_transpose", repeated=True)
    pivot: str = declare(
        "", "reading", "NAMES=VALUES", check=values.pivot, repeated=True, needs_rows=True, error="expects.pivot"
    )
    join: str = declare("", "reading", "FILE[#SHEET]", is_path=True, needs_rows=True)
    keep_totals: bool = declare(False, "reading", repeated=True)
    as_: str = declare("", "reading", "KIND", choices=TABLE_KINDS, repeated=True, commands=_CHOOSING_COMMANDS)

    na: Specs = declare((), "cells", "TEXT", repeated=True)
    answers: Specs = declare(
        (), "cells", '"A,B,C"', check=values.answers, repeated=True, needs_rows=True, error="expects.answers"
    )
    below_limit: str = declare("", "cells", choices=("half", "zero", "limit"), repeated=True)
    sep: str = declare("", "cells", "CHAR", check=values.separator, error="expects.sep")
    decimal: str = declare("", "cells", "point|comma", check=values.decimal_mark, error="expects.decimal")
    encoding: str = declare("", "cells", "NAME", check=values.encoding, error="expects.encoding")

    @property
    def header_rows(self) -> tuple[int, int] | None:
        """Return the header's first and last rows, if --header states them."""
        return None if self.header in ("", "none") else values.row_spans(self.header)[0]

    @property
    def head_reach(self) -> int:
        """Return the row that the head of a long sheet must reach to hold a stated header and some data."""
        return self.header_rows[1] + _ROWS_UNDER_A_HEADER if self.header_rows else 0


@dataclass(frozen=True, repr=False)
class FitOptions:
    """These say what is computed from the table. A model saves all of them."""

    missing: str = declare(
        "drop", "preparing", choices=("drop", "mean", "zero", "iterative", "interpolate"), needs_rows=True
    )
    reverse: Specs = declare((), "preparing", "COLS", needs_rows=True)
    normalize: str = declare("", "preparing", choices=("sum", "snv", "clr"), needs_rows=True)
    log: Specs = declare((), "preparing", "COLS", needs_rows=True)
    log1p: Specs = declare((), "preparing", "COLS", needs_rows=True)
    diff: bool = declare(False, "preparing", needs_rows=True)
    top: int = declare(0, "preparing", "N", check=values.between(2), needs_rows=True, error="expects.top")
    categorical: Specs = declare((), "preparing", "COLS", needs_rows=True, names_column=True)

    keep: str = declare("80%", "fitting", "RULE", check=values.keep, short="-k", error="expects.keep")
    covariance: bool = declare(False, "fitting", opposite="correlation")
    pareto: bool = declare(False, "fitting")
    polychoric: bool = declare(False, "fitting", needs_rows=True)
    rotate: str = declare("", "fitting", choices=ROTATIONS, check=values.rotation)
    weights: str = declare("", "fitting", "COL", needs_rows=True, names_column=True)
    from_matrix: int = declare(0, "fitting", "N", check=values.between(2), error="expects.from_matrix")

    like: str = declare("", "conventions", choices=("spss", "matlab", "factominer"))
    sign: str = declare("sum", "conventions", choices=("sum", "largest"))
    orient: Specs = declare((), "conventions", "COLS")
    ddof: int = declare(1, "conventions", choices=("1", "0"))
    unit_scores: bool = declare(False, "conventions", opposite="no_unit_scores")

    composite: str = declare("", "ranking", choices=("contribution", "normalized"), needs_rows=True)
    negative: Specs = declare((), "ranking", "COLS", needs_rows=True)
    best: Specs = declare((), "ranking", "COL=V|LO:HI", needs_rows=True)
    rank_within: str = declare("", "ranking", "COL", needs_rows=True, names_column=True)

    clusters: str = declare("", "further", "N|auto", check=values.clusters, needs_rows=True, error="expects.clusters")
    target: str = declare("", "further", "COL", needs_rows=True, names_column=True)
    group: str = declare("", "further", "COL", needs_rows=True, names_column=True)
    extra: Specs = declare((), "further", "COLS", needs_rows=True, names_column=True)
    bootstrap: int = declare(
        0, "further", "B", check=values.between(20, MAX_RESAMPLES), needs_rows=True, error="expects.bootstrap"
    )
    seed: int = declare(0, "further", "N", check=values.between(0, float("inf")))
    alpha: float = declare(
        0.01, "further", "P", check=values.level, commands=(*FITTING_COMMANDS, "transform"), error="expects.alpha"
    )

    @property
    def prepares(self) -> bool:
        """Return whether any step comes before the scaling."""
        options = {name: field.metadata["option"] for name, field in self.__dataclass_fields__.items()}
        preparing = (name for name, option in options.items() if option.group == "preparing")
        return any(getattr(self, name) != options[name].default for name in (*preparing, "negative", "best"))

    @property
    def ranks(self) -> bool:
        return bool(self.composite or self.negative or self.best or self.rank_within)


@dataclass(frozen=True, repr=False)
class DisplayOptions:
    """These say how results are shown. A model never saves them."""

    steps: bool = declare(False, "document")
    title: str = declare("", "document", "TEXT", commands=("report", "plot"))
    author: str = declare("", "document", "NAME")
    names: str = declare("", "document", '"A,B"', commands=_SHOWING_COMMANDS)
    noun: str = declare("", "document", "TEXT", check=values.one_line, commands=_SHOWING_COMMANDS)
    topic: str = declare("", "document", "TEXT", check=values.one_line, commands=_SHOWING_COMMANDS)
    rename: Specs = declare(
        (), "document", "COL[:VALUE]=NAME", check=values.renames, commands=_SHOWING_COMMANDS, error="expects.rename"
    )
    scale: Specs = declare(
        (), "document", "NAME=COLS", check=values.scales, commands=("fit", "report"), error="expects.scale"
    )
    skip: Specs = declare((), "document", "SECTIONS", check=values.listing)
    add: Specs = declare((), "document", "SECTIONS", check=values.listing)
    template: str = declare("", "document", "FILE.docx", is_path=True)

    axes: str = declare("1,2", "figure", "I,J", check=values.axes, error="expects.axes")
    colour: str = declare("", "figure", "COL", alias="color")
    shape: str = declare("", "figure", "COL")
    ellipse: str = declare("", "figure", choices=("data", "mean", "hull", "none"))
    labels: str = declare("", "figure", "all|none|N", check=values.labels, error="expects.labels")
    arrows: str = declare("", "figure", "N|COLS", check=values.arrows, error="expects.arrows")
    size: str = declare("", "figure", "WxH", check=values.size, error="expects.size")
    dpi: int = declare(300, "figure", "N", check=values.between(30, 2400), error="expects.dpi")
    style: str = declare("", "figure", "FILE", is_path=True)

    digits: int = declare(AUTOMATIC, "output", "N", check=values.between(0, MAX_DIGITS), error="expects.digits")
    lang: str = declare("", "output", choices=LANGUAGES)

    @property
    def new_names(self) -> dict[str, str]:
        """Return the names that --rename gives, by `COL` or `COL:VALUE`."""
        return dict(map(values.split_rename, self.rename))

    @property
    def scale_columns(self) -> dict[str, str]:
        """Return the `COLS` of each scale that --scale defines, by its name."""
        return dict(map(values.split_scale, self.scale))


@dataclass(frozen=True, repr=False)
class JobOptions:
    """These say what one run makes, and where it goes."""

    append: bool = declare(False, "results")
    check: bool = declare(False, "results")

    all_sheets: bool = declare(False, "batch")
    by: str = declare("", "batch", "COL", needs_rows=True)

    figures: str = declare("", "figure", "DIR", is_path=True, commands=("report",))
    figure_format: str = declare("png", "figure", choices=FIGURE_FORMATS, commands=("report",))

    save: str = declare("", "output", "MODEL", is_path=True, commands=("fit",))
    table: Specs = declare((), "output", "ID", check=values.listing, short="-t", commands=_TABLE_COMMANDS)
    output: str = declare("", "output", "FILE|DIR/", short="-o", is_path=True)
    format: str = declare("", "output", "FORMAT", check=str.lower)
    force: bool = declare(False, "output")
    quiet: bool = declare(False, "output", short="-q")
    config: str = declare("", "output", "FILE.toml", is_path=True)
