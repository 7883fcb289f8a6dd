"""The steps in the order in which they run. To add one, write its class and give it a place here."""

from pcacli.model.steps.categories import Categories
from pcacli.model.steps.columns import Best, Log, Log1p, Negative, Reverse
from pcacli.model.steps.filling import Estimates, Zeros
from pcacli.model.steps.profiles import LogRatios, RowScores, Shares
from pcacli.model.steps.step import Step
from pcacli.model.steps.time_order import Difference, Interpolation
from pcacli.model.steps.top import Top

ORDER: tuple[type[Step], ...] = (
    Zeros,
    Interpolation,
    Reverse,
    Shares,
    RowScores,
    LogRatios,
    Log,
    Log1p,
    Difference,
    Negative,
    Best,
    Estimates,
    Top,
    Categories,
)
