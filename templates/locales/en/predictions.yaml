predictions:
  intro: "Predictions of {response} from {name}. The narrower interval is for the average of many such rows, the wider one for a single outcome."
  intro_median: "Predictions of {response} from {name}. The model is fitted to a transform of it, so a prediction is a median, and the narrower interval is for that median. The wider one is for a single outcome."
  smearing: The mean beside it is the smearing estimate.
  file: "The report shows the first {shown} of {total}; the predictions file has them all."
  caption: "Predictions, with {level} intervals."
  others: "What the other candidates predict, with {level} intervals."
  row: Row
  inputs: Inputs
  fit: Predicted
  mean: Mean
  conf: For the average
  conf_median: For the median
  conf_either: For the average or median
  pred: For one outcome
  recorded: Recorded
  error: Error
  remarks: Remarks
  outside: outside its interval
  flags:
    extrapolation: "{label} is outside the fitted range, {range}"
    out_of_range: "{label} out of range"
    unusual_combination: an unusual combination of values
    missing: "{label} is missing"
    unreadable: "{label} can't be read"
    unseen_level: "{label} has a level that the model has not seen"
    suggestion: "{text}; perhaps {level}"
    not_estimable: breaks a relation that held in every fitted row
    undefined: a transform is undefined here
    no_weight: "needs {label} for the wider interval"
  holdout:
    title: The rows held out
    intro: "The model was fitted without {rows}, and then predicted them."
    unlisted: The holdout file lists them.
    caption: "The held-out rows: expected against recorded."
  score:
    title: Expected against recorded
    of_medians: Those predictions are medians, which don't add up to the expected total, a sum of means.
    errors: "Over {rows} with a recorded outcome, predictions missed by {rmse} (root mean square) and by {mae} on average. Recorded minus predicted averages {bias}."
    coverage: "The {level} intervals held {inside} of {total} outcomes ({coverage})."
    too_few: "That is too few to be chance ({p}): the model does not describe these rows."
    as_expected: That is in line with what they promise.
    exceptions: "The outcomes outside their intervals, the farthest first."
    worst: "These are the farthest {shown} of {total}."
