"""Names that no font can print become numbers with a key."""

from pathlib import Path

import pytest
from matplotlib.figure import Figure
from writers.figures.sample_charts import X, points

from pcacli.blocks import Chart
from pcacli.blocks.plots import Axis, Plot, Series
from pcacli.i18n import translate, use_language
from pcacli.options import DisplayOptions
from pcacli.writers import figures
from pcacli.writers.figures import font_fallback


@pytest.fixture
def bundled_font_only(monkeypatch):
    monkeypatch.setattr(font_fallback, "_candidate_families", lambda search_all: iter(["DejaVu Sans"]))
    Path("s.mplstyle").write_text("font.family: DejaVu Sans\n")
    return DisplayOptions(style="s.mplstyle", dpi=50)


@pytest.mark.parametrize(
    ("names", "advice"), [(["重庆 2019", "上海"], "fonts-noto-cjk"), (["दिल्ली 2019", "पुणे"], "Noto Sans Devanagari")]
)
def test_where_no_font_has_a_script_symbols_have_a_key(bundled_font_only, names, advice):
    result = figures.render_chart(points(names), "png", bundled_font_only, notices := [])
    assert result.remark == f"Key: [1] {names[0].split()[0]}; [2] {names[1]}."
    assert len(notices) == 1 and advice in notices[0].message
    ax = figures.draw_on_axes(points(names), bundled_font_only, [], Figure().subplots())
    assert {text.get_text() for text in ax.texts} == {"[1] 2019", "[2]"}
    assert not figures.render_chart(points(names), "svg", bundled_font_only, notices := []).remark and not notices


def test_with_no_chinese_font_our_own_words_fall_back_to_english(bundled_font_only):
    scree = Chart("scree", "", lambda: Plot(Axis(translate("figure.scree")), Axis(), [Series("line", X, X)]))
    with use_language("zh"):
        assert figures.draw_on_axes(scree, bundled_font_only, [], Figure().subplots()).get_xlabel() == "Scree plot"
