# 报告中的全部语句和标签。键与 en.yaml 一一对应；{name} 以纯文本填入。
lang: zh-CN
space: ""
list: {comma: "、", and: "和", or: "或", clauses: "，且", semicolon: "；", more: "另外 {count} 个"}
rows: {one: "{count} 行", other: "{count} 行"}
numerals: {2: 两, 3: 三, 4: 四, 5: 五, 6: 六, 7: 七, 8: 八, 9: 九}
named_rows: {one: "观测 {rows}", other: "观测 {rows}"}
span: "{low} 至 {high}"
interval: "{level} 置信区间 {low} 至 {high}"
with_unit: "{label}（{unit}）"
with_value: "{label} {value}"
with_note: "{text}（{note}）"
level: "{label}：{level}"
days: {one: "{value} 天", other: "{value} 天"}
points: "{value} 个百分点"
model_name: "“{name}”"
intercept: 截距
degree: "{label}，{degree} 次项"
blank: 空白

report:
  title: "{response}的回归分析"
  kind: 回归分析报告
  by: "编制：{author}"
  date: "{year} 年 {month} 月 {day} 日"
  months: 1 2 3 4 5 6 7 8 9 10 11 12
  source: "{file}，{rows}"
  sources: {frame: DataFrame, sql: 数据库查询, files: "{count} 个文件"}
  group: "{title}：{column} {value}"
  id: "报告编号 {id}"
  contents: 目录
  page: "第 {page} 页，共 {pages} 页"
  table: "表 {number}"
  figure: "图 {number}"
  logo: 标志
  note: 注
  cut_short: "共 {total} 项，此处列出前 {shown} 项；全部内容见结果文件。"

sections:
  summary: 摘要
  questions: 七个问题
  data: 数据
  comparison: 模型比较
  models: 各模型详情
  model: 模型详情
  assumptions: 假设检查
  predictions: 预测
  changes: 与上次运行相比
  methods: 方法与来源
  sign_off: 签署

status: {pass: 通过, warn: 警告, fail: 未通过, not_assessed: 未评估, waived: 已豁免}

summary:
  explains: "模型以{predictors}为自变量，<b>解释了{response} {share} 的变异</b>。"
  explains_many: "模型使用 {count} 个自变量，<b>解释了{response} {share} 的变异</b>。"
  unclear: "<b>数据未显示{response}与{predictors}之间有明确关系</b>（{p}）。模型解释了 {share} 的变异，仅凭偶然也可达到这一水平。数据共 {rows}，较弱的关系可能未被发现。"
  worse_than_mean: "由于被强制通过原点，<b>模型对{response}的预测还不如直接使用均值</b>。"
  no_predictors: "<b>模型不含自变量</b>：它对每一行给出相同的{response}预测值。"
  no_predictors_won: 各候选模型的自变量带来的改进都不足以将其保留。
  exact: "在全部 {rows}数据中，<b>{response}都是{predictors}的精确函数</b>，下面的方程没有任何误差。这通常说明某一列是由其他列算出的；若是如此，模型只是重述了定义，并未揭示实际规律。"
  many: "{count} 个自变量"
  leader: "其中{label}的贡献最大。"
  error: "对新观测的预测误差通常约为 {error}。"
  all_pass: 各项假设检查均未发现问题。
  some_warn: "各项假设检查均无未通过的情形，但请留意下面的{count}。"
  warnings: {one: 警告, other: " {count} 项警告"}
  fails: {one: "<b>模型未通过{checks}检查。</b>", other: "<b>模型未通过{checks}检查。</b>"}
  consequence:
    linearity: 估计值只是对模型未能刻画的规律取了平均，请先修正模型，再据此决策。
    independence: 上述区间和 p 值可能高估了数据所能提供的把握。
    homoscedasticity: 上述区间和 p 值可能偏窄或偏宽。
    collinearity: 预测仍然有效，但模型无法区分相互重叠的自变量各自的效应。
    normality: 单个预测的区间不宜照单全收。
    allowed_for: 标准误已对此作了校正，但单个预测的区间没有。
  remedy: "在尝试过的补救措施中，效果最好的是：{remedy}。"
  remedy_changes: "这会改变关于{predictors}的结论。"
  held_out: "在留出的 {rows}上，其预测误差通常约为 {error}。"
  some_pass: "{checks:word}项假设检查中只有 {count} 项可以进行，均未发现问题。"
  no_remedy: "常用的补救措施均不足以解决{checks}的问题。"
  selected: "选定模型：{name}"
  only: "模型：{name}"
  figures: "R² {r_squared} · 调整后 {adjusted} · 残差标准误 {sigma}"
  more_terms: "…（另有 {count} 项）"
  verdicts: "{checks:word}项检查"
  cautions: 注意事项
  association: 以上均为数据中的关联，不能证明因果关系。

