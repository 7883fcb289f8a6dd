"""Made-up, seeded inputs for the benchmark. Each is made once and kept in benchmarks/data."""

from pathlib import Path

import docx
import numpy as np
import polars as pl
import xlsxwriter
from openpyxl import Workbook

FOLDER = Path(__file__).parent / "data"
ROWS_AT_ONCE = 100_000
PLACE, VALUES = pl.int_range(pl.len()), pl.exclude("name")
GAPS = pl.when(PLACE % 100 != 7).then(pl.col("v3"))  # in one row of a hundred
RATINGS = ((VALUES - 100) / 20 + 3).round().clip(1, 5).cast(pl.Int8)


def frames(rows, width, seed=0):
    """Five factors and noise, with a label column first."""
    random = np.random.default_rng(seed)
    factors = random.normal(size=(5, width))
    for start in range(0, rows, ROWS_AT_ONCE):
        count = min(ROWS_AT_ONCE, rows - start)
        values = 100 + 10 * random.normal(size=(count, 5)) @ factors + 5 * random.normal(size=(count, width))
        frame = pl.DataFrame(values.round(4), [f"v{number}" for number in range(width)], orient="row")
        yield frame.insert_column(0, pl.Series("name", [f"r{number}" for number in range(start, start + count)]))


def once(name, write):
    path = FOLDER / name
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        write(draft := path.with_name("draft"))
        draft.rename(path)
    return path


def xlsx(rows, width, seed=0, folder=""):
    def write(path):
        book = Workbook(write_only=True)
        sheet = book.create_sheet()
        sheet.append(["name", *(f"v{number}" for number in range(width))])
        for frame in frames(rows, width, seed):
            for row in frame.iter_rows():
                sheet.append(row)
        book.save(path)

    return once(f"{folder}{rows}x{width}-{seed:03}.xlsx", write)


def excel(rows, width):
    """As Excel saves it, with the texts in a table that the cells point into."""

    def write(path):
        with xlsxwriter.Workbook(path) as book:
            sheet, frame = book.add_worksheet(), pl.concat(frames(rows, width))
            for number, row in enumerate([frame.columns, *frame.iter_rows()]):
                sheet.write_row(number, 0, row)

    return once(f"{rows}x{width}-excel.xlsx", write)


def csv(rows, width, quirk="clean"):
    def write(path):
        style = {"quoted": {"quote_style": "non_numeric"}, "commas": {"separator": ";", "decimal_comma": True}}
        random, sums = np.random.default_rng(1), 0
        with path.open("wb") as file:
            if quirk == "title":
                file.write(b"Made-up readings\n\n")
            for number, frame in enumerate(frames(rows, width)):
                sums = sums + frame.drop("name").sum().to_numpy()[0]
                if quirk == "gaps":
                    gaps = {name: pl.Series(random.random(len(frame)) < 0.002) for name in frame.columns[1:]}
                    frame = frame.with_columns(pl.when(~gap).then(name) for name, gap in gaps.items())
                if quirk == "gbk":
                    frame = frame.with_columns(pl.col("name").str.replace("r", "样品"))
                text = frame.write_csv(include_header=not number, null_value="NA", **style.get(quirk, {}))
                file.write(text.encode("gbk"))
            if quirk == "total":
                file.write(("Total," + ",".join(f"{value:.4f}" for value in sums) + "\n").encode())

    return once(f"{rows}x{width}-{quirk}.csv", write)


def shaped(kind, rows, width, shape):
    """A CSV of the frame that `shape` makes of the usual one, and the same as Parquet beside it."""

    def write(path):
        frame = shape(pl.concat(frames(rows, width)))
        frame.write_csv(path, float_precision=4)
        frame.write_parquet(path.with_name(f"{rows}x{width}-{kind}.parquet"))

    return once(f"{rows}x{width}-{kind}.csv", write)


def grouped(rows, width):
    """Positive, in twenty groups."""
    kind = "k" + (PLACE % 20).cast(pl.String)
    return shaped(
        "grouped", rows, width, lambda frame: frame.with_columns(VALUES.abs() + 1, kind=kind).with_columns(GAPS)
    )


def panel(rows, width):
    """Each unit in ten years."""
    unit, year = "u" + (PLACE // 10).cast(pl.String), 2010 + PLACE % 10
    return shaped(
        "panel",
        rows,
        width,
        lambda frame: frame.with_columns(GAPS).select(unit.alias("name"), year.alias("year"), VALUES),
    )


def survey(rows, width):
    return shaped("survey", rows, width, lambda frame: frame.with_columns(RATINGS))


def worded(rows, width):
    words = RATINGS.replace_strict(dict(enumerate("abcde", 1)))
    return shaped("worded", rows, width, lambda frame: frame.with_columns(words))


def long(rows, width):
    """A row for each cell."""
    return shaped("long", rows, width, lambda frame: frame.unpivot(index="name"))


def sites(rows, width):
    """A second table, which gives each row's site."""
    return shaped("sites", rows, width, lambda frame: frame.select("name", site="s" + (PLACE % 5).cast(pl.String)))


def template():
    return once("template.docx", lambda path: docx.Document().save(str(path)))


def style():
    return once("serif.mplstyle", lambda path: path.write_text("font.family: serif\n"))
