"""The separator and quotes of a text file, and the reference way to split it into cells."""

import csv
import io
import re
from typing import Literal

import numpy as np

from pcacli.io import size_limits
from pcacli.io.cells.parser import is_number

SPACES = " "
_SEPARATORS = "\t;|,，"
_TOKEN = re.compile(r'"([^"]*)"|([^ \t\u3000]+)')
_END = "\x03"
_SAMPLED_BYTES, _SAMPLED_FROM_LINES, _SAMPLED_LINES, _SAMPLED_LINE_LENGTH = 500_000, 300, 12, 400
# A comma may be a decimal mark and a space may group digits, so a rarer separator need not set as many numbers apart.
_LEAD_OVER_COMMAS, _LEAD_OVER_SPACES = 1.5, 2


class UnclosedQuote(Exception):
    """A quote is never closed, and would swallow the rows after it."""

    def __init__(self, row: int) -> None:
        self.row = row


def split_rows(text: str, separator: str) -> list[list[str]]:
    """Split text into rows of cells with Python's csv module."""
    lines = io.StringIO(text.removesuffix("\n") + "\n" + _END)
    if separator == SPACES:
        return [[quoted or bare for quoted, bare in _TOKEN.findall(line.rstrip("\r\n"))] for line in lines][:-1]
    csv.field_size_limit(max(csv.field_size_limit(), 4 * size_limits.LINE_BYTES))
    *rows, last = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    if last != [_END]:
        raise UnclosedQuote(len(rows) + 1)
    if '"' in text and len(rows) < text.count("\n"):
        width = max(map(len, rows))
        for number, row in enumerate(rows, 1):
            if any(_holds_rows(cell, separator, width) for cell in row if "\n" in cell):
                raise UnclosedQuote(number)
    return rows


def _holds_rows(cell: str, separator: str, width: int) -> bool:
    """Recognise `"Area 6,1,2⏎Area 7,3,4⏎"`, where two stray quotes turn the rows between them into one cell."""
    if cell.count(separator) < max(2, width - 1):
        return False
    lines = [line for line in cell.split("\n") if line.strip()]
    n_numbers = sum(is_number(part) for line in lines for part in line.split(separator))
    # Paragraphs of prose have commas too, but few numbers between them.
    return n_numbers >= max(2, len(lines))


def quote_state(piece: bytes, separator: str) -> Literal["closed", "open", "loose"]:
    """Tell whether the piece ends inside a quoted cell. It is `loose` if a quote stands anywhere but around a cell."""
    if b'"' not in piece:
        return "closed"
    data = np.frombuffer(piece, np.uint8)
    quotes = np.flatnonzero(data == ord('"'))
    edges = np.zeros(256, bool)
    edges[list(b'\n\r"' + (separator.encode() or b",;|\t \xbf"))] = True
    opening, closing = quotes[::2], quotes[1::2]
    if not (edges[data[opening[opening > 0] - 1]].all() and edges[data[closing[closing < len(data) - 1] + 1]].all()):
        return "loose"
    return "open" if len(quotes) % 2 else "closed"


def _is_table_of_words(lines: list[str], separator: str, n_numbers: int) -> bool:
    """Recognise `Area 1,cast`: the separator splits every line alike, though it sets hardly any number apart."""
    lengths = {
        len(next(csv.reader([line.rstrip("\r")], delimiter=separator)))
        for line in lines
        if len(line) < _SAMPLED_LINE_LENGTH
    }
    return len(lengths) == 1 and lengths != {1} and 2 * n_numbers < len(lines)


def find_separator(text: str) -> str:
    """Choose the separator that sets the most numbers apart."""
    lines = text[:_SAMPLED_BYTES].split("\n", _SAMPLED_FROM_LINES)[:_SAMPLED_FROM_LINES]
    lines = [line[:_SAMPLED_LINE_LENGTH] for line in lines if line.strip()]
    lines = lines[:: len(lines) // _SAMPLED_LINES + 1] + lines[-1:]

    def cells(separator: str) -> list[str]:
        if separator == SPACES:
            return [cell for row in split_rows("\n".join(lines), SPACES) for cell in row]
        rows = [next(csv.reader([line.rstrip("\r")], delimiter=separator, skipinitialspace=True)) for line in lines]
        return [cell for row in rows if len(row) > 1 for cell in row]

    counts = {
        candidate: sum(map(is_number, cells(candidate)))
        for candidate in _SEPARATORS
        if any(candidate in line for line in lines)
    }
    best = max(
        counts, key=lambda candidate: counts[candidate] * (1 if candidate == "," else _LEAD_OVER_COMMAS), default=","
    )
    if _is_table_of_words(lines[1:], best, counts.get(best, 0)):
        return best
    words = cells(SPACES)
    if {*_SEPARATORS} & {*words}:
        return best
    if not counts and len(words) > len(lines) and '" "' in text:  # R writes a table of words like this.
        return SPACES
    by_spaces = sum(is_number(word) for word in words if not word.endswith(","))
    return SPACES if by_spaces > counts.get(best, 0) * (1 if best == "," else _LEAD_OVER_SPACES) else best