cautions:
  few_rows: "数据只有 {rows}，估计较为粗略，只有严重违反假设的情形才能被发现。"
  crowded: "模型用 {rows}数据拟合了 {count} 个系数，R² 因而偏高；调整后为 {adjusted:fixed4}。"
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
  influential: "估计值在很大程度上取决于{rows}。"
  influential_changes: "剔除{rows}后，关于{predictors}的结论会改变。"
  influential_holds: "剔除{rows}后，各项结论不变。"
  leverage_one: "拟合恰好通过{rows=named_rows}，依赖于此的估计无法得到检验。"
  duplicates: {one: "编号 {ids} 对应不止一行，请检查是否重复录入。", other: "有 {count} 个编号对应不止一行（{ids}），请检查是否重复录入。"}
  unmatched: "配置中排除了编号 {ids=any_id}，但数据中没有这样的行。"
  few_clusters: "标准误仅基于 {count} 个聚类，数量太少，不够可靠。"
  cluster_effects: "{label=labels}既是自变量又是聚类变量，其各水平的标准误以及预测均值的区间因而严重偏小，请勿采用。"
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
  levels_unclear: "{label}的各水平之间，{response}没有明确差异（{p}）。"
  held: 以上效应均以其他自变量不变为前提。
  held_typical: 以上效应均以其他自变量取典型值为前提。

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
    typical: "对各变量取典型值的观测，模型的预测值为 {fit}。大量此类观测的均值应在 {conf_low} 至 {conf_high} 之间，单个观测应在 {pred_low} 至 {pred_high} 之间（{level} 区间）。"
    typical_median: "对各变量取典型值的观测，模型的预测值为 {fit}。大量此类观测的中位数应在 {conf_low} 至 {conf_high} 之间，单个观测应在 {pred_low} 至 {pred_high} 之间（{level} 区间）。"
    left_out: "用其余各行预测每一行，均方根误差为 {error}。"
    holdout: "在留出的 {rows}上，预测误差为 {error}，{coverage} 的实际值落在区间内。"
    exact: 只要这一关系继续成立，预测就是精确的。
    doubt: "由于未通过{checks}检查，这些区间只是近似的。"
  linear:
    ask: 关系是线性的吗？
    pass: "就这些数据而言是的：残差中没有实质性的弯曲（{size}）。"
    size: "找到的最佳曲线可解释残差方差的 {share}"
    pass_shaped: "就原始自变量而言不是：模型包含{terms}。除此之外，残差中没有实质性的弯曲（{size}）。"
    pass_transformed: "在 {response} 的尺度上是的：残差中没有实质性的弯曲（{size}）。"
    unproven: "行数太少，难以判断。没有哪条曲线明显超出偶然，尽管{size}。"
    warn: 未必。
    warn_shaped: "不是：模型包含{terms}，而且可能还不止于此。"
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
    declared_unclear: "没有明确迹象：模型中的{pair}一项未超出偶然范围（{p}）。"
    reinforce: "是的。{one}越高，{two}的效应越强（{test}）。"
    dampen: "二者有交互作用，但相互削弱：{one}越高，{two}的效应越弱（{test}）。"
    depends: "存在交互作用：{one}的效应取决于{two}（{test}）。"
    test: "t = {statistic}，{p}"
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
    sampled: "由于项数较多，份额是对抽取的 {orders} 种进入顺序取的平均。"

