"""What the section on scores claims."""

import numpy as np
import pandas as pd
from helpers import close, made_up, report

import pcacli
from pcacli.analyses import advice


def test_the_equations_are_introduced_by_the_symbols_that_they_use():
    made_up(0, width=3).set_axis(["X40", "X44", "X48"], axis=1).to_csv("d.csv", index=False)
    text = report("d.csv", "--as", "plain")
    assert "ZX₄₀, ZX₄₄ and so on" in text and "X₁" not in text


def test_a_rows_influence_is_on_the_rotated_components_that_the_report_uses():
    frame = made_up(1)
    frame.iloc[7] += [12, 0, -9, 0, 5, 0]
    result = pcacli.fit(frame, keep=3, rotate="varimax")
    squares = result["scores"].to_numpy() ** 2
    shares = (squares / squares.sum(axis=0))[7]
    (row,) = [row for row in advice.find_influential_rows(result._study) if row.sheet_row == 8]
    assert row.component == np.argmax(shares > 0.25)
    close(row.share, shares[row.component])


def test_a_supplementary_column_with_gaps_shows_how_many_rows_it_has():
    frame = made_up(0)
    frame.loc[:12, "v5"] = np.nan
    frame.to_csv("d.csv", index=False)
    row = next(line for line in report("d.csv", "--extra", "v5").splitlines() if line.startswith("| v5"))
    assert row.split("|")[-2].strip() == str(frame.v5.count())


def test_the_symbols_of_a_given_matrix_have_a_key():
    frame = made_up(0, width=3).set_axis(["oak", "ash", "elm"], axis=1)
    frame.corr().to_csv("matrix.csv")
    frame.to_csv("d.csv", index=False)
    assert "stand for oak, ash and elm, in that order" in report("matrix.csv", "--from-matrix", 40)
    assert "in that order" not in report("d.csv")


def test_a_row_that_drives_two_components_is_named_for_both_and_once_in_the_summary():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(np.repeat(random.normal(size=(200, 2)), 3, axis=1) + 0.2 * random.normal(size=(200, 6)))
    frame = frame.add_prefix("v")
    frame.iloc[5] = 14
    frame.to_csv("d.csv", index=False)
    text = report("d.csv", "--covariance", "-k", 2, "--rotate", "varimax")
    scores = pcacli.fit(frame, covariance=True, keep=2, rotate="varimax")["scores"].iloc[:, -2:]
    assert (scores.iloc[5] ** 2 / (scores**2).sum() > 0.25).all()
    assert text.count("By itself, no. 6") == 2 and "comes from no. 6 alone" in text


def test_the_highest_scores_stand_beside_the_count_of_filled_rows():
    frame = made_up(0, 20)
    frame.iloc[[3, 8], 1] = None
    frame.to_csv("d.csv", index=False)
    assert "lowest. Gaps were filled for 2 of the" in report("d.csv", "--missing", "mean")
    assert "Gaps were filled" not in report("d.csv")
