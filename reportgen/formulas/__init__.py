"""Formulas and filters: parsed into trees of known operations, so that neither can run code."""
