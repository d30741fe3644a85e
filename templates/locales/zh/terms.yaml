functions:
  lag.label: {one: "上一期的{label}", other: "{n} 期前的{label}"}
  diff.label: {one: "{label}的变化量", other: "{label}的 {lag} 期变化量"}
  adstock.label: "{label}的累积量（延续率 {rate}）"
  above.label: "{label}高于 {at} 的部分"
  below.label: "{label}低于 {at} 的部分"
  offset.label: "{label}"
  cut.label: "{label}的分段"
  ns: {label: "{label}的曲线", column: "{label}的曲线，第 {degree} 项"}
  fourier: {label: "{label}的周期波动（周期 {period}）", column: "{label}的周期波动（周期 {period}），{suffix} 项"}
  year: {label: "{label}的年份", alone: 年份}
  quarter: {label: "{label}的季度", alone: 季度}
  hour: {label: "{label}的钟点", alone: 钟点}
  month:
    alone: 月份
    label: "{label}的月份"
    levels: {Jan: 一月, Feb: 二月, Mar: 三月, Apr: 四月, May: 五月, Jun: 六月, Jul: 七月, Aug: 八月, Sep: 九月, Oct: 十月, Nov: 十一月, Dec: 十二月}
  weekday:
    alone: 星期
    label: "{label}的星期"
    levels: {Mon: 星期一, Tue: 星期二, Wed: 星期三, Thu: 星期四, Fri: 星期五, Sat: 星期六, Sun: 星期日}

passing_time: 时间
spans: {year: 一年, month: 一个月, week: 一周, day: 一天, hour: 一小时}

effects:
  step_time: "每过{period}"
  piece_below: "{label}低于 {end} 时，每增加 {step}"
  piece_between: "{label}在 {start} 与 {end} 之间时，每增加 {step}"
  piece_above: "{label}高于 {start} 时，每增加 {step}"
  piece: "{label}每增加 {step}"
  season: "{label}从低点（{start}）到高点（{end}）"
  season_unclear: "{label}对{response}没有明确影响（{p}）。"
  horizons: {immediate: "当期的{response}", total: "计入全部延续效应后的{response}"}

estimated:
  threshold: "{label}的阈值估计为 {estimate}（{interval}）。"
  adstock: "{label}延续到下一期的比例估计为 {estimate}（{interval}）。"
  no_interval: 数据不足以给出区间
  allowed_for: {one: 其他区间已计入该估计的不确定性。, other: 其他区间已计入这些估计的不确定性。}

absorbed:
  term: "[各{label}的常数项]"
  unclear: "扣除不同{terms}之间的差异后，<b>数据未显示{response}与{predictors}之间有明确关系</b>（{p}）。"
  alone: "除不同{terms}之间的差异外，<b>模型不含自变量</b>；这些差异解释了{response} {share} 的变异。"
  strength: "其中包含不同{terms}之间的差异。在其余的变异中，自变量解释了 {within}（组内 R²）。"
  contribution: "先计入不同{terms}之间的差异，它们解释了 {share} 的变异。"
  row: "{terms}（已吸收）"
  within: "组内 R² = {value}"
  levels: "{label}（{count} 个水平）"
  note: "已吸收（参与拟合但不列出）：{terms}。各项效应均来自这些水平内部的比较。"
  singletons: {one: "有 1 个水平只含一行，不提供关于自变量的信息。", other: "有 {count} 个水平只含一行，不提供关于自变量的信息。"}
  anova: 各平方和均针对扣除已吸收类别之后的变异。
  determined: "已剔除{term}，因为吸收{terms}之后它不再有变化。如需估计它，请不要吸收该类别。"
  dependency: "已剔除{term}，因为除不同{terms}之间的差异外，它在这些数据中恒等于 {combination}。"

less_offset: "{response}与{offset}之差"
errors.cluster_two: "按{column}和{second}双向聚类（较少的一方有 {count} 个聚类）"
cautions.reason.no_history: 缺少前期数据
models.coefficients.offsets: "系数固定为 1 的项：{terms}。"
models.coefficients.withheld: 标准误留空，表示此类标准误无法估计：该系数由单个观测或单个聚类决定，或双向聚类得出的方差为负。
predictions.flags.no_history: "缺少{label}的前期值"
checks.not_assessed.frequency_weights: 每一行代表多个观测，这些观测没有先后顺序。
checks.tests.reasons.absorbed: 含吸收的类别时不作此检验

data:
  accounting.no_history: 缺少可取滞后值的前期数据
  derived: "{label}由 {expression} 算出。"
  filled: {one: "{label}中有 1 个空白以 {value} 填补。", other: "{label}中有 {count} 个空白以 {value} 填补。"}
  median: "中位数 {value}"
  frequency: "每一行按{label}给出的次数计数，共 {count} 个观测。各模型和下面的统计量均按观测计算。"
  time_step:
    sentence: "{label}的一期为 {length}，没有数据的期视为间断。"
    row: "按{label}排序后，每一行均视为紧接上一行，不论相隔多久。"
    day: {one: "1 天", other: "{value} 天"}
    hour: {one: "1 小时", other: "{value} 小时"}
    minute: {one: "1 分钟", other: "{value} 分钟"}
    month: {one: "1 个月", other: "{value} 个月"}
    workday: {one: "1 个工作日", other: "{value} 个工作日"}
