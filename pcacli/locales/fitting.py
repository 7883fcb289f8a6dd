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
    "negative-weight": (
        "{file}: the weight in {cell} ({column}) is negative. Correct it, or leave the row out with --except-rows.",
        "{file}：{cell}（{column}）的权重为负。请更正，或用 --except-rows 排除该行。",
    ),
    "too-few-targets": (
        "{file}: fewer than 3 usable rows have a value of {column}, too few for a regression.",
        "{file}：{column} 有值的可用行少于 3 行，无法回归。",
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
        "Left out {count:row|rows} with {why} ({rows}). -t dropped lists them; --missing fills gaps instead.",
        "已排除 {count} 个{why}的行（{rows}）。-t dropped 可列出它们；--missing 可改为填补。",
    ),
    "rows-unscored": (
        "{count:row has|rows have} gaps, and so no scores ({rows}).",
        "{count} 行有缺失值，因此没有得分（{rows}）。",
    ),
    "gaps-filled": ("Filled {count:gap|gaps} with {how}, in {columns}.", "已用{how}填补 {count} 个缺失值：{columns}。"),
    "fill.mean": ("the column's mean", "列均值"),
    "fill.zero": ("zero", "零"),
    "fill.iterative": ("regularised PCA estimates", "正则化主成分估计值"),
    "matrix-standardized": (
        "The matrix holds covariances, which were turned into correlations; --covariance analyses it as it is.",
        "给出的是协方差矩阵，已转换为相关系数矩阵；--covariance 可直接分析它。",
    ),
    "nothing-to-rotate": (
        "One component is kept, so nothing was rotated; -k 2 keeps two.",
        "只保留了一个主成分，因此未旋转；-k 2 可保留两个。",
    ),
    "items-numbered": (
        "The items' names are long, so sentences and figures call them Q1 to Q{count}, in the sheet's order.",
        "题项的名称较长，文字和图中按表中的顺序记为 Q1～Q{count}。",
    ),
    "fewer-clusters": ("Rows are tied, so there are only {count} clusters.", "部分样品完全相同，只能分为 {count} 类。"),
    "no-target": (
        "{count:row has|rows have} no {column}. Such rows take no part in the regression, and still get predictions.",
        "{count} 行没有 {column} 的值，不参与回归，但仍给出预测值。",
    ),
    "wide-tables-left-out": (
        "With more than {most} indicators, the tables eigenvectors, loadings and equations come only when -t names them.",
        "指标多于 {most} 个时，eigenvectors、loadings、equations 表需用 -t 指定才会输出。",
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
    "close-eigenvalues": (
        "The eigenvalues of {pairs} are so close that other data could mix or swap these components. Keep and read each pair together.",
        "{pairs}的特征值非常接近，换一批数据这些主成分可能混合或互换。宜成对保留、一并解释。",
    ),
    "few-rows": (
        "{rows} rows are very few for {count} indicators, so the loadings may not hold in other data.",
        "{rows} 个样品对 {count} 个指标来说很少，载荷在其他数据上未必成立。",
    ),
    "lowers-rank": (
        "These indicators have negative coefficients, so more of them lowers the rank: {names}.",
        "以下指标的系数为负，即其值越大排名越靠后：{names}。",
    ),
    "direction-lost": (
        "Despite --negative or --best, a better value of {names} lowers the rank, because its coefficient is negative.",
        "尽管使用了 --negative 或 --best，{names} 的系数仍为负，即其值越优排名越靠后。",
    ),
    "best-conflicts": (
        "--best on {name} cannot go with {option} here. It goes only with a logarithm, and then the best value must have one.",
        "{name} 的 --best 在此不能与 {option} 同用。它只能与取对数同用，且最优值须可取对数。",
    ),
    "column-twice": (
        "{first} and {second} both name {name}. Keep it in one of them.",
        "{first} 和 {second} 都指定了 {name}，请只保留一个。",
    ),
    "log-of-zero": (
        "{file}: {cell} in {column} is zero (or a gap filled with zero), and has no logarithm. Give --log1p in place of --log, or leave the row out with --except-rows.",
        "{file}：{column} 列的 {cell} 为零（或是以零填补的缺失值），无法取对数。请改用 --log1p，或用 --except-rows 排除该行。",
    ),
    "log-of-negative": (
        "{file}: {cell} in {column} is negative, as read or after an earlier step, and {option} cannot take it. Take the column out of {option}, or the row out with --except-rows.",
        "{file}：{column} 列的 {cell} 为负（原值或经此前的变换），{option} 无法处理。请从 {option} 中去掉该列，或用 --except-rows 排除该行。",
    ),
    "negative-part": (
        "{file}: {cell} in {column} is negative, so it is no part of a whole, as --normalize {how} needs. --normalize snv takes negative values; --na marks a code as missing.",
        "{file}：{column} 列的 {cell} 为负，而 --normalize {how} 要求各成分不小于零。--normalize snv 允许负值；若它是缺失值代码，请用 --na 指明。",
    ),
    "row-of-zeros": (
        "{file}: the row of {cell} holds nothing but zeros, so --normalize {how} has no whole to divide. Leave it out with --except-rows, or give --log1p instead.",
        "{file}：{cell} 所在的行全为零，--normalize {how} 无法处理。请用 --except-rows 排除该行，或改用 --log1p。",
    ),
    "flat-row": (
        "{file}: the row of {cell} has one value throughout, so --normalize {how} has no spread to divide by. Leave it out with --except-rows, or give --normalize sum.",
        "{file}：{cell} 所在的行各值相同，标准差为零，--normalize {how} 无法处理。请用 --except-rows 排除该行，或改用 --normalize sum。",
    ),
    "interpolate-needs-time": (
        "{file}: --missing interpolate needs a column of periods, and none was found. Name it with --time.",
        "{file}：--missing interpolate 需要时期列，但未能识别。请用 --time 指定。",
    ),
    "no-period": (
        "{file}: {cell} in {column} holds “{text}”, which is no period, so --missing interpolate cannot place its row. Correct it, or leave the row out with --except-rows.",
        "{file}：{column} 列的 {cell} 是“{text}”，不是时期，--missing interpolate 无法确定该行的先后。请更正，或用 --except-rows 排除该行。",
    ),
    "period-twice": (
        "{file}: {cell} in {column} repeats the period {text}, so --missing interpolate cannot tell which row is meant. Name the columns that tell the units apart with --label.",
        "{file}：{column} 列的 {cell} 重复出现了 {text}，--missing interpolate 无法区分。请用 --label 指定区分各个体的列。",
    ),
    "too-large-to-interpolate": (
        "{file}: --missing interpolate holds every row at once, and takes at most {most:,} cells. Choose fewer with --cols or --where, or give --missing iterative.",
        "{file}：--missing interpolate 需同时载入全部数据，最多 {most:,} 个单元格。请用 --cols 或 --where 减少，或改用 --missing iterative。",
    ),
    "too-many-levels": (
        "{file}: {column} has more than {most} different values, too many for --categorical. Leave it out, or merge its levels.",
        "{file}：{column} 的取值多于 {most} 种，不适合用于 --categorical。请去掉该列，或合并其类别。",
    ),
    "one-level": (
        "{file}: {column} has fewer than two levels among the usable rows, so it tells none apart. Take it out of --categorical.",
        "{file}：{column} 在可用的行中少于两个类别，无法区分样品。请从 --categorical 中去掉该列。",
    ),
    "no-categories": (
        "{file} lacks some of the model's categorical columns: {names}.",
        "{file} 缺少模型所需的分类列：{names}。",
    ),
    "constant-target": (
        "{file}: {column} is the same in every usable row, so there is nothing to regress. Give another --target.",
        "{file}：{column} 在可用的行中取值相同，无法回归。请另选 --target。",
    ),
    "orient-not-in-top": (
        "--orient names {name}, which --top leaves out. Name another, or raise --top.",
        "--orient 指定的 {name} 已被 --top 排除。请另选指标，或增大 --top。",
    ),
    "too-many-names": (
        "--names gives {count} names, but {kept:component is|components are} kept. Give fewer, or raise -k.",
        "--names 给出了 {count} 个名称，但只保留了 {kept} 个主成分。请减少名称或增大 -k。",
    ),
    "table-needs-panel": (
        "The table {table} needs a panel, in which each unit has a row for each period. Name the unit with --label and the period with --time.",
        "表 {table} 需要面板数据，即每个个体每期一行。请用 --label 指定个体列，用 --time 指定时期列。",
    ),
    "test-takes-no-weights": (
        "The table {table} cannot take --weights, since its tests assume rows that count alike.",
        "表 {table} 的检验要求各样品等权，不能与 --weights 同用。",
    ),
    "groups-cannot-be-compared": (
        "The table {table} needs two or more groups, of which at least one has several rows. Check --group.",
        "表 {table} 需要至少两个组，且至少有一组包含多个样品。请检查 --group。",
    ),
    "no-scored-periods": (
        "{file}: no row has both scores and a period. Check --time.",
        "{file}：没有同时具备得分和时期的行。请检查 --time。",
    ),
    "panel-too-large": (
        "A table by period may have at most {most:,} cells. Choose fewer rows with --where.",
        "按时期列出的表最多 {most:,} 个单元格。请用 --where 减少行数。",
    ),
    "model-has-unknown-part": (
        "{file} uses “{name}”, which this pcacli does not know. Upgrade pcacli.",
        "{file} 使用了当前 pcacli 不支持的“{name}”。请升级 pcacli。",
    ),
    "matrix-impossible": (
        "{file}: no data could give this matrix; it has the eigenvalue {value:.4g}, more negative than rounding explains. Check its entries and signs.",
        "{file}：任何数据都得不到这个矩阵，其特征值 {value:.4g} 为负且无法用舍入解释。请核对各元素及其符号。",
    ),
    "matrix-rounded": (
        "The matrix's rounding gives it the eigenvalue {value:.2g}, which was taken as zero.",
        "矩阵元素的舍入导致出现特征值 {value:.2g}，已按零处理。",
    ),
    "among-them": ("among them {rows}", "包括{rows}"),
    "rows-unfilled": (
        "Left out {count:row|rows} that could not be filled, or that {count:~has|have} no weight ({rows}). -t dropped lists them.",
        "已排除 {count} 个无法填补或权重为零的行（{rows}）。-t dropped 可列出它们。",
    ),
    "unseen-levels": (
        "The model has not seen {levels}, so those rows have no scores.",
        "模型中没有 {levels}，相应的行没有得分。",
    ),
    "fill.interpolate": ("values interpolated in time", "按时间插值的结果"),
    "fill-unsettled": (
        "The filled values were still moving after {count} rounds with {rank} components. Fewer settle sooner: give a count to -k.",
        "用 {rank} 个主成分迭代 {count} 次后，填补值仍未稳定。主成分越少越易收敛，可用 -k 指定个数。",
    ),
    "rule-keeps-none": (
        "No component passes -k {rule}, so the data may have no structure to summarize. The first is kept all the same.",
        "没有主成分符合 -k {rule}，数据可能没有可概括的结构。仍保留了第一个。",
    ),
    "singular": (
        "KMO and Bartlett's test are undefined, because {reason}. Leave one out with --except.",
        "由于{reason}，KMO 和巴特利特检验无定义。请用 --except 排除其中之一。",
    ),
    "singular-as-it-must-be": (
        "KMO and Bartlett's test are undefined, because {reason}.",
        "由于{reason}，KMO 和巴特利特检验无定义。",
    ),
    "no-vif": (
        "VIF and ordinary least squares are undefined, because {reason}.",
        "由于{reason}，VIF 和普通最小二乘回归无定义。",
    ),
    "dominant-indicator": (
        "{name} holds {share:.1%} of all the variance, so PC1 is little else. If the units differ, standardize the indicators, as --correlation does.",
        "{name} 占总方差的 {share:.1%}，第一主成分几乎只反映它。若各指标量纲不同，请使用 --correlation 作标准化。",
    ),
    "row-drives": (
        "{name:capital} alone gives {share:.1%} of the variance of {component}. Check it, and compare the fit without it (--except-rows).",
        "仅{name}就贡献了{component}方差的 {share:.1%}。请核对该行，并与排除它（--except-rows）后的结果比较。",
    ),
    "skewed": (
        "Very skewed, so that a few rows weigh heavily: {names}.",
        "以下指标偏度很大，少数样品影响过重：{names}。",
    ),
    "skewed-positive": (
        "Very skewed, so that a few rows weigh heavily: {names}. --log may help.",
        "以下指标偏度很大，少数样品影响过重：{names}。可考虑 --log。",
    ),
    "skewed-with-zeros": (
        "Very skewed, so that a few rows weigh heavily: {names}. --log1p may help, and takes their zeros.",
        "以下指标偏度很大，少数样品影响过重：{names}。可考虑 --log1p，它允许零值。",
    ),
    "constant-sum": (
        "Every row has nearly the same sum, which forces false negative correlations on its parts. --normalize clr --covariance is the usual way to analyse a composition.",
        "各行之和几乎相同，这会造成虚假的负相关。成分数据通常用 --normalize clr --covariance 分析。",
    ),
    "sign-arbitrary": (
        "The sign of {component} is fragile: it flips in {rate:.0%} of resamples. That would change {changed} of {total} ranks, and move {label} from {before} to {after}. --orient settles it.",
        "{component}的符号不稳定，在 {rate:.0%} 的重抽样中反号。反号后 {total} 个排名中有 {changed} 个改变，{label}将从第 {before} 名变为第 {after} 名。可用 --orient 确定符号。",
    ),
    "conventions-differ": (
        "Courses rank on unit-variance scores or on scores times √λ. Here {changed} of {total} ranks differ between the two ({label}: {before} or {after}); -t ranking has both.",
        "教材中有的用单位方差得分排名，有的用乘以 √λ 的得分。此处 {total} 个排名中有 {changed} 个不同（{label}：第 {before} 名或第 {after} 名），-t ranking 可列出两者。",
    ),
}
