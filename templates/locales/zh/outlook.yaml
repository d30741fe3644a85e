predictions:
  unlisted: "全部 {count} 行及其区间和原有各列见预测文件。"
  flagged_rows: "其中，{flags}。"
  flagged:
    extrapolation: {one: "1 行超出拟合范围", other: "{count} 行超出拟合范围"}
    unusual_combination: {one: "1 行的取值组合不常见", other: "{count} 行的取值组合不常见"}
    missing: {one: "1 行有缺失值", other: "{count} 行有缺失值"}
    unreadable: {one: "1 行有无法读取的值", other: "{count} 行有无法读取的值"}
    unseen_level: {one: "1 行含模型未见过的水平", other: "{count} 行含模型未见过的水平"}
  mended: 修补后
  mended_miss: "在留出的行上，修补后模型的典型误差为 {mended}，原模型为 {own}。"
  totals:
    caption: "合计及 {level} 区间。合计为各行均值之和，区间已考虑各行共有的估计误差。"
    new: 新的行
    held_out: 留出的行
    new_mended: 新的行（修补后模型）
    held_out_mended: 留出的行（修补后模型）
    rows: 行数
    fit: 预期值
    conf: 预期合计的区间
    pred: 实际合计的区间
    recorded: 实际值
    gap: 减预期值
  method:
    title: "<b>预测方法。</b>"
    own: 预测值及其区间均直接来自模型。
    own_allowing: "预测值直接来自模型，其区间已考虑{checks}方面的偏离。"
    added: "预测中补上了模型所缺的{patterns}。"
    patterns: {step: 水平的持久跳变, trend: 趋势, season: 季节规律, change: 最近的斜率变化}
    carried: "最近的误差被延续到预测中，区间已考虑预测期数的远近。预测来自按误差延续重新拟合的同一组项，因此可能与所列方程的结果不同；后者见逐行文件中的 <code>model_fit</code>。"
    spread: 区间的宽度和形状取自模型在相似数据上的实际误差。
    bounds: "区间不会越过 {bounds}。"
    refitted: 留出的行经评估后已并入数据重新拟合，再用于预测新的行。
  backtest:
    error:
      one: "<b>回测。</b>从以往 {origins} 个时点分别预测下一期，平均误差为 {error}。"
      other: "<b>回测。</b>从以往 {origins} 个时点分别预测其后 {count} 期，平均误差为 {error}。"
    naive: "沿用最后一个已知值的误差为 {naive}。"
    seasonal: "沿用 {season} 期之前的值的误差为 {seasonal}。"
  scenarios:
    title: 情景
    caption: "{rows}的{response}预期合计：维持现状与各情景的对比。"
    caption_events: "{rows}中预期的{total}：维持现状与各情景的对比。"
    name: 情景
    unchanged: 维持现状
    total: 合计
    difference: 差异
    interval: "{level} 区间"
    unclear: 没有明确变化。
    beyond: {one: "有 1 行因此超出数据范围，模型在那里未经检验。", other: "有 {count} 行因此超出数据范围，模型在那里未经检验。"}
    note: 情景假定：即使是主动作出改变，这些关联依然成立。
    sturdier: "差异基于{labels}的更稳健拟合。"
figures:
  timeline.close_up: "预测值及其 {level} 区间带的局部放大，前面是最近各期的实际值。"
  ranked_predictions:
    caption: "{count} 个预测值由低到高排列，色带为单个观测的 {level} 区间。"
    alt: 按大小排列的预测值及其区间
    x: 名次
