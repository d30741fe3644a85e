"""One module for each section of the report. Its `blocks` gives what the section shows."""