data:
  all_used: "读入的 {total}全部用于拟合。"
  some_used: "读入的 {total}中，{used} 行用于拟合。所有模型均使用相同的行。"
  read:
    text: "数据读自 {file}，编码为 {encoding}，以{delimiter}分隔，表头在第 {line} 行。"
    workbook: "数据读自 {file} 的工作表 {sheet}，表头在第 {line} 行。"
    typed: "数据读自 {file}。"
    delimiters: {",": 逗号, ";": 分号, "\t": 制表符, " ": 空格, "|": 竖线}
    subheader_rows: "表头下方的 {rows}作为单位行或第二表头跳过。"
    note_rows: "表格下方的 {rows}作为注释跳过。"
    hidden_rows: "工作表中有 {rows}被隐藏或筛选掉，已与其他行一并读取。"
    decimal_comma: 数字以逗号作小数点。
    day_first: 日期中日在月前。
    month_first: 日期中月在日前。
    date_format: "日期格式为 {format}。"
    missing_codes: "取值为 {codes} 的单元格视为缺失。"
    missing_like: {one: "{label=labels}中的 {levels} 作为实际类别保留，未视为缺失值。", other: "{label=labels}中的 {levels} 作为实际类别保留，未视为缺失值。"}
  accounting:
    caption: 从读入的行到使用的行。
    step: 步骤
    count: 行数
    which: 明细
    read: 读入
    used: 使用
    totals_row: 合计行
    where: 不符合筛选条件
    exclude: 指定排除
    holdout: 留出
    missing: 含缺失值
    zero_weight: 权重为零
  summary:
    caption: 数值列和日期列的描述统计（基于使用的行）。
    sampled: "四分位数为近似值，来自 {rows}的固定样本。"
    column: 列
    type: 类型
    min: 最小值
    q1: Q1
    median: 中位数
    mean: 均值
    q3: Q3
    max: 最大值
    sd: 标准差
    missing: 缺失
    types: {number: 数值, date: 日期, category: 类别}
  categories:
    caption: 类别列（基于使用的行）。
    levels: 水平数
    commonest: 最常见的水平（行数）
  correlations:
    caption: "相关系数。两个自变量之间的相关系数超出 ±{limit} 时以粗体显示。"
    caption_plain: 相关系数。
    cut: "共 {total} 个数值列，此处列出 {shown} 个；全部内容见结果文件。"

comparison:
  bic: BIC
  aic: AIC
  loo: 留一法误差
  won: "在 {count} 个候选模型中，<b>{name}</b> 的 {criterion} 最低而被选定：其值为 {own}，{other} 为 {theirs}。"
  won_unscaled: "在 {count} 个候选模型中，<b>{name}</b> 在共同尺度上的 {criterion} 最低而被选定。"
  tie: "在 {count} 个候选模型中，<b>{name}</b> 与 {other} 的 {criterion} 相同，故选定排在前面的一个。"
  meaning:
    bic: BIC 奖励拟合优度，同时对每个系数施加惩罚，因此更大的模型必须确有改进才会入选。
    aic: AIC 奖励拟合优度，同时对每个系数施加惩罚，因此更大的模型必须确有改进才会入选。
    loo: 该误差是用其余各行预测每一行时的典型偏差。
  named: "配置指定报告模型 <b>{name}</b>。"
  named_agrees: "它的 {criterion} 也是最低的。"
  named_differs: "若按 {criterion} 选择，则会选定 {other}。"
  exact: "<b>{name}</b> 是能够精确拟合的最小候选模型，故被选定。"
  substituted: "某个候选模型在原始尺度上的 {asked} 没有定义，因此改按{criterion}选择。"
  close: 差距很小，这一选择并不悬殊。
  scales: "各候选模型对因变量作了不同的变换。AIC、BIC 和留一法误差均已换算到原始尺度（似然函数含雅可比项），可以比较；R² 和残差标准误则不可比。"
  incomparable: 各候选模型的因变量不同，其数值不可比较。
  table:
    caption: "各候选模型，均使用相同的行。AIC、BIC 和留一法误差越低越好。选定模型以粗体显示。"
    model: 模型
    coefficients: 系数数
    r_squared: R²
    adjusted: 调整 R²
    sigma: 残差标准误
    f: F
    aic: AIC
    bic: BIC
    loo: 留一法误差
  nested:
    caption: "嵌套 F 检验。p 值小，说明较大模型多出的项对拟合的改进超出了偶然。"
    wald: 以上为基于稳健协方差的 Wald 检验。
    adjacent: 中间还隔着其他候选模型的配对只列于结果文件。
    none: 候选模型之间没有嵌套关系，因此不作 F 检验。
    smaller: 较小模型
    larger: 较大模型
  grid:
    caption: "各候选模型的{checks:word}项检查。"

