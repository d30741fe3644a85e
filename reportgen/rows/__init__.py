"""Which rows are fitted, in what order, and the one way to pass over them."""
