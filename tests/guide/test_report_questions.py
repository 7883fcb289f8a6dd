"""The report's subject, and the files that the guide writes. All the data here is made up."""

from pathlib import Path

import docx
import pytest
from helpers import made_up, run

CLEAR = "\x15"
pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def data():
    made_up(0).to_csv("data.csv", index=False)


@pytest.fixture
def writes_reports():
    return True


def test_the_config_file_gives_the_same_report_in_the_same_language(guide):
    guide("data.csv", "--lang", "zh", keys=[("目的", "综合评价"), ("每一行", "水泥企业"), ("共同衡量", "经济效益")])
    title = docx.Document("data.docx").paragraphs[0].text
    assert "水泥企业" in title and "经济效益" in title
    assert "pcacli report --config data.toml" in guide.result.stdout
    run("report", "--config", "data.toml", "-o", "again.docx")
    assert Path("again.docx").read_bytes() == Path("data.docx").read_bytes()


def test_the_same_job_replaces_its_own_files_without_a_question(guide):
    first = guide("data.csv", keys=[("format", "textbook")])
    assert first["steps"] is True
    assert guide("--config", "data.toml") == first
    assert "format" in guide.questions[-1]


@pytest.mark.parametrize("edited", ["data.docx", "data.toml"])
def test_an_edited_file_is_never_replaced(guide, edited):
    guide("data.csv")
    content = Path(edited).read_bytes() + b"\n"
    Path(edited).write_bytes(content)
    # The old name is typed first, and is not accepted.
    answers = guide("--config", "data.toml", keys=[("The name for", CLEAR + "data\r-new")], config="data-new.toml")
    assert answers["output"] == "data-new.docx" and Path("data-new.docx").exists()
    assert Path(edited).read_bytes() == content


def test_another_job_gets_another_name_by_default(guide):
    guide("data.csv", keys=[("measure together", "size")])
    assert guide("data.csv", config="data-2.toml")["output"] == "data-2.docx"
    assert "size" in Path("data.toml").read_text("utf-8")


def test_a_workbook_is_not_written_over_its_own_data(guide):
    made_up(0).to_excel("data.xlsx", index=False)
    assert guide("data.xlsx", keys=[("format", "Excel")], config="data-2.toml")["output"] == "data-2.xlsx"


def test_a_name_with_spaces_and_dots(guide):
    Path("data.csv").rename("成绩 v1.2.csv")
    assert guide("成绩 v1.2.csv", config="成绩 v1.2.toml")["output"] == "成绩 v1.2.docx"
    assert 'pcacli report --config "成绩 v1.2.toml"' in guide.result.stdout
