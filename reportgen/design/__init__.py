"""From formulas to the columns of a design matrix."""
