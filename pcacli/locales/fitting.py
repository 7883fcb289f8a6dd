"""Errors and notices about fitting and models."""

PHRASES = {
    "one-matrix": ("--from-matrix takes one file.", "--from-matrix 只接受一个文件。"),
    "bad-best": (
        "--best cannot be “{value}”. Give COLUMN=VALUE or COLUMN=LOW:HIGH.",
        "--best 不能是“{value}”。格式为 列=值 或 列=下限:上限。",
    ),
    "best-backwards": (
        "--best {value}: the interval's low end is above its high end. Swap them.",
        "--best {value}：区间下限大于上限。请交换两者。",
    ),
    "best-everywhere": (
        "--best: every value of {name} is at the best value or inside the interval, so it tells no rows apart. Narrow the interval, or leave the column out.",
        "--best：{name} 的所有取值都是最优的，无法区分样品。请缩小区间，或排除该列。",
    ),
    "best-conflicts": (
        "--best on {name} cannot go with --negative, or with --log unless the best value is above zero.",
        "{name} 的 --best 不能与 --negative 同用；与 --log 同用时最优值必须大于零。",
    ),
    "keep-too-many": (
        "-k {count} is too many: {rows} rows of {indicators} indicators give at most {most} components.",
        "-k {count} 过大：{rows} 个样品、{indicators} 个指标最多只有 {most} 个主成分。",
    ),
    "too-wide-for-all": (
        "With more than {most} indicators and fewer rows, -k all would add only null components. Use -k econ.",
        "指标多于 {most} 个且多于样品数时，-k all 只会增加零方差成分。请使用 -k econ。",
    ),
    "orient-too-many": (
        "--orient names {count} indicators, but {kept:component is|components are} kept. Name fewer, or raise -k.",
        "--orient 指定了 {count} 个指标，但只保留了 {kept} 个主成分。请减少指标或增大 -k。",
    ),
    "rotate-null": (
        "Only {rank:component has|components have} any variance, and the others cannot be rotated. Give -k {rank} or less.",
        "只有 {rank} 个主成分的方差不为零，其余无法旋转。请使用不大于 {rank} 的 -k。",
    ),
    "too-many-clusters": (
        "--clusters {count} is too many: {rows} rows allow at most {most} clusters.",
        "--clusters {count} 过大：{rows} 个样品最多分为 {most} 类。",
    ),
    "bootstrap-too-large": (
        "With this many indicators and components, --bootstrap can hold at most {most} resamples. Lower it, or -k.",
        "指标和主成分较多，--bootstrap 最多只能是 {most}。请减小它或 -k。",
    ),
    "unknown-table": (
        "There is no table “{name}”. The tables are {tables}.",
        "没有名为“{name}”的表。可用的表：{tables}。",
    ),
    "table-needs-option": ("The table {table} needs a fit with {option}.", "表 {table} 需要在拟合时使用 {option}。"),
    "table-needs-rows": (
        "The table {table} needs rows of data, which a model or a matrix does not hold. Give the data too.",
        "表 {table} 需要数据行，而模型或矩阵中没有。请同时给出数据文件。",
    ),
    "table-needs-fitted-rows": (
        "The table {table} needs the rows that were fitted. Ask for it with `pcacli fit`.",
        "表 {table} 需要拟合时的数据行。请在 `pcacli fit` 中使用。",
    ),
    "table-too-wide": (
        "The table {table} is given for at most {most} indicators, and from a saved model for at most 200. Choose fewer with --cols.",
        "表 {table} 最多支持 {most} 个指标（已保存的模型为 200 个）。请用 --cols 减少指标。",
    ),
    # The data
    "too-few-rows": (
        "{file}: a PCA needs at least 2 rows of data, and this has {count}. If the samples are in columns, give --transpose.",
        "{file}：主成分分析至少需要 2 行数据，而此处只有 {count} 行。若样品按列排列，请使用 --transpose。",
    ),
    "too-few-indicators": (
        "{file}: a PCA needs at least 2 numeric columns that vary, and {count:was|were} chosen from {columns}. Check --cols; `pcacli inspect` shows how the file is read.",
        "{file}：主成分分析至少需要 2 个非常数的数值列，而只选出了 {count} 个（{columns}）。请检查 --cols；`pcacli inspect` 可显示文件的读取方式。",
    ),
    "too-many-gaps": (
        "{file}: gaps would drop {count} of the {rows} rows. They are in {columns}. Leave those columns out with --except, or fill the gaps with --missing mean, zero or iterative.",
        "{file}：缺失值会使 {rows} 行中的 {count} 行被删除。缺失位于：{columns}。请用 --except 排除这些列，或用 --missing mean、zero、iterative 填补。",
    ),
    "too-big-both-ways": (
        "{file} has more than the limit of {most:,} indicators and of rows at once. Choose fewer with --cols or --rows.",
        "{file} 的指标数和行数同时超过了 {most:,} 的上限。请用 --cols 或 --rows 减少。",
    ),
    "too-small": (
        "{file}: {column} varies by less than 1e-140, too small to square. Rescale the column.",
        "{file}：{column} 列的变化幅度小于 1e-140，平方会下溢。请换算该列的单位。",
    ),
    "log-not-positive": (
        "{file}: {cell} in {column} is zero or less (or a gap filled with zero), and has no logarithm. Take the column out of --log, or the row out with --except-rows.",
        "{file}：{column} 列的 {cell} 不大于零（或是以零填补的缺失值），无法取对数。请从 --log 中去掉该列，或用 --except-rows 排除该行。",
    ),
    "negative-weight": (
        "{file}: the weight in {cell} ({column}) is negative. Correct it, or leave the row out with --except-rows.",
        "{file}：{cell}（{column}）的权重为负。请更正，或用 --except-rows 排除该行。",
    ),
    "too-few-targets": (
        "{file}: fewer than 3 usable rows have a value of {column}, too few for a regression.",
        "{file}：{column} 有值的可用行少于 3 行，无法回归。",
    ),
    "matrix-impossible": (
        "{file}: no data could give this matrix; it has the eigenvalue {value}, more negative than rounding explains. Check its entries and signs.",
        "{file}：任何数据都得不到这个矩阵，其特征值 {value} 为负且无法用舍入解释。请核对各元素及其符号。",
    ),
    "not-scores": (
        "Scores must be numbers, with one column for each of {names}.",
        "得分必须是数值，且 {names} 各占一列。",
    ),
    # Models
    "not-a-model": (
        "{file} is not a pcacli model. The model comes first, and `pcacli fit DATA --save MODEL` makes one.",
        "{file} 不是 pcacli 模型。模型应写在最前面，可用 `pcacli fit 数据 --save 模型` 生成。",
    ),
    "model-damaged": (
        "{file}: the model is cut short or has been edited ({reason}). Fit and save it again.",
        "{file}：模型不完整或被改动过（{reason}）。请重新拟合并保存。",
    ),
    "model-too-new": (
        "{file} has model format version {version}, and this pcacli reads up to {known}. Upgrade pcacli.",
        "{file} 的模型格式版本是 {version}，当前的 pcacli 只支持到 {known}。请升级 pcacli。",
    ),
    "matrix-model": (
        "{file} was fitted to a matrix, so it has no means with which to score new rows. Fit the raw data instead.",
        "{file} 是由矩阵拟合的，没有均值，无法计算新样品的得分。请改用原始数据拟合。",
    ),
    # Notices
    "rows-dropped": (
        "Left out {count:row that has|rows that have} gaps or no weight ({rows}). -t dropped lists them; --missing fills gaps instead.",
        "已排除 {count} 个有缺失值或权重为零的行（{rows}）。-t dropped 可列出它们；--missing 可改为填补。",
    ),
    "rows-unscored": (
        "{count:row has|rows have} gaps, and so no scores ({rows}).",
        "{count} 行有缺失值，因此没有得分（{rows}）。",
    ),
    "gaps-filled": ("Filled {count:gap|gaps} with {how}, in {columns}.", "已用{how}填补 {count} 个缺失值：{columns}。"),
    "fill.mean": ("the column's mean", "列均值"),
    "fill.zero": ("zero", "零"),
    "fill.iterative": ("regularised PCA estimates", "正则化主成分估计值"),
    "fill-unsettled": (
        "The filled values were still moving after {count} rounds. Columns with many gaps are the usual cause.",
        "迭代 {count} 次后填补值仍未稳定，通常是某些列缺失过多所致。",
    ),
    "matrix-rounded": (
        "The matrix's rounding gives it the eigenvalue {value}, which was taken as zero.",
        "矩阵元素的舍入导致出现特征值 {value}，已按零处理。",
    ),
    "matrix-standardized": (
        "The matrix holds covariances, which were turned into correlations; --covariance analyses it as it is.",
        "给出的是协方差矩阵，已转换为相关系数矩阵；--covariance 可直接分析它。",
    ),
    "nothing-to-rotate": (
        "One component is kept, so nothing was rotated; -k 2 keeps two.",
        "只保留了一个主成分，因此未旋转；-k 2 可保留两个。",
    ),
    "fewer-clusters": ("Rows are tied, so there are only {count} clusters.", "部分样品完全相同，只能分为 {count} 类。"),
    "no-target": (
        "{count:row has|rows have} no {column}. Such rows take no part in the regression, and still get predictions.",
        "{count} 行没有 {column} 的值，不参与回归，但仍给出预测值。",
    ),
    "singular": (
        "KMO and Bartlett's test are undefined, because these indicators follow exactly from one another: {names}. Leave one out with --except.",
        "KMO 和巴特利特检验无定义，因为以下指标之间存在精确的线性关系：{names}。请用 --except 排除其中之一。",
    ),
    "singular-by-rows": (
        "KMO and Bartlett's test are undefined, because {rows} rows are too few for {count} indicators.",
        "KMO 和巴特利特检验无定义，因为 {rows} 个样品对 {count} 个指标来说太少。",
    ),
    "wide-tables-left-out": (
        "With more than {most} indicators, the tables eigenvectors, loadings and equations come only when -t names them.",
        "指标多于 {most} 个时，eigenvectors、loadings、equations 表需用 -t 指定才会输出。",
    ),
    "long-tables-left-out": (
        "The data is large, so these tables come only when -t names them: {tables}.",
        "数据量较大，以下各表需用 -t 指定才会输出：{tables}。",
    ),
    "no-rank-groups": (
        "The new data has no column {column}, so its rows are ranked all together.",
        "新数据中没有 {column} 列，因此全部样品一起排名。",
    ),
    "no-rank-intervals": (
        "Ranks get intervals only while rows × resamples is at most {most:,}. Lower --bootstrap.",
        "只有当 行数×重抽样次数 不超过 {most:,} 时才给出排名区间。请减小 --bootstrap。",
    ),
    # Advice
    "dominant-indicator": (
        "{name} holds {share} of all the variance, so under --covariance PC1 is little else. If the units differ, use --correlation.",
        "{name} 占总方差的 {share}，在 --covariance 下 PC1 几乎只反映它。若各指标量纲不同，请使用 --correlation。",
    ),
    "close-eigenvalues": (
        "The eigenvalues of {pairs} are so close that other data could mix or swap these components. Keep and read each pair together.",
        "{pairs} 的特征值非常接近，换一批数据这些主成分可能混合或互换。宜成对保留、一并解释。",
    ),
    "few-rows": (
        "{rows} rows are very few for {count} indicators, so the loadings may not hold in other data.",
        "{rows} 个样品对 {count} 个指标来说很少，载荷在其他数据上未必成立。",
    ),
    "row-drives": (
        "{label} (row {row}) alone gives {share} of the variance of {component}. Check it, and compare the fit without it (--except-rows).",
        "{label}（第 {row} 行）一个样品就贡献了 {component} 方差的 {share}。请核对该行，并与排除它（--except-rows）后的结果比较。",
    ),
    "skewed": (
        "Very skewed, so that a few rows weigh heavily: {names}. For positive values, --log may help.",
        "以下指标偏度很大，少数样品影响过重：{names}。若取值为正，可考虑 --log。",
    ),
    "lowers-rank": (
        "These indicators have negative coefficients, so more of them lowers the rank: {names}.",
        "以下指标的系数为负，即其值越大排名越靠后：{names}。",
    ),
    "direction-lost": (
        "Despite --negative or --best, a better value of {names} lowers the rank, because its coefficient is negative.",
        "尽管使用了 --negative 或 --best，{names} 的系数仍为负，即其值越优排名越靠后。",
    ),
    "sign-arbitrary": (
        "The sign of {component} is nearly arbitrary, and a small change in the data could flip it. That would change {changed} of {total} ranks, and move {label} from {before} to {after}. --orient settles it.",
        "{component} 的符号近乎任意，数据稍有变动就可能反号。反号后 {total} 个排名中有 {changed} 个改变，{label} 将从第 {before} 名变为第 {after} 名。可用 --orient 确定符号。",
    ),
    "conventions-differ": (
        "Courses rank on unit-variance scores or on scores times √λ. Here {changed} of {total} ranks differ between the two ({label}: {before} or {after}); the table has both.",
        "教材中有的用单位方差得分排名，有的用乘以 √λ 的得分。此处 {total} 个排名中有 {changed} 个不同（{label}：第 {before} 名或第 {after} 名），表中两者均已列出。",
    ),
}
