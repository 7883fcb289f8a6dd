"""Make gallery.png, from R's iris, swiss and USArrests data, each figure as `pcacli plot` draws it."""

import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).parent.parent
IRIS, SWISS, ARRESTS = "tests/data/iris.csv", "tests/data/swiss.csv", "sample_data/usarrests.csv"
FIGURES = [
    ["biplot", IRIS, "--group", "Species"],
    ["scores", ARRESTS, "--colour", "UrbanPop", "--labels", "6"],
    ["circle", SWISS, "--extra", "Fertility"],
    ["scree", SWISS, "-k", "85%"],
    ["correlation", SWISS],
    ["control", ARRESTS],
]
COLUMNS, SIZE, DPI = 3, "95x80mm", "140"


def drawn(arguments, file):
    options = ["--size", SIZE, "--dpi", DPI, "--lang", "en", "-o", file]
    subprocess.run([sys.executable, "-m", "pcacli", "plot", *arguments, *options], cwd=ROOT, check=True)
    with Image.open(file) as image:
        return image.copy()


def main():
    with tempfile.TemporaryDirectory() as folder:
        images = [drawn(arguments, Path(folder, f"{arguments[0]}.png")) for arguments in FIGURES]
    width, height = images[0].size
    sheet = Image.new("RGB", (COLUMNS * width, len(images) // COLUMNS * height), "white")
    for place, image in enumerate(images):
        sheet.paste(image, (place % COLUMNS * width, place // COLUMNS * height))
    sheet.save(ROOT / "docs" / "gallery.png", optimize=True)


if __name__ == "__main__":
    main()
