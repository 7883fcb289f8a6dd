"""Workbooks, read back by openpyxl."""

import re
import tempfile
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import openpyxl
import pandas as pd
import pytest
from helpers import close
from writers.papers import CHECKSUM, COMMAND, HOSTILE, chart, citing, report, save, table

from pcacli.blocks import Column, Link, Table, Text
from pcacli.blocks.plots import Axis, HeatMap, Plot, Series
from pcacli.i18n import use_language
from pcacli.writers.xlsx import sheet_data
from pcacli.writers.xlsx.scales import Labels


def saved(*blocks, **more):
    save(report(*blocks, **more), "r.xlsx")
    return openpyxl.load_workbook("r.xlsx")


def texts(sheet):
    return [cell.value for row in sheet for cell in row if isinstance(cell.value, str)]


def links(sheet):
    return {cell.value: cell.hyperlink.location or cell.hyperlink.target for r in sheet for cell in r if cell.hyperlink}


def drawn(*series, x=None, y=None, **more):
    return saved(chart(plot=Plot(x or Axis("x"), y or Axis("y"), series, **more))).worksheets[0]


def cached(source):
    return [
        each.v for each in (source.strRef.strCache if getattr(source, "strRef", None) else source.numRef.numCache).pt
    ]


def part(name):
    return ElementTree.fromstring(zipfile.ZipFile("r.xlsx").read(f"xl/{name}.xml"))


def settings(tree, path):
    """The values of the elements at a path such as `valAx/delete`."""
    return [each.get("val") for each in tree.iterfind(".//{*}" + path.replace("/", "/{*}"))]


def test_text_stays_text():
    spread = np.arange(len(HOSTILE), dtype=float)
    points = Series("points", spread, spread, "a!B2", HOSTILE, named=range(len(HOSTILE)))
    book = saved(table(names=HOSTILE), Text("=1+1"), chart(plot=Plot(Axis("=a!B2"), Axis(), [points])))
    assert all(set(HOSTILE) <= set(texts(book[name])) for name in ("Summary", "loadings", "Chart data"))
    assert not [cell for sheet in book for row in sheet for cell in row if cell.data_type == "f"]
    references = re.findall("<f>(.*?)</f>", zipfile.ZipFile("r.xlsx").read("xl/charts/chart1.xml").decode())
    assert len(references) == 2 and all(each.startswith("'Chart data'!") for each in references)


def test_errors_and_control_characters_are_text():
    given, spread = ["#N/A", "a\x01b"], np.arange(2.0)
    plot = Plot(Axis("\x02", given), Axis(), [Series("line", spread, spread, "\x03")])
    book = saved(table(names=given), chart(plot=plot))
    for name in ("Summary", "loadings", "Chart data"):
        assert {"#N/A", "a\ufffdb"} <= {cell.value for row in book[name] for cell in row if cell.data_type == "s"}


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


def test_only_plain_digits_pass_through_as_a_number():
    given = ["301", "3０1", "007", "-1.5"]
    own = Table("scores", "Scores", [Column("note", "note", "cell")], lambda: [[np.array(given, object)]])
    assert [cell.value for cell in saved(own, title="")["scores"]["A"][1:]] == [301, "3０1", "007", -1.5]


def test_it_opens_on_the_findings_the_results_and_the_main_charts():
    tables = [table(f"t{number}") for number in range(20)]
    keys = [each.id for each in reversed(tables)]
    book = saved(*tables, chart("a"), chart("b"), key_tables=keys, key_charts=["b"], author="Me")
    assert book.sheetnames == ["Summary", "Report", "Charts", "Chart data", *keys[:8]]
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


def test_a_chart_leaves_nothing_to_excels_defaults():
    saved(chart())
    tree = part("charts/chart1")
    for path, count in {"roundedCorners": 1, "varyColors": 1, "smooth": 1, "valAx/delete": 2, "overlay": 3}.items():
        assert settings(tree, path) == ["0"] * count, path


def test_a_point_with_no_name_has_its_label_deleted():
    drawn(Series("points", np.arange(2.0), np.arange(2.0), labels=["a", "b"], named=[1]))
    unnamed, named = (
        [child.tag.split("}")[1] for child in each] for each in part("charts/chart1").iterfind(".//{*}dLbl")
    )
    assert unnamed == ["idx", "delete"] and named[:3] == ["idx", "tx", "dLblPos"]


