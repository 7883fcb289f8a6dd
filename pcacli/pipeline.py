"""The steps of a job: load a model, fit, build the report, choose the output, and write.

The commands, the Python API and batches all call these functions.
"""

from __future__ import annotations

import os
import re
import stat
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path, PurePath
from typing import IO, NamedTuple, TypeVar

from pcacli.analyses import registry
from pcacli.blocks import Block, Report, Section, Table
from pcacli.dataset.opening import joined_file
from pcacli.dataset.reader import read
from pcacli.detect.request import Request
from pcacli.errors import Error, Notice, PlanLine, UsageError, notice
from pcacli.i18n import add_phrases, phrase, printable
from pcacli.io.formats import Input
from pcacli.io.output import OutputFiles, file_mode, is_device
from pcacli.io.paths import STDIN, expand_home, file_id
from pcacli.io.source import Source
from pcacli.model import fitting
from pcacli.model.study import Study
from pcacli.options import AUTOMATIC, DisplayOptions, JobOptions, Options
from pcacli.report import compose
from pcacli.writers import ALL_FORMATS, FORMATS, PICTURES, SINGLE_TABLE_FORMATS, Destination, Format, get_writer

T = TypeVar("T")


# Fitting, or using a saved model


def open_sources(paths: Sequence[str]) -> list[Source]:
    return [Source(path) for path in paths]


def load_model(path: str, options: Options) -> tuple[Study, Options]:
    """Return the saved model as a study without rows, and the options merged with the model's own."""
    from pcacli.model import file

    path = expand_home(path)
    model, options = file.load(Source(path)).merge_options(options)
    return Study(model, options.display, origin=path), options


def score_new_rows(saved: Study, inputs: Sequence[Input], options: Options, work: Callable[[Study], T]) -> T:
    """Call `work` with a study of new rows, which it reads for the first time.

    `work` is called once more if the whole of a large file must be read differently from its first rows.
    """
    model = saved.model
    if model.options.from_matrix:
        raise Error("matrix-model", file=saved.origin or "model")
    request = Request(schema=model.schema, new=True)
    return read(
        inputs, options.reading, request, lambda rows: work(Study(model, options.display, rows, origin=saved.origin))
    )


def analyse(inputs: Sequence[Input], options: Options, saved: Study | None = None, for_report: bool = False) -> Study:
    """Return the study that a job is about: a new fit, a saved model, or new rows on a saved model.

    Only a report fits a questionnaire with the defaults for questionnaires.
    """

    def read_all_rows(study: Study) -> Study:
        study.data.verify()
        return study

    if not saved:
        return fitting.fit(inputs, options, for_report=for_report)
    return score_new_rows(saved, inputs, options, read_all_rows) if inputs else saved


def plan_lines(study: Study) -> list[PlanLine]:
    """Return the plan of the table that was fitted. A saved model and new rows have none."""
    if not (study.fit and study.dataset):
        return []
    assumed = [PlanLine(phrase("plan.assumed"), item.words) for item in study.fit.notices if item.kind == "plan"]
    return [*study.dataset.plan_lines(), *assumed]


@contextmanager
def _plan_on_error(study: Study) -> Iterator[None]:
    try:
        yield
    except Error as error:
        error.plan = error.plan or plan_lines(study)
        raise


# Building the report


def check_figure(kind: str) -> None:
    """Refuse a wrong kind of figure before any data is read."""
    if kind not in registry.figure_ids():
        raise UsageError("unknown-figure", name=kind, kinds=", ".join(registry.figure_ids()))


def check_tables(names: Sequence[str], output: Output) -> None:
    """Refuse a wrong -t before any data is read."""
    for name in names:
        registry.find_table(name)
    if output.holds_one_table and len(set(names)) > 1:
        raise UsageError("one-table-only", format=output.format)


def build_report(study: Study, tables: Sequence[str], output: Output, full: bool) -> Report:
    """Return the tables that were named. Without any, return the full report or the short answer."""
    with _plan_on_error(study):
        if study.dataset:
            study.dataset.verify()
        if tables or output.holds_one_table:
            return compose.report_of_tables(study, tables or ["variance"])
        if not full:
            return compose.short_answer(study)
        from pcacli.report import outline

        return outline.full_report(study)


def build_scores(study: Study, job: JobOptions, output: Output) -> Report:
    """Return what `transform` writes."""
    from pcacli.analyses.transformed import appended

    if job.table:
        return build_report(study, job.table, output, full=False)
    if output.format == "table":  # The terminal cannot take back what it has shown.
        study.data.verify()
    if job.append:
        return compose.report_of_blocks(study, [appended(study, job.check)])
    return compose.report_of_blocks(study, [scores_table(study, job.check, own_names=output.format != "json")])


def scores_table(study: Study, check: bool, own_names: bool = False) -> Table:
    from pcacli.analyses.transformed import transformed

    return transformed(study, check, own_names)


