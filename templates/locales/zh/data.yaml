data:
  all_used: "读入的 {total}全部用于拟合。"
  some_used: "读入的 {total}中，{used} 行用于拟合。所有模型均使用相同的行。"
  read:
    text: "数据读自 {file}，编码为 {encoding}，以{delimiter}分隔，表头在第 {line} 行。"
    workbook: "数据读自 {file} 的工作表 {sheet}，表头在第 {line} 行。"
    typed: "数据读自 {file}。"
    delimiters: {",": 逗号, ";": 分号, "\t": 制表符, " ": 空格, "|": 竖线}
    subheader_rows: "表头下方的 {rows}作为单位行或第二表头跳过。"
    note_rows: "作为注释或重复的表头跳过：{rows}。"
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
