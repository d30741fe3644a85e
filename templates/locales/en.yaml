# Every sentence and label of the report. {name} is filled in, as text.
# An entry with `one` and `other` is chosen by its count.
lang: en
space: " "
list: {comma: ", ", and: " and ", or: " or ", clauses: ", and ", semicolon: "; ", more: "{count} more"}
rows: {one: "{count} row", other: "{count} rows"}
numerals: {2: two, 3: three, 4: four, 5: five, 6: six, 7: seven, 8: eight, 9: nine}
named_rows: {one: "row {rows}", other: "rows {rows}"}
span: "{low} to {high}"
interval: "{level} interval {low} to {high}"
with_unit: "{label} ({unit})"
with_value: "{label} {value}"
with_note: "{text} ({note})"
level: "{label}: {level}"
days: {one: "{value} day", other: "{value} days"}
points: "{value} percentage points"
model_name: "<i>{name}</i>"
intercept: Intercept
degree: "{label}, degree {degree}"
blank: blank

report:
  title: "Regression analysis of {response}"
  kind: Regression report
  by: "Prepared by {author}"
  date: "{day} {month} {year}"
  months: January February March April May June July August September October November December
  source: "{rows} from {file}"
  sources: {frame: a DataFrame, sql: a database query, files: "{count} files"}
  group: "{title}: {column} {value}"
  id: "Report {id}"
  contents: Contents
  page: "Page {page} of {pages}"
  table: "Table {number}."
  figure: "Figure {number}."
  logo: Logo
  note: Note
  cut_short: "The first {shown} of {total} are shown; the results file has them all."

sections:
  summary: Summary
  questions: Seven questions
  data: The data
  comparison: Model comparison
  models: The models in detail
  model: The model in detail
  assumptions: Assumptions
  predictions: Predictions
  changes: Since the last run
  methods: Methods and provenance
  sign_off: Sign-off

status: {pass: Pass, warn: Warning, fail: Fail, not_assessed: Not assessed, waived: waived}

summary:
  explains: "The model explains <b>{share} of the variation in {response}</b>, using {predictors}."
  explains_many: "The model explains <b>{share} of the variation in {response}</b>, using {count} predictors."
  unclear: "<b>These data show no clear relationship</b> between {response} and {predictors} ({p}). The model explains {share} of the variation, which chance alone could do. With {rows}, a weak relationship could have gone unseen."
  worse_than_mean: "<b>The model predicts {response} worse than its plain average does</b>, because it is forced through zero."
  no_predictors: "<b>The model has no predictors</b>: it predicts the same value of {response} for every row."
  no_predictors_won: "None of the candidates' predictors improved on that by enough to be kept."
  exact: "<b>{response} is an exact function of {predictors}</b> in all {rows}: the equation below has no error at all. That usually means that one column was calculated from the others. If so, the model restates a definition and says nothing about the world."
  many: "its {count} predictors"
  leader: "The largest contribution comes from {label}."
  error: "A prediction for a new row is typically off by about {error}."
  all_pass: "None of the checks of the model's assumptions found a problem."
  some_warn: "No check of the model's assumptions failed, but see the {count} below."
  warnings: {one: warning, other: "{count} warnings"}
  fails: {one: "<b>The model fails the check of {checks}.</b>", other: "<b>The model fails the checks of {checks}.</b>"}
  consequence:
    linearity: Its estimates are only averages of a pattern that it doesn't capture, so mend the model before acting on them.
    independence: The intervals and p-values above may claim more certainty than the data hold.
    homoscedasticity: The intervals and p-values above may be too narrow or too wide.
    collinearity: Its predictions stand, but it can't tell the overlapping predictors' effects apart.
    normality: Intervals for single predictions can't be taken at face value.
    allowed_for: Its standard errors already allow for that, but intervals for single predictions don't.
  remedy: "The most promising of the fixes tried is to {remedy}."
  remedy_changes: "That changes the conclusion about {predictors}."
  held_out: "On the {rows} held out from it, its predictions were typically off by {error}."
  some_pass: "Only {count} of the {checks:word} checks of its assumptions could be made, and none found a problem."
  no_remedy: "None of the usual fixes was enough for {checks}."
  selected: "Selected model: {name}"
  only: "Model: {name}"
  figures: "R² {r_squared} · adjusted {adjusted} · residual standard error {sigma}"
  more_terms: "… ({count} more terms)"
  verdicts: "The {checks:word} checks"
  cautions: Keep in mind
  association: These are associations in the data. They don't show that one thing causes another.

