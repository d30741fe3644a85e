lang: en
space: " "
list: {comma: ", ", and: " and ", or: " or ", clauses: ", and ", semicolon: "; ", more: "{count} more"}
rows: {one: "{count} row", other: "{count} rows"}
numerals: {2: two, 3: three, 4: four, 5: five, 6: six, 7: seven, 8: eight, 9: nine}
named_rows: {one: "row {rows}", other: "rows {rows}"}
span: "{low} to {high}"
interval: "{level} interval {low} to {high}"
with_unit: "{label} ({unit})"
with_value: "{label} {value}"
with_note: "{text} ({note})"
level: "{label}: {level}"
days: {one: "{value} day", other: "{value} days"}
points: "{value} percentage points"
model_name: "<i>{name}</i>"
intercept: Intercept
degree: "{label}, degree {degree}"
blank: blank

report:
  title: "Regression analysis of {response}"
  kind: Regression report
  by: "Prepared by {author}"
  date: "{day} {month} {year}"
  month: "{month} {year}"
  quarter: "Q{quarter} {year}"
  year: "{year}"
  months: January February March April May June July August September October November December
  source: "{rows} from {file}"
  sources: {frame: a DataFrame, sql: a database query, files: "{count} files"}
  group: "{title}: {column} {value}"
  group_after_mark: "{title} ({column}: {value})"
  id: "Report {id}"
  contents: Contents
  page: "Page {page} of {pages}"
  table: "Table {number}."
  figure: "Figure {number}."
  logo: Logo
  note: Note
  cut_short: "The first {shown} of {total} are shown; the results file has them all."

sections:
  summary: Summary
  questions: Seven questions
  data: The data
  comparison: Model comparison
  models: The models in detail
  model: The model in detail
  assumptions: Assumptions
  predictions: Predictions
  changes: Since the last run
  methods: Methods and provenance
  sign_off: Sign-off

status: {pass: Pass, unproven: "Pass, but unsure", warn: Warning, fail: Fail, not_assessed: Not assessed, waived: waived, unsure: but unsure, allowed: allowed for}

email:
  failed: "Failed: {title}"
  gate: "Needs attention: {title}"
  gates: "This run needs attention: {gates}."
  check: "the check “{check}” failed"
  drift: the results drifted
  in_group: "{what} for {group}"
  failure: "The run failed, and the last good report was left in place."
  not_attached: "The reports are too large to attach; they are in the output folder."

workbook:
  about: Summary
  low: "{header}, low"
  high: "{header}, high"
