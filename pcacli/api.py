"""The Python API. It runs the same code as the commands, and never prints or exits."""

from __future__ import annotations

import io
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from pcacli.analyses import compose, registry
from pcacli.analyses.transformed import transformed
from pcacli.errors import Error, UsageError
from pcacli.jobs import studies
from pcacli.jobs.delivery import REPORT, Delivery
from pcacli.jobs.inputs import expanded, identities
from pcacli.jobs.outputs import Outputs
from pcacli.locales import LANGUAGES, speaking
from pcacli.model import storage
from pcacli.model.study import Study
from pcacli.options import parse
from pcacli.readers import Input, Source
from pcacli.report.parts import Table
from pcacli.writers import writer
from pcacli.writers.destination import Destination

if TYPE_CHECKING:
    import pandas as pd
    from numpy.typing import ArrayLike

    Data: TypeAlias = "File | pd.DataFrame | ArrayLike | Sequence[File | pd.DataFrame]"

File: TypeAlias = str | os.PathLike[str]
Option: TypeAlias = str | float | bool | Iterable[str | int] | Mapping[str, object] | None


def fit(data: Data, *, lang: str | None = None, **options: Option) -> Result:
    """Fit a path, a DataFrame or an array, or a list of paths or DataFrames to stack.

    The options are the command line's, with `_` for `-` and `except_` for `--except`:
    `fit("data.xlsx", cols="3:", keep=2, rotate="varimax")`. Raises `pcacli.Error`.
    """
    with speaking(_checked(lang)):
        study = studies.fitted(inputs := _inputs(data), *parse(options)[:2])
    for source in inputs:
        if isinstance(source, Source) and study.dataset and study.dataset.small:
            _ = source.checksum  # now, so that the file may change before a report is written
    return Result(study, lang)


def load(path: File, *, lang: str | None = None) -> Result:
    """Open a model that `Result.save` or `pcacli fit --save` wrote."""
    with speaking(_checked(lang)):
        return Result(Study(storage.load(Source(os.fspath(path))), origin=os.fspath(path)), lang)


class Result:
    """A fitted model and, unless it was loaded from a file, its data. `result["loadings"]` is a table."""

    def __init__(self, study: Study, lang: str | None) -> None:
        self._study, self._lang = study, lang

    @property
    def tables(self) -> list[str]:
        """The ids of the tables that this result can give."""
        return [name for name in registry.names() if not registry.obstacle(self._study, name)]

    @property
    def notices(self) -> list[str]:
        """What was skipped or decided so far, and what is worth a second look."""
        with speaking(self._lang):
            return [each.message for each in self._study.notices]

    def __iter__(self) -> Iterator[str]:
        return iter(self.tables)

    def __getitem__(self, table: str) -> pd.DataFrame:
        with speaking(self._lang):
            return _frame(registry.build(self._study, table), self._study)

    def transform(self, data: Data, *, check: bool = False, **options: Option) -> pd.DataFrame:
        """The scores of new rows, with the composite, cluster and prediction if the fit asked for them.

        `check` adds T², SPE and a flag. The options are those for reading, and `alpha`.
        What was skipped is in the frame's `attrs["notices"]`.
        """
        import pandas as pd

        model = self._study.model
        with speaking(self._lang):
            model, given = model.beside(parse(options))
            inputs: list[Any] = _inputs(data)
            if isinstance(inputs[0], np.ndarray) and inputs[0].ndim < 3 and inputs[0].shape[-1:] == (model.width,):
                inputs = [pd.DataFrame(np.atleast_2d(inputs[0]), columns=list(model.names))]

            def scored(study: Study) -> pd.DataFrame:
                frame = _frame(transformed(study, check, own_names=False), study)
                frame.attrs["notices"] = [each.message for each in study.notices]
                return frame

            return studies.on_new_rows(model, inputs, given.reading, scored)

    def inverse_transform(self, scores: pd.DataFrame | ArrayLike) -> pd.DataFrame:
        """Rows in the original units, rebuilt from their scores."""
        import pandas as pd

        model = self._study.model
        given: Any = scores.to_frame().T if isinstance(scores, pd.Series) else scores
        frame = given if isinstance(given, pd.DataFrame) else pd.DataFrame(np.atleast_2d(np.array(given, object)))
        frame = frame.infer_objects()
        frame = frame[model.components] if {*model.components} <= {*frame.columns} else frame
        if frame.shape[1] != model.kept or frame.select_dtypes("number").shape != frame.shape:
            with speaking(self._lang):
                raise Error("not-scores", names=model.components)
        return pd.DataFrame(model.rebuild(frame.to_numpy(float)), frame.index, model.preparation.rebuilt(model.names))

    def save(self, path: File, *, force: bool = False) -> None:
        """Write the model as JSON. Only `force` replaces a file that is not a model."""
        with speaking(self._lang), self._outputs(force, guard_model=False) as outputs:
            outputs.write(Path(path), "model", storage.dumps(self._study.model).encode())

    def report(
        self,
        path: File,
        *,
        format: str | None = None,
        table: str | Sequence[str] = (),
        steps: bool = False,
        lang: str | None = None,
        digits: int | None = None,
        figures: File | None = None,
        figure_format: str | None = None,
        force: bool = False,
    ) -> None:
        """Write the whole analysis, as `pcacli report -o` does. The extension names the format."""
        with speaking(_checked(lang) or self._lang), self._outputs(force) as outputs:
            if os.fspath(path) in ("", "-"):
                raise UsageError("output-is-a-folder", file=".")
            shown = {"format": format, "digits": digits, "figures": figures, "figure_format": figure_format}
            asked = Delivery.asked(parse({"output": path, **shown}), REPORT)
            delivery, tables = asked.named("report"), (table,) if isinstance(table, str) else tuple(table)
            studies.check_tables(tables, delivery)
            delivery.claim(outputs, asked.is_folder)
            self._study.remark(*delivery.write(studies.report_of(self._study, tables, delivery, True, steps), outputs))

    def _outputs(self, force: bool, guard_model: bool = True) -> Outputs:
        inputs = self._study.dataset.inputs if self._study.dataset else ()
        read = [each.name for each in inputs if isinstance(each, Source)]
        return Outputs(
            identities([*read, self._study.origin if guard_model or self._study.matrix_reading else ""]), force
        )

    def __repr__(self) -> str:
        with speaking(self._lang):
            report = replace(compose.short_answer(self._study), longest=compose.LONGEST)
            writer("table")(report, Destination(text := io.BytesIO(), "table"))
            return "\n".join([text.getvalue().decode(), *self.notices]).rstrip()

    def _repr_html_(self) -> str:
        from pcacli.analyses.variance import scree
        from pcacli.writers.page import body

        with speaking(self._lang):
            blocks = [*compose.short_answer(self._study).blocks(), scree(self._study.model), *self._study.notices]
            report = replace(compose.of_blocks(self._study, blocks), longest=compose.LONGEST)
            # Jupyter would take two dollar signs for a formula.
            start = '<div class="tex2jax_ignore mathjax_ignore" style="max-width:44rem">'
            return "".join([start, *body(report, sortable=False), "</div>"])


