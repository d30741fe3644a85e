cautions:
  missing_outcomes: "{share:percent} of the rows lack {response}, and not at random: the share runs from {low:percent} to {high:percent} with {labels}. The estimates describe only the rows that have it, and may be biased."
  incomplete_rows: "The {count} rows that were left out for a missing value are unlike the rest: {label} averages {own} in them, against {rest}. The results describe only complete rows."
  incomplete_rows_level: "The {count} rows that were left out for a missing value are unlike the rest: {label} is {value} in {own} of them, against {rest}. The results describe only complete rows."
  copy_of_response: "{labels} alone gives {share:percent} of the variation in {response}, so it may be calculated from it. If so, take it out: the fit and the other effects mean nothing while it is in."
  worse_than_mean: "On new rows the model predicts {response} worse than its plain average does: its error is {ratio:fixed} times as large."
questions.relationship:
  unsupported: "Not one that holds up. The model fits more closely than chance would allow, {test}, but no predictor's effect survives the sturdier fits."
  hidden: "Yes, though the model as it is written misses it: {test}. A sturdier fit finds it."
questions.linear:
  proportional: "Yes: {response} is in proportion to {label}. The logs only serve noise that grows with it."
  shifted: "Not with one slope: that of {label} changed at {time}."
checks.allowed_for_wholly: "The standard errors are {kind}, which allows for this, and so do the intervals for single predictions."
influence.largest: "The largest Cook's distance is {value}, at {row}, against a limit of {limit}."
comparison:
  scales_mislead: "The {asked} is no guide here, because a transform can gain likelihood without predicting any better, as where values heap at a bound. So the {criterion} decided."
  scales_by_error: "The candidates transform the response in different ways, so R² and the residual standard error can't be compared. The leave-one-out error is on the original scale, and can."
methods.claims: "<b>Claims.</b> An effect is called clear only if it survives the sturdier fits that apply: with errors that hold, within series and times, with trends and lags, with missing curves added, without the most influential rows, and allowing for any search. Where one disagrees, the summary gives its figures, and the models' tables stay as they were fitted."
