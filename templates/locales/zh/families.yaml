cautions.separated: "<b>{terms}</b>能毫无例外地预示 {count} 行的结果，因此通常的估计值会是无穷大。这里给出的是 Firth 偏差缩减估计：方向可靠，大小只是粗略的。请确认它并非只是结果本身的记录。"
comparison.loo_loss: 留一损失
comparison.meaning.loo_loss: 它衡量的是：用其余各行预测某一行时，该行的结果显得多么不可能。
checks.not_assessed.separated: 预测变量几乎能毫无例外地给出每一个结果，因此没有误差可供检查。
checks.tests.reasons.separated: 没有可检验的内容

remedies:
  kinds:
    binomial: "把 {subjects} 当作概率来拟合（逻辑回归）"
    poisson: "把 {subjects} 当作计数来拟合（泊松回归）"
    negative_binomial: "把 {subjects} 当作过度离散的计数来拟合（负二项回归）"
  replaces: "该分布族不作这一假设，并已接受它自己的各项检查。"
  labels.replaces: 更合适

figures.binned:
  caption: "沿拟合值及各数值型预测变量分组后，实际值与预测值之差。大多数点应落在 95% 区带内；出现弯曲说明模型需要换一种形式。"
  alt: "分组残差随{label}的变化"
  y: 差距（对数尺度）

families:
  gaussian: 最小二乘
  binomial: 逻辑回归
  poisson: 泊松回归
  negative_binomial: 负二项回归
  gamma: 伽马回归
  event: "事件为{response} = {event}，对照为 {reference}。"
  firth: "由于{terms}造成分离，这里给出的是 Firth 偏差缩减估计。"

models:
  coefficients:
    z: z
    normal_errors: "标准误为{kind}。"
  term_tests:
    caption: "{name}各项的 Wald 检验，每项均在其他各项之后检验。"
    chi_squared: χ²
    all: 全部各项
    likelihood_ratio: 对全部各项的检验是似然比检验。

questions.relationship.chi_squared: "χ²({df}) = {statistic}，{p}"

comparison:
  unlike: 这些候选模型的似然种类不同，AIC 和 BIC 都无法比较它们，因此由留一误差决定。只有能与所选模型比较的准则才会列出。
  linked:
    caption: 在相同的行上比较各候选模型。AIC、BIC 和两项留一指标都是越低越好。所选模型以粗体显示。
    explained: 解释比例
    deviance: 偏差
    auc: AUC
    loss: 留一损失
    nested: 嵌套模型之间的检验。p 值小，说明较大的模型对拟合的改进超出了偶然所能解释的范围。
    statistic: 统计量
    likelihood_ratio: 似然比
    wald: Wald
    halved: 比较两个分布族时，p 值取 χ² 尾部概率的一半，因为额外的波动不可能为负。
    test: 检验
    none: 没有候选模型嵌套于另一个之中，因此它们之间没有检验。

ranking:
  title: 模型的甄别能力
  gains: "按预测概率排序，<b>最靠前的十分之一的行包含了全部事件的 {share:percent}</b>（AUC {own_auc:fixed}）。"
  gains_scored: "在模型未见过的 {rows}中，<b>预测概率最高的十分之一包含了全部事件的 {share:percent}</b>（AUC {own_auc:fixed}）。"
  meaning: 这些是用于拟合的行，新数据上的表现可能略差。
  table:
    caption: 按预测概率把各行分成十等份。提升度是该组的发生率与总体发生率之比。
    tenth: 组
    first: 1（最可能）
    predicted: 预测
    recorded: 实际
    share: 事件占比
    so_far: 累计
    lift: 提升度

figures.gains:
  caption: 增益图：按可能性从高到低选取各行时，所找到的事件占全部事件的比例。曲线高出对角线越多越好。
  alt: 按可能性从高到低选取的行的比例与所找到的事件的比例
  x: 按可能性选取的行（%）
  y: 找到的事件（%）

figures.chances:
  caption: 这些行中每十分之一的实际比例与预测概率。各点应靠近对角线。
  alt: 被评分的行中每十分之一的实际比例与预测概率
  x: 预测概率（%）
  y: 实际比例（%）

brief.chance_that: "{response}的概率"
outlook.of.events_that: "满足{response}的行数"
ranking.tile: 挑出模型认为最可能的 10%，可找到的事件占比
ranking.tile_fitted: 随机挑选只能找到 10%
ranking.tile_held_out: 在留出的行上；随机挑选为 10%
brief.chance_of: "{response}的概率"
outlook.of.events_of: "{response}的例数"
summary:
  fit: "R² {value:fixed4}"
  fitted: "{response}"
  left_side: "对数优势({response} = {event})"
  left_side_of: "对数优势({response})"
  left_side_that: "对数优势({response})"
ranking.typical: "预测值是一个概率，表示这类行出现该结果的频率。数值取中位数、类别取最常见水平时，它为 {chance:share}（{level} 区间 {low:share} 至 {high:share}）。"
ranking.overall: "全部各行的发生率为 {rate:share}。"
ranking.held_out: "留出的行上 AUC 为 {unseen:fixed}，用于拟合的行上为 {seen:fixed}。"
ranking.scored: "其实际发生率为 {recorded:share}，预测为 {predicted:share}，对数损失为 {loss:fixed4}。"
ranking.ends: "按预测概率排序，<b>最靠前的十分之一的行中有 {top:percent} 出现该结果，最靠后的十分之一中为 {bottom:percent}</b>（AUC {own_auc:fixed}）。"
ranking.ends_scored: "在模型未见过的 {rows}中，<b>预测概率最高的十分之一有 {top:percent} 出现该结果，最低的十分之一为 {bottom:percent}</b>（AUC {own_auc:fixed}）。"
ranking.auc_fitted: 区分各行的能力（AUC）
ranking.auc_held_out: 区分留出行的能力（AUC）
ranking.auc_scale: 0.5 为随机猜测，1 为完美
brief.in_proportion: "按比例计，{label} {change}的差异为 {size}。"
brief.in_rate: "这是发生率的差异，即相对于{exposure}的{response}。"
cautions.may_be_frequencies: "每一行都算作一个观测，并按{labels}加权。如果它表示相同行的数目，请在 <code>weights</code> 下把它写作 <code>frequency</code>，区间会窄得多。"
