cautions.separated: "<b>{terms}</b> foretells the outcome of {count} rows without fail, so the usual estimate would be infinite. These are Firth's bias-reduced estimates: the direction is reliable, but the size is only a rough one. Check that it is not simply a record of the outcome."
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
