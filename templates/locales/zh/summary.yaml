summary:
  unclear: "<b>数据未显示{response}与{predictors}之间有明确关系</b>（{p}）。模型解释了 {share} 的变异，仅凭偶然也可达到这一水平。数据共 {rows}，较弱的关系可能未被发现。"
  worse_than_mean: "由于被强制通过原点，<b>模型对{response}的预测还不如直接使用均值</b>。"
  no_predictors: "<b>模型不含自变量</b>：它对每一行给出相同的{response}预测值。"
  no_predictors_won: 各候选模型的自变量带来的改进都不足以将其保留。
  exact: "在全部 {rows}数据中，<b>{response}都是{predictors}的精确函数</b>，下面的方程没有任何误差。这通常说明某一列是由其他列算出的；若是如此，模型只是重述了定义，并未揭示实际规律。"
  many: "{count} 个自变量"
  fails: {one: "<b>模型未通过{checks}检查。</b>", other: "<b>模型未通过{checks}检查。</b>"}
  remedy: "在尝试过的补救措施中，效果最好的是：{remedy}。"
  selected: "选定模型：{name}"
  only: "模型：{name}"
  figures: "R² {r_squared} · 调整后 {adjusted} · 残差标准误 {sigma}"
  more_terms: "…（另有 {count} 项）"
  verdicts: "{checks:word}项检查"
  cautions: 注意事项
  association: 以上均为数据中的关联，不能证明因果关系。

cautions:
  few_rows: "数据只有 {rows}，估计较为粗略，只有严重违反假设的情形才能被发现。"
  crowded: "模型用 {rows}数据拟合了 {count} 个系数，因而对这些行的拟合好于对新数据的表现；调整后的 R² 为 {adjusted:fixed}。"
  excluded: "读入的 {total}中有 {count}未使用：{reasons}。"
  excluded_count: {one: "1 行", other: "{count} 行"}
  part: "{reason} {count} 行"
  reason:
    totals_row: 属于合计行
    where: 被筛选条件排除
    exclude: 被指定排除
    holdout: 留作预测检验
    missing: 含缺失值
    zero_weight: 权重为零
  dependency: "已剔除{term}，因为在这些数据中它恒等于 {combination}。"
  dependency_zero: "已剔除{term}，因为没有任何一行属于这种情形。"
  dependency_constant: "已剔除{term}，因为它在每一行都相同。"
  dependencies: "另有 {count} 个系数因类似原因被剔除。"
  in_candidate: "候选模型 {name} 中：{text}"
  near_exact: 拟合近乎完美，请确认没有自变量是由因变量算出的。
  two_valued: "{response}只取两个值。模型描述的是概率，使用 Logistic 回归更为合适。"
  no_intercept: "模型不含截距。R² 仍以均值为基准计算；某些软件对此类模型报告的非中心化 R² 为 {uncentred:fixed4}。"
  close_call: "模型之间差距很小：{other=model} 的表现与之相当。"
  passed_elsewhere: "候选模型 {other=model} 通过了选定模型未通过的{checks}检查。"
  passed_by_worse: "候选模型 {other=model} 通过了选定模型未通过的{checks}检查，但其排名较低。"
  influential: "{rows}对估计值的牵动最大。"
  influential_changes: "剔除{rows}后，关于{predictors}的结论会改变。"
  influential_holds: "剔除{rows}后，各项结论不变。"
  leverage_one: "拟合恰好通过{rows=named_rows}，依赖于此的估计无法得到检验。"
  duplicates: {one: "编号 {ids} 对应不止一行，请检查是否重复录入。", other: "有 {count} 个编号对应不止一行（{ids}），请检查是否重复录入。"}
  unmatched: "配置中排除了编号 {ids=any_id}，但数据中没有这样的行。"
  held_beyond: {one: "留出的行中有 1 行的取值超出了拟合范围，其预期值不如区间所示的那样可靠。", other: "留出的行中有 {count} 行的取值超出了拟合范围，其预期值不如区间所示的那样可靠。"}
  few_clusters: "区间仅基于 {count} 组相互独立的行（聚类），数量太少，不够精确。"
  cluster_effects: "{label=labels}既是自变量又是聚类变量，其各水平因而没有标准误。若只是为了控制其影响，可将其吸收：在公式中把 {names} 移到 <code>|</code> 之后。"
  others_gaps: "有些行只因{labels}缺失而未使用，而选定模型并不需要这些列。去掉用到它们的候选模型，即可用更多的行拟合。"
  extrapolated: {one: "有 1 个预测超出了拟合数据的范围。", other: "有 {count} 个预测超出了拟合数据的范围。"}
  unpredicted: {one: "有 1 行无法预测。", other: "有 {count} 行无法预测。"}
  coverage: "只有 {coverage:percent} 的实际值落在其 {level} 预测区间内。"
  drift: "与上次运行相比，结果发生了漂移：{reasons}。"

effects:
  step: "{label}每增加 {step}"
  step_date: "{label}每推后 {step}"
  percent: "{label}每增加 {step}%"
  range: "{label}从 {start} 增至 {end}"
  level: "{label}从“{start}”变为“{end}”"
  extremes: "{label}从“{start}”变为“{end}”（各水平间的最大差距）"
  given: "当{conditions} 时，{move}"
  condition: "{label}为 {value}"
  rise: "{move}，{response}相应增加 {size}"
  fall: "{move}，{response}相应减少 {size}"
  stated: "{effect}（{interval}）。"
  bare: "{effect}。"
  unclear: "{move}，{response}没有明确变化（{interval}）。"
  fails_as_a_whole: "将{label}的各项一并检验时"
  levels_unclear: "{label}的各水平之间，{response}没有明确差异（{p}）。"
  held: 以上效应均以其他自变量不变为前提。
  held_typical: 以上效应均为各行的平均值，其他自变量保持各行原有的取值。
