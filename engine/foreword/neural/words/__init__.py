"""From the probabilities of tokens to those of words."""

from collections.abc import Mapping
from typing import TypeAlias

IrregularForms: TypeAlias = Mapping[str, tuple[str, float]]
"""For words that are written like "NASA" or "iPhone": that form, and its share of their uses."""
