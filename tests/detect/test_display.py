"""The plan: what it shows, and that its advice works when it is typed as shown."""

import re
import shlex

import numpy as np
import openpyxl
import pandas as pd
import pytest
from helpers import made_up, run, tables
from sheets import CLEAN, NAMES, gives, saved, seen

from pcacli.dataset.reader import read
from pcacli.detect.request import Request
from pcacli.io.source import Source
from pcacli.options import parse

RANKS = [5, 11, 2, 8, 1, 12, 7, 3, 10, 4, 9, 6]


def plan(*args, status=0):
    """Return the lines of the plan that `fit` prints, joined by heading."""
    printed = re.sub(r"\n +", " ", run("fit", *args, status=status).stderr.partition("\n\n")[0])
    lines = {}
    for heading, text in re.findall(r"(?m)^(\w+)  +(.*)", printed):
        lines[heading] = f"{lines[heading]}\n{text}" if heading in lines else text
    return lines


def yearbook():
    frame = CLEAN.reset_index().assign(Soil=["clay", "sand"] * 6, Place=RANKS)
    frame.insert(0, "序号", range(1, 13))
    total = [None, "全国", *CLEAN.sum().round(2), None, None]
    book = openpyxl.load_workbook(path := saved([["Costs"], [], list(frame), total, *frame.to_numpy().tolist()]))
    book.active.title = "Costs"
    book.create_sheet("Cover", 0)["A1"] = "Made up"
    book.save(path)
    return path


def test_the_plan_of_a_yearbook():
    assert plan(yearbook()) == {
        "Read": "d.xlsx, sheet Costs (2 of 2), A3:H16. --sheet picks another: Cover",
        "Rows": "12, named by Region. Left out: 全国 in row 4 (a total or summary)",
        "Using": "Output, Income, Exports, Balance, Place",
        "Unused": "序号 (a serial number), Soil (a class)",
        "Check": "Place may be an identifier; --except Place leaves it out",
    }


def test_the_plan_in_chinese():
    lines = plan(yearbook(), "--lang", "zh")
    assert lines["样品"] == "12，以 Region 为标签。已排除：第 4 行的全国（汇总行）"
    assert lines["核对"] == "Place 可能是编号；可用 --except Place 排除"


def test_the_plan_shows_what_the_options_did():
    path = saved(CLEAN.assign(Soil=["clay", "sand"] * 6, Place=RANKS, Cost=np.sqrt(RANKS)))
    options = "--cols 2:5 --except Cost --target Balance --where Soil=clay --except-rows 2"
    lines = plan(path, *options.split())
    assert lines["Rows"] == "5, named by Region. Left out: 6 rows by --where; 1 row by --except-rows"
    assert lines["Also"] == "Balance (--target)"
    assert lines["Unused"] == "Soil (--where), Place (not in --cols), Cost (--except)"


def test_stacked_files_share_one_plan():
    second = pd.concat([CLEAN, CLEAN.sum().round(2).to_frame("Total").T]).rename_axis("Region")
    lines = plan(saved(CLEAN, "a.csv"), saved(second, "b.csv"))
    assert lines["Read"] == "a.csv, A1:E13; b.csv, A1:E13"
    assert lines["Rows"] == "24, named by Region. Left out: Total in row 14 (a total or summary)"


def test_a_long_list_is_cut_in_the_middle_and_inspect_gives_it_whole():
    frame = made_up(0, 40, 30).round(2)
    assert plan(saved(frame))["Using"].endswith("v8, … 18 more …, v27, v28, v29")
    assert ", ".join(frame) in " ".join(run("inspect", "d.csv").stdout.split())


def test_json_keeps_what_the_plan_shows():
    assert {"other-sheets", "totals", "left-out", "doubtful"} <= tables("fit", yearbook())["notices"].keys()


def test_a_refusal_shows_the_plan_as_far_as_it_got():
    assert plan(yearbook(), "--cols", "Nothing", status=2) == {"Read": plan(yearbook())["Read"].replace(", A3:H16", "")}
    assert plan(yearbook(), "--cols", "Output", status=1)["Using"] == "Output"


@pytest.mark.parametrize("name", ["Place", "Place, final", "B", "2", "it's $x", "-x", "a*"])
def test_the_option_that_a_mark_gives_works(name):
    path = saved(CLEAN.assign(**{name: RANKS}))
    option = re.search("; (--except .*) leaves", plan(path)["Check"])[1]
    assert plan(path, *shlex.split(option))["Using"] == ", ".join(NAMES)


