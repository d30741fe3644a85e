checks.normality:
  name: 正态性
  title: 正态性
  assumption: 误差服从正态分布。
  nothing_found: 残差与正态分布相符。
  clauses:
    right_skew: 残差右偏
    left_skew: 残差左偏
    heavy_tails: 残差的极端值多于正态分布
    short_tails: 残差比正态分布平坦，或分成两簇
    outliers: 少数残差远离其余残差
  size: "偏度为 {skewness:fixed}，超额峰度为 {kurtosis=excess_kurtosis:fixed}"
  details:
    nothing_found: "偏度为 {skewness:fixed}，超额峰度为 {excess_kurtosis:fixed}。"
  in_intervals: 本报告中单个预测的区间不依赖这一假设，其形状取自模型的实际误差。
  meaning: 按这一分布计算的单个预测区间达不到所声称的覆盖率。行数较少，p 值也只是近似的。
  meaning_many: 按这一分布计算的单个预测区间达不到所声称的覆盖率。行数较多，系数的区间和 p 值所受影响很小。

summary.consequence.normality: 上述区间只是粗略的。

methods.table.normality:
  evidence: "Shapiro–Wilk 检验，超过 5,000 行时用 Jarque–Bera 检验；p < {alpha}。"
  size: "偏度，{max_skewness}；超额峰度，{max_kurtosis}。"

checks.tests.shapiro_wilk: Shapiro–Wilk
checks.tests.jarque_bera: Jarque–Bera
checks.tests.variants.shapiro_wilk: 基于原始残差
checks.tests.variants.jarque_bera: 基于偏度和峰度

figures.histogram:
  caption: 残差的分布。直方图应大致贴合正态曲线。
  alt: 标准化残差的直方图及正态曲线
  y: 行数

figures.quantiles:
  caption: 正态 Q–Q 图。几乎所有的点都应落在直线两侧的 95% 带内。
  alt: 标准化残差的分位数对正态分位数
  x: 正态分位数
