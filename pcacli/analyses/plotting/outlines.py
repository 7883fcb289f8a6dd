"""Ellipses and hulls. They are those of all the rows, though a figure may draw only a sample."""

from collections.abc import Iterator

import numpy as np

from pcacli.analyses.common import naming
from pcacli.analyses.common.wording import phrase_builder
from pcacli.analyses.plotting import sampling
from pcacli.analyses.plotting.axes import Pair
from pcacli.analyses.plotting.colouring import class_key
from pcacli.arrays import Floats
from pcacli.blocks.plots import FAINT, NEUTRAL, Series
from pcacli.errors import Notice, notice
from pcacli.i18n import Message, translate
from pcacli.model.study import Study
from pcacli.stats.moments import Moments, merge_moments

OUTSIDE = 0.05  # the share that an ellipse leaves out
MAX_OUTLINED = 8  # groups, unless outlines are asked for
MIN_ROWS = {"data": 3, "mean": 4, "hull": 3}
MIN_ROWS_UNASKED = 4  # an ellipse round three points is rough, so it is drawn only on request
_NOTES = {"data": "outline.data", "mean": "outline.mean", "hull": "outline.hull"}
NORMAL_RADIUS = float(np.sqrt(-2 * np.log(OUTSIDE)))  # from chi-square with 2 degrees of freedom
_CORNERS = 120


def ellipse(centre: Floats, covariance: Floats, radius: float) -> Floats:
    """Return the x and the y of the points at this Mahalanobis distance."""
    values, vectors = np.linalg.eigh(covariance)
    angles = np.linspace(0, 2 * np.pi, _CORNERS + 1)
    return np.asarray(centre[:, None] + radius * vectors * np.sqrt(values.clip(0)) @ [np.cos(angles), np.sin(angles)])


def _hotelling_radius(rows: int) -> float:
    """Return the radius, in standard errors, of the confidence region of a mean of this many rows in a plane."""
    return float(np.sqrt((rows - 1) * (OUTSIDE ** (-2 / (rows - 2)) - 1)))


def _style(study: Study) -> str:
    """Choose the outline round these rows. New rows get an ellipse of their own only on request."""
    asked, key = study.display.ellipse, class_key(study)
    if asked == "data" and study.has_new_rows and not key:
        return "none"
    if asked:
        return asked
    if not key or study.has_new_rows or len(key.classes) > MAX_OUTLINED:
        return "none"
    return "hull" if key.side == "cluster" else "data"  # a cluster is a cut of the rows, not a sample of anything


def _min_rows(study: Study) -> int:
    style = _style(study)
    return MIN_ROWS_UNASKED if style == "data" and not study.display.ellipse else MIN_ROWS[style]


def _group_sizes(study: Study) -> list[int]:
    key = class_key(study)
    return [key.levels.sizes[name] for name in key.classes] if key else [study.n_rows]


def notices(study: Study) -> Iterator[Notice]:
    """Say so if outlines were asked for and no group has rows enough."""
    if study.display.ellipse and _style(study) != "none" and max(_group_sizes(study), default=0) < _min_rows(study):
        yield notice("no-outlines", style=study.display.ellipse, least=_min_rows(study))


def _has_model_ellipse(study: Study) -> bool:
    return study.has_new_rows and study.display.ellipse != "none" and study.model.n_samples > 2


def outlines(study: Study, pair: Pair) -> Iterator[Series]:
    if _has_model_ellipse(study):
        rows = study.model.n_samples
        x, y = ellipse(np.zeros(2), pair.covariance, _hotelling_radius(rows) * np.sqrt((rows + 1) / rows))
        yield Series("outline", x, y, translate("legend.model-ellipse"), colour=NEUTRAL)
    if (style := _style(study)) == "none":
        return
    key = class_key(study)
    names = key.names() if key else {0: ""}
    for colour, (moments, hull) in sorted(_moments_and_hulls(study, pair, style == "hull").items()):
        if moments.count < _min_rows(study):
            continue
        if style == "hull":
            x, y = np.r_[hull, hull[:1]].T
        else:
            radius = NORMAL_RADIUS if style == "data" else _hotelling_radius(moments.count) / np.sqrt(moments.count)
            x, y = ellipse(moments.mean, moments.cross / moments.divisor(1), radius)
        yield Series("outline", x, y, names[colour], colour=colour)


def _moments_and_hulls(study: Study, pair: Pair, with_hulls: bool) -> dict[int, tuple[Moments, Floats]]:
    """Map each colour to the moments of its scores and the corners of their hull."""
    key, by_colour = class_key(study), dict[int, tuple[Moments, Floats]]()
    for rows in sampling.all_rows(study):
        scores = rows.project(pair.coefficients)
        colours = key.colours(rows, rows.span) if key else np.zeros(len(scores), np.intp)
        for colour in set(colours[rows.is_complete].tolist()) - {FAINT}:
            members = rows.is_complete & (colours == colour)
            before, corners = by_colour.get(colour, (None, np.empty((0, 2))))
            moments = merge_moments(
                [before, Moments.of(scores[members], None if rows.weights is None else rows.weights[members])]
            )
            assert moments
            by_colour[colour] = moments, _hull(np.r_[corners, scores[members]]) if with_hulls else corners
    return by_colour


def _hull(points: Floats) -> Floats:
    from scipy.spatial import ConvexHull, QhullError

    try:
        return points[ConvexHull(points).vertices]
    except QhullError:  # they lie on one line, of which these are the ends
        return points[np.lexsort(points.T)[[0, -1]]]


def outline_notes(study: Study) -> Iterator[Message]:
    say, style = phrase_builder(study), _style(study)
    if _has_model_ellipse(study):
        yield say("drawn.model-ellipse")
    if style == "none":
        return
    sizes, least = _group_sizes(study), _min_rows(study)
    if max(sizes, default=0) >= least:
        yield say(_NOTES[style])
        if style != "hull" and study.has("weights"):
            yield say("outline.weighted", column=naming.column_title(study, "weights"))
        if min(sizes) < least:
            yield say("drawn.small-groups", least=least)
