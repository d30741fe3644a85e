cautions:
  missing_outcomes: "{share:percent} 的行缺少{response}，而且并非随机缺失：随{labels}不同，缺失比例从 {low:percent} 变到 {high:percent}。估计值只描述有记录的行，可能有偏。"
  copy_of_response: "仅{labels}一项就解释了{response} {share:percent} 的变异，它可能是由{response}算出的。若是如此，请将其移除：只要它还在模型中，拟合和其他效应都没有意义。"
  worse_than_mean: "对新的行，该模型对{response}的预测还不如直接取平均值：误差是后者的 {ratio:fixed} 倍。"
questions.relationship:
  unsupported: "没有站得住的关系。模型的拟合好于偶然所能达到的程度（{test}），但这一检验依赖的假设在这些数据上并不成立，而且没有任何预测变量的效应经得起更稳健的拟合。"
  hidden: "有，但按原样写出的模型没有发现它：{test}。更稳健的拟合发现了这一关系。"
