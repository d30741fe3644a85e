summary:
  unclear: "<b>These data show no clear relationship</b> between {response} and {predictors} ({p}). The model explains {share} of the variation, which chance alone could do. With {rows}, a weak relationship could have gone unseen."
  worse_than_mean: "<b>The model predicts {response} worse than its plain average does</b>, because it is forced through zero."
  no_predictors: "<b>The model has no predictors</b>: it predicts the same value of {response} for every row."
  no_predictors_won: "None of the candidates' predictors improved on that by enough to be kept."
  exact: "<b>{response} is an exact function of {predictors}</b> in all {rows}: the equation below has no error at all. That usually means that one column was calculated from the others. If so, the model restates a definition and says nothing about the world."
  many: "its {count} predictors"
  fails: {one: "<b>The model fails the check of {checks}.</b>", other: "<b>The model fails the checks of {checks}.</b>"}
  remedy: "The most promising of the fixes tried is to {remedy}."
  selected: "Selected model: {name}"
  only: "Model: {name}"
  figures: "R² {r_squared} · adjusted {adjusted} · residual standard error {sigma}"
  more_terms: "… ({count} more terms)"
  verdicts: "The {checks:word} checks"
  cautions: Keep in mind
  association: These are associations in the data. They don't show that one thing causes another.

cautions:
  few_rows: "There are only {rows}, so the estimates are rough and only a gross violation of an assumption could show."
  crowded: "The model fits {count} coefficients to {rows}, so it suits them better than it will suit new ones. Its adjusted R² is {adjusted:fixed}."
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
  influential: "The estimates are pulled hardest by {rows}."
  influential_changes: "Without {rows}, the conclusion about {predictors} changes."
  influential_holds: "Without {rows}, no conclusion changes."
  leverage_one: "The fit passes exactly through {rows=named_rows}, so any estimate that rests on that can't be checked."
  duplicates: {one: "The id {ids} names more than one row. Check for a row entered twice.", other: "{count} ids name more than one row ({ids}). Check for rows entered twice."}
  unmatched: "No row has the id {ids=any_id}, which the config excludes."
  held_beyond: {one: "1 row kept out of the fit has a value beyond those that were fitted, so what was expected of it is less sure than its interval says.", other: "{count} rows kept out of the fit have values beyond those that were fitted, so what was expected of them is less sure than its interval says."}
  few_clusters: "The intervals rest on only {count} independent groups of rows (clusters), too few to be exact."
  cluster_effects: "{label=labels} is both a predictor and the clustering, so its levels have no standard errors. If they are only there to be allowed for, absorb them: move {names} behind a <code>|</code> in the formula."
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
  fails_as_a_whole: "once all the terms of {label} are tested together"
  levels_unclear: "The levels of {label} show no clear difference in {response} ({p})."
  held: Each effect is with the other predictors held fixed.
  held_typical: Each effect is averaged over the rows, with the other predictors held as they are in each.
