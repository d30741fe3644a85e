checks.independence:
  name: Independence
  title: Independence
  assumption: one row's error says nothing about the next.
  nothing_found: No material link was found between one residual and the next.
  file_order: "No material link was found between neighbouring residuals, in the file's order."
  clauses:
    persistent: each residual tends to resemble the one before it
    alternating: the residuals tend to alternate in sign
    seasonal: "the residuals repeat a pattern every {lag=period:short} periods"
    daily: the residuals follow the time of day
    weekly: the residuals repeat a pattern every week
    yearly: the residuals follow the seasons of the year
  size: "the autocorrelation at lag {lag:whole} is {size:fixed}"
  size_share: "the season accounts for {share:percent} of their variance"
  measures.at_period: "At the season's own length, a lag of {period:whole}, the autocorrelation is {at_period:fixed}."
  order: "The rows are in the order of {time}."
  order_panel: "The rows are in the order of {time}, within each {panel}."
  order_file: "Set <code>order_by</code> to judge this in time order."
  meaning: The rows hold less information than their number suggests, so classical intervals are too narrow and effects can look significant when they are not.
  meaning_alternating: Classical standard errors are wrong, usually too large, and the last error could improve the next prediction.

summary.consequence.independence: The intervals above may claim more certainty than the data hold.

methods.table.independence:
  evidence: "Autocorrelation of the residuals' normal scores at lags 1 to 12, and a search for seasons of any length; p < {alpha}."
  size: "Autocorrelation, or a season's share of the variance, {max_autocorrelation}."

checks.tests.durbin_watson: Durbin–Watson
checks.tests.breusch_godfrey: Breusch–Godfrey
checks.tests.variants.exact: two-sided, exact
checks.tests.variants.normal: two-sided, normal approximation
checks.tests.variants.breusch_godfrey: order 1

figures.order:
  caption: "Residuals in order. Look for long runs on one side of zero, or a regular zigzag."
  alt: Residuals in order

figures.autocorrelations:
  caption: "Autocorrelations, from the residuals' ranks and less what fitting induces. By chance, about one bar in twenty reaches past the dashed lines."
  alt: Autocorrelations of the residuals by lag
  x: Lag
  y: Autocorrelation

figures.season:
  caption: The mean residual through the season. Without a season it would stay near zero.
  alt: "Mean standardised residual against {label}"
  daily: Hour
  weekly: Day of the week (1 is Monday)
  yearly: Month
  seasonal: Period within the season
  y: Mean standardised residual

remedies.kinds:
  hour: add the hour of the day
  weekday: add the day of the week
  month: add the month of the year
  quarter: add the quarter of the year
  fourier: "add a cycle in {subjects}"
  fine_fourier: "add a finely shaped cycle in {subjects}"
  lag: "add {subjects}"
  lags: "add {subjects}, and the predictors' earlier values"
  absorb: "give each {subjects} a level of its own"
