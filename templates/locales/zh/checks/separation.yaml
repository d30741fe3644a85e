checks.separation:
  name: 事件数充足
  title: 事件数充足（分离）
  assumption: 两种结果都出现得足够多，且没有哪个预测变量能毫无例外地区分它们。
  nothing_found: "较少见的结果出现了 {events:whole} 次，即每个系数 {size:short} 次。"
  few_events: "较少见的结果只出现了 {events:whole} 次，即每个系数 {size:ratio} 次，而至少需要 {limit:short} 次。"
  separated: "有 {rows:whole} 行的结果可由 {terms} 毫无例外地推出，因此采用 Firth 拟合。"
  meaning: 事件这么少时，估计值往往偏大，区间较粗略，模型在新数据上的表现也会不如在这些行上。
  meaning_separated: 普通的逻辑回归会给出无穷大的系数。Firth 拟合使它保持有限，其方向可靠，但数据无法给出其大小的上限。

summary.consequence.separation: 有些估计所依据的事件太少，其大小只是粗略的。

methods.table.separation:
  evidence: 似然是否存在最大值。不存在时采用 Firth 拟合。
  size: "每个系数对应的较少见结果的行数：低于 {min_events} 为未通过，低于 {warn_events} 为警告。"

figures.overlap:
  caption: "出现该结果的行（折线）与未出现的行（柱）所得到的预测概率。两者相距越远，模型的区分能力越强；完全不重叠即为分离。"
  alt: 出现与未出现该结果的行的预测概率分布
  y: 行的占比（%）
