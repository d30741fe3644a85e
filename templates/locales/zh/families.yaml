cautions.separated: "<b>{terms}</b>能毫无例外地预示 {count} 行的结果，因此通常的估计值会是无穷大。这里给出的是 Firth 偏差缩减估计：方向可靠，大小只是粗略的。请确认它并非只是结果本身的记录。"
comparison.loo_loss: 留一损失
comparison.meaning.loo_loss: 它衡量的是：用其余各行预测某一行时，该行的结果显得多么不可能。
