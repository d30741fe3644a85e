"""From an `Analysis` to documents. Nothing here computes a statistic."""
