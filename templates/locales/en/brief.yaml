with_end: "{text}."
periods: {year: year, month: month, week: week, day: day, hour: hour}
effects.piece_dates: "A span of {step} between {start} and {end}"
effects.before: "Before {time}: {effect}"
effects.after: "From {time} on: {effect}"
status.calm: Fail, allowed for
absorbed.strength_short: "Differences by {terms} explain {share} of the variation, and the drivers {within} of the rest."

brief:
  chance: "the chance that {response} is {event}"
  subject:
    average: {one: "average {response} is", other: "average {response} are"}
    typical: {one: "typical {response} is", other: "typical {response} are"}
    chance: "{response} is"
  about: "about {size}"
  rise: "<b>about {size} higher</b>"
  fall: "<b>about {size} lower</b>"
  higher: "{size} higher"
  lower: "{size} lower"
  between: "somewhere between {low} and {high}"
  clause: "{subject} {change} {where}"
  next_clause: "{change} {where}"
  mean_clause: "{subject} {change}"
  statement: "{clauses}."
  statement_total: "{clauses}, counting all that carries over."
  statement_immediate: "{clauses}, in the same period."
  unclear: "<b>These data show no clear link between {label} and {response}.</b>"
  none_alone: "Together, {predictors} explain {share} of the variation in {response}, but <b>none has a clear effect of its own</b>."
  matters: "<b>{label} makes a clear difference to {response}.</b>"
  turns: "<b>The link between {label} and {response} is a curve that turns.</b>"
  dips: "<b>The link between {label} and {response} is a curve that turns, at its lowest near {value}.</b>"
  peaks: "<b>The link between {label} and {response} is a curve that turns, at its highest near {value}.</b>"
  bends: "<b>The link between {label} and {response} is not the same throughout.</b>"
  varies: "<b>{label} matters to {response}, but no one figure describes how.</b>"
  depends_for: "Those are averages. For {label} {change}, the figure depends on {partner}: {parts}."
  shifted: "<b>The link between {label} and {response} changed at {time}.</b> Since then, {subject} {after} {where}. Before, the figure was {before}."
  but_the_mean: "But {statement}, because the largest values pull the average."
  void: "<b>Don't use these results until {labels} has been checked.</b>"
  focus_untold: "<b>These data can't tell the effect of {label} on {response}</b>, because it doesn't vary apart from the model's other terms."
  focus_left_out: "The selected model leaves {label} out, so this comes from the candidate {model}."
  strongest: "{label} is the strongest driver."
  strongest_then: "{label} is the strongest driver, followed by {others}."
  chances: "Averaged over all rows, that is a chance of {after}, against {before}."
  chances_for: "For {label} {change}, the average chance goes from {before} to {after}."
  depends: "The figure above is an average, and depends on {partner}: {parts}."
  part: "{size} for {value}"
  part_at: "{size} where it is {value}"
  part_unclear_at: "unclear where it is {value}"
  part_unclear: "unclear for {value}"
  elasticity: "The elasticity is {value}: the percent change that goes with 1% more."
  elasticity_unclear: "The elasticity, the percent change that goes with 1% more, is somewhere between {low} and {high}."
  proportional: "So {response} is simply in proportion to {label}."
  held: "The comparison is like for like on {others}."
  exclusive: "No row is marked as two of {labels}, so each of them is compared with the base group: the rows that are marked as none."
  held_each: Each comparison is like for like on the other drivers.
  raw_reversed: "Without that, the difference for {label} runs the other way: {size}."
  raw: "The raw difference, without that, is {size}."
  where:
    step: "for each rise of {step} in {label}"
    step_date: "with each {period} that passes"
    percent: "for each {step}% rise in {label}"
    range: "where {label} is {end} than where it is {start}"
    level: "where {label} is {end} than where it is {start}"
    date_part: "for {end} than for {start}"
    tenth: "for each rise in {label} by a tenth of its value"
    one: "for “{label}” (1) than for the rest (0)"
    one_of_set: "for “{label}” than for the base group"
    flag: "for “{label}” than for the rest"
    extremes: "where {label} is {end} (its highest level) than where it is {start} (its lowest)"
    calendar: "at the seasonal high ({end}) than at the low ({start})"
    season: "at the peak of the {label} ({end}) than at its low ({start})"
    piece_dates: "with each {period} from {start} to {end}"
    piece: "for each rise of {step} in {label}"
    piece_below: "for each rise of {step} in {label} below {end}"
    piece_between: "for each rise of {step} in {label} between {start} and {end}"
    piece_above: "for each rise of {step} in {label} above {start}"
  change:
    step: "up {step}"
    step_date: "{step} later"
    percent: "up {step}%"
    tenth: up a tenth of its value
    range: "from {start} to {end}"
    level: "{end} against {start}"
    extremes: "{end} against {start} (widest gap)"
    calendar: "{end} (high) against {start} (low)"
    season: "peak against low of its cycle"
    piece_dates: "{step} later, {start} to {end}"
    piece: "up {step}"
    piece_below: "up {step}, below {end}"
    piece_between: "up {step}, from {start} to {end}"
    piece_above: "up {step}, above {start}"
  figures:
    effect: "Difference in {response}, for {label} {change}"
    effect_since: "Difference in {response}, for {label} {change}, since {time}"
    effect_typical: "Typical {response}, for {label} {change}"
    effect_mean: "Average {response}, for {label} {change}"
    levels: "Difference in {response} by {label}"
    unclear: Unclear
    range: "likely {span}"
    gap: "Recorded less expected, for {rows}"
    no_gap: No clear gap
    predicted: "Prediction of {response}"
    total: "Expected {total}, for {rows}"
    scenario: "Change in {total} under “{name}”"
    miss: Typical miss of a prediction
    miss_held_out: "Typical miss on {count} rows kept out of the fit"
    miss_share: "{share} of the actual value"
  drivers:
    driver: Driver
    change: Change
    effect: "Difference in {response}"
    interval: "{level} interval"
    weight: Strength
    weight_means: Strength is a driver's overall pull, which is larger if it varies widely.
    unclear: unclear
    before: "{change}, before {time}"
    after: "{change}, since {time}"
    stretch: "{change} (part of a curve)"
    usual_values: over its usual values
    uneven: up and down
    levels: between any of its levels
    immediate: "{change}, in the same period"
    total: "{change}, with all that carries over"
    split: "by {partner}: {parts}"
    sturdier: "* From a sturdier fit, which allows for {allowances}."
    widened: "For {labels}, the interval is widened for the number of things tried."
    others_clear: "Also clear, but weaker: {labels}."
    others_unclear: "No clear effect: {labels}."
  use:
    title: What it can be used for
    effects: "<b>Effects.</b>"
    effects_sound: The clear ones can be quoted, with their intervals.
    effects_short_run: The clear ones can be quoted for changes from one period to the next. For a lasting change, quote both sizes above.
    effects_rough: Take their sizes as rough, for the reasons below.
    effects_none: "No effect is established, so don't plan on one. That is not proof that there is none."
    effects_void: "Don't quote any."
    predictions: "<b>Predictions.</b>"
    predictions_sound: Usable within the range of the data.
    predictions_rough: Usable within the range of the data, but their intervals are only rough.
    forecasts_sound: Usable, as long as things go on as they have.
    forecasts_rough: Usable, as long as things go on as they have, but their intervals are only rough.
    predictions_weak: Too loose to say much about a single case.
    predictions_misshapen: "Use with care: the model that makes them misses a pattern in the data."
    predictions_shifted: "Use with care: the slope of {labels} has changed over time."
    predictions_baseless: "Don't predict from these drivers, since no link holds up."
    predictions_beaten: "Use with care: on past periods, simply repeating an earlier value did better."
    predictions_departed: "The rows kept out of the fit depart from the model: either something changed, or it doesn't carry over to them."
    predictions_scattered: "Use with care: single outcomes stray from them more than their intervals allow."
    predictions_unfit: "Don't use them: on the fitted rows, each predicted from the others, the plain average does better."
    predictions_void: "They only look accurate."
    backtest_better: "In {origins} trials on past periods, their misses were {share} smaller than those of simply repeating an earlier value."
    backtest_worse: "In {origins} trials, the model's misses were {share} larger."
    remedy_mended: A mended model that could be used instead is among the remedies.
    remedy_mended_in_file: The results file has a mended model that could be used instead.
    gain: "They are typically off by {miss}, where guessing the average is off by {plain}."
    share: "The model explains {share:percent} of the variation."
    held_out: "Of {total} outcomes kept out of the fit, {inside} fell inside their intervals."
    held_above: "Together they were {share:share} above their forecast."
    held_below: "Together they were {share:share} below their forecast."
    spoils_predictions: The effects above allow for that, but its predictions don't.
  checks:
    calm: "“Allowed for” means that the figures on this page don't rest on that assumption, or hardly change without it."
    warn: A warning is a sign that falls short of a failure.
    more_questions: {one: "One lesser caution follows the seven questions.", other: "{count} lesser cautions follow the seven questions."}
    more_file: {one: "One lesser caution is in the results file.", other: "{count} lesser cautions are in the results file."}
  other_cautions: Lesser cautions

