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
    own_df: "标准误类型：{kind}。每个 t 有各自的自由度；估计值只由少数行或聚类支撑时，自由度较少。"
    df: 自由度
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
    error_df: 分母自由度
    denominators: 最后一列是各 Wald 检验的分母自由度。
    smaller: 同时检验多个系数时，取稳健 F 值与经典 F 值中的较小者。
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