def test_a_right_hand_axis_has_a_layer_of_its_own():
    line = Series("line", np.arange(3.0), np.arange(3.0), "Left")
    drawn(line._replace(name="Right", right=True), line, line, x=Axis(falling=True), right=Axis("share"))
    tree = part("charts/chart1")
    assert settings(tree, "scatterChart/axId") == settings(tree, "valAx/axId") == ["1", "2", "3", "4"]
    assert settings(tree, "valAx/delete") == ["0", "0", "1", "0"]
    assert settings(tree, "orientation") == ["maxMin", "minMax"] * 2
    assert (settings(tree, "ser/idx"), settings(tree, "legendEntry/idx")) == (["0", "1", "2"], ["1"])


def test_charts_and_pictures_have_alt_text():
    saved(chart("native"), chart("heat", HeatMap(["a", "b"], ["c", "d"], np.eye(2))))
    assert [each.get("descr") for each in part("drawings/drawing1").iterfind(".//{*}cNvPr")] == ["Native", "Heat"]


def test_a_chart_caches_its_values_and_labels_its_points():
    (series,) = saved(chart())["Summary"]._charts[0].series
    assert (cached(series.xVal), cached(series.yVal)) == ([-2, 0, 3], [1, -1, 0.5])
    written = zipfile.ZipFile("r.xlsx").read("xl/charts/chart1.xml").decode()
    assert re.findall("<dLbl>.*?<a:t>(.*?)</a:t>", written) == ["a", "b", "c"]


@pytest.mark.parametrize("kind", ["line", "columns", "bars"])
def test_categories_are_text(kind):
    months, places, sizes = Axis(categories=["Jan", "Feb"]), np.array([1.0, 0]), np.array([5.0, 7])
    sheet = (
        drawn(Series(kind, sizes, places), y=months) if kind == "bars" else drawn(Series(kind, places, sizes), x=months)
    )
    (series,) = sheet._charts[0].series
    assert (cached(series.cat), cached(series.val)) == (["Jan", "Feb"], [7, 5])


def test_a_circle_is_round():
    angles = np.linspace(0, 2 * np.pi, 50)
    circle, aside = (
        Series("path", np.cos(angles), np.sin(angles)),
        Series("points", np.array([2.7]), np.zeros(1), "Far"),
    )
    sheet = drawn(circle, aside, equal=True)
    (shown,) = sheet._charts
    start, end, area = shown.anchor._from, shown.anchor.to, shown.layout.manualLayout
    points = sum(sheet.row_dimensions[row + 1].height or 18 for row in range(start.row, end.row))
    width, height = end.colOff - start.colOff, points * 12_700 + end.rowOff - start.rowOff
    across, up = (axis.scaling.max - axis.scaling.min for axis in (shown.x_axis, shown.y_axis))
    assert start.col == end.col and area.w * width / across == pytest.approx(area.h * height / up, rel=0.01)


def test_each_panel_is_a_chart():
    line = Series("line", np.arange(3.0), np.array([1, np.nan, 100]))
    assert len(drawn(line, below=[Plot(Axis("x"), Axis(style="log"), [line])])._charts) == 2
    assert [settings(part(f"charts/chart{number}"), "autoTitleDeleted") for number in (1, 2)] == [["0"], ["1"]]


def test_what_excel_cannot_draw_is_a_picture():
    sheet = saved(chart(plot=HeatMap(["a", "b"], ["c", "d"], np.eye(2)), note="Darker is more."))["Summary"]
    assert (len(sheet._images), len(sheet._charts)) == (1, 0)
    assert {"Figure 1. Scores", "Darker is more."} <= set(texts(sheet))


def test_a_label_takes_a_free_side_or_is_left_off():
    at = np.array([50.0, 50])
    labels = Labels(100, 100, np.array([at, [66, 50]]))
    assert [labels.side("ab", at) for _ in range(4)] == ["left", "above", "below", ""] and labels.left_off == 1


def test_dates_are_excels_own():
    (shown,) = drawn(Series("line", np.array([2000.0, 2000 + 31 / 365.2425]), np.ones(2)), x=Axis(style="date"))._charts
    days = [openpyxl.utils.datetime.from_excel(round(day)).isoformat()[:10] for day in cached(shown.series[0].xVal)]
    assert days == ["2000-01-01", "2000-02-01"] and shown.x_axis.number_format.formatCode == "yyyy-mm-dd"


@pytest.mark.parametrize(
    ("name", "shown"),
    [("a" * 255, "a" * 255), ("a" * 256, "a" * 254 + "…"), ("𠮷" * 200, "𠮷" * 127 + "…")],
    ids=["fits", "long", "astral"],
)
def test_a_series_name_keeps_to_excels_limit(name, shown):
    """The limit of 255 is that of ChartSeries.name in Microsoft's reference for Excel's JavaScript API."""
    (series,) = drawn(Series("points", np.arange(2.0), np.arange(2.0), name))._charts[0].series
    assert series.tx.v == shown
