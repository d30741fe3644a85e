"""From cells to typed, accounted and ordered rows, and from formulas to design blocks."""
