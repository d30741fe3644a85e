figures:
  sample: "Shown: a fixed sample of {rows} that keeps the extremes."
  from_sample: "From a fixed sample of {rows}."
  corrected: "These residuals are corrected for {checks}, as the check saw them."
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
  leverage:
    caption: "Residuals against leverage. A point beyond a dashed curve has a Cook's distance above 0.5."
    alt: Standardised residuals against leverage
    x: Leverage
  recorded:
    caption: "Recorded outcomes (points) against the predictions (line) and their intervals for one outcome (band)."
    alt: Recorded outcomes against predictions and their intervals
    x: Expected
    y: Recorded
