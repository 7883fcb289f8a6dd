"""The sentences of a report on groups, scales, rankings, panels, clusters, regression and alarms."""

PHRASES = {
    # Groups
    "groups.means": (
        "{table} gives the mean scores of the {count:words} groups defined by {column}.",
        "按{column}分为{count:words}组，各组的平均得分见{table}。",
    ),
    "groups.method": (
        "Each component was tested by one-way analysis of variance, and all the {indicators} together by PERMANOVA, on the Euclidean distances between the scaled {rows} with {permutations} permutations{table:aside}.",
        "对各主成分作单因素方差分析，并对全部{indicators}作基于欧氏距离的置换多元方差分析（PERMANOVA，置换 {permutations} 次）{table:aside}。",
    ),
    "groups.differ": (
        "The groups differ: {column} accounts for {share:.1%} of all the variation (pseudo-F\u00a0=\u00a0{f}, {p}).",
        "各组之间存在显著差异，{column}解释了总变异的 {share:.1%}（伪 F\u00a0=\u00a0{f}，{p}）。",
    ),
    "groups.alike": (
        "Taken over all the {indicators}, the groups do not differ significantly: {column} accounts for {share:.1%} of the variation (pseudo-F\u00a0=\u00a0{f}, {p}).",
        "就全部{indicators}而言，各组之间没有显著差异，{column}只解释了总变异的 {share:.1%}（伪 F\u00a0=\u00a0{f}，{p}）。",
    ),
    "groups.best": (
        "They differ most on {component}, where {column} accounts for {share:.1%} of the variance ({test}) and {way}.",
        "在保留的主成分中，差异以{component}最为明显，{column}解释了其方差的 {share:.1%}（{test}），其中{way}。",
    ),
    "groups.only": (
        "There is some difference along {component}, where {column} accounts for {share:.1%} of the variance ({test}) and {way}.",
        "{component}上有一定差异，{column}解释了其方差的 {share:.1%}（{test}），其中{way}。",
    ),
    "groups.next": (
        "On {component}, the share is {share:.1%} ({test}), and {way}.",
        "在{component}上这一比例为 {share:.1%}（{test}），其中{way}。",
    ),
    "groups.above": ("{name} has the highest mean", "{name}的平均得分最高"),
    "groups.below": ("{name} has the lowest mean", "{name}的平均得分最低"),
    "groups.above-the-other": ("{name} scores above {other}", "{name}高于{other}"),
    "groups.repeated": (
        "These tests treat each {unit}'s periods as independent, so their p-values are too small.",
        "上述检验把同一{unit}的各期视为相互独立，p 值因而偏小。",
    ),
    "groups.apart": ("{name} lies furthest from the others: it is {traits}.", "{name}与其余各组相距最远：{traits}。"),
    "groups.two": ("Compared with {other}, {name} is {traits}.", "与{other}相比，{name}的{traits}。"),
    "groups.higher": ("higher in {names:and}", "{names:and}较高"),
    "groups.lower": ("lower in {names:and}", "{names:and}较低"),
    "groups.map": ("{figure} places the groups on the components.", "各组在主成分平面上的分布见{figure}。"),
    "groups.all-clear": ("{figure} shows the groups clearly apart.", "由{figure}可见，各组界限分明。"),
    "groups.well-apart": (
        "{figure} shows the groups well separated, with little overlap.",
        "由{figure}可见，各组基本分开，只有少量重叠。",
    ),
    "groups.some-clear": (
        "{figure} shows {names:and} clear of the other groups, which partly overlap.",
        "由{figure}可见，{names:and}与其他组界限分明，其余各组则有所重叠。",
    ),
    "groups.none-clear": ("{figure} shows that the groups overlap.", "由{figure}可见，各组的分布有所重叠。"),
    "groups.ends": (
        "On {component}, {high} has the highest mean and {low} the lowest.",
        "{component}的平均得分以{high}最高，{low}最低。",
    ),
    "groups.weighted": (
        "The means are weighted, and the usual tests do not hold for weighted {rows}, so none is given.",
        "上述均值为加权均值；常用的检验不适用于加权数据，故未作检验。",
    ),
    "groups.elsewhere": (
        "The groups separate best on {component}, which is not among those kept: there they account for {share:.1%} of the variance ({p}, allowing for the search over {searched:words} components).",
        "各组在未保留的{component}上分得最开，组间差异占其方差的 {share:.1%}（{p}，已按所考察的{searched:words}个主成分作校正）。",
    ),
    "groups.off-the-map": (
        "The groups separate best on {component}, outside the first plane ({p}, allowing for the search over {searched:words} components).",
        "各组在{component}上分得最开（{p}，已按所考察的{searched:words}个主成分作校正），而它不在前两个主成分的平面内。",
    ),
    "groups.plane": (
        "{figure} draws the plane in which they are furthest apart.",
        "{figure}绘出了各组区分最明显的平面。",
    ),
    "summary.groups-apart": (
        "The {count:words} groups defined by {column} differ (R²\u00a0=\u00a0{share:.2f}, {p}), and {name} stands furthest apart.",
        "按{column}划分的{count:words}组差异显著（R²\u00a0=\u00a0{share:.2f}，{p}），以{name}最为特殊。",
    ),
    "summary.groups-two": (
        "{name} and {other} differ (R²\u00a0=\u00a0{share:.2f}, {p}).",
        "{name}与{other}两组差异显著（R²\u00a0=\u00a0{share:.2f}，{p}）。",
    ),
    "summary.groups-alike": (
        "Overall, the groups defined by {column} do not differ significantly ({p}).",
        "总体上，按{column}划分的各组没有显著差异（{p}）。",
    ),
    "summary.elsewhere": (
        "The groups separate best on {component}, beyond the kept components.",
        "各组在未保留的{component}上区分最明显。",
    ),
    "conclusion.groups-apart": (
        "Differences in {column} account for {share:.0%} of the total variance. The most distinct group is {name}, chiefly in {by}.",
        "{column}解释了总变异的 {share:.0%}，其中{name}最容易区分，最能体现其特点的是{by}。",
    ),
    "conclusion.groups-two": (
        "Differences in {column} account for {share:.0%} of the total variance, and {name} differs from {other} chiefly in {by}.",
        "{column}解释了总变异的 {share:.0%}，最能区分{name}与{other}的是{by}。",
    ),
    "conclusion.groups-alike": (
        "The data give no evidence that the bulk of the variation goes with {column}.",
        "没有证据表明数据的主要差异与{column}有关。",
    ),
    "conclusion.elsewhere": (
        "The clearest difference between the groups lies along {component}, so a plot of the first two components alone would miss it.",
        "组间最明显的差异体现在{component}上，只看前两个主成分会忽略它。",
    ),
    # Scales
    "reliability.method": (
        "Each item is counted in the scale on which it loads most, and is reversed if it loads negatively. {table} gives Cronbach's α for each scale.",
        "各题项归入其载荷最大的维度，载荷为负者反向计分。各维度的克隆巴赫 α 系数见{table}。",
    ),
    "reliability.grades": ("Reliability is {grades}.", "{grades}。"),
    "alpha.3": ("good for {names:and}", "{names:and}的信度良好"),
    "alpha.2": ("acceptable for {names:and}", "{names:and}的信度可以接受"),
    "alpha.1": ("marginal for {names:and}", "{names:and}的信度勉强可用"),
    "alpha.0": ("poor for {names:and}", "{names:and}的信度不足"),
    "reliability.too-few": (
        "{names:and} {count:~has|have} fewer than two items, and so no α.",
        "{names:and}的题项少于两个，无法计算 α 系数。",
    ),
    "reliability.whole": ("For all {count} items together, α is {alpha}.", "全部 {count} 个题项的 α 系数为 {alpha}。"),
    "reliability.whole-reversed": (
        "For all {count} items together it is {alpha}, after reversing {names:and}, which {turned:~runs|run} against the rest.",
        "将与其余题项方向相反的{names:and}反向计分后，全部 {count} 个题项的 α 系数为 {alpha}。",
    ),
    "items.table": (
        "{table} gives each item's correlation with the sum of the others in its scale, and the scale's α without it.",
        "各题项校正的项总计相关性及删除该题后的 α 系数见{table}。",
    ),
    "items.weak": ("That correlation is under {least} for {names:and}.", "{names:and}的项总计相关性低于 {least}。"),
    "items.none-weak": ("All those correlations are {least} or more.", "各题项的项总计相关性均不低于 {least}。"),
    "items.gain": (
        "Dropping {names:and} would {count:~|each }raise α by {least} or more.",
        "删除{names:and}可使所在维度的 α 系数提高 {least} 以上。",
    ),
    "items.no-gain": (
        "Removing any one item would not raise α by as much as {least}.",
        "删除任一题项都不会使 α 系数提高 {least} 以上。",
    ),
    "items.twice": (
        "{names:and} {count:~loads|load} {least} or more on more than one component, so {count:~it does|they do} not belong cleanly to one scale.",
        "{names:and}同时在多个维度上的载荷达到 {least}，归属不够明确。",
    ),
    "items.nowhere": (
        "{names:and} {count:~reaches|reach} {least} on no component.",
        "{names:and}在各维度上的载荷均未达到 {least}。",
    ),
    "items.reversed": (
        "{names:and} {count:~loads|load} negatively, and so {count:~seems|seem} to be worded in reverse.",
        "{names:and}的载荷为负，应属反向题。",
    ),
    "items.clean": (
        "Every item loads {least} or more on just one component.",
        "每个题项都只在一个维度上的载荷达到 {least}，结构清晰。",
    ),
    "summary.alphas": (
        "Cronbach's α of the scales runs from {low} to {high}.",
        "各维度的克隆巴赫 α 系数为 {low}～{high}。",
    ),
    "summary.alpha": ("Cronbach's α of the scale is {low}.", "该维度的克隆巴赫 α 系数为 {low}。"),
    "conclusion.reliable-all": (
        "The items of {sound:and} are consistent enough to be summed into scale scores.",
        "{sound:and}的内部一致性均达到要求，可以分别计算维度得分。",
    ),
    "conclusion.reliable-some": (
        "The items of {sound:and} are consistent enough to be summed into scale scores. {unsound:and} {others:~is|are} not yet reliable enough, and {others:~needs|need} more or better items.",
        "{sound:and}的内部一致性达到要求，可以计算维度得分；{unsound:and}尚未达到，需要增补或修改题项。",
    ),
    "conclusion.reliable-none": (
        "No scale is yet consistent enough for its items to be summed.",
        "各维度的内部一致性均未达到要求，不宜直接计算维度得分。",
    ),
    "conclusion.reverse-first": (
        "{names:and} must be reversed before {count:~its scale is|their scales are} summed.",
        "计分时须先将{names:and}反向。",
    ),
    "conclusion.review-items": (
        "Before the questionnaire is used again, {names:and} should be reviewed.",
        "再次使用该问卷前，宜修订{names:and}。",
    ),
    # The composite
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
    # Panels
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
    "summary.panel-rose": ("The mean score rose between {first} and {last}.", "{first}至{last}间，平均得分总体上升。"),
    "summary.panel-fell": ("The mean score fell between {first} and {last}.", "{first}至{last}间，平均得分总体下降。"),
    "summary.panel-flat": (
        "The mean score changed little between {first} and {last}.",
        "{first}至{last}间，平均得分变化不大。",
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
    # Clusters
    "clustering.ward": ("Ward's method", "离差平方和法（Ward 法）"),
    "clustering.k-means": (
        "k-means, started from Ward's clusters of a sample",
        "K 均值法（以抽样数据的 Ward 聚类结果为初值）",
    ),
    "clustering.asked": (
        "The {rows} were divided into {count:words} clusters by {method}, on the Euclidean distances between their scores.",
        "以主成分得分之间的欧氏距离为依据，用{method}将各{row}分为{count:words}类。",
    ),
    "clustering.auto": (
        "The {rows} were clustered by {method}, on the Euclidean distances between their scores. Of up to {most:words} clusters, {count:words} are the fewest that fit nearly as well as any.",
        "以主成分得分之间的欧氏距离为依据，用{method}聚类。在不超过{most:words}类的方案中，取轮廓系数接近最优的最少类数，即{count:words}类。",
    ),
    "silhouette.0": (
        "The mean silhouette is only {width}: there is hardly any grouping, and the clusters are just convenient cuts through one cloud.",
        "平均轮廓系数仅为 {width}，数据中几乎没有自然的分组，各类只是人为的划分。",
    ),
    "silhouette.1": (
        "The mean silhouette is {width}, so the clusters are discernible but only weakly separated.",
        "平均轮廓系数为 {width}，各类可以区分，但边界不够清晰。",
    ),
    "silhouette.2": (
        "The mean silhouette is {width}, so the clusters are reasonably distinct.",
        "平均轮廓系数为 {width}，各类区分得较为清楚。",
    ),
    "silhouette.3": (
        "The mean silhouette is {width}, so the clusters are well separated.",
        "平均轮廓系数为 {width}，各类界限分明。",
    ),
    "clustering.new": ("Each new {row} joins the cluster with the nearest centre.", "新样品归入中心距其最近的一类。"),
    "clustering.tree": (
        "{figure} shows the order in which they merge, and the cut that leaves {count:words}.",
        "{figure}给出了逐步合并的过程及分为{count:words}类的位置。",
    ),
    "clustering.profiles": (
        "Below, an {indicator} counts as high or low in a cluster if its mean there{table:aside} is half a standard deviation or more from the overall mean.",
        "以类均值{table:aside}偏离总均值半个标准差以上者为偏高或偏低，各类的特点如下。",
    ),
    "clustering.others": (
        "The other {count:words} {count:~cluster is|clusters are} not described here.",
        "其余{count:words}类不再逐一说明。",
    ),
    "clustering.listed": ("{table} gives every {row}'s cluster.", "各{row}所属的类别见{table}。"),
    "cluster": ("Cluster {number} ({count:row|rows}) is {traits}.", "第 {number} 类（{count} 个）：{traits}。"),
    "cluster.with-members": (
        "Cluster {number} has {count:member|members}: {members:and}. It is {traits}.",
        "第 {number} 类有 {count} 个：{members}。该类{traits}。",
    ),
    "cluster.high": ("high in {names:and}", "{names:and}偏高"),
    "cluster.low": ("low in {names:and}", "{names:and}偏低"),
    "cluster.some-high": ("less markedly high in {count:words} more", "另有 {count} 个{indicators}略高"),
    "cluster.some-low": ("less markedly low in {count:words} more", "另有 {count} 个{indicators}略低"),
    "cluster.all-high": (
        "high in every {indicator}, most of all in {names:and}",
        "各项{indicators}均偏高，以{names:and}最为突出",
    ),
    "cluster.all-low": (
        "low in every {indicator}, most of all in {names:and}",
        "各项{indicators}均偏低，以{names:and}最为突出",
    ),
    "cluster.ordinary": ("near the average throughout", "各项{indicators}均接近平均水平"),
    "cluster.slightly-high": ("a little above the average in every {indicator}", "各项{indicators}均略高于平均水平"),
    "cluster.slightly-low": ("a little below the average in every {indicator}", "各项{indicators}均略低于平均水平"),
    "cluster.chiefly-high": ("notably high in {name}", "以{name}偏高最为突出"),
    "cluster.chiefly-low": ("notably low in {name}", "以{name}偏低最为突出"),
    "cluster.mostly-high": ("high in most {indicators}, above all in {name}", "多数{indicators}偏高，以{name}最为突出"),
    "cluster.mostly-low": ("low in most {indicators}, above all in {name}", "多数{indicators}偏低，以{name}最为突出"),
    "cluster.empty": ("empty", "没有样品"),
    "cluster.overall": ("All", "总体"),
    "summary.clusters": (
        "The {rows} fall into {count:words} clusters, of {sizes:and} (mean silhouette {width}).",
        "聚类分析将各{row}分为{count:words}类，分别有{sizes:and}个（平均轮廓系数 {width}）。",
    ),
    "summary.hardly-clusters": (
        "The {rows} form hardly any clusters (mean silhouette {width}).",
        "聚类分析未发现明显的分组（平均轮廓系数 {width}）。",
    ),
    "conclusion.clusters": ("Of the {count:words} clusters, {clauses}.", "在{count:words}个类别中，{clauses}。"),
    "conclusion.cluster": ("the {number:ordinal}{members} is {trait}", "第 {number} 类{members}{trait}"),
    "conclusion.hardly-clusters": (
        "The {rows} vary continuously, and are better not treated as distinct types.",
        "各{row}的差异是连续的，不宜视为若干截然不同的类型。",
    ),
    # Regression
    "regression.lead": (
        "Regressing {target} on the {count:~component|components} by least squares, over {fitted:,} {rows}, gives",
        "以{target}为因变量、{count:words}个主成分为自变量，对 {fitted} 个{rows}作最小二乘回归，得",
    ),
    "regression.saturated": (
        "There are no more {rows} than coefficients, so the fit is exact and cannot be tested.",
        "{row}数不多于系数的个数，拟合是精确的，无法检验。",
    ),
    "regression.significant": (
        "The regression is significant ({test}), and explains {share:.1%} of the variance of {target} (R²\u00a0=\u00a0{r2}, adjusted {adjusted}).",
        "回归方程显著（{test}），R²\u00a0=\u00a0{r2}，调整后 R²\u00a0=\u00a0{adjusted}，即主成分解释了{target}变异的 {share:.1%}。",
    ),
    "regression.not-significant": (
        "The regression is not significant ({test}), and explains {share:.1%} of the variance of {target} (R²\u00a0=\u00a0{r2}, adjusted {adjusted}).",
        "回归方程不显著（{test}），R²\u00a0=\u00a0{r2}，调整后 R²\u00a0=\u00a0{adjusted}，主成分解释了{target}变异的 {share:.1%}。",
    ),
    "regression.terms-all": (
        "At the 5% level, {count:~the|every} component's coefficient differs from zero{table:aside}.",
        "各主成分的系数在 0.05 的水平上均显著{table:aside}。",
    ),
    "regression.terms-some": (
        "At the 5% level, only the {count:~coefficient|coefficients} of {names:and} {count:~differs|differ} from zero{table:aside}. The others remain in the equations below, which should be read with that in mind.",
        "在 0.05 的水平上，只有{names:and}的系数显著{table:aside}。其余主成分仍保留在下面的方程中，解释各系数时宜谨慎。",
    ),
    "regression.terms-none": (
        "At the 5% level, no component's coefficient differs from zero{table:aside}.",
        "各主成分的系数在 0.05 的水平上均不显著{table:aside}。",
    ),
    "regression.original": (
        "In terms of the {indicators} themselves, the equation is",
        "将主成分还原为原始{indicators}，得",
    ),
    "regression.standardized": (
        "By the standardized coefficients{table:aside}, {names:and} {count:~counts|count} for most.",
        "从标准化系数看{table:aside}，{names:and}的作用最大。",
    ),
    "regression.figure": (
        "{figure} sets the predicted values against the observed ones; the largest miss is {miss}, for {name}.",
        "预测值与实际值的对比见{figure}，偏差最大的是{name}，相差 {miss}。",
    ),
    "ols.impossible": (
        "Ordinary least squares on the {indicators} themselves cannot be set beside it, since they are too many or follow from one another.",
        "由于{indicators}过多或彼此完全共线，无法直接对原始{indicators}作普通最小二乘回归。",
    ),
    "ols.sound": (
        "Ordinary least squares on the {indicators} themselves gives R²\u00a0=\u00a0{r2}. Its largest variance inflation factor (VIF) is {vif}, for {name}, so none is above {least}, the usual mark of severe collinearity.",
        "作为对照，直接对原始{indicators}作普通最小二乘回归，R²\u00a0=\u00a0{r2}；方差膨胀因子（VIF）最大为 {vif}（{name}），均未超过严重多重共线性的常用界限 {least}。",
    ),
    "ols.collinear": (
        "Ordinary least squares on the {indicators} themselves gives R²\u00a0=\u00a0{r2}, but suffers from collinearity: the variance inflation factor (VIF) is above {least} for {count:words} of them, and reaches {vif} for {name}.",
        "作为对照，直接对原始{indicators}作普通最小二乘回归，R²\u00a0=\u00a0{r2}，但有{count:words}个{indicators}的方差膨胀因子（VIF）超过 {least}，{name}高达 {vif}，存在严重的多重共线性。",
    ),
    "ols.turned": (
        "In that fit, {names:and} {count:~takes|take} the opposite sign to {count:~its|their} clear correlation with {target}.",
        "{names:and}与{target}明显相关，普通回归的系数却与相关的方向相反。",
    ),
    "ols.unsure": (
        "Of its {total:words} slopes, {count:words} {count:~is|are} not significant.",
        "普通回归的 {total} 个系数中有 {count} 个不显著。",
    ),
    "ols.all-unsure": ("None of its {total:words} slopes is significant.", "普通回归的 {total} 个系数均不显著。"),
    "ols.mended": (
        "The regression on the components gives {count:~it|them} the expected sign.",
        "改用主成分回归后，{count:~该|这些}系数的符号与相关的方向一致。",
    ),
    "errors.expect": (
        "The root mean squared error is {rmse} on the fitted {rows} and {cv} under {scheme}, which is the better guide for new ones.",
        "拟合的均方根误差为 {rmse}，{scheme}的均方根误差为 {cv}，后者更能代表对新数据的预测精度。",
    ),
    "errors.chosen": (
        "The root mean squared error is {rmse} on the fitted {rows} and {cv} under {scheme}. As the number of components was chosen by that error, it is somewhat optimistic.",
        "拟合的均方根误差为 {rmse}，{scheme}的均方根误差为 {cv}；由于主成分个数是按后者选定的，它略偏乐观。",
    ),
    "errors.useless": (
        "The root mean squared error is {rmse} on the fitted {rows} but {cv} under {scheme}, which is no better than guessing the mean.",
        "拟合的均方根误差为 {rmse}，而{scheme}的均方根误差为 {cv}，并不优于直接用均值预测。",
    ),
    "cv.one": ("leave-one-out cross-validation", "留一法交叉验证"),
    "cv.folds": ("{folds}-fold cross-validation", "{folds} 折交叉验证"),
    "summary.regression-significant": (
        "A regression on the {count:~component|components} explains {share:.1%} of the variance of {target} ({p}).",
        "主成分回归解释了{target}变异的 {share:.1%}（{p}）。",
    ),
    "summary.regression-not-significant": (
        "A regression of {target} on the {count:~component|components} is not significant ({p}).",
        "{target}对主成分的回归不显著（{p}）。",
    ),
    "conclusion.regression": (
        "The components account for {share:.1%} of the variation in {target}. With the other {indicators} held fixed, the main effects are {effects}.",
        "主成分回归可以解释{target}变动的 {share:.1%}。其他{indicators}不变时，{effects}。",
    ),
    "effect.raises": ("positive for {names:and}", "{names:and}的效应为正"),
    "effect.lowers": ("negative for {names:and}", "{names:and}的效应为负"),
    "conclusion.collinear": (
        "The {indicators} are too collinear for ordinary least squares to give stable coefficients. Those from the components are steadier, at some cost in fit.",
        "部分{indicators}高度相关，普通最小二乘法的系数不够稳定；主成分回归缓解了多重共线性，代价是拟合优度有所下降。",
    ),
    "conclusion.no-regression": ("These components do not predict {target}.", "这些主成分不足以预测{target}。"),
    "predictions.range": (
        "The predicted values of {target} run from {low} to {high}{table:aside}. Cross-validation on the model's data suggests errors of about {cv}.",
        "{target}的预测值介于 {low} 与 {high} 之间{table:aside}；按建模数据的交叉验证，预测误差约为 {cv}。",
    ),
    "predictions.errors": (
        "Over the {count:,} new {count:~row|rows} where it is known, the root mean squared error is {rmse}, and the mean of observed less predicted is {bias}{figure:aside}.",
        "在有实际值的 {count} 个新样品上，均方根误差为 {rmse}，实际值减预测值平均为 {bias}{figure:aside}。",
    ),
    "summary.predictions": (
        "The model predicts {target} between {low} and {high}.",
        "模型预测的{target}为 {low}～{high}。",
    ),
    # Alarms
    "alarms.none": (
        "None of the {total:,} {rows} checked is beyond a control limit{table:aside}.",
        "所检查的 {total} 个{rows}均未超出控制限{table:aside}。",
    ),
    "alarms.chance": (
        "Of the {total:,} {rows} checked, {count:words} {count:~is|are} beyond a control limit{table:aside}. About {rate:.0%} would be by chance alone, so that is no sign of trouble.",
        "所检查的 {total} 个{rows}中有 {count} 个超出控制限{table:aside}。正常情况下也约有 {rate:.0%} 会偶然超限，故不足以说明存在异常。",
    ),
    "alarms.trouble": (
        "Of the {total:,} {rows} checked, {count:words} {count:~is|are} beyond a control limit{table:aside}. That is {share:.0%}, against about {rate:.0%} by chance alone.",
        "所检查的 {total} 个{rows}中有 {count} 个超出控制限{table:aside}，占 {share:.0%}，而正常情况下偶然超限的只有约 {rate:.0%}。",
    ),
    "alarms.unchecked": (
        "{count:row has|rows have} no values, and could not be checked.",
        "另有 {count} 个{rows}没有任何数值，无法检查。",
    ),
    "alarms.partly": (
        "{count:row has|rows have} gaps, chiefly in {name}, and {count:~was|were} checked on the values present.",
        "有 {count} 个{rows}的数据不全（{name}缺失最多），按其已有的数值检查。",
    ),
    "episodes.count": (
        "The alarms form {count:words} sustained {count:~episode|episodes} (at least {fewest:words} alarms, each within {apart:words} rows of the last).",
        "将前后相隔不超过{apart:words}行、连续{fewest:words}次以上的报警视为一段持续异常，共有{count:words}段。",
    ),
    "episode.first": (
        "From {first} {span}, {count:,} {rows} are flagged, most often with {cause}.",
        "从{first}{span}，共 {count} 个{rows}报警，主要原因是{cause}。",
    ),
    "episode.next": (
        "Then from {first} {span}, {count:,} are flagged, most often with {cause}.",
        "其后从{first}{span}，又有 {count} 个报警，主要原因是{cause}。",
    ),
    "episode.size": (
        "Over those {rows}, {name} averaged {mean}, against {usual} in the model's data, a shift of {shift} standard deviations.",
        "其间{name}平均为 {mean}，而建模数据的均值为 {usual}，相差 {shift} 个标准差。",
    ),
    "episode.to": ("to {last}", "到{last}"),
    "episode.to-the-end": ("to the end", "起直至结束"),
    "episodes.others": (
        "{table} also lists the {count:words} shorter {count:~one|ones}.",
        "其余{count:words}段较短，见{table}。",
    ),
    "episodes.scattered": (
        "The {count:~remaining alarm is|other alarms are} isolated.",
        "其余 {count} 次报警是零星出现的。",
    ),
    "flagged.table": ("{table} lists the flagged {rows}.", "报警的{rows}见{table}。"),
    "flagged.cut-table": ("{table} lists the {count} that are furthest out.", "超限最多的 {count} 个见{table}。"),
    "flagged.worst": (
        "The furthest out is {name}, at {times} times its limit, with {cause}.",
        "其中{name}超限最多，为控制限的 {times} 倍，主要原因是{cause}。",
    ),
    "flagged.next": ("Next {count:~comes|come} {others:and}.", "其次是{others:and}。"),
    "flagged.other": ("{name} ({times} times, with {cause})", "{name}（{times} 倍，{cause}）"),
    "limits.both": (
        "Each {row} is held to limits on Hotelling's T² and on the squared prediction error (SPE), which at α\u00a0=\u00a0{alpha} are {t2} and {spe}.",
        "检查采用霍特林 T² 和平方预测误差（SPE）两个统计量，在 α\u00a0=\u00a0{alpha} 下，其控制限分别为 {t2} 和 {spe}。",
    ),
    "limits.t2": (
        "Each {row} is held to a limit on Hotelling's T², which at α\u00a0=\u00a0{alpha} is {t2}.",
        "检查采用霍特林 T² 统计量，在 α\u00a0=\u00a0{alpha} 下，其控制限为 {t2}。",
    ),
    "control.episodes": (
        "In {figure}, the episodes are the stretches above the limit.",
        "{figure}中，持续异常表现为成段高于控制限。",
    ),
    "control.by-spe": (
        "In {figure}, SPE is above its limit for {spe:,} {rows} and T² for {t2:,}, so most alarms come from a change in how the {indicators} relate to one another.",
        "{figure}中，SPE 超限 {spe} 次，T² 超限 {t2} 次，说明异常主要在于各{indicator}之间原有的关系被破坏。",
    ),
    "control.by-t2": (
        "In {figure}, T² is above its limit for {t2:,} {rows} and SPE for {spe:,}, so the {indicators} have mainly moved too far in their usual directions.",
        "{figure}中，T² 超限 {t2} 次，SPE 超限 {spe} 次，说明异常主要在于各{indicator}沿原有的方向偏离过大。",
    ),
    "control.by-both": (
        "In {figure}, T² is above its limit for {t2:,} {rows}, and SPE for {spe:,}.",
        "{figure}中，T² 超限 {t2} 次，SPE 超限 {spe} 次。",
    ),
    "control.scattered": (
        "In {figure}, the alarms are separate points above a limit, with no lasting run.",
        "{figure}中，超限的点是分散的，没有持续成段。",
    ),
    "control.quiet": ("In {figure}, every point stays under its limit.", "{figure}中，各点均在控制限以下。"),
    "blame": (
        "Among the {indicators}, {first} contributes most to the alarms ({share:.0%}), and {second} comes next ({next:.0%}), as {figure} shows.",
        "将报警分解到各{indicator}（{figure}），贡献最大的是{first}（{share:.0%}），其次是{second}（{next:.0%}）。",
    ),
    "summary.alarms-none": (
        "All {total:,} {rows} checked are in control.",
        "所检查的 {total} 个{rows}全部处于受控状态。",
    ),
    "summary.alarms-chance": (
        "{count:,} of the {total:,} {rows} {count:~is|are} flagged, which is no more than chance would give.",
        "{total} 个{rows}中有 {count} 个报警，属于偶然波动的范围。",
    ),
    "summary.alarms-trouble": (
        "{count:,} of the {total:,} {rows} {count:~is|are} out of control.",
        "{total} 个{rows}中有 {count} 个失控。",
    ),
    "summary.episode": (
        "The trouble lasts from {first} {span}, and the main cause is {cause}.",
        "异常集中在从{first}{span}的一段，主要原因是{cause}。",
    ),
    "summary.longest-episode": (
        "The longest spell runs from {first} {span}, and its main cause is {cause}.",
        "最长的一段异常从{first}{span}，主要原因是{cause}。",
    ),
    "summary.worst-row": ("The worst is {name}, with {cause}.", "最严重的是{name}，{cause}。"),
    "summary.unchecked": ("Another {count:,} had no values to check.", "另有 {count} 个没有数值，未能检查。"),
    "summary.gaps": ("There are gaps in {count:,}, chiefly in {name}.", "其中 {count} 个的数据不全，{name}缺失最多。"),
    "conclusion.episode": (
        "From {first} onward, the data no longer behave as the model expects, and {name} should be checked first.",
        "自{first}起，数据不再符合模型所描述的正常状态，应首先排查与{name}有关的变化。",
    ),
    "conclusion.past-episode": (
        "The data were out of control from {first} {span}, and then recovered. What happened to {name} in that time should be checked first.",
        "数据从{first}{span}处于失控状态，其后恢复正常，应首先排查这期间与{name}有关的变化。",
    ),
    "conclusion.latest-episode": (
        "The longest spell out of control ran from {first} {span}, and the trouble came back later. Check {name} first.",
        "最长的一段失控从{first}{span}，其后又再次出现，应首先排查与{name}有关的变化。",
    ),
    "conclusion.episode-throughout": (
        "The data were already out of control at the first {row}. Check {name} first.",
        "数据从第一个{row}起就已失控，应首先排查与{name}有关的变化。",
    ),
    "conclusion.flagged": (
        "There is no lasting departure from the model, but the flagged {rows} should be looked into, starting with {indicator_name} for {name}.",
        "数据没有持续偏离模型，但报警的{rows}需要核查，首先是{name}的{indicator_name}。",
    ),
    "conclusion.in-control": ("The new {rows} behave as the model's own data did.", "新数据与建模数据的表现一致。"),
    "conclusion.gaps": ("The many gaps in {name} should be looked into.", "{name}缺失较多，宜查明原因。"),
    "conclusion.no-outliers": (
        "No {row} stands out more than chance would explain.",
        "没有超出偶然波动范围的异常{row}。",
    ),
}
