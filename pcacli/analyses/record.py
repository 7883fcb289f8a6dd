"""What makes a report repeatable."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePath

from pcacli.locales import language, say
from pcacli.model.study import Study
from pcacli.options import OPTIONS, Fitting, Reading, changed, flag
from pcacli.readers import Source
from pcacli.report.parts import Block, Text
from pcacli.version import VERSION

MOST_FILES = 20


def quoted(word: str) -> str:
    """For any shell, Windows' too, unless the word holds what only POSIX single quotes can protect."""
    if re.fullmatch(r"[\w.,:=%/+-]+", word):
        return word
    return "'" + word.replace("'", "'\\''") + "'" if re.search(r'["$`!]', word) else f'"{word}"'


def arguments(*groups: Reading | Fitting) -> list[str]:
    """The options that differ from the defaults, as they would be typed."""
    words = []
    for options in groups:
        for name, value in changed(options).items():  # type: ignore[type-var]
            if isinstance(value, bool):
                words.append(flag(name if value else OPTIONS[name].opposite))
                continue
            for each in value if isinstance(value, tuple) else [value]:
                words += flag(name), quoted(str(each))
    return words


def _command(study: Study) -> Iterator[str]:
    files = [study.origin] * (not study.fitted) + list(study.dataset.files if study.dataset else ())
    yield from ("-" if name == "stdin" else quoted(PurePath(name).name) for name in files)
    if reading := study.dataset.reading if study.dataset else study.matrix_reading:
        yield from arguments(reading)
    if study.new:
        yield f"--alpha {study.model.options.alpha:g}"
    elif reading:
        yield from arguments(study.model.options)


def section(study: Study, more: Sequence[str]) -> Iterator[Block]:
    if dataset := study.dataset:
        for file, source in enumerate(dataset.inputs[:MOST_FILES]):
            yield Text(say("record.data", place=dataset.place(file)), role="item")
            if isinstance(source, Source):
                yield Text(say("record.checksum", checksum=source.checksum), role="item")
    if study.fitted:
        read, used = study.data.rows, study.size
        yield Text(say("record.rows", read=read, used=used, dropped=read - used), role="item")
    stated = (f"{flag(name)} {getattr(study.model.options, name)}" for name in ("sign", "ddof", "missing", "seed"))
    yield Text(say("record.options", options=" ".join(stated)), role="item")
    yield Text(say("record.version", version=VERSION), role="item")
    yield Text(" ".join(["pcacli report", *_command(study), *more, "--lang", language()]), role="code")
