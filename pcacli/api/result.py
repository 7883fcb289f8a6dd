"""`fit`, `load` and their result."""

from __future__ import annotations

import io
import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from pcacli import pipeline
from pcacli.analyses import registry
from pcacli.api.inputs import File, Value, inputs_of, options_of, supplied_in
from pcacli.blocks import Table
from pcacli.dataset.opening import joined_file
from pcacli.errors import Error, Notice, UsageError
from pcacli.i18n import use_language
from pcacli.io.source import Source
from pcacli.model.study import Study
from pcacli.options import DisplayOptions, FitOptions, Options, ReadOptions, declared
from pcacli.report import compose
from pcacli.writers import writer
from pcacli.writers.destination import Destination

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes
    from numpy.typing import ArrayLike

    from pcacli.api.inputs import Data

_OF_A_FIT = (*declared(ReadOptions), *declared(FitOptions))
_SHOWING = tuple(declared(DisplayOptions))
_WRITING = ("format", "table", "figures", "figure_format", "force")
_ROWS_SHOWN = 60  # of a table, in a notebook


def fit(data: Data, **options: Value) -> Result:
    """Fit a path, a DataFrame or an array, or a list of paths or DataFrames to stack.

    The options are the command line's, with `_` for `-` and `except_` for `--except`:
    `fit("data.xlsx", cols="3:", keep=2, rotate="varimax")`. Raises `pcacli.Error`.
    """
    named, supplied = supplied_in(options)
    asked = options_of(named, (*_OF_A_FIT, *_SHOWING))
    with use_language(asked.display.lang):
        study = pipeline.fit(inputs := inputs_of(data), asked, supplied)
    for source in inputs:
        if isinstance(source, Source) and study.dataset and study.dataset.small:
            _ = source.checksum  # now, so that the file may change before a report is written
    return Result(study)


def load(path: File, **options: Value) -> Result:
    """Open a model that `Result.save` or `pcacli fit --save` wrote. The options say how to show it, as `lang` does."""
    asked = options_of(options, _SHOWING)
    with use_language(asked.display.lang):
        return Result(pipeline.load_model(os.fspath(path), asked)[0])


