"""The encoding of text that does not state one."""

import codecs

from pcacli.errors import Notice, notice

_CANDIDATES = ["utf_8", "utf_16", "gb18030", "cp1252"]
_UNCERTAIN = ("gb18030", "cp1252")


def detect_encoding(sample: bytes) -> str | None:
    """Return the codec's name, or None if the bytes are not text in any of the usual encodings."""
    from charset_normalizer import from_bytes

    if not (matches := from_bytes(sample, cp_isolation=_CANDIDATES)):
        return None
    # The matches come best first, but text that is valid as UTF-8 is hardly ever anything else.
    return codecs.lookup(min(matches, key=lambda match: match.encoding != "utf_8").encoding).name


def encoding_notices(detected: str) -> list[Notice]:
    """Tell the user about a detected encoding that could be wrong."""
    return [notice("encoding", encoding=detected)] if detected in _UNCERTAIN else []
