"""One whole report for each job, in each language, is kept in `stored/`, so that a change of wording shows in review.

To rewrite them after such a change: REWRITE_REPORTS=1 pytest tests/report/test_stored_reports.py
"""

import os
import re
import shlex
import shutil
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import ROOT, made_up, run

pytestmark = pytest.mark.slow

STORED = Path(__file__).parent / "stored"
JOBS = {
    "course": "data.xlsx --cols 3: --steps --target Yield -k 2",
    "ranking": "usarrests.csv -k 85% --composite normalized --clusters 3 --except UrbanPop --noun {states}",
    "spss": "usarrests.csv --like spss -k 2 --rotate varimax --composite normalized --noun {states}",
    "panel": "towns.csv --negative Unemployment --composite normalized",
    "questionnaire": "survey.csv --like spss --rotate varimax",
    "contest": "clays.csv --missing zero --normalize clr --covariance",
    "paper": "clays.csv --group Kiln",
    "curves": "rates.csv --covariance -k 3",
    "monitoring": "plant.json fault.csv",
    "manager": "plant.json Jan.csv Feb.csv Mar.csv",
}
NUMBER = re.compile(r"(\d+\.\d+)")


def write_made_up_data():
    """Write the data that the samples lack: interest rates, and a plant's sensors."""
    random, along = np.random.default_rng(0), np.linspace(-1, 1, 9)
    moves = random.normal(size=(80, 3)) * [0.5, 0.25, 0.15]
    rates = 4 + moves @ [np.ones(9), along, along**2 - 0.4] + 0.01 * random.normal(size=(80, 9))
    maturities = ["3 Mo", "6 Mo", "1 Yr", "2 Yr", "3 Yr", "5 Yr", "7 Yr", "10 Yr", "30 Yr"]
    dates = pd.date_range("2020-01-06", periods=80, freq="7D", name="Date")
    pd.DataFrame(rates, dates, maturities).round(2).to_csv("rates.csv")

    sensors = made_up(0, rows=400, noise=0.2).round(3)
    sensors[:200].to_csv("plant.csv", index=False)
    run("fit", "plant.csv", "-k", 2, "--save", "plant.json")
    sensors.loc[360:, "v3"] += 2
    for name, start, stop in (("Jan", 200, 260), ("Feb", 260, 320), ("Mar", 320, 400), ("fault", 300, 400)):
        sensors[start:stop].to_csv(f"{name}.csv", index=False)


def write_report(job, language):
    """Return the report without the comment that holds the release, or for a batch its index."""
    shutil.copytree(ROOT / "sample_data", ".", dirs_exist_ok=True)
    write_made_up_data()
    arguments = shlex.split(JOBS[job].format(states={"en": "states", "zh": "州"}[language]))
    output, path = ("out/", "out/index.md") if job == "manager" else ("report.md", "report.md")
    run("report", *arguments, "--lang", language, "--format", "md", "-o", output)
    return re.sub("<!--.*?-->", "", Path(path).read_text("utf-8"), flags=re.S).strip() + "\n"


def comparable(line):
    """Leave out what depends on the machine's fonts: the widths of columns, and the count of labels that fit."""
    line = re.sub(r"[^.。>]*(left off|未标出)[^.。]*[.。]", "", line)
    return NUMBER.split(re.sub(r"--+|[ \t]+", "", line))


def are_alike(line, stored):
    """A number may differ by one in its last digit, since machines round differently."""
    parts, stored_parts = comparable(line), comparable(stored)
    return parts[::2] == stored_parts[::2] and all(
        abs(float(number) - float(expected)) < 1.5 * 10 ** -len(expected.partition(".")[2])
        for number, expected in zip(parts[1::2], stored_parts[1::2], strict=True)
    )


def test_only_rounding_is_forgiven():
    assert are_alike("| A |  0.125 | holds 62.0% |", "| A | 0.124 | holds 62.1% |")
    for other in ("A is 0.127", "A is −0.125", "B is 0.125", "A is 0.125 and 0.5"):
        assert not are_alike("A is 0.125", other)


@pytest.fixture(params=[(job, language) for job in JOBS for language in ("en", "zh")], ids="-".join)
def job_and_language(request):
    return request.param


def stored_path(job, language):
    return STORED / f"{job}.{language}.md"


def test_the_report_is_as_stored(job_and_language):
    text, path = write_report(*job_and_language), stored_path(*job_and_language)
    if os.environ.get("REWRITE_REPORTS"):
        path.write_text(text, "utf-8", newline="\n")
    lines, stored = text.splitlines(), path.read_text("utf-8").splitlines()
    for line, expected in zip(lines, stored, strict=False):
        assert are_alike(line, expected), f"{path.name} has\n{expected}\nbut the report has\n{line}"
    assert len(lines) == len(stored)


def prose_of(text):
    """Return the paragraphs, without headings, captions, notes, tables and formulas."""
    paragraphs = re.sub(r"\$\$.*?\$\$", "", text, flags=re.S).splitlines()
    return [paragraph for paragraph in paragraphs if paragraph and paragraph[0] not in "#|<!"]


def test_no_sentence_is_said_twice(job_and_language):
    # Each cluster has an item of its own, and two of them may well be described alike.
    prose = [line for line in prose_of(stored_path(*job_and_language).read_text("utf-8")) if line[0] != "-"]
    counts = Counter(sentence for line in prose for sentence in re.split(r"(?<=\.) (?=[A-Z\[])|(?<=。)", line))
    assert not [sentence for sentence, count in counts.items() if sentence and count > 1]


def test_every_table_and_figure_is_cited(job_and_language):
    text = stored_path(*job_and_language).read_text("utf-8")
    assert set(re.findall(r'<a id="(\w+)">', text)) == set(re.findall(r"\]\(#(\w+)\)", "\n".join(prose_of(text))))


def test_no_option_or_command_is_named(job_and_language):
    text = stored_path(*job_and_language).read_text("utf-8")
    assert not re.findall(r"--[a-z]+|(?<!\S)-[a-z]\b|pcacli", text)
