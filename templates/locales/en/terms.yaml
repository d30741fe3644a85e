functions:
  lag.label: {one: "{label} 1 period earlier", other: "{label} {n} periods earlier"}
  diff.label: {one: "change in {label}", other: "change in {label} over {lag} periods"}
  adstock.label: "{label} with carry-over at {rate}"
  above.label: "{label} above {at}"
  below.label: "{label} below {at}"
  offset.label: "{label}"
  cut.label: "band of {label}"
  ns: {label: "curve in {label}", column: "curve in {label}, part {degree}"}
  fourier: {label: "cycle of {period} in {label}", column: "cycle of {period} in {label}, wave {suffix}"}
  year: {label: "year of {label}", alone: calendar year}
  quarter: {label: "quarter of {label}", alone: quarter of the year}
  hour: {label: "hour of {label}", alone: hour of the day}
  month:
    alone: month of the year
    label: "month of {label}"
    levels: {Jan: January, Feb: February, Mar: March, Apr: April, May: May, Jun: June, Jul: July, Aug: August, Sep: September, Oct: October, Nov: November, Dec: December}
  weekday:
    alone: day of the week
    label: "weekday of {label}"
    levels: {Mon: Monday, Tue: Tuesday, Wed: Wednesday, Thu: Thursday, Fri: Friday, Sat: Saturday, Sun: Sunday}

passing_time: the same time
spans: {year: a year, month: a month, week: a week, day: a day, hour: an hour}

effects:
  step_time: "Each {period} that passes"
  piece_below: "A rise of {step} in {label} below {end}"
  piece_between: "A rise of {step} in {label} between {start} and {end}"
  piece_above: "A rise of {step} in {label} above {start}"
  piece: "A rise of {step} in {label}"
  season: "The {label}, from its low at {start} to its high at {end},"
  season_unclear: "The {label} makes no clear difference to {response} ({p})."
  horizons: {immediate: "{response} in the same period", total: "{response} in total, with all that carries over"}

estimated:
  threshold: "The threshold in {label} was estimated at {estimate} ({interval})."
  adstock: "The share of {label} that carries over to the next period was estimated at {estimate} ({interval})."
  no_interval: the data give it no interval
  allowed_for: {one: The other intervals allow for that estimate., other: The other intervals allow for those estimates.}

absorbed:
  term: "[a constant for each {label}]"
  unclear: "Once differences by {terms} are allowed for, <b>these data show no clear relationship</b> between {response} and {predictors} ({p})."
  alone: "<b>The model has no predictors</b> beyond differences by {terms}, which account for {share} of the variation in {response}."
  strength: "That includes differences by {terms}. Of what those leave, the predictors explain {within} (the within R²)."
  contribution: "Differences by {terms} come first, and account for {share} of the variation."
  row: "{terms} (absorbed)"
  within: "within R² = {value}"
  levels: "{label} ({count} levels)"
  note: "Absorbed, and so fitted but not listed: {terms}. Each effect compares rows within those levels."
  singletons: {one: "1 level has a single row, which tells nothing about the predictors.", other: "{count} levels have a single row, which tells nothing about the predictors."}
  anova: The sums of squares are of what the absorbed categories leave.
  determined: "{term} was dropped, because the absorbed {terms} leaves it nothing to vary by. To estimate it, don't absorb that."
  dependency: "{term} was dropped, because in these rows it equals {combination}, apart from differences by {terms}."

less_offset: "{response} less {offset}"
errors.cluster_two: "clustered by {column} and by {second} (the fewer has {count} clusters)"
cautions.reason.no_history: for lack of an earlier period
models.coefficients.offsets: "Held at a coefficient of 1: {terms}."
models.coefficients.withheld: "A blank standard error is one that these errors can't estimate, because a single row or cluster decides the coefficient, or because clustering in two ways gives it a negative variance."
predictions.flags.no_history: "an earlier value of {label} is lacking"
checks.not_assessed.frequency_weights: Each row stands for several observations, which have no order.
checks.tests.reasons.absorbed: not run with absorbed categories

data:
  accounting.no_history: With no earlier period to take a lag from
  derived: "{label} is derived as {expression}."
  filled: {one: "In {label}, 1 blank was filled with {value}.", other: "In {label}, {count} blanks were filled with {value}."}
  median: "the median, {value}"
  frequency: "Each row counts as many times as {label} says, which makes {count} observations. The models and the statistics below count those."
  time_step:
    sentence: "One period of {label} is {length}, and a period without a row is a gap."
    row: "Each row is taken to follow the one before it in {label}, whatever the time between them."
    day: {one: "1 day", other: "{value} days"}
    hour: {one: "1 hour", other: "{value} hours"}
    minute: {one: "1 minute", other: "{value} minutes"}
    month: {one: "1 month", other: "{value} months"}
    workday: {one: "1 working day", other: "{value} working days"}
