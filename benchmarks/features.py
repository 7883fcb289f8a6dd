"""Time each option, table, figure, reader and writer on long and wide inputs, through the commands and through Python.

The seconds and peak megabytes at two scales show what grows faster than the data. A command is timed as a whole
process. In Python, the time is that of the call alone, on a DataFrame.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from run import PCACLI, made, timed


class Fit(NamedTuple):
    """Options by their Python names, the tables that they bring, and the input in data.py that they suit."""

    options: dict
    tables: str = ""
    data: str = "grouped"


PLAIN_TABLES = """summary describe standardized reconstruction dropped correlation covariance adequacy msa variance
    retention eigenvectors loadings equations interpretation scores score-coefficients indicator-contribution
    indicator-cos2 row-contribution row-cos2 outliers limits"""
FITS = (
    Fit({}, PLAIN_TABLES),
    Fit({"keep": "parallel"}),
    Fit({"keep": "cv", "target": "v0"}, "cross-validation"),
    Fit({"keep": 5, "rotate": "varimax"}, "rotated-loadings rotated-variance rotation-matrix"),
    Fit({"keep": 5, "rotate": "oblimin"}, "structure component-correlation"),
    Fit({"keep": 5, "bootstrap": 20}, "bootstrap-variance bootstrap-loadings"),
    Fit({"like": "spss", "covariance": True}, "raw-loadings"),
    *(Fit({"missing": how}) for how in ("mean", "zero", "iterative")),
    *(Fit({"normalize": how}) for how in ("sum", "snv", "clr")),
    Fit({"log": "v0", "log1p": "v1", "negative": "v2", "best": "v4=100"}),
    Fit({"pareto": True}),
    Fit({"top": 10}),
    Fit({"categorical": "kind"}),
    Fit({"weights": "v0", "extra": "v1"}, "supplementary"),
    Fit({"group": "kind"}, "groups group-tests group-pairs"),
    Fit({"join": "JOINED", "group": "site"}),
    Fit({"where": "kind=k1"}),
    Fit({"where": "v0>=100"}),
    Fit({"except_rows": "r1,r2"}),
    Fit({"composite": "normalized"}, "ranking weights results ranking-checks"),
    Fit({"rank_within": "kind"}),
    Fit({"clusters": 4}, "clusters cluster-profiles"),
    Fit({"clusters": "auto"}),
    Fit({"target": "v0"}, "regression regression-components regression-fit predictions collinearity"),
    Fit({"time": "year", "composite": "normalized"}, "panel periods", "panel"),
    Fit({"missing": "interpolate"}, data="panel"),
    Fit({"diff": True}, data="panel"),
    Fit({"polychoric": True}, data="survey"),
    Fit({"keep": 5, "rotate": "varimax", "reverse": "v0"}, "items reliability", "survey"),
    Fit({"answers": "a,b,c,d,e"}, data="worded"),
    Fit({"pivot": "variable=value"}, data="long"),
)
FORMATS = ("txt", "json", "md", "tex", "xlsx", "html", "docx")
REPORTS = (
    {"steps": True, "lang": "zh"},
    {"title": "T", "author": "A", "add": "outliers", "skip": "suitability", "template": "TEMPLATE"},
    *({"figures": "FIGURES", "figure_format": each} for each in ("png", "svg", "pdf", "tiff")),
)
PLOTS = (
    *((kind, {}) for kind in ("scree", "scores", "biplot", "circle", "loadings", "correlation")),
    *((kind, {}) for kind in ("control", "outliers", "contributions")),
    ("scores", {"axes": "2,4", "colour": "kind", "ellipse": "hull", "labels": "all", "size": "85x60mm", "dpi": 600}),
)
CALLS = {
    "transform": "result.transform(frame)",
    "transform --check": "result.transform(frame, check=True)",
    "inverse_transform": "result.inverse_transform(result['scores'])",
    "pickle": "pickle.loads(pickle.dumps(result))",
    "notebook": "result._repr_html_()",
    "PCA().fit_transform": "pcacli.PCA(keep=5).fit_transform(numbers)",
}
SCRIPT = """import json, pickle, sys, time, pandas, pcacli
frame = pandas.read_parquet(sys.argv[1])
options, more = json.loads(sys.argv[2])
fit = pcacli.fit
try:
    {setup}
    start = time.perf_counter()
    {call}
except pcacli.Error as error:
    sys.exit(f"Error: {{error}}")
