"""The textbook's seven steps, each with its formula and this data's numbers."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pcacli.analyses import components, data, figures
from pcacli.analyses.helpers import naming
from pcacli.analyses.helpers.voice import teller
from pcacli.analyses.sections import Passage, custom, scores, suitability, variance
from pcacli.analyses.sections import components as meaning
from pcacli.analyses.sections import data as method
from pcacli.blocks import Text
from pcacli.blocks.formulas import Formula, formula, math, row
from pcacli.i18n import Message, phrase
from pcacli.model.study import Study

_MOST_EIGENVALUES = 12
_MOST_ROWS, _MOST_COLUMNS = 60, 12  # of the standardized data, for it to be printed
_SCALES = {"standardized": "s_j", "pareto": r"\sqrt{s_j}"}


def steps(study: Study) -> Iterator[tuple[str, Message, Passage]]:
    """Each with the section that --skip knows it by. The seventh is only a heading over the further analyses."""
    model = study.model
    yield "data", phrase("section.data"), method.write(study)
    if not model.options.from_matrix:
        yield "data", phrase(f"textbook.1.{model.scaling}"), _scale(study)
    yield "suitability", phrase("textbook.2" if model.is_standardized else "textbook.2.covariance"), _matrix(study)
    yield "variance", phrase("textbook.3"), _eigensystem(study)
    yield "variance", phrase("textbook.4"), _contribution(study)
    yield "variance", phrase("textbook.5"), _choose(study)
    yield "components", phrase("textbook.6"), _interpret(study)
    yield "", phrase("textbook.7"), iter(())


def _divisor(study: Study) -> str:
    return "n − 1" if study.model.options.ddof else "n"


def _matrix_symbol(study: Study) -> str:
    return "R" if study.model.is_standardized else "S"


def _scale(study: Study) -> Passage:
    model, tell, scale = study.model, teller(study), _SCALES.get(study.model.scaling)
    yield Text(tell(f"textbook.scale.{model.scaling}", fitted=model.rows, count=model.width))
    yield formula(
        rf"z_{{ij}} = \frac{{x_{{ij}} − \bar{{x}}_j}}{{{scale}}}" if scale else r"z_{ij} = x_{ij} − \bar{x}_j"
    )
    if not model.options.weights:
        mean = r"\bar{x}_j = \frac{1}{n} \sum{i=1}{n}{x_{ij}}"
        sd = rf"s_j = \sqrt{{\frac{{1}}{{{_divisor(study)}}} \sum{{i=1}}{{n}}{{{{(x_{{ij}} − \bar{{x}}_j)}}^2}}}}"
        yield formula(f"{mean}, {sd}" if scale else mean)
    if study.fitted:
        yield from _example(study, has_scale=bool(scale))


def _example(study: Study, has_scale: bool) -> Passage:
    model, tell, rows = study.model, teller(study), next(study.rows())
    value, mean, scale, z = (float(each.flat[0]) for each in (rows.prepared, model.mean, model.scale, rows.z))
    yield Text(tell("textbook.example", name=naming.mentions(study)[0], which=naming.row_mention(study, rows.chunk, 0)))
    subtracted = mean if mean >= 0 else row("(", mean, ")")
    if has_scale:
        yield formula(r"z_{11} = \frac{# − #}{#} = #", value, subtracted, scale, z)
    else:
        yield formula("z_{11} = # − # = #", value, subtracted, z)
    if model.rows <= _MOST_ROWS and model.width <= _MOST_COLUMNS:
        yield Text(
            tell(f"textbook.z-table.{'standardized' if model.is_standardized else 'other'}", table="standardized")
        )
        yield data.standardized(study)


def _matrix(study: Study) -> Passage:
    symbol = _matrix_symbol(study)
    if not study.model.options.from_matrix:
        yield Text(teller(study)("textbook.correlation" if symbol == "R" else "textbook.covariance"))
        weight = "w_i" if study.model.options.weights else ""
        yield formula(
            rf"{symbol.lower()}_{{jk}} = \frac{{1}}{{{_divisor(study)}}} \sum{{i=1}}{{n}}{{{weight} z_{{ij}} z_{{ik}}}}"
        )
    yield from suitability.write(study)


def _eigensystem(study: Study) -> Passage:
    tell, values, symbol = teller(study), study.model.eigenvalues, _matrix_symbol(study)
    yield Text(tell("textbook.eigensystem", symbol=symbol))
    yield formula(f"det({symbol} − λI) = 0, {symbol} a_i = λ_i a_i, a_i^T a_i = 1")
    yield Text(tell("textbook.eigenvalues"))
    terms = [math("λ_# = #,", str(number), float(value)) for number, value in enumerate(values[:_MOST_EIGENVALUES], 1)]
    last = "…" if len(values) > _MOST_EIGENVALUES else math("λ_# = #", str(len(values)), float(values[-1]))
    yield Formula((*terms[: len(values) - 1], last))
    if custom.tabulates_indicators(study):
        yield Text(tell("textbook.eigenvectors", table="eigenvectors", count=study.model.kept))
        yield replace(components.eigenvectors(study), note="")


def _contribution(study: Study) -> Passage:
    tell, values = teller(study), study.model.eigenvalues
    yield Text(tell("textbook.contribution"))
    yield formula(r"b_i = \frac{λ_i}{λ_1 + … + λ_p}, c_m = b_1 + … + b_m")
    yield Text(tell("textbook.first-contribution"))
    yield formula(
        r"b_1 = \frac{#}{#} = #", float(values[0]), float(np.sum(values)), float(study.model.contributions[0])
    )
    yield Text(tell("textbook.contributions", table="variance"), *variance.shape(study))
    yield variance.eigenvalues(study)
    yield from figures.charts(study, "scree")


def _choose(study: Study) -> Passage:
    yield Text(variance.choice(study), *variance.need_of_the_last(study))
    if custom.has_equations(study) and not study.model.is_rotated:
        yield from scores.equations(study)


def _interpret(study: Study) -> Passage:
    yield Text(teller(study)("textbook.loadings"))
    yield formula(
        r"l_{ji} = a_{ji} \sqrt{λ_i}"
        if study.model.is_standardized
        else r"l_{ji} = \frac{a_{ji} \sqrt{λ_i}}{\sqrt{s_{jj}}}"
    )
    yield from meaning.write(study)
    if custom.has_equations(study) and study.model.is_rotated:
        yield from scores.equations(study)
