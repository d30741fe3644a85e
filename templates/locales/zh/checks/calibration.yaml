checks.calibration:
  name: 校准
  title: 校准
  assumption: 被赋予某一概率的各行中，出现该结果的比例大致等于这一概率。
  nothing_found: 预测的概率与实际发生的频率大致相符。
  clauses:
    miscalibrated: "预测的概率有偏差，偏差最大处预测为 {predicted:share}，实际为 {recorded:share}"
  size: "十个等分组的差距合计相当于较少见结果的 {size:share}"
  limit: "{limit:level}"
  details:
    nothing_found: "差距最大的一组预测为 {predicted:share}，实际为 {recorded:share}。"
  not_assessed:
    saturated: 模型对每组行给出的正是该组的实际比例，因此必然是校准的。
  meaning: 模型对各行的排序也许仍然正确，但给出的概率有的偏高、有的偏低。请勿直接据此定价或做预算。

summary.consequence.calibration: 它对各行的排序也许正确，但预测的概率不能照单全收。

methods.table.calibration:
  evidence: "沿拟合对数优势的曲线，取得分检验及其稳健形式中较弱者；p < {alpha}。"
  size: "十个等分组中实际与预测的差距，较少见结果的 {max_misplaced:level}。"

checks.tests.hosmer_lemeshow: Hosmer–Lemeshow
checks.tests.variants.hosmer_lemeshow: 按十个等分组

figures.calibration:
  caption: "各十分之一的行中实际比例与预测概率的对比。几乎所有点都应落在对角线周围的 95% 区带内。"
  alt: 各十分之一的行中实际比例与预测概率的对比
  x: 预测概率（%）
  y: 实际比例（%）
