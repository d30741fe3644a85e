"""The fitted model, and what follows from it: intervals, tests, effects and predictions."""
