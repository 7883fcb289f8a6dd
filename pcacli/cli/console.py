"""The streams: notices on stderr, and results on a stdout that may be a screen, a pipe, a file or closed."""

import codecs
import errno
import io
import os
import stat
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import IO

from pcacli.errors import Error, Notice, notice
from pcacli.i18n import Message, printable, translate

_PIECE = 2**20
_FIRST_CHINESE = "\u2e80"
_RAISED = tuple("⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_PLAINER = {
    **dict.fromkeys("−–—‑⁻", "-"),
    **dict.fromkeys("·×", "*"),
    **dict.fromkeys("“”", '"'),
    **dict.fromkeys("‘’′", "'"),
    **{"█": "#", "▲": "!", "√": "sqrt ", "≤": "<=", "≥": ">=", "≈": "~", "≠": "!=", "±": "+/-", "→": "->", "°": " deg"},
    **{"λ": "lambda", "Σ": "sum ", "∑": "sum ", "\u0304": "bar", "\ufffd": "?"},
}
_escaped: set[str] = set()  # the characters that a stream has had to spell as escapes


def prepare_streams() -> None:
    codecs.register_error("plainer", _plainer)
    # Python has None for a closed stream. In its place, notices are dropped and results fail as on any bad file.
    if sys.stderr is None:
        sys.stderr = os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    if sys.stdout is None:
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plainer")


def _plainer(failure: UnicodeError) -> tuple[str, int]:
    assert isinstance(failure, UnicodeEncodeError)
    text, at = failure.object, failure.start
    begins_a_power = text[at] in _RAISED and not text.endswith(_RAISED, 0, at)
    return ("^" if begins_a_power else "") + _in_ascii(text[at]), at + 1


def _in_ascii(char: str) -> str:
    """χ is chi, ₂ is 2 and − is -."""
    if char in _PLAINER:
        return _PLAINER[char]
    if (plain := unicodedata.normalize("NFKC", char)).isascii():
        return plain
    if (name := unicodedata.name(char, "")).startswith("GREEK SMALL LETTER"):
        return name.split()[-1].lower()
    _escaped.add(char)
    return char.encode("ascii", "backslashreplace").decode()


def has_garbled_chinese() -> bool:
    return any(char >= _FIRST_CHINESE for char in _escaped)


def tell(kind: str, messages: Iterable[Message]) -> None:
    """Messages on stderr, whose `kind` is `notice` or `error`. If nobody listens, the exit status must still tell."""
    for message in messages:
        heading, text = translate(kind), printable(str(message))
        with suppress(OSError):
            if sys.stderr.isatty():
                from rich.console import Console
                from rich.text import Text

                style = "bold red" if kind == "error" else "yellow"
                Console(stderr=True, soft_wrap=True).print(Text.assemble((heading, style), text))
            else:
                print(heading + text, file=sys.stderr)


@contextmanager
def printing() -> Iterator[None]:
    """Around all writing to stdout. A reader that leaves early, as `head` does, is no failure."""
    try:
        yield
        sys.stdout.flush()
    except OSError as failure:
        with suppress(OSError):  # or Python would complain at exit of what is left in the buffer
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        closed_pipe = isinstance(failure, BrokenPipeError) or (_on_windows() and failure.errno == errno.EINVAL)
        if not closed_pipe:
            code = "stdout-closed" if failure.errno == errno.EBADF else "stdout-failed"
            raise Error(code, reason=failure.strerror) from None


def print_text(content: IO[bytes]) -> None:
    """For people, in the console's encoding."""
    lines = io.TextIOWrapper(content, "utf-8")
    if sys.stdout.isatty():
        sys.stdout.writelines("\t".join(map(printable, line.rstrip("\n").split("\t"))) + "\n" for line in lines)
    else:
        sys.stdout.writelines(lines)


def print_data(content: IO[bytes], for_excel: bool) -> list[Notice]:
    """For programs, in UTF-8. Windows takes that for its own code page: Excel in a file, and PowerShell on a pipe."""
    is_ascii = True
    if _on_windows():
        is_ascii = all(piece.isascii() for piece in _pieces(content))
        content.seek(0)
    mode = 0 if is_ascii else _stdout_mode()
    if for_excel and stat.S_ISREG(mode) and not os.fstat(sys.stdout.fileno()).st_size:
        sys.stdout.buffer.write(codecs.BOM_UTF8)
    sys.stdout.buffer.writelines(_pieces(content))
    return [notice("pipe-may-garble")] if stat.S_ISFIFO(mode) else []


def _pieces(content: IO[bytes]) -> Iterator[bytes]:
    return iter(partial(content.read, _PIECE), b"")


def _stdout_mode() -> int:
    with suppress(OSError):
        return os.fstat(sys.stdout.fileno()).st_mode
    return 0


def _on_windows() -> bool:
    return sys.platform == "win32"
