"""A panel's numbers against pandas and dense least squares, and its claims on made-up data."""

import re

import numpy as np
import pandas as pd
import pytest
from helpers import close, made_up, report, tables

import pcacli
from pcacli.analyses import registry
from pcacli.analyses.ranking import panel

TOWNS = ["Ash", "Elm", "Fir", "Oak", "Yew"]
RANKED = "--composite", "normalized", "-k", 1


def random_panel(seed, dropped):
    index = pd.MultiIndex.from_product([list("ABCDEFGH"), [2019, 2015, 2016, 2017, 2018]], names=["town", "year"])
    frame = made_up(seed, 40, 4).set_axis(index).reset_index().drop(index=dropped)
    frame = frame.assign(zone=np.where(frame.town < "D", "east", "west"))
    return frame, pcacli.fit(frame, composite="normalized", group="zone")


def scored(frame, result):
    return frame.assign(composite=result["results"].composite.to_numpy())


def write_levels(levels):
    """Write a panel with a row of levels for each town, where NaN is a year that it lacks."""
    levels = pd.DataFrame(levels, pd.Index(TOWNS[: len(levels)], name="Town")).rename(columns=lambda year: 2020 + year)
    level = levels.rename_axis(columns="Year").stack().dropna()
    pd.DataFrame({"a": level + 0.5, "b": 2.5 * level, "c": level / 3}).to_csv("d.csv")
    return "d.csv", "--label", "Town", "--time", "Year", "--as", "panel", *RANKED


