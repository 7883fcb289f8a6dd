"""Each step of preparation, against the same thing done by hand in pandas or by R."""

import numpy as np
import pandas as pd
import pytest
from helpers import DATA, close, made_up, refusal, written

import pcacli
from pcacli.model.steps import time_series

CARS = pd.read_csv(DATA / "cars.csv", index_col=0)


def parts(seed=0, rows=30):
    """A made-up composition with a few zeros."""
    frame = np.exp(made_up(seed, rows) - 20)
    frame.iloc[[2, 5], 1] = 0
    return frame


def clr(frame, fitted=None):
    fitted = frame if fitted is None else fitted
    logs = np.log(frame.where(frame > 0, 0.65 * fitted[fitted > 0].min(), axis=1))
    return logs.sub(logs.mean(axis=1), axis=0)


def top(frame, count):
    return frame.loc[:, frame.var().rank(ascending=False) <= count]


BY_HAND = [
    ({"normalize": "sum"}, lambda frame: frame.div(frame.sum(axis=1), axis=0)),
    ({"normalize": "snv"}, lambda frame: frame.sub(frame.mean(axis=1), axis=0).div(frame.std(axis=1), axis=0)),
    ({"normalize": "clr"}, clr),
    ({"log1p": "v1,v2"}, lambda frame: frame.assign(v1=np.log1p(frame.v1), v2=np.log1p(frame.v2))),
    ({"top": 3}, lambda frame: top(frame, 3)),
    ({"top": 3, "normalize": "clr"}, lambda frame: top(clr(frame), 3)),
    ({"log1p": "v1", "best": "v1=2"}, lambda frame: frame.assign(v1=-(np.log1p(frame.v1) - np.log(3)).abs())),
]


@pytest.mark.parametrize(("options", "by_hand"), BY_HAND)
@pytest.mark.parametrize("streamed", [False, True])
def test_a_step_equals_columns_prepared_by_hand(streaming, options, by_hand, streamed):
    parts().to_csv("parts.csv", index=False)
    expected = pcacli.fit(by_hand(parts()), covariance=True, keep=2)["scores"]
    if streamed:
        streaming()
    result = pcacli.fit("parts.csv", covariance=True, keep=2, **options)
    result.save("m.json")
    close(result["scores"], expected)
    close(pcacli.load("m.json").transform(parts()[4:9]).iloc[:, :2], expected[4:9])


def test_pareto_divides_by_the_root_of_the_standard_deviation():
    frame = parts()
    by_hand = pcacli.fit(frame / np.sqrt(frame.std()), covariance=True, keep=2)
    close(pcacli.fit(frame, pareto=True, keep=2)["scores"], by_hand["scores"])
    assert "--covariance" in refusal("fit", DATA / "cars.csv", "--pareto", "--covariance", status=2)


def test_an_item_is_reversed_on_its_battery_s_scale_and_asks_for_no_ranking():
    items = pd.read_csv(DATA / "items.csv")
    items["A1"] = items.A1.clip(upper=4)  # its own answers no longer show that the scale runs to 6
    result = pcacli.fit(items, reverse="A1", keep="all")
    close(result["describe"]["mean"]["A1"], 7 - items.A1.mean())
    close(result["reconstruction"], items)
    assert "composite" not in result.transform(items)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"log1p": ":", "pareto": True}, lambda frame: frame),
        ({"top": 3, "log1p": "v1"}, lambda frame: top(frame.assign(v1=np.log1p(frame.v1)), 3).columns),
        ({"normalize": "sum"}, lambda frame: frame.div(frame.sum(axis=1), axis=0)),
        ({"normalize": "clr"}, lambda frame: np.exp(clr(frame)).pipe(lambda each: each.div(each.sum(axis=1), axis=0))),
    ],
)
def test_steps_are_undone_as_far_as_they_can_be(options, expected):
    frame = parts()
    result, wanted = pcacli.fit(frame, keep="all", **options), expected(frame)
    wanted = frame[wanted] if isinstance(wanted, pd.Index) else wanted
    pd.testing.assert_frame_equal(result["reconstruction"], wanted, atol=1e-7)
    close(result.inverse_transform(result["scores"]), wanted)


