"""Capitals and typos."""
