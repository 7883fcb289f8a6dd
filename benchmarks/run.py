"""Time pcacli and its peers as whole processes, in turn, and check that their eigenvalues agree.

Needs Linux or macOS, for the peak memory of a child process.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).parent
PCACLI = Path(sys.executable).with_name("pcacli")
QUIRKS = ("title", "gbk", "quoted", "commas", "gaps", "total")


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


def jobs(scale, stretch, out):
    """By name, a function that gives each runner's command. The first runner is compared with the fastest other."""

    def shape(rows, width):
        return f"{round(rows * scale / stretch)}, {round(width * stretch)}"

    def csv(rows=1_000_000, quirk="clean"):
        return made(f"data.csv({shape(rows, 50)}, {quirk!r})")

    def transform():
        subprocess.run([PCACLI, "fit", csv(), "-k", "5", "--save", out / "model.json"], check=True, capture_output=True)
        return {
            "pcacli": [PCACLI, "transform", out / "model.json", csv(), "-o", out / "ours.csv"],
            "pandas, pyarrow": python("transform", "pyarrow", csv(), out / "model.json", out / "theirs.csv"),
        }

    def batch():
        folder = made("[data.xlsx(31, 8, seed, 'many/') for seed in range(200)][0].parent")
        tables = ["-t", "variance", "-t", "loadings", "-t", "scores"]
        return {
            "pcacli": [PCACLI, "report", f"{folder}/*.xlsx", *tables, "-o", f"{out}/ours/", "--format", "xlsx"],
            "pandas, calamine": python("batch", "calamine", folder, out / "theirs"),
        }

    def report():
        path = made("data.xlsx(31, 8)")
        return {
            "pcacli": [PCACLI, "report", path, "-k", "2", "-o", out / "ours.html"],
            "pandas, matplotlib": python("report", "calamine", path, out / "theirs.html"),
        }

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
        "report": report,
        "quirks": quirks,
        "tenfold": lambda: {"clean": [PCACLI, "fit", csv()], "ten times the rows": [PCACLI, "fit", csv(10_000_000)]},
    }


def timed(command, may_refuse=False):
    """Seconds, peak megabytes and stdout. With `may_refuse`, None where pcacli stops with an error of its own."""
    with tempfile.TemporaryFile() as stdout, tempfile.TemporaryFile() as stderr:
        start = time.perf_counter()
        _, status, usage = os.wait4(subprocess.Popen(command, stdout=stdout, stderr=stderr).pid, 0)
        seconds = time.perf_counter() - start
        stdout.seek(0), stderr.seek(0)
        if may_refuse and status and stderr.read().startswith(b"Error: "):
            return None
        if status:
            stderr.seek(0)
            sys.exit(f"{command} failed:\n{stderr.read().decode()}")
        return seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10), stdout.read().decode()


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
        tables = json.loads(timed([PCACLI, "fit", path, "-t", "variance", "--format", "json"])[2])["tables"]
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
            printed = {who: timed(command)[2] for who, command in runners.items()}  # also warms the file cache
            if "pcacli" in runners:
                check(name, runners, printed, Path(folder))
            for _ in range(asked.rounds):
                for who, command in runners.items():
                    results.setdefault(who, []).append(timed(command))
            medians = {who: statistics.median(each[0] for each in runs) for who, runs in results.items()}
            first, *others = medians
            for who in (first, *sorted(others, key=medians.get)):
                peak, ratio = max(each[1] for each in results[who]), medians[who] / medians[first]
                print(f"| {name} | {who} | {medians[who]:.2f} | {peak:.0f} | {ratio:.2f} |", flush=True)


if __name__ == "__main__":
    main()