models:
  selected: 选定
  others: "其余 {count} 个候选模型见上文的比较，完整结果见结果文件。"
  fit: "R² = {r_squared}，调整 R² = {adjusted}；残差标准误 {sigma}，自由度 {df}"
  uncentred: "非中心化 R² = {value}"
  end: "。"
  coefficients:
    caption: "{name} 的系数。"
    errors: "标准误类型：{kind}；t 的自由度为 {df}。"
    references: "参照水平为{levels}。"
    term: 项
    estimate: 估计值
    std_error: 标准误
    t: t
    p: p 值
    low: "{level} 下限"
    high: "{level} 上限"
    dropped: 已剔除
  anova:
    caption: "{name} 的方差分析：SST = SSR + SSE。"
    orders: 序贯检验按公式中的顺序逐项进行；II 型检验在纳入其他各项之后检验每一项。
    wald: 序贯检验为经典检验；II 型检验和整体检验为基于稳健协方差的 Wald 检验。
    uncentred: 由于不含截距，平方和以零为基准。
    source: 来源
    df: 自由度
    sum_sq: 平方和
    sequential: 序贯平方和
    mean_sq: 均方
    f: F
    p: p 值
    type_two: II 型平方和
    model: 回归（SSR）
    residual: 残差（SSE）
    total: 总计（SST）
  by_hand:
    title: 手算回归直线
    text: 斜率由相关系数 r 和两个标准差 s 得出，直线通过两个均值所在的点。
    weighted: 这五个量均为加权值。
    slope: "斜率 = r × s<sub>y</sub> / s<sub>x</sub><br>= {r} × {sd_y} / {sd_x} = <b>{slope}</b>"
    intercept: "截距 = 均值<sub>y</sub> − 斜率 × 均值<sub>x</sub><br>= {mean_y} − {slope} × {mean_x} = <b>{intercept}</b>"
    r_squared: "R² = r × r = <b>{r_squared}</b>"

errors:
  classical: 经典
  hc0: 稳健（HC0）
  hc1: 稳健（HC1）
  hc2: 稳健（HC2）
  hc3: 稳健（HC3）
  hac: "Newey–West（滞后 {lag} 阶）"
  cluster: "按{column}聚类（{count} 个聚类）"