def _checked(lang: str | None) -> str | None:
    if lang and lang not in LANGUAGES:
        raise UsageError("bad-choice", option="lang", value=lang, choices=LANGUAGES)
    return lang


def _inputs(data: Any) -> list[Input]:
    if isinstance(data, str | os.PathLike):
        return [Source(name) for name in expanded([os.fspath(data)])]
    if (
        isinstance(data, list | tuple)
        and data
        and all(isinstance(e, str | os.PathLike) or hasattr(e, "columns") for e in data)
    ):
        return [each for item in data for each in _inputs(item)]
    if isinstance(data, Mapping):
        import pandas as pd

        return [pd.DataFrame({name: pd.Series(column) for name, column in data.items()})]
    if hasattr(data, "iloc"):
        return [data.copy(deep=False)]  # so that sorting or dropping rows in place cannot relabel the results
    return [np.array(data, object) if isinstance(data, list | tuple) else data]


def _frame(table: Table, study: Study) -> pd.DataFrame:
    """Indexed by its first column. Rows of a DataFrame keep that frame's own index."""
    import pandas as pd

    table = table.for_machines()
    frame = pd.DataFrame({column.id: values for column, values in zip(table.columns, table.whole(), strict=True)})
    for column in table.columns:
        if column.style in ("count", "flag") and frame[column.id].dtype.kind == "f":
            plain, gappy = ("int64", "Int64") if column.style == "count" else ("bool", "boolean")
            kind: Any = gappy if frame[column.id].hasnans else plain
            frame[column.id] = frame[column.id].astype(kind)
    if list(frame.columns[:2]) == ["label", "row"]:
        (first, *others), rows = study.data.inputs, frame.pop("row").to_numpy()
        if (
            isinstance(first, pd.DataFrame)
            and not others
            and not (study.data.reading.transpose or study.data.reading.label)
        ):
            return frame.drop(columns="label").set_axis(first.index[rows - 1])
        if not study.data.label_names:
            frame["label"] = rows if isinstance(first, Source) else rows - 1
    return frame.set_index(table.columns[0].id) if table.columns[0].style == "text" else frame
