"""`pcacli.fit`, `pcacli.load` and the `Result` that they return."""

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
from pcacli.api.inputs import File, Value, parse_keywords, split_supplied_values, to_inputs
from pcacli.dataset.opening import joined_file
from pcacli.errors import Error, Notice, UsageError
from pcacli.i18n import use_language
from pcacli.io.paths import expand_home
from pcacli.io.source import Source
from pcacli.model import fitting
from pcacli.model.study import Study
from pcacli.options import DisplayOptions, FitOptions, Options, ReadOptions, options_of
from pcacli.report import compose
from pcacli.writers import Destination, get_writer

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes
    from numpy.typing import ArrayLike

    from pcacli.api.inputs import Data

_FIT_OPTIONS = (*options_of(ReadOptions), *options_of(FitOptions))
_DISPLAY_OPTIONS = tuple(options_of(DisplayOptions))
_OUTPUT_OPTIONS = ("format", "table", "figures", "figure_format", "force")
_MAX_ROWS_SHOWN = 60  # A notebook shows this many rows of a table.


def fit(data: Data, **options: Value) -> Result:
    """Fit a path, a DataFrame or an array, or a list of paths or DataFrames to stack.

    The options are the command line's, with `_` for `-` and `except_` for `--except`:
    `fit("data.xlsx", cols="3:", keep=2, rotate="varimax")`. Raises `pcacli.Error`.
    """
    return Result(fit_study(data, options))


def fit_study(data: Data, keywords: Mapping[str, Any]) -> Study:
    keywords, supplied = split_supplied_values(keywords)
    options = parse_keywords(keywords, (*_FIT_OPTIONS, *_DISPLAY_OPTIONS))
    with use_language(options.display.lang):
        inputs = [_snapshot(source) for source in to_inputs(data)]
        study = fitting.fit(inputs, options, supplied)
    for source in inputs:
        if isinstance(source, Source) and study.dataset and study.dataset.is_small:
            _ = source.checksum  # It is taken now, so that the file may change before a report is written.
    return study


