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
  month: "{year} 年 {month} 月"
  quarter: "{year} 年第 {quarter} 季度"
  year: "{year} 年"
  months: 1 2 3 4 5 6 7 8 9 10 11 12
  source: "{file}，{rows}"
  sources: {frame: DataFrame, sql: 数据库查询, files: "{count} 个文件"}
  group: "{title}：{column} {value}"
  group_after_mark: "{title}（{column}：{value}）"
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

status: {pass: 通过, unproven: 通过，尚难判定, warn: 警告, fail: 未通过, not_assessed: 未评估, waived: 已豁免, unsure: 尚难判定, allowed: 已考虑}

email:
  failed: "运行失败：{title}"
  gate: "需要关注：{title}"
  gates: "本次运行需要关注：{gates}。"
  check: "“{check}”检查未通过"
  drift: 结果发生漂移
  in_group: "{group}的{what}"
  failure: 本次运行失败，上一份正常的报告保持不变。
  not_attached: 报告过大，未作为附件发送，请到输出文件夹查看。

workbook:
  about: 摘要
  low: "{header}下限"
  high: "{header}上限"
