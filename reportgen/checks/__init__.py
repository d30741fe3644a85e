"""The assumption checks, influential rows, and remedies. docs/verdicts.md gives the rules."""
