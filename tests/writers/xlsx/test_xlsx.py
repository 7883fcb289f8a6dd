"""Workbooks, read back by openpyxl."""

import re
import tempfile
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from helpers import close
from writers.papers import CHECKSUM, COMMAND, HOSTILE, chart, citing, report, save, table

from pcacli.blocks import Column, Link, Section, Table, Text
from pcacli.blocks.formulas import linear, name
from pcacli.blocks.plots import Axis, Plot, Series
from pcacli.i18n import use_language
from pcacli.writers.xlsx import sheet_data


def saved(*blocks, **more):
    save(report(*blocks, **more), "r.xlsx")
    return openpyxl.load_workbook("r.xlsx")


def texts(sheet):
    return [cell.value for row in sheet for cell in row if isinstance(cell.value, str)]


def links(sheet):
    return {cell.value: cell.hyperlink.location or cell.hyperlink.target for r in sheet for cell in r if cell.hyperlink}


def test_text_stays_text():
    spread = np.arange(len(HOSTILE), dtype=float)
    points = Series("points", spread, spread, "a!B2", HOSTILE, named=range(len(HOSTILE)))
    book = saved(table(names=HOSTILE), Text("=1+1"), chart(plot=Plot(Axis("=a!B2"), Axis(), [points])))
    assert all(set(HOSTILE) <= set(texts(book[sheet])) for sheet in ("Summary", "loadings", "Chart data"))
    assert not [cell for sheet in book for row in sheet for cell in row if cell.data_type == "f"]
    references = re.findall("<f>(.*?)</f>", zipfile.ZipFile("r.xlsx").read("xl/charts/chart1.xml").decode())
    assert len(references) == 2 and all(each.startswith("'Chart data'!") for each in references)


def test_errors_and_control_characters_are_text():
    given, spread = ["#N/A", "a\x01b"], np.arange(2.0)
    plot = Plot(Axis("\x02", given), Axis(), [Series("line", spread, spread, "\x03")])
    book = saved(table(names=given), chart(plot=plot))
    for sheet in ("Summary", "loadings", "Chart data"):
        assert {"#N/A", "a\ufffdb"} <= {cell.value for row in book[sheet] for cell in row if cell.data_type == "s"}


def test_a_report_gives_the_same_bytes_again_and_needs_no_temporary_file(monkeypatch):
    saved(table(), chart())
    first = Path("r.xlsx").read_bytes()
    monkeypatch.setattr(tempfile, "tempdir", "absent")
    saved(table(), chart())
    assert Path("r.xlsx").read_bytes() == first
    assert {each.date_time[0] for each in zipfile.ZipFile("r.xlsx").infolist()} == {1980}


def test_of_the_further_tables_only_the_key_ones_are_built():
    book = saved(
        table(),
        key_tables=["scores", "loadings"],
        further={"scores": lambda: table("scores"), "msa": lambda: pytest.fail("it is no key table")},
    )
    assert book.sheetnames[-2:] == ["scores", "loadings"]


def test_the_summary_prints_on_its_side_or_with_its_charts_on_the_next_page():
    short, long = (saved(table(rows=rows), chart())["Summary"] for rows in (4, 50))
    assert (short.page_setup.orientation, short.print_area) == ("landscape", "")
    assert long.page_setup.orientation == "portrait"
    assert long.print_area == "'Summary'!$A$1:$H$57,'Summary'!$I$1:$J$18"


def test_an_equation_on_its_own_sheet_has_its_left_side():
    given = table("equations", prose=[linear(name("", "PC1"), [0.5, -0.25], [name("Q1"), name("2nd")])])
    assert texts(saved(given, title="")["equations"])[1:] == ["PC1 = 0.500·Q1 − 0.250·2nd"]


def test_only_plain_digits_pass_through_as_a_number():
    given = ["301", "3０1", "007", "-1.5"]
    own = Table("scores", "Scores", [Column("note", "note", "cell")], lambda: [[np.array(given, object)]])
    assert [cell.value for cell in saved(own, title="")["scores"]["A"][1:]] == [301, "3０1", "007", -1.5]


def test_it_opens_on_the_findings_the_results_and_the_main_charts():
    tables = [table(f"t{number}") for number in range(20)]
    keys = [each.id for each in reversed(tables)]
    book = saved(*tables, chart("a"), chart("b"), key_tables=keys, key_charts=["b"], author="Me")
    assert book.sheetnames == ["Summary", "Report", "Charts", *keys[:8], "Chart data"]
    assert texts(book["Summary"])[:5] == ["A study", "Me", "Summary", "All is well.", "Table 1. T19"]
    close([cell.value for cell in book["Summary"]["B"] if isinstance(cell.value, float)], tables[19].whole()[1], 1e-15)
    assert (len(book["Summary"]._charts), len(book["Charts"]._charts)) == (1, 1)
    about = book.properties
    assert (about.title, about.creator, about.description) == ("A study", "Me", f"{COMMAND}\n{CHECKSUM}")


