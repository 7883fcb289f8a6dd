"""What would be a refusal becomes a question. All the data here is made up."""

import numpy as np
import openpyxl
import pandas as pd
import pytest
from helpers import made_up, written

pytestmark = pytest.mark.slow

DOWN, CTRL_A = "\x1b[B", "\x01"


def save(frame):
    frame.to_csv("data.csv", index=False)
    return "data.csv"


def save_two_sheets():
    with pd.ExcelWriter("data.xlsx") as book:
        made_up(0).to_excel(book, sheet_name="一月", index=False)
        made_up(1).add_prefix("new ").to_excel(book, sheet_name="二月", index=False)
    return "data.xlsx"


def test_a_sheet_can_be_found_by_typing_chinese(guide):
    assert guide(save_two_sheets(), keys=[("Which sheet", "二")])["sheet"] == "二月"
    assert guide.offered("Which columns")[0] == "new v0"


def test_another_sheet_drops_the_answers_about_columns(guide):
    answers = guide(save_two_sheets(), "--sheet", "一月", "--except", "v1", "--author", "Li", keys=[("sheet", DOWN)])
    assert "except" not in answers and answers["author"] == "Li"


def test_a_doubtful_column_is_marked_and_stays_unless_unticked(guide):
    frame = made_up(0).assign(total=lambda frame: frame.sum(axis=1))
    assert "except" not in guide(save(frame))
    assert guide.offered("Which columns")[-1] == "total (CHECK: may be computed from other columns)"
    assert guide("--config", "data.toml", keys=[("Which columns", "total ")])["except"] == ["total"]
    assert "except" not in guide("--config", "data.toml", keys=[("Which columns", "total ")])


def test_a_column_that_was_left_out_can_be_ticked(guide):
    frame = made_up(0, width=3).assign(ID=range(1, 41))
    assert guide(save(frame), keys=[("Which columns", "ID ")])["cols"] == ["v0", "v1", "v2", "ID"]


def test_ctrl_a_changes_only_the_columns_that_the_filter_shows(guide):
    frame = pd.concat([made_up(0, width=3), made_up(1, width=300).add_prefix("基因")], axis=1)
    answers = guide(save(frame), keys=[("Which columns", "基因" + CTRL_A)])
    assert answers["except"] == list(frame.columns[3:])


def test_fewer_than_two_columns_are_not_accepted(guide):
    answers = guide(save(made_up(0, width=3)), keys=[("Which columns", f" {DOWN} \r ")])
    assert answers["except"] == ["v0"]


def test_the_end_of_a_list_that_is_too_long_to_show_stays_ticked(guide, monkeypatch):
    monkeypatch.setattr("pcacli.guide.prompts.MAX_CHECKLIST_LENGTH", 3)
    assert guide(save(made_up(0)), keys=[("Which columns", " ")])["except"] == ["v0"]


@pytest.mark.parametrize(
    ("cell", "keys", "option", "value"),
    [("ND", "", "na", ["ND"]), ("ND", DOWN, "except", ["v2"]), ("<0.01", "", "below-limit", "half")],
)
def test_a_cell_that_is_no_number(guide, cell, keys, option, value):
    frame = made_up(0).astype(object)
    frame.loc[4, "v2"] = cell
    assert guide(save(frame), keys=[("What should be done?", keys)])[option] == value


def test_stopping_to_correct_the_sheet_names_the_cell_and_writes_nothing(guide, tmp_path):
    frame = made_up(0).astype(object)
    frame.loc[4, "v2"] = "2o.1"
    guide(save(frame), keys=[("What should be done?", "Stop")], status=1)
    assert "C6" in guide.result.stderr.splitlines()[-1]
    assert [path.name for path in tmp_path.iterdir()] == ["data.csv"]


def test_a_long_table_is_pivoted(guide):
    frame = made_up(0).assign(city=[f"city {letter}" for letter in range(40)])
    assert guide(save(frame.melt("city")))["pivot"] == "variable=value"


def test_indicators_in_rows(guide):
    values = made_up(0, rows=12, width=5) * [1, 100, 1e4, 0.01, 1e6]
    values.index = [f"{year}年" for year in range(2010, 2022)]
    values.columns = ["人口", "产值", "投资", "比重", "出口"]
    values.T.rename_axis("指标").to_csv("data.csv")
    assert guide("data.csv", keys=[("What are they?", DOWN)])["transpose"] is True
    assert guide.offered("Which columns")[-2:] == ["比重", "出口"]


def test_answers_in_unknown_words_are_put_in_order(guide):
    words = np.array(["chilly", "mild", "scorching"])
    frame = made_up(0).apply(lambda column: words[pd.qcut(column, 3, labels=False)])
    answers = guide(save(frame), keys=[("lowest answer", "3 3 1\r\x15" + "3 2 1")])
    shown = next(line for line in guide.result.stderr.splitlines() if line.startswith("Answers"))
    assert answers["answers"] == [",".join(sorted(words, key=shown.index, reverse=True))]


def test_a_correlation_matrix_needs_only_its_sample_size(guide):
    made_up(0).corr().to_csv("data.csv")
    assert guide("data.csv", keys=[("how many rows", "40")])["from-matrix"] == 40


def test_a_code_for_missing_values_stays_unless_it_is_ticked(guide):
    frame = made_up(0)
    frame.loc[3, "v1"] = -999
    assert "na" not in guide(save(frame), keys=[("far from the rest", "")])
    assert guide("--config", "data.toml", keys=[("far from the rest", " ")])["na"] == ["-999"]


def test_a_doubtful_row_stays_unless_it_is_ticked(guide):
    frame = made_up(0, rows=12)
    frame.insert(0, "name", [*"ABCDE", "Total", *"FGHIJK"])
    assert "except-rows" not in guide(save(frame), keys=[("may be a total", "")])
    assert guide("--config", "data.toml", keys=[("may be a total", " ")])["except-rows"] == ["Total"]


def test_a_check_that_is_no_question_is_shown_before_the_checklist(guide):
    made_up(0).assign(total=lambda frame: frame.sum(axis=1)).to_excel("data.xlsx", index=False)
    book = openpyxl.load_workbook("data.xlsx")
    book.active.row_dimensions[5].hidden = True
    book.save("data.xlsx")
    guide("data.xlsx")
    (check,) = [line for line in guide.result.stderr.splitlines() if line.startswith("Check")]
    assert "hidden row" in check


def test_a_file_with_no_table_is_refused_before_any_question(guide):
    guide(written("data.csv", "some words\n"), status=1)
    assert not guide.questions
