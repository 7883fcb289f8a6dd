"""These are the messages about fitting and about model files."""

from pcacli.i18n import add_phrases

add_phrases(
    {
        "progress.imputing": ("Filling gaps", "正在填补缺失值"),
        "progress.clustering": ("Clustering", "正在聚类"),
        "progress.validating": ("Cross-validating", "正在交叉验证"),
        "progress.resampling": ("Resampling", "正在重抽样"),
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
            "--best: every value of {name} is at the best value or inside the interval, so the column cannot tell the rows apart. Narrow the interval, or leave the column out.",
            "--best：{name} 的所有取值都是最优的，无法区分样品。请缩小区间，或排除该列。",
        ),
        "keep-too-many": (
            "-k {count} is too many: {rows} rows of {indicators} indicators give at most {most} components.",
            "-k {count} 过大：{rows} 个样品、{indicators} 个指标最多只有 {most} 个主成分。",
        ),
        "too-wide-for-all": (
            "With more than {most} indicators and fewer rows, -k all would only add components with no variance. Use -k econ.",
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
        "too-many-gaps": (
            "{file}: gaps would drop {count} of the {rows} rows. They are in {columns}. Leave those columns out with --except, or fill the gaps with --missing mean, zero or iterative.",
            "{file}：缺失值会使 {rows} 行中的 {count} 行被删除。缺失位于：{columns}。请用 --except 排除这些列，或用 --missing mean、zero、iterative 填补。",
        ),
        "too-big-both-ways": (
            "{file} has more than {most:,} indicators and also more than {most:,} rows, which is too large. Choose fewer with --cols or --rows.",
            "{file} 的指标数和行数同时超过了 {most:,} 的上限。请用 --cols 或 --rows 减少。",
        ),
        "too-small": (
            "{file}: {column} varies by less than 1e-140, which is too small to compute with. Multiply the column by a large number.",
            "{file}：{column} 列的变化幅度小于 1e-140，平方会下溢。请换算该列的单位。",
        ),
        "negative-weight": (
            "{file}: the weight in {cell} ({column}) is negative. Correct it, or leave the row out with --except-rows.",
            "{file}：{cell}（{column}）的权重为负。请更正，或用 --except-rows 排除该行。",
        ),
        "too-few-targets": (
            "{file}: fewer than 3 usable rows have a value of {column}, which is too few for a regression.",
            "{file}：{column} 有值的可用行少于 3 行，无法回归。",
        ),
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
        "matrix-standardized": (
            "The matrix holds covariances, which were turned into correlations; --covariance analyses it as it is.",
            "给出的是协方差矩阵，已转换为相关系数矩阵；--covariance 可直接分析它。",
        ),
        "best-conflicts": (
            "--best and {option} cannot both be used on {name} here. --best can be combined only with --log or --log1p, and the best value must then have a logarithm.",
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
            "{file}: {cell} in {column} is negative, as read or after an earlier step, so {option} cannot be applied to it. Remove the column from {option}, or leave the row out with --except-rows.",
            "{file}：{column} 列的 {cell} 为负（原值或经此前的变换），{option} 无法处理。请从 {option} 中去掉该列，或用 --except-rows 排除该行。",
        ),
        "negative-part": (
            "{file}: {cell} in {column} is negative, but --normalize {how} needs amounts of zero or more. --normalize snv accepts negative values. If the number is a code for a missing value, give it with --na.",
            "{file}：{column} 列的 {cell} 为负，而 --normalize {how} 要求各成分不小于零。--normalize snv 允许负值；若它是缺失值代码，请用 --na 指明。",
        ),
        "row-of-zeros": (
            "{file}: the row of {cell} holds only zeros, so --normalize {how} cannot divide by its sum. Leave it out with --except-rows, or give --log1p instead.",
            "{file}：{cell} 所在的行全为零，--normalize {how} 无法处理。请用 --except-rows 排除该行，或改用 --log1p。",
        ),
        "flat-row": (
            "{file}: the row of {cell} has the same value in every column, so --normalize {how} cannot divide by its standard deviation. Leave it out with --except-rows, or give --normalize sum.",
            "{file}：{cell} 所在的行各值相同，标准差为零，--normalize {how} 无法处理。请用 --except-rows 排除该行，或改用 --normalize sum。",
        ),
        "needs-time": (
            "{file}: {option} needs to know the order of the rows in time, but no column of periods was found. Name that column with --time.",
            "{file}：{option} 需要知道各行的时间先后，但未能识别时期列。请用 --time 指定。",
        ),
        "no-period": (
            "{file}: {cell} in {column} holds “{text}”, which is not a period, so {option} cannot place its row in time. Correct it, or leave the row out with --except-rows.",
            "{file}：{column} 列的 {cell} 是“{text}”，不是时期，{option} 无法确定该行的先后。请更正，或用 --except-rows 排除该行。",
        ),
        "period-twice": (
            "{file}: {cell} in {column} repeats the period {text}, so {option} cannot tell which row comes first. Name the columns that tell the units apart with --label.",
            "{file}：{column} 列的 {cell} 重复出现了 {text}，{option} 无法确定先后。请用 --label 指定区分各个体的列。",
        ),
        "too-large-to-order": (
            "{file}: {option} holds every row in memory, and takes at most {most:,} cells. Choose fewer with --cols or --where.",
            "{file}：{option} 需同时载入全部数据，最多 {most:,} 个单元格。请用 --cols 或 --where 减少。",
        ),
        "first-periods": (
            "--diff gives no scores for the first period, because nothing comes before it ({count:row|rows}).",
            "首期没有上一期可供 --diff 比较，因此没有得分（{count} 行）。",
        ),
        "skipped-periods": (
            "Periods are missing from the table, so {count:change spans|changes span} a longer time than the others do. To leave such a change out, add the missing period as a row with no values.",
            "表中缺少部分时期，因此有 {count} 行差分跨越的时间比其他行更长。若要排除这些差分，请把缺少的时期补为数值留空的行。",
        ),
        "shared-trend": (
            "Most indicators ({count} of {total}) drift over time, which makes them correlate even if they are unrelated. Add --diff to analyse their changes; for prices, also name them in --log to get returns.",
            "{total} 个指标中有 {count} 个随时间漂移，即使互不相关也会显得相关。加上 --diff 可改为分析变化量；若是价格，再用 --log 指定这些列即得收益率。",
        ),
        "prepared.diff": ("Δ{name}", "Δ{name}"),
        "step.diff": (
            "Each value was replaced by its change from the previous period in the table{within}{returns}. The first period has no change, and is left out.{longer}",
            "{within}对各指标作一阶差分，即以本期值减去上期值{returns}。首期没有差分值，不参与分析。{longer}",
        ),
        "step.diff-returns": (
            ", and the change in a logarithm is a return, or rate of growth",
            "，对数的差分即对数收益率（增长率）",
        ),
        "too-many-levels": (
            "{file}: {column} has more than {most} different values, too many for --categorical. Leave it out, or merge its levels.",
            "{file}：{column} 的取值多于 {most} 种，不适合用于 --categorical。请去掉该列，或合并其类别。",
        ),
        "one-level": (
            "{file}: {column} has fewer than two levels among the usable rows, so it cannot tell them apart. Remove it from --categorical.",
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
        "model-has-unknown-part": (
            "{file} uses “{name}”, which this pcacli does not know. Upgrade pcacli.",
            "{file} 使用了当前 pcacli 不支持的“{name}”。请升级 pcacli。",
        ),
        "matrix-impossible": (
            "{file}: no data could give this matrix. It has the eigenvalue {value:.4g}, which is too negative to be caused by rounding. Check its entries and signs.",
            "{file}：任何数据都得不到这个矩阵，其特征值 {value:.4g} 为负且无法用舍入解释。请核对各元素及其符号。",
        ),
        "matrix-rounded": (
            "The matrix's rounding gives it the eigenvalue {value:.2g}, which was taken as zero.",
            "矩阵元素的舍入导致出现特征值 {value:.2g}，已按零处理。",
        ),
        "among-them": ("among them {rows}", "包括{rows}"),
        "fill-unsettled": (
            "The filled values were still changing after {count} rounds with {rank} components. Give a smaller count to -k, because fewer components converge sooner.",
            "用 {rank} 个主成分迭代 {count} 次后，填补值仍未稳定。主成分越少越易收敛，可用 -k 指定个数。",
        ),
        "prepared.best": ("{name} (closeness to best)", "{name}（接近最优）"),
        "questionnaire-assumed": (
            "This is a questionnaire, so the report uses {options}. To change that, give your own -k or --rotate.",
            "这是一份问卷，因此报告采用 {options}。如需更改，请自行给出 -k 或 --rotate。",
        ),
        "questionnaire-option": (
            "This is a questionnaire. Add --as questionnaire to find its scales, by parallel analysis and a varimax rotation.",
            "这是一份问卷。加上 --as questionnaire，可用平行分析和最大方差法旋转找出各维度。",
        ),
        "too-many-unfilled": (
            "{file}: {count} of the {rows} rows lack too many values to be filled. The gaps are in {columns}. Leave the emptiest of those columns out with --except.",
            "{file}：{rows} 行中有 {count} 行缺失过多，无法填补。缺失位于：{columns}。请用 --except 排除其中缺失最多的列。",
        ),
        "not-ordinal": (
            "{file}: {names:and} {count:~has|have} more than {most} different values, but --polychoric is for ordered answers with a few values each. Leave {count:~it|them} out with --except, or remove --polychoric.",
            "{file}：{names:and}的取值多于 {most} 种，而 --polychoric 只适用于取值不多的有序选项。请用 --except 排除，或去掉 --polychoric。",
        ),
        "polychoric-too-wide": (
            "{file} has {count} indicators, and --polychoric takes at most {most}. Choose fewer with --cols.",
            "{file} 有 {count} 个指标，而 --polychoric 最多支持 {most} 个。请用 --cols 减少。",
        ),
        "polychoric-needs-rows": (
            "{file}: --polychoric needs more rows than indicators, but there are {rows} usable rows and {count} indicators. Remove --polychoric, or choose fewer with --cols.",
            "{file}：--polychoric 要求样品数多于指标数，而可用的样品有 {rows} 个、指标有 {count} 个。请去掉 --polychoric，或用 --cols 减少指标。",
        ),
        "polychoric-smoothed": (
            "The polychoric matrix was not positive definite, so it was smoothed, and KMO and Bartlett's test are not given. The usual causes are few rows, rare answers or items that nearly repeat each other.",
            "多分格相关矩阵不是正定矩阵，已作平滑处理，因而不给出 KMO 和 Bartlett 检验。常见原因是样品太少、某些选项很少有人选，或题项近乎重复。",
        ),
        "matrix.polychoric": ("polychoric correlation matrix", "多分格相关矩阵"),
        "method.polychoric": (
            "The values are ordered categories, so their correlations are polychoric (tetrachoric for two categories), estimated in two steps with no continuity correction (Olsson, 1979). Scores are computed from the standardized observed values.",
            "各指标为有序分类变量，故采用多分格相关系数（二分类时即四分相关系数），以两步法估计，不作连续性校正（Olsson，1979）。主成分得分由标准化后的观测值计算。",
        ),
        "method.polychoric-smoothed": (
            "The matrix was not positive definite, so it was smoothed by setting its negative eigenvalues to zero.",
            "该矩阵不是正定矩阵，故将其负特征值置为零，作平滑处理。",
        ),
        "method.polychoric-bartlett": (
            "KMO is that of the polychoric correlations, and Bartlett's test uses the Pearson correlations.",
            "KMO 由多分格相关系数计算，Bartlett 球形检验则采用 Pearson 相关系数。",
        ),
        "singular.smoothed": ("the polychoric matrix had to be smoothed", "多分格相关矩阵经过了平滑处理"),
        "step.diff-longer": (
            " As periods are missing from the table, {count:change spans|changes span} a longer time than the others.",
            "因表中缺少部分时期，有 {count} 个差分跨越的时间比其余的更长。",
        ),
        "step.within-units": (", within each unit", "在各对象内部"),
        "step.clr-zeros": (
            ", after {count:zero|zeros} had been replaced by 0.65 of the least positive value in the same column",
            "先将 {count} 个零值替换为相应成分最小正值的 0.65 倍，再",
        ),
        "step.all": ("all the indicators", "全部指标"),
        "step.levels": ("{name} ({count} levels)", "{name}（{count} 个水平）"),
        "span": ("{low:g} to {high:g}", "{low:g}～{high:g}"),
        "prepared.sum": ("{name} (share)", "{name}（占比）"),
        "prepared.snv": ("SNV({name})", "SNV({name})"),
        "prepared.clr": ("clr({name})", "clr({name})"),
        "prepared.log": ("ln({name})", "ln({name})"),
        "prepared.log1p": ("ln(1 + {name})", "ln(1 + {name})"),
        "prepared.reverse": ("{name} (reversed)", "{name}（反向计分）"),
        "prepared.negative": ("{name} (reversed)", "{name}（逆向）"),
    }
)
