"""What a model carries beyond its components: the composite's range, clusters and a regression."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pcacli import progress
from pcacli.dataset.reader import Dataset
from pcacli.errors import UsageError
from pcacli.model.extraction import Decomposed, extracted
from pcacli.model.model import WIDEST, Clustering
from pcacli.model.projection import Projection
from pcacli.model.rows import fitted_rows
from pcacli.model.validation import Validation
from pcacli.options import FitOptions
from pcacli.stats import regression
from pcacli.stats.clusters import WARD_UP_TO, Clusters, cluster, sort_clusters


def extracted_with_follow_on(
    dataset: Dataset, found: Decomposed, options: FitOptions, orient: Sequence[int]
) -> tuple[Projection, dict[str, Any], Clusters | None]:
    """The components, the further fields of their model, and the fitted rows' clusters."""
    validation = Validation(dataset, found, options) if options.target else None
    projection = extracted(found, options, orient, validation.best_count if validation else None)
    fields: dict[str, Any] = {}
    clusters = None
    if options.ranks:
        ends = [end(rows.composite) for rows in fitted_rows(projection, dataset) for end in (np.min, np.max)]
        fields["composite_range"] = float(min(ends)), float(max(ends))
    if options.clusters:
        clusters = _clusters(projection, dataset)
        fields["clustering"] = Clustering(clusters.centres, clusters.silhouette)
    if validation:
        joint = validation.joint
        direct = regression.on_the_indicators(joint) if projection.width <= WIDEST else None
        on_scores = regression.regress(joint, projection.unscaled_coefficients, found.mean, validation.curve)
        fields["regression"] = on_scores._replace(direct=direct)
    return projection, fields, clusters


def _clusters(projection: Projection, dataset: Dataset) -> Clusters:
    options, most = projection.options, min(projection.rows, WARD_UP_TO)
    count = None if options.clusters == "auto" else int(options.clusters)
    if count and count > most:
        raise UsageError("too-many-clusters", count=count, rows=projection.rows, most=most)
    progress.report("progress.clustering", None)
    clusters = cluster(np.concatenate([rows.scores for rows in fitted_rows(projection, dataset)]), count, options.seed)
    return sort_clusters(clusters, clusters.centres @ projection.composite_weights) if options.ranks else clusters
