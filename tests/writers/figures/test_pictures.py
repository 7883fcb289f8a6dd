"""A chart as a file, on the user's axes, and as a table."""

import io
import re
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib import dates
from matplotlib.figure import Figure
from PIL import Image

from pcacli.blocks import Chart
from pcacli.blocks.plots import Axis, HeatMap, Plot, Series
from pcacli.errors import UsageError
from pcacli.i18n import translate, use_language
from pcacli.options import DisplayOptions
from pcacli.writers import figures
from pcacli.writers.figures import fonts
from pcacli.writers.figures.listing import listing

HOSTILE = ["$x^2$", "_under", "<b>&amp;", "50%\\n{a}"]
X = np.arange(4.0)


def chart(plot):
    return Chart("scores", "Title", lambda: plot)


def points(names=HOSTILE):
    series = [Series("points", X[[n]], X[[n]] ** 2, name, [name], n, named=[0]) for n, name in enumerate(names)]
    return chart(Plot(Axis(names[0]), Axis("y"), series, legend=names[-1]))


def texts(described, **options):
    svg = figures.drawn(described, "svg", DisplayOptions(**options), []).content
    return [each.text for each in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


def on_axes(described):
    return figures.on_axes(described, DisplayOptions(), [], Figure().subplots())


@pytest.mark.parametrize("format", ["png", "tiff"])
def test_an_image_has_the_size_and_resolution_asked_for(format):
    found = figures.drawn(points(), format, DisplayOptions(size="85x60mm", dpi=254), [])
    image = Image.open(io.BytesIO(found.content))
    assert image.format == format.upper() and image.size == (850, 600) and round(image.info["dpi"][0]) == 254
    assert (found.width, found.height) == pytest.approx((85 / 25.4, 60 / 25.4))


def test_an_image_too_large_for_memory_is_refused():
    with pytest.raises(UsageError, match="--dpi"):
        figures.drawn(points(), "png", DisplayOptions(size="50x50in", dpi=2400), [])


@pytest.mark.parametrize("format", ["png", "svg", "pdf", "tiff"])
def test_a_file_is_the_same_whenever_and_under_whatever_settings_it_is_made(format, monkeypatch):
    first = figures.picture(points(), format, DisplayOptions(dpi=60), [])
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "0")
    with mpl.rc_context({"axes.grid": True, "savefig.bbox": "tight", "font.family": "serif"}):
        assert figures.picture(points(), format, DisplayOptions(dpi=60), []) == first


def test_users_text_stays_text():
    found = [text.lstrip("\u200b") for text in texts(points())]
    assert [found.count(name) for name in HOSTILE] == [3, 2, 2, 3]
    heat = chart(HeatMap([*HOSTILE[:3], "bell\x07"], HOSTILE, np.eye(4)))
    assert {*HOSTILE, "bell\ufffd", "1.00"} <= set(texts(heat))


@pytest.mark.skipif(not shutil.which("pdffonts"), reason="needs poppler")
def test_a_pdf_embeds_truetype():
    Path("f.pdf").write_bytes(figures.picture(points(), "pdf", DisplayOptions(), []))
    listed = subprocess.run(["pdffonts", "f.pdf"], capture_output=True, text=True, check=True).stdout.splitlines()[2:]
    assert listed and all(re.search(r"CID TrueType +Identity-H +yes", line) for line in listed)


def test_a_style_sheet_sets_colours_and_type():
    Path("s.mplstyle").write_text("font.size: 13\naxes.prop_cycle: cycler(color=['abcdef'])\ntext.usetex: True\n")
    svg = figures.picture(points(), "svg", DisplayOptions(style="s.mplstyle"), []).decode()
    assert "#abcdef" in svg and "13px" in svg and "#0072b2" not in svg


@pytest.mark.parametrize("content", [None, b"font.size: large-ish\n", b"no.such.key: 1\n", b"\xff\xfe"])
def test_a_bad_style_sheet_is_named(content):
    if content:
        Path("s.mplstyle").write_bytes(content)
    with pytest.raises(UsageError, match=r"--style s\.mplstyle"):
        figures.picture(points(), "svg", DisplayOptions(style="s.mplstyle"), [])


@pytest.fixture
def bundled_font_only(monkeypatch):
    monkeypatch.setattr(fonts, "_families", lambda search: iter(["DejaVu Sans"]))
    Path("s.mplstyle").write_text("font.family: DejaVu Sans\n")
    return DisplayOptions(style="s.mplstyle", dpi=50)


@pytest.mark.parametrize(
    ("names", "advice"), [(["重庆 2019", "上海"], "fonts-noto-cjk"), (["दिल्ली 2019", "पुणे"], "Noto Sans Devanagari")]
)
def test_where_no_font_has_a_script_symbols_have_a_key(bundled_font_only, names, advice):
    found = figures.drawn(points(names), "png", bundled_font_only, notices := [])
    assert found.remark == f"Key: [1] {names[0].split()[0]}; [2] {names[1]}."
    assert len(notices) == 1 and advice in notices[0].message
    ax = figures.on_axes(points(names), bundled_font_only, [], Figure().subplots())
    assert {text.get_text() for text in ax.texts} == {"[1] 2019", "[2]"}
    assert not figures.drawn(points(names), "svg", bundled_font_only, notices := []).remark and not notices


def test_with_no_chinese_font_our_own_words_fall_back_to_english(bundled_font_only):
    scree = Chart("scree", "", lambda: Plot(Axis(translate("figure.scree")), Axis(), [Series("line", X, X)]))
    with use_language("zh"):
        assert figures.on_axes(scree, bundled_font_only, [], Figure().subplots()).get_xlabel() == "Scree plot"


