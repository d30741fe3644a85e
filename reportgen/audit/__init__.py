"""Provenance, verification and independent replication."""