cautions:
  few_rows: "There are only {rows}, so the estimates are rough and only a gross violation of an assumption could show."
  crowded: "The model fits {count} coefficients to {rows}, so R² flatters it. Adjusted for that, it is {adjusted:fixed4}."
  excluded: "Of {total} read, {count} left out, {reasons}."
  excluded_count: {one: "1 was", other: "{count} were"}
  part: "{count} {reason}"
  reason:
    totals_row: as a totals row
    where: by the filter
    exclude: by name
    holdout: to test the predictions
    missing: for missing values
    zero_weight: for zero weight
  dependency: "{term} was dropped, because in these rows it equals {combination}."
  dependency_zero: "{term} was dropped, because no row has it."
  dependency_constant: "{term} was dropped, because it is the same in every row."
  dependencies: "{count} more coefficients were dropped for such reasons."
  in_candidate: "In the candidate {name}: {text}"
  near_exact: The fit is almost perfect. Check that no predictor was calculated from the response.
  two_valued: "{response} takes only two values. The model describes a probability, and a logistic regression would suit it better."
  no_intercept: "The model has no intercept. R² is still measured against the mean; the uncentred R² that some tools print for such models is {uncentred:fixed4}."
  close_call: "The choice of model is a close call: {other=model} does about as well."
  passed_elsewhere: "The candidate {other=model} passes on {checks}, where the selected model fails."
  passed_by_worse: "The candidate {other=model} passes on {checks}, where the selected model fails, but it ranks lower."
  influential: "The estimates lean heavily on {rows}."
  influential_changes: "Without {rows}, the conclusion about {predictors} changes."
  influential_holds: "Without {rows}, no conclusion changes."
  leverage_one: "The fit passes exactly through {rows=named_rows}, so any estimate that rests on that can't be checked."
  duplicates: {one: "The id {ids} names more than one row. Check for a row entered twice.", other: "{count} ids name more than one row ({ids}). Check for rows entered twice."}
  unmatched: "No row has the id {ids=any_id}, which the config excludes."
  few_clusters: "The standard errors rest on only {count} clusters, too few to be reliable."
  cluster_effects: "{label=labels} is both a predictor and the clustering. The standard errors of its levels, and the intervals for an average prediction, are then far too small: ignore them."
  others_gaps: "Some rows were lost only to gaps in {labels}, which the selected model doesn't use. Without the candidates that do, it could be fitted on more."
  extrapolated: {one: "1 prediction lies outside the range of the fitted data.", other: "{count} predictions lie outside the range of the fitted data."}
  unpredicted: {one: "1 row could not be predicted.", other: "{count} rows could not be predicted."}
  coverage: "Only {coverage:percent} of the recorded outcomes fell inside their {level} prediction intervals."
  drift: "The results have drifted since the last run: {reasons}."

effects:
  step: "A rise of {step} in {label}"
  step_date: "A span of {step} in {label}"
  percent: "A rise of {step}% in {label}"
  range: "A rise in {label} from {start} to {end}"
  level: "A change in {label} from {start} to {end}"
  extremes: "A change in {label} from {start} to {end} (the widest gap between its levels)"
  given: "{move}, with {conditions},"
  condition: "{label} at {value}"
  rise: "{move} goes with a rise of {size} in {response}"
  fall: "{move} goes with a fall of {size} in {response}"
  stated: "{effect} ({interval})."
  bare: "{effect}."
  unclear: "{move} shows no clear effect on {response} ({interval})."
  levels_unclear: "The levels of {label} show no clear difference in {response} ({p})."
  held: Each effect is with the other predictors held fixed.
  held_typical: Each effect is with the other predictors held at typical values.

