"""Every word a user reads. Each phrase is a pair, English then Chinese, and is put into one only when it is shown."""

from pcacli.locales.catalogue import LANGUAGES, PHRASES, language, speaking
from pcacli.locales.words import Listing, Phrase, Reference, Words, listed, phrase, printable, say, spans

__all__ = [
    "LANGUAGES",
    "PHRASES",
    "Listing",
    "Phrase",
    "Reference",
    "Words",
    "language",
    "listed",
    "phrase",
    "printable",
    "say",
    "spans",
    "speaking",
]
