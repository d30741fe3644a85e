"""A whole run: rendering each format, and replacing the files only once all are ready."""
