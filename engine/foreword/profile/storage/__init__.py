"""The profile's files: an immutable store, a journal, and compaction of the two."""