ranges: "Ranges are {level} intervals."
ranges_allowing: "Ranges are {level} intervals, and allow for {allowed}."
errors_allow:
  spread: any rows that are noisier than others
  shape: misses that may not follow a bell curve
  serial: any misses that linger from one period to the next
  series: "the rows of one {panel} moving together"
  times: "the rows of one {time} moving together"
  series_and_times: "the rows of one {panel} or {time} moving together"

errors_why:
  set: "<b>Standard errors.</b> They are {kind}, as the config asks."
  sound: "<b>Standard errors.</b> They are {kind}, since nothing casts doubt on those."
  spread: "<b>Standard errors.</b> They are {kind}, since there are signs that some rows are noisier than others."
  shape: "<b>Standard errors.</b> They are {kind}, since there are signs that the misses don't follow a bell curve."
  serial: "<b>Standard errors.</b> They are {kind}, since there are signs that misses linger from one period to the next."
  series: "<b>Standard errors.</b> They are {kind}, since rows of one {panel} move together."
  times: "<b>Standard errors.</b> They are {kind}, since rows of one {time} move together."
  series_and_times: "<b>Standard errors.</b> They are {kind}, since rows of one {panel} or {time} move together."

basis:
  why:
    errors: "The config's standard errors don't hold for these rows, so this uses ones that do."
    mended: "This comes from a fit that adds the curves or interactions which the model lacks."
    within: "This compares each {panel} with itself over time, and allows for what all share in each {time}."
    within_units: "This compares each {panel} with itself over time."
    within_times: "This compares rows of the same {time} with each other."
    trend: "This allows for a trend over time, which makes any two things that drift look linked."
    season: "This allows for a seasonal pattern, which makes any two things that share it look linked."
    step: "This allows for a jump in the level, which makes any two things that jump together look linked."
    shared_times: "All rows of one {time} share this predictor, so this compares the averages of each {time}."
    lingering: "This allows for misses that linger from one period to the next."
    wandering: "The series wanders over time, and such series look linked by accident, so this compares changes from one period to the next."
    settled: "The pattern over time is given as it shows in the data. The model's own coefficients hold the outcome's past fixed, and so differ."
    influence: "The apparent link rests on {rows}, which this leaves out."
    search: "This allows for the {tries} chances that a predictor had to look clear by luck."
  allows:
    errors: errors that are uneven or linked
    mended: curves and interactions that the model lacks
    within: "differences by {panel} and by {time}"
    within_units: "differences by {panel}"
    within_times: "differences by {time}"
    trend: a trend over time
    season: a seasonal pattern
    step: a jump in the level
    shared_times: "what the rows of one {time} share"
    lingering: misses that linger
    wandering: series that wander
    settled: what each period carries into the next
    influence: "the pull of {rows}"
    search: the number of things tried
  refuted: "Taken at face value, the model gives {size}, which doesn't hold up."
  refuted_plain: "What the model shows at face value doesn't hold up."
  missed_plain: The model as written misses it.
  resized: "It replaces the {size} of the model as written."
  resized_wandering: "For a change that lasts, the size is less sure: comparing levels gives {size}."
  listed: "The figures for {labels} come from a sturdier fit, which allows for {allowance}."
  table_is_own: "The coefficient table has the model's own."
  as_written_refuted: "These figures take the model at face value, and the part of {labels} doesn't hold up in a sturdier fit."
  as_written_missed: "These figures are for the model as written, which misses part of the effect of {labels}."

