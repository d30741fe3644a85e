methods:
  fitting: "<b>Fitting.</b> {method} by QR factorisation. Intervals are at the {level} level. A term that earlier ones determine exactly is dropped."
  ordinary: Ordinary least squares
  weighted: "Least squares weighted by {weights}, with every residual check on the weighted residuals,"
  comparing: "<b>Selection rule.</b> {rule} AIC and BIC follow R, which counts the residual variance as a parameter. F tests are made only between nested models."
  rules:
    only: There is one candidate.
    named: The model is named in the config.
    exact: The smallest candidate that fits exactly.
    criterion: "The candidate with the lowest {criterion}."
  shares: "<b>Contributions.</b> Each term's gain in R², averaged over the orders in which the terms could enter (LMG); an interaction or power enters after what it is built on."
  verdicts: "<b>Verdicts.</b> The residual checks run in turn (linearity, constant variance, independence, normality), each after taking out what the earlier ones found. A check fails if its evidence is below the p-value in the table and its size is past the limit. It warns if the evidence is up to ten times weaker, or if an earlier departure explains it."
  limitations: "<b>Limitations.</b> The results are associations within these rows. They don't allow for variables left out, for errors in measuring the predictors, or for the choice among models and remedies, which makes the selected model's p-values somewhat optimistic."
  waivers: "<b>Waivers.</b> {waivers}"
  waiver: "{check}: {reason}"
  no_waivers: None.
  table:
    caption: How each verdict is reached.
    check: Check
    evidence: Evidence
    size: Size and its limit
  provenance:
    title: Provenance
    id: Report id
    created: Created
    data: "Data: {name}"
    rows_hash: "of the rows as read"
    files_hash: "of the files' hashes, one per line"
    config: "Config: {name}"
    predict: "Rows to predict: {name}"
    template: "Template: {name}"
    sha256: "SHA-256 <code>{digest}</code>"
    rows: Rows
    reconciliation: "{read} read = {used} used + {excluded} excluded"
    versions: Software
    verify: "The config and the full results are embedded in this report's HTML and PDF. To check either of those, or the results file, against the data, run <code>reportgen verify REPORT --data FILE</code>."
  config: The config, with its defaults filled in
  config_cut: "… {count} more lines are in the results file"

sign_off:
  intro: "Signing confirms review of report {id}, including its waivers and limitations."
  role: Role
  name: Name
  signature: Signature
  date: Date
