"""Picture three pages of a Word report for each README. Needs LibreOffice and poppler."""

import subprocess
import tempfile
from pathlib import Path

from PIL import Image, ImageOps

import pcacli

HERE = Path(__file__).parent
SHOWN = (0, 1, 4)  # pages

for language, name in (("en", "report.png"), ("zh", "report.zh.png")):
    with tempfile.TemporaryDirectory() as folder:
        result = pcacli.fit(HERE.parent / "sample_data" / "usarrests.csv", clusters=3, lang=language)
        result.report(Path(folder, "report.docx"))
        subprocess.run(["soffice", "--headless", "--convert-to", "pdf", "report.docx"], cwd=folder, check=True)
        subprocess.run(["pdftoppm", "-r", "70", "-png", "report.pdf", "page"], cwd=folder, check=True)
        files = sorted(Path(folder).glob("page*"))
        pages = [ImageOps.expand(ImageOps.crop(Image.open(files[place]), 35), 1, "silver") for place in SHOWN]
    width, height = pages[0].size
    sheet = Image.new("RGB", (width * len(pages), height))
    for place, page in enumerate(pages):
        sheet.paste(page, (place * width, 0))
    sheet.save(HERE / name, optimize=True)
