"""Text is styled and wrapped as a journal would do it."""

import pytest

from pcacli.writers.typography import styled_runs


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("ZX₁₂ and CO₂", "ZX:italic 12:sub 2:sub"),
        ("F(2, 339) = 12.3, p < 0.001, R² = 0.9", "F:italic p:italic R:italic"),
        ("9.2×10⁻⁷ m²", "−7:sup"),
        ("经 F 检验，第 i 个 λ 与维生素 C 和一百米 s 无关", "F:italic i:italic λ:italic"),
        ("group = 3, a plan, Vitamin F, don't test", ""),
    ],
)
def test_statistics_are_set_as_a_journal_sets_them(text, marked):
    assert [f"{each.text}:{each.style}" for each in styled_runs(text) if each.style] == marked.split()
