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
    typical: "For a row with each number or date at its median and each category at its commonest level, the model predicts {fit}. The average of many such rows should lie between {conf_low} and {conf_high}, and a single one between {pred_low} and {pred_high} ({level} intervals)."
    typical_median: "For a row with each number or date at its median and each category at its commonest level, the model predicts {fit}. The median of many such rows should lie between {conf_low} and {conf_high}, and a single one between {pred_low} and {pred_high} ({level} intervals)."
    left_out: "Predicting each row from all the others missed by {error} (root mean square)."
    holdout: "On {rows} that were held out, predictions missed by {error} (root mean square), and {coverage} of the outcomes fell inside their intervals."
    exact: Exact, for as long as the relation holds.
    doubt: "Having failed on {checks}, the model gives these intervals only roughly."
  linear:
    ask: Is the relationship linear?
    pass: "Yes, as far as these data show: the residuals have no material curve ({size})."
    size: "the best one found would explain {share} of their variance"
    pass_shaped: "Not in the raw predictors: the model includes {terms}. Beyond that, the residuals have no material curve ({size})."
    pass_transformed: "On the scale of {response}, yes: the residuals have no material curve ({size})."
    unproven: "These rows can't settle it. No curve or interaction in the residuals stands out from chance, though {size}."
    unproven_shaped: "Not in the raw predictors: the model includes {terms}. These rows can't settle whether it needs more. No curve or interaction in the residuals stands out from chance, though {size}."
    warn: "Perhaps not."
    warn_shaped: "Not in the raw predictors: the model includes {terms}, and may need more."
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
    mended: "Perhaps. No simple product of two predictors adds anything clear, but the mended model lets the effect of {one} depend on {two}."
    declared_unclear: "There is no clear sign of it: the model's term {pair} is within chance ({p})."
    reinforce: "Yes. The higher {one}, the stronger the effect of {two} ({test})."
    dampen: "They interact, but they dampen each other: the higher {one}, the weaker the effect of {two} ({test})."
    depends: "They interact: the effect of {one} depends on {two} ({test})."
    test: "t({df}) = {statistic}, {p}"
    z_test: "z = {statistic}, {p}"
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
    face_value: "These figures take the model at face value; a sturdier fit gives another answer for {labels}."
    sampled: "With this many terms, the shares are averages over {orders} sampled orders of entry."
