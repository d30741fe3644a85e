changes:
  first: This is the first run in its history, so there is nothing to compare it with yet.
  against: "This run is compared with that of {date} (report {id})."
  against_params: "This run is compared with that of {date} ({params}; report {id})."
  uncompared: "<b>The coefficients could not be compared with the last run's,</b> so a change in them would go unnoticed."
  steady_in_part: <b>Only some coefficients could be compared.</b> Nothing that was compared has moved by more than sampling noise.
  lost_references: "The previous reference level of {labels} has no rows now, so the coefficients that depend on it are not compared."
  new_levels: "New in {label}: {levels}."
  vanished_levels: "No longer in {label}: {levels}."
  moves: "Moved beyond noise: {moves}."
  mean: "mean of {label}"
  share: "share of {level} in {label}"
  error_size: residual standard error
  same_data: <b>The data is unchanged.</b>
  steady: <b>Nothing has moved by more than sampling noise.</b>
  drift: "<b>The results have drifted:</b> {reasons}."
  reasons:
    coefficients: coefficients moved beyond their noise
    predictors: the predictors' values shifted
    error: the size of the errors changed
  rows: "The rows used went from {before} to {after}."
  rows_same: "The rows used stayed at {after}."
  selected_same: "The selected model is still {after}."
  selected: "The selected model changed from {before} to {after}."
  verdicts_same: No verdict changed.
  verdict: "{check}, from {before} to {after}"
  verdicts: "Verdicts changed: {changes}."
  signs: "The sign changed for {terms}."
  previous_model: "On the present rows, the previous model misses by {now} (root mean square), against {then} on its own rows and {refitted} when it is refitted."
  not_comparable: "The previous model can't be fitted to the present columns and levels, so its coefficients are not compared."
  beyond: beyond noise
  sign_changed: sign changed
  shifted: shifted
  before: Before
  now: Now
  change: Change
  remarks: Remarks
  coefficients: "The previous model's coefficients, then and refitted now. A change is beyond noise if chance is unlikely to explain it, allowing for the number compared."
  predictors: "The predictors' means, and the shares of their levels. The change is in standard deviations."
  trend:
    caption: "The last {count} runs. A band is the {level} interval of a coefficient; look for a move that leaves it."
    alt: "{label} over the runs"
    x: Run
