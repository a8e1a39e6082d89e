"""Patterns that need Unicode's classes, which only `regex` has."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from regex import Pattern


@cache
def compiled(pattern: str) -> "Pattern[str]":
    """On first use: `regex` is slow to import and to compile, and plain words never need it."""
    import regex

    return regex.compile(pattern)
