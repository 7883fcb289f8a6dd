"""What must hold for any data. Expected values come from numpy's SVD, or from the algebra."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from helpers import close, made_up, run, written

import pcacli

SHAPES = [(40, 6), (9, 25), (12, 230), (3, 2)]
every_shape = pytest.mark.parametrize(("seed", "shape"), list(enumerate(SHAPES)))


@every_shape
@pytest.mark.parametrize("ddof", [0, 1])
def test_the_eigensystem(seed, shape, ddof):
    frame = made_up(seed, *shape)
    result = pcacli.fit(frame, keep="econ", ddof=ddof)
    values, vectors = result["variance"].eigenvalue, result["eigenvectors"].to_numpy()
    singular = np.linalg.svd((frame - frame.mean()) / frame.std(ddof=ddof), compute_uv=False)
    close(values, (singular**2 / (len(frame) - ddof))[: len(values)])
    close(values.sum(), shape[1])
    close(vectors.T @ vectors, np.eye(len(values)))
    close(result["scores"].cov(ddof=ddof), np.diag(values))
    close(result.inverse_transform(result["scores"]), frame)


@every_shape
def test_order_units_and_origin_do_not_matter(seed, shape):
    frame, random = made_up(seed, *shape), np.random.default_rng(seed)
    expected = pcacli.fit(frame, keep=1)["scores"]
    for changed in (
        frame.sample(frac=1, random_state=1),
        frame * 10 ** random.uniform(-100, 100, shape[1]),
        frame + 1e9,
    ):
        close(pcacli.fit(changed, keep=1)["scores"].sort_index(), expected, 1e-5)
    if shape[1] > 2:  # with two indicators the sign may rest on which comes first
        close(pcacli.fit(frame.iloc[:, ::-1], keep=1)["scores"], expected)


def test_tied_and_null_eigenvectors_do_not_depend_on_row_order():
    frame = made_up(0, 4, 7)
    expected = pcacli.fit(frame, keep="all")["eigenvectors"]
    close(pcacli.fit(frame[::-1], keep="all")["eigenvectors"], expected)


@pytest.mark.slow
@pytest.mark.parametrize("shape", [(90, 5), (30, 60)])
@pytest.mark.parametrize("piece", [50, 700, 5000])
def test_chunk_size_does_not_matter(streaming, shape, piece):
    frame = made_up(3, *shape).assign(w=np.resize([1, 2, 4], shape[0]), kind=np.resize(["a", "b"], shape[0]))
    frame.iloc[[5, 20, 27], [1, 3, 2]] = np.nan
    frame.to_csv("data.csv")
    options = {"weights": "w", "group": "kind", "target": "v0", "extra": "v4", "clusters": 3, "missing": "iterative"}
    whole = pcacli.fit("data.csv", **options)
    expected = {name: whole[name] for name in whole.tables if name not in ("equations", "retention")}
    streaming(piece)
    streamed = pcacli.fit("data.csv", **options)
    for name, table in expected.items():
        pd.testing.assert_frame_equal(streamed[name], table, atol=1e-6)


@pytest.mark.parametrize("shape", [(25, 5), (8, 12)])
def test_cross_validation_refits_the_pca(shape):
    frame = made_up(5, *shape)
    x, y, errors = frame.to_numpy()[:, 1:], frame.to_numpy()[:, 0], []
    for out in range(len(x)):
        rest, target = np.delete(x, out, axis=0), np.delete(y, out)
        z = (x - rest.mean(axis=0)) / rest.std(axis=0)
        design = np.c_[np.ones(len(x)), z @ np.linalg.svd(np.delete(z, out, axis=0))[2][:2].T]
        errors.append(y[out] - design[out] @ np.linalg.lstsq(np.delete(design, out, axis=0), target)[0])
    close(pcacli.fit(frame, target="v0", keep=2)["regression-fit"].cv_rmse, [np.sqrt(np.mean(np.square(errors)))])


def test_a_singular_matrix_names_its_dependent_columns():
    result = pcacli.fit(made_up(0).eval("both = v0 + v3"))
    assert result["adequacy"].kmo.isna().all()
    assert result["variance"].eigenvalue.iloc[-1] == 0
    assert "v0, v3 and both" in result["adequacy"].attrs["notices"][0]


@pytest.mark.parametrize("part", [np.tril, np.triu, np.asarray])
def test_a_matrix_gives_what_its_rows_give(part):
    frame = made_up(2)
    pd.DataFrame(part(frame.cov()), frame.columns, frame.columns).replace(0, np.nan).to_csv("matrix.csv")
    for covariance in (False, True):
        expected = pcacli.fit(frame, covariance=covariance)["loadings"]
        close(pcacli.fit("matrix.csv", from_matrix=40, covariance=covariance)["loadings"], expected)


@pytest.mark.parametrize(
    ("rows", "words"),
    [("1\n.9,1\n.9,-.9,1", "no data could give"), ("1,.2,.3\n.5,1,.3\n.3,.3,1", "B2"), ("1\n.5,1", "2 rows")],
)
def test_impossible_matrices(rows, words):
    written("m.csv", "a,b,c\n" + rows + ",.4" * (words == "2 rows"))
    assert words in run("fit", "m.csv", "--from-matrix", 30, status=1).stderr


def test_rotation_leaves_a_stationary_start():
    written("m.csv", ",a,b,c,d\na,1\nb,.8,1\nc,.3,.3,1\nd,.3,.3,.8,1\n")
    close(pcacli.fit("m.csv", from_matrix=50, keep=2, rotate="varimax")["rotated-variance"].variance, [1.8, 1.8])


def test_ranks_inside_groups_against_pandas():
    frame = made_up(4, 30).assign(year=np.resize([2020, 2021, 2022], 30))
    frame.iloc[3, :6] = frame.iloc[0, :6]
    ranking = pcacli.fit(frame, rank_within="year")["ranking"]
    close(ranking["rank"], ranking.composite.round(10).groupby(frame.year).rank(method="min", ascending=False))
    assert ranking["rank"][0] == ranking["rank"][3]


def test_prepared_indicators_equal_columns_prepared_by_hand():
    frame = made_up(6)
    by_hand = frame.assign(v0=np.log(frame.v0), v1=-frame.v1, v2=-(frame.v2 - frame.v2.clip(19.5, 20)).abs())
    close(pcacli.fit(frame, log="v0", negative="v1", best="v2=19.5:20")["scores"], pcacli.fit(by_hand)["scores"])


def test_orient_signs_each_component():
    for names in combinations(made_up(7).columns[:4], 2):
        loadings = pcacli.fit(made_up(7), keep=2, orient=names)["loadings"]
        assert loadings.PC1[names[0]] > 0 < loadings.PC2[names[1]]


def test_a_panel_s_clusters_are_numbered_from_the_best():
    frame = (made_up(0, 24, rank=1, noise=0.1).abs() + np.arange(24)[:, None] * 5).assign(
        town=np.repeat(list("abcdef"), 4), year=np.resize(range(2011, 2015), 24)
    )
    result = pcacli.fit(frame, clusters=3, keep=1)
    means = result["scores"].PC1.groupby(result["clusters"].cluster.to_numpy()).mean()
    assert means.is_monotonic_decreasing
