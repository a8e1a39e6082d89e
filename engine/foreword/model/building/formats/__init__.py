"""Reads inputs that are already counted: count lists, ARPA files and built models."""
