"""The phrase engine. Each phrase is a pair, English then Chinese, and is put into a language only when it is shown."""

from pcacli.i18n import phrases as phrases
from pcacli.i18n.catalogue import LANGUAGES, PHRASES, add_phrases, language, use_language
from pcacli.i18n.words import Listing, Message, Phrase, Reference, natural_key, phrase, printable, spans, translate

__all__ = [
    "LANGUAGES",
    "PHRASES",
    "Listing",
    "Message",
    "Phrase",
    "Reference",
    "add_phrases",
    "language",
    "natural_key",
    "phrase",
    "printable",
    "spans",
    "translate",
    "use_language",
]
