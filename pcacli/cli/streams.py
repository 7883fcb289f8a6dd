"""Writing to streams that may be a screen, a pipe, a file, closed, or unable to show some characters."""

import codecs
import errno
import io
import os
import stat
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import IO

from pcacli.errors import Error, Notice, notice
from pcacli.i18n import printable

_BLOCK_SIZE = 2**20
_FIRST_CHINESE = "\u2e80"
_SUPERSCRIPTS = tuple("⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_ASCII_SPELLINGS = {
    **dict.fromkeys("−–—‑⁻", "-"),
    **dict.fromkeys("·×", "*"),
    **dict.fromkeys("“”", '"'),
    **dict.fromkeys("‘’′", "'"),
    **{"█": "#", "▲": "!", "√": "sqrt ", "≤": "<=", "≥": ">=", "≈": "~", "≠": "!=", "±": "+/-", "→": "->", "°": " deg"},
    **{"λ": "lambda", "Δ": "delta ", "Σ": "sum ", "∑": "sum ", "\u0304": "bar", "\ufffd": "?"},
}
_escaped: set[str] = set()  # A stream has had to write these characters as escapes.


def prepare_streams() -> None:
    codecs.register_error("pcacli-ascii", _spell_in_ascii)
    # Python has None for a closed stream. In its place, notices are dropped and results fail as on any bad file.
    if sys.stderr is None:
        sys.stderr = os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    if sys.stdout is None:
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="pcacli-ascii")


def _spell_in_ascii(failure: UnicodeError) -> tuple[str, int]:
    assert isinstance(failure, UnicodeEncodeError)
    text, index = failure.object, failure.start
    begins_a_power = text[index] in _SUPERSCRIPTS and not text.endswith(_SUPERSCRIPTS, 0, index)
    return ("^" if begins_a_power else "") + _to_ascii(text[index]), index + 1


def _to_ascii(char: str) -> str:
    """Spell χ as chi, ₂ as 2 and − as -."""
    if char in _ASCII_SPELLINGS:
        return _ASCII_SPELLINGS[char]
    if (plain := unicodedata.normalize("NFKC", char)).isascii():
        return plain
    if (name := unicodedata.name(char, "")).startswith("GREEK SMALL LETTER"):
        return name.split()[-1].lower()
    _escaped.add(char)
    return char.encode("ascii", "backslashreplace").decode()


def has_escaped_chinese() -> bool:
    return any(char >= _FIRST_CHINESE for char in _escaped)


@contextmanager
def writing_to_stdout() -> Iterator[None]:
    """Explain a failure to write to stdout. A reader that leaves early, as `head` does, is not a failure."""
    try:
        yield
        sys.stdout.flush()
    except OSError as failure:
        with suppress(OSError):  # Otherwise Python would complain at exit about what is left in the buffer.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        closed_pipe = isinstance(failure, BrokenPipeError) or (_on_windows() and failure.errno == errno.EINVAL)
        if not closed_pipe:
            code = "stdout-closed" if failure.errno == errno.EBADF else "stdout-failed"
            raise Error(code, reason=failure.strerror) from None


def print_text(content: IO[bytes]) -> None:
    """Print text for people, in the console's encoding."""
    lines = io.TextIOWrapper(content, "utf-8")
    if sys.stdout.isatty():
        sys.stdout.writelines("\t".join(map(printable, line.rstrip("\n").split("\t"))) + "\n" for line in lines)
    else:
        sys.stdout.writelines(lines)


def print_data(content: IO[bytes], for_excel: bool) -> list[Notice]:
    """Print UTF-8 for programs. On Windows, Excel and PowerShell may mistake it for the local code page."""
    is_ascii = True
    if _on_windows():
        is_ascii = all(block.isascii() for block in _blocks(content))
        content.seek(0)
    mode = 0 if is_ascii else _stdout_mode()
    if for_excel and stat.S_ISREG(mode) and not os.fstat(sys.stdout.fileno()).st_size:
        sys.stdout.buffer.write(codecs.BOM_UTF8)
    sys.stdout.buffer.writelines(_blocks(content))
    return [notice("pipe-may-garble")] if stat.S_ISFIFO(mode) else []


def _blocks(content: IO[bytes]) -> Iterator[bytes]:
    return iter(partial(content.read, _BLOCK_SIZE), b"")


def _stdout_mode() -> int:
    with suppress(OSError):
        return os.fstat(sys.stdout.fileno()).st_mode
    return 0


def _on_windows() -> bool:
    return sys.platform == "win32"
