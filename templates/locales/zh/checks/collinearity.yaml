checks.collinearity:
  name: 共线性
  title: 多重共线性
  assumption: 自变量之间互不重复。
  nothing_found: "自变量之间重叠很少：最大的方差膨胀因子为 {size:ratio}。"
  one_predictor: 各项都是同一自变量的不同形式，其自身的重叠不计在内。
  inflated: "{term=one}的信息大部分已包含在其他自变量中：其方差膨胀了 {size:ratio} 倍（限值 {limit:short}）。"
  correlated: "{one}与{two}的相关系数为 {size:ratio}，超出限值 {limit:short}。"
  duplicate: "{terms}完全由其他自变量决定。"
  closest: "各数值项之间最大的相关系数为 {r=correlation:fixed}（{one}与{two}），限值为 {limit=max_correlation:short}。"
  weighted: 这里各行按其在拟合中的权重计算，因此可能与数据部分的相关系数表不同。
  absorbed: 这是在被吸收的类别内部计算的，因此可能与数据部分的相关系数表不同。
  meaning: 预测不受影响，但相互重叠的自变量各自的效应不够精确，换一个样本可能大幅改变。
  table:
    caption: "方差膨胀因子，由中心化后的自变量算得。判定依据最后一列：大于 {warn=warn_vif:short} 为警告，大于 {fail=max_vif:short} 为未通过。"
    kin: 该列不计某一项与其自身的幂和交互项的重叠。
    gvif: GVIF
    judged: "GVIF<sup>1/df</sup>"

summary.consequence.collinearity: 预测仍然有效，但模型无法区分相互重叠的自变量各自的效应。

methods.table.collinearity:
  evidence: 无需检验；这是设计矩阵本身的性质。
  size: "GVIF<sup>1/df</sup> 大于 {warn_vif} 为警告，大于 {max_vif} 为未通过；相关系数超出 ±{max_correlation} 为{on_correlation:status}。"
