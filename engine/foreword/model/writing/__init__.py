"""A model's counts in memory, and writing them as a store or as a packed file."""