print(time.perf_counter() - start)"""


def flags(options):
    for name, value in options.items():
        yield "--" + name.rstrip("_").replace("_", "-")
        if value is not True:
            yield str(value)


class Features:
    """By name, a function that gives each feature's command on one shape. Inputs are made as they are needed."""

    def __init__(self, shape, out):
        self.shape, self.out, self.found = shape.replace("x", ","), out, {}
        for fit in FITS:
            self.add_fit(fit)
        for each in FORMATS:
            self.add(f"fit -t scores -o .{each}", "fit", "DATA", "-t", "scores", "-o", out / f"r.{each}")
            self.add_report(each, Fit({}))
        for more in REPORTS:
            self.add_report("docx", Fit({}), more)
        for fit in FITS:
            if fit.data in ("panel", "survey") or "clusters" in fit.options:
                self.add_report("html", fit)
        for kind, more in PLOTS:
            self.add_plot(kind, Fit({}), more)
        self.add_plot("scores", Fit({"join": "JOINED"}), {"colour": "v0", "shape": "site", "style": "STYLE"})
        self.add_plot("dendrogram", Fit({"clusters": 4}), {})
        self.add_plot("predictions", Fit({"target": "v0"}), {})
        for kind in ("panel", "ranking", "trend"):
            self.add_plot(kind, Fit({"composite": "normalized"}, data="panel"), {})
        self.add_others()

    def add_fit(self, fit):
        name, command = " ".join(["fit", *flags(fit.options)]), ["fit", "DATA", *flags(fit.options)]
        self.add(name, *command, "-o", self.out / "r.json", data=fit.data)
        self.add_call(name, "fit(frame, **options)", fit, setup="pass")
        for table in fit.tables.split():
            self.add(f"{name} -t {table}", *command, "-t", table, "-o", self.out / f"{table}.csv", data=fit.data)
            self.add_call(f"{name} -t {table}", f"result[{table!r}]", fit)

    def add_report(self, extension, fit, more=()):
        words, path = list(flags(fit.options | dict(more))), self.out / f"r.{extension}"
        name = " ".join(["report", *words, f"-o .{extension}"])
        self.add(name, "report", "DATA", *words, "-o", path, data=fit.data)
        self.add_call(name, f"result.report({str(path)!r}, **more)", fit, more)

    def add_plot(self, kind, fit, more):
        words = list(flags(fit.options | more))
        name = " ".join(["plot", kind, *words])
        for each in ("png", "csv"):
            self.add(f"{name} -o .{each}", "plot", kind, "DATA", *words, "-o", self.out / f"f.{each}", data=fit.data)
        self.add_call(name, f"result.plot({kind!r}, **more).figure.canvas.draw()", fit, more)

    def add_others(self):
        self.add("inspect", "inspect", "DATA")
        self.add("fit .parquet", "fit", "PARQUET")
        self.add("fit --save", "fit", "DATA", "--save", self.out / "saved.json")
        for words in ("", "--append", "--check", "-t alarms", "-t episodes"):
            output = self.out / f"new{words.replace(' ', '')}.csv"
            self.add(f"transform {words}", "transform", "MODEL", "DATA", *words.split(), "-o", output)
        self.add("report MODEL DATA", "report", "MODEL", "DATA", "-o", self.out / "r.html")
        for model in ([], ["MODEL"]):
            name = " ".join(["report", *model, "--by kind"])
            self.add(name, "report", *model, "DATA", "--by", "kind", "-t", "loadings", "-o", f"{self.out}/by/")
        setup = "result, numbers, _ = fit(frame), frame.select_dtypes('number').dropna(), pcacli.PCA"
        for name, call in CALLS.items():
            self.add_call(name, call, Fit({}), setup=setup)

    def add(self, name, *words, data="grouped"):
        self.found[name.strip()] = lambda: [PCACLI, *(self.filled(word, data) for word in words)]

    def add_call(self, name, call, fit, more=(), setup="result = fit(frame, **options)"):
        def command():
            both = [{key: self.filled(value) for key, value in dict(each).items()} for each in (fit.options, more)]
            script = SCRIPT.format(setup=setup, call=call)
            return [sys.executable, "-c", script, self.filled("PARQUET", fit.data), json.dumps(both)]

        self.found[f"Python: {name}"] = command

    def filled(self, word, data="grouped"):
        """A word in capitals stands for a file."""
        match word:
            case "DATA":
                return made(f"data.{data}({self.shape})")
            case "PARQUET":
                return str(Path(self.filled("DATA", data)).with_suffix(".parquet"))
            case "JOINED":
                return made(f"data.sites({self.shape})")
            case "TEMPLATE" | "STYLE":
                return made(f"data.{word.lower()}()")
            case "FIGURES":
                return str(self.out / "figures")
            case "MODEL":
                if not (model := self.out / "model.json").exists():
                    fit = [PCACLI, "fit", self.filled("DATA"), "-k", "5", "--save", model]
                    subprocess.run(fit, check=True, capture_output=True)
                return model
        return word


def cell(command):
    run = timed(command, may_refuse=True)
    if isinstance(run, str):
        print(run, file=sys.stderr)
        return "refused"
    return f"{float(run.stdout) if command[0] == sys.executable else run.seconds:.2f} s, {run.megabytes:.0f} MB"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="only the features whose names hold one of these")
    parser.add_argument("--shapes", default="100000x20,1000000x20,2000x1000,200x10000", help="rows x indicators")
    asked = parser.parse_args()
    shapes = asked.shapes.split(",")
    print(f"| Feature | {' | '.join(shapes)} |\n|---|{'---:|' * len(shapes)}")
    with tempfile.TemporaryDirectory() as folder:
        columns = [Features(shape, Path(tempfile.mkdtemp(dir=folder))).found for shape in shapes]
        for name in columns[0]:
            if not asked.words or any(word in name for word in asked.words):
                print(f"| {name} | {' | '.join(cell(commands[name]()) for commands in columns)} |", flush=True)


if __name__ == "__main__":
    main()
