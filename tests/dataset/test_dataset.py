"""What the rest of the program gets from the readers: chunks, sides and the schema."""

import json
import pickle
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import close, made_up
from sheets import CLEAN, described, items, saved, seen

import pcacli
from pcacli.dataset.reader import read
from pcacli.detect.request import Request
from pcacli.detect.schema import Schema
from pcacli.io.source import Source
from pcacli.options import ReadOptions

SOIL = ["clay", "sand"] * 6


def dataset_of(data, request=None, **options):
    data = Source(str(data)) if isinstance(data, Path) else data
    return read([data], ReadOptions(**options), request or Request(), lambda dataset: dataset.verify() or dataset)


def test_work_is_done_again_only_if_the_head_misled(streaming):
    def times_done(frame, *more_lines):
        path, done = saved(frame.to_csv(index=False) + "\n".join(more_lines)), []
        read([Source(str(path))], ReadOptions(), Request(), lambda dataset: done.append(1) or dataset.verify())
        return len(done)

    frame = made_up(0, 200).round(2).assign(name=[f"r{n}" for n in range(200)], kind=np.repeat(["a", "b"], 100))
    streaming(2000)
    assert times_done(frame, ",".join(map(str, frame.sum(numeric_only=True))) + ",Total,") == 1
    assert times_done(frame.assign(n=[n + 1 if n < 100 else n % 7 for n in range(200)])) == 2


def test_a_frame_of_numbers_is_neither_copied_nor_changed():
    values = np.random.default_rng(0).normal(size=(30_000, 4))
    assert np.shares_memory(next(dataset_of(values).chunks()).values, values)
    values[5, 1], values[6, 2] = -999, np.nan
    before = values.copy()
    assert dataset_of(values, na=("-999",)).gaps.tolist() == [0, 1, 1, 0]
    np.testing.assert_array_equal(values, before)


@pytest.mark.parametrize("bad", [[np.inf, 1], [1e200, -1e200]])
def test_a_frame_s_infinite_or_vast_numbers_are_named(bad):
    frame = CLEAN.reset_index(drop=True)
    frame.loc[[3, 4], "Income"] = bad
    with pytest.raises(pcacli.Error, match="B4"):
        dataset_of(frame)


def test_a_frame_gives_the_plan_that_its_file_gives():
    frame = CLEAN.reset_index(drop=True).assign(Year=range(2001, 2013), group=[1, 2, 3] * 4, coastal=[0, 0, 1] * 4)
    frame.loc[12] = [*CLEAN.sum().round(2), np.nan, np.nan, 4]
    typed, written = described(dataset_of(frame)), seen(frame)
    assert len(typed.rows) == 12 and typed.notices.keys() == written.notices.keys()
    assert replace(typed.schema, decimal=".") == written.schema


def test_categories_come_as_texts_and_need_no_numbers_beside_them():
    request = Request({"categorical": ("soil,size",)})
    frame = pd.DataFrame({"soil": ["NA", *SOIL[1:]], "size": ["S", "M", "L"] * 4})
    found = seen(frame, request=request)
    assert not found.names and found.side["categorical"][:2] == [["", "S"], ["sand", "M"]]
    assert seen(frame[3:4], request=Request(schema=found.schema, new=True)).side["categorical"] == [["sand", "S"]]
    assert seen(CLEAN.assign(soil=SOIL, size=[1, 2, 3] * 4), request=request).side["categorical"][2] == ["clay", "3"]


def test_a_column_beside_is_numbers_or_classes():
    dataset = dataset_of(saved(CLEAN.assign(group=[1, 2, 3] * 4, coastal=[0, 0, 1] * 4)))
    beside = dataset.with_figure_columns({"colour": "2", "shape": "group"})
    chunk = next(beside.chunks())
    close(chunk.side["colour"], CLEAN.Output)
    assert chunk.side["shape"][:2].tolist() == ["1", "2"] and beside.side_names["colour"] == ("Output",)
    assert next(dataset.with_figure_columns({"colour": "coastal"}).chunks()).side["colour"][2] == "1"
    assert "colour" not in next(dataset.chunks()).side


