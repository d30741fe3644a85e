cautions:
  missing_outcomes: "{share:percent} of the rows lack {response}, and not at random: the share runs from {low:percent} to {high:percent} with {labels}. The estimates describe only the rows that have it, and may be biased."
  copy_of_response: "{labels} alone gives {share:percent} of the variation in {response}, so it may be calculated from it. If so, take it out: the fit and the other effects mean nothing while it is in."
  worse_than_mean: "On new rows the model predicts {response} worse than its plain average does: its error is {ratio:fixed} times as large."
questions.relationship:
  unsupported: "None that holds up. The model fits more closely than chance would allow, {test}, but that test rests on assumptions that these rows don't meet, and no predictor's effect survives the sturdier fits."
  hidden: "Yes, though the model as it is written misses it: {test}. A sturdier fit finds it."
