"""The report's sections, and their larger parts. A section's `blocks` gives what it shows."""
