"""What a model carries beyond its components: the composite's range, clusters and a regression."""

from dataclasses import replace

import numpy as np

from pcacli import progress
from pcacli.arrays import Floats
from pcacli.errors import Error, UsageError, notice
from pcacli.locales import say
from pcacli.model.model import Clustering
from pcacli.model.preparation import weights_of
from pcacli.model.study import Study, shared
from pcacli.stats import regression
from pcacli.stats.clusters import WARD_UP_TO, cluster
from pcacli.stats.moments import Moments, is_constant, merged


def add(study: Study) -> None:
    options = study.model.options
    if options.ranks:
        composite = study.gather(lambda rows: np.array([rows.composite.min(), rows.composite.max()]))
        study.model = replace(study.model, composite_range=(float(composite.min()), float(composite.max())))
    if options.clusters:
        _cluster(study)
    if options.target:
        model = study.model
        joint, error = _joint(study), float(_errors(study)[model.kept - 1])
        study.model = replace(model, regression=regression.regress(joint, model.unscaled_projection, model.mean, error))


def _cluster(study: Study) -> None:
    options = study.model.options
    count = None if options.clusters == "auto" else int(options.clusters)
    if (count or 2) > min(study.size, WARD_UP_TO):
        raise UsageError("too-many-clusters", count=count, rows=study.size, most=min(study.size, WARD_UP_TO))
    progress.report("progress.clustering", None)
    study.clusters = found = cluster(study.gather(lambda rows: rows.scores), count, options.seed)
    study.model = replace(study.model, clustering=Clustering(found.centres, found.silhouette))
    if count and len(found.centres) < count:
        study.remark(notice("fewer-clusters", count=len(found.centres)))


def best_count(study: Study) -> int:
    errors = _errors(study)[: max(1, min(study.model.rank, _joint(study).count - 2))]
    return int(np.argmax(errors <= errors.min() * (1 + 1e-9))) + 1


@shared
def _errors(study: Study) -> Floats:
    progress.report("progress.validating", None)
    model = study.model
    most = model.width if model.options.keep == "cv" else model.kept
    return regression.cross_validate(_folds(study), model.options.covariance, most)


@shared
def _joint(study: Study) -> Moments:
    joint = merged(_folds(study))
    (target,) = study.data.side_names["target"]
    if joint is None or joint.count < 3:
        raise Error("too-few-targets", file=study.name, column=target)
    if is_constant(joint.low, joint.high)[-1] or not joint.sums_of_squares[-1]:
        raise Error("unusable-column", file=study.name, column=target, reason=say("role.constant"))
    if lacking := study.size - joint.count:
        study.remark(notice("no-target", count=lacking, column=target))
    return joint


@shared
def _folds(study: Study) -> list[Moments]:
    """The moments of the indicators and the target, in each fold of the rows that have a target."""
    known = sum(int(np.count_nonzero(~np.isnan(rows.chunk.side["target"]))) for rows in study.rows())
    count = known if known <= regression.LEAVE_ONE_OUT_UP_TO else regression.FOLDS
    order = np.random.default_rng(study.model.options.seed).permutation(min(known, 1_000_000))
    folds: list[Moments | None] = [None] * count
    seen = 0
    for rows in study.rows():
        joint, weights = np.column_stack([rows.prepared, rows.chunk.side["target"]]), weights_of(rows.chunk)
        places = np.flatnonzero(~np.isnan(joint[:, -1]))
        membership = order.take(seen + np.arange(len(places)), mode="wrap") % max(count, 1)
        seen += len(places)
        for fold in np.unique(membership).tolist():
            members = places[membership == fold]
            part = Moments.of(joint[members], None if weights is None else weights[members])
            folds[fold] = merged([folds[fold], part])
    return [fold for fold in folds if fold]
