"""Keeps the models from volunteering hurtful words. The lists are in `data/tact`."""
