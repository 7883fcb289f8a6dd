"""Model files: those of every release open whole, and edited ones are refused."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import DATA, USARRESTS, close, refusal, run, transformed, written

import pcacli
from pcacli.model.file import FORMAT_VERSION
from pcacli.model.preparation import ORDER

MODELS = DATA / "models"
RELEASED = sorted(MODELS.glob("*.json"))


def record_of(path):
    return json.loads(Path(path).read_text("utf-8"))


def new_rows():
    """tests/data/cars.csv with a gap, a period and a category."""
    frame = pd.read_csv(DATA / "cars.csv").assign(
        year=range(1970, 2002), body=np.resize(["coupe", "saloon", "van"], 32)
    )
    frame.loc[3, "hp"] = np.nan
    frame.to_csv("new.csv", index=False)
    return "new.csv"


def new_answers():
    pd.read_csv(DATA / "items.csv")[:32].to_csv("new.csv", index=False)
    return "new.csv"


@pytest.mark.slow
@pytest.mark.parametrize("model", RELEASED, ids=lambda path: path.stem)
def test_released_models_score_as_their_own_release_did(model):
    expected = pd.read_csv(model.with_suffix(".csv"), dtype={"responsible": str})
    pcacli.load(model).save("again.json")
    rows = new_answers() if "ordinal" in record_of(model) else new_rows()
    for path in (model, "again.json"):
        pd.testing.assert_frame_equal(transformed(path, rows, "--check", status=None), expected)
    assert "What the components measure" in run("report", model).stdout


def test_format_1_is_migrated_whole():
    old = record_of(MODELS / "version-1.json")
    pcacli.load(MODELS / "version-1.json").save("again.json")
    new = record_of("again.json")
    moved = {"version", "written_by", "options", "reading", "units", "labels", "side", "preparation", "regression"}
    assert new["description"].pop("n_filled") == sum(old["description"]["missing"])
    assert all(new[key] == old[key] for key in old.keys() - moved)
    assert new["regression"].items() >= old["regression"].items()
    assert new["options"] == {name: value for name, value in old["options"].items() if value or name == "ddof"}
    assert new["reading"] == {"keep_totals": True, "na": ["unknown"], "below_limit": "half"}
    table, steps = new["table"], {step.pop("step"): step for step in new["steps"]}
    assert (table["labels"], table["side"], table["sizes"]) == (old["labels"], old["side"], old["units"]["sizes"])
    assert [steps[key]["columns"] for key in ("log", "negative", "best")] == [[1], [3], [0]]
    assert steps["best"]["stated"] == [[120], [200]]
    assert steps["estimate"].items() <= old["preparation"]["imputer"].items()


@pytest.mark.parametrize("model", [path for path in RELEASED if record_of(path)["version"] > 1])
def test_later_formats_keep_all_that_they_read(model):
    pcacli.load(model).save("again.json")
    old, new = record_of(model), record_of("again.json")
    assert new["version"] == FORMAT_VERSION
    for key in old.keys() - {"written_by", "version"}:
        if key in ("table", "description"):
            assert new[key].items() >= old[key].items()
        elif key == "regression":
            assert new[key] == {name: value for name, value in old[key].items() if value is not None}
        else:
            assert new[key] == old[key]


def test_the_models_of_the_current_format_hold_every_step_and_part():
    records = [record for record in map(record_of, RELEASED) if record["version"] == FORMAT_VERSION]
    assert {step["step"] for record in records for step in record["steps"]} == {step.key for step in ORDER}
    assert {key for record in records for key in record} >= {"axes", "clustering", "held_out_spe", "ordinal"}


def test_a_model_of_format_1_gives_standardized_coefficients():
    """Format 1 has no spread of the target, but its R² and RMSE imply one."""
    result = pcacli.fit(DATA / "hald.csv", target="y", keep=2)
    result.save("m.json")
    record = record_of("m.json")
    del record["regression"]["sd_ratios"], record["regression"]["direct"]
    older = pcacli.load(written("older.json", json.dumps(record)))
    close(older["regression"].standardized[1:], result["regression"].standardized[1:])
    close(older["collinearity"], result["collinearity"])


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (lambda text: text[: len(text) // 2], "cut short"),
        (lambda text: text.replace('"version": 3', '"version": 99'), "Upgrade pcacli"),
        (lambda text: text.replace('"options": {', '"options": {"warp": 9'), "“warp”"),
        (lambda text: text.replace('"steps": [', '"steps": [{"step": "warp"}'), "“warp”"),
        (lambda text: text.replace('"options": {', '"options": {"sign": "up"'), "(sign)"),
        (lambda text: text.replace('"options": {', '"options": {"covariance": true'), "(scale)"),
        (lambda text: text.replace('"kept": 2', '"kept": 9'), "(kept)"),
        (lambda text: text.replace('"Murder", ', "", 1), "(names)"),
        (lambda text: text.replace('"mean": [7.788, ', '"mean": ['), "(mean)"),
        (lambda text: text.replace("[2.48", "[3.48"), "(eigenvalues)"),
        (lambda text: text.replace("[[0.53", "[[0.93"), "(eigenvectors)"),
        (lambda text: '{"a": 1}', "not a pcacli model"),
    ],
)
def test_a_damaged_model_is_refused(edit, words):
    run("fit", USARRESTS, "--save", "m.json")
    text = json.dumps(record_of("m.json") | {"mean": [7.788, 170.76, 65.54, 21.232]})
    assert words in refusal("transform", written("edited.json", edit(text)), USARRESTS)


@pytest.mark.parametrize("part", ["axes", "clustering", "regression", "composite_range", *range(4)])
def test_a_model_that_has_lost_a_part_or_a_step_is_refused(part):
    pcacli.load(MODELS / "version-1.json").save("m.json")
    record = record_of("m.json")
    del (record if isinstance(part, str) else record["steps"])[part]
    assert "edited" in refusal("report", written("edited.json", json.dumps(record)))


def test_asking_for_a_table_saves_the_same_model():
    run("fit", USARRESTS, "--save", "plain.json")
    run("fit", USARRESTS, "--save", "asked.json", "-t", "weights", "-t", "ranking")
    assert Path("plain.json").read_bytes() == Path("asked.json").read_bytes()


@pytest.mark.parametrize("option", ["log", "log1p", "reverse", "negative"])
def test_an_excepted_name_is_not_saved_even_as_the_end_of_a_range(option):
    frame = pd.read_csv(USARRESTS).assign(Salary=np.arange(50) % 17 + 0.5)
    result = pcacli.fit(frame, except_="Salary", best="Murder=5", orient="Rape", **{option: "UrbanPop:Salary"})
    result.save("m.json")
    assert "salary" not in Path("m.json").read_text().lower()
    assert record_of("m.json")["options"][option] == ["UrbanPop", "Rape"]
    close(pcacli.load("m.json").transform(frame).PC1, result["scores"].PC1)


def test_a_name_that_format_2_withheld_labels_no_row_and_is_not_saved_again():
    record = record_of(MODELS / "version-2-snv.json")
    record["table"] |= {"labels": [], "withheld": ["Driver"]}
    rows = pd.read_csv(DATA / "cars.csv").iloc[:, 1:]
    rows.insert(0, "Driver", [f"person {number}" for number in range(len(rows))])
    rows.to_csv("new.csv", index=False)
    assert "person" not in run("transform", written("old.json", json.dumps(record)), "new.csv").stdout
    pcacli.load("old.json").save("again.json")
    assert "driver" not in Path("again.json").read_text().lower()
