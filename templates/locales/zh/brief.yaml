with_end: "{text}。"
periods: {year: 一年, month: 一个月, week: 一周, day: 一天, hour: 一小时}
effects.piece_dates: "{start}至{end}之间每推后{step}"
effects.before: "{time} 之前：{effect}"
effects.after: "自 {time} 起：{effect}"
status.calm: 未通过，已考虑
absorbed.strength_short: "{terms}之间的差异解释了 {share} 的变异，各因素解释了其余部分的 {within}。"

brief:
  chance: "{response}为“{event}”的概率"
  subject:
    average: {one: "{response}平均", other: "{response}平均"}
    typical: {one: "{response}通常", other: "{response}通常"}
    chance: "{response}"
  about: "约 {size}"
  rise: "<b>高出约 {size}</b>"
  fall: "<b>低约 {size}</b>"
  higher: "高 {size}"
  lower: "低 {size}"
  between: "可能{low}，也可能{high}"
  clause: "{where}，{subject}{change}"
  next_clause: "{where}，则{change}"
  mean_clause: "{subject}{change}"
  statement: "{clauses}。"
  statement_total: "{clauses}，已计入全部延续效应。"
  statement_immediate: "在当期，{clauses}。"
  unclear: "<b>数据未显示{label}与{response}之间有明确关联。</b>"
  none_alone: "{predictors}合起来解释了{response} {share} 的变异，但<b>没有哪一项单独具有明确的效应</b>。"
  matters: "<b>{label}与{response}有明确关联。</b>"
  turns: "<b>{label}与{response}的关系是一条有转折的曲线。</b>"
  dips: "<b>{label}与{response}的关系是一条有转折的曲线，在 {value} 附近最低。</b>"
  peaks: "<b>{label}与{response}的关系是一条有转折的曲线，在 {value} 附近最高。</b>"
  bends: "<b>{label}与{response}的关系并非处处相同。</b>"
  varies: "<b>{label}与{response}有关，但无法用一个数字概括。</b>"
  depends_for: "以上为平均值。对于{label} {change}，效应随{partner}而不同：{parts}。"
  shifted: "<b>{label}与{response}的关系在{time} 发生了变化。</b>此后，{where}，{subject}{after}；此前则是{before}。"
  but_the_mean: "但{statement}，因为均值受最大的那些值牵动。"
  void: "<b>核实{labels}之前，请勿使用这些结果。</b>"
  focus_untold: "<b>这些数据无法判断{label}对{response}的效应</b>，因为它不独立于模型中的其他项而变化。"
  focus_left_out: "选定模型不含{label}，此结果来自候选模型{model}。"
  strongest: "{label}是最主要的因素。"
  strongest_then: "{label}是最主要的因素，其次是{others}。"
  chances: "就全部各行平均而言，概率为 {after}，而非 {before}。"
  chances_for: "对于{label} {change}，概率为 {after}，而非 {before}。"
  depends: "这是平均值，效应随{partner}而不同：{parts}。"
  part: "{value} 时为 {size}"
  part_at: "{value} 时为 {size}"
  part_unclear_at: "{value} 时不明确"
  part_unclear: "{value} 时不明确"
  elasticity: "弹性为 {value}。"
  elasticity_unclear: "弹性在 {low} 与 {high} 之间。"
  proportional: "也就是说，{response}与{label}成正比。"
  held: "以上比较以{others}相同为前提。"
  exclusive: "没有哪一行同时属于{labels}中的两项，因此每一项都是与基准组，即不属于其中任何一项的行相比。"
  held_each: 每项比较均以其他因素相同为前提。
  raw_reversed: "不作此调整时，{label}的差异方向相反：{size}。"
  raw: "不作此调整的原始差异为 {size}。"
  where:
    step: "{label}每增加 {step}"
    step_date: "每过{period}"
    percent: "{label}每增加 {step}%"
    range: "{label}为 {end} 时与为 {start} 时相比"
    level: "{label}为“{end}”时与为“{start}”时相比"
    date_part: "{end}与{start}相比"
    tenth: "{label}每增加其自身的十分之一"
    one: "属于“{label}”（1）的与其余（0）相比"
    one_of_set: "属于“{label}”的与基准组相比"
    flag: "属于“{label}”的与其余相比"
    extremes: "{label}为“{end}”（最高）时与为“{start}”（最低）时相比"
    calendar: "季节高点（{end}）与低点（{start}）相比"
    season: "{label}的高点（{end}）与低点（{start}）相比"
    piece_dates: "{start}至{end}之间每过{period}"
    piece: "{label}每增加 {step}"
    piece_below: "{label}低于 {end} 时每增加 {step}"
    piece_between: "{label}在 {start} 与 {end} 之间每增加 {step}"
    piece_above: "{label}高于 {start} 时每增加 {step}"
  change:
    step: "+{step}"
    step_date: "推后{step}"
    percent: "+{step}%"
    tenth: 增加其自身的十分之一
    range: "从 {start} 到 {end}"
    level: "“{end}”对比“{start}”"
    extremes: "“{end}”对比“{start}”（最大差距）"
    calendar: "{end}（高点）对比{start}（低点）"
    season: 周期的高点对比低点
    piece_dates: "推后{step}（{start}至{end}）"
    piece: "+{step}"
    piece_below: "+{step}（低于 {end}）"
    piece_between: "+{step}（{start} 至 {end}）"
    piece_above: "+{step}（高于 {start}）"
  figures:
    effect: "{response}的差异：{label} {change}"
    effect_since: "自 {time} 起{response}的差异：{label} {change}"
    effect_typical: "{response}典型值的差异：{label} {change}"
    effect_mean: "{response}均值的差异：{label} {change}"
    unclear: 不明确
    levels: "{response}随{label}的差异"
    range: "很可能在 {span} 之间"
    gap: "{rows}：实际值减预期值"
    no_gap: 无明确差距
    predicted: "{response}的预测值"
    total: "{rows}的预期{total}"
    scenario: "“{name}”情景下{total}的变化"
    miss: 预测的典型误差
    miss_held_out: "留出的 {count} 行上的典型误差"
    miss_share: "相当于实际值的 {share}"
  drivers:
    driver: 因素
    change: 变动
    effect: "{response}的差异"
    interval: "{level} 区间"
    weight: 强度
    weight_means: 强度已考虑各因素自身的变动幅度。
    unclear: 不明确
    before: "{change}，{time} 之前"
    after: "{change}，自 {time} 起"
    stretch: "{change}（曲线的一段）"
    usual_values: 在其常见取值范围内
    uneven: 时升时降
    levels: 各水平之间
    immediate: "{change}，当期"
    total: "{change}，含全部延续效应"
    split: "按{partner}：{parts}"
    sturdier: "* 来自更稳健的拟合，已考虑{allowances}。"
    widened: "{labels}的区间已按尝试的次数加宽。"
    others_clear: "同样明确但较弱的有：{labels}。"
    others_unclear: "效应不明确的有：{labels}。"
  use:
    title: 可以怎样使用
    effects: "<b>效应：</b>"
    effects_sound: 明确的效应可以连同区间一起引用。
    effects_short_run: 对于逐期的变化，明确的效应可以引用；对于持久的变化，请同时引用上述两种大小。
    effects_rough: 其大小只能作为粗略参考，原因见下。
    effects_none: 没有任何效应得到确认，不宜据此制定计划；但这并不证明效应不存在。
    effects_void: 请勿引用。
    predictions: "<b>预测：</b>"
    predictions_sound: 可在数据范围内使用。
    predictions_rough: 可在数据范围内使用，但区间只是粗略的。
    forecasts_sound: 只要情况一如既往，即可使用。
    forecasts_rough: 只要情况一如既往，即可使用，但区间只是粗略的。
    predictions_weak: 误差太大，对单个个案意义有限。
    predictions_misshapen: 请谨慎使用：用于预测的模型遗漏了数据中的某种规律。
    predictions_shifted: "请谨慎使用：{labels}的斜率随时间发生了变化。"
    predictions_baseless: 没有站得住的关联，请勿用这些因素做预测。
    predictions_beaten: 请谨慎使用：在以往各期，直接沿用先前的数值反而更准。
    predictions_departed: 留出的数据偏离了模型：要么情况发生了变化，要么模型不适用于这些数据。
    predictions_scattered: 请谨慎使用：单个实际值的偏离超出了区间所允许的程度。
    predictions_unfit: 请勿使用：在拟合的各行上逐行留一检验，直接取平均值更准。
    predictions_void: 只是看起来准确。
    backtest_better: "从以往 {origins} 个时点回测，误差比沿用先前数值小 {share}。"
    backtest_worse: "从以往 {origins} 个时点回测，误差比沿用先前数值大 {share}。"
    remedy_mended: 补救措施中给出了一个可改用的修补后模型。
    remedy_mended_in_file: 结果文件中给出了一个可改用的修补后模型。
    gain: "典型误差为 {miss}，而直接猜平均值的误差为 {plain}。"
    share: "模型解释了 {share:percent} 的变异。"
    held_out: "留出的 {total} 个实际值中，有 {inside} 个落在区间内。"
    held_above: "其合计比预测高 {share:share}。"
    held_below: "其合计比预测低 {share:share}。"
    spoils_predictions: 上述效应已考虑这一点，但预测没有。
  checks:
    calm: “已考虑”表示本页的数字不依赖于该项假设，或去掉它也几乎不变。
    warn: “警告”表示有迹象，但尚未达到未通过的程度。
    more_questions: {one: 另有一条次要提示，见“七个问题”之后。, other: "另有 {count} 条次要提示，见“七个问题”之后。"}
    more_file: {one: 另有一条次要提示，见结果文件。, other: "另有 {count} 条次要提示，见结果文件。"}
  other_cautions: 次要提示

