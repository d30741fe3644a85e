checks.independence:
  name: 独立性
  title: 独立性
  assumption: 一个观测的误差与下一个观测的误差无关。
  nothing_found: 未发现相邻残差之间有实质性联系。
  file_order: 按文件中的顺序，未发现相邻残差之间有实质性联系。
  clauses:
    persistent: 每个残差往往与前一个相近
    alternating: 残差的正负往往交替出现
    seasonal: "残差每隔 {lag=period:short} 期重复一次"
    daily: 残差随一天中的时刻起伏
    weekly: 残差每周重复同一模式
    yearly: 残差随一年中的季节起伏
  size: "{lag:whole} 阶自相关系数为 {size:fixed}"
  size_share: "该周期占残差方差的 {share:percent}"
  measures.at_period: "在周期长度（滞后 {period:whole} 期）处，自相关系数为 {at_period:fixed}。"
  order: "各行按{time}排序。"
  order_panel: "各行在每个{panel}内按{time}排序。"
  order_file: "设置 <code>order_by</code> 可按时间顺序判定。"
  meaning: 数据包含的信息少于行数所显示的，因此经典区间过窄，本不显著的效应也可能显得显著。
  meaning_alternating: 经典标准误有误，通常偏大；利用上一个误差还可以改进下一个预测。

summary.consequence.independence: 上述区间可能高估了数据所能提供的把握。

methods.table.independence:
  evidence: "残差正态得分在 1 至 12 阶的自相关，以及对任意长度周期的搜索；p < {alpha}。"
  size: "自相关系数，或周期占方差的比例，{max_autocorrelation}。"

checks.tests.durbin_watson: Durbin–Watson
checks.tests.breusch_godfrey: Breusch–Godfrey
checks.tests.variants.exact: 双侧，精确
checks.tests.variants.normal: 双侧，正态近似
checks.tests.variants.breusch_godfrey: 一阶

figures.order:
  caption: 按顺序排列的残差。注意是否长期位于零的同一侧，或有规律地来回摆动。
  alt: 按顺序排列的残差

figures.autocorrelations:
  caption: "自相关系数，由残差的秩算出，并扣除了拟合本身带来的部分。仅凭偶然，约二十条中有一条会超出虚线。"
  alt: 残差在各滞后阶的自相关系数
  x: 滞后阶数
  y: 自相关系数

figures.season:
  caption: 一个周期内各位置的平均残差。若没有周期性，应始终接近零。
  alt: "平均标准化残差与{label}的关系"
  daily: 钟点
  weekly: 星期（1 为星期一）
  yearly: 月份
  seasonal: 周期内的位置
  y: 平均标准化残差

remedies.kinds:
  hour: 加入钟点
  weekday: 加入星期
  month: 加入月份
  quarter: 加入季度
  fourier: "加入{subjects}的周期波动"
  fine_fourier: "加入{subjects}的精细周期波动"
  lag: "加入{subjects}"
  lags: "加入{subjects}以及各自变量的前期值"
  absorb: "为每个{subjects}单设常数项"
