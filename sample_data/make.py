"""Write the made-up sample files: python sample_data/make.py"""

from pathlib import Path

import numpy as np
import pandas as pd
from openpyxl import Workbook

HERE = Path(__file__).parent


def save(frame, name):
    frame.to_csv(HERE / name, index=False, lineterminator="\n")


def farm(random):
    header = ["Year", "Yield", "Seed", "Fertilizer", "Pesticide", "Machinery", "Irrigation"]
    years = np.arange(2003, 2025)
    growth = np.linspace(0, 1, len(years)) + random.normal(0, 0.04, len(years))
    pests = random.normal(0, 1, len(years))
    costs = np.c_[
        120 + 380 * growth,
        520 + 1250 * growth + 40 * pests,
        430 + 130 * growth + 85 * pests,
        130 + 420 * growth - 14 * pests,
        80 + 330 * growth,
    ] + random.normal(0, [24, 70, 15, 26, 22], (len(years), 5))
    yields = 900 + 380 * growth - 45 * pests + random.normal(0, 30, len(years))
    rows = [
        [int(year), round(crop), *cost.round(1).tolist()] for year, crop, cost in zip(years, yields, costs, strict=True)
    ]
    rows[-1][-1] = 95.0  # a mistyped irrigation cost, for `transform --check` to find

    book = Workbook()
    book.active.title = "Costs"
    book.properties.description = "Made-up numbers, from sample_data/make.py"
    for row in [header, *rows[:18]]:
        book.active.append(row)
    book.save(HERE / "data.xlsx")
    save(pd.DataFrame(rows[18:], columns=header).drop(columns="Yield"), "new-rows.csv")


def towns(random):
    names = ["Ashby", "Brook", "Cliff", "Dale", "Elm", "Ford", "Glen", "Heath", "Ivy", "Kirk"]
    town, year = np.divmod(np.arange(len(names) * 6), 6)
    wealth = random.normal(0, 1, len(names))[town] + year * random.normal(0.2, 0.1, len(names))[town]
    care = random.normal(0, 1, len(names))[town] + 0.1 * year
    means = {
        "Income": 32 + 6 * wealth,
        "Retail sales": 14 + 3 * wealth,
        "Unemployment": 6 - 0.9 * wealth,
        "Doctors": 28 + 2 * wealth + 4 * care,
        "Park area": 13 + 0.8 * wealth + 2.5 * care,
    }
    frame = pd.DataFrame({name: mean + random.normal(0, 0.25 * mean.std(), len(town)) for name, mean in means.items()})
    frame.loc[[8, 33], "Doctors"] = np.nan
    save(pd.DataFrame({"Town": np.array(names)[town], "Year": 2019 + year}).join(frame.round(1)), "towns.csv")


def survey(random):
    answers = np.array(["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"])
    people = 120
    frame = pd.DataFrame({"ID": np.arange(1, people + 1), "Age": random.integers(20, 64, people)})
    mood = random.normal(0, 0.5, people)
    for topic in ("Pay", "Team", "Growth"):
        view = mood + random.normal(0, 0.9, people)
        for number in range(1, 5):
            sign = -1 if (topic, number) == ("Team", 3) else 1  # one item is worded in reverse
            score = np.rint(2 + sign * view + random.normal(0, 0.65, people)).clip(0, 4).astype(int)
            frame[f"{topic}{number}"] = answers[score]
    save(frame, "survey.csv")


def clays(random):
    oxides = ["SiO2", "Al2O3", "Fe2O3", "CaO", "MgO", "K2O", "MnO"]
    recipes = {"North": [62, 19, 7, 4, 3, 4, 0.2], "South": [58, 17, 5, 12, 5, 2.5, 0.1]}
    kiln = np.repeat(list(recipes), 12)
    amounts = np.array([recipes[each] for each in kiln]) * random.lognormal(
        0, [0.04, 0.08, 0.2, 0.25, 0.2, 0.2, 0.4], (24, 7)
    )
    frame = pd.DataFrame(100 * amounts / amounts.sum(axis=1, keepdims=True), columns=oxides).round(2)
    frame = frame.mask(frame < 0.07)  # too little to detect
    save(pd.DataFrame({"Shard": [f"S{n:02}" for n in range(1, 25)], "Kiln": kiln}).join(frame), "clays.csv")


def genes(random):
    samples = pd.DataFrame(
        {"Sample": [f"S{n:02}" for n in range(1, 13)], "Treatment": np.repeat(["Control", "Drug"], 6)}
    )
    effect = random.normal(0, 1.2, (300, 1)) * (random.random((300, 1)) < 0.2)
    rates = random.normal(3.5, 1.5, (300, 1)) + effect * (samples.Treatment == "Drug").to_numpy()
    counts = pd.DataFrame(random.poisson(random.lognormal(rates, 0.3)), columns=samples.Sample)
    save(pd.DataFrame({"Gene": [f"g{n:03}" for n in range(1, 301)]}).join(counts), "genes.csv")
    save(samples, "samples.csv")


for make in (farm, towns, survey, clays, genes):
    make(np.random.default_rng(2027))
