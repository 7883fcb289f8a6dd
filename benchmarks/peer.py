"""The peers in Python, each as a careful user would write it: peer.py JOB ENGINE INPUT [OUTPUT].

Each prints its first three eigenvalues, so that the benchmark can check that all did the same job.
"""

import io
import sys
from itertools import cycle
from pathlib import Path

import numpy as np
import pandas as pd

DPI = 300  # as pcacli's


def read(path, engine):
    return (pd.read_excel if str(path).endswith("xlsx") else pd.read_csv)(path, engine=engine, index_col=0)


def eigensystem(frame):
    values, vectors = np.linalg.eigh(np.corrcoef(frame.to_numpy(), rowvar=False))
    return values[::-1], vectors[:, ::-1]


def fit(engine, path):
    return eigensystem(read(path, engine))[0]


def fit_wide(engine, path):
    x = read(path, engine).to_numpy()
    z = (x - x.mean(axis=0)) / x.std(axis=0, ddof=1)
    return np.linalg.eigvalsh(z @ z.T / (len(z) - 1))[::-1]


def fit_sklearn(engine, path):
    from sklearn.decomposition import PCA

    x = read(path, engine).to_numpy()
    return PCA().fit((x - x.mean(axis=0)) / x.std(axis=0, ddof=1)).explained_variance_


def transform(engine, path, model, output):
    """`model` is a folder with the tables of the fit."""
    names = "describe", "eigenvectors", "variance"
    described, vectors, variance = (pd.read_csv(Path(model, f"{name}.csv"), index_col=0) for name in names)
    frame = read(path, engine)
    z = (frame.to_numpy() - described["mean"].to_numpy()) / described["sd"].to_numpy()
    pd.DataFrame(z @ vectors.to_numpy(), frame.index).to_csv(output)
    return variance["eigenvalue"].to_numpy()


def batch(engine, folder, output):
    Path(output).mkdir(exist_ok=True)
    for path in sorted(Path(folder).glob("*.xlsx"), reverse=True):
        frame = read(path, engine)
        values, vectors = eigensystem(frame)
        kept = int(np.argmax(np.cumsum(values) >= 0.8 * values.sum())) + 1
        shares = values / values.sum()
        with pd.ExcelWriter(Path(output, path.name)) as book:
            pd.DataFrame({"value": values, "share": shares, "sum": shares.cumsum()}).to_excel(
                book, sheet_name="variance"
            )
            pd.DataFrame((vectors * np.sqrt(values))[:, :kept], frame.columns).to_excel(book, sheet_name="loadings")
            ((frame - frame.mean()) / frame.std() @ vectors[:, :kept]).to_excel(book, sheet_name="scores")
    return values


def analysis(engine, path, sizes):
    """The eigenvalues, a sentence, the tables, and a figure for each of the `sizes`, such as `5x4,6x3` in inches."""
    from matplotlib.figure import Figure
    from scipy.special import chdtrc

    frame = read(path, engine)
    (rows, width), (values, vectors) = frame.shape, eigensystem(frame)
    z, loadings = (frame - frame.mean()) / frame.std(), pd.DataFrame((vectors * np.sqrt(values))[:, :2], frame.columns)
    scores = z @ vectors[:, :2]
    chi2 = -(rows - 1 - (2 * width + 5) / 6) * np.log(values).sum()
    sentence = f"Bartlett: {chi2:.2f}, p = {chdtrc(width * (width - 1) / 2, chi2):.3f}"

    def labelled(axes, points):
        axes.scatter(points[0], points[1])
        for name, (x, y) in points.iterrows():
            axes.annotate(name, (x, y))

    draws = (
        lambda axes: axes.plot(values, marker="o"),
        lambda axes: axes.imshow(frame.corr()),
        lambda axes: labelled(axes, loadings),
        lambda axes: labelled(axes, scores),
        lambda axes: (axes.scatter(scores[0], scores[1]), labelled(axes, 3 * loadings)),
        lambda axes: axes.barh(frame.columns, loadings[0] ** 2),
        lambda axes: axes.imshow(loadings),
    )
    figures = [Figure(tuple(map(float, size.split("x")))) for size in sizes.split(",")]
    for figure, draw in zip(figures, cycle(draws)):
        draw(figure.subplots())
    return values, sentence, (frame.describe(), frame.corr(), pd.DataFrame(values), loadings, scores), figures


def page(engine, path, output, sizes):
    values, sentence, tables, figures = analysis(engine, path, sizes)
    parts = [f"<p>{sentence}</p>", *(table.to_html() for table in tables)]
    for figure in figures:
        figure.savefig(picture := io.StringIO(), format="svg")
        parts.append(picture.getvalue())
    Path(output).write_text("\n".join(parts), "utf-8")
    return values


def word(engine, path, output, sizes):
    import docx

    values, sentence, tables, figures = analysis(engine, path, sizes)
    document = docx.Document()
    document.add_paragraph(sentence)
    for table in tables:
        grid = document.add_table(0, table.shape[1] + 1)
        for texts in [("", *table.columns), *table.round(4).itertuples()]:
            for cell, text in zip(grid.add_row().cells, texts, strict=True):
                cell.text = str(text)
    for figure in figures:
        figure.savefig(picture := io.BytesIO(), format="png", dpi=DPI)
        document.add_picture(picture)
    document.save(str(output))
    return values


def word_batch(engine, folder, output, sizes):
    Path(output).mkdir(exist_ok=True)
    for path in sorted(Path(folder).glob("*.xlsx"), reverse=True):
        values = word(engine, path, Path(output, f"{path.stem}.docx"), sizes)
    return values


if __name__ == "__main__":
    print(*globals()[sys.argv[1]](*sys.argv[2:])[:3])
