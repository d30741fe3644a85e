search:
  found:
    one: "A search found this model from the one column that it was offered. Its stated miss and its claims allow for that."
    other: "A search found this model among {count} columns. Its stated miss and its claims allow for that."
  nothing:
    one: "A search found that the one column which it was offered adds no more than luck would."
    other: "A search among {count} columns found none that adds more than luck would."
  survives: "The model as written lacks some curves or interactions, but this answer survives when they are added."
  not_mended: "Even with them, some of the pattern is missed."
  formula: "The search found {formula}. Pasted into a config, that gives the same fit."
  how:
    one: "It tried one column in several forms, on {rows}."
    other: "It tried {count} columns, with their curves, thresholds and interactions, on {rows}."
  sampled: "The formula was then fitted to all rows."
  repeated:
    rows: "The whole search was then repeated {folds} times, each without a different part of the rows."
    times: "The whole search was then repeated {folds} times, each without a different stretch of time."
    clusters: "The whole search was then repeated {folds} times, each without different clusters."
  error: "Its root mean square error on rows that it had not seen is {error}. Taking the formula as given would suggest {naive}."
  scale: "Of those {folds} searches, {kept} also chose {response} as the response."
  of: "{kept} of {folds}"
  unkept:
    never: "Never kept: {labels}."
    sometimes: "Left out, but kept in some repeats: {labels}."
    constant: "Not tried, for having one value: {labels}."
    undefined: "Not tried, for being undefined in some rows: {labels}."
    levels: "Not tried, for having too many levels: {labels}."
  bounded: "A prediction holds the columns in bounded() near their fitted range."
  filled: "A blank in the columns in filled() takes the median, or is a level of its own."
  table:
    caption: "The terms that the search added to {name}, and how often its repeats kept them."
    term: Term
    kept: Repeats that kept it
    note: "A term counts as kept if one of the same columns was, in any form. One that was seldom kept may be luck, or stand in for another."

remedies.kinds.mended: use the mended model, which has the curves and interactions that the data call for

functions.blank:
  label: "{label} is blank"
  levels: {"no": "no", "yes": "yes"}
