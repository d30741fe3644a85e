checks.linearity:
  name: 线性
  title: 线性
  assumption: 各效应如公式所述是线性且可加的，因而误差的均值处处为零。
  nothing_found: 残差中没有遗留实质性的弯曲或交互作用。
  clauses:
    curve: {one: "模型遗漏了与{one=terms}的关系中的弯曲", other: "模型遗漏了与{one=terms}的关系中的弯曲"}
    interaction: "{one}的效应取决于{two}"
    fitted: 残差随拟合值呈弯曲走势
    intercept: 由于模型不含截距，残差的均值不为零
  size: "这占残差方差的 {size:share}"
  limit: "{limit:level}"
  meaning: 模型在某些区域系统性偏高，在另一些区域系统性偏低。系数只是各区域的平均，这些区域内的预测是有偏的。

summary.consequence.linearity: 估计值只是对模型未能刻画的规律取了平均，请先修正模型，再据此决策。

methods.table.linearity:
  evidence: "各自变量的曲线及两两乘积，取 F 检验及其稳健形式中较弱者；p < {alpha}。"
  size: "所解释的残差方差份额，{max_share:level}。"

checks.tests.reset: RESET
checks.tests.variants.reset: 拟合值的平方和立方

figures.residuals:
  caption: 残差对拟合值。注意是否弯曲：趋势线应贴近零。
  alt: 残差对拟合值

figures.against:
  caption: 残差对拟合值及各自变量。每条趋势线都应贴近零；出现弯曲之处即模型需要改变形式之处。
  caption_some: 残差对拟合值及主要自变量。每条趋势线都应贴近零；出现弯曲之处即模型需要改变形式之处。
  caption_one: 残差对自变量。出现弯曲说明它需要改变形式。
  product: 残差随乘积倾斜，说明存在交互作用。
  alt: "残差对{label}"
  centred: "{label}（中心化）"
