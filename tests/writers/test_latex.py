"""LaTeX, compiled and read back from the PDF."""

import re
import shutil
import subprocess
import unicodedata
from pathlib import Path

import pytest
from writers.papers import COMMAND, HOSTILE, chart, citing, report, save, table

from pcacli.blocks import Column, Text
from pcacli.blocks.formulas import formula, linear, name
from pcacli.i18n import PHRASES, use_language
from pcacli.writers.tex import CHINESE, escaped, is_in_fonts

needs_tex = pytest.mark.skipif(not (shutil.which("xelatex") and shutil.which("pdftotext")), reason="needs XeLaTeX")


def compiled(whole, engine="xelatex", passes=1):
    """The text of the PDF, which must lack no character."""
    save(whole, "r.tex", "latex")
    for _ in range(passes):
        done = subprocess.run([engine, "-interaction=nonstopmode", "r.tex"], capture_output=True, errors="replace")
        assert done.returncode == 0, done.stdout[-2000:]
    assert not re.findall("Missing character.*", Path("r.log").read_text("utf-8", "replace"))
    return subprocess.check_output(["pdftotext", "-layout", "r.pdf", "-"], encoding="utf-8")


@pytest.mark.slow
@needs_tex
def test_text_stays_text_and_citations_find_their_captions():
    grouped = [Column(each, each, group="Both") for each in "ab"]
    blocks = [
        Text(citing("long"), citing("last"), citing("scores", "figure")),
        table(names=HOSTILE, titles=grouped, note="Noted."),
        table("wide", 30, 20),
        table("long", 70, 8),
        table("last", 31, of_rows=True),
        chart(),
        linear("y", range(30), [name(HOSTILE[3])] * 30),
    ]
    printed = compiled(report(*blocks, author="R&D"), passes=2)
    assert all(text in printed for text in [*HOSTILE, "R&D", "Table 2 (continued)", "Note. Noted."])
    assert re.findall(r"those\s+of\s+(\w+ \w+)", printed) == ["Table A1", "Table 3", "Figure 1"]
    assert "Table A1. Long" in printed and "Table 3. Last" in printed
    assert "pcacli" not in printed and f"% {COMMAND}\n" in Path("r.tex").read_text("utf-8")


@pytest.mark.slow
@needs_tex
@pytest.mark.parametrize(("language", "engine"), [("en", "pdflatex"), ("en", "xelatex"), ("zh", "xelatex")])
def test_every_symbol_in_our_phrases_can_be_set(language, engine):
    used = {char for pair in PHRASES.values() for char in pair[language == "zh"] if char.isprintable()}
    if language == "en":
        used = {char for char in used if char < "\u2e80"}
    with use_language(language):
        symbols = Text(" ".join(sorted(used)), "ZX₁₂, χ², 9.2×10⁻⁷, Σ, p < 0.001")
        assert "A study" in compiled(report(symbols, formula(r"λ_1 ≥ … ≥ \sqrt{#}", 2e-9)), engine)


def test_a_long_name_may_break_and_a_short_one_may_not():
    save(report(Text("body_mass_g household_income_after_taxes")), "r.tex", "latex")
    assert r"body\_mass\_g household\_\allowbreak{}income" in Path("r.tex").read_text("utf-8")


@pytest.mark.slow
@needs_tex
@pytest.mark.parametrize(("language", "engine"), [("en", "pdflatex"), ("en", "xelatex"), ("zh", "xelatex")])
def test_names_with_unusual_characters_print(language, engine):
    names = {
        "Ca²⁺": "Ca2+",
        "SO₄²⁻": "SO42−",
        "TypeⅡ": "TypeII",
        "area㎡": "aream2",
        "Cafe\u0301": "Café",
        "㎍/㎖": "µg/ml",
    }
    with use_language(language):
        whole = report(Text(*names, "Q①"), table(names=list(names), titles=list(names)))
        assert not save(whole, "r.tex", "latex")
        printed = unicodedata.normalize("NFKC", compiled(whole, engine)).replace(" ", "")
    assert [text for text in names.values() if unicodedata.normalize("NFKC", text) not in printed] == []
    assert re.search(r"Q\W*1", printed)


@pytest.mark.slow
@needs_tex
@pytest.mark.parametrize(("language", "engine"), [("en", "pdflatex"), ("en", "xelatex"), ("zh", "xelatex")])
def test_every_character_that_gets_no_notice_prints(language, engine):
    codes = [*range(0xA1, 0x3400), *range(0xFB00, 0x10000), *range(0x4E00, 0xA000, 50)]
    sources = {chr(code): escaped(chr(code)) for code in codes if chr(code).isprintable()}
    chars = [char for char, source in sources.items() if all(map(is_in_fonts, source))]
    if language == "en":
        chars = [char for char in chars if not CHINESE.search(sources[char])]
    with use_language(language):
        assert len(chars) > 800 and "A study" in compiled(report(Text(" ".join(chars))), engine)


def test_a_notice_names_the_characters_that_the_fonts_lack():
    assert not save(report(Text("é α 北")), "r.tex", "latex")
    (notice,) = save(report(Text("é Д ✓ 龘")), "r.tex", "latex")
    assert [char for char in notice.message if not char.isascii()] == ["Д", "✓", "龘"]


@pytest.mark.slow
@needs_tex
def test_pdflatex_marks_a_character_that_it_lacks():
    assert "passed?" in compiled(report(Text("passed✓")), "pdflatex")
