index:
  title: "{title}: by {column}"
  title_after_mark: "{title} (by {column})"
  kind: Index of reports
  written: {one: "1 report was written", other: "{count} reports were written"}
  summary: "{written}, one for each {column}."
  failed: {one: "<b>1 group has no report.</b>", other: "<b>{count} groups have no report.</b>"}
  drifting: "Drift since the last run: {groups}."
  summary_some: "{written}."
  none_written: No report was written.
  vanished: It had rows in the previous run, and has none now.
  drifts: Drift since the last run
  moves: Moved beyond noise
  failures: Groups without a report
  reason: Reason
  blank: (blank)
  verdicts: Fit and verdicts
  verdicts_caption: "Each group's selected model."
  rows: Rows
  effects: Effects
  by_forecast: Forecasts
  forecasts:
    together: "The {count} groups together expect {total} of {size}, or {span} if they all err the same way."
    together_for: "For {period}, the {count} groups together expect {total} of {size}, or {span} if they all err the same way."
    range: "The expected {total} runs from {first} in {first_group} to {last} in {last_group}."
  figure: "Each group's effect and its interval, ranked. One that crosses zero is unclear, and two that are far apart differ."
  figure_some: "Only some groups are named on the axis; the table has them all."
  alt: "The effect of {term} in each group"
  differ: "<b>The link between {label} and {response} really differs from group to group</b> ({p})."
  range: "For {label} {change}, the difference in {response} runs from {first} in {first_group} to {last} in {last_group}."
  clear_in: "It is clear in {count} of {total}."
  alike: "That one figure serves for all {count} groups: they differ by no more than chance ({p}), so their ranking means little."
  alike_some: "That one figure serves for the {count} groups that can be compared: they differ by no more than chance ({p}), so their ranking means little."
  no_clear: nothing clear
  left_out:
    absent: {one: "{groups} is left out, since its model gives no figure for {label}.", other: "{groups} are left out, since their models give no figure for {label}."}
    unlike: {one: "{groups} is left out, since its report measures the effect of {label} in another way, as the table shows.", other: "{groups} are left out, since their reports measure the effect of {label} in another way, as the table shows."}
  incomparable: "The groups have no one measure of {label} in common, so the table gives each its own."
  ranked: "The difference in {response} that goes with each change, with its {level} interval."
  not_in_model: not in its model
  shifted: "whole period; its slope changed"
  unheld: doesn't hold up in its report
  miss: Typical miss
  expected: "Expected {total}"
  attention: Needing attention
  doubtful: "<b>Needing attention:</b> {groups}."
  none_doubtful: None has a failed check that changes its answer.
  alarms: "Its figures are less sure than they look, since it fails on {checks}."
  concerns:
    void: A predictor may be calculated from the outcome.
    unfit: It predicts worse than the plain average.
    departed: Its held-out rows depart from the model.
    beaten: On past periods, simply repeating an earlier value did better.
    scattered: Its outcomes stray from its predictions more than their intervals allow.
    shifted: "The slope of {labels} changed over time."
