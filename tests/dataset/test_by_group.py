"""`--by` sorts a large file's rows once, and must give what reading the file for each group gives."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from helpers import close, made_up, process, run, written

from pcacli.dataset import by_group
from pcacli.io.formats.delimited import TextFile

FRAME = made_up(0, 240).round(2)
KINDS = np.random.default_rng(0).choice(["a", "B", "b", "北京", ""], len(FRAME))


def untidy():
    frame = FRAME.assign(kind=KINDS, level=np.resize(["1.50", "2.0"], len(FRAME)), flat=FRAME.v0.where(KINDS != "a", 1))
    frame.insert(0, "序号", range(1, len(frame) + 1))
    frame.insert(1, "name", [f"r{n}" for n in range(len(frame))])
    frame["v1"] = frame.v1.map("{}%".format)
    frame.loc[::17, "v2"] = np.nan
    return "A title\n\n" + frame.to_csv(index=False) + f",Total,{FRAME.v0.sum():.2f}\n"


def report(*arguments):
    printed = run("report", *arguments, "--format", "json").stdout
    return content(printed)


def content(text):
    found = json.loads(rounded(text))
    return found["tables"], found["notices"]


def rounded(text):
    """Shifted a little, so that no mean of short decimals lies on a tie."""
    return re.sub(r"-?\d+\.\d{7,}(e-?\d+)?", lambda found: f"{float(found[0]) + np.pi * 1e-8:z.6f}", text)


@pytest.mark.slow
@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize(
    "options",
    [
        [],
        ["--group", "level"],
        ["--label", "level", "--rows", "20:"],
        ["--except-rows", "r5,r100,20:30"],
        ["--where", "level=2.0", "--missing", "mean"],
    ],
)
def test_each_group_gives_what_a_filter_for_it_gives(monkeypatch, streaming, large, options):
    written("d.csv", untidy())
    monkeypatch.setattr("os.cpu_count", lambda: 1)
    expected = {name: report("d.csv", *options, "--where", f"kind=={name}") for name in ("a", "北京")}
    monkeypatch.setattr(by_group, "BLOCK_CELLS", 200)
    if large:
        streaming(2000)
    run("report", "d.csv", "--by", "kind", *options, "-o", "out/", "--format", "json")
    assert len(list(Path("out").iterdir())) == 6
    for name, each in expected.items():
        np.testing.assert_equal(content(Path(f"out/d-{name}.json").read_text("utf-8")), each)


@pytest.mark.slow
def test_a_saved_model_reads_the_file_no_more_often_for_more_groups(monkeypatch):
    FRAME.assign(kind=np.arange(len(FRAME)) % 20).to_csv("d.csv", index=False)
    run("fit", "d.csv", "--except", "kind", "--save", "m.json")
    expected = report("m.json", "d.csv", "--where", "kind==7")
    readings, sheet = [], TextFile.sheet
    monkeypatch.setattr(TextFile, "sheet", lambda *given: readings.append(1) or sheet(*given))
    monkeypatch.setattr("os.cpu_count", lambda: 1)
    run("report", "m.json", "d.csv", "--by", "kind", "-o", "out/", "--format", "json", status=None)
    assert len(readings) == 2
    np.testing.assert_equal(content(Path("out/d-7.json").read_text("utf-8")), expected)


@pytest.mark.slow
def test_helper_processes_can_read_what_came_on_stdin():
    kinds = np.arange(len(FRAME)) % 16
    arguments = ["report", "-", "--by", "kind", "-t", "describe", "-o", "out/", "--format", "json"]
    assert process(*arguments, input=FRAME.assign(kind=kinds).to_csv(index=False)).returncode == 0
    records = json.loads(Path("out/stdin-0.json").read_text("utf-8"))["tables"]["describe"]
    close([record["mean"] for record in records], FRAME[kinds == 0].mean())


@pytest.mark.slow
def test_many_files_are_sorted_one_at_a_time_on_every_core():
    resource = pytest.importorskip("resource")
    frame = made_up(0, 2000).assign(kind=np.arange(2000) % 2)
    for number in range(50):
        frame.to_csv(f"d{number}.csv", index=False)
    arguments = ["report", "d*.csv", "--by", "kind", "-t", "describe", "-o", "out/", "--format", "json"]
    done = process(*arguments, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (40, 40)))
    assert done.returncode == 0, done.stderr
    records = json.loads(Path("out/d0-1.json").read_text("utf-8"))["tables"]["describe"]
    close([record["mean"] for record in records], frame[frame.kind == 1].mean()[:-1])
