"""What was read, and the indicators before any component is formed."""

from dataclasses import replace
from pathlib import PurePath

import numpy as np

from pcacli.analyses import variance
from pcacli.analyses.common import naming
from pcacli.analyses.common.analysis import NEEDS_ROWS, Analysis, requires
from pcacli.analyses.common.tables import column, indicator_columns, indicator_rows, row_table, simple_table
from pcacli.blocks import Style, Table, Text
from pcacli.i18n import Listing, Message, add_phrases, phrase
from pcacli.model.study import Study

ANALYSIS = Analysis()


MAX_NAMED = 20

_SCALED_TITLES = {"standardized": "table.standardized", "centred": "table.z.centred", "pareto": "table.z.pareto"}
_REBUILT_NOTES = {"sum": "note.rebuilt.sum", "clr": "note.rebuilt.sum", "snv": "note.rebuilt.snv"}


@ANALYSIS.table("summary")
def summary_table(study: Study) -> Table:
    model = study.model
    read = used = model.n_samples
    if study.dataset:
        read, used = study.data.rows, study.n_scored
    elif model.description:
        read = model.description.rows_read
    counts = {
        "column.rows_read": read,
        "column.rows_used": used,
        "column.indicators": model.n_features,
        "column.components": model.n_components,
    }
    table = simple_table("table.summary", *((column(key, "count"), count) for key, count in counts.items()))
    return replace(table, title="", prose=[Text(_describe_input(study)), Text(_describe_kept(study))])


def _describe_kept(study: Study) -> Message:
    model = study.model
    matrix, reason = variance.matrix_name(model), variance.rule_name(study)
    return phrase(
        "variance.kept", count=model.n_components, share=float(model.shares.sum()), reason=reason, matrix=matrix
    )


def _describe_input(study: Study) -> Message:
    model, file, names = study.model, PurePath(study.name).name, naming.mentions(study)
    named = Listing(names) if len(names) <= MAX_NAMED else phrase("from-to", first=names[0], last=names[-1])
    details = {"rows": model.n_samples, "count": model.n_features, "names": named}
    if not study.dataset:
        return phrase("read.matrix" if model.options.from_matrix else "read.model", file=file, **details)
    files = len(study.data.inputs)
    source = phrase("place.files", file=file, count=files) if files > 1 else study.data.place(0)
    if study.has_new_rows:
        return phrase("read.new", place=source, new=study.n_rows, **details)
    return phrase(
        "read.some" if model.n_samples < study.data.rows else "read.all", place=source, read=study.data.rows, **details
    )


@ANALYSIS.table("describe", requires("table-needs-rows", lambda study: study.model.description))
def describe_table(study: Study, keyed: bool = False, unturned: bool = False) -> Table:
    """Describe the observed values. `keyed` adds their symbols, and `unturned` undoes --negative."""
    model, described = study.model, study.model.description
    assert described
    missing = np.pad(described.missing[model.preparation.sources], (0, model.preparation.levels))
    gaps = column("column.missing", "count")._replace(only="" if missing.any() else "machines")
    signs = model.preparation.signs if unturned else 1
    observed = model.column_summary
    low, high = np.sort([signs * observed.low, signs * observed.high], axis=0)
    measures = {"column.mean": signs * observed.mean, "column.sd": observed.sd, "column.min": low, "column.max": high}
    filled = [(column(key, "measure"), values) for key, values in measures.items()]
    table = simple_table(
        "table.describe",
        *indicator_rows(study, keyed, naming.unprepared(study) if unturned else ()),
        (gaps, missing),
        *filled,
    )
    if missing.any() and model.n_samples < described.rows_read:
        return replace(table, note=phrase("note.gaps-of-all-rows", read=described.rows_read, used=model.n_samples))
    return table


@ANALYSIS.table("standardized", NEEDS_ROWS)
def standardized_table(study: Study) -> Table:
    style: Style = "number" if study.model.is_standardized else "measure"
    title = phrase(_SCALED_TITLES[study.model.scaling])
    return row_table(study, "table.standardized", indicator_columns(study, style), lambda rows: rows.z.T, title=title)


@ANALYSIS.table("reconstruction", NEEDS_ROWS)
def reconstruction_table(study: Study) -> Table:
    model = study.model
    named = zip(
        indicator_columns(study, "measure", naming.unprepared(study)), model.preparation.undone_names, strict=True
    )
    columns = [heading if heading.id == name else heading._replace(id=name, title=name) for heading, name in named]
    note = phrase(_REBUILT_NOTES[model.options.normalize]) if model.options.normalize else ""
    return row_table(study, "table.reconstruction", columns, lambda rows: model.rebuild(rows.scores).T, note=note)


add_phrases(
    {
        "table.standardized": ("Standardized data", "标准化数据"),
        "table.z.centred": ("Centred data", "中心化数据"),
        "table.z.pareto": ("Pareto-scaled data", "帕累托标度数据"),
        "note.rebuilt.sum": ("The values are shares of each row's sum.", "数值为占各样品总和的比例。"),
        "note.rebuilt.snv": ("The values are each row's standard normal variates.", "数值为各样品的标准正态变量。"),
        "column.rows_read": ("Rows read", "读取行数"),
        "column.rows_used": ("Rows used", "使用行数"),
        "column.indicators": ("Indicators", "指标数"),
        "table.summary": ("Summary", "概要"),
        "variance.kept": (
            "From the {matrix}, {count:words} {count:~component is|components are} kept, with {share:.1%} of the variance ({reason}).",
            "由{matrix}提取{count:words}个主成分，累计方差贡献率为 {share:.1%}（{reason}）。",
        ),
        "from-to": ("{first}, …, {last}", "{first}、……、{last}"),
        "read.matrix": (
            "The analysis of {file} starts from the matrix of {count} indicators over {rows} rows, namely {names}.",
            "{file} 的分析从矩阵出发，对应 {rows} 个样品、{count} 个指标：{names}。",
        ),
        "read.model": (
            "The model {file} was fitted to {rows} rows of {count} indicators, namely {names}.",
            "模型 {file} 由 {rows} 个样品拟合，共 {count} 个指标：{names}。",
        ),
        "place.files": ("{count} files, beginning with {file}", "{file} 等 {count} 个文件"),
        "read.new": (
            "{new:new row|new rows} from {place}, set against a model fitted to {rows} rows of {count} indicators, namely {names}.",
            "将 {place} 的 {new} 个新样品代入模型。该模型由 {rows} 个样品拟合，共 {count} 个指标：{names}。",
        ),
        "read.some": (
            "The data is {place}: {rows} usable rows out of {read}, of {count} indicators, namely {names}.",
            "数据来自 {place}，{read} 个样品中有 {rows} 个可用，共 {count} 个指标：{names}。",
        ),
        "read.all": (
            "The data is {place}: {rows} rows of {count} indicators, namely {names}.",
            "数据来自 {place}，共 {rows} 个样品、{count} 个指标：{names}。",
        ),
        "column.min": ("Minimum", "最小值"),
        "column.max": ("Maximum", "最大值"),
        "table.describe": ("Descriptive statistics", "描述统计"),
        "note.gaps-of-all-rows": (
            "Missing values are counted over all {read:,} rows, and the rest over the {used:,} analysed.",
            "缺失数按全部 {read} 行统计，其余各列按实际分析的 {used} 行计算。",
        ),
        "table.reconstruction": ("Data rebuilt from the kept components", "由主成分重构的数据"),
    }
)
