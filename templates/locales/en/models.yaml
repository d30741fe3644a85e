comparison:
  bic: BIC
  aic: AIC
  loo: leave-one-out error
  won: "Of the {count} candidates, <b>{name}</b> was selected because it has the lowest {criterion}: {own}, against {theirs} for {other}."
  won_unscaled: "Of the {count} candidates, <b>{name}</b> was selected because it has the lowest {criterion} on the scale that they share."
  tie: "Of the {count} candidates, <b>{name}</b> and {other} tie on {criterion}, and the first listed was selected."
  meaning:
    bic: BIC rewards a close fit and charges for every coefficient, so a larger model must earn its place.
    aic: AIC rewards a close fit and charges for every coefficient, so a larger model must earn its place.
    loo: That is the root mean square miss when each row is predicted from all the others.
  named: "The config names <b>{name}</b> as the model to report."
  named_agrees: "It also has the lowest {criterion}."
  named_differs: "By {criterion}, {other} would have been chosen."
  exact: "<b>{name}</b> was selected because it is the smallest candidate that fits exactly."
  substituted: "The {asked} is undefined for a candidate on the original scale, so the {criterion} decided."
  close: The gap is small, so the choice is a close call.
  scales: "The candidates transform the response in different ways. AIC, BIC and the leave-one-out error are all on its original scale (the likelihoods include the Jacobian) and can be compared; R² and the residual standard error can't."
  incomparable: The candidates have different responses, so their figures can't be compared.
  table:
    caption: "The candidates, on the same rows. Lower is better for AIC, BIC and the leave-one-out (LOO) error. The selected model is in bold."
    model: Model
    coefficients: Coef.
    r_squared: R²
    adjusted: Adj. R²
    sigma: Resid. SE
    f: F
    aic: AIC
    bic: BIC
    loo: LOO error
  nested:
    caption: "Nested F tests. A small p means that the larger model's extra terms improve the fit by more than chance would."
    wald: These are Wald tests on the robust covariance.
    adjacent: Pairs with another candidate between them are only in the results file.
    none: No candidate is nested in another, so there is no F test between them.
    smaller: Smaller model
    larger: Larger model
  grid:
    caption: "The {checks:word} checks for every candidate."

models:
  selected: selected
  others: "The other {count} candidates are in the comparison above and, in full, in the results file."
  fit: "R² = {r_squared}, adjusted R² = {adjusted}; residual standard error {sigma} on {df} degrees of freedom"
  uncentred: "uncentred R² = {value}"
  end: "."
  coefficients:
    caption: "Coefficients of {name}."
    errors: "Standard errors are {kind}; t has {df} degrees of freedom."
    own_df: "Standard errors are {kind}. Each t has its own degrees of freedom (df), which are fewer where few rows or clusters carry the estimate."
    df: df
    references: "Levels are compared with {levels}."
    term: Term
    estimate: Estimate
    std_error: Std. error
    t: t
    p: p
    low: "{level} low"
    high: "{level} high"
    dropped: dropped
  anova:
    caption: "Analysis of variance of {name}: SST = SSR + SSE."
    orders: "A sequential test takes the terms in the formula's order; a Type II test takes each after all the others."
    wald: The sequential tests are classical; the Type II and overall tests are Wald tests on the robust covariance.
    uncentred: Without an intercept, the sums of squares are about zero.
    error_df: Error df
    denominators: The last column has the Wald tests' second degrees of freedom.
    smaller: A test of several coefficients takes the smaller of its robust and its classical F.
    source: Source
    df: df
    sum_sq: Sum of squares
    sequential: Sequential SS
    mean_sq: Mean square
    f: F
    p: p
    type_two: Type II SS
    model: Regression (SSR)
    residual: Residual (SSE)
    total: Total (SST)
  by_hand:
    title: The line, worked by hand
    text: "The slope follows from the correlation r and the two standard deviations s, and the line passes through the two means."
    weighted: All five are weighted.
    slope: "slope = r × s<sub>y</sub> / s<sub>x</sub><br>= {r} × {sd_y} / {sd_x} = <b>{slope}</b>"
    intercept: "intercept = mean<sub>y</sub> − slope × mean<sub>x</sub><br>= {mean_y} − {slope} × {mean_x} = <b>{intercept}</b>"
    r_squared: "R² = r × r = <b>{r_squared}</b>"

errors:
  classical: classical
  hc0: robust (HC0)
  hc1: robust (HC1)
  hc2: robust (HC2)
  hc3: robust (HC3)
  hac: "Newey–West, with {lag} lags"
  cluster: "clustered by {column} ({count} clusters)"
