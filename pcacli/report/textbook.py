"""The textbook's seven steps, each with its formula and this data's numbers."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pcacli.analyses import components, data, interpretation, method, scores, suitability, variance
from pcacli.analyses.common import naming
from pcacli.analyses.common.analysis import ReportProfile, SectionContent
from pcacli.analyses.common.wording import phrase_builder
from pcacli.analyses.variance import scree_chart
from pcacli.blocks import Text
from pcacli.blocks.formulas import Formula, formula, math, row
from pcacli.i18n import Message, phrase
from pcacli.model.study import Study

COVERED_SECTIONS = ("data", "suitability", "variance", "components")
MAX_QUOTED_EIGENVALUES = 12
MAX_PRINTED_ROWS, MAX_PRINTED_COLUMNS = 60, 12  # of the standardized data

# For each kind of scaling: the first step's heading, its sentence, and the divisor in its formula.
_SCALINGS = {
    "standardized": ("textbook.1.standardized", "textbook.scale.standardized", "s_j"),
    "centred": ("textbook.1.centred", "textbook.scale.centred", ""),
    "pareto": ("textbook.1.pareto", "textbook.scale.pareto", r"\sqrt{s_j}"),
}


def write_steps(study: Study, profile: ReportProfile) -> Iterator[tuple[str, Message, SectionContent]]:
    """Yield each step with the section that --skip knows it by. The seventh is a heading over the further analyses."""
    model = study.model
    yield "data", phrase("section.data"), method.write_data(study, profile)
    if not model.options.from_matrix:
        yield "data", phrase(_SCALINGS[model.scaling][0]), _scale(study)
    heading = phrase("textbook.2" if model.is_standardized else "textbook.2.covariance")
    yield "suitability", heading, _matrix(study, profile)
    yield "variance", phrase("textbook.3"), _eigensystem(study, profile)
    yield "variance", phrase("textbook.4"), _contribution(study)
    yield "variance", phrase("textbook.5"), _choose(study, profile)
    yield "components", phrase("textbook.6"), _interpret(study, profile)
    yield "", phrase("textbook.7"), iter(())


def _divisor(study: Study) -> str:
    return "n − 1" if study.model.options.ddof else "n"


def _matrix_symbol(study: Study) -> str:
    return "R" if study.model.is_standardized else "S"


def _scale(study: Study) -> SectionContent:
    model, say = study.model, phrase_builder(study)
    _, sentence_key, scale = _SCALINGS[model.scaling]
    yield Text(say(sentence_key, fitted=model.n_samples, count=model.n_features))
    yield formula(
        rf"z_{{ij}} = \frac{{x_{{ij}} − \bar{{x}}_j}}{{{scale}}}" if scale else r"z_{ij} = x_{ij} − \bar{x}_j"
    )
    if not model.schema.side.get("weights"):
        mean = r"\bar{x}_j = \frac{1}{n} \sum{i=1}{n}{x_{ij}}"
        sd = rf"s_j = \sqrt{{\frac{{1}}{{{_divisor(study)}}} \sum{{i=1}}{{n}}{{{{(x_{{ij}} − \bar{{x}}_j)}}^2}}}}"
        yield formula(f"{mean}, {sd}" if scale else mean)
    if study.has_fitted_rows:
        yield from _example(study, has_scale=bool(scale))


def _example(study: Study, has_scale: bool) -> SectionContent:
    model, say, rows = study.model, phrase_builder(study), next(study.rows())
    value, mean, scale, z = (float(values.flat[0]) for values in (rows.prepared, model.mean, model.scale, rows.z))
    yield Text(say("textbook.example", name=naming.mentions(study)[0], which=naming.row_mention(study, rows.chunk, 0)))
    subtracted = mean if mean >= 0 else row("(", mean, ")")
    if has_scale:
        yield formula(r"z_{11} = \frac{# − #}{#} = #", value, subtracted, scale, z)
    else:
        yield formula("z_{11} = # − # = #", value, subtracted, z)
    if model.n_samples <= MAX_PRINTED_ROWS and model.n_features <= MAX_PRINTED_COLUMNS:
        yield Text(
            say(
                "textbook.z-table.standardized" if model.is_standardized else "textbook.z-table.other",
                table="standardized",
            )
        )
        yield data.standardized_table(study)


def _matrix(study: Study, profile: ReportProfile) -> SectionContent:
    symbol = _matrix_symbol(study)
    if not (study.model.options.from_matrix or study.model.ordinal):
        yield Text(phrase_builder(study)("textbook.correlation" if symbol == "R" else "textbook.covariance"))
        weight = "w_i" if study.model.schema.side.get("weights") else ""
        yield formula(
            rf"{symbol.lower()}_{{jk}} = \frac{{1}}{{{_divisor(study)}}} \sum{{i=1}}{{n}}{{{weight} z_{{ij}} z_{{ik}}}}"
        )
    yield from suitability.write_suitability(study, profile)


def _eigensystem(study: Study, profile: ReportProfile) -> SectionContent:
    say, values, symbol = phrase_builder(study), study.model.eigenvalues, _matrix_symbol(study)
    yield Text(say("textbook.eigensystem", symbol=symbol))
    yield formula(f"det({symbol} − λI) = 0, {symbol} a_i = λ_i a_i, a_i^T a_i = 1")
    yield Text(say("textbook.eigenvalues"))
    terms = [
        math("λ_# = #,", str(number), float(value)) for number, value in enumerate(values[:MAX_QUOTED_EIGENVALUES], 1)
    ]
    last = "…" if len(values) > MAX_QUOTED_EIGENVALUES else math("λ_# = #", str(len(values)), float(values[-1]))
    yield Formula((*terms[: len(values) - 1], last))
    if profile.tabulates_indicators:
        yield Text(say("textbook.eigenvectors", table="eigenvectors", count=study.model.n_components))
        yield replace(components.eigenvectors_table(study), note="")


def _contribution(study: Study) -> SectionContent:
    say, values = phrase_builder(study), study.model.eigenvalues
    yield Text(say("textbook.contribution"))
    yield formula(r"b_i = \frac{λ_i}{λ_1 + … + λ_p}, c_m = b_1 + … + b_m")
    yield Text(say("textbook.first-contribution"))
    yield formula(
        r"b_1 = \frac{#}{#} = #", float(values[0]), float(np.sum(values)), float(study.model.contributions[0])
    )
    yield Text(say("textbook.contributions", table="variance"), *variance.describe_scree(study))
    yield variance.leading_eigenvalues_table(study)
    yield scree_chart(study)


def _choose(study: Study, profile: ReportProfile) -> SectionContent:
    yield Text(*variance.describe_choice(study))
    if profile.has_equations and not study.model.is_rotated:
        yield from scores.write_equations(study)


def _interpret(study: Study, profile: ReportProfile) -> SectionContent:
    yield Text(phrase_builder(study)("textbook.loadings"))
    yield formula(
        r"l_{ji} = a_{ji} \sqrt{λ_i}"
        if study.model.is_standardized
        else r"l_{ji} = \frac{a_{ji} \sqrt{λ_i}}{\sqrt{s_{jj}}}"
    )
    yield from interpretation.write_components(study, profile)
    if profile.has_equations and study.model.is_rotated:
        yield from scores.write_equations(study)