def mixed():
    return CARS[["mpg", "hp", "wt"]].assign(
        cyl=np.resize(["a", "b", "c"], 32), slow=np.where(CARS.qsec > 18, "yes", "no")
    )


def test_categories_against_factominer_famd():
    result = pcacli.fit(mixed(), categorical="cyl,slow", ddof=0, keep=2)
    close(result["variance"].eigenvalue, [3.049552140, 1.022185224, 1.000158715, 0.584164125, 0.235150519, 0.108789278])
    close(
        result["scores"].abs()[:3].T,
        [[0.135702088, 0.242737820, 1.752747828], [1.5317328857, 0.0574814232, 0.9682493485]],
    )
    assert list(result["loadings"].index[3:]) == ["cyl=a", "cyl=b", "cyl=c", "slow=no", "slow=yes"]
    weighted = pcacli.fit(mixed().assign(w=CARS.drat), categorical="cyl,slow", weights="w")  # FAMD(row.w = drat)
    close(weighted["variance"].eigenvalue[:3], [3.044166567, 1.027535564, 0.999680155])


def test_categories_alone_make_an_index():
    """Two columns that always agree have all their variance on one component, with eigenvalue 2."""
    frame = pd.DataFrame(
        {"radio": np.resize(["yes", "no", "no"], 12), "fridge": np.resize(["has", "lacks", "lacks"], 12)}
    )
    close(pcacli.fit(frame, categorical="radio,fridge")["variance"].eigenvalue, [2, 0])


def test_an_unseen_level_leaves_a_row_unscored_and_is_named():
    scores = pcacli.fit(mixed(), categorical="cyl,slow").transform(mixed()[:3].assign(cyl=["a", "rotary", "c"]))
    assert scores.PC1.isna().tolist() == [False, True, False]
    assert "cyl=rotary" in scores.attrs["notices"][0]


def panel(seed):
    random = np.random.default_rng(seed)
    index = pd.MultiIndex.from_product(
        [["north", "east", "south", "west"], [2010, 2011, 2013, 2016, 2017]], names=["town", "year"]
    )
    frame = made_up(seed, len(index), 3).set_axis(index)
    return frame.mask(random.random(frame.shape) < 0.25)


@pytest.mark.parametrize("seed", range(5))
def test_interpolation_against_pandas_whatever_the_order_of_the_rows(seed):
    frame = panel(seed)
    expected = pd.concat(
        {town: frame.loc[town].interpolate("index", limit_direction="both") for town in frame.index.levels[0]}
    )
    shuffled = frame.sample(frac=1, random_state=seed)
    shuffled.reset_index().to_csv("panel.csv", index=False)
    result = pcacli.fit("panel.csv", missing="interpolate", keep="all")
    close(result["reconstruction"], expected.loc[shuffled.index].dropna())
    close(result.transform("panel.csv").dropna(), result["scores"])


def test_a_unit_with_no_value_in_a_column_is_dropped_and_named():
    frame = panel(0)
    frame.loc["south", "v2"] = np.nan
    result = pcacli.fit(frame.reset_index(), missing="interpolate")
    assert result["summary"].rows_used[0] == 15
    assert any("all of south, for lack of v2" in each for each in result.notices)


def test_a_series_is_interpolated_by_its_dates():
    written("d.csv", "date,a,b\n2024-01-01,0,5\n2024-01-11,10,1\n2024-01-03,,2\n2024-01-20,3,7\n")
    close(pcacli.fit("d.csv", missing="interpolate", keep="all")["reconstruction"].a, [0, 10, 2, 3])


