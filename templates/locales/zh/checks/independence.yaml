checks.independence:
  name: 独立性
  title: 独立性
  assumption: 一个观测的误差与下一个观测的误差无关。
  nothing_found: 未发现相邻残差之间有实质性联系。
  file_order: 按文件中的顺序，未发现相邻残差之间有实质性联系。
  clauses:
    persistent: 每个残差往往与前一个相近
    alternating: 残差的正负往往交替出现
    seasonal: "残差每隔 {lag:whole} 行重复一次"
  size: "自相关系数的估计值为 {size:fixed}"
  order: "各行按{time}排序。"
  order_panel: "各行在每个{panel}内按{time}排序。"
  order_file: "设置 <code>order_by</code> 可按时间顺序判定。"
  meaning: 数据包含的信息少于行数所显示的，因此经典区间过窄，本不显著的效应也可能显得显著。
  meaning_alternating: 经典标准误有误，通常偏大；利用上一个误差还可以改进下一个预测。

summary.consequence.independence: 上述区间和 p 值可能高估了数据所能提供的把握。

methods.table.independence:
  evidence: "残差正态得分在 1 至 12 阶的自相关；p < {alpha}。"
  size: "自相关系数，{max_autocorrelation}。"

checks.tests.durbin_watson: Durbin–Watson
checks.tests.breusch_godfrey: Breusch–Godfrey
checks.tests.variants.exact: 双侧，精确
checks.tests.variants.normal: 双侧，正态近似
checks.tests.variants.breusch_godfrey: 一阶

figures.order:
  caption: 按顺序排列的残差。注意是否长期位于零的同一侧，或有规律地来回摆动。
  alt: 按顺序排列的残差

figures.autocorrelations:
  caption: 自相关系数。仅凭偶然，约二十条中有一条会超出虚线。
  alt: 残差在各滞后阶的自相关系数
  x: 滞后阶数
  y: 自相关系数
