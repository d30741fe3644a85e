methods:
  fitting: "<b>拟合。</b>{method}，以 QR 分解求解。区间的置信水平为 {level}。完全由前面各项决定的项予以剔除。"
  ordinary: 采用普通最小二乘法
  weighted: "采用以{weights}为权重的加权最小二乘法，各项残差检查均基于加权残差"
  comparing: "<b>选择规则。</b>{rule}AIC 和 BIC 沿用 R 的约定，将残差方差计为一个参数。F 检验只在嵌套模型之间进行。"
  rules:
    only: 只有一个候选模型。
    named: 模型由配置指定。
    exact: 选择能够精确拟合的最小候选模型。
    criterion: "选择 {criterion} 最低的候选模型。"
  shares: "<b>贡献。</b>各项带来的 R² 增量，对各种可能的进入顺序取平均（LMG 法）；交互项和高次项在其所依据的项之后进入。"
  verdicts: "<b>判定。</b>各项残差检查依次进行（线性、方差齐性、独立性、正态性），每一项都先去除前面发现的偏离。证据的 p 值低于表中的水平且偏离程度超过限值时，判为未通过；p 值不超过该水平的十倍，或可由前面的偏离解释时，判为警告。"
  limitations: "<b>局限。</b>结果是这些数据内部的关联，没有考虑遗漏的变量、自变量的测量误差，也没有考虑在模型和补救措施之间所作的选择，后者会使选定模型的 p 值略偏乐观。"
  waivers: "<b>豁免。</b>{waivers}"
  waiver: "{check}：{reason}"
  no_waivers: 无。
  table:
    caption: 各项判定的依据。
    check: 检查
    evidence: 证据
    size: 偏离程度及其限值
  provenance:
    title: 来源
    id: 报告编号
    created: 生成时间
    data: "数据：{name}"
    rows_hash: 基于读入的各行
    files_hash: 基于各文件的哈希值，每行一个
    config: "配置：{name}"
    predict: "待预测数据：{name}"
    template: "模板：{name}"
    sha256: "SHA-256 <code>{digest}</code>"
    rows: 行数
    reconciliation: "读入 {read} = 使用 {used} + 排除 {excluded}"
    versions: 软件
    verify: "配置和完整结果已嵌入本报告的 HTML 和 PDF 版本。如需依据数据核验它们或结果文件，请运行 <code>reportgen verify REPORT --data FILE</code>。"
  config: 配置（已补全默认值）
  config_cut: "……其余 {count} 行见结果文件"

sign_off:
  intro: "签署即表示已审阅编号为 {id} 的报告，包括其中的豁免和局限。"
  role: 角色
  name: 姓名
  signature: 签名
  date: 日期