@pytest.mark.parametrize(
    ("rows", "options", "words"),
    [
        ("1,0\n2,3\n4,1", ["--log", "b"], ["B2", "--log1p"]),
        ("1,2\n2,-1\n4,1", ["--log1p", "b"], ["B3", "--log1p"]),
        ("1,2\n2,-1\n4,1", ["--normalize", "clr"], ["B3", "--normalize snv"]),
        ("1,2\n0,0\n4,1", ["--normalize", "sum"], ["A3", "--except-rows"]),
        ("1,2\n3,3\n4,1", ["--normalize", "snv"], ["A3", "--normalize sum"]),
        ("1,2\n3,\n4,1\n7,7", ["--missing", "interpolate"], ["--time"]),
        ("1,2\n3,5\n4,1", ["--normalize", "sum", "--missing", "mean"], ["--missing zero"]),
        ("1,2\n3,5\n4,1", ["--log", "a", "--log1p", "a"], ["both name a"]),
    ],
)
def test_what_a_step_cannot_take_is_named_with_the_way_out(rows, options, words):
    message = refusal("fit", written("d.csv", f"a,b\n{rows}\n"), "--cols", "a,b", *options, status=None)
    assert all(word in message for word in words), message


def test_interpolation_states_its_limit(monkeypatch):
    monkeypatch.setattr(time_series, "MAX_CELLS", 50)
    with pytest.raises(pcacli.Error, match="at most 50 cells"):
        pcacli.fit(panel(0).reset_index(), missing="interpolate")


def test_a_part_that_no_row_has_is_left_out_of_the_log_ratios():
    close(
        pcacli.fit(parts().assign(none=0.0), normalize="clr")["scores"], pcacli.fit(parts(), normalize="clr")["scores"]
    )


def test_a_singular_step_says_why_there_is_no_kmo():
    assert "log-ratios sum to zero" in pcacli.fit(parts(), normalize="clr")["adequacy"].attrs["notices"][0]


@pytest.mark.parametrize("options", [{"top": 3}, {"normalize": "clr"}, {"pareto": True}])
def test_cross_validation_learns_each_step_again(options):
    """Against leaving each row out by hand. Columns of like variance make --top choose anew."""
    frame = parts(rows=14)
    frame = (frame / frame.std()).assign(y=made_up(1, 14).v0)
    options = {"target": "y", "keep": 2, **options}
    errors = [
        pcacli.fit(frame.drop(row), **options).transform(frame.loc[[row]]).predicted[row] - frame.y[row]
        for row in frame.index
    ]
    close(pcacli.fit(frame, **options)["regression-fit"].cv_rmse, [np.sqrt(np.mean(np.square(errors)))])


@pytest.mark.parametrize("shift", [0, 50, 1e9])
def test_scores_keep_their_digits_wherever_the_data_lie(shift):
    frame = (made_up(0) * 1024).round() / 1024  # exact at every shift
    expected = pcacli.fit(frame - 20, keep=2)["scores"]
    result = pcacli.fit(frame + shift, keep=2)
    centred = frame.to_numpy() + shift - result["describe"]["mean"].to_numpy()
    close(result.transform(frame + shift), centred / result["describe"].sd.to_numpy() @ result["eigenvectors"], 1e-12)
    close(result["scores"], expected, 1e-6)


def test_the_bootstrap_chooses_the_top_indicators_again():
    """Of many equally noisy columns, each resample's top two vary more than the fit's top two do in that resample."""
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(20, 200)))
    again = pcacli.fit(frame, top=2, covariance=True, bootstrap=100)["bootstrap-variance"]
    fixed = pcacli.fit(top(frame, 2), covariance=True, bootstrap=100)["bootstrap-variance"]
    assert (again.low > fixed.low).all() and again.high["PC2"] > fixed.high["PC2"]


@pytest.mark.slow
def test_iterative_filling_settles_on_wide_noisy_data():
    truth = made_up(0, 150, 80, rank=3, noise=2)
    gaps = np.random.default_rng(1).random(truth.shape) < 0.1
    result = pcacli.fit(truth.mask(gaps), missing="iterative", keep="all")
    errors = (result["reconstruction"] - truth).to_numpy()[gaps]
    assert not any("still changing" in each for each in result.notices)
    # Least squares with d parameters on n cells errs by √(n / (n − d)) times the noise, and shrinking must do no worse.
    cells, parameters = np.count_nonzero(~gaps), 10 * (150 + 80) + 80
    assert errors.std() < 2 * np.sqrt(cells / (cells - parameters))
