"""The phrases, and how they are put into words."""

import ast
import re
import string
from collections import Counter
from importlib import import_module

import pytest
from helpers import ROOT

from pcacli.i18n import PHRASES, Listing, Reference, phrase, spans, use_language
from pcacli.i18n.wrapping import wrap_text

# Blanks that only one language's grammar needs.
GRAMMAR = {"counter", "rows", "indicator", "indicators", "units", "subjects", "count", "kept", "more", "total", "noun"}
WORDED_OTHERWISE = {"noun.known", "means.contrast", "section.ranking"}


class Source:
    """A module's code apart from its phrases, the keys that it defines, and the modules that it always imports."""

    def __init__(self, path):
        self.module = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        import_module(self.module)
        text = path.read_text("utf-8")
        self.code, _, phrases = text.partition("\nadd_phrases(")
        self.defined = re.findall(r'^ +"([\w.-]+)": \(', phrases, re.M)
        self.imported = [
            name
            for node in ast.parse(text).body
            if isinstance(node, ast.ImportFrom)
            for name in (node.module, *(f"{node.module}.{each.name}" for each in node.names))
        ]


SOURCES = [Source(path) for path in (ROOT / "pcacli").rglob("*.py")]


def test_both_languages_state_the_same_facts():
    def blanks(text):
        return {name for _, name, _, _ in string.Formatter().parse(text) if name} - GRAMMAR

    differing = [key for key, (english, chinese) in PHRASES.items() if blanks(english) != blanks(chinese)]
    assert set(differing) == WORDED_OTHERWISE


def test_no_key_is_defined_twice():
    counts = Counter(key for source in SOURCES for key in source.defined)
    assert not [key for key, count in counts.items() if count > 1]


def test_every_phrase_exists_and_is_used():
    code = "\n".join(source.code for source in SOURCES)
    callers = "translate|say|phrase|notice|Notice|Error|UsageError|failing_as|need"
    assert set(re.findall(rf'\b(?:{callers})\(\s*"([a-z][\w.-]*)"', code)) <= PHRASES.keys()
    assert not [key for key in PHRASES if f'"{key}"' not in code]


def test_a_phrase_is_loaded_wherever_it_is_used():
    """This process has loaded every phrase, but a command loads only those of the modules that it imports."""
    by_module = {source.module: source for source in SOURCES}

    def loaded_with(module, seen):
        if module in by_module and module not in seen:
            seen.add(module)
            for other in (module.rpartition(".")[0], *by_module[module].imported):
                loaded_with(other, seen)
        return seen

    missing = []
    for source in SOURCES:
        loaded = {key for module in loaded_with(source.module, set()) for key in by_module[module].defined}
        used = re.findall(r'\b(?:translate|say|phrase|notice|Error|UsageError)\(\s*"([\w.-]+)"', source.code)
        missing += [(source.module, key) for key in used if key not in loaded]
    assert not missing


@pytest.mark.parametrize(
    ("template", "value", "english", "chinese"),
    [
        ("{x:row|rows}", 1200, "1,200 rows", "1,200 rows"),
        ("{x:~it|they}", 1, "it", "it"),
        ("前{x:words}个", 2, "前two个", "前两个"),
        ("前{x:words}个", 11, "前11个", "前 11 个"),
        ("{x:ordinal}", 3, "third", "第三"),
        ("F{x:sub}", 12, "F₁₂", "F₁₂"),
        ("{x:and}", ["a", "b", "c"], "a, b and c", "a、b 和 c"),
        ("{x:and}", Listing(["a", "b"], 2, 5), "a, b and 3 more", "a、b 等 5 个"),
        ("{x:.1f}", -0.25, "−0.2", "−0.2"),
        ("{x:capital}", phrase("row-number", row=7), "Row 7", "第 7 行"),
        ("{x:capital}", phrase("label-and-row", label="iPhone", row=7), "iPhone (row 7)", "iPhone（第 7 行）"),
    ],
)
def test_formats(monkeypatch, request, template, value, english, chinese):
    monkeypatch.setitem(PHRASES, request.node.name, (template, template))
    words = phrase(request.node.name, x=value)
    assert str(words) == english
    with use_language("zh"):
        assert str(words) == chinese


def test_a_sentence_goes_with_its_table_but_an_aside_goes_alone():
    table = Reference("table", "describe")
    resting = phrase("data.described", table=table, indicators="items")
    aside = phrase("eigenvalues.one", table=table, first=2, share=0.5)
    assert "".join(spans(resting, lambda reference: "Table 1")) == "Table 1 describes the items."
    assert "".join(spans(aside, lambda reference: "Table 1")).endswith("variance (Table 1).")
    assert not spans(resting)
    assert str(aside).endswith("variance.")


def test_a_line_never_parts_a_citation_or_begins_with_a_stop():
    assert wrap_text("See Table\u00a012 now", 10) == ["See", "Table\u00a012", "now"]
    with use_language("zh"):
        assert wrap_text("由此可见，表\u00a04 很好。", 9) == ["由此可", "见，表\u00a04", "很好。"]
