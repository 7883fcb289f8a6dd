"""Where a report or a figure goes and in which format, and writing it there."""

from __future__ import annotations

import os
import re
import stat
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import IO, NamedTuple

from pcacli.blocks import Block, Chart, Report, Section
from pcacli.errors import Notice, UsageError, notice
from pcacli.i18n import printable
from pcacli.jobs.inputs import at_home
from pcacli.jobs.outputs import Outputs, is_device, mode_of
from pcacli.options import AUTOMATIC, DisplayOptions, Options
from pcacli.writers import ALL_FORMATS, FORMATS, OF_A_FIGURE, ONE_TABLE, PICTURES, Format, writer
from pcacli.writers.destination import Destination


class Goods(NamedTuple):
    """What a command delivers: the formats that it can take, and those that it takes unless told."""

    formats: Mapping[str, Format]
    on_stdout: str
    in_folder: str


ANSWER = Goods(FORMATS, on_stdout="table", in_folder="csv")
SCORES = Goods(FORMATS, on_stdout="csv", in_folder="csv")
REPORT = Goods(FORMATS, on_stdout="table", in_folder="html")
FIGURE = Goods(OF_A_FIGURE, on_stdout="png", in_folder="png")


@dataclass(frozen=True, eq=False, repr=False)
class Delivery:
    """A format and a place: a file, a folder or stdout."""

    format: str
    path: Path | None = None  # None for stdout
    is_folder: bool = False
    display: DisplayOptions = field(default_factory=DisplayOptions)
    figures: Path | None = None  # a folder for a copy of each figure
    figure_format: str = "png"

    @staticmethod
    def asked(options: Options, goods: Goods) -> Delivery:
        job = options.job
        if job.format and job.format not in goods.formats:
            raise UsageError("bad-choice", option="--format", value=job.format, choices=list(goods.formats))
        path = None if job.output in ("", "-") else Path(at_home(job.output))
        is_folder = path is not None and (job.output.endswith(("/", os.sep)) or stat.S_ISDIR(mode_of(path)))
        if path is None:
            format = job.format or goods.on_stdout
            if goods.formats[format].binary:
                raise UsageError("needs-a-file" if job.format else "figure-needs-a-file", format=format)
        elif is_folder:
            format = job.format or goods.in_folder
        else:
            format = _format_of_file(path, job.format, goods)
        figures = Path(at_home(job.figures)) if job.figures else None
        return Delivery(format, path, is_folder, options.display, figures, job.figure_format)

    @property
    def holds_one_table(self) -> bool:
        return self.format in ONE_TABLE and not self.is_folder

    @property
    def draws_figures(self) -> bool:
        return self.path is not None and ALL_FORMATS[self.format].draws

    @property
    def extension(self) -> str:
        return ALL_FORMATS[self.format].extensions[0]

    def named(self, stem: str) -> Delivery:
        """In a folder, the file for one report. CSV keeps the folder, with one file a table."""
        if not (self.path and self.is_folder) or self.format in ONE_TABLE:
            return self
        return replace(self, path=self.path / f"{stem}{self.extension}", is_folder=False)

    def claim(self, outputs: Outputs, make_folder: bool = False) -> None:
        if self.path and not self.is_folder:
            outputs.claim(self.path, self.format, make_folder)

    def styled(self, report: Report) -> Report:
        digits = report.digits if self.display.digits == AUTOMATIC else self.display.digits
        return replace(report, digits=digits, display=self.display)

    def write(self, report: Report, outputs: Outputs, stdout: IO[bytes] | None = None) -> list[Notice]:
        """Returns what the writers have to say. With no path and no `stdout`, only the figures are written."""
        report, notices = self.styled(report), list[Notice]()
        if self.path and self.is_folder:
            for table in report.tables():
                alone = _of_one(table, report.notices)
                self._write_file(self.path / f"{table.id}{self.extension}", alone, outputs, notices)
        elif self.path:
            self._write_file(self.path, report, outputs, notices)
        elif stdout:
            writer(self.format)(report, Destination(stdout, self.format, notices=notices))
        if self.figures:
            from pcacli.writers.figures import pictures

            for name, picture in pictures(report, self.figure_format, notices).items():
                outputs.write(self.figures / f"{name}.{self.figure_format}", self.figure_format, picture.content)
                if picture.remark:  # a file has no caption to hold it
                    notices.append(notice("figure-remark", figure=name, remark=picture.remark))
        return notices

    def figure(self, chart: Chart, notices: Callable[[], Sequence[Notice]]) -> Report:
        """What to `write` for one figure: the chart itself, or in a format for programs, a table of what it draws."""
        if self.format in PICTURES:
            return _of_one(chart, notices)
        from pcacli.writers.figures.listing import listing

        return _of_one(replace(listing(chart), id=chart.id), notices)

    def _write_file(self, path: Path, report: Report, outputs: Outputs, notices: list[Notice]) -> None:
        figure_folder = cache(lambda: _figure_folder(path, self.format))

        def attach(name: str, content: bytes) -> str:
            folder = figure_folder()
            outputs.write(folder / name, Path(name).suffix[1:], content)
            return f"{folder.name}/{name}"

        with outputs.open(path, self.format) as stream:
            destination = Destination(stream, self.format, True, None if is_device(path) else attach, notices)
            writer(self.format)(report, destination)


def _of_one(block: Block, notices: Callable[[], Sequence[Notice]]) -> Report:
    return Report("", [Section("", [block])], notices)


def _format_of_file(path: Path, stated: str, goods: Goods) -> str:
    implied = next((name for name, each in ALL_FORMATS.items() if path.suffix.lower() in each.extensions), "")
    if stated:
        any_text_suits = implied == "table" and not goods.formats[stated].binary
        if implied not in ("", stated) and not any_text_suits:
            raise UsageError("formats-differ", file=path, format=stated)
        return stated
    if implied in goods.formats:
        return implied
    if is_device(path):
        return goods.on_stdout
    raise UsageError("unknown-extension", file=path, extensions=[each.extensions[0] for each in goods.formats.values()])


def _figure_folder(document: Path, format: str) -> Path:
    """`NAME-figures`, unless a document of a like name keeps its figures there: r.md and r.tex, for one."""
    # LaTeX cannot include a path with a character that means something to it.
    stem = _plain(document.stem) if format == "latex" else printable(document.stem)
    usual = document.with_name(f"{stem}-figures")
    if any(_draws_on(other, usual) for other in _namesakes(document)):
        return document.with_name(f"{stem}-{zlib.crc32(os.fsencode(document.name)):08x}-figures")
    return usual


def _plain(stem: str) -> str:
    return re.sub(r"[^\w-]", "-", stem)


def _namesakes(document: Path) -> list[Path]:
    extensions, stem = FORMATS["md"].extensions + FORMATS["latex"].extensions, _plain(document.stem).casefold()
    return [
        other
        for other in document.parent.iterdir()
        if other.suffix.lower() in extensions
        and _plain(other.stem).casefold() == stem
        and other.is_file()
        and not (document.exists() and other.samefile(document))
    ]


def _draws_on(document: Path, folder: Path) -> bool:
    from urllib.parse import unquote

    return f"{folder.name}/".casefold() in unquote(document.read_bytes()).casefold()
