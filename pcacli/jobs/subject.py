"""What a report or a figure is about: data to be fitted, a saved model, or new rows held to one."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from pcacli.io.source import Source, looks_like_model
from pcacli.jobs import studies
from pcacli.jobs.inputs import at_home
from pcacli.model.model import Model
from pcacli.model.study import Study
from pcacli.options import Options


class Subject(NamedTuple):
    """The options of a run and its saved model, if any: all that a study needs but the data."""

    options: Options
    model: Model | None = None
    model_file: str = ""

    @staticmethod
    def saved_in(model_file: str, options: Options) -> Subject:
        from pcacli.model.file import load

        model_file = at_home(model_file)
        model, options = load(Source(model_file)).beside(options)
        return Subject(options, model, model_file)

    def study(self, sources: Sequence[Source]) -> Study:
        options = self.options
        if not self.model:
            return studies.fitted(sources, options)
        if sources:
            return studies.of_new(self.model, sources, options, self.model_file)
        return studies.of_model(self.model, options, self.model_file)


def is_model(name: str) -> bool:
    return name.lower().endswith(".json") or (Path(name).is_file() and looks_like_model(Path(name)))
