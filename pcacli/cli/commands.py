"""What each command does. Each returns its exit status.

`pipeline` is imported inside the functions, so that --help and shell completion start without numpy.
"""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from pcacli import process
from pcacli.cli import arguments, console
from pcacli.errors import UsageError, notice
from pcacli.i18n import translate
from pcacli.io.paths import STDIN, expand_home, expand_paths, is_glob
from pcacli.options import Options, parse
from pcacli.writers import FIGURE_FORMATS

if TYPE_CHECKING:
    from pcacli.model.study import Study
    from pcacli.pipeline import Output, Written

OK, BATCH_FAILED, ROWS_FLAGGED = 0, 1, 3


def guide(options: Options, data: Sequence[str] = ()) -> int:
    if not has_terminal():
        raise UsageError("guide-needs-terminal")
    from pcacli import pipeline
    from pcacli.detect.advice_text import shell_quote
    from pcacli.guide import ask_questions
    from pcacli.io.output import is_device

    paths = expand_paths(data)
    if len(paths) != 1 or paths[0] == STDIN or is_device(Path(paths[0])):
        raise UsageError("guide-needs-one-file")
    settings, config_path = ask_questions(paths[0], options, console)
    options = parse(settings)
    command = f"pcacli report --config {shell_quote(str(config_path))}"
    with pipeline.output_files(options, paths) as files:
        files.write(config_path, arguments.format_config(paths[0], settings, command).encode(errors="replace"))
        process.call_interruptibly(lambda: report(options, paths))
    print(translate("guide-saved", file=config_path, command=command))
    return OK


def has_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def fit(options: Options, data: Sequence[str] = ()) -> int:
    from pcacli import pipeline

    job, paths = options.job, _data_paths(data)
    output = pipeline.choose_output(job, stdout_format="table", folder_format="csv").named_after(paths[0])
    pipeline.check_tables(job.table, output)
    model_path = Path(expand_home(job.save))
    with console.progress_bar(job.quiet), pipeline.output_files(options, paths, output) as files:
        if job.save:
            files.check(model_path)
        study = pipeline.analyse(pipeline.open_sources(paths), options)
        built = pipeline.build_report(study, job.table, output, full=False)
        written = pipeline.write_report(built, output, options, files)
        if job.save:
            pipeline.save_model(study, model_path, files)
    console.show(written, pipeline.plan_lines(study), files.paths, job.quiet)
    return OK


def transform(options: Options, model: str, data: Sequence[str] = ()) -> int:
    from pcacli import pipeline

    saved, options = pipeline.load_model(model, options)
    job, paths = options.job, _data_paths(data)
    output = pipeline.choose_output(job, stdout_format="csv", folder_format="csv").named_after(paths[0])
    pipeline.check_tables(job.table, output)
    if job.append and job.table:
        raise UsageError("append-with-table")

    def write_scores(study: Study) -> tuple[Study, Written]:
        return study, pipeline.write_report(pipeline.build_scores(study, job, output), output, options, files)

    with console.progress_bar(job.quiet), pipeline.output_files(options, [model, *paths], output) as files:
        study, written = pipeline.score_new_rows(saved, pipeline.open_sources(paths), options, write_scores)
        check = pipeline.summarise_check(study) if job.check else None
    if check and check.checked < check.rows:
        unchecked = check.rows - check.checked
        written.notices.append(
            notice("rows-flagged-and-unchecked", count=check.flagged, unchecked=unchecked, total=check.rows)
        )
    elif check and check.flagged:
        written.notices.append(notice("rows-flagged", count=check.flagged, total=check.rows))
    console.show(written, [], files.paths, job.quiet)
    return ROWS_FLAGGED if check and check.flagged else OK


def report(options: Options, data: Sequence[str] = (), model: str = "") -> int:
    from pcacli.writers import figure_worker

    with figure_worker.running(options):
        return _report(options, data, model)


def _report(options: Options, data: Sequence[str], model: str) -> int:
    from pcacli import pipeline

    saved, options = pipeline.load_model(model, options) if model else (None, options)
    job, paths = options.job, _data_paths(data, required=not model)
    output = pipeline.choose_output(job, stdout_format="table", folder_format="html")
    pipeline.check_tables(job.table, output)
    # A monthly job must give its index in January too, when its glob matches only one file.
    may_be_many = job.all_sheets or job.by or (output.folder and any(map(is_glob, data)))
    if len(paths) > 1 or (paths and may_be_many):
        return _report_batch(options, paths, saved, output)

    output = output.named_after(paths[0] if paths else model)
    with console.progress_bar(job.quiet), pipeline.output_files(options, [model, *paths], output) as files:
        study = pipeline.analyse(pipeline.open_sources(paths), options, saved, for_report=True)
        built = pipeline.build_report(study, job.table, output, full=True)
        written = pipeline.write_report(built, output, options, files)
    console.show(written, pipeline.plan_lines(study), files.paths, job.quiet)
    return OK


def _report_batch(options: Options, paths: list[str], saved: Study | None, output: Output) -> int:
    from pcacli import pipeline
    from pcacli.batch import index, runner

    job = options.job
    if output.file:
        raise UsageError("batch-needs-folder", file=output.file)
    if job.all_sheets and options.reading.sheet:
        raise UsageError("sheet-and-all-sheets")
    index_output = output.with_stem(runner.INDEX)._replace(figure_folder=None)
    files = pipeline.output_files(options, [saved.origin if saved else "", *paths], index_output)
    batch = runner.Batch(options, saved, output, files.input_ids)
    with console.progress_bar(job.quiet):
        outcomes = batch.run(paths)
    failures = [outcome.error_message for outcome in outcomes if outcome.error]
    try:
        with console.progress_bar(job.quiet), files:
            written = pipeline.write_report(index.build_index(batch, outcomes), index_output, options, files)
        written.notices[:0] = runner.merged_notices(outcomes)
        console.show(written, [], files.paths, job.quiet)
    finally:
        console.print_errors(failures)
    return BATCH_FAILED if failures else OK


def plot(options: Options, kind: str, data: Sequence[str] = (), model: str = "") -> int:
    from pcacli import pipeline

    kind = kind.lower()
    pipeline.check_figure(kind)
    saved, options = pipeline.load_model(model, options) if model else (None, options)
    job, paths = options.job, _data_paths(data, required=not model)
    output = pipeline.choose_output(job, stdout_format="png", folder_format="png", formats=FIGURE_FORMATS)
    output = output.with_stem(kind)
    with console.progress_bar(job.quiet), pipeline.output_files(options, [model, *paths], output) as files:
        study = pipeline.analyse(pipeline.open_sources(paths), options, saved)
        written = pipeline.write_report(pipeline.build_figure(study, kind, output), output, options, files)
    console.show(written, pipeline.plan_lines(study), files.paths, job.quiet)
    return OK


def inspect(options: Options, file: str) -> int:
    from pcacli import pipeline

    job, paths = options.job, expand_paths([file])[:1]
    output = pipeline.choose_output(job, stdout_format="table", folder_format="csv").named_after(paths[0])
    with console.progress_bar(job.quiet), pipeline.output_files(options, paths, output) as files:
        built = pipeline.build_inspection(pipeline.open_sources(paths)[0], options, output)
        written = pipeline.write_report(built, output, options, files)
    notices = [each for each in written.notices if each.kind != "plan"]  # This report holds the plan itself.
    console.show(written._replace(notices=notices), [], files.paths, job.quiet)
    return OK


def _data_paths(data: Sequence[str], required: bool = True) -> list[str]:
    if required and not data:
        raise UsageError("no-data")
    return expand_paths(data)