ranges: "各范围均为 {level} 区间。"
ranges_allowing: "各范围均为 {level} 区间，已考虑{allowed}。"
errors_allow:
  spread: 各行的噪声可能大小不一
  shape: 误差可能不服从正态分布
  serial: 误差可能延续到下一期
  series: "同一{panel}的各行同涨同落"
  times: "同一{time}的各行同涨同落"
  series_and_times: "同一{panel}或同一{time}的各行同涨同落"

errors_why:
  set: "<b>标准误。</b>按配置要求，标准误类型为{kind}。"
  sound: "<b>标准误。</b>未发现疑点，故标准误类型为{kind}。"
  spread: "<b>标准误。</b>有迹象表明各行的噪声大小不一，故标准误类型为{kind}。"
  shape: "<b>标准误。</b>有迹象表明误差不服从正态分布，故标准误类型为{kind}。"
  serial: "<b>标准误。</b>有迹象表明误差会延续到下一期，故标准误类型为{kind}。"
  series: "<b>标准误。</b>同一{panel}的各行同涨同落，故标准误类型为{kind}。"
  times: "<b>标准误。</b>同一{time}的各行同涨同落，故标准误类型为{kind}。"
  series_and_times: "<b>标准误。</b>同一{panel}或同一{time}的各行同涨同落，故标准误类型为{kind}。"

