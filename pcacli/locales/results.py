"""The sentences of a report on the components and their scores."""

PHRASES = {
    # Titles
    "title.plain": (
        "Principal component analysis of {count:words} {indicators}",
        "{fitted} 个{rows}、{count} 个{indicators}的主成分分析",
    ),
    "title.composition": (
        "Principal component analysis of the composition of {fitted:,} samples",
        "{fitted} 个样品成分数据的主成分分析",
    ),
    "title.groups": (
        "Principal component analysis of {count:words} {indicators} by {column}",
        "不同{column}{rows}的主成分分析",
    ),
    "title.curves": (
        "Principal component analysis of {fitted:,} curves at {count} {indicators}",
        "{fitted} 条曲线的主成分分析",
    ),
    "title.questionnaire": (
        "Components and reliability of a {count}-item questionnaire",
        "{count} 题问卷的主成分分析与信度检验",
    ),
    "title.ranking": (
        "A composite ranking of {fitted:,} {rows} by principal components",
        "基于主成分分析的 {fitted} 个{rows}综合评价",
    ),
    "title.panel": (
        "A composite ranking of {total:,} {units} by principal components, {first} to {last}",
        "{first}至{last} {total} 个{units}的主成分综合评价",
    ),
    "title.regression": ("Principal component regression of {target}", "{target}的主成分回归分析"),
    "title.new": ("Monitoring report on {new:new row|new rows}", "{new} 个新{rows}的监控报告"),
    "section.summary": ("Summary", "摘要"),
    "section.data": ("Data and method", "数据与方法"),
    "section.suitability": ("Correlations among the {indicators}", "适用性检验"),
    "section.variance": ("The number of components", "主成分的提取"),
    "section.retention": ("Other rules for retaining components", "主成分个数的比较"),
    "section.components": ("What the components measure", "主成分的解释"),
    "section.scales": ("Which items form which scale", "题项的维度结构"),
    "section.scores": ("Scores", "主成分得分"),
    "section.groups": ("Differences between groups", "组间差异"),
    "section.reliability": ("Reliability", "信度分析"),
    "section.ranking": ("The composite score", "综合评价"),
    "section.panel": ("Ranks and changes over time", "排名与动态变化"),
    "section.clusters": ("Clusters", "聚类分析"),
    "section.regression": ("Regression on the components", "主成分回归"),
    "section.outliers": ("Unusual {rows}", "异常{rows}"),
    "section.alarms": ("Alarms", "报警情况"),
    "section.bootstrap": ("Stability", "结果的稳定性"),
    "section.conclusion": ("Conclusion", "结论"),
    "section.model": ("The model behind the limits", "所用的主成分模型"),
    # Suitability
    "correlations.in-correlation-table": ("{table} gives the correlations.", "各{indicators}间的相关系数见{table}。"),
    "correlations.in-covariance-table": ("{table} gives the covariances.", "各{indicators}间的协方差见{table}。"),
    "correlations.in-figure": (
        "{figure} shows how the {indicators} correlate.",
        "{figure}显示了各{indicators}间的相关性。",
    ),
    "correlations.some": (
        "Of the {pairs:words} correlations, {strong:words} {strong:~is|are} at least {least} in absolute value; the strongest is between {first} and {second} ({r}).",
        "{pairs} 对{indicators}中，有 {strong} 对的相关系数绝对值不小于 {least}，其中{first}与{second}的相关性最强（{r}）。",
    ),
    "correlations.all": (
        "Every correlation is at least {weakest} in absolute value; the strongest is between {first} and {second} ({r}).",
        "各相关系数的绝对值最小为 {weakest}，{first}与{second}的相关性最强（{r}）。",
    ),
    "correlations.none": (
        "No correlation reaches {least} in absolute value; the strongest is between {first} and {second} ({r}).",
        "各相关系数的绝对值均小于 {least}，最大的是{first}与{second}（{r}）。",
    ),
    "correlations.of-two": ("The correlation of {first} with {second} is {r}.", "{first}与{second}的相关系数为 {r}。"),
    "adequacy.tests": (
        "The Kaiser–Meyer–Olkin measure is {kmo}, which is {grade}, and Bartlett's test of sphericity gives χ²({df})\u00a0=\u00a0{chi2}, {p}{table:aside}.",
        "KMO 值为 {kmo}，取样适切性{grade}；巴特利特球形度检验的近似卡方为 {chi2}，自由度为 {df}，{p}{table:aside}。",
    ),
    "adequacy.suitable": (
        "On the whole, the data are suitable for principal component analysis.",
        "总体而言，数据适合作主成分分析。",
    ),
    "adequacy.weak": (
        "The correlations are significant, but with so low a measure the components should be read with some care.",
        "各变量显著相关，但 KMO 值偏低，解释主成分时宜谨慎。",
    ),
    "adequacy.uncorrelated": (
        "The correlations are no more than chance could give, so there is little for components to summarize.",
        "不能拒绝各变量互不相关的假设，主成分的降维效果有限。",
    ),
    "adequacy.undefined": (
        "The Kaiser–Meyer–Olkin measure and Bartlett's test do not apply, because {reason}, which leaves the correlation matrix without an inverse. The components themselves need none.",
        "由于{reason}，相关系数矩阵不可逆，KMO 和巴特利特检验不适用；这不影响主成分的提取。",
    ),
    "adequacy.constant-sum": (
        "The {indicators} add up to nearly the same total in every {row}, so the correlation matrix is nearly singular, and the Kaiser–Meyer–Olkin measure and Bartlett's test are no guide.",
        "每个{row}的各{indicator}之和近似为常数，相关系数矩阵接近奇异，KMO 和巴特利特检验不宜作为判断依据。",
    ),
    "adequacy.low": (
        "Sampling adequacy is under 0.5 for {names:and}.",
        "就单个变量而言，{names:and}的取样适切性低于 0.5。",
    ),
    "adequacy.nearly-singular": (
        "Some {indicators} follow almost exactly from others, though, so these tests are only a rough guide.",
        "不过部分{indicators}几乎可由其他{indicators}线性表示，上述检验仅供参考。",
    ),
    "singular.sum": ("each row's shares sum to 1", "每个样品各成分的比例之和恒为 1"),
    "singular.snv": ("each row's normal variates sum to zero", "每个样品变换后的数值之和恒为零"),
    "singular.clr": ("each row's centred log-ratios sum to zero", "每个样品的中心化对数比之和恒为零"),
    "singular.categorical": (
        "the 0/1 indicators of a category's levels sum to 1",
        "同一分类变量各水平的 0/1 指标之和恒为 1",
    ),
    "singular.rows": ("{rows} rows are too few for {count} indicators", "样品数（{rows}）不多于指标数（{count}）"),
    "singular.columns": ("{names:and} follow exactly from one another", "{names:and}之间存在精确的线性关系"),
    "kmo.0": ("unacceptable", "很差"),
    "kmo.1": ("poor", "较差"),
    "kmo.2": ("fair", "尚可"),
    "kmo.3": ("good", "中等"),
    "kmo.4": ("very good", "良好"),
    "kmo.5": ("excellent", "很好"),
    "summary.adequacy": (
        "The items are suitable for this analysis (KMO\u00a0=\u00a0{kmo}).",
        "KMO 值为 {kmo}，数据适合作此分析。",
    ),
    "conclusion.weak": (
        "Since the sampling adequacy is low, these components are best checked on more data.",
        "由于 KMO 值偏低，上述结果宜用更多数据加以验证。",
    ),
    "conclusion.uncorrelated": (
        "Since the {indicators} are hardly correlated, these components may be no more than chance.",
        "由于各{indicators}几乎不相关，上述主成分可能只是偶然的结果。",
    ),
    # How many
    "eigenvalues.one": (
        "The first eigenvalue is {first}, which is {share:.1%} of the total variance{table:aside}{reason}",
        "第一主成分的特征值为 {first}，方差贡献率为 {share:.1%}{table:aside}{reason}",
    ),
    "eigenvalues.few": (
        "The first {count:words} eigenvalues are {values:and}, and together make up {share:.1%} of the total variance{table:aside}{reason}",
        "前{count:words}个主成分的特征值分别为{values:and}，累计方差贡献率达 {share:.1%}{table:aside}{reason}",
    ),
    "eigenvalues.many": (
        "The first {count:words} eigenvalues run from {first} down to {last}, and together make up {share:.1%} of the total variance{table:aside}{reason}",
        "前{count:words}个主成分的特征值从 {first} 降至 {last}，累计方差贡献率达 {share:.1%}{table:aside}{reason}",
    ),
    "chosen.share": (
        ". That reaches {share}, so {count:words} {count:~component is|components are} kept.",
        "，满足 {share} 的要求，故提取{count:words}个主成分。",
    ),
    "chosen.count": (".", "。"),
    "chosen.above-one": (
        ". No other is above 1, so {count:words} {count:~component is|components are} kept.",
        "，其余特征值均不大于 1，故提取{count:words}个主成分。",
    ),
    "chosen.kaiser": (
        ". No other is above the mean, so {count:words} {count:~component is|components are} kept.",
        "，其余特征值均不大于均值，故提取{count:words}个主成分。",
    ),
    "chosen.parallel": (
        ". The next is no larger than random data would give, so {count:words} {count:~component is|components are} kept.",
        "，其后的特征值不高于随机数据的水平，故提取{count:words}个主成分。",
    ),
    "chosen.cv": (
        ". With {count:words} {count:~component|components}, the cross-validated error is least.",
        "，此时交叉验证误差最小，故提取{count:words}个主成分。",
    ),
    "chosen.econ": (". The data allow no more.", "，这已是数据所允许的全部主成分。"),
    "chosen.all": (". No component is dropped.", "，全部予以保留。"),
    "chosen.five": (".", "。"),
    "chosen.none-above-one": (
        ". No eigenvalue is above 1, so the first component is kept only to have one to show.",
        "。没有大于 1 的特征值，以下仅以第一主成分作为示意。",
    ),
    "chosen.none-kaiser": (
        ". No eigenvalue is above the mean, so the first component is kept only to have one to show.",
        "。没有大于均值的特征值，以下仅以第一主成分作为示意。",
    ),
    "chosen.none-parallel": (
        ". Even that is no more than random data would give, so the first component is kept only to have one to show.",
        "。它也不高于随机数据的水平，以下仅以第一主成分作为示意。",
    ),
    "scree.levels-off": (
        "In {figure}, the eigenvalues level off from the {number:ordinal}.",
        "{figure}中，特征值自{number:ordinal}个起趋于平缓。",
    ),
    "scree.first-dominates": (
        "In {figure}, the eigenvalues drop sharply after the first, and then fall slowly.",
        "{figure}中，特征值在第一个之后陡降，其后下降缓慢。",
    ),
    "scree.no-elbow": (
        "In {figure}, the eigenvalues keep falling, with no clear elbow.",
        "{figure}中，特征值持续下降，没有明显的平缓段。",
    ),
    "scree.plain": ("{figure} compares the eigenvalues.", "{figure}对比了各特征值的大小。"),
    "variance.dominant": (
        "By itself, {name} has {share:.1%} of the total variance, so the first component is little else.",
        "仅{name}一项就占总方差的 {share:.1%}，第一主成分几乎只反映它。",
    ),
    "variance.needed": (
        "Although the {number:ordinal} eigenvalue is under 1, without it {name} would keep only {share:.0%} of its variance.",
        "{number:ordinal}个特征值虽小于 1，但若舍去，{name}的共同度仅为 {share:.2f}，故予保留。",
    ),
    "variance.close-cut": (
        "The {number:ordinal} eigenvalue is close to the last one kept, so the cut between them is not sharp.",
        "{number:ordinal}个特征值与前一个很接近，二者之间的界限并不分明。",
    ),
    "retention.differ": (
        "The usual rules would keep from {low} to {high} components ({table}). Parallel analysis, which allows for sampling noise, keeps {parallel:words}{so}.",
        "按不同的准则，应保留的主成分为 {low}～{high} 个（{table}）。其中平行分析考虑了抽样误差，保留{parallel:words}个{so}。",
    ),
    "retention.as-many": (", which supports the choice made here", "，与本文一致"),
    "retention.fewer": (", so whatever is kept beyond that may be noise", "，其后的主成分可能只反映随机波动"),
    "retention.more": (
        ", so some real structure may lie beyond the components kept here",
        "，说明未保留的主成分中可能仍有信息",
    ),
    "retention.agree": (
        "All the usual rules would keep {low:component|components} ({table}).",
        "各常用准则均保留 {low} 个主成分（{table}）。",
    ),
    # What the components measure
    "read-from.loadings": (
        "{table} gives the loadings, which are the correlations of the {indicators} with the components.",
        "各{indicator}在主成分上的载荷（即二者的相关系数）见{table}。",
    ),
    "read-from.stepwise": ("{table} gives the results.", "计算结果见{table}。"),
    "read-from.rotated": (
        "{table} gives the loadings on the rotated components (RC).",
        "旋转后的载荷见{table}，以下所称主成分均指旋转后的主成分。",
    ),
    "read-from.pattern": (
        "{table} gives the pattern loadings on the rotated components (RC).",
        "斜交旋转后的模式矩阵见{table}，以下所称主成分均指旋转后的主成分。",
    ),
    "read-from.eigenvectors": (
        "As the {indicators} keep their own scales, each component is read from the coefficients of its eigenvector ({table}).",
        "由于各{indicator}保留了尺度差异，各主成分按其特征向量的系数来解释（{table}）。",
    ),
    "read-from.curves": (
        "{figure} draws each component as a curve over the {indicators}.",
        "{figure}将各主成分绘成随{indicator}变化的曲线。",
    ),
    "read-from.contributions": (
        "The {indicators} are too many to list, so {figure} shows those that contribute most.",
        "{indicators}较多，不逐一列出，贡献最大的若干个见{figure}。",
    ),
    "read-from.raw": (
        "{table} gives the loadings in the {indicators}' own units.",
        "按各{indicator}原有单位计的载荷见{table}。",
    ),
    "unrotated.all-on-first": (
        "Before rotation, all {total:words} {indicators} load most on the first component ({table}), which leaves the others hard to interpret.",
        "由{table}可见，旋转前，全部 {total} 个{indicators}的最大载荷都在第一个成分上，各成分的含义不易区分，故进行旋转。",
    ),
    "unrotated.some-on-first": (
        "Before rotation, {first:words} of the {total:words} {indicators} load most on the first component, and {shared:words} {shared:~loads|load} notably on more than one ({table}).",
        "由{table}可见，旋转前，{total} 个{indicators}中有 {first} 个的最大载荷在第一个成分上，{shared} 个同时在多个成分上有较大载荷。为便于解释，进行旋转。",
    ),
    "means.level": (
        "{component:capital} ({tag}) measures the overall level: every {loading} is {least} or more, and the largest are those of {up:and}.",
        "各{indicator}在{component}（{tag}）上的{loading}均不低于 {least}，其中{up:and}最高，因此该主成分反映各项的综合水平。",
    ),
    "means.level-but": (
        "{component:capital} ({tag}) measures the overall level apart from {down:and}: the other {count:words} {loading}s are {least} or more, and the largest are those of {up:and}.",
        "除{down:and}外，其余{count:words}个{indicators}在{component}（{tag}）上的{loading}均不低于 {least}，其中{up:and}最高，因此该主成分反映这些{indicators}的综合水平。",
    ),
    "means.contrast": (
        "{component:capital} ({tag}) sets {up:and} against {down:and}.",
        "{component}（{tag}）在{up:and}上有较大的正{loading}，在{down:and}上有较大的负{loading}，反映前者相对于后者的高低。",
    ),
    "means.contrast-again": (
        "{component:capital} ({tag}) contrasts {up:and} with {down:and}.",
        "{component}（{tag}）是{up:and}与{down:and}的对比。",
    ),
    "means.contrast-once-more": (
        "{component:capital} ({tag}) moves with {up:and}, and against {down:and}.",
        "{component}（{tag}）与{up:and}同向变动，与{down:and}反向变动。",
    ),
    "means.mainly": ("{component:capital} ({tag}) mainly reflects {up:and}.", "{component}（{tag}）主要反映{up:and}。"),
    "means.mainly-and-inversely": (
        "{component:capital} ({tag}) mainly reflects {up:and}, and falls as {down:and} {falling:~rises|rise}.",
        "{component}（{tag}）主要反映{up:and}，并与{down:and}反向变动。",
    ),
    "means.inversely": (
        "{component:capital} ({tag}) is high where {down:and} {falling:~is|are} low.",
        "{component}（{tag}）主要反映{down:and}，其值越小，得分越高。",
    ),
    "means.weak": (
        "{component:capital} ({tag}) has no large {loading}, and picks up only minor differences in {up:and}.",
        "{component}（{tag}）没有较大的{loading}，相对突出的是{up:and}，含义不够明确。",
    ),
    "means.null": ("{component:capital} has no variance.", "{component}的方差为零。"),
    "means.scale": (
        "{component:capital} ({tag}) gathers {count:words} {count:~item|items}, led by {item} ({value}).",
        "{component}（{tag}）包含{count:words}个题项，载荷最大的是{item}（{value}）。",
    ),
    "means.no-scale": (
        "No item loads most on {component} ({tag}), so it forms no scale.",
        "没有题项在{component}（{tag}）上载荷最大，故它不构成独立的维度。",
    ),
    "means.named-scale": (
        "{component:capital} ({tag}) centres on {gist}; it has {count:words} {count:~item|items}, led by {item} ({value}).",
        "{component}（{tag}）包含{count:words}个题项，载荷最大的是{item}（{value}），可概括为{gist}。",
    ),
    "means.level-of-curve": (
        "{component:capital} ({tag}) is the level: its coefficients have one sign, so it moves the whole curve up or down, most of all at {peak}.",
        "{component}（{tag}）各处同号，在{peak}处最强，使整条曲线同升同降，是水平成分。",
    ),
    "means.partial-level-of-curve": (
        "{component:capital} ({tag}) is the level: it moves the curve up or down, most of all at {peak} and hardly at all at {least}.",
        "{component}（{tag}）使曲线同升同降，在{peak}处最强，在{least}处接近于零，是水平成分。",
    ),
    "means.even-level-of-curve": (
        "{component:capital} ({tag}) is the level: its coefficients are nearly equal throughout, so it moves the whole curve up or down.",
        "{component}（{tag}）各处几乎相等，使整条曲线同升同降，是水平成分。",
    ),
    "means.slope-of-curve": (
        "{component:capital} ({tag}) is the slope: {apart}it changes sign once, {crossings:and}, raising the curve around {highest} and lowering it around {lowest}.",
        "{component}（{tag}）{apart}在{crossings:and}变号一次，使曲线在{highest}附近抬高、在{lowest}附近降低，是斜率成分。",
    ),
    "means.curvature-of-curve": (
        "{component:capital} ({tag}) is the curvature: {apart}it changes sign twice, {crossings:and}, so that the curve moves one way around {middle} and the other way on both sides.",
        "{component}（{tag}）{apart}在{crossings:and}各变号一次，使曲线{middle}附近的中段与两侧反向变动，是曲率成分。",
    ),
    "means.wave-of-curve": (
        "{component:capital} ({tag}) changes sign {count:words} times, and describes finer detail, raising the curve around {highest} and lowering it around {lowest}.",
        "{component}（{tag}）变号{count:words}次，反映曲线的细部起伏，在{highest}附近抬高、在{lowest}附近降低。",
    ),
    "means.apart-from-zeros": ("apart from values near zero, ", "除接近零的部分外，"),
    "means.others": (
        "The other {count:words} kept {count:~component holds|components hold} {share:.1%} of the variance and {count:~is|are} not interpreted here.",
        "其余{count:words}个主成分合计占总方差的 {share:.1%}，不再逐一解释。",
    ),
    "represented.well": (
        "The retained components keep at least {least:.0%} of every {indicator}'s variance; the communality is lowest for {name}.",
        "各{indicator}的共同度均不低于 {least:.2f}（{name}最低），信息保留得较为充分。",
    ),
    "represented.wholly": (
        "Together the components keep all of every {indicator}'s variance.",
        "各{indicator}的共同度均为 1，信息没有损失。",
    ),
    "represented.poorly": (
        "Less than half the variance of {names:and} is retained, as the communalities show.",
        "{names:and}的共同度低于 0.5，其信息未能充分反映。",
    ),
    "represented.many-poorly": (
        "For {count:words} {indicators} the communality is under 0.5, the lowest being those of {names:and}.",
        "有 {count} 个{indicators}的共同度低于 0.5，以{names:and}为最低。",
    ),
    "represented.none": (
        "No {indicator} keeps half its variance: the highest communality is {most}.",
        "各{indicator}的共同度均低于 0.5，最高仅 {most}。",
    ),
    "rotation.matrix": (
        "The loadings before rotation, multiplied by the matrix in {table}, give those after it.",
        "旋转前的成分矩阵右乘{table}的成分转换矩阵，即得旋转后的成分矩阵。",
    ),
    "rotation.angle": ("This turns the first axis through {angle:.1f}°.", "这相当于将第一坐标轴旋转了 {angle:.1f}°。"),
    "oblique.correlations": (
        "The rotation lets the components correlate ({table}). The strongest correlation, {r}, is between {names:and}.",
        "斜交旋转允许主成分相关（{table}），其中{names:and}的相关性最强，为 {r}。",
    ),
    "oblique.structure": (
        "{table} gives the plain correlations of the {indicators} with the components, which include what the components share.",
        "{table}的结构矩阵是各{indicator}与主成分的简单相关系数，其中含有主成分之间相关的影响。",
    ),
    "arrows.close": (
        "In {figure}, the arrows of {names:and} lie close together{also}; within such a set, {indicators} tend to rise and fall together.{opposed}",
        "{figure}中，{names:and}的箭头方向相近{also}，同一组内的{indicators}大体同升同降。{opposed}",
    ),
    "arrows.also": (", as do those of {names:and}", "，{names:and}也是如此"),
    "arrows.apart": (
        "In {figure}, the longer arrows all point in different directions, and the longest is that of {name}.{opposed}",
        "{figure}中，较长的箭头方向各不相同，以{name}的最长。{opposed}",
    ),
    "arrows.opposite": (" Those of {names:and} point nearly opposite ways.", "{names:and}的方向则近乎相反。"),
    "circle.short": (
        "In {figure}, most arrows are short, so this plane shows only part of the {indicators}' variation, and least of that of {name}.",
        "{figure}中多数箭头较短，说明该平面只反映各{indicator}的部分信息，其中{name}的反映程度最低。",
    ),
    "geometry": (
        "With two {indicators}, the components are the same plane with its axes turned, here through {angle:.1f}°{figure:aside}.",
        "只有两个{indicators}时，主成分相当于将坐标轴旋转一个角度，此处为 {angle:.1f}°{figure:aside}。",
    ),
    "summary.components": (
        "In a principal component analysis of {width:words} {indicators} across {scope}, {count:words} {count:~component|components}{rotated} {count:~explains|explain} {share:.1%} of the variance.",
        "本文对{scope}的 {width} 个{indicators}作主成分分析，提取{count:words}个主成分{rotated}，累计方差贡献率为 {share:.1%}。",
    ),
    "summary.rotated": (", rotated by {method},", "并用{method}旋转"),
    "summary.rows": ("{fitted:,} {rows}", "{fitted} 个{rows}"),
    "summary.respondents": ("{fitted:,} {rows}", "{fitted} 名{rows}"),
    "summary.units": ("{total:,} {units} ({first} to {last})", "{total} 个{units}{first}至{last}"),
    "summary.names": ("{names:capital}.", "{names}。"),
    "summary.name": ("the {number:ordinal} component reflects {gist}", "{number:ordinal}主成分反映{gist}"),
    "summary.next-name": ("the {number:ordinal} reflects {gist}", "{number:ordinal}主成分反映{gist}"),
    "summary.no-name": ("the {number:ordinal} has no clear meaning", "{number:ordinal}主成分的含义不够明确"),
    "conclusion.reduced": (
        "The {width:words} {indicators} can be reduced to {count:words} {count:~dimension|dimensions}, which {count:~retains|retain} {share:.1%} of their variance.",
        "{width} 个{indicators}可以归结为{count:words}个维度，保留了原始信息的 {share:.1%}。",
    ),
    "conclusion.scales": (
        "The {width:words} items form {count:words} {count:~scale|scales}: {scales}.",
        "{width} 个题项可以归入{count:words}个维度：{scales}。",
    ),
    "conclusion.scale": (
        "{title}, with {count:words} {count:~item|items}, represents {gist}",
        "{title}含 {count} 题，反映{gist}",
    ),
    "conclusion.not-reduced": (
        "The {width:words} {indicators} have been restated as {count:words} components, with nothing lost.",
        "{width} 个{indicators}已转换为{count:words}个主成分，信息没有损失。",
    ),
    "conclusion.chiefly": ("The {subjects} differ chiefly in {first}.", "各{subject}的差异主要在于{first}。"),
    "conclusion.chiefly-and-next": (
        "The {subjects} differ chiefly in {first}. To a lesser extent, they differ in {second}.",
        "各{subject}的差异首先在于{first}，其次在于{second}。",
    ),
    "conclusion.dimensions": ("Of these, {gists}.", "其中，{gists}。"),
    "conclusion.dimension": ("the {number:ordinal} represents {gist}", "{number:ordinal}个维度对应{gist}"),
    "conclusion.few-rows": (
        "With only {fitted} {rows} for {width} {indicators}, other data may give somewhat different components.",
        "由于{row}只有 {fitted} 个而{indicator}有 {width} 个，换一批数据所得的主成分可能有所不同。",
    ),
    # Scores
    "equations.coefficients": (
        "{table} gives the coefficients that turn the {indicators} into scores.",
        "由各{indicator}计算得分所用的系数见{table}。",
    ),
    "equations.standardized": (
        "ZX₁, ZX₂ and so on for the standardized values of X₁, X₂ and the rest{table:aside}{turned}",
        "ZX₁、ZX₂ 等为 X₁、X₂ 等{table:aside}的标准化值{turned}",
    ),
    "equations.scaled": (
        "Z₁, Z₂ and so on for X₁, X₂ and the rest{table:aside}, centred and scaled as in the method",
        "Z₁、Z₂ 等为 X₁、X₂ 等{table:aside}按前述方法变换后的值",
    ),
    "equations.turned": (", each reversed first where less is better", "（逆向指标先取相反数）"),
    "equations.plain": ("With {terms}, the {count:~component is|components are}", "记 {terms}，主成分的表达式为"),
    "equations.of-vectors": (
        "With {terms}, and the unit eigenvectors for coefficients, the {count:~component is|components are}",
        "记 {terms}，以特征向量（载荷除以相应特征值的平方根）为系数，得主成分的表达式",
    ),
    "equations.rotated": ("With {terms}, the rotated components are", "记 {terms}，旋转后各主成分的表达式为"),
    "scores.listed": ("{table} gives the scores of the {rows}.", "各{row}的主成分得分见{table}。"),
    "scores.ends": (
        "On {component}, {high:and} {count:~scores|score} highest, and {low:and} lowest.",
        "{component}得分最高的是{high:and}，最低的是{low:and}。",
    ),
    "scores.next-ends": (
        "On {component}, the extremes are {high:and} (high) and {low:and} (low).",
        "{component}得分以{high:and}最高，{low:and}最低。",
    ),
    "scores.map": (
        "{figure} places the {rows} on {components:and}, a plane that shows {share:.1%} of their variance.",
        "{figure}将各{row}绘在{components:and}构成的平面上（占总方差的 {share:.1%}），相距越近越相似。",
    ),
    "scores.oblique-map": (
        "{figure} places the {rows} on {components:and}.",
        "{figure}将各{row}绘在{components:and}构成的平面上。",
    ),
    "scores.new-map": (
        "{figure} places the {rows} on the model's {components:and}.",
        "{figure}将各{row}绘在模型的{components:and}构成的平面上。",
    ),
    "scores.furthest": (
        "On that plane, {names:and} {count:~lies|lie} furthest from the average.",
        "在该平面上，{names:and}偏离平均水平最远。",
    ),
    "scores.far-out": (
        "The furthest out, more than {distance:words} standard deviations from the centre, {count:~is|are} {names:and}.",
        "离中心最远的是{names:and}，距离超过{distance:words}个标准差。",
    ),
    "camps": (
        "Along {component}, the {rows} fall into two groups, on either side of a score of {cut}: {more:,} with relatively high values of {name}, and {less:,} with low ones.",
        "以{component}得分 {cut} 为界，各{row}可分为两群：{name}相对较高的有 {more} 个，相对较低的有 {less} 个。",
    ),
    "summary.camps": (
        "{component:capital} splits the {rows} into two groups, of {more:,} and {less:,}.",
        "{component}将{rows}分为两群，分别有 {more} 个和 {less} 个。",
    ),
    "conclusion.camps": (
        "The {rows} seem to be of two broad types, and {name} marks the difference best.",
        "这些{rows}大致分属两种类型，{name}最能体现二者的差别。",
    ),
    "biplot.arrows": (
        "{figure} joins the points and the arrows: a point far out along an arrow tends to be high in that {indicator}, as {name} is in {along}.",
        "{figure}将得分与载荷绘在一起：沿某一箭头的方向越远，该{indicator}的取值一般越大，如{name}的{along}就较大。",
    ),
    "trend.figure": ("{figure} follows the scores over time.", "得分随时间的变化见{figure}。"),
    "trend.level": ("the overall level", "综合水平"),
    "trend.rises": (
        "{component:capital} tends to rise, from its low ({low}) to its high ({high}).",
        "{component}总体上升，{low}最低，{high}最高。",
    ),
    "trend.falls": (
        "{component:capital} tends to fall, from its high ({high}) to its low ({low}).",
        "{component}总体下降，{high}最高，{low}最低。",
    ),
    "trend.wanders": (
        "{component:capital} moves between a low ({low}) and a high ({high}) with no steady trend.",
        "{component}没有持续的升降趋势，{high}最高，{low}最低。",
    ),
    "trend.wanders-too": (
        "{component:capital} also rises and falls with no steady trend.",
        "{component}同样有升有降。",
    ),
    "conclusion.trend-rises": ("Over the whole period, {what} rose.", "从时间上看，{what}总体呈上升趋势。"),
    "conclusion.trend-falls": ("Over the whole period, {what} fell.", "从时间上看，{what}总体呈下降趋势。"),
    "conclusion.trend-wanders": (
        "Over the whole period, {what} had no lasting direction.",
        "从时间上看，{what}有升有降，没有一致的方向。",
    ),
    "summary.trend-falls": ("{component:capital} tends to fall over time.", "{component}的得分随时间总体下降。"),
    "summary.trend-rises": ("{component:capital} tends to rise over time.", "{component}的得分随时间总体上升。"),
    "extra.table": (
        "{table} relates further columns, which took no part in the fit, to the scores.",
        "未参与提取的补充变量与各主成分得分的相关系数见{table}。",
    ),
    "extra.closest": ("For {name}, the closest is {component} ({r}).", "{name}与{component}的相关性最强（{r}）。"),
    "sways": (
        "The result leans on {count:~one case|a few cases}: {clauses}.",
        "个别{rows}对结果的影响较大：{clauses}。",
    ),
    "sways.before-rotation": (
        "The result leans on {count:~one case|a few cases}: before rotation, {clauses}.",
        "个别{rows}对结果的影响较大：旋转前，{clauses}。",
    ),
    "sways.share": (
        "{name} alone gives {share:.1%} of the variance of the {number:ordinal} component",
        "仅{name}就贡献了{number:ordinal}主成分方差的 {share:.1%}",
    ),
    "bootstrap.method": (
        "To see how far the results depend on these particular {rows}, the analysis was repeated on {count:,} resamples drawn with replacement.",
        "为考察结果对样本的依赖程度，有放回地重抽样 {count} 次，并逐次重新分析。",
    ),
    "bootstrap.first": (
        "The middle 95% of the first eigenvalues lie between {low} and {high}{table:aside}.",
        "第一特征值的 95% 置信区间为 {low}～{high}{table:aside}。",
    ),
    "bootstrap.all-firm": (
        "No loading of {least} or more in size has an interval that reaches zero{table:aside}.",
        "绝对值不小于 {least} 的载荷，其置信区间均不包含零{table:aside}。",
    ),
    "bootstrap.some-firm": (
        "Of the {total} loadings of {least} or more in size, {count} {count:~has|have} an interval that stays clear of zero{table:aside}; the sign of the rest is in doubt.",
        "绝对值不小于 {least} 的 {total} 个载荷中，{count} 个的置信区间不包含零{table:aside}，其余的符号尚不确定。",
    ),
}
