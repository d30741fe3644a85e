cautions:
  missing_outcomes: "{share:percent} 的行缺少{response}，而且并非随机缺失：随{labels}不同，缺失比例从 {low:percent} 变到 {high:percent}。估计值只描述有记录的行，可能有偏。"
  incomplete_rows: "因缺失值而剔除的 {count} 行与其余各行不同：其{label}平均为 {own}，其余为 {rest}。结果只描述完整的行。"
  incomplete_rows_level: "因缺失值而剔除的 {count} 行与其余各行不同：其中{label}为“{value}”的占 {own}，其余为 {rest}。结果只描述完整的行。"
  copy_of_response: "仅{labels}一项就解释了{response} {share:percent} 的变异，它可能是由{response}算出的。若是如此，请将其移除：只要它还在模型中，拟合和其他效应都没有意义。"
  worse_than_mean: "对新的行，该模型对{response}的预测还不如直接取平均值：误差是后者的 {ratio:fixed} 倍。"
questions.relationship:
  unsupported: "没有站得住的关系。模型的拟合好于偶然所能达到的程度（{test}），但没有任何预测变量的效应经得起更稳健的拟合。"
  hidden: "有，但按原样写出的模型没有发现它：{test}。更稳健的拟合发现了这一关系。"
questions.linear:
  proportional: "是：{response}与{label}成正比。取对数只是为了应对随之增大的噪声。"
  shifted: "不能用单一斜率描述：{label}的斜率在{time} 发生了变化。"
checks.allowed_for_wholly: "标准误类型为{kind}，已对此作了校正；单个预测的区间也是如此。"
influence.largest: "最大的 Cook 距离为 {value}（{row}），限值为 {limit}。"
comparison:
  scales_mislead: "{asked}在此不可靠：变换可以提高似然却不改善预测，数值堆积在边界上时即是如此。因此改由{criterion}决定。"
  scales_by_error: 各候选模型对因变量作了不同的变换，R² 和残差标准误不可比；留一误差在原始尺度上，可以比较。
methods.claims: "<b>结论。</b>效应须经得起所有适用的更稳健拟合，才称为明确：采用适用的标准误、在序列和时期内部比较、加入趋势和滞后、补上遗漏的曲线、剔除影响最大的行，并考虑搜索的次数。若其中某项结果不同，摘要给出它的数字，各模型的表格则保持原样。"
