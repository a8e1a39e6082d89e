"""How to make a longer word from a known one."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from foreword.arrays import Flags, Ids
from foreword.suggest.request import Request

Fits: TypeAlias = Callable[[Ids], Flags]


class Derivation(NamedTuple):
    request: Request
    """Asks for the known word."""
    fits: Fits
    """Which of the candidates can stand there."""
    head: str = ""
    ending: str = ""
    share: float = 1
    """The chance that the writer means such a word at all."""

    def spell(self, word: str) -> str:
        return self.head + word + self.ending
