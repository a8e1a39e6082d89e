"""A bounded cache for functions of short strings, as fast as a dictionary lookup."""

from collections.abc import Callable
from typing import TypeVar

Value = TypeVar("Value")

_LONGEST_KEPT = 64


class Memo(dict[str, Value]):
    """Unlike `lru_cache`, it bounds bytes as well as entries: a long key is never kept."""

    def __init__(self, function: Callable[[str], Value], most: int = 8000) -> None:
        self._function, self._most = function, most

    def __missing__(self, text: str) -> Value:
        value = self._function(text)
        if len(text) <= _LONGEST_KEPT:
            if len(self) >= self._most:
                self.clear()
            self[text] = value
        return value
