"""The n-gram model: finding and reading it here, then `smoothing`, `writing` and `building`."""
