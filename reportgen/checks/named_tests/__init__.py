"""The named tests, as R computes them, from sums that add up over blocks."""