basis:
  why:
    errors: 配置指定的标准误不适用于这些数据，此处改用了适用的标准误。
    mended: 此结果来自补上了模型所缺的曲线或交互项的拟合。
    within: "此结果是将每个{panel}与其自身的不同时期相比，并扣除了各{time}的共同变动。"
    within_units: "此结果是将每个{panel}与其自身的不同时期相比。"
    within_times: "此结果是在同一{time}的各行之间比较。"
    trend: 此结果已扣除时间趋势；任何两个随时间漂移的量看起来都会相关。
    season: 此结果已扣除季节规律；任何两个有相同季节规律的量看起来都会相关。
    step: 此结果已扣除水平的突变；任何两个同时突变的量看起来都会相关。
    shared_times: "同一{time}的各行在该自变量上取值相同，因此此处比较的是各{time}的平均值。"
    lingering: 此结果已考虑误差会延续到下一期。
    wandering: 序列随时间游走，这类序列常因巧合而显得相关，因此此处比较的是逐期的变化。
    settled: 随时间变化的规律按其在数据中的实际表现给出；模型自身的系数以因变量的过去值不变为前提，因而不同。
    influence: "表面上的关联取决于{rows}，此结果已将其剔除。"
    search: "自变量有 {tries} 次机会凭运气显得明确，此结果已考虑这一点。"
  allows:
    errors: 误差大小不一或彼此相关
    mended: 模型所缺的曲线和交互项
    within: "{panel}之间和{time}之间的差异"
    within_units: "{panel}之间的差异"
    within_times: "{time}之间的差异"
    trend: 时间趋势
    season: 季节规律
    step: 水平的突变
    shared_times: "同一{time}各行的共同变动"
    lingering: 误差的延续
    wandering: 序列的游走
    settled: 每一期对下一期的延续
    influence: "{rows}的影响"
    search: 尝试的次数
  refuted: "若只看模型本身，结果是 {size}，但它站不住。"
  refuted_plain: 模型本身显示的结果站不住。
  missed_plain: 按原样写出的模型没有发现这一点。
  resized: "它取代了按原样写出的模型所给的 {size}。"
  resized_wandering: "对于持久的变化，其大小更不确定：比较水平所得为 {size}。"
  listed: "{labels}的数字来自更稳健的拟合，已考虑{allowance}。"
  table_is_own: 模型本身的数字见系数表。
  as_written_refuted: "这些数字只反映模型本身，其中{labels}的作用在更稳健的拟合中站不住。"
  as_written_missed: "这些数字针对按原样写出的模型，它遗漏了{labels}的一部分作用。"

