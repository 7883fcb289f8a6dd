"""The phrases about ranking."""

from pcacli.i18n import add_phrases

add_phrases(
    {
        "figure.ranking": ("Composite scores of the {rows}, in order of rank", "各{rows}综合得分排名"),
        "figure.mean-ranking": ("Mean composite scores of the {units}, in order of rank", "各{units}平均综合得分排名"),
        "figure.histogram": ("Distribution of the composite scores", "综合得分的分布"),
        "axis.mean-composite": ("Mean composite score", "平均综合得分"),
        "axis.count": ("Count", "频数"),
        "conclusion.ranking": (
            "Taking the components together, {first} ranks first and {last} last, and {above:,} of the {total:,} {rows} stand above the average.",
            "综合各主成分，{first}在 {total} 个{rows}中居首，{last}居末，共有 {above} 个高于平均水平。",
        ),
        "conclusion.ranking-of-times": (
            "Taking the components together, {last} is the quickest of the {total:,} {rows}, and {first} the slowest.",
            "综合各主成分，在 {total} 个{rows}中，{last}用时最短，{first}用时最长。",
        ),
        "conclusion.checks-close": (
            "Other usual ways of weighting give much the same order{but}.",
            "改用其他常用的赋权方法，总体次序基本不变{but}。",
        ),
        "conclusion.checks-fair": (
            "Other ways of weighting give a broadly similar order{but}.",
            "改用其他赋权方法，总体次序相近，部分名次有所互换{but}。",
        ),
        "conclusion.other-leader": (", but put {other} first", "，但首位变为{other}"),
        "conclusion.leaders-vary": (", though first place depends on the method", "，但首位因方法而异"),
        "conclusion.checks-poor": (
            "The order depends a good deal on the way of weighting, and should be read with care.",
            "排名受赋权方法的影响较大，应谨慎使用。",
        ),
        "conclusion.fragile-sign": (
            "Individual ranks should be read with caution, because the {count:~sign|signs} of {names:and} {count:~is|are} unstable.",
            "由于{names:and}的方向不够稳定，对个别名次不宜过度解读。",
        ),
        "conclusion.always-first": ("{leader} is first in every period.", "{leader}历期均居首位。"),
        "conclusion.first-on-average": (
            "{leader} has the highest mean score, and is first in {last}.",
            "{leader}的各期平均得分最高，{last}也居首位。",
        ),
        "conclusion.overtaken": (
            "{leader} has the highest mean score, but {latest} is first in {last}.",
            "{leader}的各期平均得分最高，但{last}居首的是{latest}。",
        ),
        "conclusion.panel-rose": ("The general level went up{gap}.", "各{unit}的总体水平有所提高{gap}。"),
        "conclusion.panel-fell": ("The general level went down{gap}.", "各{unit}的总体水平有所下降{gap}。"),
        "conclusion.panel-flat": ("The general level held steady{gap}.", "各{unit}的总体水平基本稳定{gap}。"),
        "conclusion.gap-wider": (", and the gaps between {units} widened", "，彼此之间的差距在拉大"),
        "conclusion.gap-narrower": (", and the gaps between {units} narrowed", "，彼此之间的差距在缩小"),
        "conclusion.gap-alike": (", and the gaps between {units} stayed much as they were", "，彼此之间的差距变化不大"),
        "drawn.ranking": (
            "A composite score is a weighted sum of the component scores, and 0 is the average.",
            "综合得分为各主成分得分的加权和，0 为平均水平。",
        ),
        "drawn.ranked-within": ("The {rows} are ranked within each {column}.", "各{rows}在同一{column}内排序。"),
        "drawn.mean-ranking": (
            "Each bar is the mean over the periods in which that {unit} has a score, and 0 is the average of all.",
            "条形长度为该{unit}各期综合得分的平均值，0 为全部样本的平均水平。",
        ),
        "drawn.histogram": (
            "Each bar counts the {rows} whose composite score lies in its range.",
            "条形高度为综合得分落在该区间内的{rows}个数。",
        ),
        "legend.range": ("{low:z.3g} to {high:z.3g}", "{low:z.3g}～{high:z.3g}"),
        "no-rank-groups": (
            "The new data has no column {column}, so its rows are ranked all together.",
            "新数据中没有 {column} 列，因此全部样品一起排名。",
        ),
        "no-rank-intervals": (
            "Ranks get intervals only while rows × resamples is at most {most:,}. Lower --bootstrap.",
            "只有当 行数×重抽样次数 不超过 {most:,} 时才给出排名区间。请减小 --bootstrap。",
        ),
        "lowers-rank": (
            "These indicators have negative coefficients, so more of them lowers the rank: {names}.",
            "以下指标的系数为负，即其值越大排名越靠后：{names}。",
        ),
        "direction-lost": (
            "Despite --negative or --best, a better value of {names} lowers the rank, because its coefficient is negative.",
            "尽管使用了 --negative 或 --best，{names} 的系数仍为负，即其值越优排名越靠后。",
        ),
        "table-needs-panel": (
            "The table {table} needs a panel, in which each unit has a row for each period. Name the unit with --label and the period with --time.",
            "表 {table} 需要面板数据，即每个个体每期一行。请用 --label 指定个体列，用 --time 指定时期列。",
        ),
        "no-scored-periods": (
            "{file}: no row has both scores and a period. Check --time.",
            "{file}：没有同时具备得分和时期的行。请检查 --time。",
        ),
        "panel-too-large": (
            "A table by period may have at most {most:,} cells. Choose fewer rows with --where.",
            "按时期列出的表最多 {most:,} 个单元格。请用 --where 减少行数。",
        ),
        "sign-arbitrary": (
            "The sign of {component} is fragile: it flips in {rate:.0%} of resamples. That would change {changed} of {total} ranks, and move {label} from {before} to {after}. --orient settles it.",
            "{component}的符号不稳定，在 {rate:.0%} 的重抽样中反号。反号后 {total} 个排名中有 {changed} 个改变，{label}将从第 {before} 名变为第 {after} 名。可用 --orient 确定符号。",
        ),
        "conventions-differ": (
            "Courses rank on unit-variance scores or on scores times √λ. Here {changed} of {total} ranks differ between the two ({label}: {before} or {after}); -t ranking has both.",
            "教材中有的用单位方差得分排名，有的用乘以 √λ 的得分。此处 {total} 个排名中有 {changed} 个不同（{label}：第 {before} 名或第 {after} 名），-t ranking 可列出两者。",
        ),
        "symbol.composite": ("Composite", "F"),
        "scores.unit": ("of variance 1", "方差为 1"),
        "scores.root": ("whose variance is the eigenvalue", "方差等于特征值"),
        "composite.formula": (
            "The weighted sum of the components gives the composite score:",
            "将各主成分得分加权求和，得综合得分",
        ),
        "composite.of-one": (
            "As only one component is kept, its score is the composite score.",
            "只提取了一个主成分，故以其得分作为综合得分。",
        ),
        "composite.weights": (
            "Written out in the {indicators}{table:aside}, it gives most weight to {names:and}.",
            "将其展开为各{indicator}的线性组合{table:aside}，权重最大的是{names:and}。",
        ),
        "composite.rising": (
            "No coefficient is negative, so a higher score means larger values overall.",
            "各系数均不为负，故综合得分越高，各{indicator}的取值总体越大。",
        ),
        "composite.times": (
            "The {indicators} are times and no coefficient is negative, so a lower score means shorter times overall.",
            "各{indicator}均以时间计，且系数均不为负，故综合得分越低，用时总体越短。",
        ),
        "composite.directed": (
            "No coefficient is negative, so a better value of any {indicator} raises the composite.",
            "各系数均不为负，任一{indicator}变优都会提高综合得分。",
        ),
        "composite.lowering": (
            "{count:~The coefficient|The coefficients} of {names:and} {count:~is|are} negative, so a higher value there lowers the composite.",
            "{names:and}的系数为负，其值越大，综合得分反而越低。",
        ),
        "ranking.table": (
            "{table} gives the scores from the highest to the lowest.",
            "各{row}的得分见{table}，按综合得分由高到低排列。",
        ),
        "ranking.table-of-times": (
            "{table} ranks the {rows} from the lowest score to the highest.",
            "各{row}按综合得分由低到高排名，结果见{table}。",
        ),
        "ranking.ends": (
            "{high:and} {count:~comes|come} first, and {low:and} last.",
            "{high}居前{count:words}位，{low}居后{count:words}位。",
        ),
        "ranking.ends-of-times": (
            "{quickest:and} {count:~comes|come} first, and {slowest:and} last.",
            "{quickest}居前{count:words}位，{slowest}居后{count:words}位。",
        ),
        "ranking.above": (
            "The composite runs from {bottom} to {top}, and {above:,} of the {total:,} {rows} score above zero, which is the average{whose}.",
            "综合得分介于 {bottom} 与 {top} 之间，{total} 个{rows}中有 {above} 个的得分大于零，即高于{whose}平均值。",
        ),
        "ranking.of-the-model": (" of the model's data", "建模数据的"),
        "ranking.spread": ("{figure} shows how the composite scores are spread.", "综合得分的分布见{figure}。"),
        "ranking.within": (
            "Ranks are counted within each {column}, where the leaders are {names}.",
            "名次按{column}分别排定，居首的依次是{names}。",
        ),
        "checks.method": (
            "As a check, the {total:,} {subjects} were also ranked by {methods:and}{table:aside}.",
            "为检验排名的稳健性，另用{methods:and}对 {total} 个{subjects}分别排名{table:aside}。",
        ),
        "checks.same": ("Each gives exactly the same order as the composite.", "所得排名与本文完全相同。"),
        "checks.close": (
            "Each agrees closely with the composite: Spearman's correlation is at least {least}.",
            "所得排名与本文排名的斯皮尔曼相关系数均不低于 {least}，高度一致。",
        ),
        "checks.fair": (
            "They agree with the composite in the main; the lowest Spearman correlation is {least}, with {method}.",
            "所得排名与本文排名大体一致，其中{method}的斯皮尔曼相关系数最低，为 {least}。",
        ),
        "checks.poor": (
            "They do not all agree with the composite: with {method}, Spearman's correlation is only {least}.",
            "各排名并不完全一致，其中{method}与本文排名的斯皮尔曼相关系数只有 {least}。",
        ),
        "checks.same-leader": ("Each of them also puts {leader} first.", "各方法下居首的也都是{leader}。"),
        "checks.other-leader": (
            "First place does change: each of them gives it to {other}.",
            "但这些方法均将{other}排在首位。",
        ),
        "checks.leaders-vary": ("First place depends on the method: {firsts}.", "首位因方法而异：{firsts}。"),
        "checks.first-by": ("{leader} leads by {methods:and}", "按{methods:and}为{leader}"),
        "checks.sign": (
            "When the data are resampled (the bootstrap), the {count:~sign|signs} of {names:and} {count:~is|are} reversed {rates:and} of the time.",
            "对数据作有放回的重抽样时，{names:and}的方向不够稳定，出现反向的比例{count:~|分别}为{rates:and}。",
        ),
        "checks.flip": (
            "Reversing {name} would move {label} by {places:place|places}.",
            "若将{name}反向，{label}的名次将变动 {places} 位。",
        ),
        "checks.intervals": (
            "The last columns of {table} give the range of each rank over the middle 95% of resamples.",
            "{table}的最后两列是各名次在重抽样中的 95% 置信区间。",
        ),
        "check.first-component": ("First component alone", "第一主成分得分"),
        "check.first-unrotated": ("First unrotated component alone", "未旋转的第一主成分得分"),
        "check.equal-weights": ("Equal weights", "等权平均"),
        "check.entropy": ("Entropy weights", "熵值法"),
        "check.first-component.in-words": ("the first component alone", "第一主成分得分"),
        "check.first-unrotated.in-words": ("the first unrotated component alone", "未旋转的第一主成分得分"),
        "check.equal-weights.in-words": ("equal weights", "等权平均"),
        "check.entropy.in-words": ("the entropy method", "熵值法"),
        "summary.ranking": (
            "By the composite score, {high:and} {count:~is|are} highest and {last} lowest.",
            "综合得分以{high}最高，{last}最低。",
        ),
        "summary.ranking-of-times": (
            "By the composite score, {quickest:and} {count:~has|have} the shortest times overall, and {first} the longest.",
            "综合得分表明，{quickest}的用时总体最短，{first}最长。",
        ),
        "panel.table": (
            "{table} gives each {unit}'s composite score in each period, in order of its mean.",
            "各{unit}历期的综合得分见{table}，按各期均值排名。",
        ),
        "panel.heat-map": (
            "{figure} shows each {unit}'s composite score in each period.",
            "各{unit}历期的综合得分见{figure}。",
        ),
        "panel.ends": (
            "On average, {high:and} {count:~stands|stand} highest, and {low:and} lowest.",
            "{high}居前{count:words}位，{low}居后{count:words}位。",
        ),
        "panel.mixed": (
            "Between {first} and {last}, {rose:,} rose and {fell:,} fell. The largest gains were those of {up:and}, and the largest losses those of {down:and}.",
            "从{first}到{last}，得分上升的有 {rose} 个，下降的有 {fell} 个；增量最大的是{up:and}，下降最多的是{down:and}。",
        ),
        "panel.mostly-rose": (
            "Between {first} and {last}, only {down:and} fell, and {rose:,} {units} rose. The largest gains were those of {up:and}.",
            "从{first}到{last}，只有{down:and}的得分下降，上升的有 {rose} 个，增量最大的是{up:and}。",
        ),
        "panel.rose": (
            "Between {first} and {last}, {rose:,} {units} rose and none fell. The largest gains were those of {up:and}, and the smallest was that of {least}.",
            "与{first}相比，{last}有 {rose} 个{units}的得分上升，无一下降；增量最大的是{up:and}，最小的是{least}。",
        ),
        "panel.fell": (
            "Between {first} and {last}, {fell:,} {units} fell and none rose. The largest losses were those of {down:and}, and the smallest was that of {least}.",
            "与{first}相比，{last}有 {fell} 个{units}的得分下降，无一上升；下降最多的是{down:and}，最少的是{least}。",
        ),
        "panel.places": (
            "In rank, {climbers:and} rose most, by {up:place|places}, and {fallers:and} fell most, by {down:place|places}.",
            "名次上升最多的是{climbers:and}（{up} 位），下降最多的是{fallers:and}（{down} 位）。",
        ),
        "panel.climbers": (
            "In rank, {climbers:and} rose most, by {up:place|places}, and none fell by more than one.",
            "名次上升最多的是{climbers:and}（{up} 位），下降的均不超过 1 位。",
        ),
        "panel.mean-rose-steadily": (
            "The mean composite rose in every period, from {start} in {first} to {end} in {last}{table:aside}.",
            "综合得分的均值逐期上升，由{first}的 {start} 升至{last}的 {end}{table:aside}。",
        ),
        "panel.mean-fell-steadily": (
            "The mean composite fell in every period, from {start} in {first} to {end} in {last}{table:aside}.",
            "综合得分的均值逐期下降，由{first}的 {start} 降至{last}的 {end}{table:aside}。",
        ),
        "panel.mean-rose": (
            "The mean composite rose from {start} in {first} to {end} in {last}{table:aside}.",
            "综合得分的均值由{first}的 {start} 升至{last}的 {end}{table:aside}。",
        ),
        "panel.mean-fell": (
            "The mean composite fell from {start} in {first} to {end} in {last}{table:aside}.",
            "综合得分的均值由{first}的 {start} 降至{last}的 {end}{table:aside}。",
        ),
        "panel.mean-flat": (
            "The mean composite was {start} in {first} and much the same, {end}, in {last}{table:aside}.",
            "综合得分的均值在{first}为 {start}，{last}为 {end}，变化不大{table:aside}。",
        ),
        "panel.spread-wider": (
            "Its standard deviation grew from {before} to {after}, so the {units} drew apart.",
            "同期标准差由 {before} 增至 {after}，{units}间的绝对差距扩大。",
        ),
        "panel.spread-narrower": (
            "Its standard deviation shrank from {before} to {after}, so the {units} drew together.",
            "同期标准差由 {before} 减至 {after}，{units}间的绝对差距缩小。",
        ),
        "panel.spread-alike": (
            "Its standard deviation changed little, from {before} to {after}.",
            "同期标准差由 {before} 变为 {after}，{units}间的差距变化不大。",
        ),
        "panel.figure": ("{figure} traces the paths behind that mean.", "得分的变化轨迹见{figure}。"),
        "panel.groups": (
            "{table} gives the means by {column}. {highest} stands highest overall; the change is greatest for {most} and least for {least}.",
            "按{column}计算的各期均值见{table}：{highest}总体最高；增量最大的是{most}，最小的是{least}。",
        ),
        "summary.panel-ends": (
            "Averaged over the periods, the composite score is highest for {high:and}.",
            "就各期平均而言，综合得分以{high}最高。",
        ),
        "summary.panel-rose": (
            "The mean score rose between {first} and {last}.",
            "{first}至{last}间，平均得分总体上升。",
        ),
        "summary.panel-fell": (
            "The mean score fell between {first} and {last}.",
            "{first}至{last}间，平均得分总体下降。",
        ),
        "summary.panel-flat": (
            "The mean score changed little between {first} and {last}.",
            "{first}至{last}间，平均得分变化不大。",
        ),
        "table.ranking": ("Composite scores and ranks", "综合得分与排名"),
        "table.weights": ("Weights of the indicators", "指标权重"),
        "note.weights": (
            "A weight is the size of a coefficient as a share of all their sizes.",
            "权重为系数的绝对值占各系数绝对值之和的比例。",
        ),
        "column.units": ("Count", "{unit}数"),
        "column.index": ("Index (0–100)", "百分制得分"),
        "column.rank": ("Rank", "排名"),
        "column.rank_unit": ("Rank (unit scores)", "排名（单位方差）"),
        "column.rank_root_lambda": ("Rank (√λ scores)", "排名（乘 √λ）"),
        "column.rank_low": ("Best rank (95%)", "最好名次（95%）"),
        "column.rank_high": ("Worst rank (95%)", "最差名次（95%）"),
        "column.weight": ("Weight", "权重"),
        "table.results": ("Scores, composite and rank", "主成分得分、综合得分与排名"),
        "table.ranking-checks": ("Agreement with other ways of ranking", "排名的稳健性检验"),
        "table.panel": ("Composite scores by period", "各期综合得分与排名"),
        "table.periods": ("The composite score over time", "综合得分的各期均值与标准差"),
        "table.group-periods": ("Mean composite score of each group by period", "各组历期的平均综合得分"),
        "note.convention": (
            "The composite is of scores {scores}, each weighted by {weights}.",
            "各主成分得分的{scores}，权数为{weights}。",
        ),
        "note.panel": ("The change is the last period's score less the first's.", "增量为末期得分减去首期得分。"),
        "column.method": ("Method", "方法"),
        "column.spearman": ("Spearman's correlation", "斯皮尔曼相关系数"),
        "column.change": ("Change", "增量"),
    }
)
