data:
  all_used: "All {total} read were used."
  some_used: "Of the {total} read, {used} were used. Every model is fitted on those same rows."
  read:
    text: "The data was read from {file} as {encoding} text, separated by {delimiter}, with its header on line {line}."
    workbook: "The data was read from the sheet {sheet} of {file}, with its header in row {line}."
    typed: "The data was read from {file}."
    delimiters: {",": commas, ";": semicolons, "\t": tabs, " ": spaces, "|": bars}
    subheader_rows: "Skipped below the header, as units or a second header: {rows}."
    note_rows: "Skipped as notes, comments or a repeated header: {rows}."
    hidden_rows: "Hidden or filtered out in the sheet, and read like the others: {rows}."
    decimal_comma: Numbers have decimal commas.
    day_first: Dates give the day first.
    month_first: Dates give the month first.
    date_format: "Dates are in the format {format}."
    missing_codes: "Cells with {codes} count as missing."
    missing_like: {one: "In {label=labels}, the level {levels} is kept as a real category, not as a missing value.", other: "In {label=labels}, the levels {levels} are kept as real categories, not as missing values."}
  accounting:
    caption: From the rows read to the rows used.
    step: Step
    count: Rows
    which: Which
    read: Read
    used: Used
    totals_row: A totals row
    where: Outside the filter
    exclude: Excluded by name
    holdout: Held out
    missing: With a missing value
    zero_weight: With zero weight
  summary:
    caption: "The numeric and date columns, over the rows used."
    sampled: "Quartiles are approximate, from a fixed sample of {rows}."
    column: Column
    type: Type
    min: Min
    q1: Q1
    median: Median
    mean: Mean
    q3: Q3
    max: Max
    sd: SD
    missing: Missing
    types: {number: number, date: date, category: category}
  categories:
    caption: "The categories, over the rows used."
    levels: Levels
    commonest: Commonest levels (rows)
  correlations:
    caption: "Correlations. One between two predictors is in bold if it is beyond ±{limit}."
    caption_plain: Correlations.
    cut: "These are {shown} of the {total} numeric columns; the results file has them all."