checks:
  intro: "{name} 的估计值、区间和 p 值建立在{checks:word}项假设之上。只有当证据充分、偏离大到有实际影响、且不能由其他问题解释时，检查才判为未通过。通过只表示未发现实质性问题，并非证明假设成立。"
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
  evidence: "证据{strength}（经多重比较校正，{p}），偏离程度的限值为 {limit}。"
  limit: "{limit:short}"
  strength: {strong: 充分, weak: 有限}
  size_after: "在校正{after}方面的偏离之后，{size}"
  few_rows: "数据只有 {rows}，只有严重的违反才能被发现。"
  classic_minor: "{tests} 检验能检出这一偏离，但行数很多时，没有实际影响的偏离也会被检出。"
  classic_after: "{tests} 检验本身显著，但它没有考虑{after}方面的偏离。"
  classic_weak: "{tests} 检验本身在 5% 水平上显著。检查仍判为通过，是因为在考虑离群值和检验次数后，直接搜索未发现既明确又较大的偏离。"
  classic_blind: "{tests} 检验只针对范围更窄的一类偏离，因而未能检出。"
  allowed_for: "标准误类型为{kind}，已对此作了校正；单个预测的区间则没有。"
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
    reset: RESET
    shapiro_wilk: Shapiro–Wilk
    jarque_bera: Jarque–Bera
    breusch_pagan: Breusch–Pagan
    durbin_watson: Durbin–Watson
    breusch_godfrey: Breusch–Godfrey
    variants:
      reset: 拟合值的平方和立方
      shapiro_wilk: 基于原始残差
      jarque_bera: 基于偏度和峰度
      breusch_pagan: Koenker 形式，基于模型的自变量
      exact: 双侧，精确
      normal: 双侧，正态近似
      breusch_godfrey: 一阶
    reasons:
      too_many_rows: 超过 5,000 行时不作此检验
      too_few_rows: 行数太少
      too_few_values: 不同的取值太少
      categories_only: 没有数值型自变量
  collinearity:
    name: 共线性
    title: 多重共线性
    assumption: 自变量之间互不重复。
    nothing_found: "自变量之间重叠很少：最大的方差膨胀因子为 {size:ratio}。"
    one_predictor: 各项都是同一自变量的不同形式，其自身的重叠不计在内。
    inflated: "{term=one}的信息大部分已包含在其他自变量中：其方差膨胀了 {size:ratio} 倍（限值 {limit:short}）。"
    correlated: "{one}与{two}的相关系数为 {size:ratio}，超出限值 {limit:short}。"
    duplicate: "{terms}完全由其他自变量决定。"
    closest: "最大的相关系数为 {r=correlation:fixed}（{one}与{two}），限值为 {limit=max_correlation:short}。"
    meaning: 预测不受影响，但相互重叠的自变量各自的效应不够精确，换一个样本可能大幅改变。
    table:
      caption: "方差膨胀因子，由中心化后的自变量算得。判定依据最后一列：大于 {warn=warn_vif:short} 为警告，大于 {fail=max_vif:short} 为未通过。"
      kin: 该列不计某一项与其自身的幂和交互项的重叠。
      gvif: GVIF
      judged: "GVIF<sup>1/df</sup>"
  linearity:
    name: 线性
    title: 线性
    assumption: 各效应如公式所述是线性且可加的，因而误差的均值处处为零。
    nothing_found: 残差中没有遗留实质性的弯曲或交互作用。
    clauses:
      curve: {one: "模型遗漏了与{one=terms}的关系中的弯曲", other: "模型遗漏了与{one=terms}的关系中的弯曲"}
      interaction: "{one}的效应取决于{two}"
      fitted: 残差随拟合值呈弯曲走势
      intercept: 由于模型不含截距，残差的均值不为零
    size: "这占残差方差的 {size:share}"
    limit: "{limit:level}"
    meaning: 模型在某些区域系统性偏高，在另一些区域系统性偏低。系数只是各区域的平均，这些区域内的预测是有偏的。
  normality:
    name: 正态性
    title: 正态性
    assumption: 误差服从正态分布。
    nothing_found: 残差与正态分布相符。
    clauses:
      right_skew: 残差右偏
      left_skew: 残差左偏
      heavy_tails: 残差的极端值多于正态分布
      short_tails: 残差比正态分布平坦，或分成两簇
      outliers: 少数残差远离其余残差
    size: "偏度为 {skewness:fixed}，超额峰度为 {kurtosis=excess_kurtosis:fixed}"
    details:
      nothing_found: "偏度为 {skewness:fixed}，超额峰度为 {excess_kurtosis:fixed}。"
    meaning: 单个预测的区间达不到所声称的覆盖率。行数较少，p 值也只是近似的。
    meaning_many: 单个预测的区间达不到所声称的覆盖率。行数较多，系数的区间和 p 值所受影响很小。
  homoscedasticity:
    name: 方差齐性
    title: 方差齐性（同方差性）
    assumption: 误差的离散程度处处相同。
    nothing_found: 未发现残差的离散程度有实质性变化。
    clauses:
      grows: "残差的离散程度随{one}增大"
      shrinks: "残差的离散程度随{one}减小"
      wide_ends: "残差的离散程度在{one}的两端最大"
      wide_middle: "残差的离散程度在{one}的中段最大"
      differs: "残差的离散程度随{one}而不同"
    drivers: {fitted: 拟合值, time: 时间, weights: 权重}
    size: "最大处是最小处的 {size:fixed} 倍"
    meaning: 估计值仍然无偏，但经典标准误可能有误，预测区间对某些观测过宽，对另一些观测过窄。
  independence:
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
  intro: "每项措施都经过重新拟合和检查。它们是看过数据之后才选出的，仅供探索，不会取代配置中声明的模型。如要采用，请将相应的配置行写入配置文件，替换同名的键。"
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
  also_clears: "{checks}的问题也一并解决。"
  clears_others: "不过{checks}的问题得到了解决。"
  breaks: "但模型转而未通过{checks}检查。"
  fit: "BIC 从 {before} 变为 {after}。"
  unchanged: 各效应的符号和显著性均不变。
  changed: "<b>结论有变：</b>{changes}。"
  changes:
    sign: "{label}的效应改变符号"
    gained: "{label}的效应变为显著（{p}）"
    lost: "{label}的效应不再显著（{p}）"
    size: "{label}的效应变为原来的 {ratio} 倍"
  labels: {clears: 有效, softens: 有改善, remains: 不足, allows_for: 已校正}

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
    errors: "在有实际值的 {rows}中，预测的均方根误差为 {rmse}，平均绝对误差为 {mae}；实际值减预测值的均值为 {bias}。"
    coverage: "{total} 个实际值中有 {inside} 个（{coverage}）落在 {level} 区间内。"
    too_few: "这一比例低到无法用偶然解释（{p}），说明模型不适用于这些数据。"
    as_expected: 这与区间所声称的水平相符。
    exceptions: 落在区间之外的实际值，偏离最远的在前。
    worst: "共 {total} 个，此处列出最远的 {shown} 个。"