questions:
  relationship:
    ask: Is there a relationship?
    clear: "Yes. Together, the predictors are related to {response} far more closely than chance would allow: {test}."
    clear_one: "Yes. {response} and {predictor} are related more closely than chance would allow: {test}."
    modest_one: "Probably. {response} and {predictor} are related more closely than chance would usually allow: {test}."
    modest: "Probably. The predictors are related to {response} more closely than chance would usually allow: {test}."
    unclear: "None was shown. Chance alone could easily give a fit as good as this one: {test}."
    exact: "Yes, an exact one: the predictors give {response} with no error, so there is nothing to test."
    untested: The overall test can't be made with these standard errors, and no single predictor is significant.
    partly_tested: "Yes, at least with {predictor}, though the overall test can't be made with these standard errors."
    none: The model has no predictors, so it claims none.
    against_zero: "Without an intercept, that test is against predicting zero, not against the mean."
    fullest: "With every predictor that was tried ({model}), it is {test}."
    test: "F({df}, {df_residual}) = {statistic}, {p}"
  strength:
    ask: How strong is it?
    share: "The model explains {share} of the variation in {response} (R² = {r_squared}; adjusted for its size, {adjusted})."
    negative: "R² is {r_squared}: the model's errors are larger than those of the plain average."
    error: "Its residual standard error is {sigma}."
    error_relative: "Its residual standard error is {sigma}, about {relative} of the mean of {mean}."
    error_weighted: "Its residual standard error is {sigma} for a row of weight 1."
    exact: "It is perfect: R² is 1 and every residual is zero."
  contribution:
    ask: Which predictors contribute most?
    single: "There is only one, {label}."
    standardised: "A rise of one standard deviation in it goes with a change of {value} standard deviations in {response}."
    ranked: "The {total} explained is made up of {items}."
    item: "{share} from {label}"
    rest: "the rest from {count} other terms"
    none_clear: "None stands out from chance. The largest part of the {total} explained is {first}."
    unclear: "Once the others are known, nothing clear is added by {labels}."
    left_out: "The selected model leaves out {label}, which adds nothing clear in {model} ({p})."
    left_out_alone: "The selected model leaves out {label}: though related to the response by itself (r = {r}, {p_alone}), it adds nothing clear in {model} ({p})."
    left_out_clear: "The selected model leaves out {label}, though it is significant in {model} ({p})."
    left_out_many: "The selected model leaves out {labels}, none of which adds anything clear in the candidates that have them."
    left_out_some: "The selected model leaves out {labels}. In the candidates that have them, there is evidence for {clear}."
    none: The model has none.
  precision:
    ask: How precisely is each effect known?
    exact: Exactly. With no error in the fit, there are no intervals to give.
    none: There are no effects to estimate.
    more: The coefficient table gives the rest.
    table: The predictors overlap too much to describe one at a time; see the coefficient table.
  accuracy:
    ask: How accurate will a prediction be?
    typical: "For a row with typical values, the model predicts {fit}. The average of many such rows should lie between {conf_low} and {conf_high}, and a single one between {pred_low} and {pred_high} ({level} intervals)."
    typical_median: "For a row with typical values, the model predicts {fit}. The median of many such rows should lie between {conf_low} and {conf_high}, and a single one between {pred_low} and {pred_high} ({level} intervals)."
    left_out: "Predicting each row from all the others missed by {error} (root mean square)."
    holdout: "On {rows} that were held out, predictions missed by {error}, and {coverage} of the outcomes fell inside their intervals."
    exact: Exact, for as long as the relation holds.
    doubt: "Having failed on {checks}, the model gives these intervals only roughly."
  linear:
    ask: Is the relationship linear?
    pass: "Yes, as far as these data show: the residuals have no material curve ({size})."
    size: "the best one found would explain {share} of their variance"
    pass_shaped: "Not in the raw predictors: the model includes {terms}. Beyond that, the residuals have no material curve ({size})."
    pass_transformed: "On the scale of {response}, yes: the residuals have no material curve ({size})."
    unproven: "There are too few rows to say. No further curve stands out from chance, though {size}."
    warn: "Perhaps not."
    warn_shaped: "No. The model already includes {terms}, and may need more."
    fail: "No."
    fail_shaped: "No, and the terms that allow for it ({terms}) are not enough."
    exact: The fit is exact, so the equation describes it fully.
    fix: "The most promising fix is to {remedy}."
  synergy:
    ask: Do the predictors reinforce each other?
    single: With fewer than two predictors, there is nothing to combine.
    exact: The fit is exact, so there is nothing left for an interaction to explain.
    untested: There are too few rows, or too many levels, to test their combinations.
    none: {one: "There is no sign of it: the interaction of {pair} adds nothing clear ({p}).", other: "There is no sign of it. Of {count} possible pairs, the strongest is {pair}, and it adds nothing clear ({p}, allowing for their number)."}
    declared_unclear: "There is no clear sign of it: the model's term {pair} is within chance ({p})."
    reinforce: "Yes. The higher {one}, the stronger the effect of {two} ({test})."
    dampen: "They interact, but they dampen each other: the higher {one}, the weaker the effect of {two} ({test})."
    depends: "They interact: the effect of {one} depends on {two} ({test})."
    test: "t = {statistic}, {p}"
    allowing: "{test}, allowing for {count} pairs"
    in_model: "The model includes this interaction, which lifts R² from {before} to {after}."
    not_in_model: "The model lacks this interaction; adding {term} would lift R² from {before} to {after}."
    others: "There is also evidence for {pairs}."
  table:
    caption: "What each term contributes. The shares add up to R²; the standardised effect is in standard deviations of the response per standard deviation of the term."
    term: Term
    share: Share of variation
    standardised: Standardised effect
    p: p
    sampled: "With this many terms, the shares are averages over {orders} sampled orders of entry."

