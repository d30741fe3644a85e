"""An `Analysis` as sections of plain blocks. Nothing here computes or judges."""
