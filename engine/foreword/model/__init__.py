"""The read-only n-gram store: its format, building it, and smoothing."""