data:
  all_used: "All {total} read were used."
  some_used: "Of the {total} read, {used} were used. Every model is fitted on those same rows."
  read:
    text: "The data was read from {file} as {encoding} text, separated by {delimiter}, with its header on line {line}."
    workbook: "The data was read from the sheet {sheet} of {file}, with its header in row {line}."
    typed: "The data was read from {file}."
    delimiters: {",": commas, ";": semicolons, "\t": tabs, " ": spaces, "|": bars}
    subheader_rows: "Skipped below the header, as units or a second header: {rows}."
    note_rows: "Skipped below the table, as notes: {rows}."
    hidden_rows: "Hidden or filtered out in the sheet, and read like the others: {rows}."
    decimal_comma: Numbers have decimal commas.
    day_first: Dates give the day first.
    month_first: Dates give the month first.
    date_format: "Dates are in the format {format}."
    missing_codes: "Cells with {codes} count as missing."
    missing_like: {one: "In {label=labels}, the level {levels} is kept as a real category, not as a missing value.", other: "In {label=labels}, the levels {levels} are kept as real categories, not as missing values."}
  accounting:
    caption: From the rows read to the rows used.
    step: Step
    count: Rows
    which: Which
    read: Read
    used: Used
    totals_row: A totals row
    where: Outside the filter
    exclude: Excluded by name
    holdout: Held out
    missing: With a missing value
    zero_weight: With zero weight
  summary:
    caption: "The numeric and date columns, over the rows used."
    sampled: "Quartiles are approximate, from a fixed sample of {rows}."
    column: Column
    type: Type
    min: Min
    q1: Q1
    median: Median
    mean: Mean
    q3: Q3
    max: Max
    sd: SD
    missing: Missing
    types: {number: number, date: date, category: category}
  categories:
    caption: "The categories, over the rows used."
    levels: Levels
    commonest: Commonest levels (rows)
  correlations:
    caption: "Correlations. One between two predictors is in bold if it is beyond ±{limit}."
    caption_plain: Correlations.
    cut: "These are {shown} of the {total} numeric columns; the results file has them all."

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
    loo: That is the typical miss when each row is predicted from all the others.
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

