checks.normality:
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
  in_intervals: This report's intervals for single predictions don't assume it, but take their shape from the model's own misses.
  meaning: An interval for a single prediction that assumes this distribution will not cover what it claims. With this few rows, the p-values are approximate too.
  meaning_many: An interval for a single prediction that assumes this distribution will not cover what it claims. There are enough rows that the coefficients' intervals and p-values are little affected.

summary.consequence.normality: The intervals above are only rough.

methods.table.normality:
  evidence: "Shapiro–Wilk, or Jarque–Bera above 5,000 rows; p < {alpha}."
  size: "Skewness, {max_skewness}; excess kurtosis, {max_kurtosis}."

checks.tests.shapiro_wilk: Shapiro–Wilk
checks.tests.jarque_bera: Jarque–Bera
checks.tests.variants.shapiro_wilk: on the raw residuals
checks.tests.variants.jarque_bera: from skewness and kurtosis

figures.histogram:
  caption: "The residuals' distribution. The bars should roughly follow the normal curve."
  alt: Histogram of the standardised residuals with a normal curve
  y: Rows

figures.quantiles:
  caption: "Normal Q–Q plot. Nearly all points should stay in the 95% band around the line."
  alt: Quantiles of the standardised residuals against normal quantiles
  x: Normal quantile
