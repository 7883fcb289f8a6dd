import pickle
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import USARRESTS, close, made_up, tables, written

import pcacli

FRAME = pd.read_csv(USARRESTS, index_col=0)


def test_the_public_names():
    assert pcacli.__all__ == ["Error", "Result", "__version__", "fit", "load"]
    public = {name for name in vars(pcacli.Result) if not name.startswith("_")}
    assert public == {"tables", "plan", "notices", "transform", "inverse_transform", "plot", "save", "report"}


@pytest.mark.parametrize(
    "data",
    [
        USARRESTS,
        FRAME,
        FRAME.reset_index(),
        FRAME.to_numpy(),
        FRAME.to_numpy().tolist(),
        FRAME.convert_dtypes(),
        [FRAME[:9], FRAME[9:]],
    ],
)
def test_every_kind_of_input_gives_the_command_s_numbers(data, capsys):
    found = pcacli.fit(data, keep=0.9, rotate="varimax")["scores"]
    assert capsys.readouterr() == ("", "")
    close(found.RC1, tables("fit", USARRESTS, "-k", "90%", "--rotate", "varimax")["scores"].RC1)


def test_rows_keep_the_frame_s_index():
    frame = made_up(0, 6).set_axis(pd.date_range("2020", periods=6))
    frame.iloc[2, 0] = np.nan
    result = pcacli.fit(frame)
    assert result["scores"].index.equals(frame.index.delete(2))
    assert result.transform(frame).index.equals(frame.index)
    assert "(row 3)" in result.notices[0]


def test_options_take_lists_and_dicts():
    frame = FRAME.assign(coast=np.resize(["east", "west"], 50))
    result = pcacli.fit(frame, cols=["Murder", 2, "Rape"], except_="Rape", where={"coast": "west"})
    close(result["describe"]["mean"], FRAME.iloc[1::2, :2].mean())


def test_an_array_of_the_model_s_width_is_taken_in_order():
    result = pcacli.fit(FRAME)
    close(result.transform(FRAME.to_numpy()[0]), result["scores"][:1])


def test_the_frame_is_not_changed_and_later_changes_do_not_matter():
    frame = FRAME.astype(float)
    result = pcacli.fit(frame, log="Murder", negative="Rape")
    expected = result["scores"]
    assert frame.equals(FRAME.astype(float))
    frame.iloc[:] = 1
    assert result["scores"].equals(expected)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: pcacli.fit(FRAME, colls="2:"), "colls"),
        (lambda: pcacli.fit(FRAME, rotate="spin"), "varimax"),
        (lambda: pcacli.fit(42), "DataFrame"),
        (lambda: pcacli.fit(FRAME)["nosuch"], "variance"),
        (lambda: pcacli.fit(FRAME).transform(FRAME, keep=1), "fixed by the model"),
        (lambda: pcacli.fit(FRAME).inverse_transform([[1, 2, 3]]), "PC1, PC2"),
        (lambda: pcacli.fit(USARRESTS).report(USARRESTS, force=True), "is an input"),
        (lambda: pcacli.load("nothing.json", lang="zh"), "找不到"),
    ],
)
def test_errors_are_raised(call, words):
    with pytest.raises(pcacli.Error, match=words):
        call()


def test_it_shows_as_html():
    shown = pcacli.fit(FRAME.rename(columns={"Murder": "<b>"}))._repr_html_()
    assert "2.4802" in shown and "<svg" in shown and "<b>" not in shown


@pytest.mark.parametrize("wrap", [np.asarray, pd.DataFrame])
def test_changing_large_data_afterwards_changes_no_score(wrap):
    data = wrap(np.random.default_rng(0).normal(size=(30_000, 5)))
    result = pcacli.fit(data, keep=2)
    data += 100
    assert abs(result["scores"]["PC1"].mean()) < 1e-9  # Scores of fitted rows are centred.


