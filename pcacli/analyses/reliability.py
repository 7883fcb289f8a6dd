"""Which items form which scale, and whether each scale is reliable."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pcacli.analyses.components import homes
from pcacli.analyses.helpers import naming
from pcacli.analyses.helpers.registry import SQUARE, table
from pcacli.analyses.helpers.tabulating import column, for_each_reader, simple
from pcacli.analyses.suitability import covariances
from pcacli.arrays import Floats, Indices
from pcacli.blocks import Table
from pcacli.i18n import phrase
from pcacli.model.study import Study, cached
from pcacli.stats import reliability as statistics


class Scales(NamedTuple):
    """The components as scales, with the items that load negatively reversed."""

    homes: Indices  # of each item
    loadings: Floats  # there
    item_total: Floats
    alpha_without: Floats
    alphas: Floats  # of each component, and then of all the items


@cached
def scales(study: Study) -> Scales:
    model, covariance = study.model, covariances(study)
    home = homes(model.pattern)
    own = model.pattern[np.arange(model.width), home]

    def of(members: Indices, loadings: Floats) -> statistics.Reliability:
        signs = np.where(loadings[members] < 0, -1, 1)
        return statistics.reliability(covariance[np.ix_(members, members)] * np.outer(signs, signs))

    item_total, alpha_without, alphas = np.empty(model.width), np.empty(model.width), []
    for place in range(model.kept):
        members = np.flatnonzero(home == place)
        alpha, item_total[members], alpha_without[members] = of(members, own)
        alphas.append(alpha)
    alphas.append(of(np.arange(model.width), model.loadings[:, 0]).alpha)
    return Scales(home, own, item_total, alpha_without, np.array(alphas))


@table("items", SQUARE)
def items(study: Study) -> Table:
    model, found = study.model, scales(study)
    titles = [naming.component_title(study, place) for place in found.homes.tolist()]
    grid = simple(
        "items",
        *for_each_reader("indicator", model.names, naming.mentions(study), phrase("column.item")),
        *for_each_reader("component", [model.components[place] for place in found.homes], titles),
        (column("loading"), found.loadings),
        (column("item_total"), found.item_total),
        (column("alpha_without"), found.alpha_without),
    )
    return replace(grid, order=np.lexsort((-np.abs(found.loadings), found.homes)))


@table("reliability", SQUARE)
def reliability(study: Study) -> Table:
    model, found = study.model, scales(study)
    titles = [*(naming.component_title(study, place) for place in range(model.kept)), phrase("all-items")]
    return simple(
        "reliability",
        *for_each_reader("scale", [*model.components, "all"], titles),
        (column("items", "count"), np.r_[np.bincount(found.homes, minlength=model.kept), model.width]),
        (column("cronbach")._replace(id="alpha"), found.alphas),
    )
