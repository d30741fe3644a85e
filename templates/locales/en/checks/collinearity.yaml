checks.collinearity:
  name: Collinearity
  title: Collinearity
  assumption: the predictors don't duplicate each other.
  nothing_found: "The predictors overlap little: the largest variance inflation is {size:ratio}."
  one_predictor: The terms are all forms of one predictor, whose overlap with itself doesn't count.
  inflated: "Other predictors carry much of the information in {term=one}: its variance is inflated {size:ratio} times (limit {limit:short})."
  correlated: "The correlation of {one} and {two} is {size:ratio}, beyond the limit of {limit:short}."
  duplicate: "Other predictors determine {terms} exactly."
  closest: "Among the numeric terms, the largest correlation is {r=correlation:fixed}, between {one} and {two}, against a limit of {limit=max_correlation:short}."
  weighted: Each row counts here by its weight in the fit, so this may differ from the data's table of correlations.
  absorbed: That is within the absorbed categories, so it may differ from the data's table of correlations.
  meaning: Predictions are unaffected, but the overlapping predictors' separate effects are imprecise and can change sharply from one sample to the next.
  table:
    caption: "Variance inflation, from centred predictors. The last column is judged: it warns above {warn=warn_vif:short} and fails above {fail=max_vif:short}."
    kin: It leaves out a term's overlap with its own powers and interactions.
    gvif: GVIF
    judged: "GVIF<sup>1/df</sup>"

summary.consequence.collinearity: Its predictions stand, but it can't tell the overlapping predictors' effects apart.

methods.table.collinearity:
  evidence: None needed; it is a property of the design.
  size: "GVIF<sup>1/df</sup> above {warn_vif} warns and above {max_vif} fails; a correlation beyond ±{max_correlation} gives: {on_correlation:status}."
