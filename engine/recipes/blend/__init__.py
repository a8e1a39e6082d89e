"""Fits the network that weighs the sources. Run it as `python -m recipes.blend`."""