checks:
  intro: "The estimates, intervals and p-values of {name} rest on {checks:word} assumptions. A check fails only if the evidence is strong, the departure is large enough to matter, and no other violation explains it. A pass means that nothing material was found; it is not proof."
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
  evidence: "The evidence is {strength} ({p}, allowing for the number of tests made), and the limit for the size is {limit}."
  limit: "{limit:short}"
  strength: {strong: strong, weak: suggestive}
  size_after: "once the residuals are corrected for {after}, {size}"
  few_rows: "With only {rows}, just a gross violation could show."
  classic_minor: "The {tests} test detects the departure, but a test can detect one that makes no practical difference."
  classic_after: "The {tests} test is significant by itself, but it doesn't allow for the departure found under {after}."
  classic_weak: "The {tests} test is significant at 5% by itself. The check passes because a direct search, which allows for outliers and for the number of tests, finds nothing both clear and large."
  classic_blind: "The {tests} test misses this, because it looks for a narrower kind of departure."
  allowed_for: "The standard errors are {kind}, which allows for this; intervals for single predictions don't."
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
    reset: RESET
    shapiro_wilk: Shapiro–Wilk
    jarque_bera: Jarque–Bera
    breusch_pagan: Breusch–Pagan
    durbin_watson: Durbin–Watson
    breusch_godfrey: Breusch–Godfrey
    variants:
      reset: squares and cubes of the fitted values
      shapiro_wilk: on the raw residuals
      jarque_bera: from skewness and kurtosis
      breusch_pagan: "Koenker's form, on the model's predictors"
      exact: two-sided, exact
      normal: two-sided, normal approximation
      breusch_godfrey: order 1
    reasons:
      too_many_rows: not run above 5,000 rows
      too_few_rows: too few rows
      too_few_values: too few distinct values
      categories_only: no numeric predictor
  collinearity:
    name: Collinearity
    title: Collinearity
    assumption: the predictors don't duplicate each other.
    nothing_found: "The predictors overlap little: the largest variance inflation is {size:ratio}."
    one_predictor: The terms are all forms of one predictor, whose overlap with itself doesn't count.
    inflated: "Other predictors carry much of the information in {term=one}: its variance is inflated {size:ratio} times (limit {limit:short})."
    correlated: "The correlation of {one} and {two} is {size:ratio}, beyond the limit of {limit:short}."
    duplicate: "Other predictors determine {terms} exactly."
    closest: "The largest correlation is {r=correlation:fixed}, between {one} and {two}, against a limit of {limit=max_correlation:short}."
    meaning: Predictions are unaffected, but the overlapping predictors' separate effects are imprecise and can change sharply from one sample to the next.
    table:
      caption: "Variance inflation, from centred predictors. The last column is judged: it warns above {warn=warn_vif:short} and fails above {fail=max_vif:short}."
      kin: It leaves out a term's overlap with its own powers and interactions.
      gvif: GVIF
      judged: "GVIF<sup>1/df</sup>"
  linearity:
    name: Linearity
    title: Linearity
    assumption: the effects are linear and additive as the formula states them, so the errors average zero everywhere.
    nothing_found: No material curve or interaction is left in the residuals.
    clauses:
      curve: {one: "the model misses a bend in the relationship with {one=terms}", other: "the model misses bends in the relationships with {one=terms}"}
      interaction: "the effect of {one} depends on {two}"
      fitted: the residuals bend along the fitted values
      intercept: the residuals don't average zero, because the model has no intercept
    size: "that accounts for {size:share} of the residual variance"
    limit: "{limit:level}"
    meaning: The model is systematically too high in some regions and too low in others. Its coefficients are averages over those regions, and its predictions are biased in them.
  normality:
    name: Normality
    title: Normality
    assumption: the errors follow a normal distribution.
    nothing_found: The residuals are consistent with a normal distribution.
    clauses:
      right_skew: the residuals are skewed towards high values
      left_skew: the residuals are skewed towards low values
      heavy_tails: the residuals have more extreme values than a normal distribution
      short_tails: the residuals are flatter than a normal distribution, or fall in two clumps
      outliers: a few residuals lie far from the rest
    size: "skewness is {skewness:fixed} and excess kurtosis {kurtosis=excess_kurtosis:fixed}"
    details:
      nothing_found: "Skewness is {skewness:fixed} and excess kurtosis {excess_kurtosis:fixed}."
    meaning: Intervals for single predictions will not cover what they claim. With this few rows, the p-values are approximate too.
    meaning_many: Intervals for single predictions will not cover what they claim. There are enough rows that the coefficients' intervals and p-values are little affected.
  homoscedasticity:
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
    meaning: The estimates are still unbiased, but classical standard errors can be wrong, and prediction intervals are too wide for some rows and too narrow for others.
  independence:
    name: Independence
    title: Independence
    assumption: one row's error says nothing about the next.
    nothing_found: No material link was found between one residual and the next.
    file_order: "No material link was found between neighbouring residuals, in the file's order."
    clauses:
      persistent: each residual tends to resemble the one before it
      alternating: the residuals tend to alternate in sign
      seasonal: "the residuals repeat a pattern every {lag:whole} rows"
    size: "the autocorrelation is estimated at {size:fixed}"
    order: "The rows are in the order of {time}."
    order_panel: "The rows are in the order of {time}, within each {panel}."
    order_file: "Set <code>order_by</code> to judge this in time order."
    meaning: The rows hold less information than their number suggests, so classical intervals are too narrow and effects can look significant when they are not.
    meaning_alternating: Classical standard errors are wrong, usually too large, and the last error could improve the next prediction.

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
  intro: "Each fix was fitted and checked again. They are exploratory: they were chosen after seeing the data, and none replaces the declared model. To adopt one, put its lines in the config in place of any keys of the same name."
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
  also_clears: "It also mends {checks}."
  clears_others: "It does mend {checks}."
  breaks: "With it, the model fails on {checks}, which it didn't before."
  fit: "BIC goes from {before} to {after}."
  unchanged: No effect changes in sign or significance.
  changed: "<b>Conclusions change:</b> {changes}."
  changes:
    sign: "the effect of {label} changes sign"
    gained: "the effect of {label} becomes significant ({p})"
    lost: "the effect of {label} is no longer significant ({p})"
    size: "the effect of {label} becomes {ratio} times as large"
  labels: {clears: Clears, softens: Helps, remains: Not enough, allows_for: Allows for it}

