"""The read-only n-gram store. Querying needs only these modules and `smoothing`."""
