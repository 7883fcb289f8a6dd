"""What a job needs of its inputs, besides the reading options."""

from collections.abc import Mapping
from typing import NamedTuple

from pcacli.detect.schema import Schema
from pcacli.options import Specs

NUMBER_SIDES = ("weights", "target", "extra")
FOUND_SIDES = ("time", "class")  # filled unasked


class Request(NamedTuple):
    """The columns that must travel beside the indicators, and the table that these rows must be like."""

    side: Mapping[str, Specs] = {}  # the columns that options such as --target name
    keep_constants: bool = False
    revisited: bool = False  # whether more passes are sure to follow the first
    schema: Schema | None = None  # a model's, or that of the file that these rows are stacked under
    new: bool = False  # rows to score, not to fit
    supplied: Mapping[str, object] = {}  # a Series or an array from Python, for `group`, `weights` or `target`
