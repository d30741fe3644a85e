"""A whole config: its schema, loading it, and its mistakes."""
