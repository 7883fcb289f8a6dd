"""The program that `figure_worker` starts. It answers each pickled request on stdin with a picture on stdout."""

import pickle
import sys

from pcacli.process import tune_runtime
from pcacli.writers.figure_worker import skip_matplotlib_docstrings


def answer_request() -> None:
    from pcacli.blocks import Chart
    from pcacli.errors import Notice
    from pcacli.i18n import use_language
    from pcacli.writers.figures.rendering import render

    key, plot, format, display, language = pickle.load(sys.stdin.buffer)
    notices: list[Notice] = []
    with use_language(language):
        picture = render(Chart(key, "", lambda: plot), format, display, notices)
    # A notice means that a font is missing, and only the command can then build the plot again in English.
    pickle.dump(None if notices else picture, sys.stdout.buffer)
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    # These two speed up the import of matplotlib, so they come before it.
    tune_runtime()
    skip_matplotlib_docstrings()
    while True:  # However the command ends, the next read fails, which ends this process too.
        answer_request()