def test_a_file_with_no_caption_tells_of_labels_left_off():
    crowd = Series("points", np.zeros(40), np.zeros(40), labels=[f"name {n}" for n in range(40)], named=range(40))
    figures.picture(chart(Plot(Axis(), Axis(), [crowd])), "svg", DisplayOptions(), notices := [])
    assert re.fullmatch(r"Title: \d+ labels are left off.*", notices[0].message)


def test_drawing_for_python_changes_no_setting_and_keeps_the_users_look():
    with mpl.rc_context({"axes.labelsize": 17}):
        before, ax = dict(dict.items(mpl.rcParams)), Figure().subplots()
        assert figures.on_axes(points(), DisplayOptions(title="Mine"), [], ax) is ax
        assert dict(dict.items(mpl.rcParams)) == before
    assert ax.xaxis.label.get_size() == 17 and ax.get_title() == "Mine" and ax.get_ylim()[1] > 9
    ax.figure.savefig(svg := io.StringIO(), format="svg")
    assert "<!-- $x^2$ -->" in svg.getvalue() and not any(text.get_parse_math() for text in ax.texts)


def test_sixteen_groups_differ_in_colour_and_neighbours_in_shape():
    series = [Series("points", X, X + place, f"g{place}", colour=place) for place in range(16)]
    legend = on_axes(chart(Plot(Axis(), Axis(), series, legend="site"))).get_legend()
    assert legend.get_title().get_text() == "site"
    assert len({each.get_color() for each in legend.legend_handles}) == 16
    assert len({each.get_marker() for each in legend.legend_handles[:7]}) == 7


def test_a_date_lies_where_matplotlib_puts_it():
    years = (
        2000
        + (np.array(["1990-01-02", "2024-02-29"], "datetime64[D]") - np.datetime64("2000-01-01")).astype(float)
        / 365.2425
    )
    (line,) = on_axes(chart(Plot(Axis(style="date"), Axis(), [Series("line", years, X[:2])]))).lines
    assert [f"{dates.num2date(day + 0.01):%Y-%m-%d}" for day in line.get_xdata()] == ["1990-01-02", "2024-02-29"]


def test_further_panels_share_the_room_of_the_axes_given():
    panel, (left, right) = Plot(Axis("time"), Axis("y"), [Series("line", X, X)]), Figure().subplots(1, 2)
    room = left.get_position()
    figures.on_axes(chart(panel._replace(below=[panel])), DisplayOptions(), [], left)
    (lower,) = set(left.figure.axes) - {left, right}
    assert lower.get_position().y1 < left.get_position().y0 and lower.get_position().x1 == pytest.approx(room.x1)
    assert (left.get_xlabel(), lower.get_xlabel()) == ("", "time")


@pytest.mark.parametrize("size", ["", "85x70mm"])
@pytest.mark.parametrize("kind", ["groups", "heat", "bars", "scale"])
def test_nothing_is_cut_off_at_the_edges(kind, size):
    names = [f"A rather long name for number {n}" for n in range(12)]
    groups = [Series("points", X, X + place, name, colour=place) for place, name in enumerate(names)]
    plot = {
        "groups": Plot(Axis("x"), Axis("y"), groups, equal=True, legend="Site"),
        "heat": HeatMap(names, names, np.eye(12), "Correlation"),
        "bars": Plot(Axis("x"), Axis(categories=names), [Series("bars", np.ones(12), np.arange(12.0), names[0])]),
        "scale": Plot(Axis("x"), Axis("y"), [Series("points", X, X, shades=X * 1e4)], equal=True, scale="Mass"),
    }[kind]
    png = figures.picture(chart(plot), "png", DisplayOptions(size=size, dpi=100), [], title="A title")
    pixels = np.array(Image.open(io.BytesIO(png)).convert("L"))
    assert min(pixels[[0, -1]].min(), pixels[:, [0, -1]].min()) == 255 > pixels.min()


def listed(plot):
    return [list(row) for row in zip(*listing(chart(plot)).whole(), strict=True)]


def test_a_listing_gives_each_mark_with_its_kind_and_legend_name():
    one = np.ones(1)
    kinds = ("points", "arrows", "line", "bars", "outline", "guide", "captions")
    assert listed(Plot(Axis(), Axis(), [Series(kind, one, 2 * one, "s", ["l"]) for kind in kinds])) == [
        [kind, "s", "l", 1, 2] for kind in ("point", "arrow", "line", "bar", "outline", "limit")
    ]
    assert listed(HeatMap(["a"], ["u", "v"], np.array([[0.5, -1]]))) == [
        ["cell", "u", "a", 1, 0.5],
        ["cell", "v", "a", 2, -1],
    ]
    shaped = Series("points", X[:2], X[:2], shapes=np.array([1, 0]))
    assert [row[1] for row in listed(Plot(Axis(), Axis(), [shaped], shapes=["f", "m"]))] == ["m", "f"]


def test_a_heat_map_too_small_for_numbers_keeps_its_signs_and_counts_the_names_left_off():
    values, names = np.ones((60, 30)), [f"name {n}" for n in range(60)]
    values[7, 3] = -0.5
    heat = chart(HeatMap(names, names[:30], values))
    ax = figures.on_axes(heat, DisplayOptions(), notices := [], Figure((3, 3)).subplots())
    assert ax.collections[-1].get_offsets().tolist() == [[3, 7]] and not ax.texts
    assert notices[0].message.endswith("A dash marks a clearly negative cell. 30 labels are left off for want of room.")
