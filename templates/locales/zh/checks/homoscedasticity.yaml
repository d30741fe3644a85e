checks.homoscedasticity:
  name: 方差齐性
  title: 方差齐性（同方差性）
  assumption: 误差的离散程度处处相同。
  nothing_found: 未发现残差的离散程度有实质性变化。
  clauses:
    grows: "残差的离散程度随{one}增大"
    shrinks: "残差的离散程度随{one}减小"
    wide_ends: "残差的离散程度在{one}的两端最大"
    wide_middle: "残差的离散程度在{one}的中段最大"
    differs: "残差的离散程度随{one}而不同"
  drivers: {fitted: 拟合值, time: 时间, weights: 权重}
  size: "最大处是最小处的 {size:fixed} 倍"
  meaning: 这不会使估计值有偏，但经典标准误可能有误，假定方差相同的预测区间对某些观测过宽，对另一些观测过窄。

summary.consequence.homoscedasticity: 上述区间可能偏窄或偏宽。

methods.table.homoscedasticity:
  evidence: "残差大小的秩对各自变量、拟合值和时间；p < {alpha}。"
  size: "最大与最小离散程度之比，{max_ratio}。"

checks.tests.breusch_pagan: Breusch–Pagan
checks.tests.variants.breusch_pagan: Koenker 形式，基于模型的自变量

figures.spread:
  caption: 标准化残差。注意是否呈扇形；约 95% 的点应在两条虚线之间。
  alt: "标准化残差对{label}"

figures.scale_location:
  caption: 尺度–位置图。趋势线上升或下降，说明离散程度在变化。
  alt: 标准化残差绝对值的平方根对拟合值
  y: "√|标准化残差|"
