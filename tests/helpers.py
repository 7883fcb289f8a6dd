import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
from click.testing import CliRunner

from pcacli.cli import cli

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
UNTIDY = DATA / "untidy"
SAMPLE = ROOT / "sample_data" / "data.xlsx"
USARRESTS = ROOT / "sample_data" / "usarrests.csv"
PCACLI = [sys.executable, "-m", "pcacli"]


def run(*args, status=0, stdin=None):
    result = CliRunner().invoke(cli, [str(each) for each in args], input=stdin, catch_exceptions=False)
    assert status is None or result.exit_code == status, result.stderr
    return result


def process(*args, env=None, **settings):
    """Its streams are UTF-8 on Windows too, unless `env` says otherwise."""
    env = {"PYTHONIOENCODING": "utf-8", **(env or os.environ)}
    return subprocess.run([*PCACLI, *map(str, args)], capture_output=True, encoding="utf-8", env=env, **settings)


def refusal(*args, status=1):
    """Return the error's lines, without the plan that comes before them. Nothing may go to stdout."""
    result = run(*args, status=status)
    assert not result.stdout
    error = re.search(r"(^(Error: |错误：).*\n)+\Z", result.stderr, re.M)
    assert error, result.stderr
    return error[0]


def tables(*args, names=("summary", "describe", "scores")):
    """The named tables as DataFrames, and the notices by code under the key `notices`."""
    printed = json.loads(run(*args, *(word for name in names for word in ("-t", name)), "--format", "json").stdout)
    found = {name: pd.DataFrame(records) for name, records in printed["tables"].items()}
    notices = {}
    for each in printed["notices"]:
        notices[each["code"]] = notices.get(each["code"], "") + each["message"]
    return found | {"notices": notices}


def transformed(*args, status=0):
    return pd.read_csv(io.StringIO(run("transform", *args, status=status).stdout), dtype={"responsible": str})


def written(name, content, encoding="utf-8"):
    """A file in the current folder: text, or for an xlsx name, a list of rows."""
    path = Path(name)
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook()
        for row in content:
            book.active.append(row)
        book.save(path)
    else:
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
    return path


def report(*args):
    """What a reader sees, which is not the comment that holds the command."""
    return re.sub("<!--.*?-->", "", run("report", *args, "--format", "md").stdout, flags=re.S)


def made_up(seed, rows=40, width=6, rank=2, noise=0.5):
    """Seeded data with a few factors."""
    random = np.random.default_rng(seed)
    values = random.normal(size=(rows, rank)) @ random.normal(size=(rank, width)) + noise * random.normal(
        size=(rows, width)
    )
    return pd.DataFrame(values + 20, columns=[f"v{number}" for number in range(width)])


def close(got, expected, tolerance=1e-7):
    np.testing.assert_allclose(np.asarray(got, float), np.asarray(expected, float), rtol=tolerance, atol=tolerance)


def capped(kind, size):
    import resource

    return lambda: resource.setrlimit(getattr(resource, kind), (size, size))
