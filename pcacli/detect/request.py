"""What a job needs of its inputs, besides the reading options."""

from collections.abc import Mapping
from typing import NamedTuple

from pcacli.detect.schema import Schema
from pcacli.options import Specs

# A side column travels beside the indicators, and is known by the option that names it.
NUMBER_SIDES = ("weights", "target", "extra")
FOUND_SIDES = ("time", "class")  # These are found without being asked for.


class Request(NamedTuple):
    """The columns that must travel beside the indicators, and the table that these rows must be like."""

    side: Mapping[str, Specs] = {}  # These are the columns that options such as --target name.
    keep_constants: bool = False
    revisited: bool = False  # More passes are sure to follow the first.
    schema: Schema | None = None  # This is a model's, or that of the file that these rows are stacked under.
    new: bool = False  # The rows are to be scored, and not fitted.
    supplied: Mapping[str, object] = {}  # Python may give a Series or an array for `group`, `weights` or `target`.
    keep_sparse: bool = False  # Gaps are zeros, so a nearly empty column is data.
