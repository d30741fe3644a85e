"""The records of an analysis: numbers, reason codes and chart coordinates, with no prose."""