outlook:
  of: {sum: "total {response}", mean: "average {response}", events: "cases where {response} is {event}"}
  new_rows: {one: the new row, other: "the {count} new rows"}
  fitted_rows: {one: the fitted row, other: "the {count} fitted rows"}
  held_rows: {one: the row kept out of the fit, other: "the {count} rows kept out of the fit"}
  new_period: "{period} ({count} rows)"
  held_period: "{period} ({count} rows kept out of the fit)"
  times: "{label} {first} to {last}"
  dates: "{first} to {last}"
  expected_means: “Expected” is what those rows would have brought, had they followed the pattern of the others.
  mended:
    same: "The model lacks some curves or interactions, but with them added {what} is much the same: {size}."
    other: "The model lacks some curves or interactions, and with them added {what} is {size}."
    better: So the mended figure may be the safer one.
    worse: So the forecast of the model as written stands.
    untested: The data can't say which is nearer, so allow for both.
    new: the prediction
    held_out: the gap
  single: "For {inputs}, the model puts {response} at {size}."
  total: "For {rows}, expect {total} of {size}."
  year_before: "A year earlier it was {size}."
  year_before_more: "That is {share:share} more than a year earlier"
  year_before_less: "That is {share:share} less than a year earlier"
  or_share: "{difference}, or {share:share}"
  departs: "For {rows}, {total} came to {recorded} against an expected {expected}: {difference}."
  vague: "For {rows}, {total} came to {recorded}. <b>These data can't tell whether that is a change</b>, since anything from {span} could have been expected."
  in_line: "For {rows}, {total} came to {recorded}, against an expected {expected}: no clear difference."
  changes: {set: "{label} set to {value}", up: "{label} up {value}", down: "{label} down {value}"}
  scenario: "For {rows} under “{name}” ({changes}), {total} would be {difference}."
  scenario_unclear: "Under “{name}” ({changes}), no clear change shows in {total} over {rows} ({span})."
  scenario_baseless: "Under “{name}” ({changes}), no change in {total} is established."
  per_bare_unit: "That is {size} for each extra unit of {label}."
  per_unit: "That is {size} for each extra {one} of {label}."

