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
