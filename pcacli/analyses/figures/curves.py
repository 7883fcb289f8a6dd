"""The loadings of spectra, yields and other curves, as lines over the indicators' true positions."""

import re
from collections.abc import Iterator

import numpy as np

from pcacli.analyses import meaning
from pcacli.analyses.figures import planes
from pcacli.analyses.figures.captions import captioned
from pcacli.analyses.helpers import naming
from pcacli.analyses.helpers.tabulating import objects
from pcacli.analyses.helpers.voice import teller
from pcacli.arrays import Floats
from pcacli.blocks import Chart
from pcacli.blocks.plots import Axis, Plot, Series
from pcacli.i18n import Message, translate
from pcacli.model.model import Model
from pcacli.model.study import Study

MOST_CURVES = 5
LOGARITHMIC_FROM = 30  # the longest maturity over the shortest, past which the short ones would run together
_YEAR = re.compile(r"(19|20)[0-9]{2}(?![0-9.])")
_MOST_YEARS = 150


def curves(study: Study) -> Chart:
    model, tell = study.model, teller(study)
    pair = planes.chosen(study) if planes.are_chosen(study) else None
    places = pair.places if pair else list(range(min(model.kept, MOST_CURVES)))
    by_vectors = meaning.is_read_from_eigenvectors(study)
    along = "maturity" if model.schema.are_maturities else "position"

    def plot() -> Plot:
        positions = np.array(model.schema.positions)[model.preparation.sources]
        is_falling, order = bool(positions[0] > positions[-1]), meaning.along_the_curve(study)
        order = order[::-1] if is_falling else order
        values = (model.eigenvectors if by_vectors else model.leading(max(places) + 1).loadings)[order]
        names = [str(name) for name in objects(naming.mentions(study))[order]]
        series = [
            Series("line", positions[order], values[:, place], planes.with_share(study, place), names, colour)
            for colour, place in enumerate(places)
        ]
        up = Axis(translate("axis.coefficient" if by_vectors else "axis.loading"))
        return Plot(_axis(model, positions)._replace(falling=is_falling), up, series, crossed=True)

    def note() -> Iterator[Message]:
        yield tell("drawn.vector-curves" if by_vectors else "drawn.curves")
        if not pair and len(places) < model.kept:
            yield tell("drawn.first-components", shown=len(places), total=model.kept)

    return captioned("loadings", tell(f"figure.loadings-by-{along}"), plot, note)


def _axis(model: Model, positions: Floats) -> Axis:
    """Named only for what the indicators' names show: bare numbers may be anything."""
    if model.schema.are_maturities:
        is_spread = 0 < LOGARITHMIC_FROM * positions.min() < positions.max()
        return Axis(translate("axis.log-maturity"), style="log") if is_spread else Axis(translate("axis.maturity"))
    names = model.preparation.inputs
    if unit := re.search(r"(?<![A-Za-z])[nµμ]m(?![A-Za-z])", names[0]):
        return Axis(translate("axis.wavelength", unit=unit[0]))
    if re.search(r"cm\^?(-1|⁻¹)", names[0]):
        return Axis(translate("axis.wavenumber"))
    if len(names) <= _MOST_YEARS and all(map(_YEAR.match, names)):
        return Axis(translate("axis.year"), style="count")
    return Axis(translate("axis.position"))
