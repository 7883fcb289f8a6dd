"""Plain text, at any width."""

import re

import numpy as np
import pytest
from rich.cells import cell_len
from writers.papers import HOSTILE, chart, citing, report, table

from pcacli.blocks import Column, Section, Text
from pcacli.blocks.plots import Axis, Plot, Series
from pcacli.writers import plain_text


def printed(whole, width=plain_text.UNLIMITED):
    return [text for text, _ in plain_text.lines(whole, width)]


def test_text_stays_text():
    lines = printed(report(table(names=[*HOSTILE, "bell\x07\x1b[2J"])))
    assert all(any(line.startswith(f"{text} ") for line in lines) for text in HOSTILE) and "\x1b" not in "".join(lines)


def test_a_report_cites_its_tables_and_no_figure_that_it_lacks():
    lines = printed(report(Text(citing("loadings"), citing("scores", "figure")), Text("Next."), table(), chart()))
    assert lines[lines.index("1 Results") + 2 :][:5] == [
        "The symbols are those of Table 1.",
        "",
        "Next.",
        "",
        "Table 1. Loadings",
    ]
    assert "Scores" not in "".join(lines)


def test_a_scree_is_sketched_with_its_cut():
    line = Series("line", np.array([1.0, 2]), np.array([3.0, 1]), labels=["PC1", "PC2"])
    rule = Series("guide", np.array([1.0, 2]), np.ones(2), "Kaiser")
    cut = Series("guide", np.array([1.5, 1.5]), np.array([0.0, 3]), "Kept")
    lines = printed(report(chart(plot=Plot(Axis(), Axis(), [line, rule, cut]), sketched=True)))
    assert [each.count("█") for each in lines[-3:]] == [36, 0, 12] and lines[-2].endswith("Kept")


def test_tables_alone_keep_their_decimals_and_ascii():
    lines = printed(report(title="", digits=4, sections=[Section("", [table(rows=2)])]))
    assert re.fullmatch(r"row1 +-0\.\d{4} +-0\.\d{4}", lines[-1])
    assert re.fullmatch(r"row1 +−0\.\d{3} +−0\.\d{3}", printed(report(table(rows=2)))[-1])


@pytest.mark.parametrize("width", [30, 47, 80])
def test_a_narrow_terminal_loses_no_digit(width):
    titles = [Column(str(n), f"固定资产投资 {n}", group="Initial eigenvalues" if n < 3 else "") for n in range(9)]
    whole = report(Text("A long sentence. " * 9), table(names=["A name that is much too long", "北京"], titles=titles))
    narrow = printed(whole, width)
    assert max(map(cell_len, narrow)) <= width
    numbers = [sorted(re.findall(r"−?\d\.\d+", "\n".join(lines))) for lines in (narrow, printed(whole))]
    assert len(numbers[0]) == 18 and numbers[0] == numbers[1]


def test_chinese_names_line_up():
    assert (
        len({cell_len(line) for line in printed(report(table(names=["北京", "Tianjin"], titles=["投资"])))[-4:]}) == 1
    )
