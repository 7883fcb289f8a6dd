"""Time each table, option, reader and writer on a long and a wide input, through the command line and the API.

The seconds and peak megabytes at two scales show what grows faster than the data.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from run import PCACLI, made, timed

PER_ROW = ("scores", "standardized", "reconstruction", "outliers", "row-contribution", "row-cos2", "ranking")
PER_INDICATOR = ("describe", "correlation", "loadings", "equations", "msa", "retention", "interpretation")
OPTIONS = (
    "",
    "--keep parallel",
    "--keep cv --target v0",
    "--keep 5 --rotate varimax",
    "--keep 5 --rotate oblimin",
    "--keep 5 --bootstrap 20",
    "--missing mean",
    "--missing iterative",
    "--log v0 --negative v1 --best v2=100",
    "--weights v0 --extra v1",
    "--group kind",
    "--where kind=k1",
    "--except-rows r1,r2",
    "--rank-within kind",
    "--clusters 4",
    "--clusters auto",
    "--target v0",
)
FORMATS = ("txt", "json", "md", "tex", "xlsx", "html", "docx")
IN_PYTHON = {
    "fit": "",
    "scores": "result['scores']",
    "transform": "result.transform(frame, check=True)",
    "inverse_transform": "result.inverse_transform(result['scores'])",
    "report": "result.report(sys.argv[2] + '/api.html')",
}


def features(path, out):
    """By name, the command. Each starts from `path`, and writes into the folder `out`."""
    fit, model = [PCACLI, "fit", path], out / "model.json"
    found = {f"fit {each}": [*fit, *each.split(), "-o", out / "r.json"] for each in OPTIONS}
    found |= {f"fit -t {each}": [*fit, "-t", each, "-o", out / "r.csv"] for each in (*PER_ROW, *PER_INDICATOR)}
    found |= {f"fit -t scores -o .{each}": [*fit, "-t", "scores", "-o", out / f"r.{each}"] for each in FORMATS}
    found |= {f"report -o .{each}": [PCACLI, "report", path, "-o", out / f"r.{each}"] for each in FORMATS}
    found["report --by kind"] = [PCACLI, "report", path, "--by", "kind", "-t", "loadings", "-o", f"{out}/by/"]
    found["inspect"] = [PCACLI, "inspect", path]
    found["fit --save"] = [*fit, "--save", model]
    for each in ("", "--append"):
        found[f"transform {each}"] = [PCACLI, "transform", model, path, *each.split(), "-o", out / "r.csv"]
    start = "import sys, pandas, pcacli; frame = pandas.read_parquet(sys.argv[1]); result = pcacli.fit(frame)\n"
    stored = Path(path).with_suffix(".parquet")
    found["fit .parquet"] = [PCACLI, "fit", stored]
    return found | {
        f"API: {name}": [sys.executable, "-c", start + code, stored, out] for name, code in IN_PYTHON.items()
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="only the features whose names hold one of these")
    parser.add_argument("--shapes", default="100000x20,1000000x20,2000x1000,200x10000", help="rows x indicators")
    asked = parser.parse_args()
    shapes = asked.shapes.split(",")
    print(f"| Feature | {' | '.join(shapes)} |\n|---|{'---:|' * len(shapes)}")
    with tempfile.TemporaryDirectory() as folder:
        columns = []
        for shape in shapes:
            (out := Path(folder, shape)).mkdir()
            columns.append(features(made(f"data.grouped({shape.replace('x', ',')})"), out))
        for name in columns[0]:
            if not asked.words or any(word in name for word in asked.words):
                runs = [timed(commands[name], may_refuse=True) for commands in columns]
                cells = (f"{run[0]:.1f} s, {run[1]:.0f} MB" if run else "refused" for run in runs)
                print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
