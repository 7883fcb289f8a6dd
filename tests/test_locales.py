"""The command line: start-up, help, pipelines, batches and config files."""

import re
import string

from helpers import ROOT

from pcacli.locales import PHRASES


def test_both_languages_fill_the_same_blanks():
    for key, pair in PHRASES.items():
        english, chinese = ({name for _, name, _, _ in string.Formatter().parse(text) if name} for text in pair)
        assert english == chinese or key == "and-more", key


def test_every_phrase_exists_and_is_used():
    files = [path for path in (ROOT / "pcacli").rglob("*.py") if path.parent.name != "locales" or path.stem == "words"]
    source = "\n".join(path.read_text("utf-8") for path in files)
    asked = set(
        re.findall(r'\b(?:say|tell|phrase|notice|Notice|Error|UsageError|failing_as|need)\(\s*"([a-z][\w.-]*)"', source)
    )
    assert asked <= PHRASES.keys()
    families = set(re.findall(r'f"([\w-]+)\.[\w-]*\{', source))
    assert not [key for key in PHRASES if f'"{key}"' not in source and key.partition(".")[0] not in families]
