checks.linearity:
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

summary.consequence.linearity: Its estimates are only averages of a pattern that it doesn't capture, so mend the model before acting on them.

methods.table.linearity:
  evidence: "Curves in each predictor and products of pairs, by the weaker of the F test and its robust form; p < {alpha}."
  size: "Share of residual variance explained, {max_share:level}."

checks.tests.reset: RESET
checks.tests.variants.reset: squares and cubes of the fitted values

figures.residuals:
  caption: "Residuals against fitted values. Look for a bend: the trend should stay near zero."
  alt: Residuals against fitted values

figures.against:
  caption: "Residuals against the fitted values and each predictor. Each trend should stay near zero; a bend shows where the model needs another form."
  caption_some: "Residuals against the fitted values and the main predictors. Each trend should stay near zero; a bend shows where the model needs another form."
  caption_one: "Residuals against the predictor. A bend means that it needs another form."
  product: A slope against a product shows an interaction.
  alt: "Residuals against {label}"
  centred: "{label}, centred"
