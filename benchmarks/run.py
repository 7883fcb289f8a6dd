"""Time pcacli and its peers as whole processes, in turn, and check that their eigenvalues agree.

Needs Linux or macOS, for the peak memory of a child process.
"""

import argparse
import json
import os
import shutil
import statistics
import struct
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
PCACLI = Path(sys.executable).with_name("pcacli")
QUIRKS = ("title", "gbk", "quoted", "commas", "gaps", "total")
ROWS_FLAGGED = 3  # an exit status that is no failure
PNG_SIZE = slice(16, 24)  # the bytes that hold its width and height


class Run(NamedTuple):
    seconds: float
    megabytes: float
    stdout: str


@cache
def made(call):
    """Make the data in another process: a child's peak memory starts from its parent's."""
    code = f"import data; print({call})"
    return subprocess.run(
        [sys.executable, "-c", code], cwd=HERE, check=True, stdout=subprocess.PIPE, text=True
    ).stdout.strip()


def python(job, engine, *paths):
    return [sys.executable, HERE / "peer.py", job, engine, *paths]


def in_r(path):
    needs = "stopifnot(requireNamespace('readxl'), requireNamespace('data.table'))"
    usable = shutil.which("Rscript") and not subprocess.run(["Rscript", "-e", needs], capture_output=True).returncode
    return {"R": ["Rscript", HERE / "peer.R", path]} if usable else {}


def fit(path, engines, job="fit"):
    peers = {f"pandas, {engine}": python(job, engine, path) for engine in engines}
    peers["scikit-learn"] = python("fit_sklearn", engines[0], path)
    return {"pcacli": [PCACLI, "fit", path], **peers, **in_r(path)}


def figure_sizes(path, out):
    """Of the figures in our report, in inches, so that the peer draws as many and as large."""
    folder = Path(tempfile.mkdtemp(dir=out))
    command = [PCACLI, "report", path, "-k", "2", "-o", out / "sized.html", "--figures", folder, "--dpi", "100"]
    subprocess.run(command, check=True, capture_output=True)
    pixels = (struct.unpack(">II", picture.read_bytes()[PNG_SIZE]) for picture in sorted(folder.iterdir()))
    return ",".join(f"{width / 100}x{height / 100}" for width, height in pixels)


def jobs(scale, stretch, out):
    """By name, a function that gives each runner's command. The first runner is compared with the fastest other."""

    def shape(rows, width):
        return f"{round(rows * scale / stretch)}, {round(width * stretch)}"

    def csv(rows=1_000_000, quirk="clean"):
        return made(f"data.csv({shape(rows, 50)}, {quirk!r})")

    def transform():
        saving = ["--save", out / "model.json", "-t", "describe,eigenvectors,variance", "-o", f"{out}/model/"]
        subprocess.run([PCACLI, "fit", csv(), "-k", "5", *saving], check=True, capture_output=True)
        return {
            "pcacli": [PCACLI, "transform", out / "model.json", csv(), "-o", out / "ours.csv"],
            "pandas, pyarrow": python("transform", "pyarrow", csv(), out / "model", out / "theirs.csv"),
        }

    def batch():
        folder = made("[data.xlsx(31, 8, seed, 'many/') for seed in range(200)][0].parent")
        tables = ["-t", "variance", "-t", "loadings", "-t", "scores"]
        return {
            "pcacli": [PCACLI, "report", f"{folder}/*.xlsx", *tables, "-o", f"{out}/ours/", "--format", "xlsx"],
            "pandas, calamine": python("batch", "calamine", folder, out / "theirs"),
        }

    def report(job, extension):
        path = made("data.xlsx(31, 8)")
        return {
            "pcacli": [PCACLI, "report", path, "-k", "2", "-o", out / f"ours.{extension}"],
            "pandas, matplotlib": python(job, "calamine", path, out / f"theirs.{extension}", figure_sizes(path, out)),
        }

    def word_batch():
        count = max(2, round(20 * scale))
        first = Path(made(f"[data.xlsx(31, 8, seed, 'some-{count}/') for seed in range({count})][0]"))
        ours = [PCACLI, "report", f"{first.parent}/*.xlsx", "-k", "2", "-o", f"{out}/ours/", "--format", "docx"]
        peer = python("word_batch", "calamine", first.parent, out / "theirs", figure_sizes(first, out))
        return {"pcacli": ours, "pandas, matplotlib": peer}

    def quirks():
        runners = {quirk: [PCACLI, "fit", csv(quirk=quirk)] for quirk in ("clean", *QUIRKS)}
        return runners | {"stdin": ["sh", "-c", 'cat "$1" | "$0" fit -', PCACLI, csv()]}

    return {
        "small": lambda: fit(made("data.xlsx(31, 8)"), ["calamine", "openpyxl"]),
        "workbook": lambda: fit(made(f"data.xlsx({shape(50_000, 30)})"), ["calamine", "openpyxl"]),
        "excel": lambda: fit(made(f"data.excel({shape(50_000, 30)})"), ["calamine"]),
        "tall": lambda: fit(csv(), ["pyarrow", "c"]),
        "wide": lambda: fit(made(f"data.csv({shape(200 / scale, 20_000 * scale)})"), ["c"], "fit_wide"),
        "transform": transform,
        "batch": batch,
        "report": lambda: report("page", "html"),
        "word": lambda: report("word", "docx"),
        "word-batch": word_batch,
        "quirks": quirks,
        "tenfold": lambda: {"clean": [PCACLI, "fit", csv()], "ten times the rows": [PCACLI, "fit", csv(10_000_000)]},
    }