outlook:
  of: {sum: "{response}合计", mean: "{response}均值", events: "{response}为“{event}”的行数"}
  new_rows: {one: 新的一行, other: "新的 {count} 行"}
  fitted_rows: {one: 拟合的一行, other: "拟合的 {count} 行"}
  held_rows: {one: 留出的一行, other: "留出的 {count} 行"}
  new_period: "{period}（{count} 行）"
  held_period: "{period}（留出的 {count} 行）"
  times: "{label} {first} 至 {last}"
  dates: "{first}至{last}"
  expected_means: “预期”指这些行若沿袭其余各行的规律本应得到的结果。
  mended:
    same: "模型缺少某些曲线或交互项，但补上之后{what}大致不变：{size}。"
    other: "模型缺少某些曲线或交互项，补上之后{what}为 {size}。"
    better: 因此修补后的数字可能更可靠。
    worse: 因此仍以原模型的预测为准。
    untested: 数据无法判断哪个更接近实际，宜两者都考虑。
    new: 预测值
    held_out: 差距
  single: "对于{inputs}，模型预测{response}为{size}。"
  total: "{rows}的{total}预计为{size}。"
  year_before: "一年前同期为 {size}。"
  year_before_more: "高出 {share:share}，对比的是一年前同期"
  year_before_less: "低了 {share:share}，对比的是一年前同期"
  or_share: "{difference}，即 {share:share}"
  departs: "{rows}的{total}为 {recorded}，预期为 {expected}：{difference}。"
  vague: "{rows}的{total}为 {recorded}。<b>这些数据无法判断这是否意味着变化</b>，因为预期范围宽达 {span}。"
  in_line: "{rows}的{total}为 {recorded}，预期为 {expected}：没有明确差异。"
  changes: {set: "{label}设为 {value}", up: "{label}增加 {value}", down: "{label}减少 {value}"}
  scenario: "在“{name}”情景下（{changes}），{rows}的{total}将{difference}。"
  scenario_unclear: "在“{name}”情景下（{changes}），{rows}的{total}没有明确变化（{span}）。"
  scenario_baseless: "在“{name}”情景下（{changes}），无法确认{total}会有变化。"
  per_bare_unit: "即{label}每 1 个单位对应 {size}。"
  per_unit: "即{label}每 {one} 对应 {size}。"

figures:
  timeline:
    recorded: 实际值
    fitted: 拟合值
    forecast: 预测值
    caption: 结果随时间的变化。请留意拟合值持续高于或低于实际值的时段。
    caption_forecast: "结果随时间的变化，以及预测值及其 {level} 区间带。若其他情况不变，实际值应落在带内。"
    averaged: 每个点是若干行的平均值。
    cut: 只显示最近的各期。
    alt: "{response}随时间的变化：实际值、拟合值和预测值"
  additions:
    caption: "各因素在各时期对{response}的贡献，基准为{baselines}。"
    at: "{label}取 {value}"
    at_average: "{label}的平均水平"
    alt: "各因素在各时期对{response}的贡献"
  curve:
    caption: "{response}如何随{label}变化，及其 {level} 区间。"
    captions: "结果如何随各因素变化，及其 {level} 区间。圆点是扣除其他因素后的数据，应均匀散布在线的两侧。"
    rows: 灰点为数据。
    adjusted: 灰点为扣除其他已考虑因素后的数据。
    averages: 每个灰点是相邻若干行的平均值。
    before: "{time} 之前"
    after: "自 {time} 起"
    alt: "{response}与{label}的关系，含拟合曲线、区间带和数据"
  ranked:
    caption: "各主要因素在其常见取值（标于两端）之间变动时，{response}的变动幅度。总体最强的排在最上面。"
    alt: 按结果随之变动的幅度排列的各因素
  adjustments:
    raw: 原始差异
    allowing: "控制{labels}"
    also: "再控制{labels}"
    like_for_like: 控制其他因素后
    model: "模型 {name}"
    sturdier: 更稳健的拟合
    caption: "{label}，{change}：自上而下，所控制的因素逐步增多。{level} 区间跨过零即为不明确。"
    allows: "更稳健的拟合已考虑{allowance}。"
    alt: "{label}在各模型中的效应及其区间"
