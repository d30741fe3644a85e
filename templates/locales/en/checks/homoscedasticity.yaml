checks.homoscedasticity:
  name: Constant variance
  title: Constant variance (homoscedasticity)
  assumption: the errors have the same spread everywhere.
  nothing_found: No material change was found in the residuals' spread.
  clauses:
    grows: "the residuals' spread grows with {one}"
    shrinks: "the residuals' spread shrinks with {one}"
    wide_ends: "the residuals' spread is widest at the extremes of {one}"
    wide_middle: "the residuals' spread is widest in the middle of {one}"
    differs: "the residuals' spread varies with {one}"
  drivers: {fitted: the fitted value, time: time, weights: the weights}
  size: "the widest is {size:fixed} times the narrowest"
  meaning: This doesn't bias the estimates, but classical standard errors can be wrong, and prediction intervals that assume one spread are too wide for some rows and too narrow for others.

summary.consequence.homoscedasticity: The intervals above may be too narrow or too wide.

methods.table.homoscedasticity:
  evidence: "Ranks of the residuals' sizes against each predictor, the fit and time; p < {alpha}."
  size: "Widest over narrowest spread, {max_ratio}."

checks.tests.breusch_pagan: Breusch–Pagan
checks.tests.variants.breusch_pagan: "Koenker's form, on the model's predictors"

figures.spread:
  caption: "Standardised residuals. Look for a fan; about 95% should lie between the dashed lines."
  alt: "Standardised residuals against {label}"

figures.scale_location:
  caption: "Scale–location plot. A rising or falling trend means that the spread changes."
  alt: Root of the absolute standardised residuals against fitted values
  y: "√|standardised residual|"