def build_figure(study: Study, kind: str, output: Output) -> Report:
    """Return one figure or, in a format for programs, a table of the numbers that it draws."""
    with _plan_on_error(study):
        chart = registry.build_figure(study, kind)
    get_notices = compose.notice_collector(study, [chart])
    if output.format in PICTURES:
        return _report_of_block(chart, get_notices)
    from pcacli.writers.figures.chart_table import chart_to_table

    return _report_of_block(replace(chart_to_table(chart), id=chart.id), get_notices)


def build_inspection(source: Source, options: Options, output: Output) -> Report:
    from pcacli.report import inspect_report

    source.whole()
    report = inspect_report.inspect(source, options.reading)
    if output.holds_one_table:
        return replace(report, sections=[Section("", report.tables_by_id(["columns"]))])
    return report


def notices(study: Study) -> list[Notice]:
    return compose.study_notices(study)


class CheckSummary(NamedTuple):
    """What checking new rows against a model's limits found."""

    rows: int
    checked: int
    flagged: int
    beyond_chance: bool
    cause: str  # This indicator is the one most often to blame.
    first_row: int | None  # The first run of flagged rows begins in this row of the sheet.


def summarise_check(study: Study) -> CheckSummary:
    from pcacli.analyses import outliers

    alarms, episodes = outliers.alarms(study), outliers.episodes_of(study)
    first_row = int(outliers.check_all_rows(study).flags.rows[episodes[0].first]) if episodes else None
    return CheckSummary(alarms.rows, alarms.checked, alarms.flagged, alarms.beyond_chance, alarms.cause, first_row)


def _report_of_block(block: Block, get_notices: Callable[[], Sequence[Notice]]) -> Report:
    return Report("", [Section("", [block])], get_notices)


# Choosing the output


class Output(NamedTuple):
    """Where a report goes, and in which format. With neither a file nor a folder, it goes to stdout."""

    format: str
    file: Path | None = None
    folder: Path | None = None  # With no file in it, each table gets a file of its own.
    figure_folder: Path | None = None  # This is the folder of --figures.

    @property
    def is_stdout(self) -> bool:
        return not (self.file or self.folder)

    @property
    def holds_one_table(self) -> bool:
        return self.format in SINGLE_TABLE_FORMATS and not self.folder

    @property
    def extension(self) -> str:
        return ALL_FORMATS[self.format].extensions[0]

    def with_stem(self, stem: str) -> Output:
        """Return the output for one report, which in a folder is a file with this stem."""
        if not self.folder or self.format in SINGLE_TABLE_FORMATS:
            return self
        return self._replace(file=self.folder / f"{stem}{self.extension}")

    def named_after(self, path: str) -> Output:
        return self.with_stem("stdin" if path == STDIN else PurePath(path).stem)


def choose_output(
    job: JobOptions, stdout_format: str, folder_format: str, formats: Mapping[str, Format] = FORMATS
) -> Output:
    """Interpret -o and --format. The two formats are the defaults for stdout and for a folder."""
    if job.format and job.format not in formats:
        raise UsageError("bad-choice", option="--format", value=job.format, choices=list(formats))
    figure_folder = Path(expand_home(job.figures)) if job.figures else None
    if job.output in ("", "-"):
        format = job.format or stdout_format
        if formats[format].binary:
            raise UsageError("needs-a-file" if job.format else "figure-needs-a-file", format=format)
        return Output(format, figure_folder=figure_folder)
    path = Path(expand_home(job.output))
    if job.output.endswith(("/", os.sep)) or stat.S_ISDIR(file_mode(path)):
        return Output(job.format or folder_format, folder=path, figure_folder=figure_folder)
    return Output(_format_of_file(path, job.format, stdout_format, formats), path, figure_folder=figure_folder)


def _format_of_file(path: Path, stated: str, device_format: str, formats: Mapping[str, Format]) -> str:
    implied = next((name for name, format in ALL_FORMATS.items() if path.suffix.lower() in format.extensions), "")
    if stated:
        any_text_suits = implied == "table" and not formats[stated].binary
        if implied not in ("", stated) and not any_text_suits:
            raise UsageError("formats-differ", file=path, format=stated)
        return stated
    if implied in formats:
        return implied
    if is_device(path):
        return device_format
    raise UsageError("unknown-extension", file=path, extensions=[format.extensions[0] for format in formats.values()])


def files_named_in(options: Options) -> list[str]:
    """Return the files that options name for reading, such as a template."""
    names = options.job.config, options.display.template, options.display.style, joined_file(options.reading.join)
    return [expand_home(name) for name in names if name]


def output_files(options: Options, input_paths: Iterable[str], output: Output | None = None) -> OutputFiles:
    """Return the context in which a job writes its files. An output that may not be written is refused at once."""
    paths = [*input_paths, *files_named_in(options)]
    files = OutputFiles([file_id(expand_home(path)) for path in paths if path], options.job.force)
    if output:
        check_output(output, files)
    return files


def check_output(output: Output, files: OutputFiles) -> None:
    if output.file:
        files.check(output.file, make_folder=output.folder is not None)


# Writing


