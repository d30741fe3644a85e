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
