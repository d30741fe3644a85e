"""Rows in blocks, and running pure functions over them on this machine or a cluster."""
