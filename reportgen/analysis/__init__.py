"""The stages from a config to an `Analysis`: fit, diagnose, select, answer, predict, compare."""
