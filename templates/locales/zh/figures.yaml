figures:
  sample: "图中为 {rows}的固定样本，保留了极端值。"
  from_sample: "基于 {rows}的固定样本。"
  corrected: "图中残差已校正{checks}方面的偏离，与该项检查所用的一致。"
  fitted: 拟合值
  residual: 残差
  weighted_residual: 加权残差
  standardised: 标准化残差
  row: 行号
  pairs:
    caption: 散点图矩阵，对角线上是各变量的名称和分布。注意弯曲、聚集和孤立的点。
    alt: "{labels}的散点图矩阵"
  line:
    caption: "{name} 的拟合线及其 {level} 置信带。各点应均匀分布在线的两侧。"
    alt: "{response}对{predictor}的散点图，附拟合线及其置信带"
  predicted:
    caption: 预测值与实际值。各点越靠近对角线，拟合越好。
    alt: "{response}的实际值对预测值"
    x: "{response}预测值"
    y: "{response}实际值"
  coefficients:
    caption: "标准化系数及 {level} 置信区间。区间跨过零，说明该效应不明确。"
    alt: 标准化系数及其置信区间
    x: 标准化系数
    largest: "图中为最大的 {count} 个。"
  leverage:
    caption: 残差对杠杆值。虚线之外的点，其 Cook 距离大于 0.5。
    alt: 标准化残差对杠杆值
    x: 杠杆值
  recorded:
    caption: 实际值（点）、预测值（线）及预测区间（带）。
    alt: 实际值对预测值及其区间
    x: 预测值
    y: 实际值
