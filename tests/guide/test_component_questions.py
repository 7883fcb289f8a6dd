"""The count and the names of the components. All the data here is made up."""

import numpy as np
import pytest
from helpers import made_up

DOWN, UP, CLEAR = "\x1b[B", "\x1b[A", "\x15"
pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def data():
    frame = made_up(0)
    frame.to_csv("data.csv", index=False)
    return frame


def test_the_eigenvalues_and_loadings_are_those_of_numpy(guide, data):
    guide("data.csv")
    values, vectors = np.linalg.eigh(data.corr())
    assert guide.offered("Go on with")[0].startswith(f"1: eigenvalue {values[-1]:.3f}, {values[-1] / 6:.1%} in all")
    loadings = np.abs(vectors[:, -1]) * values[-1] ** 0.5
    first = guide.result.stderr.partition("Largest loadings: ")[2].partition(",")[0]
    assert first.replace("−", "") == f"v{loadings.argmax()} {loadings.max():.2f}"


def test_measurements_are_not_asked_about_trends_or_offered_polychoric_correlations(guide):
    guide("data.csv")
    assert len(guide.questions) == 7
    assert not [title for title in guide.offered("Go on with") if "polychoric" in title]


def test_another_count_is_shown_before_it_is_named(guide):
    answers = guide("data.csv", keys=[("Go on with", "4:"), ("Go on with 4", ""), ("PC1", "a,b\r" + CLEAR + "size")])
    assert (answers["keep"], answers["names"]) == ("4", "size")


def test_a_count_that_a_rule_gives_is_saved_as_that_rule(guide):
    assert guide("data.csv", "-k", "5", keys=[("Go on with", "85%")])["keep"] == "85%"


def test_going_back_after_the_loadings(guide):
    keys = [("Go on with", "6:"), ("Go on with", UP * 6), ("Which columns", " ")]
    answers = guide("data.csv", keys=keys)
    assert answers["except"] == ["v0"] and "keep" not in answers


def test_rotation_and_transposing(guide):
    assert guide("data.csv", keys=[("Go on with", "Rotate")])["rotate"] == "varimax"
    assert guide("--config", "data.toml", keys=[("Go on with", "not rotate")])["rotate"] == "none"
    assert guide("--config", "data.toml")["rotate"] == "none"
    assert guide("--config", "data.toml", keys=[("Go on with", "Swap")])["transpose"] is True


def test_a_change_that_the_data_does_not_allow_is_taken_back(guide, data):
    data.round().clip(18, 22).iloc[:5].to_csv("data.csv", index=False)
    assert "polychoric" not in guide("data.csv", keys=[("Go on with", "polychoric")])
    assert "Problem" in guide.result.stderr


def test_names_are_kept_only_for_the_same_components(guide):
    guide("data.csv", keys=[("PC1", "size"), ("PC2", "shape")])
    assert guide("--config", "data.toml")["names"] == "size,shape"
    assert "names" not in guide("--config", "data.toml", keys=[("Which columns", " ")])


def test_an_indicator_can_be_renamed_and_later_unticked(guide):
    keys = [("Go on with", "names"), ("another name", " "), ("name for v0", "Height, cm")]
    assert guide("data.csv", keys=keys)["rename"] == ["v0=Height, cm"]
    assert "Height, cm" in guide.result.stderr
    assert "rename" not in guide("--config", "data.toml", keys=[("Which columns", " ")])