figures:
  sample: "图中为 {rows}的固定样本，保留了极端值。"
  from_sample: "基于 {rows}的固定样本。"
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
  residuals:
    caption: 残差对拟合值。注意是否弯曲：趋势线应贴近零。
    alt: 残差对拟合值
  against:
    caption: 残差对拟合值及各自变量。每条趋势线都应贴近零；出现弯曲之处即模型需要改变形式之处。
    caption_some: 残差对拟合值及主要自变量。每条趋势线都应贴近零；出现弯曲之处即模型需要改变形式之处。
    caption_one: 残差对自变量。出现弯曲说明它需要改变形式。
    product: 残差随乘积倾斜，说明存在交互作用。
    alt: "残差对{label}"
    centred: "{label}（中心化）"
  histogram:
    caption: 残差的分布。直方图应大致贴合正态曲线。
    alt: 标准化残差的直方图及正态曲线
    y: 行数
  quantiles:
    caption: 正态 Q–Q 图。几乎所有的点都应落在直线两侧的 95% 带内。
    alt: 标准化残差的分位数对正态分位数
    x: 正态分位数
  spread:
    caption: 标准化残差。注意是否呈扇形；约 95% 的点应在两条虚线之间。
    alt: "标准化残差对{label}"
  scale_location:
    caption: 尺度–位置图。趋势线上升或下降，说明离散程度在变化。
    alt: 标准化残差绝对值的平方根对拟合值
    y: "√|标准化残差|"
  order:
    caption: 按顺序排列的残差。注意是否长期位于零的同一侧，或有规律地来回摆动。
    alt: 按顺序排列的残差
  autocorrelations:
    caption: 自相关系数。仅凭偶然，约二十条中有一条会超出虚线。
    alt: 残差在各滞后阶的自相关系数
    x: 滞后阶数
    y: 自相关系数
  leverage:
    caption: 残差对杠杆值。虚线之外的点，其 Cook 距离大于 0.5。
    alt: 标准化残差对杠杆值
    x: 杠杆值
  recorded:
    caption: 实际值（点）、预测值（线）及预测区间（带）。
    alt: 实际值对预测值及其区间
    x: 预测值
    y: 实际值

