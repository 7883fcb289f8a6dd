"""How wide a text is on a screen, and where its lines may break, in English and in Chinese."""

import re

_CJK = r"\u2e80-\u9fff\uac00-\ud7af\uff00-\uffef"
# A word includes the punctuation that must stay on its line. A no-break space does not end it.
_WORD = rf"[（“]*(?:[{_CJK}](?:\u00a0[^ {_CJK}]+)?|[^ {_CJK}]+)[，。、；：）”]* *"


def display_width(text: str) -> int:
    """Return the width of text in a terminal, where a Chinese character takes two cells."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def split_words(text: str) -> list[str]:
    """Split text wherever a line may break, which is between words and between Chinese characters."""
    return re.findall(_WORD, text)


def wrap_text(text: str, width: int) -> list[str]:
    """Break text into lines whose display width is at most `width`."""
    if display_width(text) <= width:
        return [text]
    from rich.cells import chop_cells

    lines = [""]
    for word in split_words(text):
        for part in chop_cells(word, width) if display_width(word.rstrip()) > width else [word]:
            if lines[-1] and display_width(lines[-1] + part.rstrip()) > width:
                lines.append("")
            lines[-1] += part
    return [line.rstrip() for line in lines]
