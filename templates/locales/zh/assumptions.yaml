checks:
  intro: "{name} 的估计值、区间和 p 值建立在{checks:word}项假设之上。只有当证据充分、偏离大到有实际影响、且不能由其他问题解释时，检查才判为未通过。通过只表示未能证实存在实质性问题，并非证明假设成立。"
  sampled: "各项具名检验使用全部的行；对形状的搜索使用 {rows}的固定样本。"
  exact: 拟合是精确的，残差只是舍入误差，无需检验或作图。
  assumes: "假设：{text}"
  violated: "{clause}：{size}。"
  suspected: "按文件中的顺序，{clause}：{size}。由于未指定时间列，这也可能只是文件的排序所致。"
  suggestive: "有迹象表明{clause}（{size}），但也可能出于偶然。"
  unconfirmed: "{tests} 检验显著，最可能的原因是{clause}（{size}），但更严格的检验未予证实。"
  stricter: "更严格的检验（{p}）考虑了离群值、异方差、自相关以及检验的次数。"
  follows: {one: "{clause}，但在考虑{after}方面的偏离之后，这一现象随之消失。", other: "{clause}，但在考虑{after}方面的偏离之后，这一现象随之消失。"}
  minor: "{clause}，但程度轻微，没有实际影响：{size}。"
  unproven: "这些数据不足以作出判断。从表面看，{clause}（{size}），但这可能出于偶然。"
  too_weak: "偏离程度超出了限值 {limit}；检查判为通过，只是因为证据不足以给出警告（经多重比较校正，{p}）。"
  details_after: "以上是校正{after}方面的偏离之后的结果。"
  evidence: "证据{strength}（经多重比较校正，{p}），偏离程度的限值为 {limit}。"
  limit: "{limit:short}"
  strength: {strong: 充分, weak: 有限}
  size_after: "在校正{after}方面的偏离之后，{size}"
  few_rows: "数据只有 {rows}，只有严重的违反才能被发现。"
  classic_minor: "{tests} 检验能检出这一偏离，但行数很多时，没有实际影响的偏离也会被检出。"
  classic_after: "{tests} 检验本身显著，但它没有考虑{after}方面的偏离。"
  classic_weak: "{tests} 检验本身在 5% 水平上显著。检查仍判为通过，是因为在考虑离群值和检验次数后，直接搜索未发现既明确又较大的偏离。"
  classic_uncorrected: "{tests} 检验未能检出：它没有校正{after}方面的偏离，且只针对范围更窄的一类偏离。"
  classic_blind: "{tests} 检验只针对范围更窄的一类偏离，因而未能检出。"
  allowed_for: "标准误类型为{kind}，已对此作了校正；单个预测的区间则没有。"
  allowed_for_errors: "标准误类型为{kind}，已对此作了校正。"
  allowed_in_effects: 摘要中的效应来自已考虑这一点的更稳健拟合；模型本身的表格则没有考虑。
  allowed_in_intervals: 单个预测的区间已考虑到这一点。
  not_in_intervals: 本报告中单个预测的区间没有考虑这一点。
  would_mean: "<b>若确实如此，这意味着：</b>{text}"
  waiver: "已豁免：{reason}"
  means: "<b>这意味着什么：</b>{text}"
  not_assessed:
    exact_fit: 拟合是精确的，没有可供检查的误差。
    single_term: 模型只有一项，不存在重叠问题。
    no_predictors: 模型不含自变量。
    categories_only: 自变量均为类别或只取两个值，没有可检验的弯曲或其他交互作用。
    repeated_times: "多行数据的时间相同，无法确定唯一的顺序。请在 <code>panel</code> 中指定区分各序列的列。"
    too_few_rows: 剩余的行太少，无法检查。
    too_few_values: 不同的取值太少，无法检查。
    nothing_left: 去除前面发现的偏离之后，残差已所剩无几。
  tests:
    test: 检验
    statistic: 统计量
    df: 自由度
    p: p 值
    reasons:
      too_many_rows: 超过 5,000 行时不作此检验
      too_few_rows: 行数太少
      too_few_values: 不同的取值太少
      categories_only: 没有数值型自变量

influence:
  title: 强影响点
  none: "没有影响过大的观测：最大的 Cook 距离为 {value}（{row}），限值为 {limit}。"
  some: "{rows} 的 Cook 距离大于 {limit}：剔除这样的观测会使估计值明显改变，请核对其记录是否正确。"
  outliers: "{rows} 的残差大到无法用偶然解释。"
  sole: "只有观测 {row} 属于{levels}，因此模型对它精确拟合。"
  solo: 杠杆值为 1 的观测没有 Cook 距离，也不参与残差检验和留一法误差的计算。
  caption: 对拟合影响最大的观测。
  row: 观测
  leverage: 杠杆值
  residual: 学生化残差
  cooks: Cook 距离
  remarks: 备注
  undefined: 无定义
  flags: {influential: 强影响点, outlier: 离群点, high_leverage: 高杠杆点, leverage_one: 精确拟合}

remedies:
  title: 尝试过的补救措施
  intro: "每项措施都经过重新拟合和检查，并与声明的模型直接比较，两者均不采用更稳健的拟合。它们是看过数据之后才选出的，仅供探索，不会取代配置中声明的模型。如要采用，请将相应的配置行写入配置文件，替换同名的键。"
  also_tried: "另外还尝试了以下措施，效果较差：{remedies}。详见结果文件。"
  for: "针对{check}"
  for_influence: 针对强影响点
  kinds:
    square: "加入{subjects}的平方项"
    power: "加入{subjects}的更高次项"
    cubic: "加入{subjects}的两个更高次项"
    log_predictor: "对{subjects}取对数"
    root_predictor: "对{subjects}取平方根"
    interaction: "加入{subjects}的交互项"
    several: "加入{subjects}"
    intercept: 加入截距
    log_response: "对 {subjects} 建模"
    log_both: "对因变量和{subjects}均取对数"
    box_cox: "对 {subjects} 建模（Box–Cox 变换）"
    trend: "加入{subjects}的趋势项"
    drop: "剔除{subjects}"
    hc3: 使用稳健（HC3）标准误
    hac: 使用 Newey–West 标准误
    cluster: "按{subjects}计算聚类标准误"
    without_influential: "剔除{subjects}"
  clears: 该项检查随之通过。
  softens: 该项检查由未通过降为警告。
  remains: 该项检查仍未通过。
  masked: 判定降为警告，但这只是因为其他问题掩盖了该偏离。
  allows_for: 偏离依然存在，但这种标准误已对其作了校正。
  also_clears: "模型在{checks}方面也不再判为未通过。"
  clears_others: "不过模型在{checks}方面不再判为未通过。"
  breaks: "但模型转而未通过{checks}检查。"
  fit: "BIC 从 {before} 变为 {after}。"
  unchanged: 显著的效应不变，其符号也不变。
  only_coefficients: "整体上显著的自变量不变，但在系数表中，{changes}。"
  also_coefficients: "在系数表中，{changes}。"
  immediate: "{label}在当期"
  coefficients:
    sign: "“{label}”改变符号"
    gained: "“{label}”变为显著（{p}）"
    lost: "“{label}”不再显著（{p}）"
  changed: "<b>结论有变：</b>{changes}。"
  changes:
    sign: "{label}的效应改变符号"
    gained: "{label}的效应变为显著（{p}）"
    lost: "{label}的效应不再显著（{p}）"
    size: "{label}的效应变为原来的 {ratio} 倍"
  labels: {clears: 有效, softens: 有改善, remains: 不足, allows_for: 已校正}