changes:
  first: 这是历史记录中的首次运行，暂无可比较的对象。
  against: "比较对象为 {date}的运行（报告编号 {id}）。"
  against_params: "比较对象为 {date}的运行（{params}；报告编号 {id}）。"
  uncompared: <b>系数无法与上次运行比较，</b>因此即使系数有变化也无法发现。
  steady_in_part: <b>只有部分系数可以比较。</b>已比较的各项变化均未超出抽样误差。
  lost_references: "{labels}上次的参照水平在本次数据中没有出现，因此不比较依赖于它的系数。"
  new_levels: "{label}新出现的水平：{levels}。"
  vanished_levels: "{label}不再出现的水平：{levels}。"
  moves: "超出抽样误差的变化：{moves}。"
  mean: "{label}的均值"
  share: "{label}中{level}的占比"
  error_size: 残差标准误
  same_data: <b>数据没有变化。</b>
  steady: <b>各项变化均未超出抽样误差。</b>
  drift: "<b>结果发生了漂移：</b>{reasons}。"
  reasons:
    coefficients: 系数的变化超出抽样误差
    predictors: 自变量的取值发生偏移
    error: 误差的大小发生变化
  rows: "使用的行数从 {before} 变为 {after}。"
  rows_same: "使用的行数仍为 {after}。"
  selected_same: "选定模型仍为 {after}。"
  selected: "选定模型从 {before} 变为 {after}。"
  verdicts_same: 各项判定均无变化。
  verdict: "{check}从{before}变为{after}"
  verdicts: "判定有变：{changes}。"
  signs: "{terms}的符号发生改变。"
  previous_model: "上次的模型在当前数据上的均方根误差为 {now}，在其原有数据上为 {then}，重新拟合后为 {refitted}。"
  not_comparable: 上次的模型无法用当前的列和水平拟合，因此不比较其系数。
  beyond: 超出抽样误差
  sign_changed: 符号改变
  shifted: 已偏移
  before: 上次
  now: 本次
  change: 变化
  remarks: 备注
  coefficients: 上次模型的系数及其在当前数据上的重新估计。经多重比较校正后仍难以用偶然解释的变化，记为超出抽样误差。
  predictors: 自变量的均值及各水平的占比。变化以标准差为单位。
  trend:
    caption: "最近 {count} 次运行。阴影为系数的 {level} 置信区间；注意是否有变动超出该范围。"
    alt: "历次运行中的{label}"
    x: 运行

index:
  title: "{title}：按{column}分组"
  kind: 报告索引
  written: {one: "共生成 1 份报告", other: "共生成 {count} 份报告"}
  summary: "{written}，每个{column}一份。"
  failed: {one: "<b>有 1 个分组未能生成报告。</b>", other: "<b>有 {count} 个分组未能生成报告。</b>"}
  failing: {one: "其中 1 份的选定模型有检查未通过。", other: "其中 {count} 份的选定模型有检查未通过。"}
  none_failing: 各选定模型均没有未通过的检查。
  drifting: "与上次运行相比发生漂移的有：{groups}。"
  summary_some: "{written}。"
  none_written: 没有生成任何报告。
  vanished: 该分组在上次运行中有数据，本次没有任何行。
  drifts: 与上次运行相比的漂移
  moves: 超出抽样误差的变化
  failures: 未生成报告的分组
  reason: 原因
  blank: （空白）
  against: "{label}（参照 {levels}）"
  verdicts: 拟合与判定
  verdicts_caption: 各分组的选定模型。点击名称可打开相应报告。
  rows: 行数
  effects: 效应
  effects_caption: "{model} 在各分组中的系数及 {level} 置信区间。"
  common: 各分组选定的模型不同，因此使用被选定最多的模型来比较效应。
  figure: 同一组系数。两个分组的区间相距很远，说明其效应不同。
  figure_some: 坐标轴上只标出部分分组；全部分组见表格。
  alt: "{term}在各分组中的系数"