predictions:
  intro: "Predictions of {response} from {name}. The narrower interval is for the average of many such rows, the wider one for a single outcome."
  intro_median: "Predictions of {response} from {name}. The model is fitted to a transform of it, so a prediction is a median, and the narrower interval is for that median. The wider one is for a single outcome."
  smearing: The mean beside it is the smearing estimate.
  file: "The report shows the first {shown} of {total}; the predictions file has them all."
  caption: "Predictions, with {level} intervals."
  others: "What the other candidates predict, with {level} intervals."
  row: Row
  inputs: Inputs
  fit: Predicted
  mean: Mean
  conf: For the average
  pred: For one outcome
  recorded: Recorded
  error: Error
  remarks: Remarks
  outside: outside its interval
  flags:
    extrapolation: "{label} is outside the fitted range, {range}"
    out_of_range: "{label} out of range"
    unusual_combination: an unusual combination of values
    missing: "{label} is missing"
    unreadable: "{label} can't be read"
    unseen_level: "{label} has a level that the model has not seen"
    suggestion: "{text}; perhaps {level}"
    not_estimable: breaks a relation that held in every fitted row
    undefined: a transform is undefined here
    no_weight: "needs {label} for the wider interval"
  holdout:
    title: The rows held out
    intro: "The model was fitted without {rows}, and then predicted them."
    unlisted: The holdout file lists them.
    caption: "The held-out rows: expected against recorded."
  score:
    title: Expected against recorded
    errors: "Over {rows} with a recorded outcome, predictions missed by {rmse} (root mean square) and by {mae} on average. Recorded minus expected averages {bias}."
    coverage: "The {level} intervals held {inside} of {total} outcomes ({coverage})."
    too_few: "That is too few to be chance ({p}): the model does not describe these rows."
    as_expected: That is in line with what they promise.
    exceptions: "The outcomes outside their intervals, the farthest first."
    worst: "These are the farthest {shown} of {total}."

