"""Sentences that more than one section or page uses."""
