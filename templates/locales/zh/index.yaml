index:
  title: "{title}：按{column}分组"
  title_after_mark: "{title}（按{column}分组）"
  kind: 报告索引
  written: {one: "共生成 1 份报告", other: "共生成 {count} 份报告"}
  summary: "{written}，每个{column}一份。"
  failed: {one: "<b>有 1 个分组未能生成报告。</b>", other: "<b>有 {count} 个分组未能生成报告。</b>"}
  drifting: "与上次运行相比发生漂移的有：{groups}。"
  summary_some: "{written}。"
  none_written: 没有生成任何报告。
  vanished: 该分组在上次运行中有数据，本次没有任何行。
  drifts: 与上次运行相比的漂移
  moves: 超出抽样误差的变化
  failures: 未生成报告的分组
  reason: 原因
  blank: （空白）
  verdicts: 拟合与判定
  verdicts_caption: 各分组的选定模型。
  rows: 行数
  effects: 效应
  by_forecast: 预测
  forecasts:
    together: "{count} 个分组的{total}总计预计为{size}；若各分组的误差同向，则为 {span}。"
    together_for: "{period}，{count} 个分组的{total}总计预计为{size}；若各分组的误差同向，则为 {span}。"
    range: "预期的{total}从{first_group}的 {first} 到{last_group}的 {last} 不等。"
  figure: 各分组的效应及区间，按大小排列。跨过零即为不明确；两个分组的区间相距很远，说明其效应不同。
  figure_some: 坐标轴上只标出部分分组；全部分组见表格。
  alt: "{term}在各分组中的效应"
  differ: "<b>{label}与{response}的关系在各分组之间确有不同</b>（{p}）。"
  range: "对于{label} {change}，{response}的差异从{first_group}的 {first} 到{last_group}的 {last} 不等。"
  clear_in: "{total} 个分组中有 {count} 个是明确的。"
  alike: "这一个数字适用于全部 {count} 个分组：它们之间的差别不超出偶然范围（{p}），排名意义不大。"
  alike_some: "这一个数字适用于可比较的 {count} 个分组：它们之间的差别不超出偶然范围（{p}），排名意义不大。"
  no_clear: 无明确差异
  left_out:
    absent: {one: "{groups}未参与比较，因为其模型没有给出{label}的效应。", other: "{groups}未参与比较，因为其模型没有给出{label}的效应。"}
    unlike: {one: "{groups}未参与比较，因为其报告以另一种方式度量{label}的效应，见表格。", other: "{groups}未参与比较，因为其报告以另一种方式度量{label}的效应，见表格。"}
  incomparable: "各分组对{label}没有统一的度量，表中分别列出。"
  ranked: "各项变动对应的{response}差异及 {level} 区间。"
  not_in_model: 不在其模型中
  shifted: 整个期间；其间斜率有变
  unheld: 在其报告中不成立
  miss: 典型误差
  expected: "预期{total}"
  attention: 需要关注
  doubtful: "<b>需要关注：</b>{groups}。"
  none_doubtful: 没有哪个分组存在影响结论的未通过检查。
  alarms: "未通过{checks}检查，其数字不如看上去那样可靠。"
  concerns:
    void: 某个自变量可能是由因变量算出的。
    unfit: 其预测还不如直接取平均值。
    departed: 其留出的数据偏离了模型。
    beaten: 在以往各期，直接沿用先前的数值反而更准。
    scattered: 其实际值对预测的偏离超出了区间所允许的程度。
    shifted: "{labels}的斜率随时间发生了变化。"
