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
