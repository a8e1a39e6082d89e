"""From a context to ranked words and phrases: sources, blend, filters and casing."""
