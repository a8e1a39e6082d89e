"""A bounded cache for functions of short strings, as fast as a dictionary lookup."""

from collections.abc import Callable
from typing import TypeVar

Value = TypeVar("Value")

_MOST_ENTRIES = 60_000
_LONGEST_KEPT = 64


class Memo(dict[str, Value]):
    """Unlike `lru_cache`, it bounds bytes as well as entries: a long key is never kept."""

    def __init__(self, function: Callable[[str], Value]) -> None:
        self._function = function

    def __missing__(self, text: str) -> Value:
        value = self._function(text)
        if len(text) <= _LONGEST_KEPT:
            if len(self) >= _MOST_ENTRIES:
                self.clear()
            self[text] = value
        return value
