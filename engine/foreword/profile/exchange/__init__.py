"""Profiles on their way to other machines: the export format, and syncing."""