def test_leaving_out_constants_gives_another_dataset():
    dataset = dataset_of(saved(CLEAN))
    close(next(dataset.without_constants([1]).chunks()).values, CLEAN.drop(columns="Income"))
    assert "Income" in next(dataset.without_constants([1]).notices()).message
    assert len(dataset.names) == 4 and not list(dataset.notices())


def test_a_series_is_aligned_with_a_frame_and_else_goes_by_position():
    soil = pd.Series(SOIL, CLEAN.index, name="soil")
    found = described(dataset_of(CLEAN, Request(supplied={"group": soil[::-1]}), except_rows=("Area 1",)))
    assert found.side["group"] == SOIL[1:] and found.schema.side["group"] == ("soil",)
    found = seen(CLEAN[:5], CLEAN[5:], request=Request(supplied={"weights": np.arange(12)}))
    assert found.side["weights"] == [[n] for n in range(12)] and found.side_names["weights"] == ("weights",)


@pytest.mark.parametrize(
    ("values", "words"),
    [
        (np.arange(11), "11 values, and the data has 12 rows"),
        (SOIL, "finite numbers"),
        (np.ones((12, 2)), "one value a row"),
    ],
)
def test_supplied_values_that_do_not_fit_are_refused(values, words):
    for data in (CLEAN, saved(CLEAN)):
        with pytest.raises(pcacli.Error, match=words):
            dataset_of(data, Request(supplied={"target": values}))
    with pytest.raises(pcacli.Error, match="index"):
        dataset_of(CLEAN, Request(supplied={"target": pd.Series(range(12))}))


@pytest.mark.parametrize("name", ["d.csv", "d.xlsx", "d.parquet"])
def test_a_small_dataset_is_pickled_whole(name):
    frame = CLEAN.assign(soil=SOIL, flat=1)
    getattr(frame, {"d.csv": "to_csv", "d.xlsx": "to_excel", "d.parquet": "to_parquet"}[name])(name)
    dataset = dataset_of(Path(name)).without_constants([0])
    Path(name).unlink()
    np.testing.assert_equal(vars(described(pickle.loads(pickle.dumps(dataset)))), vars(described(dataset)))


def test_a_large_dataset_is_read_again_when_it_is_unpickled(streaming):
    streaming()
    dataset = dataset_of(saved(CLEAN.assign(soil=SOIL))).without_constants([0])
    np.testing.assert_equal(vars(described(pickle.loads(pickle.dumps(dataset)))), vars(described(dataset)))


def test_a_schema_survives_its_record():
    words = ["never", "rarely", "sometimes", "often", "always"]
    schema = seen(items().map(lambda code: words[code - 1]).assign(soil=SOIL * 5), answers=",".join(words)).schema
    assert Schema.from_record(json.loads(json.dumps(schema.to_record()))) == schema
    assert Schema.from_record({"indicators": ["a", "b"]}) == Schema(("a", "b"))


@pytest.mark.parametrize(
    "edit",
    [
        {"indicators": "ab"},
        {"indicators": ["a", "a"]},
        {"side": {"group": []}},
        {"side": {"nothing": ["c"]}},
        {"kinds": ["poem"]},
        {"kinds": ["curves"]},
        {"items": ["c"], "scales": [[1, 5]]},
        {"items": ["a"], "scales": [[5, 1]]},
        {"units": ["kg"], "sizes": [1]},
        {"units": ["kg", ""], "sizes": [1, None]},
        {"decimal": ";"},
        {"answers": {"a": ["yes", "yes"]}},
        {"colour": 1},
    ],
    ids=str,
)
def test_an_edited_record_is_refused(edit):
    with pytest.raises((ValueError, TypeError)):
        Schema.from_record({"indicators": ["a", "b"]} | edit)
