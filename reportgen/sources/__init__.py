"""One module per kind of source. Each finds its header and yields cells in pieces."""