class Result:
    """A fitted model and, unless it was loaded from a file, its data. `result["loadings"]` is a table.

    Nothing that is asked of it changes it.
    """

    def __init__(self, study: Study) -> None:
        self._study = study

    @property
    def tables(self) -> list[str]:
        """The ids of the tables that this result can give."""
        return [name for name in registry.table_ids() if registry.has_table(self._study, name)]

    @property
    def notices(self) -> list[str]:
        """What was skipped or decided, and what is worth a second look."""
        with use_language(self._study.display.lang):
            return _messages(pipeline.notices(self._study))

    @property
    def plan(self) -> str:
        """How the table was read, as the commands print it. A model that was loaded from a file has no plan."""
        with use_language(self._study.display.lang):
            return "\n".join(f"{line.heading}: {line.text}" for line in pipeline.plan_lines(self._study))

    def __iter__(self) -> Iterator[str]:
        return iter(self.tables)

    def __getitem__(self, table: str) -> pd.DataFrame:
        """What to know of this table is in its `attrs["notices"]`."""
        with use_language(self._study.display.lang):
            built = registry.build_table(self._study, table)
            return _frame(built, self._study, built.notices())

    def transform(self, data: Data, *, check: bool = False, **options: Value) -> pd.DataFrame:
        """The scores of new rows, with the composite, cluster and prediction if the fit asked for them.

        `check` adds T², SPE and a flag. The options are those for reading, and `alpha`.
        What was skipped is in the frame's `attrs["notices"]`.
        """
        from pcacli.api.frames import named_columns

        def scored(study: Study) -> pd.DataFrame:
            frame = _frame(pipeline.scores_table(study, check), study)
            frame.attrs["notices"] = _messages(pipeline.notices(study))
            return frame

        asked = self._asked(options, _OF_A_FIT)
        with use_language(asked.display.lang):
            model, asked = self._study.model.beside(asked)
            inputs = [named_columns(each, model.preparation.inputs) for each in inputs_of(data)]
            return pipeline.score_new_rows(Study(model, asked.display), inputs, asked, scored)

    def inverse_transform(self, scores: pd.DataFrame | ArrayLike) -> pd.DataFrame:
        """Rows in the original units, rebuilt from their scores."""
        import pandas as pd

        model = self._study.model
        given: Any = scores.to_frame().T if isinstance(scores, pd.Series) else scores
        if not isinstance(given, pd.DataFrame):
            given = pd.DataFrame(np.atleast_2d(given if isinstance(given, np.ndarray) else np.array(given, object)))
        frame = given.infer_objects()
        if {*model.components} <= {*frame.columns}:
            frame = frame[model.components]
        if frame.shape[1] != model.kept or frame.select_dtypes("number").shape != frame.shape:
            with use_language(self._study.display.lang):
                raise Error("not-scores", names=model.components)
        return pd.DataFrame(model.rebuild(frame.to_numpy(float)), frame.index, model.preparation.undone_names)

    def plot(self, kind: str, ax: Axes | None = None, **options: Value) -> Axes:
        """Draw a figure, such as `scores` or `biplot`, on these axes or on new ones, and return them."""
        from pcacli.writers.figures import on_axes

        display, notices = self._asked(options, ()).display, list[Notice]()
        with use_language(display.lang):
            ax = on_axes(registry.build_figure(self._study.shown(display), kind), display, notices, ax)
            for message in _messages(notices):
                warnings.warn(message, stacklevel=2)
        return ax

    def save(self, path: File, *, force: bool = False) -> None:
        """Write the model as JSON. Only `force` replaces a file that pcacli did not write, or that was edited."""
        study, asked = self._study, self._asked({"force": force}, _WRITING)
        # A loaded model may be saved over its own file, but a matrix is data.
        read = self._files() + ([study.origin] if study.fit else [])
        with use_language(asked.display.lang), pipeline.output_files(asked, read) as files:
            pipeline.save_model(study, Path(path), files)

    def report(self, path: File, **options: Value) -> list[str]:
        """Write the whole analysis, as `pcacli report -o` does, and return its notices."""
        asked = self._asked({**options, "output": path}, (*_WRITING, "output"))
        study = self._study.shown(asked.display)
        with use_language(asked.display.lang):
            if asked.job.output in ("", "-"):
                raise UsageError("output-is-a-folder", file=".")
            output = pipeline.choose_output(asked.job, stdout_format="table", folder_format="html").with_stem("report")
            pipeline.check_tables(asked.job.table, output)
            with pipeline.output_files(asked, [*self._files(), study.origin], output) as files:
                report = pipeline.build_report(study, asked.job.table, output, full=True)
                return _messages(pipeline.write_report(report, output, asked, files).notices)

    def _asked(self, options: Mapping[str, Any], takes: Iterable[str]) -> Options:
        """One call's options, with this result's own way of showing where they are silent."""
        own = self._study.display
        with use_language(own.lang):
            asked = options_of(options, (*takes, *_SHOWING))
        return asked._replace(display=asked.over(own, asked.display))

    def _files(self) -> list[str]:
        study = self._study
        names = [each.name for each in study.data.inputs if isinstance(each, Source)] if study.dataset else []
        return [*names, joined_file(study.fit.reading.join)] if study.fit else names

    def __repr__(self) -> str:
        with use_language(self._study.display.lang):
            report = replace(compose.short_answer(self._study), longest=_ROWS_SHOWN)
            writer("table")(report, Destination(text := io.BytesIO(), "table"))
            return "\n".join([text.getvalue().decode(), *_messages(report.notices())]).rstrip()

    def _repr_html_(self) -> str:
        from pcacli.blocks import Text
        from pcacli.writers.html import body

        study = self._study
        with use_language(study.display.lang):
            answer = compose.short_answer(study)
            first, *others = answer.blocks()
            notices = [Text(each.words, role="item") for each in answer.notices()]
            blocks = [
                first,
                *registry.available_figures(study, "scores"),
                *others,
                *registry.available_figures(study, "scree"),
                *notices,
            ]
            # Jupyter would take two dollar signs for a formula.
            start = '<div class="tex2jax_ignore mathjax_ignore" style="max-width:44rem">'
            return "".join(
                [start, *body(replace(compose.report_of_blocks(study, blocks), longest=_ROWS_SHOWN)), "</div>"]
            )


def _messages(notices: Iterable[Notice]) -> list[str]:
    return [each.message for each in notices]


def _frame(table: Table, study: Study, notices: Iterable[Notice] = ()) -> pd.DataFrame:
    from pcacli.api.frames import frame_of

    frame = frame_of(table, study)
    frame.attrs["notices"] = _messages(notices)
    return frame
