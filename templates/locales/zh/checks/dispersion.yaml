checks.dispersion:
  name: 离散程度
  title: 离散程度
  assumption: 计数围绕其均值的波动与分布族所规定的一致。
  nothing_found: 计数的波动与分布族所规定的大致相符。
  clauses:
    over: 计数的波动大于分布族所允许的
    under: 计数的波动小于分布族所预期的
    grows: 较大计数的波动大于分布族所允许的，较小计数的则偏小
    shrinks: 较小计数的波动大于分布族所允许的，较大计数的则偏小
  size: "方差之比为 {size:ratio}"
  limit: "{limit:fixed}"
  details:
    nothing_found: "其方差是分布族方差的 {ratio:fixed} 倍。"
  meaning: 这不会使估计值有偏，但分布族自身的标准误不成立。
  meaning_over: 这不会使估计值有偏，但分布族自身的标准误偏小，偶然的波动可能被误当作效应。
  meaning_under: 这不会使估计值有偏，但分布族自身的标准误和区间比实际需要的更宽。

summary.consequence.dispersion: 上述区间可能偏窄或偏宽。

methods.table.dispersion:
  evidence: "Dean 得分检验；对负二项分布，检验分位数残差大小的趋势；p < {alpha}。"
  size: "Pearson 离散度，双向均为 {max_ratio}；对趋势，两端三分之一之比为其平方。"

checks.tests.pearson: Pearson χ²
checks.tests.variants.pearson: 针对过度离散
checks.tests.cameron_trivedi: Cameron–Trivedi
checks.tests.variants.cameron_trivedi: z 值，针对过度离散

figures.dispersion:
  caption: "按预测值相近的行分组，计数的方差与分布族方差之比。每组都应接近 1。"
  alt: 实际方差与分布族方差之比随预测计数的变化
  x: 预测计数
  y: 方差之比
