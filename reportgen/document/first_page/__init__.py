"""The first page: the answer, its key figures, its drivers, and how far to trust it."""
