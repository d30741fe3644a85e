predictions:
  intro: "{name} 对{response}的预测。较窄的区间针对大量此类观测的均值，较宽的区间针对单个观测。"
  intro_median: "{name} 对{response}的预测。模型拟合的是它的变换值，因此预测值是中位数，较窄的区间针对该中位数，较宽的区间针对单个观测。"
  smearing: 旁边的均值为涂抹（smearing）估计。
  file: "共 {total} 行，报告列出前 {shown} 行；全部内容见预测文件。"
  caption: "预测值及 {level} 区间。"
  others: "其他候选模型的预测值及 {level} 区间。"
  row: 观测
  inputs: 输入
  fit: 预测值
  mean: 均值
  conf: 置信区间
  conf_median: 中位数的置信区间
  conf_either: 均值或中位数的置信区间
  pred: 预测区间
  recorded: 实际值
  error: 误差
  remarks: 备注
  outside: 在区间之外
  flags:
    extrapolation: "{label}超出拟合范围 {range}"
    out_of_range: "{label}超出范围"
    unusual_combination: 取值组合不常见
    missing: "{label}缺失"
    unreadable: "{label}无法读取"
    unseen_level: "{label}出现了模型未见过的水平"
    suggestion: "{text}，或许是 {level}"
    not_estimable: 不满足所有拟合数据都满足的一个关系
    undefined: 变换在此处无定义
    no_weight: "计算预测区间需要{label}"
  holdout:
    title: 留出的数据
    intro: "模型在拟合时留出了 {rows}，随后对其进行预测。"
    unlisted: 各行的结果见留出数据文件。
    caption: 留出的数据：预测值与实际值。
  score:
    title: 预测值与实际值
    of_medians: 这些预测值是中位数，其总和不等于预期合计（均值之和）。
    errors: "在有实际值的 {rows}中，预测的均方根误差为 {rmse}，平均绝对误差为 {mae}；实际值减预测值的均值为 {bias}。"
    coverage: "{total} 个实际值中有 {inside} 个（{coverage}）落在 {level} 区间内。"
    too_few: "这一比例低到无法用偶然解释（{p}），说明模型不适用于这些数据。"
    as_expected: 这与区间所声称的水平相符。
    exceptions: 落在区间之外的实际值，偏离最远的在前。
    worst: "共 {total} 个，此处列出最远的 {shown} 个。"
