"""What makes a report repeatable."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePath

from pcacli.blocks import Provenance
from pcacli.detect.advice_text import shell_quote
from pcacli.detect.schema import Kind
from pcacli.i18n import Message, language, phrase
from pcacli.io.source import Source
from pcacli.model.study import Study
from pcacli.options import OPTIONS, DisplayOptions, FitOptions, ReadOptions, flag, non_defaults
from pcacli.version import VERSION

MAX_FILES = 20


def arguments(options: ReadOptions | FitOptions | DisplayOptions, with_folders: bool = True) -> list[str]:
    """List the options that differ from the defaults, as they would be typed."""
    words = []
    for name, value in non_defaults(options).items():
        if isinstance(value, bool):
            words.append(flag(name if value else OPTIONS[name].opposite))
            continue
        for item in value if isinstance(value, tuple) else [value]:
            text = PurePath(item).name if OPTIONS[name].is_path and not with_folders else str(item)
            words += flag(name), shell_quote(text)
    return words


def _command(study: Study) -> Iterator[str]:
    files = [] if study.has_fitted_rows else [study.origin]
    for name in files + (list(study.data.files) if study.dataset else []):
        name = PurePath(name).name
        yield "-" if name == "stdin" else shell_quote(f"./{name}" if name.startswith("-") else name)
    if study.fit:
        yield from arguments(study.fit.reading, with_folders=False)
        yield from arguments(options := study.model.options)
        if study.is_a(Kind.QUESTIONNAIRE) and not options.like:  # Here a report has other defaults.
            yield from ["--keep", options.keep] if options.keep == OPTIONS["keep"].default else []
            yield from [] if options.rotate else ["--rotate", "none"]
    elif study.has_new_rows:
        yield from arguments(study.data.reading, with_folders=False)
        yield f"--alpha {study.model.options.alpha:g}"
    yield from arguments(replace(study.display, lang=language()), with_folders=False)


def provenance(study: Study) -> Provenance:
    """Files are named without their folders. Data from Python has no command that could repeat it."""
    inputs = study.data.inputs if study.dataset else ()
    facts: list[Message] = []
    for file, source in enumerate(inputs[:MAX_FILES]):
        facts.append(phrase("record.data", place=study.data.place(file)))
        if isinstance(source, Source):
            facts.append(phrase("record.checksum", checksum=source.checksum))
    facts.append(phrase("record.version", version=VERSION))
    has_files = all(isinstance(source, Source) for source in inputs) and (study.has_fitted_rows or study.origin)
    return Provenance(" ".join(["pcacli report", *_command(study)]) if has_files else "", facts)
