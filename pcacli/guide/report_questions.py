"""What the report is about, its format, and the names of its files."""

import os
from itertools import count
from pathlib import Path

from pcacli import pipeline
from pcacli.detect.schema import Kind
from pcacli.errors import Error
from pcacli.guide import prompts
from pcacli.guide.interview import Interview
from pcacli.i18n import Message, phrase
from pcacli.io.output import OutputFiles
from pcacli.io.paths import expand_home, file_id
from pcacli.writers import FORMATS

CONFIG_SUFFIX = ".toml"
# Each format is an extension, and whether the report follows the textbook's steps.
_FORMATS = {
    (".docx", False): phrase("format.word"),
    (".docx", True): phrase("format.word-steps"),
    (".html", False): phrase("format.html"),
    (".xlsx", False): phrase("format.excel"),
    (".tex", False): phrase("format.latex"),
    (".md", False): phrase("format.markdown"),
}
_WITH_A_FIGURE_FOLDER = (".tex", ".md")


def ask_subject(interview: Interview) -> None:
    study = interview.fit()
    if study.is_a(Kind.PANEL):
        question = phrase("ask.noun-of-units", column=study.data.label_names)
    else:
        question = phrase("ask.noun-of-respondents" if study.is_a(Kind.QUESTIONNAIRE) else "ask.noun")
    interview.update(noun=prompts.text(question, study.display.noun))
    if not study.model.regression:  # A regression's report is named after its target.
        interview.update(topic=prompts.text(phrase("ask.topic"), study.display.topic))


def ask_files(interview: Interview) -> Path:
    """Set the report's file, and return the config file that goes beside it."""
    options, config = interview.options, expand_home(interview.first_options.job.config)
    output = Path(expand_home(options.job.output))
    earlier = output.suffix.lower() or ".docx", options.display.steps
    formats = _FORMATS | {earlier: _FORMATS.get(earlier, output.suffix)} if _is_a_report(earlier[0]) else _FORMATS
    suffix, steps = prompts.select(phrase("ask.format"), formats, earlier)

    name = str(output.with_suffix("")) if output.suffix else str(output / Path(config or interview.path).stem)
    interview.update(output=None, steps=steps or None)
    files = pipeline.output_files(interview.options, [interview.path])
    is_same_job = bool(config) and file_id(config) == file_id(name + CONFIG_SUFFIX)
    # Another job's files could be replaced, but its answers would be lost with them.
    if obstacle := _find_obstacle(files, name, suffix) or (not is_same_job and _find_existing(name, suffix)):
        interview.show(phrase("heading.file"), obstacle)
        numbered = (f"{name}-{number}" for number in count(2))
        free = next(each for each in numbered if not _find_existing(each, suffix))

        def find_fault(answer: str) -> Message:
            return _find_obstacle(files, _without_suffix(answer, suffix), suffix) if answer else phrase("fault.no-name")

        name = _without_suffix(prompts.text(phrase("ask.file-name", suffix=suffix), free, find_fault), suffix)
    interview.update(output=name + suffix)
    return Path(name + CONFIG_SUFFIX)


def _is_a_report(suffix: str) -> bool:
    return any(suffix in format.extensions for format in FORMATS.values())


def _without_suffix(answer: str, suffix: str) -> str:
    return expand_home(answer).removesuffix(suffix)


def _find_existing(name: str, suffix: str) -> Message:
    paths = [path for path in (name + suffix, name + CONFIG_SUFFIX) if os.path.lexists(path)]
    return phrase("file.exists", file=paths[0]) if paths else ""


def _find_obstacle(files: OutputFiles, name: str, suffix: str) -> Message:
    """Say why the files of this name may not be written."""
    report = Path(name + suffix)
    figures = Path(f"{name}-figures").glob("*") if suffix in _WITH_A_FIGURE_FOLDER else ()
    for path in (report, Path(name + CONFIG_SUFFIX), *figures):
        try:
            files.check(path)
        except Error as error:
            return phrase("file.is-yours", file=path) if error.code in ("not-ours", "output-is-input") else str(error)
    return "" if os.access(report.parent, os.W_OK) else phrase("file.closed-folder", folder=report.parent.resolve())
