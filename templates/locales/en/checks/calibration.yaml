checks.calibration:
  name: Calibration
  title: Calibration
  assumption: of the rows that are given some chance, about that share have the outcome.
  nothing_found: The predicted chances come true about as often as they say.
  clauses:
    miscalibrated: "the predicted chances are off, most where {predicted:share} was predicted and {recorded:share} recorded"
  size: "over the tenths, the gaps add up to {size:share} of the rarer outcome"
  limit: "{limit:level}"
  details:
    nothing_found: "The widest gap is in the tenth with {predicted:share} predicted and {recorded:share} recorded."
  not_assessed:
    saturated: The model gives each group of rows its own recorded rate, so it is calibrated by construction.
  meaning: The model may still put rows in the right order, but its chances are too high for some and too low for others. Don't price or budget with them as they are.

summary.consequence.calibration: It may rank rows rightly, but its predicted chances can't be taken at face value.

methods.table.calibration:
  evidence: "A curve in the fitted log-odds, by the weaker of the score test and its robust form; p < {alpha}."
  size: "Gaps between recorded and predicted over the tenths, {max_misplaced:level} of the rarer outcome."

checks.tests.hosmer_lemeshow: Hosmer–Lemeshow
checks.tests.variants.hosmer_lemeshow: over the tenths

figures.calibration:
  caption: "Recorded against predicted, for each tenth of the rows. Nearly all points should lie in the 95% band around the diagonal."
  alt: The recorded rate against the predicted chance, for each tenth of the rows
  x: Predicted chance (%)
  y: Recorded (%)
