"""Unattended runs: expectations of the data, groups, history, gates and delivery."""