figures:
  timeline:
    recorded: Recorded
    fitted: Fitted
    forecast: Forecast
    caption: The outcome over time. Look for stretches where the fit runs above or below what was recorded.
    caption_forecast: "The outcome over time, and the forecast with its {level} band. Outcomes should fall inside it if nothing else changes."
    averaged: Each point is an average of several rows.
    cut: Only the latest periods are shown.
    alt: "{response} over time: recorded, fitted and any forecast"
  additions:
    caption: "What each driver added to {response} over time, against {baselines}."
    at: "{label} at {value}"
    at_average: "the average for {label}"
    alt: "What each driver added to {response} over time"
  curve:
    caption: "The fit of {response} against {label}, with its {level} range."
    captions: "How the outcome goes with each driver, with its {level} range. The dots are the data with the other drivers' parts taken out, and should scatter evenly around the line."
    rows: The grey dots are the data.
    adjusted: The grey dots are the data, with all else that is allowed for taken out.
    averages: Each grey dot is an average of neighbouring rows.
    before: "Before {time}"
    after: "Since {time}"
    alt: "{response} against {label}, with the fitted curve, its band and the data"
  ranked:
    caption: "How far {response} moves as each of the main drivers runs over its usual values, which are written at the ends. The strongest overall is at the top."
    alt: The drivers, ranked by how far the outcome moves with each
  adjustments:
    raw: Raw difference
    allowing: "Same {labels}"
    also: "and {labels}"
    like_for_like: Like for like
    model: "Model {name}"
    sturdier: Sturdier fit
    caption: "{label}, {change}: from the fit that allows for least to the one that allows for most. A {level} interval that crosses zero is unclear."
    allows: "The sturdier fit allows for {allowance}."
    alt: "The effect of {label} in each model, with its interval"