class Written(NamedTuple):
    """A report that has been written. What is meant for stdout waits here until the whole job has gone well."""

    report: Report
    format: str
    notices: list[Notice]  # These are the study's and the writer's.
    stdout: IO[bytes] | None = None
    for_screen: bool = False  # The terminal draws the report itself, to fit its width.


def write_report(report: Report, output: Output, options: Options, files: OutputFiles) -> Written:
    report = _with_display(report, options.display)
    writer_notices: list[Notice] = []
    stdout = None
    for_screen = output.is_stdout and output.format == "table" and sys.stdout.isatty()
    if output.file:
        _write_file(report, output.file, output.format, files, writer_notices)
    elif output.folder:
        for table in report.tables():
            path = output.folder / f"{table.id}{output.extension}"
            _write_file(_report_of_block(table, report.notices), path, output.format, files, writer_notices)
    elif not for_screen:
        from tempfile import TemporaryFile

        stdout = TemporaryFile()  # noqa: SIM115
        get_writer(output.format)(report, Destination(stdout, output.format, notices=writer_notices))
    if output.figure_folder:
        writer_notices += write_figures(report, output.figure_folder, options, files)
    return Written(report, output.format, [*report.notices(), *writer_notices], stdout, for_screen)


def write_figures(report: Report, folder: Path, options: Options, files: OutputFiles) -> list[Notice]:
    from pcacli.writers.figures import render_report_charts

    format, figure_notices = options.job.figure_format, list[Notice]()
    for name, picture in render_report_charts(_with_display(report, options.display), format, figure_notices).items():
        files.write(folder / f"{name}.{format}", picture.content)
        if picture.remark:  # A file has no caption to hold the remark.
            figure_notices.append(notice("figure-remark", figure=name, remark=picture.remark))
    return figure_notices


def save_model(study: Study, path: Path, files: OutputFiles) -> None:
    from pcacli.model import file

    if path in files.paths:
        raise UsageError("output-twice", file=path)
    files.write(path, file.dumps(study.model).encode(errors="replace"))


def _with_display(report: Report, display: DisplayOptions) -> Report:
    return replace(report, digits=report.digits if display.digits == AUTOMATIC else display.digits, display=display)


def _write_file(report: Report, path: Path, format: str, files: OutputFiles, writer_notices: list[Notice]) -> None:
    attachment_folder = cache(lambda: _attachment_folder(path, format))

    def attach(name: str, content: bytes) -> str:
        files.write(attachment_folder() / name, content)
        return f"{attachment_folder().name}/{name}"

    with files.open(path) as stream:
        get_writer(format)(
            report, Destination(stream, format, True, None if is_device(path) else attach, writer_notices)
        )


def _attachment_folder(document: Path, format: str) -> Path:
    """Return `NAME-figures`, or another folder if a document with a similar name already uses that one."""
    from urllib.parse import unquote

    def latex_safe(stem: str) -> str:
        return re.sub(r"[^\w-]", "-", stem)

    stem = latex_safe(document.stem) if format == "latex" else printable(document.stem)
    for other in document.parent.iterdir():
        if (
            other.suffix.lower() in FORMATS["md"].extensions + FORMATS["latex"].extensions
            and latex_safe(other.stem).casefold() == latex_safe(document.stem).casefold()
            and other.is_file()
            and file_id(other) != file_id(document)
            and f"{stem}-figures/".casefold() in unquote(other.read_bytes()).casefold()
        ):
            return document.with_name(f"{stem}-{zlib.crc32(os.fsencode(document.name)):08x}-figures")
    return document.with_name(f"{stem}-figures")


add_phrases(
    {
        "plan.assumed": ("Method", "方法"),
        "needs-a-file": (
            "{format} cannot be printed. Write a file with -o FILE.{format}, or a folder with -o DIR/.",
            "{format} 不能输出到标准输出。请使用 -o 文件.{format} 或 -o 文件夹/。",
        ),
        "figure-needs-a-file": (
            "Name the figure's file, as in -o figure.{format}, or give --format csv for the numbers that it draws.",
            "请指定图形文件，如 -o figure.{format}；若要得到图中的数据，请使用 --format csv。",
        ),
        "formats-differ": (
            "The extension of {file} does not match --format {format}. Change the name, or leave out --format.",
            "{file} 的扩展名与 --format {format} 不一致。请修改文件名，或去掉 --format。",
        ),
        "unknown-extension": (
            "{file}: the extension decides the format, so it must be one of {extensions}. "
            "If you mean a folder, end its name with /.",
            "{file}：格式由扩展名决定，可用 {extensions}。文件夹名请以 / 结尾。",
        ),
        "one-table-only": (
            "A {format} file holds only one table. Name one with -t, or use -o DIR/ to write a file for each table.",
            "一个 {format} 文件只能容纳一张表。请用 -t 指定一张，或用 -o 文件夹/ 每表一个文件。",
        ),
        "matrix-model": (
            "{file} was fitted to a matrix, so it has no means with which to score new rows. Fit the raw data instead.",
            "{file} 是由矩阵拟合的，没有均值，无法计算新样品的得分。请改用原始数据拟合。",
        ),
    }
)
