questions:
  relationship:
    ask: 是否存在关系？
    clear: "存在。自变量整体与{response}的关系远非偶然所能解释：{test}。"
    clear_one: "存在。{response}与{predictor}的关系非偶然所能解释：{test}。"
    modest_one: "很可能存在。{response}与{predictor}的关系通常不会出于偶然：{test}。"
    modest: "很可能存在。自变量与{response}的关系通常不会出于偶然：{test}。"
    unclear: "未能证实。仅凭偶然也很容易得到这样的拟合：{test}。"
    exact: "存在，而且是精确关系：自变量毫无误差地决定了{response}，无需检验。"
    untested: 采用这种标准误时无法进行整体检验，也没有单个自变量显著。
    partly_tested: "存在，至少与{predictor}有关，但采用这种标准误时无法进行整体检验。"
    none: 模型不含自变量，因此不主张任何关系。
    against_zero: 由于不含截距，该检验的比较对象是零预测，而非均值。
    fullest: "纳入所有尝试过的自变量（{model}）时，结果为 {test}。"
    test: "F({df}, {df_residual}) = {statistic}，{p}"
  strength:
    ask: 关系有多强？
    share: "模型解释了{response} {share} 的变异（R² = {r_squared}，调整后为 {adjusted}）。"
    negative: "R² 为 {r_squared}：模型的误差比直接使用均值还大。"
    error: "残差标准误为 {sigma}。"
    error_relative: "残差标准误为 {sigma}，约为均值 {mean} 的 {relative}。"
    error_weighted: "权重为 1 时，残差标准误为 {sigma}。"
    exact: "完全拟合：R² 为 1，所有残差均为零。"
  contribution:
    ask: 哪些自变量贡献最大？
    single: "只有一个，即{label}。"
    standardised: "它每增加一个标准差，{response}相应变化 {value} 个标准差。"
    ranked: "已解释的 {total} 中，{items}。"
    item: "{label}占 {share}"
    rest: "其余来自另外 {count} 项"
    none_clear: "没有哪一个明显超出偶然。已解释的 {total} 中，最大的是{first}。"
    unclear: "在其他自变量已知时，{labels}没有明确的额外贡献。"
    left_out: "选定模型未纳入{label}，它在 {model} 中没有明确贡献（{p}）。"
    left_out_alone: "选定模型未纳入{label}：它单独与因变量相关（r = {r}，{p_alone}），但在 {model} 中没有明确贡献（{p}）。"
    left_out_clear: "选定模型未纳入{label}，尽管它在 {model} 中显著（{p}）。"
    left_out_many: "选定模型未纳入{labels}；它们在相应的候选模型中均没有明确贡献。"
    left_out_some: "选定模型未纳入{labels}；在包含它们的候选模型中，{clear}是显著的。"
    none: 模型不含自变量。
  precision:
    ask: 各效应的估计有多精确？
    exact: 完全精确。拟合没有误差，因此不给出区间。
    none: 没有需要估计的效应。
    more: 其余效应见系数表。
    table: 自变量重叠过多，无法逐一描述，请参看系数表。
  accuracy:
    ask: 预测有多准确？
    typical: "对数值和日期取中位数、类别取最常见水平的观测，模型的预测值为 {fit}。大量此类观测的均值应在 {conf_low} 至 {conf_high} 之间，单个观测应在 {pred_low} 至 {pred_high} 之间（{level} 区间）。"
    typical_median: "对数值和日期取中位数、类别取最常见水平的观测，模型的预测值为 {fit}。大量此类观测的中位数应在 {conf_low} 至 {conf_high} 之间，单个观测应在 {pred_low} 至 {pred_high} 之间（{level} 区间）。"
    left_out: "用其余各行预测每一行，均方根误差为 {error}。"
    holdout: "在留出的 {rows}上，预测的均方根误差为 {error}，{coverage} 的实际值落在区间内。"
    exact: 只要这一关系继续成立，预测就是精确的。
    doubt: "由于未通过{checks}检查，这些区间只是近似的。"
  linear:
    ask: 关系是线性的吗？
    pass: "就这些数据而言是的：残差中没有实质性的弯曲（{size}）。"
    size: "找到的最佳曲线可解释残差方差的 {share}"
    pass_shaped: "就原始自变量而言不是：模型包含{terms}。除此之外，残差中没有实质性的弯曲（{size}）。"
    pass_transformed: "在 {response} 的尺度上是的：残差中没有实质性的弯曲（{size}）。"
    unproven: "这些数据不足以作出判断。残差中没有哪条曲线或哪个交互作用明显超出偶然，尽管{size}。"
    unproven_shaped: "就原始自变量而言不是：模型包含{terms}。这些数据不足以判断是否还需要更多的项。残差中没有哪条曲线或哪个交互作用明显超出偶然，尽管{size}。"
    warn: 未必。
    warn_shaped: "就原始自变量而言不是：模型包含{terms}，而且可能还不止于此。"
    fail: 不是。
    fail_shaped: "不是，而且已纳入的非线性项（{terms}）仍不足够。"
    exact: 拟合是精确的，方程已完整描述这一关系。
    fix: "最有希望的补救措施是：{remedy}。"
  synergy:
    ask: 自变量之间是否相互增强？
    single: 自变量少于两个，不存在交互问题。
    exact: 拟合是精确的，交互作用已无可解释的部分。
    untested: 行数太少或水平太多，无法检验各种组合。
    none: {one: "没有迹象：{pair}的交互作用没有明确贡献（{p}）。", other: "没有迹象。在 {count} 对可能的组合中，最强的是{pair}，但它也没有明确贡献（经多重比较校正，{p}）。"}
    mended: "有可能。两个自变量的简单乘积都没有明确作用，但在修补后的模型中，{one}的效应随{two}而变。"
    declared_unclear: "没有明确迹象：模型中的{pair}一项未超出偶然范围（{p}）。"
    reinforce: "是的。{one}越高，{two}的效应越强（{test}）。"
    dampen: "二者有交互作用，但相互削弱：{one}越高，{two}的效应越弱（{test}）。"
    depends: "存在交互作用：{one}的效应取决于{two}（{test}）。"
    test: "t({df}) = {statistic}，{p}"
    z_test: "z = {statistic}，{p}"
    allowing: "{test}，已按 {count} 对组合校正"
    in_model: "模型已包含这一交互项，它使 R² 从 {before} 升至 {after}。"
    not_in_model: "模型未包含这一交互项；加入{term}可使 R² 从 {before} 升至 {after}。"
    others: "另有证据支持{pairs}。"
  table:
    caption: "各项的贡献。各份额之和等于 R²；标准化效应指该项每变化一个标准差，因变量变化多少个标准差。"
    term: 项
    share: 变异份额
    standardised: 标准化效应
    p: p 值
    face_value: "以上数字直接取自模型；对于{labels}，更稳健的拟合得出了不同的结论。"
    sampled: "由于项数较多，份额是对抽取的 {orders} 种进入顺序取的平均。"
