"""The sentences of a report."""

PHRASES = {
    # The data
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
    "method.correlation": (
        "Each indicator is standardized, so that its unit does not matter, and the components come from the correlation matrix. Variances divide by {divisor}.",
        "为消除量纲的影响，先将各指标标准化，再由相关系数矩阵提取主成分。方差的除数为 {divisor}。",
    ),
    "method.covariance": (
        "Each indicator is centred and keeps its unit, and the components come from the covariance matrix. Variances divide by {divisor}.",
        "各指标只作中心化而保留量纲，由协方差矩阵提取主成分。方差的除数为 {divisor}。",
    ),
    "method.weights": (
        "Rows are weighted by {column}, scaled so that the weights w average 1.",
        "各样品按 {column} 加权，权重 w 已缩放为均值 1。",
    ),
    "method.new": (
        "Figures that do not list the new rows, from the descriptive statistics to the fit of a regression, are those of the fitted rows.",
        "凡未逐行列出新样品的结果（从描述统计到回归的拟合效果），均指拟合模型时的样品。",
    ),
    "method.log": ("Natural logarithms are taken of {names}.", "对 {names} 取自然对数。"),
    "method.negative": ("Less is better for {names}, so the sign is reversed.", "{names} 越小越好，故取其相反数。"),
    "method.best": (
        "For {names} there is a best value ({best}), so minus the distance from it is used.",
        "{names} 存在最优值（{best}），故取其与最优值距离的相反数。",
    ),
    # Suitability
    "correlations": (
        "Of the {pairs} pairs of indicators, {strong} have a correlation of at least 0.3 in size. The strongest is between {first} and {second} ({r}).",
        "{pairs} 对指标中，有 {strong} 对的相关系数绝对值不小于 0.3，其中{first}与{second}的相关性最强（{r}）。",
    ),
    "correlation-of-two": ("The correlation of {first} and {second} is {r}.", "{first}与{second}的相关系数为 {r}。"),
    "adequacy.tests": (
        "KMO is {kmo} ({grade}), and Bartlett's test gives χ² = {chi2} on {df} degrees of freedom ({p}). {verdict}",
        "KMO 值为 {kmo}（{grade}），巴特利特球形度检验的近似卡方为 {chi2}（自由度 {df}，{p}）。{verdict}",
    ),
    "adequacy.suitable": (
        "The indicators are correlated enough for a PCA.",
        "指标间的相关性较强，适合进行主成分分析。",
    ),
    "adequacy.weak": (
        "The indicators are correlated, but a KMO under 0.6 means that they share little, so read the components with care.",
        "指标间存在相关性，但 KMO 低于 0.6，共同成分较少，解释主成分时应谨慎。",
    ),
    "adequacy.uncorrelated": (
        "The data does not show that the indicators are correlated, so a PCA may simplify little.",
        "数据未显示指标间存在显著相关，主成分分析的降维效果可能有限。",
    ),
    "adequacy.undefined": (
        "KMO and Bartlett's test are undefined for this correlation matrix. The components are still valid.",
        "该相关系数矩阵的 KMO 和巴特利特检验无定义，但不影响主成分的计算。",
    ),
    "adequacy.low": (
        "These indicators have a sampling adequacy (MSA) under 0.5: {names}.",
        "以下指标的取样适切性（MSA）低于 0.5：{names}。",
    ),
    "kmo.0": ("unacceptable", "不适合"),
    "kmo.1": ("poor", "较差"),
    "kmo.2": ("mediocre", "尚可"),
    "kmo.3": ("middling", "中等"),
    "kmo.4": ("good", "良好"),
    "kmo.5": ("excellent", "极好"),
    # How many
    "kept": (
        "Components kept from the {matrix}: {count}, explaining {share} of the variance ({reason}).",
        "由{matrix}提取 {count} 个主成分，累计方差贡献率为 {share}（{reason}）。",
    ),
    "matrix.correlation": ("correlation matrix", "相关系数矩阵"),
    "matrix.covariance": ("covariance matrix", "协方差矩阵"),
    "keep.share": ("the fewest that reach {share}", "达到 {share} 所需的最少个数"),
    "keep.count": ("the number asked for", "按指定个数"),
    "keep.kaiser": ("Kaiser's rule: eigenvalues above their mean", "Kaiser 准则：特征值大于均值"),
    "keep.parallel": ("parallel analysis: eigenvalues above those of noise", "平行分析：特征值大于随机数据的特征值"),
    "keep.cv": ("the least cross-validated error", "交叉验证误差最小"),
    "keep.econ": ("as many as the rows allow", "样品数允许的全部主成分"),
    "keep.all": ("all of them", "全部主成分"),
    "keep.five": ("FactoMineR's default of up to five", "FactoMineR 默认至多 5 个"),
    "rules-agree": ("The usual rules all keep {low}.", "常用准则均保留 {low} 个主成分。"),
    "rules-differ": (
        "The usual rules keep between {low} and {high} components, so the number is partly a matter of judgement.",
        "常用准则保留的个数为 {low} 至 {high} 个，可结合实际意义取舍。",
    ),
    # The components
    "geometry": (
        "With two indicators, PCA turns the axes by θ = {angle}, so that F1 lies along the long axis of the cloud of points and F2 across it.",
        "只有两个指标时，主成分分析相当于把坐标轴旋转 θ = {angle}，使 F1 沿着点云的长轴，F2 与之垂直。",
    ),
    "rotation.orthogonal": (
        "The kept components are rotated by {method} with Kaiser normalization, so that each loads on fewer indicators. They stay uncorrelated, and explain the same variance in all.",
        "对保留的主成分作{method}旋转（凯撒正态化），使各成分的含义更清晰。旋转后各成分仍互不相关，累计方差贡献率不变。",
    ),
    "rotation.oblique": (
        "The kept components are rotated by {method} with Kaiser normalization, which lets them correlate. The pattern matrix holds regression weights, and the structure matrix correlations.",
        "对保留的主成分作{method}旋转（凯撒正态化），允许成分之间相关。模式矩阵为回归权重，结构矩阵为相关系数。",
    ),
    "rotate.varimax": ("varimax", "最大方差法"),
    "rotate.quartimax": ("quartimax", "四次方最大法"),
    "rotate.promax": ("promax", "最优斜交法"),
    "rotate.oblimin": ("direct oblimin", "直接斜交法"),
    "interpreting": (
        "Each component is read from its loadings of at least {least} in size, which are given in brackets.",
        "依据绝对值不小于 {least} 的载荷解释各主成分，括号内为载荷。",
    ),
    "component": ("{name} ({share} of the variance) {meaning}", "{name}（方差贡献率 {share}）{meaning}"),
    "component.null": ("{name} has no variance, and so no meaning.", "{name} 的方差为零，没有实际含义。"),
    "component.ends": (" It is highest for {high}, and lowest for {low}.", "得分最高的是{high}，最低的是{low}。"),
    "means.level": ("is an overall level: it {way} with {names}.", "反映总体水平，随{names}的增大而{way}。"),
    "means.mainly": (
        "mainly {way} with {names}.",
        "主要反映{names}，随其增大而{way}。",
    ),
    "means.contrast": (
        "is a contrast: it rises with {up}, and falls with {down}.",
        "反映两组指标的对比，随{up}的增大而升高，随{down}的增大而降低。",
    ),
    "means.weak": (
        "has no loading of {least} or more in size; its largest are on {names}.",
        "没有绝对值达到 {least} 的载荷，相对较大的是{names}。",
    ),
    "way.up": ("rises", "升高"),
    "way.down": ("falls", "降低"),
    "represented.poorly": (
        "The kept components hold less than half of the variance of {names}; the communalities are in brackets.",
        "保留的主成分对{names}的解释不足一半，括号内为共同度。",
    ),
    "represented.wholly": (
        "The kept components hold all the variance of every indicator.",
        "保留的主成分解释了各指标的全部方差。",
    ),
    "represented.well": (
        "The kept components hold at least {least} of the variance of every indicator.",
        "保留的主成分至少解释了每个指标 {least} 的方差。",
    ),
    # Follow-on analyses
    "outliers.method": (
        "T² measures how far a row lies from the centre along the kept components; its limit at α = {alpha} is {limit}.{spe}",
        "T² 衡量样品在主成分空间中偏离中心的程度，α = {alpha} 时的控制限为 {limit}。{spe}",
    ),
    "outliers.spe": (
        " SPE measures what the kept components miss of a row; its limit is {limit}.",
        "SPE 衡量样品未被主成分解释的部分，控制限为 {limit}。",
    ),
    "outliers.some": (
        "{count:row is|rows are} beyond a limit of T² or SPE; by chance alone, {chance} of rows would be. Furthest out: {names}.",
        "有 {count} 个样品超出 T² 或 SPE 的控制限（随机情况下约占 {chance}），偏离最大的是{names}。",
    ),
    "outliers.none": (
        "No row with scores is beyond a limit of T² or SPE.",
        "有得分的样品均未超出 T² 或 SPE 的控制限。",
    ),
    "bootstrap": (
        "The rows were resampled {count} times (seed {seed}), and each resample's components were matched to the fitted ones in order and sign. The intervals hold the middle 95%.",
        "对样品重抽样 {count} 次（随机种子 {seed}），每次所得主成分均按顺序和符号与原结果对齐，区间取中间的 95%。",
    ),
    "composite": (
        "The composite score F weights the components by their contributions:",
        "以方差贡献率为权重，得到综合得分 F：",
    ),
    "composite.z-scores": ("In terms of the standardized indicators:", "用标准化后的指标表示为："),
    "composite.centred": ("In terms of the centred indicators:", "用中心化后的指标表示为："),
    "convention": (
        "Convention: {scores}, weighted by {weights}; {sign}. Rank 1 is the highest composite.",
        "计算约定：{scores}，权重为{weights}；{sign}。综合得分最高者为第 1 名。",
    ),
    "scores.unit": ("scores of variance 1", "得分的方差为 1"),
    "scores.root": ("scores whose variance is the eigenvalue", "得分的方差为特征值"),
    "weights.contribution": ("contribution", "方差贡献率"),
    "weights.normalized": ("contribution over the kept total", "归一化的方差贡献率"),
    "sign.sum": (
        "unless oriented, a component is signed so that its coefficients have a positive sum",
        "未指定方向的主成分取系数之和为正",
    ),
    "sign.largest": (
        "unless oriented, a component is signed so that its largest coefficient is positive",
        "未指定方向的主成分取绝对值最大的系数为正",
    ),
    "ranking": (
        "The composite score is highest for {high}, and lowest for {low}.",
        "综合得分最高的依次是{high}，最低的依次是{low}。",
    ),
    "clustering": (
        "{method} on the scores gives {count} clusters. Their mean silhouette is {width}; above 0.5 is a clear grouping, and below 0.25 hardly any.",
        "对主成分得分用{method}分为 {count} 类，平均轮廓系数为 {width}（大于 0.5 表示分类清晰，小于 0.25 表示几乎没有类结构）。",
    ),
    "clustering.auto": (
        "{method} on the scores gives {count} clusters, the count with the best mean silhouette. That is {width}; above 0.5 is a clear grouping, and below 0.25 hardly any.",
        "对主成分得分用{method}聚类，分为 {count} 类时平均轮廓系数最大，为 {width}（大于 0.5 表示分类清晰，小于 0.25 表示几乎没有类结构）。",
    ),
    "clustering.ward": ("Ward's method", "离差平方和法（Ward 法）"),
    "clustering.k-means": ("K-means", " K 均值法"),
    "cluster": ("Cluster {number} (n = {size}): {traits}.", "第 {number} 类（{size} 个样品）：{traits}。"),
    "cluster.members": ("Cluster {number}: {names}.", "第 {number} 类：{names}。"),
    "cluster.high": ("high in {names}", "{names}较高"),
    "cluster.low": ("low in {names}", "{names}较低"),
    "cluster.ordinary": (
        "within half a standard deviation of the overall mean in every indicator",
        "各指标均与总均值相差不到半个标准差",
    ),
    "cluster.empty": ("no rows", "没有样品"),
    "regression": (
        "Regressed on the kept components, {target} has {share} of its variance explained. The root mean squared error is {rmse} on the fitted rows, and {cv} under {scheme}.",
        "以{target}对主成分作回归，可解释其 {share} 的方差。拟合的均方根误差为 {rmse}；{scheme}的均方根误差为 {cv}。",
    ),
    "regression.expect": (
        " The latter is what to expect of new rows from the same source.",
        "后者可作为预测同类新样品时误差的估计。",
    ),
    "regression.chosen": (
        " The latter also chose the number of components, so new rows may well do somewhat worse.",
        "主成分个数也由后者选出，故预测新样品时的误差可能略大。",
    ),
    "regression.new": (
        "On the {count:new row|new rows} with a known {target}, the root mean squared error is {rmse}, and the mean residual {bias}.",
        "在{target}已知的 {count} 个新样品上，均方根误差为 {rmse}，平均残差为 {bias}。",
    ),
    "regression.useless": (" That is no better than predicting the mean.", "这并不优于直接用均值预测。"),
    "regression.original": ("In the sheet's own units, the equation is:", "还原为原始变量，回归方程为："),
    "cv.one": ("leave-one-out cross-validation", "留一交叉验证"),
    "cv.folds": ("{folds}-fold cross-validation", "{folds} 折交叉验证"),
    # The textbook's steps
    "step.1": ("Step 1. Standardize the data", "第一步　数据标准化"),
    "step.2": ("Step 2. Form the correlation matrix", "第二步　计算相关系数矩阵"),
    "step.3": ("Step 3. Find its eigenvalues and eigenvectors", "第三步　计算特征值和特征向量"),
    "step.4": ("Step 4. Find each component's contribution", "第四步　计算方差贡献率"),
    "step.5": ("Step 5. Choose and write the components", "第五步　选取并写出主成分"),
    "step.6": ("Step 6. Interpret the components", "第六步　解释主成分"),
    "step.7": ("Step 7. Use the components", "第七步　后续分析"),
    "step.standardize": (
        "With n = {rows} rows (i) and p = {count} indicators (j), each value loses its indicator's mean and is divided by its standard deviation:",
        "设有 n = {rows} 个样品（i）、p = {count} 个指标（j）。将每个观测值减去该指标的均值，再除以其标准差：",
    ),
    "step.centre": (
        "With n = {rows} rows (i) and p = {count} indicators (j), each value loses its indicator's mean:",
        "设有 n = {rows} 个样品（i）、p = {count} 个指标（j）。将每个观测值减去该指标的均值：",
    ),
    "step.example": ("For the first row's {name}:", "以第一个样品的{name}为例："),
    "step.correlation": (
        "The correlation matrix R has an entry for each pair of indicators, j and k:",
        "相关系数矩阵 R 中，指标 j 与指标 k 的相关系数为：",
    ),
    "step.covariance": (
        "As the data is only centred, R is here the covariance matrix, with an entry for each pair of indicators:",
        "数据只作了中心化，故此处的 R 为协方差矩阵，其元素为：",
    ),
    "step.eigensystem": (
        "The eigenvalues λ and the unit eigenvectors a of R solve:",
        "R 的特征值 λ 和单位特征向量 a 满足：",
    ),
    "step.eigenvalues": ("In falling order, the eigenvalues are:", "特征值从大到小依次为："),
    "step.contribution": (
        "A component's contribution b is its share of the total variance, and the cumulative contribution c adds up the first m:",
        "方差贡献率 b 是该主成分的方差占总方差的比例，累计方差贡献率 c 是前 m 个贡献率之和：",
    ),
    "step.write": (
        "Each component is a weighted sum of the indicators, with its eigenvector as the weights:",
        "每个主成分都是各指标的线性组合，系数即对应的特征向量：",
    ),
    "step.loadings": (
        "A loading is the correlation of indicator j with component i:",
        "载荷是指标 j 与主成分 i 的相关系数：",
    ),
    "step.follow-on": (
        "Each row has a score on each kept component, and the scores stand in for the indicators in what follows.",
        "每个样品在各主成分上都有一个得分，后续分析以得分代替原指标。",
    ),
    # Repeating it
    "record.data": ("Data: {place}", "数据：{place}"),
    "record.checksum": ("SHA-256: {checksum}", "SHA-256：{checksum}"),
    "record.rows": (
        "Rows: {read} read, {used} used, {dropped} left out for gaps",
        "样品：读取 {read} 个，使用 {used} 个，因缺失排除 {dropped} 个",
    ),
    "record.options": ("Conventions: {options}", "计算约定：{options}"),
    "record.version": ("Software: pcacli {version}, with this command:", "软件：pcacli {version}，命令如下："),
    "status.ok": ("ok", "完成"),
    "status.no-table": ("skipped: no table", "已跳过：没有表格"),
    "separate-fits": (
        "Each analysis has its own means, scales and components, so scores cannot be compared between them. To compare, fit one model and run `pcacli report MODEL FILES…`.",
        "各项分析的均值、标准差和主成分各不相同，得分不能相互比较。如需比较，请先拟合一个模型，再运行 `pcacli report 模型 文件…`。",
    ),
    "one-model": (
        "Every file is held to the model {file}, so scores can be compared between them.",
        "所有文件均使用模型 {file}，得分可以相互比较。",
    ),
}
