checks:
  intro: "The estimates, intervals and p-values of {name} rest on {checks:word} assumptions. A check fails only if the evidence is strong, the departure is large enough to matter, and no other violation explains it. A pass means that no material departure was shown; it is not proof."
  sampled: "The named tests use every row. The search for shapes uses a fixed sample of {rows}."
  exact: The fit is exact, so its residuals are only rounding and there is nothing to test or plot.
  assumes: "Assumption: {text}"
  violated: "{clause}: {size}."
  suspected: "In the file's order, {clause}: {size}. With no time column given, that may only be how the file is sorted."
  suggestive: "There are signs that {clause} ({size}), but they could be chance."
  unconfirmed: "The {tests} test is significant. The likeliest cause is that {clause} ({size}), but a stricter test doesn't confirm it."
  stricter: "The stricter test ({p}) allows for outliers, unequal spread, autocorrelation and the number of tests made."
  follows: {one: "{clause}, but that goes away once the departure under {after} is allowed for.", other: "{clause}, but that goes away once the departures under {after} are allowed for."}
  minor: "{clause}, but too slightly to matter: {size}."
  unproven: "These rows can't settle it. At face value {clause} ({size}), but that could be chance."
  too_weak: "The size is past the limit of {limit}, and the check passes only because the evidence is too weak for a warning ({p}, allowing for the number of tests made)."
  details_after: "That is once the residuals are corrected for {after}."
  evidence: "The evidence is {strength} ({p}, allowing for the number of tests made), and the limit for the size is {limit}."
  limit: "{limit:short}"
  strength: {strong: strong, weak: suggestive}
  size_after: "once the residuals are corrected for {after}, {size}"
  few_rows: "With only {rows}, just a gross violation could show."
  classic_minor: "The {tests} test detects the departure, but a test can detect one that makes no practical difference."
  classic_after: "The {tests} test is significant by itself, but it doesn't allow for the departure found under {after}."
  classic_weak: "The {tests} test is significant at 5% by itself. The check passes because a direct search, which allows for outliers and for the number of tests, finds nothing both clear and large."
  classic_uncorrected: "The {tests} test misses this. It is made without the correction for {after}, and looks for a narrower kind of departure."
  classic_blind: "The {tests} test misses this, because it looks for a narrower kind of departure."
  allowed_for: "The standard errors are {kind}, which allows for this; intervals for single predictions don't."
  allowed_for_errors: "The standard errors are {kind}, which allows for this."
  allowed_in_effects: The effects in the summary come from a sturdier fit, which allows for this; the model's own tables don't.
  allowed_in_intervals: The intervals for single predictions allow for it.
  not_in_intervals: This report's intervals for single predictions don't allow for it.
  would_mean: "<b>What it would mean, if real.</b> {text}"
  waiver: "Waived: {reason}"
  means: "<b>What it means.</b> {text}"
  not_assessed:
    exact_fit: The fit is exact, so there are no errors to examine.
    single_term: With a single term, there is nothing for it to overlap with.
    no_predictors: The model has no predictors.
    categories_only: The predictors are categories or have two values, so there is no curve or further interaction to test.
    repeated_times: "Several rows share a time, so they have no single order. Name the column that tells the series apart in <code>panel</code>."
    too_few_rows: There are too few rows left over to examine.
    too_few_values: There are too few distinct values to examine.
    nothing_left: Nothing is left of the residuals once the earlier departure is taken out.
  tests:
    test: Test
    statistic: Statistic
    df: df
    p: p
    reasons:
      too_many_rows: not run above 5,000 rows
      too_few_rows: too few rows
      too_few_values: too few distinct values
      categories_only: no numeric predictor

influence:
  title: Influential rows
  none: "No row has undue influence: the largest Cook's distance is {value}, at {row}, against a limit of {limit}."
  some: "Cook's distance is above {limit} for {rows}: leaving out such a row would move the estimates noticeably. Check that it was recorded correctly."
  outliers: "The model misses {rows} by more than chance explains."
  sole: "Row {row} is the only one with {levels}, so the model fits it exactly."
  solo: "A row of leverage one has no Cook's distance, and is left out of the residual tests and the leave-one-out error."
  caption: The rows that pull hardest on the fit.
  row: Row
  leverage: Leverage
  residual: Studentised residual
  cooks: Cook's distance
  remarks: Remarks
  undefined: undefined
  flags: {influential: influential, outlier: outlier, high_leverage: high leverage, leverage_one: fitted exactly}

remedies:
  title: Remedies tried
  intro: "Each fix was fitted, checked again and compared with the declared model, both at face value and without sturdier fits. They are exploratory: they were chosen after seeing the data, and none replaces the declared model. To adopt one, put its lines in the config in place of any keys of the same name."
  also_tried: "Also tried, with less success: {remedies}. The results file has the details."
  for: "For {check}"
  for_influence: For the influential rows
  kinds:
    square: "add the square of {subjects}"
    power: "add a further power of {subjects}"
    cubic: "add two further powers of {subjects}"
    log_predictor: "use the log of {subjects}"
    root_predictor: "use the square root of {subjects}"
    interaction: "add the interaction of {subjects}"
    several: "add {subjects}"
    intercept: add an intercept
    log_response: "model {subjects}"
    log_both: "take logs of the response and of {subjects}"
    box_cox: "model {subjects} (Box–Cox)"
    trend: "add a trend in {subjects}"
    drop: "drop {subjects}"
    hc3: use robust (HC3) standard errors
    hac: use Newey–West standard errors
    cluster: "cluster the standard errors by {subjects}"
    without_influential: "leave out {subjects}"
  clears: "This clears the check."
  softens: "This reduces the failure to a warning."
  remains: "The check still fails."
  masked: "The verdict drops to a warning, but only because other problems now hide the departure."
  allows_for: "The departure remains, but these standard errors allow for it."
  also_clears: "Nor does the model fail on {checks} any more."
  clears_others: "But the model no longer fails on {checks}."
  breaks: "With it, the model fails on {checks}, which it didn't before."
  fit: "BIC goes from {before} to {after}."
  unchanged: The same effects are significant, with the same signs.
  only_coefficients: "The same predictors are significant overall, but in the coefficient table {changes}."
  also_coefficients: "In the coefficient table, {changes}."
  immediate: "{label} in the same period"
  coefficients:
    sign: "“{label}” changes sign"
    gained: "“{label}” becomes significant ({p})"
    lost: "“{label}” is no longer significant ({p})"
  changed: "<b>Conclusions change:</b> {changes}."
  changes:
    sign: "the effect of {label} changes sign"
    gained: "the effect of {label} becomes significant ({p})"
    lost: "the effect of {label} is no longer significant ({p})"
    size: "the effect of {label} becomes {ratio} times as large"
  labels: {clears: Clears, softens: Helps, remains: Not enough, allows_for: Allows for it}