def test_the_text_holds_or_links_to_all_that_it_cites():
    cited = Text(citing("own"), citing("minor"), citing("b", "figure"))
    blocks = cited, table("main"), table("own"), table("minor", names=["inline"]), chart("a"), chart("b")
    text = saved(*blocks, key_tables=["main", "own"], key_charts=["a"])["Report"]
    assert re.findall(r"of (\w+\s\d)", texts(text)[1]) == ["Table\u00a02", "Table\u00a03", "Figure\u00a02"]
    assert links(text) == {"Table 2. Own →": "'own'!A1", "Figure 2. B →": "'Charts'!B2"}
    assert "inline" in texts(text)


def test_a_sheet_holds_whole_values_and_shows_them_rounded():
    titles = [Column("a", "a", shaded=True, blank_below=0.5), Column("b", "b", "percent"), Column("c", "c", "p")]
    sheet = saved(given := table(titles=titles))["loadings"]
    close(pd.read_excel("r.xlsx", "loadings", index_col=0, engine="openpyxl").T, given.whole()[1:], 1e-15)
    assert [cell.number_format for cell in sheet["B"][1:]] == [
        ";;;" if abs(v) < 0.5 else "0.000" for v in given.whole()[1]
    ]
    assert [cell.number_format for cell in sheet[2][2:]] == ["0.0%", '[<0.001]"<0.001";0.000']
    assert sheet["A1"].font.bold and sheet.freeze_panes == "B2" and sheet.conditional_formatting


def test_sheets_bear_their_titles_in_chinese():
    with use_language("zh"):
        assert saved(table()).sheetnames == ["摘要", "Loadings"]


def test_a_long_table_is_cut_on_the_first_sheet_and_whole_on_its_own():
    assert not save(report(table("results", 2500)), "r.xlsx")
    book = openpyxl.load_workbook("r.xlsx")
    assert texts(book["Summary"])[-1] == "The first 30 of 2,500 rows are shown." and book["results"].max_row == 2501


def test_a_report_does_without_a_sheet_that_would_overflow(monkeypatch):
    monkeypatch.setattr(sheet_data, "MAX_ROWS", 2400)
    (advice,) = save(report(table("results", 2500)), "r.xlsx")
    assert "-t results" in advice.message and openpyxl.load_workbook("r.xlsx").sheetnames == ["Summary"]


def test_an_index_links_to_its_reports_and_they_link_back():
    found = links(saved(table("index", 2, links=["一月#1.xlsx", ""]), home=Link("Back", "index.xlsx"))["Summary"])
    assert (found["row0"], found["← Back"]) == ("一月%231.xlsx", "index.xlsx") and "row1" not in found


def test_a_link_escapes_its_file_as_excel_does():
    assert links(saved(table("index", 1, links=["a b%[\x01.xlsx"]))["Summary"]) == {"row0": "a%20b%25%5B%01.xlsx"}


def samples(rows, *summary):
    """Return the first sheet of a report on new samples, of which the second and third are flagged."""
    given = table(
        "samples", rows, titles=["Predicted", Column("outside", "Outside", "flag")], of_rows=True, marked=[1, 2]
    )
    sections = [Section("Summary", [Text(*summary)]), Section("Results", [table(), given, chart()])]
    save(replace(report(key_tables=["samples", "loadings"]), sections=sections), "r.xlsx")
    return openpyxl.load_workbook("r.xlsx").worksheets[0]


def test_a_long_table_of_rows_can_be_filtered_under_a_fixed_heading():
    sheet = samples(100, "All is well.")
    assert [cell.value for cell in sheet[7][:3]] == ["Name", "Predicted", "Outside"] and sheet["A107"].value == "row99"
    assert (sheet.auto_filter.ref, sheet.freeze_panes, sheet.print_title_rows) == ("A7:C107", "A8", "$7:$7")
    assert [row for row in range(8, 108) if sheet.cell(row, 2).font.bold and sheet.cell(row, 1).font.bold] == [9, 10]
    assert (len(sheet._charts), len(sheet.parent["Charts"]._charts)) == (0, 1)


def test_nothing_is_fixed_over_a_short_table_or_under_a_long_summary():
    short, wordy = samples(60, "All is well."), samples(100, "All is well. " * 80)
    assert (short.auto_filter.ref, short.freeze_panes, len(short._charts)) == (None, None, 1)
    assert (wordy.auto_filter.ref, wordy.freeze_panes) == ("A7:C107", None)
