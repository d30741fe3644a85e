search:
  found:
    one: 此模型由搜索在一列中找到。所述误差和结论已考虑这次搜索。
    other: 此模型由搜索在 {count} 列中找到。所述误差和结论已考虑这次搜索。
  nothing:
    one: 在一列中搜索后，没有哪一列的贡献超出偶然。
    other: 在 {count} 列中搜索后，没有哪一列的贡献超出偶然。
  survives: 原模型缺少一些曲线或交互项，但补上之后，此结论依然成立。
  not_mended: 即使补上之后，仍有部分规律未被捕捉。
  formula: 搜索得到 {formula}。将其粘贴到配置中，可得到相同的拟合。
  how:
    one: 搜索在 {rows}上尝试了一列及其曲线、阈值和交互项。
    other: 搜索在 {rows}上尝试了 {count} 列及其曲线、阈值和交互项。
  sampled: 随后用全部行拟合了该公式。
  repeated:
    rows: 之后整个搜索重复了 {folds} 次，每次留出不同的一部分行。
    times: 之后整个搜索重复了 {folds} 次，每次留出不同的一段时间。
    clusters: 之后整个搜索重复了 {folds} 次，每次留出不同的聚类。
  error: 它在未见过的行上的均方根误差为 {error}；若把公式当作事先给定，则会得到 {naive}。
  scale: 这 {folds} 次搜索中，有 {kept} 次同样选择 {response} 作为响应。
  of: "{folds} 次中 {kept} 次"
  unkept:
    never: 从未保留：{labels}。
    sometimes: 未入选，但在部分重复中被保留：{labels}。
    constant: 因只有一个取值而未尝试：{labels}。
    undefined: 因在部分行中无定义而未尝试：{labels}。
    levels: 因水平过多而未尝试：{labels}。
  bounded: 预测时，bounded() 中的列被限制在拟合范围附近。
  filled: filled() 中各列的空白取中位数，或自成一个水平。
  table:
    caption: 搜索为 {name} 加入的项，以及重复搜索保留它们的次数。
    term: 项
    kept: 保留次数
    note: 只要保留了由相同列构成的项，无论形式如何，都算作保留。很少被保留的项可能出于偶然，或是在替代另一项。

remedies.kinds.mended: 使用修补后的模型，它含有数据所需的曲线和交互项

functions.blank:
  label: "{label}为空"
  levels: {"no": 否, "yes": 是}
