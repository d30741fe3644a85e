checks.separation:
  name: Enough events
  title: Enough events (separation)
  assumption: both outcomes occur often enough, and no predictor tells them apart without fail.
  nothing_found: "The rarer outcome occurs {events:whole} times, or {size:short} for each coefficient."
  few_events: "The rarer outcome occurs only {events:whole} times, or {size:ratio} for each coefficient, where {limit:short} are needed."
  separated: "The outcome of {rows:whole} rows follows without fail from {terms}, so the fit is Firth's."
  meaning: With so few events, the estimates tend to be too large, their intervals are rough, and the model will do worse on new rows than on these.
  meaning_separated: Plain logistic regression would give an infinite coefficient. Firth's fit keeps it finite and its direction is reliable, but the data set no upper limit to its size.

summary.consequence.separation: Some estimates rest on too few events, so their sizes are only rough.

methods.table.separation:
  evidence: Whether the likelihood has a maximum. Where it has none, the fit is Firth's.
  size: "Rows of the rarer outcome for each coefficient: fails below {min_events}, warns below {warn_events}."

figures.overlap:
  caption: "The chances given to rows with the outcome (line) and without it (bars). The further apart, the better the model tells them apart; no overlap at all is separation."
  alt: The distribution of predicted chances, for rows with and without the outcome
  y: Share of rows (%)