def load(path: File, **options: Value) -> Result:
    """Open a model that `Result.save` or `pcacli fit --save` wrote. The options say how to show it, as `lang` does."""
    parsed = parse_keywords(options, _DISPLAY_OPTIONS)
    with use_language(parsed.display.lang):
        return Result(pipeline.load_model(os.fspath(path), parsed)[0])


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
        """Return a table. Its caveats are in `attrs["notices"]`."""
        from pcacli.api.pandas_tables import to_frame

        with use_language(self._study.display.lang):
            built = registry.build_table(self._study, table)
            frame = to_frame(built, self._study)
            frame.attrs["notices"] = _messages(built.notices())
            return frame

    def transform(self, data: Data, *, check: bool = False, **options: Value) -> pd.DataFrame:
        """Return the scores of new rows, with the composite, cluster and prediction if the fit asked for them.

        `check` adds T², SPE and a flag. The options are those for reading, and `alpha`.
        What was skipped is in the frame's `attrs["notices"]`.
        """
        from pcacli.api.pandas_tables import name_array_columns, to_frame

        def score_frame(study: Study) -> pd.DataFrame:
            table = pipeline.scores_table(study, check)
            frame = to_frame(table, study)  # This reads the rows, after which the notices are known.
            frame.attrs["notices"] = _messages([*pipeline.notices(study), *table.notices()])
            return frame

        parsed = self._parse(options, _FIT_OPTIONS)
        with use_language(parsed.display.lang):
            model, parsed = self._study.model.merge_options(parsed)
            inputs = [name_array_columns(source, model.preparation.inputs) for source in to_inputs(data)]
            return pipeline.score_new_rows(Study(model, parsed.display), inputs, parsed, score_frame)

    def inverse_transform(self, scores: pd.DataFrame | ArrayLike) -> pd.DataFrame:
        """Rebuild rows in the original units from their scores."""
        import pandas as pd

        model = self._study.model
        given: Any = scores.to_frame().T if isinstance(scores, pd.Series) else scores
        if not isinstance(given, pd.DataFrame):
            given = pd.DataFrame(np.atleast_2d(given if isinstance(given, np.ndarray) else np.array(given, object)))
        frame = given.infer_objects()
        if {*model.components} <= {*frame.columns}:
            frame = frame[model.components]
        if frame.shape[1] != model.n_components or frame.select_dtypes("number").shape != frame.shape:
            with use_language(self._study.display.lang):
                raise Error("not-scores", names=model.components)
        return pd.DataFrame(model.rebuild(frame.to_numpy(float)), frame.index, model.preparation.undone_names)

    def plot(self, kind: str, ax: Axes | None = None, **options: Value) -> Axes:
        """Draw a figure, such as `scores` or `biplot`, on these axes or on new ones, and return them."""
        from pcacli.writers.figures import draw_on_axes

        display, notices = self._parse(options, ()).display, list[Notice]()
        with use_language(display.lang):
            chart = registry.build_figure(self._study.with_display(display), kind)
            ax = draw_on_axes(chart, display, notices, ax)
            for message in _messages([*chart.notices(), *notices]):
                warnings.warn(message, stacklevel=2)
        return ax

    def save(self, path: File, *, force: bool = False) -> None:
        """Write the model as JSON. Only `force` replaces a file that pcacli did not write, or that was edited."""
        study, parsed = self._study, self._parse({"force": force}, _OUTPUT_OPTIONS)
        # A loaded model may be saved over its own file, but a matrix is data.
        input_paths = self._input_paths() + ([study.origin] if study.fit else [])
        with use_language(parsed.display.lang), pipeline.output_files(parsed, input_paths) as files:
            pipeline.save_model(study, Path(expand_home(os.fspath(path))), files)

    def report(self, path: File, **options: Value) -> list[str]:
        """Write the whole analysis, as `pcacli report -o` does, and return its notices."""
        parsed = self._parse({**options, "output": path}, (*_OUTPUT_OPTIONS, "output"))
        study = self._study.with_display(parsed.display)
        with use_language(parsed.display.lang):
            if parsed.job.output in ("", "-"):
                raise UsageError("output-is-a-folder", file=".")
            output = pipeline.choose_output(parsed.job, stdout_format="table", folder_format="html").with_stem("report")
            pipeline.check_tables(parsed.job.table, output)
            with pipeline.output_files(parsed, [*self._input_paths(), study.origin], output) as files:
                report = pipeline.build_report(study, parsed.job.table, output, full=True)
                return _messages(pipeline.write_report(report, output, parsed, files).notices)

    def _parse(self, options: Mapping[str, Any], allowed: Iterable[str]) -> Options:
        """Return one call's options. Display options that it does not give are taken from the fit."""
        display = self._study.display
        parsed = parse_keywords(options, (*allowed, *_DISPLAY_OPTIONS), display.lang)
        return parsed._replace(display=parsed.override(display, parsed.display))

    def _input_paths(self) -> list[str]:
        study = self._study
        names = [source.name for source in study.data.inputs if isinstance(source, Source)] if study.dataset else []
        return [*names, joined_file(study.fit.reading.join)] if study.fit else names

    def __repr__(self) -> str:
        with use_language(self._study.display.lang):
            report = replace(compose.short_answer(self._study), longest=_MAX_ROWS_SHOWN)
            get_writer("table")(report, Destination(text := io.BytesIO(), "table"))
            return "\n".join([text.getvalue().decode(), *_messages(report.notices())]).rstrip()

    def _repr_html_(self) -> str:
        from pcacli.blocks import Text
        from pcacli.writers.html import render_fragment

        study = self._study
        with use_language(study.display.lang):
            answer = compose.short_answer(study)
            first, *others = answer.blocks()
            notices = [Text(notice.words, role="item") for notice in answer.notices()]
            blocks = [
                first,
                *registry.available_figures(study, "scores"),
                *others,
                *registry.available_figures(study, "scree"),
                *notices,
            ]
            report = replace(compose.report_of_blocks(study, blocks), longest=_MAX_ROWS_SHOWN)
            content = "".join(render_fragment(report))
        # Jupyter would take two dollar signs for a formula.
        return f'<div class="tex2jax_ignore mathjax_ignore" style="max-width:44rem">{content}</div>'


def _snapshot(data: Any) -> Any:
    """Copy data that its owner could change, because tables such as `scores` read it again later."""
    if hasattr(data, "iloc"):
        import pandas as pd

        has_copy_on_write = not pd.__version__.startswith("2.")
        return data.copy(deep=not has_copy_on_write)
    if isinstance(data, np.ndarray) and data.flags.writeable:
        return data.copy(order="K")
    return data


def _messages(notices: Iterable[Notice]) -> list[str]:
    return [notice.message for notice in notices]
