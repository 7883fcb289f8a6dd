"""Time the Python API on a DataFrame in memory, beside scikit-learn's StandardScaler and PCA in the same process."""

import argparse
import statistics
import sys
import timeit

import data
import numpy as np
import polars as pl
from sklearn.decomposition import PCA
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import pcacli

SHAPES = "120x6,80000x40,1000000x50,200x20000,5000x1000"
MOST_KEPT = 5
SHORTEST_ROUND = 0.1  # seconds; a quicker call is repeated


def in_turn(calls, rounds):
    """Each call's median seconds."""
    repeats = [1 + int(SHORTEST_ROUND / timeit.timeit(call, number=1)) for call in calls]
    times = [
        [timeit.timeit(call, number=count) / count for call, count in zip(calls, repeats, strict=True)]
        for _ in range(rounds)
    ]
    return map(statistics.median, zip(*times, strict=True))


def compare(rows, width, rounds):
    frame = pl.concat(data.frames(rows, width)).drop("name").to_pandas()
    kept = min(MOST_KEPT, width // 2)

    def fit():
        return pcacli.fit(frame, keep=kept)

    def fit_peer():
        return make_pipeline(StandardScaler(), PCA(kept, random_state=0)).fit(frame)

    ours, theirs = fit(), fit_peer()
    # scikit-learn scales by n, not n − 1, and chooses signs in its own way.
    expected = np.abs(theirs.transform(frame)) * np.sqrt((rows - 1) / rows)
    if not np.allclose(np.abs(ours.transform(frame)), expected, atol=1e-4):
        sys.exit(f"{rows}x{width}: the scores differ")
    yield "fit", *in_turn([fit, fit_peer], rounds)
    yield "transform", *in_turn([lambda: ours.transform(frame), lambda: theirs.transform(frame)], rounds)
    estimator = pcacli.PCA(kept).fit(frame)
    yield "PCA.fit", *in_turn([lambda: pcacli.PCA(kept).fit(frame), fit_peer], rounds)
    yield "PCA.transform", *in_turn([lambda: estimator.transform(frame), lambda: theirs.transform(frame)], rounds)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shapes", default=SHAPES, help="rows x indicators")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--scale", type=float, default=1, help="multiply each shape's longer side by this")
    asked = parser.parse_args()
    print("| Shape | Call | pcacli, ms | scikit-learn, ms | Speed-up |\n|---|---|---:|---:|---:|")
    for shape in asked.shapes.split(","):
        sides = list(map(int, shape.split("x")))
        rows, width = (max(20, round(side * asked.scale)) if side == max(sides) else side for side in sides)
        for call, ours, theirs in compare(rows, width, asked.rounds):
            cells = f"{rows:,} × {width:,}", call, f"{1000 * ours:.2f}", f"{1000 * theirs:.2f}", f"{theirs / ours:.2f}"
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
