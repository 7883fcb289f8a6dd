"""Made-up sheets, and how the readers see them."""

import os
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import openpyxl
import pandas as pd
import pytest
from helpers import UNTIDY, close

import pcacli
from pcacli.dataset import stack
from pcacli.dataset.reader import read
from pcacli.detect.request import Request
from pcacli.io.formats import dataframes, delimited
from pcacli.io.source import Source
from pcacli.options import parse

CLEAN = pd.read_csv(UNTIDY / "clean.csv", index_col=0)
HEADER, *LINES = (UNTIDY / "clean.csv").read_text().splitlines()
NAMES = tuple(CLEAN.columns)


def stream(patch, piece=300, head=400):
    """Make even a small input take the path of a large one."""
    patch.setattr(delimited, "SMALL_FILE_BYTES", 0)
    patch.setattr(delimited, "HEAD_BYTES", head)
    patch.setattr(delimited, "PIECE_BYTES", piece)
    patch.setattr(dataframes, "BLOCK_CELLS", 1)
    patch.setattr(dataframes, "MIN_POLARS_ROWS", 0)
    patch.setattr(stack, "HELD_IN_MEMORY", 0)


def text(*lines):
    return "\n".join(lines) + "\n"


def numbers(values, spelling="{:.2f}"):
    return ",".join(map(spelling.format, values))


def items(rows=60, count=7, low=1, high=5, seed=0):
    """Answers to a questionnaire with one factor, spread evenly over the scale."""
    random = np.random.default_rng(seed)
    opinions = pd.DataFrame(random.normal(size=(rows, 1)) + random.normal(size=(rows, count)))
    answers = (opinions.rank() - 1) * (high - low + 1) // rows + low
    return answers.astype(int).rename(columns=lambda number: f"Q{number + 1}")


def saved(content, name="d.csv"):
    """Text, a frame with its index if that has a name, or for a workbook a list of rows."""
    if isinstance(content, Path):
        return content
    if isinstance(content, list):
        book = openpyxl.Workbook()
        for row in content:
            book.active.append(row)
        book.save(name := name.replace(".csv", ".xlsx"))
    else:
        csv = content if isinstance(content, str) else content.to_csv(index=content.index.name is not None)
        Path(name).write_text(csv, "utf-8", newline="")
    return Path(name)


def described(dataset):
    chunks = list(dataset.chunks())

    def whole(part):
        return np.concatenate(list(map(part, chunks))).tolist()

    notices = {}
    for each in dataset.notices():
        notices[each.code] = notices.get(each.code, "") + each.message
    return SimpleNamespace(
        names=dataset.names,
        values=np.vstack([chunk.values for chunk in chunks]),
        rows=whole(lambda chunk: chunk.rows),
        labels=whole(lambda chunk: chunk.labels),
        side={option: whole(lambda chunk, option=option: chunk.side[option]) for option in dataset.side_names},
        side_names=dataset.side_names,
        label_names=dataset.label_names,
        labels_repeat=dataset.labels_repeat,
        kinds={str(kind) for kind in dataset.schema.kinds},
        schema=dataset.schema,
        notices=notices,
    )


def seen(*contents, request=None, head=400, **options):
    """What the readers make of these files. Read in small pieces, as large ones are, they must give just the same."""
    paths = [saved(content, f"d{number or ''}.csv") for number, content in enumerate(contents)]

    def attempt():
        try:
            sources = [Source(str(path)) for path in paths]
            return read(sources, parse(options).reading, request or Request(), described)
        except pcacli.Error as error:
            return error

    small = attempt()
    with pytest.MonkeyPatch.context() as patch:
        stream(patch, head=head)
        large = small if os.environ.get("QUICK_TESTS") else attempt()
    if isinstance(small, pcacli.Error):
        assert str(large) == str(small)
        raise small
    np.testing.assert_equal(vars(large), vars(small))
    return small


def refused(*contents, **options):
    with pytest.raises(pcacli.Error) as caught:
        seen(*contents, **options)
    return str(caught.value)


def new_rows(fitted, **options):
    """The request for rows to score against a fit of this file."""
    return Request(schema=seen(fitted, **options).schema, new=True)


def gives(expected, *contents, **options):
    found = seen(*contents, **options)
    close(found.values, expected)
    return found
