checks.zeros:
  name: Zeros
  title: Zeros
  assumption: a count of zero comes about in the same way as any other, and so is as common as the model expects.
  nothing_found: Zeros are about as common as the model expects.
  clauses:
    many: there are more zeros than the model expects
    few: there are fewer zeros than the model expects
    none: there are no zeros, though the model expects some
  size: "{recorded:share} of the rows, against {expected:share}"
  limit: "{limit:level} of the rows"
  details:
    nothing_found: "They are {recorded:share} of the rows, against {expected:share} expected."
  not_assessed:
    not_counts: The response is not a whole number, so the family says nothing of its zeros.
    small_levels: The absorbed levels have so few rows each that their effects fit the zeros, whatever their cause.
  meaning: The effects on the mean still hold, but the chance of any one count, zero above all, is off.
  meaning_many: Some rows may have had no chance of a count at all. The effects on the mean still hold, but they mix who takes part with how much. A yes/no model of whether the count is above zero tells the two apart.
  meaning_none: Rows may be recorded only once something has happened. The model then describes only those rows, and a model of the count less one may fit better.

summary.consequence.zeros: Its averages hold, but its intervals for single counts are only rough.

methods.table.zeros:
  evidence: "Recorded against expected zeros, and a likelihood ratio that tells extra zeros from extra spread; p < {alpha}."
  size: "The gap, {max_gap:level} of the rows."

figures.counts:
  caption: "How often each count was recorded (bars) and how often the model expects it (line). The first bar is zero."
  alt: The recorded and the expected share of rows with each count
  x: Count
  y: Share of rows (%)
