"""Style sheets change a figure, and the user's own matplotlib settings do not."""

import io
from pathlib import Path

import matplotlib as mpl
import pytest
from matplotlib.figure import Figure
from writers.figures.sample_charts import points

from pcacli.errors import UsageError
from pcacli.options import DisplayOptions
from pcacli.writers import figures


@pytest.mark.parametrize("format", ["png", "svg", "pdf", "tiff"])
def test_a_file_is_the_same_whenever_and_under_whatever_settings_it_is_made(format, monkeypatch):
    first = figures.render_chart(points(), format, DisplayOptions(dpi=60), []).content
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "0")
    with mpl.rc_context({"axes.grid": True, "savefig.bbox": "tight", "font.family": "serif"}):
        assert figures.render_chart(points(), format, DisplayOptions(dpi=60), []).content == first


def test_a_style_sheet_sets_colours_and_type():
    Path("s.mplstyle").write_text("font.size: 13\naxes.prop_cycle: cycler(color=['abcdef'])\ntext.usetex: True\n")
    svg = figures.render_chart(points(), "svg", DisplayOptions(style="s.mplstyle"), []).content.decode()
    assert "#abcdef" in svg and "13px" in svg and "#0072b2" not in svg


@pytest.mark.parametrize("content", [None, b"font.size: large-ish\n", b"no.such.key: 1\n", b"\xff\xfe"])
def test_a_bad_style_sheet_is_named(content):
    if content:
        Path("s.mplstyle").write_bytes(content)
    with pytest.raises(UsageError, match=r"--style s\.mplstyle"):
        figures.render_chart(points(), "svg", DisplayOptions(style="s.mplstyle"), [])


def test_drawing_for_python_changes_no_setting_and_keeps_the_users_style():
    with mpl.rc_context({"axes.labelsize": 17}):
        before, ax = dict(dict.items(mpl.rcParams)), Figure().subplots()
        assert figures.draw_on_axes(points(), DisplayOptions(title="Mine"), [], ax) is ax
        assert dict(dict.items(mpl.rcParams)) == before
    assert ax.xaxis.label.get_size() == 17 and ax.get_title() == "Mine" and ax.get_ylim()[1] > 9
    ax.figure.savefig(svg := io.StringIO(), format="svg")
    assert "<!-- $x^2$ -->" in svg.getvalue() and not any(text.get_parse_math() for text in ax.texts)
