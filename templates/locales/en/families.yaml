cautions.separated: "The outcome of {count} rows follows without fail from <b>{terms}</b>, so the usual estimate would be infinite. These are Firth's bias-reduced estimates: the direction is reliable, but the size is only a rough one. Check that no predictor simply records the outcome."
comparison.loo_loss: leave-one-out loss
comparison.meaning.loo_loss: That is how unlikely each row's outcome seems when it is predicted from all the others.
checks.not_assessed.separated: The predictors give nearly every outcome without fail, so there are no errors left to examine.
checks.tests.reasons.separated: nothing is left to test

remedies:
  kinds:
    binomial: "fit {subjects} as a chance (logistic regression)"
    poisson: "fit {subjects} as a count (Poisson regression)"
    negative_binomial: "fit {subjects} as a count with extra spread (negative binomial regression)"
  replaces: "That family doesn't make this assumption, and was put through its own checks."
  labels.replaces: Suits it better

figures.binned:
  caption: "Recorded less predicted, for groups of rows along the fit and each numeric predictor. Most points should lie in the 95% band; a bend shows where the model needs another form."
  alt: "Grouped residuals against {label}"
  y: Gap (log scale)

families:
  gaussian: Least squares
  binomial: Logistic regression
  poisson: Poisson regression
  negative_binomial: Negative binomial regression
  gamma: Gamma regression
  event: "The event is {response} = {event}, against {reference}."
  firth: "These are Firth's bias-reduced estimates, because of separation by {terms}."

models:
  coefficients:
    z: z
    normal_errors: "Standard errors are {kind}."
  term_tests:
    caption: "Wald tests of the terms of {name}, each after all the others."
    chi_squared: χ²
    all: All terms
    likelihood_ratio: The test of all terms is a likelihood-ratio test.

questions.relationship.chi_squared: "χ²({df}) = {statistic}, {p}"

comparison:
  unlike: "These candidates' likelihoods are of different kinds, so neither AIC nor BIC can compare them, and the leave-one-out error decided. Criteria are shown only where they can be compared with the selected model's."
  linked:
    caption: "The candidates, on the same rows. Lower is better for AIC, BIC and the two leave-one-out (LOO) figures. The selected model is in bold."
    explained: Explained
    deviance: Deviance
    auc: AUC
    loss: LOO loss
    nested: "Tests between nested models. A small p means that the larger model improves the fit by more than chance would."
    statistic: Statistic
    likelihood_ratio: Likelihood ratio
    wald: Wald
    halved: Between two families, p is half the tail of χ², since the extra spread can't be negative.
    test: Test
    none: No candidate is nested in another, so there is no test between them.

ranking:
  title: How well it picks out the rows
  gains: "Ranked by their predicted chance, <b>the top tenth of the rows holds {share:percent} of all the cases</b> (AUC {own_auc:fixed})."
  gains_scored: "Among {rows} that the model had not seen, <b>the top tenth by predicted chance holds {share:percent} of all the cases</b> (AUC {own_auc:fixed})."
  meaning: These are the rows that were fitted, so new ones may do a little worse.
  table:
    caption: "The rows in tenths, by their predicted chance. Lift is a tenth's rate over the overall rate."
    tenth: Tenth
    first: 1 (likeliest)
    predicted: Predicted
    recorded: Recorded
    share: Share of cases
    so_far: So far
    lift: Lift

figures.gains:
  caption: "Gains: the share of all cases found by taking the likeliest rows first. The higher above the diagonal, the better."
  alt: The share of cases found against the share of rows taken, likeliest first
  x: Rows taken, likeliest first (%)
  y: Cases found (%)

figures.chances:
  caption: Recorded against predicted, for each tenth of these rows. The points should lie near the diagonal.
  alt: The recorded rate against the predicted chance, for each tenth of the scored rows
  x: Predicted chance (%)
  y: Recorded (%)

brief.chance_that: "the chance that {response}"
outlook.of.events_that: "number of rows where {response}"
ranking.tile: Share of all cases found in the 10% of rows rated likeliest
ranking.tile_fitted: a random pick holds 10%
ranking.tile_held_out: on rows kept out of the fit; at random, 10%
brief.chance_of: "the chance of {response}"
outlook.of.events_of: "cases of {response}"
summary:
  fit: "R² {value:fixed4}"
  fitted: "{response}"
  left_side: "log-odds({response} is {event})"
  left_side_of: "log-odds({response})"
  left_side_that: "log-odds({response})"
ranking.typical: "A prediction is a chance, and says how often rows like this one have the outcome. With each number at its median and each category at its commonest level, it is {chance:share} ({level} interval {low:share} to {high:share})."
ranking.overall: "The rate over all rows is {rate:share}."
ranking.held_out: "The AUC is {unseen:fixed} on the rows held out, against {seen:fixed} on those fitted."
ranking.scored: "Their recorded rate is {recorded:share}, against {predicted:share} predicted, and the log loss is {loss:fixed4}."
ranking.ends: "Ranked by their predicted chance, <b>{top:percent} of the top tenth of the rows have the outcome, against {bottom:percent} of the bottom tenth</b> (AUC {own_auc:fixed})."
ranking.ends_scored: "Among {rows} that the model had not seen, <b>{top:percent} of the top tenth by predicted chance have the outcome, against {bottom:percent} of the bottom tenth</b> (AUC {own_auc:fixed})."
ranking.auc_fitted: How well it tells rows apart (AUC)
ranking.auc_held_out: How well it tells held-out rows apart (AUC)
ranking.auc_scale: "0.5 is guessing, and 1 is perfect"
brief.in_proportion: "In proportion, the difference for {label} {change} is {size}."
brief.in_rate: "That is a difference in the rate: {response} in proportion to {exposure}."
cautions.may_be_frequencies: "Each row counts as one observation, weighted by {labels}. If that is a number of identical rows, give it as <code>frequency</code> under <code>weights</code>, and the intervals will be far narrower."
