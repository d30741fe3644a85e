"""Charts as plain values, and drawing them."""