def test_sorting_the_frame_afterwards_relabels_nothing():
    frame = FRAME.copy()
    result = pcacli.fit(frame)
    frame.sort_values("Rape", inplace=True)
    close(result["scores"].loc["Alabama"], [0.975660448, -1.12200121])  # R's prcomp


def test_one_row_as_a_dict_or_series_goes_by_name():
    result = pcacli.fit(FRAME, keep="all")
    scores = result.transform(FRAME.iloc[0][::-1].to_dict()).iloc[0]
    close(result.inverse_transform(scores[::-1]), FRAME[:1])


def test_a_report_never_replaces_its_model():
    pcacli.fit(FRAME).save("m.json")
    with pytest.raises(pcacli.Error, match="is an input"):
        pcacli.load("m.json").report("m.json", force=True)


@pytest.mark.slow
def test_asking_for_one_thing_changes_no_other():
    result = pcacli.fit(made_up(0).eval("both = v0 + v1"), composite="normalized")
    notices = result.notices
    result.report("first.md")
    for name in result.tables:
        result[name]
    result.report("other.json", lang="zh", names="a", add="outliers")
    Path("again").mkdir()
    result.report("again/first.md")
    assert Path("again/first.md").read_text("utf-8") == Path("first.md").read_text("utf-8")
    assert result.notices == notices


def test_a_report_is_in_its_own_language_whatever_the_fit_s_was():
    frame = made_up(0)
    frame.iloc[3, 1] = np.nan
    frame.loc[40] = frame.mean() + 60
    notices = pcacli.fit(written("d.csv", "A title\n" + frame.to_csv(index=False)), lang="en").report("r.md", lang="zh")
    text = Path("r.md").read_text("utf-8") + "".join(notices)
    assert "第 43 行" in text and not re.search(r"\brows? \d", text)


def test_an_option_given_as_none_leaves_the_model_s():
    result = pcacli.fit(FRAME, alpha=0.3)
    flagged = [
        result.transform(FRAME, check=True, **more).flagged.sum() for more in ({}, {"alpha": None}, {"alpha": 0.01})
    ]
    assert flagged[0] == flagged[1] > flagged[2]


@pytest.mark.parametrize("data", [FRAME, USARRESTS], ids=["frame", "file"])
def test_a_result_can_be_pickled(data):
    result = pcacli.fit(data, clusters=3, log="Rape", composite="normalized")
    expected = {name: result[name] for name in ("scores", "clusters", "results")}
    again = pickle.loads(pickle.dumps(result))
    assert all(again[name].equals(table) for name, table in expected.items())
    assert again.notices == result.notices and again.transform(FRAME).equals(result.transform(FRAME))


@pytest.mark.parametrize("form", [lambda column: column[::-1], np.asarray, list], ids=["series", "array", "list"])
def test_group_weights_and_target_may_be_values(form):
    """A Series goes by its index, so the order of its rows does not matter."""
    whole = FRAME.assign(group=np.resize(["a", "b"], 50), weights=np.arange(50) % 3 + 0.5, target=FRAME.Rape**2)
    given = pcacli.fit(FRAME, **{name: form(whole[name]) for name in ("group", "weights", "target")})
    named = pcacli.fit(whole, group="group", weights="weights", target="target")
    for name in ("groups", "regression", "variance"):
        pd.testing.assert_frame_equal(given[name], named[name])


def test_a_model_is_saved_in_the_home_folder_that_it_is_loaded_from(monkeypatch, tmp_path):
    (home := tmp_path / "home").mkdir()
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(home))
    pcacli.fit(FRAME).save("~/m.json")
    assert (home / "m.json").exists() and "variance" in pcacli.load("~/m.json").tables


def test_renaming_the_index_of_scores_leaves_the_input_alone():
    frame = FRAME.copy()
    pcacli.fit(frame).transform(frame).index.name = "other"
    assert frame.index.name == FRAME.index.name
