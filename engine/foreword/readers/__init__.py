"""Reads a writer's own words out of mail, documents and repositories.

`sources.py` finds what there is to read, and `reader.py` reads it. They import lxml and `email`,
so nothing on the way to a first suggestion may import them.
"""
