"""A chart is rendered as a file, or on the user's own axes."""

import io
import re
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image
from writers.figures.sample_charts import HOSTILE, chart, points

from pcacli.blocks import Report, Section
from pcacli.blocks.plots import Axis, HeatMap, Plot, Series
from pcacli.errors import UsageError
from pcacli.options import DisplayOptions
from pcacli.writers import Destination, figures


def texts(chart, **options):
    svg = figures.render_chart(chart, "svg", DisplayOptions(**options), []).content
    return [item.text for item in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


@pytest.mark.parametrize("format", ["png", "tiff"])
def test_an_image_has_the_size_and_resolution_asked_for(format):
    result = figures.render_chart(points(), format, DisplayOptions(size="85x60mm", dpi=254), [])
    image = Image.open(io.BytesIO(result.content))
    assert image.format == format.upper() and image.size == (850, 600) and round(image.info["dpi"][0]) == 254
    assert (result.width, result.height) == pytest.approx((85 / 25.4, 60 / 25.4))


def test_an_image_too_large_for_memory_is_refused():
    with pytest.raises(UsageError, match="--dpi"):
        figures.render_chart(points(), "png", DisplayOptions(size="50x50in", dpi=2400), [])


def test_users_text_stays_text():
    result = [text.lstrip("\u200b") for text in texts(points())]
    assert [result.count(name) for name in HOSTILE] == [3, 2, 2, 3]
    heat = chart(HeatMap([*HOSTILE[:3], "bell\x07"], HOSTILE, np.eye(4)))
    assert {*HOSTILE, "bell\ufffd", "1.00"} <= set(texts(heat))


@pytest.mark.skipif(not shutil.which("pdffonts"), reason="needs poppler")
def test_a_pdf_embeds_truetype():
    Path("f.pdf").write_bytes(figures.render_chart(points(), "pdf", DisplayOptions(), []).content)
    listed = subprocess.run(["pdffonts", "f.pdf"], capture_output=True, text=True, check=True).stdout.splitlines()[2:]
    assert listed and all(re.search(r"CID TrueType +Identity-H +yes", line) for line in listed)


def test_a_file_with_no_caption_tells_of_labels_left_off():
    crowd = Series("points", np.zeros(40), np.zeros(40), labels=[f"name {n}" for n in range(40)], named=range(40))
    report = Report("", [Section("", [chart(Plot(Axis(), Axis(), [crowd]))])], list)
    figures.write(report, Destination(io.BytesIO(), "svg", notices=(notices := [])))
    assert re.fullmatch(r"Title: \d+ labels are left off.*", notices[0].message)


def test_a_heat_map_too_small_for_numbers_keeps_its_signs_and_counts_the_names_left_off():
    values, names = np.ones((60, 30)), [f"name {n}" for n in range(60)]
    values[7, 3] = -0.5
    heat = chart(HeatMap(names, names[:30], values))
    ax = figures.draw_on_axes(heat, DisplayOptions(), notices := [], Figure((3, 3)).subplots())
    assert ax.collections[-1].get_offsets().tolist() == [[3, 7]] and not ax.texts
    assert notices[0].message.endswith(
        "A dash marks a clearly negative cell. 30 labels are left off because there is not enough room."
    )
