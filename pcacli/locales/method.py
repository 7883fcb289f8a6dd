"""The sentences of a report on its data and its method."""

PHRASES = {
    # The short answer
    "place.files": ("{count} files, beginning with {file}", "{file} 等 {count} 个文件"),
    "read.all": (
        "The data is {place}: {rows} rows of {count} indicators, namely {names}.",
        "数据来自 {place}，共 {rows} 个样品、{count} 个指标：{names}。",
    ),
    "read.some": (
        "The data is {place}: {rows} usable rows out of {read}, of {count} indicators, namely {names}.",
        "数据来自 {place}，{read} 个样品中有 {rows} 个可用，共 {count} 个指标：{names}。",
    ),
    "read.new": (
        "{new:new row|new rows} from {place}, set against a model fitted to {rows} rows of {count} indicators, namely {names}.",
        "将 {place} 的 {new} 个新样品代入模型。该模型由 {rows} 个样品拟合，共 {count} 个指标：{names}。",
    ),
    "read.model": (
        "The model {file} was fitted to {rows} rows of {count} indicators, namely {names}.",
        "模型 {file} 由 {rows} 个样品拟合，共 {count} 个指标：{names}。",
    ),
    "read.matrix": (
        "The analysis of {file} starts from the matrix of {count} indicators over {rows} rows, namely {names}.",
        "{file} 的分析从矩阵出发，对应 {rows} 个样品、{count} 个指标：{names}。",
    ),
    "variance.kept": (
        "From the {matrix}, {count:words} {count:~component is|components are} kept, with {share:.1%} of the variance ({reason}).",
        "由{matrix}提取{count:words}个主成分，累计方差贡献率为 {share:.1%}（{reason}）。",
    ),
    "keep.share": ("the fewest that reach {share}", "达到 {share} 所需的最少个数"),
    "keep.count": ("as asked", "按指定个数"),
    "keep.above-one": ("eigenvalues above 1", "特征值大于 1"),
    "keep.kaiser": ("eigenvalues above their mean", "特征值大于其均值"),
    "keep.parallel": ("above noise, by parallel analysis", "平行分析中高于随机噪声"),
    "keep.cv": ("the least cross-validated error", "交叉验证误差最小"),
    "keep.econ": ("all that the rows allow", "样品数所允许的全部"),
    "keep.all": ("all of them", "全部保留"),
    "keep.five": ("up to five", "至多五个"),
    "keep.none-above-one": (
        "no eigenvalue is above 1, so only the first is kept",
        "没有大于 1 的特征值，故只保留第一个",
    ),
    "keep.none-kaiser": (
        "no eigenvalue is above the mean, so only the first is kept",
        "没有大于均值的特征值，故只保留第一个",
    ),
    "keep.none-parallel": (
        "none stands out from noise, so only the first is kept",
        "各主成分均不高于随机噪声，故只保留第一个",
    ),
    # The data
    "data.plain": (
        "The data consist of {count:words} {indicators} for {read:,} {rows}.",
        "数据包含 {read} 个{rows}的 {count} 个{indicators}。",
    ),
    "data.categories": (
        "The data consist of {read:,} {rows}, described by categories alone.",
        "数据包含 {read} 个{rows}，全部为分类变量。",
    ),
    "data.panel": (
        "The data are a panel of {read:,} {rows} of {count:words} {indicators}.",
        "数据为面板数据，共 {read} 个{rows}、{count} 个{indicators}。",
    ),
    "data.questionnaire": (
        "The data are the answers of {read:,} {rows} to {count} {indicators}, scored from {scales:and}.",
        "数据为 {read} 名{rows}对 {count} 个{indicators}的回答，各题按 {scales:and} 分计分。",
    ),
    "data.anchors": (
        "The lowest score stands for “{lowest}”, and the highest for “{highest}”.",
        "最低分表示“{lowest}”，最高分表示“{highest}”。",
    ),
    "data.curves": (
        "The data are {read:,} curves, each measured at {count} {indicators} from {first} to {last}.",
        "数据为 {read} 条曲线，每条有 {count} 个{indicators}，从{first}到{last}。",
    ),
    "data.matrix": (
        "The analysis starts from a given matrix of {count:words} {indicators}, which was computed from {read:,} {rows}.",
        "分析从给定的矩阵出发，该矩阵由 {read} 个{rows}的 {count} 个{indicators}算得。",
    ),
    "data.model": (
        "The model was fitted to {fitted:,} {rows} of {count:words} {indicators}.",
        "模型由 {fitted} 个{rows}的 {count} 个{indicators}拟合而得。",
    ),
    "data.new": (
        "The {new:,} new {new:~row is|rows are} scaled with the model's own means and spreads, and {new:~takes|take} no part in the fit.",
        "{new} 个新{rows}沿用建模数据的预处理和标度参数，不参与模型的拟合。",
    ),
    "data.where": ("They are the part of the table in which {conditions:and}.", "数据取自原表中{conditions}的部分。"),
    "data.excepted": ("The following were set aside beforehand: {names}.", "事先剔除了{names}。"),
    "data.totals": (
        "The table's totals and averages are not counted as data.",
        "原表中的合计、平均等汇总行不计入数据。",
    ),
    "data.na": ("Entries of {words:and} count as missing.", "取值为{words:and}的记录视为缺失。"),
    "data.below-limit.half": (
        "A value below a detection limit is taken as half that limit.",
        "低于检出限的值按检出限的一半计。",
    ),
    "data.below-limit.zero": ("A value below a detection limit is taken as zero.", "低于检出限的值按零计。"),
    "data.below-limit.limit": ("A value below a detection limit is taken as that limit.", "低于检出限的值按检出限计。"),
    "data.lost": (
        "Of these, {count:words} had {why} and {count:~was|were} left out, which leaves {left:,}.",
        "其中 {count} 个{rows}因{why}而剔除，实际参与分析的有 {left} 个。",
    ),
    "data.lost-named": (
        "Of these, {count:words} had {why} and {count:~was|were} left out ({names}), which leaves {left:,}.",
        "其中 {count} 个{rows}因{why}而剔除（{names}），实际参与分析的有 {left} 个。",
    ),
    "data.lost-by-cause": (
        "Of these, {count:words} had {why} and {count:~was|were} left out: {causes}. That leaves {left:,}.",
        "其中 {count} 个{rows}因{why}而剔除：{causes}。剔除后剩余 {left} 个{rows}。",
    ),
    "lost.gaps": ("missing values", "有缺失值"),
    "lost.gaps-or-weight": ("missing values or no weight", "有缺失值或权重为零"),
    "lost.periods": ("all of {names:and}, for lack of {causes:and}", "{names:and}缺少{causes:and}，整期剔除"),
    "lost.units": ("all of {names:and}, for lack of {causes:and}", "{names:and}缺少{causes:and}，全部剔除"),
    "lost.others": ("and also {names}", "另有{names}"),
    "data.pooled": (
        "They cover {total:,} {units} from {first} to {last}, and are pooled in one analysis so that scores can be compared between periods.",
        "分析对象为{first}至{last}的 {total} 个{units}。为便于跨期比较，将各期数据合并后统一提取主成分。",
    ),
    "data.series": ("They run from {first} to {last}.", "时间跨度为{first}至{last}。"),
    "data.described": ("{table} describes the {indicators}.", "各{indicators}的描述统计见{table}。"),
    "data.described-curves": (
        "{table} summarizes the values at each {indicator}.",
        "各{indicator}上取值的描述统计见{table}。",
    ),
    "data.described-prepared": (
        "{table} describes the {indicators} as prepared.",
        "预处理后各{indicators}的描述统计见{table}。",
    ),
    "data.described-unturned": (
        "{table} describes the {indicators}, before any change of sign.",
        "各{indicators}取相反数之前的描述统计见{table}。",
    ),
    "data.means": ("Their means range from {low} to {high}.", "均值最低的是{low}，最高的是{high}。"),
    "data.spread": ("Their standard deviations range from {low} to {high}.", "标准差最小的是{low}，最大的是{high}。"),
    "data.variation": (
        "The coefficient of variation is greatest for {high} and least for {low}.",
        "从变异系数看，差异最大的是{high}，最小的是{low}。",
    ),
    # Preparation
    "step.zero": (
        "The {cells:,} missing {cells:~value was|values were} taken as zero.",
        "将 {cells} 个缺失值按零处理。",
    ),
    "step.mean": (
        "The {cells:,} missing {cells:~value was|values were} replaced by the {indicator}'s mean.",
        "{cells} 个缺失值以相应{indicator}的均值填补。",
    ),
    "step.iterative": (
        "The {cells:,} missing {cells:~value was|values were} estimated from the other {indicators} by regularised iterative principal components (Josse and Husson, 2012).",
        "{cells} 个缺失值用正则化迭代主成分法（Josse 和 Husson，2012）由其余{indicators}估计。",
    ),
    "data.mostly-filled": (
        "For {names:and}, over half the values were filled in this way, so {count:~its|their} scores mean little.",
        "其中{names:and}半数以上的数值系填补所得，其得分仅供参考。",
    ),
    "step.interpolate": (
        "The {cells:,} missing {cells:~value was|values were} filled by linear interpolation in time{within}:",
        "{cells} 个缺失值{within}按时间作线性插值：",
    ),
    "step.within-units": (", within each unit", "在各对象内部"),
    "step.interpolate.where": (
        "Here a and b are the nearest periods with a value before and after period t; at either end, the nearest value is taken.",
        "式中 a、b 为第 t 期前后最近的有值时期；位于首尾的缺失值取最近一期的值。",
    ),
    "step.reverse": (
        "The scoring of {names:and} was reversed on the scale of {scales:and}:",
        "{names:and}为反向题，按 {scales:and} 分的量尺反向计分：",
    ),
    "step.sum": (
        "Each value was divided by the sum of its {row}, so that only the proportions count:",
        "将每个数值除以所在{row}的总和，只保留比例信息：",
    ),
    "step.snv": (
        "Each {row} was turned into standard normal variates, which removes its own offset and scale:",
        "对每个{row}作标准正态变量变换，以消除其自身的平移和尺度差异：",
    ),
    "step.snv.where": (
        "Here m and d are the mean and the standard deviation of that {row}'s own values.",
        "式中 m、d 分别为该{row}自身各数值的均值和标准差。",
    ),
    "step.clr": (
        "The data are parts of a whole, so they were turned into centred log-ratios{zeros}:",
        "数据为成分数据，各成分之和受约束，故{zeros}作中心化对数比变换：",
    ),
    "step.clr-zeros": (
        ", after each zero had been replaced by 0.65 of the least positive value in its column",
        "先将零值替换为该成分最小正值的 0.65 倍，再",
    ),
    "step.clr.where": (
        "Here x is a part as measured and y its log-ratio, i counts the {rows} and j the parts, and p is the number of parts.",
        "式中 x 为原始含量，y 为变换后的值，下标 i、j 分别表示{row}和成分，p 为成分的个数。",
    ),
    "step.log": ("Natural logarithms were taken of {names:and}.", "对{names:and}取自然对数。"),
    "step.all": ("all the indicators", "全部指标"),
    "step.log1p": (
        "Logarithms were taken of {names:and}, with 1 added to allow for zeros:",
        "对{names:and}加 1 后取自然对数，以容纳零值：",
    ),
    "step.negative": (
        "Less is better for {names:and}, so {count:~its|their} sign was reversed.",
        "{names:and}越小越好，故取其相反数。",
    ),
    "step.best": (
        "There is a best value for {names:and}, so minus the distance from it is used.",
        "{names:and}存在最优值，故取其与最优值距离的相反数。",
    ),
    "step.top": (
        "Of the {total:,} {indicators}, the {count:,} with the greatest variance were analysed.",
        "在 {total} 个{indicators}中，选取方差最大的 {count} 个进行分析。",
    ),
    "step.categorical": (
        "As in factor analysis of mixed data, {names:and} {count:~enters|enter} with a 0/1 indicator d for each level, centred and divided by the root of the level's share q:",
        "参照混合数据因子分析，{names:and}的每个水平各设一个 0/1 指标 d，中心化后除以该水平所占比例 q 的平方根：",
    ),
    "step.levels": ("{name} ({count} levels)", "{name}（{count} 个水平）"),
    "step.weights": ("Each {row} is weighted by {column}.", "各{row}按{column}加权。"),
    # The method
    "method.standardized": (
        "Each {indicator} was standardized to mean 0 and variance 1, and the components were extracted from the {matrix}.",
        "为消除量纲的影响，先将各{indicator}标准化，再由{matrix}提取主成分。",
    ),
    "method.items": (
        "Each item was standardized, and the components were extracted from the {matrix}.",
        "主成分由各题项的{matrix}提取。",
    ),
    "method.centred": (
        "Each {indicator}'s values were centred but not scaled, and the components were extracted from the {matrix}.",
        "各{indicator}只作中心化，不作标准化，由{matrix}提取主成分。",
    ),
    "method.pareto": (
        "Each {indicator} was centred and divided by the square root of its standard deviation s (Pareto scaling, (x − mean)/√s), and the components were extracted from the covariances of the result.",
        "各{indicator}中心化后除以其标准差 s 的平方根（帕累托标度，(x − 均值)/√s），再由其协方差矩阵提取主成分。",
    ),
    "method.mixed": (
        "The numeric {indicators} were {how}, and the components were extracted from all the columns together.",
        "数值型{indicators}经{how}后，与各水平的指标一并提取主成分。",
    ),
    "scaled.standardized": ("standardized", "标准化"),
    "scaled.centred": ("centred", "中心化"),
    "scaled.pareto": ("centred and divided by the root of their standard deviations", "帕累托标度"),
    "method.levels-alone": ("The components were extracted from these indicators.", "主成分由这些指标提取。"),
    "method.given": ("The components were extracted from the {matrix}.", "主成分由{matrix}提取。"),
    "method.over-n": ("Variances are divided by n, not n − 1.", "方差的除数取 n 而非 n − 1。"),
    "method.keep.share": (
        "The fewest components that explain at least {share} of the variance were retained.",
        "主成分的个数按累计方差贡献率达到 {share} 的原则确定。",
    ),
    "method.keep.count": ("The first {count:words} {count:~was|were} retained.", "本文保留前{count:words}个主成分。"),
    "method.keep.above-one": (
        "Those with an eigenvalue above 1 were kept (Kaiser's rule).",
        "主成分的个数按特征值大于 1 的原则确定。",
    ),
    "method.keep.kaiser": (
        "Those with an eigenvalue above the mean were kept (Kaiser's rule).",
        "主成分的个数按特征值大于其均值的原则确定。",
    ),
    "method.keep.parallel": (
        "The number to keep was found by parallel analysis, against the 95th percentile of random data of the same size.",
        "主成分的个数用平行分析确定，以同等规模随机数据特征值的第 95 百分位数为界。",
    ),
    "method.keep.cv": (
        "The number to keep was the one with the least cross-validated error.",
        "主成分的个数按交叉验证误差最小的原则确定。",
    ),
    "method.keep.econ": ("All that the data allow were kept.", "保留数据所允许的全部主成分。"),
    "method.keep.all": ("All were kept.", "保留全部主成分。"),
    "method.keep.five": ("Up to five were kept.", "至多保留五个主成分。"),
    "method.rotation": (
        "They were rotated by {method}, with Kaiser normalization.",
        "为便于解释，再用{method}旋转（凯撒正态化）。",
    ),
    "method.oriented": (
        "The {count:~sign was|signs were} chosen so that {names:and} {count:~loads|load} positively on the first {count:~component|components in turn}.",
        "前{count:words}个主成分的方向依次取{names:and}的载荷为正。",
    ),
    "method.sign.sum": (
        "{which} oriented so that its coefficients sum to a positive value.",
        "{which}的方向以系数之和大于零为准。",
    ),
    "method.sign.largest": (
        "{which} oriented so that its largest coefficient is positive.",
        "{which}的方向以绝对值最大的系数大于零为准。",
    ),
    "method.each": ("Each component is", "各主成分"),
    "method.the-others": ("Each of the others is", "其余主成分"),
    "method.unit-scores": ("Scores are scaled to variance 1.", "主成分得分已标准化（方差为 1）。"),
    "method.composite": (
        "The composite score weights each component by {weights}.",
        "综合得分以各主成分的{weights}为权数。",
    ),
    "method.then": ("The scores were then used {uses:and}.", "随后用主成分得分{uses}。"),
    "use.groups": ("to compare the groups defined by {column}", "比较不同{column}间的差异"),
    "use.clusters": ("to cluster the {rows}", "对各{row}作聚类分析"),
    "use.target": (
        "to predict {column}, with ordinary least squares for comparison",
        "建立{column}的回归方程，并与普通最小二乘回归对照",
    ),
    "model.lead": (
        "The control limits rest on the components of the data to which the model was fitted.",
        "控制限依据的是建模数据的主成分。",
    ),
    # The textbook's steps
    "textbook.1.standardized": ("Step 1. Standardize the data", "步骤 1　数据标准化"),
    "textbook.1.centred": ("Step 1. Centre the data", "步骤 1　数据中心化"),
    "textbook.1.pareto": ("Step 1. Scale the data", "步骤 1　数据的帕累托标度"),
    "textbook.2": ("Step 2. Form the correlation matrix", "步骤 2　计算相关系数矩阵"),
    "textbook.2.covariance": ("Step 2. Form the covariance matrix", "步骤 2　计算协方差矩阵"),
    "textbook.3": ("Step 3. Find the eigenvalues and eigenvectors", "步骤 3　求特征值和特征向量"),
    "textbook.4": ("Step 4. Find each component's share of the variance", "步骤 4　计算方差贡献率"),
    "textbook.5": ("Step 5. Choose the components", "步骤 5　确定主成分"),
    "textbook.6": ("Step 6. Interpret the components", "步骤 6　解释主成分"),
    "textbook.7": ("Step 7. Use the components", "步骤 7　主成分的应用"),
    "textbook.scale.standardized": (
        "With n = {fitted:,} {rows} and p = {count} {indicators}, each value less its {indicator}'s mean is divided by that {indicator}'s standard deviation:",
        "{rows}数 n = {fitted}，{indicators}数 p = {count}。将各数值减去所在{indicator}的均值，再除以其标准差：",
    ),
    "textbook.scale.centred": (
        "With n = {fitted:,} {rows} and p = {count} {indicators}, its {indicator}'s mean is taken from each value:",
        "{rows}数 n = {fitted}，{indicators}数 p = {count}。将各数值减去所在{indicator}的均值：",
    ),
    "textbook.scale.pareto": (
        "With n = {fitted:,} {rows} and p = {count} {indicators}, each value less its {indicator}'s mean is divided by the root of that {indicator}'s standard deviation:",
        "{rows}数 n = {fitted}，{indicators}数 p = {count}。将各数值减去所在{indicator}的均值，再除以其标准差的平方根：",
    ),
    "textbook.example": ("For example, {name} for {which} becomes", "以{which}的{name}为例："),
    "textbook.z-table.standardized": (
        "{table} has all the standardized values; every column now has mean 0 and variance 1.",
        "标准化后的全部数据见{table}，各列的均值为 0、方差为 1。",
    ),
    "textbook.z-table.other": (
        "{table} has all these values; every column now has mean 0.",
        "变换后的全部数据见{table}，各列的均值为 0。",
    ),
    "textbook.correlation": (
        "The entries of the correlation matrix R follow from the standardized values:",
        "由标准化数据计算相关系数矩阵 R，其元素为",
    ),
    "textbook.covariance": (
        "The entries of the covariance matrix S follow from these values:",
        "由上述数据计算协方差矩阵 S，其元素为",
    ),
    "textbook.eigensystem": (
        "The eigenvalues λ and the unit eigenvectors a of {symbol} satisfy",
        "解 {symbol} 的特征方程，求特征值 λ 及对应的单位特征向量 a：",
    ),
    "textbook.eigenvalues": ("In falling order, the eigenvalues are", "特征值从大到小依次为"),
    "textbook.eigenvectors": (
        "{table} gives the {count:~eigenvector|eigenvectors} of the first {count:words}, whose entries are the coefficients of the components.",
        "前{count:words}个特征值对应的特征向量见{table}，其分量即各主成分的系数。",
    ),
    "textbook.contribution": (
        "A component's share b of the variance, and the cumulative share c of the first m, are",
        "第 i 个主成分的方差贡献率 b 和前 m 个主成分的累计方差贡献率 c 分别为",
    ),
    "textbook.first-contribution": ("For the first component, this gives", "例如，第一主成分的方差贡献率为"),
    "textbook.contributions": ("{table} lists the rest.", "其余结果见{table}。"),
    "textbook.loadings": (
        "The loading of {indicator} j on component i is their correlation:",
        "第 j 个{indicator}在第 i 个主成分上的载荷即二者的相关系数：",
    ),
    # How to repeat it
    "record.data": ("Data: {place}", "数据：{place}"),
    "record.checksum": ("SHA-256 of the file: {checksum}", "文件的 SHA-256：{checksum}"),
    "record.version": ("Written by pcacli {version}", "由 pcacli {version} 生成"),
}
