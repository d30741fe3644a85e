predictions:
  unlisted: "The predictions file lists all {count} rows, with their intervals and their own columns."
  flagged_rows: "Of those, {flags}."
  flagged:
    extrapolation: {one: "1 lies outside the fitted range", other: "{count} lie outside the fitted range"}
    unusual_combination: {one: "1 has an unusual combination of values", other: "{count} have an unusual combination of values"}
    missing: {one: "1 lacks a value", other: "{count} lack a value"}
    unreadable: {one: "1 has a value that can't be read", other: "{count} have a value that can't be read"}
    unseen_level: {one: "1 has a level that the model has not seen", other: "{count} have a level that the model has not seen"}
  mended: Mended
  mended_miss: "On the rows kept out of the fit, the mended model is typically off by {mended}, and the model as written by {own}."
  totals:
    caption: "Totals, with {level} intervals. They add up the rows' means, and allow for the error in the estimates, which all rows share."
    new: New rows
    held_out: Held-out rows
    new_mended: New rows, by the mended model
    held_out_mended: Held-out rows, by the mended model
    rows: Rows
    fit: Expected
    conf: For the expected total
    pred: For the actual total
    recorded: Recorded
    gap: Less expected
  method:
    title: "<b>How they were made.</b>"
    own: "The predictions and their intervals are the model's own."
    own_allowing: "The predictions are the model's own. Their intervals allow for what was found under {checks}."
    added: "Forecasts add {patterns}, which the model lacks."
    patterns: {step: a lasting shift in level, trend: a trend, season: a seasonal pattern, change: the latest change of slope}
    carried: "Forecasts carry the latest misses forward, and their intervals allow for how far ahead they look. They come from the same terms, fitted again for misses that linger, so they can differ from what the printed equation gives. The files of rows have that as <code>model_fit</code>."
    spread: "The intervals take their width and shape from the model's own misses on similar rows."
    bounds: "No interval goes past {bounds}."
    refitted: "Once the held-out rows had been scored, the model was fitted again with them for the new rows."
  backtest:
    error:
      one: "<b>Tested on the past.</b> From each of {origins} earlier dates, forecasts of the next period missed by {error} on average."
      other: "<b>Tested on the past.</b> From each of {origins} earlier dates, forecasts of the next {count} periods missed by {error} on average."
    naive: "Repeating the last known value missed by {naive}."
    seasonal: "Repeating the value of {season} periods before missed by {seasonal}."
  scenarios:
    title: Scenarios
    caption: "The expected total of {response} over {rows}, with and without each change."
    caption_events: "The expected {total}, among {rows}, with and without each change."
    name: Scenario
    unchanged: As they are
    total: Total
    difference: Difference
    interval: "{level} interval"
    unclear: No clear change.
    beyond: {one: "In 1 row, the change goes beyond what the data cover.", other: "In {count} rows, the change goes beyond what the data cover."}
    note: "A scenario supposes that the associations would hold if the change were made on purpose."
    sturdier: "Differences rest on the sturdier fit for {labels}."
figures:
  timeline.close_up: "The forecast in close-up, with its {level} band, after the latest recorded periods."
  ranked_predictions:
    caption: "{count} predictions from the lowest to the highest, with the {level} band for one outcome."
    alt: The predictions in order of size, with their intervals
    x: Rank