figures:
  sample: "Shown: a fixed sample of {rows} that keeps the extremes."
  from_sample: "From a fixed sample of {rows}."
  fitted: Fitted value
  residual: Residual
  weighted_residual: Weighted residual
  standardised: Standardised residual
  row: Row
  pairs:
    caption: "Each pair of variables, with each one's name and distribution on the diagonal. Look for curves, clusters and stray points."
    alt: "Scatter-plot matrix of {labels}"
  line:
    caption: "The fit of {name}, with the {level} band for the line. The points should scatter evenly around it."
    alt: "{response} against {predictor}, with the fitted line and its confidence band"
  predicted:
    caption: "Predicted against actual. The closer the points lie to the diagonal, the better the fit."
    alt: "Actual against predicted {response}"
    x: "Predicted {response}"
    y: "Actual {response}"
  coefficients:
    caption: "Standardised coefficients with {level} intervals. One that crosses zero is not clearly different from no effect."
    alt: Standardised coefficients with their intervals
    x: Standardised coefficient
    largest: "These are the largest {count}."
  residuals:
    caption: "Residuals against fitted values. Look for a bend: the trend should stay near zero."
    alt: Residuals against fitted values
  against:
    caption: "Residuals against the fitted values and each predictor. Each trend should stay near zero; a bend shows where the model needs another form."
    caption_some: "Residuals against the fitted values and the main predictors. Each trend should stay near zero; a bend shows where the model needs another form."
    caption_one: "Residuals against the predictor. A bend means that it needs another form."
    product: A slope against a product shows an interaction.
    alt: "Residuals against {label}"
    centred: "{label}, centred"
  histogram:
    caption: "The residuals' distribution. The bars should roughly follow the normal curve."
    alt: Histogram of the standardised residuals with a normal curve
    y: Rows
  quantiles:
    caption: "Normal Q–Q plot. Nearly all points should stay in the 95% band around the line."
    alt: Quantiles of the standardised residuals against normal quantiles
    x: Normal quantile
  spread:
    caption: "Standardised residuals. Look for a fan; about 95% should lie between the dashed lines."
    alt: "Standardised residuals against {label}"
  scale_location:
    caption: "Scale–location plot. A rising or falling trend means that the spread changes."
    alt: Root of the absolute standardised residuals against fitted values
    y: "√|standardised residual|"
  order:
    caption: "Residuals in order. Look for long runs on one side of zero, or a regular zigzag."
    alt: Residuals in order
  autocorrelations:
    caption: "Autocorrelations. By chance, about one bar in twenty reaches past the dashed lines."
    alt: Autocorrelations of the residuals by lag
    x: Lag
    y: Autocorrelation
  leverage:
    caption: "Residuals against leverage. A point beyond a dashed curve has a Cook's distance above 0.5."
    alt: Standardised residuals against leverage
    x: Leverage
  recorded:
    caption: "Recorded outcomes (points) against the predictions (line) and their intervals for one outcome (band)."
    alt: Recorded outcomes against predictions and their intervals
    x: Expected
    y: Recorded

changes:
  first: This is the first run in its history, so there is nothing to compare it with yet.
  against: "This run is compared with that of {date} (report {id})."
  against_params: "This run is compared with that of {date} ({params}; report {id})."
  uncompared: "<b>The coefficients could not be compared with the last run's,</b> so a change in them would go unnoticed."
  steady_in_part: <b>Only some coefficients could be compared.</b> Nothing that was compared has moved by more than sampling noise.
  lost_references: "The previous reference level of {labels} has no rows now, so the coefficients that depend on it are not compared."
  new_levels: "New in {label}: {levels}."
  vanished_levels: "No longer in {label}: {levels}."
  moves: "Moved beyond noise: {moves}."
  mean: "mean of {label}"
  share: "share of {level} in {label}"
  error_size: residual standard error
  same_data: <b>The data is unchanged.</b>
  steady: <b>Nothing has moved by more than sampling noise.</b>
  drift: "<b>The results have drifted:</b> {reasons}."
  reasons:
    coefficients: coefficients moved beyond their noise
    predictors: the predictors' values shifted
    error: the size of the errors changed
  rows: "The rows used went from {before} to {after}."
  rows_same: "The rows used stayed at {after}."
  selected_same: "The selected model is still {after}."
  selected: "The selected model changed from {before} to {after}."
  verdicts_same: No verdict changed.
  verdict: "{check}, from {before} to {after}"
  verdicts: "Verdicts changed: {changes}."
  signs: "The sign changed for {terms}."
  previous_model: "On the present rows, the previous model misses by {now} (root mean square), against {then} on its own rows and {refitted} when it is refitted."
  not_comparable: "The previous model can't be fitted to the present columns and levels, so its coefficients are not compared."
  beyond: beyond noise
  sign_changed: sign changed
  shifted: shifted
  before: Before
  now: Now
  change: Change
  remarks: Remarks
  coefficients: "The previous model's coefficients, then and refitted now. A change is beyond noise if chance is unlikely to explain it, allowing for the number compared."
  predictors: "The predictors' means, and the shares of their levels. The change is in standard deviations."
  trend:
    caption: "The last {count} runs. A band is the {level} interval of a coefficient; look for a move that leaves it."
    alt: "{label} over the runs"
    x: Run