email:
  failed: "运行失败：{title}"
  gate: "需要关注：{title}"
  failure: 本次运行失败，上一份正常的报告保持不变。
  not_attached: 报告过大，未作为附件发送，请到输出文件夹查看。

workbook:
  about: 摘要
  low: "{header}下限"
  high: "{header}上限"

methods:
  fitting: "<b>拟合。</b>{method}，以 QR 分解求解。标准误类型为{errors}，区间的置信水平为 {level}。完全由前面各项决定的项予以剔除。"
  ordinary: 采用普通最小二乘法
  weighted: "采用以{weights}为权重的加权最小二乘法，各项残差检查均基于加权残差"
  comparing: "<b>选择规则。</b>{rule}AIC 和 BIC 沿用 R 的约定，将残差方差计为一个参数。F 检验只在嵌套模型之间进行。"
  rules:
    only: 只有一个候选模型。
    named: 模型由配置指定。
    exact: 选择能够精确拟合的最小候选模型。
    criterion: "选择 {criterion} 最低的候选模型。"
  shares: "<b>贡献。</b>各项带来的 R² 增量，对各种可能的进入顺序取平均（LMG 法）；交互项和高次项在其所依据的项之后进入。"
  verdicts: "<b>判定。</b>各项残差检查依次进行（线性、方差齐性、独立性、正态性），每一项都先去除前面发现的偏离。证据的 p 值低于表中的水平且偏离程度超过限值时，判为未通过；p 值不超过该水平的十倍，或可由前面的偏离解释时，判为警告。"
  limitations: "<b>局限。</b>结果是这些数据内部的关联，没有考虑遗漏的变量、自变量的测量误差，也没有考虑在模型和补救措施之间所作的选择，后者会使选定模型的 p 值略偏乐观。"
  waivers: "<b>豁免。</b>{waivers}"
  waiver: "{check}：{reason}"
  no_waivers: 无。
  table:
    caption: 各项判定的依据。
    check: 检查
    evidence: 证据
    size: 偏离程度及其限值
    collinearity:
      evidence: 无需检验；这是设计矩阵本身的性质。
      size: "GVIF<sup>1/df</sup> 大于 {warn_vif} 为警告，大于 {max_vif} 为未通过；相关系数超出 ±{max_correlation} 为{on_correlation:status}。"
    linearity:
      evidence: "各自变量的曲线及两两乘积，取 F 检验及其稳健形式中较弱者；p < {alpha}。"
      size: "所解释的残差方差份额，{max_share:level}。"
    normality:
      evidence: "Shapiro–Wilk 检验，超过 5,000 行时用 Jarque–Bera 检验；p < {alpha}。"
      size: "偏度，{max_skewness}；超额峰度，{max_kurtosis}。"
    homoscedasticity:
      evidence: "残差大小的秩对各自变量、拟合值和时间；p < {alpha}。"
      size: "最大与最小离散程度之比，{max_ratio}。"
    independence:
      evidence: "残差正态得分在 1 至 12 阶的自相关；p < {alpha}。"
      size: "自相关系数，{max_autocorrelation}。"
  provenance:
    title: 来源
    id: 报告编号
    created: 生成时间
    data: "数据：{name}"
    rows_hash: 基于读入的各行
    files_hash: 基于各文件的哈希值，每行一个
    config: "配置：{name}"
    predict: "待预测数据：{name}"
    template: "模板：{name}"
    sha256: "SHA-256 <code>{digest}</code>"
    rows: 行数
    reconciliation: "读入 {read} = 使用 {used} + 排除 {excluded}"
    versions: 软件
    verify: "配置和完整结果已嵌入本文档。如要根据数据重新计算，请运行 <code>reportgen verify REPORT --data FILE</code>。"
  config: 配置（已补全默认值）
  config_cut: "…其余 {count} 行见嵌入的副本"

sign_off:
  intro: "签署即表示已审阅编号为 {id} 的报告，包括其中的豁免和局限。"
  role: 角色
  name: 姓名
  signature: 签名
  date: 日期
