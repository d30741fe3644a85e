# Sentences that take the place of those with the same key, for a model of that family. `linked`
# is for every family but gaussian. Each may use any figure of the model's `fit` as a slot.
by_family.linked:
  models:
    fit: "Deviance {deviance:number} on {df} degrees of freedom, against {null_deviance:number} with no predictors, so {explained=r_squared:share} is explained"
    coefficients:
      caption: "Coefficients of {name}, on the log of the mean. A ratio is the factor by which the mean changes."
      ratio: Ratio
  comparison.scales: The candidates have the response in different forms. Their criteria are all on its original scale.
  questions:
    strength:
      share: "The model explains {share} of the deviance in {response}, which is this family's measure of variation."
      negative: The model fits worse than the plain average does.
      error: ""
      error_relative: ""
      error_weighted: ""
      exact: "It is perfect: every residual is zero."
    contribution.standardised: "A rise of one standard deviation in it goes with a change of {value} in the log of the mean."
    linear.pass: "On the log scale, yes, as far as these data show: the residuals have no material curve ({size})."
    synergy:
      in_model: "The model includes this interaction, which lifts the share of the deviance explained from about {before} to {after}."
      not_in_model: "The model lacks this interaction; adding {term} would lift the share of the deviance explained from about {before} to {after}."
    table:
      caption: "What each term contributes. The shares add up to the deviance explained; the standardised effect is on the link's scale, per standard deviation of the term."
      share: Share of deviance
  cautions:
    crowded: "The model fits {count} coefficients to {rows}, so it suits them better than it will suit new ones."
  brief:
    none_alone: "Together, {predictors} explain {share} of the deviance in {response}, but <b>none has a clear effect of its own</b>."
    use.share: "The model explains {share:percent} of the deviance, this family's measure of variation."
  summary.unclear: "<b>These data show no clear relationship</b> between {response} and {predictors} ({p}). With {rows}, a weak relationship could have gone unseen."
  summary.fit: "{value:share} of the deviance explained"
  summary.fitted: "log(mean {response})"
  summary.figures: "{explained=r_squared:share} of the deviance explained · AIC {aic:fixed}"
  comparison.table.r_squared: Deviance explained
  errors_why.spread: "<b>Standard errors.</b> They are {kind}, as a precaution, since there are signs that the outcomes scatter more or less than the model expects."
  errors_allow.spread: outcomes that may scatter more or less than the model expects
  models.anova.smaller: A test of several coefficients takes the smaller of its robust F and the F that assumes one dispersion for all rows.
  changes.error_size: root mean square error
  checks.linearity.assumption: the effects are linear and additive on the log of the mean, as the formula states them.
  checks.tests.variants.reset: squares and cubes of the linear predictor
  influence.residual: Normal score
  methods:
    fitting: "<b>Fitting.</b> {method} by maximum likelihood, with iteratively reweighted least squares. Intervals are Wald intervals at the {level} level. Effects are differences between predictions, averaged over the rows, with errors by the delta method. A term that earlier ones determine exactly is dropped."
    ordinary: "{family}, fitted"
    weighted: "{family}, weighted by {weights} and fitted"
    comparing: "<b>Selection rule.</b> {rule} AIC and BIC follow R. Likelihood-ratio tests are made only between nested models, and criteria are compared only between likelihoods of one kind."
    shares: "<b>Contributions.</b> Each term's gain in the last weighted step of the fit, averaged over the orders in which the terms could enter (LMG), and scaled to add up to the deviance explained."
    verdicts: "<b>Verdicts.</b> Linearity is judged on Pearson residuals, and any curve is taken out before the other checks. Those that need normal residuals use randomised quantile residuals (Dunn and Smyth). A check fails if its evidence is below the p-value in the table and its size is past the limit. It warns if the evidence is up to ten times weaker, or if another departure explains it."
    table.linearity.size: "Root mean square on the link's scale, {max_link_error}, or {max_share:level} of the residual variance."
    table.independence.size: "Autocorrelation, {max_autocorrelation}, less the part that is hidden in a discrete outcome's quantile residuals."
  figures:
    fitted: Fitted log of the mean
    residual: Quantile residual
    weighted_residual: Quantile residual
    standardised: Quantile residual
    leverage.caption: Quantile residuals against leverage. A point that is far out in both pulls hardest on the fit.
    coefficients.x: Change in the log of the mean, per SD

by_family.binomial:
  summary:
    fit: "AUC {auc:fixed4}"
    fitted: "log-odds({response})"
    figures: "AUC {auc:fixed4} · log loss {log_loss:fixed4} · {explained=r_squared:share} of the deviance explained"
  predictions:
    intro: "Predictions of {response} from {name}. Each interval is for the chance itself, which is the rate among many such rows."
    conf: Interval
  brief.use:
    predictions_rough: Usable for putting rows in order, but the chances themselves are only rough.
    predictions_weak: The chances tell the rows apart only a little.
  models:
    fit: "AUC {auc:fixed4}, log loss {log_loss:fixed4}; deviance {deviance:number} on {df} degrees of freedom, against {null_deviance:number} with no predictors"
    coefficients:
      caption: "Coefficients of {name}, in log-odds. An odds ratio is the factor by which the odds change."
      ratio: Odds ratio
  questions:
    strength.share: "Given one row with the outcome and one without, the model gives the first the higher chance {ranked=auc:percent} of the time (the AUC; guessing gives 50%). It explains {share} of the deviance, though such shares run low even for good yes/no models."
    contribution.standardised: "A rise of one standard deviation in it goes with a change of {value} in the log-odds."
    linear.pass: "On the scale of the log-odds, yes, as far as these data show: the residuals have no material curve ({size})."
  checks:
    linearity.assumption: the effects are linear and additive in the log-odds, as the formula states them.
  figures:
    fitted: Fitted log-odds
    binned.y: Gap (log-odds)
    ranked_predictions.caption: "{count} chances from the lowest to the highest, with their {level} band."
    timeline.caption_forecast: The outcome over time, and its predicted chance.
    coefficients.x: Change in the log-odds, per SD

by_family.poisson:
  models.coefficients.ratio: Rate ratio

by_family.negative_binomial:
  families.no_theta: "The counts vary no more than Poisson's do, so θ is infinite and the fit is the Poisson one."
  models:
    fit: "θ = {theta:number}; deviance {deviance:number} on {df} degrees of freedom, against {null_deviance:number} with no predictors"
    fit_no_theta: "θ = ∞; deviance {deviance:number} on {df} degrees of freedom, against {null_deviance:number} with no predictors"
    coefficients.ratio: Rate ratio

by_family.gamma:
  models.fit: "Dispersion {dispersion:number}; deviance {deviance:number} on {df} degrees of freedom, against {null_deviance:number} with no predictors"
  checks:
    normality.assumption: the outcomes follow a gamma distribution, so that their quantile residuals are normal.
    homoscedasticity.assumption: the outcomes' spread is in proportion to their mean, so that their quantile residuals have one spread.
