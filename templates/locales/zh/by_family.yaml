by_family.linked:
  models:
    fit: "偏差 {deviance:number}，自由度 {df}；不含预测变量时为 {null_deviance:number}，即解释了 {explained=r_squared:share}"
    coefficients:
      caption: "{name}的系数，以均值的对数计。比值是均值变化的倍数。"
      ratio: 比值
  comparison.scales: 各候选模型的响应变量形式不同。各项准则均按其原始尺度计算。
  questions:
    strength:
      share: "模型解释了{response}偏差的 {share}；偏差是该分布族衡量变异的指标。"
      negative: 模型的拟合还不如简单的平均值。
      error: ""
      error_relative: ""
      error_weighted: ""
      exact: 拟合是完美的：每个残差都为零。
    contribution.standardised: "它每上升一个标准差，均值的对数相应变化 {value}。"
    linear.pass: "就这些数据而言，在对数尺度上是的：残差中没有实质性的弯曲（{size}）。"
    synergy:
      in_model: "模型包含这一交互项，它使偏差的解释比例从约 {before} 提高到 {after}。"
      not_in_model: "模型缺少这一交互项；加入{term}会使偏差的解释比例从约 {before} 提高到 {after}。"
    table:
      caption: 各项的贡献。各份额之和等于已解释的偏差；标准化效应是该项每变化一个标准差时，连接函数尺度上的变化。
      share: 偏差份额
  cautions:
    crowded: "模型用 {rows}拟合了 {count} 个系数，因此拟合优度有所夸大。"
  brief:
    none_alone: "{predictors}合起来解释了{response}偏差的 {share}，但<b>没有哪一个单独具有明确的效应</b>。"
    use.share: "模型解释了偏差的 {share:percent}；偏差是该分布族衡量变异的指标。"
  summary.unclear: "<b>这些数据未显示</b>{response}与{predictors}之间<b>有明确的关系</b>（{p}）。只有 {rows}，较弱的关系可能未被发现。"
  summary.fit: "解释了偏差的 {value:share}"
  summary.fitted: "log({response}的均值)"
  summary.figures: "解释了偏差的 {explained=r_squared:share} · AIC {aic:fixed}"
  comparison.table.r_squared: 偏差解释比例
  errors_why.spread: "<b>标准误。</b>标准误为{kind}，这是出于谨慎，因为有迹象表明结果的波动与分布族所规定的不完全一致。"
  errors_allow.spread: 结果的波动可能大于或小于模型的预期
  models.anova.smaller: 同时检验多个系数时，取稳健 F 值与假定各行离散度相同的 F 值中的较小者。
  changes.error_size: 均方根误差
  checks.linearity.assumption: 各效应在均值的对数上如公式所述是线性且可加的。
  checks.tests.variants.reset: 线性预测值的平方和立方
  influence.residual: 正态得分
  methods:
    fitting: "<b>拟合。</b>{method}，以迭代重加权最小二乘法求最大似然估计。区间为 {level} 水平的 Wald 区间。效应是预测值之差在各行上的平均，其误差由 delta 法求得。可由前面各项精确确定的项会被剔除。"
    ordinary: "{family}"
    weighted: "{family}，按{weights}加权"
    comparing: "<b>选择规则。</b>{rule} AIC 和 BIC 与 R 一致。似然比检验只在嵌套模型之间进行，各项准则只在同类似然之间比较。"
    shares: <b>贡献。</b>各项在拟合的最后一步加权回归中带来的增益，按各项可能的进入顺序取平均（LMG），并缩放至总和等于已解释的偏差。
    verdicts: <b>判定。</b>线性依据 Pearson 残差判定，发现的弯曲会在其他检查之前剔除。需要正态残差的检查使用随机化分位数残差（Dunn 和 Smyth）。证据低于表中的 p 值且程度超过限值时，判为未通过；证据最多弱十倍，或可由另一项偏离解释时，判为警告。
    table.linearity.size: "连接函数尺度上的均方根 {max_link_error}，或残差方差的 {max_share:level}。"
    table.independence.size: "自相关 {max_autocorrelation}，并扣除离散结果的分位数残差所掩盖的部分。"
  figures:
    fitted: 拟合均值的对数
    residual: 分位数残差
    weighted_residual: 分位数残差
    standardised: 分位数残差
    leverage.caption: 分位数残差与杠杆值。两者都很极端的点对拟合的影响最大。
    coefficients.x: 每个标准差对应的均值对数变化

by_family.binomial:
  summary:
    fit: "AUC {auc:fixed4}"
    fitted: "对数优势({response})"
    figures: "AUC {auc:fixed4} · 对数损失 {log_loss:fixed4} · 解释了偏差的 {explained=r_squared:share}"
  predictions:
    intro: "{name}对{response}的预测。每个区间针对的是概率本身，即大量此类行中的发生率。"
    conf: 区间
  brief.use:
    predictions_rough: 可用于给各行排序，但概率本身只是粗略的。
    predictions_weak: 预测的概率对各行的区分能力很弱。
  models:
    fit: "AUC {auc:fixed4}，对数损失 {log_loss:fixed4}；偏差 {deviance:number}，自由度 {df}；不含预测变量时为 {null_deviance:number}"
    coefficients:
      caption: "{name}的系数，以对数优势计。优势比是优势变化的倍数。"
      ratio: 优势比
  questions:
    strength.share: "任取出现与未出现该结果的各一行，模型给前者更高概率的比例为 {ranked=auc:percent}（即 AUC；随机猜测为 50%）。它解释了偏差的 {share}；即使是很好的是/否模型，这一数字也偏低。"
    contribution.standardised: "它每上升一个标准差，对数优势相应变化 {value}。"
    linear.pass: "就这些数据而言，在对数优势尺度上是的：残差中没有实质性的弯曲（{size}）。"
  checks:
    linearity.assumption: 各效应在对数优势上如公式所述是线性且可加的。
  figures:
    fitted: 拟合的对数优势
    binned.y: 差距（对数优势）
    ranked_predictions.caption: "{count} 个预测概率由低到高排列，色带为其 {level} 区间。"
    timeline.caption_forecast: 结果随时间的变化，以及其预测概率。
    coefficients.x: 每个标准差对应的对数优势变化

by_family.poisson:
  models.coefficients.ratio: 率比

by_family.negative_binomial:
  families.no_theta: 计数的波动不超过泊松分布，因此 θ 为无穷大，拟合结果即泊松回归。
  models:
    fit: "θ = {theta:number}；偏差 {deviance:number}，自由度 {df}；不含预测变量时为 {null_deviance:number}"
    fit_no_theta: "θ = ∞；偏差 {deviance:number}，自由度 {df}；不含预测变量时为 {null_deviance:number}"
    coefficients.ratio: 率比

by_family.gamma:
  models.fit: "离散参数 {dispersion:number}；偏差 {deviance:number}，自由度 {df}；不含预测变量时为 {null_deviance:number}"
  checks:
    normality.assumption: 结果服从伽马分布，因此其分位数残差服从正态分布。
    homoscedasticity.assumption: 结果的波动与其均值成比例，因此其分位数残差的波动处处相同。
