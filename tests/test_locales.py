"""The phrases, and how they are put into words."""

import re
import string
from collections import Counter

import pytest
from helpers import ROOT

from pcacli.locales import PHRASES, Listing, Reference, catalogue, phrase, spans, speaking

# Blanks that only one language's grammar needs.
GRAMMAR = {
    "row",
    "rows",
    "indicator",
    "indicators",
    "unit",
    "units",
    "subject",
    "subjects",
    "count",
    "falling",
    "turned",
    "more",
    "total",
    "others",
    "noun",
}
WORDED_OTHERWISE = {"noun.own", "noun.own-unit", "means.contrast", "title.plain"}


def test_both_languages_state_the_same_facts():
    def blanks(text):
        return {name for _, name, _, _ in string.Formatter().parse(text) if name} - GRAMMAR

    differing = [key for key, (english, chinese) in PHRASES.items() if blanks(english) != blanks(chinese)]
    assert set(differing) == WORDED_OTHERWISE


def test_no_key_is_in_two_files():
    counts = Counter(key for part in catalogue._PARTS for key in part.PHRASES)
    assert not [key for key, count in counts.items() if count > 1]


def test_every_phrase_exists_and_is_used():
    files = [path for path in (ROOT / "pcacli").rglob("*.py") if path.parent.name != "locales" or path.stem == "words"]
    source = "\n".join(path.read_text("utf-8") for path in files)
    callers = "say|tell|phrase|notice|Notice|Error|UsageError|failing_as|need"
    assert set(re.findall(rf'\b(?:{callers})\(\s*"([a-z][\w.-]*)"', source)) <= PHRASES.keys()
    families = tuple(re.findall(r'f"([\w-]+\.[\w.-]*)\{', source))
    assert not [key for key in PHRASES if f'"{key}"' not in source and not key.startswith(families)]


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
    with speaking("zh"):
        assert str(words) == chinese


def test_a_sentence_goes_with_its_table_but_an_aside_goes_alone():
    table = Reference("table", "describe")
    resting, aside = (
        phrase("data.described", table=table, indicators="items"),
        phrase("bootstrap.all-firm", table=table, least=0.4),
    )
    assert "".join(spans(resting, lambda reference: "Table 1")) == "Table 1 describes the items."
    assert "".join(spans(aside, lambda reference: "Table 1")).endswith("zero (Table 1).")
    assert not spans(resting)
    assert str(aside).endswith("zero.")