@pytest.mark.parametrize("label", ["Colgate Total", "Total, all", "全 国 总 计 数", "Mean 5"])
def test_the_option_for_a_marked_row_works(label):
    path = saved(CLEAN.rename(index={"Area 6": label}))
    option = re.search("; (--except-rows .*) leaves", plan(path)["Check"])[1]
    lines = plan(path, *shlex.split(option))
    assert lines["Rows"].startswith("11,") and "Check" not in lines


def test_times_are_marked_with_the_option_that_uses_them():
    path = saved(CLEAN.assign(marathon=[f"{n % 3 + 2}:{n + 10}:05" for n in range(12)]))
    option = plan(path)["Check"].partition(" give ")[2]
    assert plan(path, *shlex.split(option))["Using"] == ", ".join([*NAMES, "marathon"])


def test_a_sheet_of_eigenvectors_is_marked():
    vectors = pd.DataFrame(np.linalg.eigh(made_up(0).corr())[1][:, :4].round(3), columns=list("abcd"))
    assert "may-be-eigenvectors" in seen(vectors).notices
    assert "may-be-eigenvectors" not in seen(vectors * 0.9).notices


def test_indicators_in_rows_are_marked():
    assert "--transpose" in seen(CLEAN.set_axis(range(2001, 2013)).T.rename_axis("Year")).notices["may-be-turned"]


@pytest.mark.parametrize("code", [-999, -99.9, 99999])
def test_a_code_for_a_gap_among_measurements_is_marked(code):
    frame = made_up(0, 30, 3).round(2)
    frame.loc[25, "v1"] = code
    assert f"--na={code}" in gives(frame, frame).notices["may-be-missing"]
    assert "may-be-missing" not in seen(frame, na=str(code)).notices


def test_a_large_value_that_is_near_the_rest_is_no_code():
    assert not seen(CLEAN.assign(Depth=[80 * rank + 7 for rank in RANKS[1:]] + [999])).notices


def test_reports_are_told_only_what_pcacli_itself_left_out():
    def omitted(**options):
        def work(dataset):
            return dataset.omitted_rows, [(each.name, str(each.reason)) for each in dataset.omitted_columns]

        return read([Source(str(yearbook()))], parse(options).reading, Request(), work)

    assert omitted() == ([("d.xlsx", 4, "全国")], [("序号", "a serial number")])
    assert omitted(except_="序号", keep_totals=True) == omitted(cols="Output:Balance", keep_totals=True) == ([], [])


@pytest.mark.slow
def test_a_nameless_index_is_not_called_x1():
    for frame in (CLEAN.reset_index(), CLEAN.reset_index(drop=True)):
        result = run("report", saved(frame.to_csv()), "--composite", "normalized", "--format", "md")
        assert "column A" in result.stderr and "X1" not in result.stdout + result.stderr


def test_names_that_stand_only_in_each_unit_s_first_row_are_marked():
    panel = CLEAN.reset_index(drop=True).assign(Year=[2019, 2020, 2021] * 4)
    towns = pd.Series(np.repeat(["Ash", "Elm", "Oak", "Yew"], 3), name="Town")
    once = towns.mask(towns.duplicated())
    assert "Town is filled in only 4 rows" in plan(saved(pd.concat([once, panel], axis=1)))["Check"]
    assert "Check" not in plan(saved(pd.concat([towns, panel], axis=1)))
    assert "Check" not in plan(saved(pd.concat([once[:1], panel], axis=1)))
    assert "Check" not in plan(saved(pd.concat([CLEAN.reset_index(), once.rename("Remark")], axis=1)))


def test_the_option_for_a_marked_row_takes_no_row_that_has_its_number_for_a_label():
    values = CLEAN.abs().set_axis(pd.Index(range(1, 13), name="ID"))
    parts = [values[start : start + 4] for start in (0, 4, 8)]
    sums = ["," + ",".join(map(str, part.sum())) + "\n" for part in parts]
    path = saved(
        "ID," + ",".join(NAMES) + "\n" + "".join(p.to_csv(header=False) + s for p, s in zip(parts, sums, strict=True))
    )
    option = re.search("; --except-rows (.*) leaves", plan(path)["Check"])[1]
    gives(values, path, except_rows=option)
