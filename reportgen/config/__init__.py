"""The config's schema, and loading it with line numbers."""
