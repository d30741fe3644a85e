checks.zeros:
  name: 零值
  title: 零值
  assumption: 计数为零与其他计数的成因相同，因此其出现频率与模型的预期一致。
  nothing_found: 零值的多少与模型的预期大致相符。
  clauses:
    many: 零值多于模型的预期
    few: 零值少于模型的预期
    none: 数据中没有零值，而模型预期会有一些
  size: "占各行的 {recorded:share}，预期为 {expected:share}"
  limit: "各行的 {limit:level}"
  details:
    nothing_found: "零值占各行的 {recorded:share}，预期为 {expected:share}。"
  not_assessed:
    not_counts: 响应变量不是整数，因此分布族对零值没有任何规定。
    small_levels: 每个被吸收的水平所含的行太少，无论零值因何产生，其效应都会把它们拟合掉。
  meaning: 对均值的效应仍然成立，但任一具体计数（尤其是零）的概率有偏差。
  meaning_many: 有些行可能根本不会产生计数。对均值的效应仍然成立，但其中混合了“是否发生”与“发生多少”。另建一个计数是否大于零的是/否模型可将两者分开。
  meaning_none: 可能只有事情发生后才会记录一行。此时模型只描述这些行，对计数减一建模也许更合适。

summary.consequence.zeros: 其平均值成立，但单个计数的区间只是粗略的。

methods.table.zeros:
  evidence: "实际与预期零值数的比较，以及区分零值过多与过度离散的似然比；p < {alpha}。"
  size: "差距，各行的 {max_gap:level}。"

figures.counts:
  caption: "各计数实际出现的频率（柱）与模型预期的频率（折线）。第一根柱为零。"
  alt: 各计数的实际占比与预期占比
  x: 计数
  y: 行的占比（%）
