"""Figures become Excel's own charts, which openpyxl reads back."""

import re
import zipfile
from xml.etree import ElementTree

import numpy as np
import openpyxl
import pytest
from writers.papers import chart, report, save

from pcacli.blocks.plots import Axis, HeatMap, Plot, Series
from pcacli.writers.xlsx.chart_parts import LabelPlacer


def saved(*blocks, **more):
    save(report(*blocks, **more), "r.xlsx")
    return openpyxl.load_workbook("r.xlsx")


def texts(sheet):
    return [cell.value for row in sheet for cell in row if isinstance(cell.value, str)]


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
    labels = LabelPlacer(100, 100, np.array([at, [66, 50]]))
    assert [labels.side("ab", at) for _ in range(4)] == ["left", "above", "below", ""] and labels.n_omitted == 1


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
