index:
  title: "{title}: by {column}"
  kind: Index of reports
  written: {one: "1 report was written", other: "{count} reports were written"}
  summary: "{written}, one for each {column}."
  failed: {one: "<b>1 group has no report.</b>", other: "<b>{count} groups have no report.</b>"}
  failing: {one: "In 1, the selected model fails a check.", other: "In {count}, the selected model fails a check."}
  none_failing: No selected model fails a check.
  drifting: "Drift since the last run: {groups}."
  summary_some: "{written}."
  none_written: No report was written.
  vanished: It had rows in the previous run, and has none now.
  drifts: Drift since the last run
  moves: Moved beyond noise
  failures: Groups without a report
  reason: Reason
  blank: (blank)
  against: "{label} (against {levels})"
  verdicts: Fit and verdicts
  verdicts_caption: "Each group's selected model. Its name links to its report."
  rows: Rows
  effects: Effects
  effects_caption: "Coefficients of {model} in each group, with {level} intervals."
  common: "Groups select different models, so effects are compared in the one that most select."
  figure: "The same coefficients. Where two groups' intervals are far apart, their effects differ."
  figure_some: "Only some groups are named on the axis; the table has them all."
  alt: "The coefficient of {term} in each group"
