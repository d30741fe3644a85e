checks.dispersion:
  name: Dispersion
  title: Dispersion
  assumption: the counts vary about their means as much as the family says.
  nothing_found: The counts vary about as much as the family says.
  clauses:
    over: the counts vary more than the family allows
    under: the counts vary less than the family expects
    grows: the large counts vary more than the family allows, and the small ones less
    shrinks: the small counts vary more than the family allows, and the large ones less
  size: "the ratio of variances is {size:ratio}"
  limit: "{limit:fixed}"
  details:
    nothing_found: "Their variance is {ratio:fixed} times the family's."
  meaning: This doesn't bias the estimates, but the family's own standard errors are wrong.
  meaning_over: This doesn't bias the estimates, but the family's own standard errors are too small, so chance can pass for an effect.
  meaning_under: This doesn't bias the estimates, but the family's own standard errors and intervals are wider than they need be.

summary.consequence.dispersion: The intervals above may be too narrow or too wide.

methods.table.dispersion:
  evidence: "Dean's score tests; for the negative binomial, a trend in the size of the quantile residuals; p < {alpha}."
  size: "Pearson's dispersion, {max_ratio} either way; for a trend, its square between the outer thirds."

checks.tests.pearson: Pearson χ²
checks.tests.variants.pearson: against more spread
checks.tests.cameron_trivedi: Cameron–Trivedi
checks.tests.variants.cameron_trivedi: z, against more spread

figures.dispersion:
  caption: "The counts' variance over the family's, in groups of rows with like predictions. Each should be near 1."
  alt: The ratio of the recorded variance to the family's, against the predicted count
  x: Predicted count
  y: Ratio of variances