def timed(command, may_refuse=False):
    """A `Run`. With `may_refuse`, the message where pcacli stops with an error of its own."""
    with tempfile.TemporaryFile() as stdout, tempfile.TemporaryFile() as stderr:
        start = time.perf_counter()
        _, status, usage = os.wait4(subprocess.Popen(command, stdout=stdout, stderr=stderr).pid, 0)
        seconds = time.perf_counter() - start
        stdout.seek(0), stderr.seek(0)
        said = stderr.read().decode().strip()
        if os.waitstatus_to_exitcode(status) in (0, ROWS_FLAGGED):
            return Run(
                seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10), stdout.read().decode()
            )
        if may_refuse and said.rpartition("\n")[2].startswith("Error: "):
            return said
        sys.exit(f"{command} failed:\n{said}")


def check(name, runners, printed, out):
    """Our results against each peer's: eigenvalues, or for `transform` the scores."""
    if name == "transform":
        last = [
            subprocess.check_output(["tail", "-n", "1", out / f"{who}.csv"]).split(b",")[1:]
            for who in ("ours", "theirs")
        ]
        pairs = [last]
    else:
        command = next(iter(runners.values()))
        path = str(command[2]).replace("*", "31x8-000")
        tables = json.loads(timed([PCACLI, "fit", path, "-t", "variance", "--format", "json"]).stdout)["tables"]
        ours = [record["eigenvalue"] for record in tables["variance"][:3]]
        pairs = [(ours, text.split()) for who, text in printed.items() if who != "pcacli"]
    for ours, theirs in pairs:
        if any(abs(float(a) - float(b)) > 1e-5 * max(1, abs(float(a))) for a, b in zip(ours, theirs, strict=True)):
            sys.exit(f"{name}: the results differ: {ours} and {theirs}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="*", help="default: all but tenfold, which needs 4.3 GB of disk")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--scale", type=float, default=1, help="multiply the large inputs' size by this")
    parser.add_argument("--stretch", type=float, default=1, help="multiply their columns, and divide their rows")
    asked = parser.parse_args()
    print("| Job | Runner | Seconds | Peak MB | Against the first |\n|---|---|---:|---:|---:|")
    with tempfile.TemporaryDirectory() as folder:
        known = jobs(asked.scale, asked.stretch, Path(folder))
        for name in asked.jobs or [each for each in known if each != "tenfold"]:
            runners, results = known[name](), {}
            printed = {who: timed(command).stdout for who, command in runners.items()}  # also warms the file cache
            if "pcacli" in runners:
                check(name, runners, printed, Path(folder))
            for _ in range(asked.rounds):
                for who, command in runners.items():
                    results.setdefault(who, []).append(timed(command))
            medians = {who: statistics.median(each.seconds for each in runs) for who, runs in results.items()}
            first, *others = medians
            for who in (first, *sorted(others, key=medians.get)):
                peak, ratio = max(each.megabytes for each in results[who]), medians[who] / medians[first]
                print(f"| {name} | {who} | {medians[who]:.2f} | {peak:.0f} | {ratio:.2f} |", flush=True)


if __name__ == "__main__":
    main()