@pytest.mark.parametrize(("seed", "dropped"), [(0, []), (1, [7]), (2, [0, 1, 2, 11, 20, 38])])
def test_tables_and_changes_against_pandas(seed, dropped):
    frame, result = random_panel(seed, dropped)
    frame = scored(frame, result)
    grid = frame.pivot_table("composite", "town", "year")
    effects = np.linalg.lstsq(pd.get_dummies(frame[["town", "year"]].astype(str), dtype=float), frame.composite)[0]
    means, change = pd.Series(effects[:8] + effects[8:].mean(), grid.index), grid[2019] - grid[2015]
    close(result["panel"], grid.assign(mean=means, rank=means.rank(ascending=False), change=change))
    close(result["periods"].iloc[:, :3], frame.groupby("year").composite.agg(["size", "mean", "std"]))
    close(result["periods"].get("adjusted_mean", result["periods"]["mean"]), effects[8:] + effects[:8].mean())
    assert ("adjusted_mean" in result["periods"]) == bool(dropped)
    close(result["group-periods"].iloc[:, :5], frame.pivot_table("composite", "zone", "year"))

    found = panel.find_changes(panel.panel_of(result._study))
    assert (found.total, found.rose, found.fell) == (change.count(), (change > 0).sum(), (change < 0).sum())
    count = min(3, change.count() // 2)
    assert grid.index[found.largest_gains].tolist() == change[change > 0].nlargest(count).index.tolist()
    assert grid.index[found.largest_losses].tolist() == change[change < 0].nsmallest(count).index.tolist()
    for unit, town in enumerate(grid.index):
        record = panel.find_record(panel.panel_of(result._study), unit)
        assert record == (grid.loc[town].count(), (grid.idxmax() == town).sum())


def test_a_town_that_is_last_in_its_only_good_years_ranks_last():
    text = report(*write_levels([[3, 13, 23, 33], [2, 12, 22, 32], [np.nan, np.nan, 21, 31]]))
    assert "Ash ranks first" in text and "Fir ranks last" in text


def test_the_mean_falls_when_every_town_falls_though_strong_ones_join():
    text = report(*write_levels([[5, 4, 3], [6, 5, 4], [np.nan, 30, 29], [np.nan, np.nan, 40]]))
    assert "are present, fell from" in text and "rose from" not in text
    assert "Oak has a score in only 1 and Fir has a score in only 2, so their" in text


def test_a_town_that_ranks_last_on_one_period_is_said_to():
    summary = report(*write_levels([[5, 4, 3], [6, 5, 4], [9, 8, 8], [np.nan, np.nan, 0]])).split("\n## ")[1]
    assert "Oak ranks last" in summary and "Of the 3 periods, Oak has a score in only 1, so its" in summary


def test_falls_are_never_called_gains():
    job = write_levels([[9, 8, 7], [8, 6, 4], [7, 4, 1], [6, 5.5, 5.2]])
    english, chinese = report(*job), report(*job, "--lang", "zh")
    assert "0 rose and 4 fell" in english and "gain" not in english and "fell from each period" in english
    assert "下降最多的是 Fir" in chinese and "上升最多" not in chinese and "增量" not in chinese


def test_a_town_that_shares_no_period_has_a_plain_mean_and_no_rank():
    gap = [np.nan] * 2
    job = write_levels([[1, 2, *gap], [3, 5, *gap], [2, 3, *gap], [*gap, 8, 9]])
    found = tables("fit", *job, names=["panel"])
    oak = found["panel"].iloc[3]
    assert found["panel"]["rank"][:3].tolist() == [3, 1, 2] and pd.isna(oak["rank"])
    close(oak["mean"], (oak["2022"] + oak["2023"]) / 2)
    assert "Oak" in found["notices"]["units-unlinked"]
    assert "Of the 3 towns, Elm ranks first" in report(*job)


@pytest.mark.parametrize(
    ("last", "claim"),
    [(9, "Ash is first in every period"), (7, "2 of the 3 periods. In 2022, first place goes to Elm")],
)
def test_the_leader_s_record(last, claim):
    assert claim in report(*write_levels([[9, 9, last], [7, 7, 7.5], [5, 4, 5], [3, 2, 1]]))


def test_first_places_are_not_counted_where_a_rival_was_absent():
    text = report(*write_levels([[9, 9, 9], [np.nan, np.nan, 9.2], [5, 4, 6], [3, 2, 4]]))
    assert "Ash ranks first" in text and "is first in" not in text


def test_figures_follow_the_table():
    frame, result = random_panel(0, [7])
    table = result["panel"].sort_values("rank")
    heat = registry.build_figure(result._study, "panel").plot()
    assert heat.rows == table.index.tolist()
    close(heat.values, table.iloc[:, :5])
    close(registry.build_figure(result._study, "ranking").plot().series[0].x, table["mean"])
    *groups, mean = registry.build_figure(result._study, "trend").plot().series
    close([line.y for line in groups], result["group-periods"].iloc[:, :5])
    close(mean.y, result["periods"].adjusted_mean)
    *lines, _ = registry.build_figure(pcacli.fit(frame.drop(columns="zone"))._study, "trend").plot().series
    assert [line.name for line in lines] == [*table.index[:3], *table.index[-2:], "", "", ""]


def test_a_period_that_few_towns_have_neither_ends_the_trend_nor_names_a_leader():
    last = [np.nan] * 4 + [-20]
    text = report(*write_levels(np.c_[[9, 7, 5, 3, 1], [10, 8, 6, 4, 2], last]))
    assert "Between 2020 and 2021" in text and "are present, rose from" in text
    assert "lowest in 2022" not in text and "first place goes to Yew" not in text


def test_units_that_are_numbers_are_named_by_their_column():
    frame, _ = random_panel(0, [])
    frame.assign(town=frame.town.map(ord)).drop(columns="zone").to_csv("d.csv", index=False)
    assert re.search(r"town \d\d ranks first", report("d.csv", "--label", "town", "--time", "year", *RANKED))


@pytest.mark.parametrize("moves", [False, True])
def test_groups_that_change_their_towns_and_weighted_means_are_said_to(moves):
    job = write_levels([[9, 8, 7], [8, 6, 4], [7, 4, 1], [6, 5.5, 5.2]])
    frame = pd.read_csv("d.csv").assign(zone=np.repeat(["east", "west"], 6), people=np.repeat([1.5, 2, 9, 4], 3))
    if moves:
        frame.loc[2, "zone"] = "west"
    frame.to_csv("d.csv", index=False)
    text = report(*job, "--group", "zone", "--weights", "people")
    assert ("do not hold the same towns" in text) == moves
    assert "the weighted mean score" in text and "are weighted by people, apart" in text and "plain mean" not in text