index:
  title: "{title}: by {column}"
  kind: Index of reports
  written: {one: "1 report was written", other: "{count} reports were written"}
  summary: "{written}, one for each {column}."
  failed: {one: "<b>1 group has no report.</b>", other: "<b>{count} groups have no report.</b>"}
  failing: {one: "In 1, the selected model fails a check.", other: "In {count}, the selected model fails a check."}
  none_failing: No selected model fails a check.
  drifting: "Drift since the last run: {groups}."
  summary_some: "{written}."
  none_written: No report was written.
  vanished: It had rows in the previous run, and has none now.
  drifts: Drift since the last run
  moves: Moved beyond noise
  failures: Groups without a report
  reason: Reason
  blank: (blank)
  against: "{label} (against {levels})"
  verdicts: Fit and verdicts
  verdicts_caption: "Each group's selected model. Its name links to its report."
  rows: Rows
  effects: Effects
  effects_caption: "Coefficients of {model} in each group, with {level} intervals."
  common: "Groups select different models, so effects are compared in the one that most select."
  figure: "The same coefficients. Where two groups' intervals are far apart, their effects differ."
  figure_some: "Only some groups are named on the axis; the table has them all."
  alt: "The coefficient of {term} in each group"

email:
  failed: "Failed: {title}"
  gate: "Needs attention: {title}"
  failure: "The run failed, and the last good report was left in place."
  not_attached: "The reports are too large to attach; they are in the output folder."

workbook:
  about: Summary
  low: "{header}, low"
  high: "{header}, high"

methods:
  fitting: "<b>Fitting.</b> {method} by QR factorisation. Standard errors are {errors}, and intervals are at the {level} level. A term that earlier ones determine exactly is dropped."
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
    collinearity:
      evidence: None needed; it is a property of the design.
      size: "GVIF<sup>1/df</sup> above {warn_vif} warns and above {max_vif} fails; a correlation beyond ±{max_correlation} gives: {on_correlation:status}."
    linearity:
      evidence: "Curves in each predictor and products of pairs, by the weaker of the F test and its robust form; p < {alpha}."
      size: "Share of residual variance explained, {max_share:level}."
    normality:
      evidence: "Shapiro–Wilk, or Jarque–Bera above 5,000 rows; p < {alpha}."
      size: "Skewness, {max_skewness}; excess kurtosis, {max_kurtosis}."
    homoscedasticity:
      evidence: "Ranks of the residuals' sizes against each predictor, the fit and time; p < {alpha}."
      size: "Widest over narrowest spread, {max_ratio}."
    independence:
      evidence: "Autocorrelation of the residuals' normal scores at lags 1 to 12; p < {alpha}."
      size: "Autocorrelation, {max_autocorrelation}."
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
    verify: "The config and the full results are embedded in this document. To recompute it from the data, run <code>reportgen verify REPORT --data FILE</code>."
  config: The config, with its defaults filled in
  config_cut: "… {count} more lines are in the embedded copy"

sign_off:
  intro: "Signing confirms review of report {id}, including its waivers and limitations."
  role: Role
  name: Name
  signature: Signature
  date: Date
