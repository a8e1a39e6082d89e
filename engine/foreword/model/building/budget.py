"""Shares out a build's memory, and refuses early what cannot fit."""

import os

from foreword.errors import ForewordError

MEGABYTE = 1 << 20
DEFAULT_MEMORY = 2048 * MEGABYTE
LEAST_MEMORY = 256 * MEGABYTE

# Peak bytes, measured and rounded up.
_PROGRAM = 140 * MEGABYTE
TOKEN_BYTES = 4
WORD_BYTES = 700
LISTED_GRAM_BYTES = 250
_PLACE_BYTES = 400
_WORKER = 150 * MEGABYTE

_FEWEST_PLACES = 1 << 16


class Budget:
    def __init__(self, memory: int) -> None:
        self._memory = memory
        self._left = memory - _PROGRAM

    def spend(self, size: int) -> None:
        """Accounts for what stays in memory until the build ends."""
        self._left -= size
        if self._left < _FEWEST_PLACES * _PLACE_BYTES:
            raise ForewordError(
                f"The input needs more than {self._memory // MEGABYTE:,} MB of memory. "
                "Raise --memory, or take less of it with --sample or --order."
            )

    def workers(self) -> int:
        """How many processes can tokenise in half of the memory."""
        return min(os.cpu_count() or 1, self._left // 2 // _WORKER)

    def places(self) -> int:
        """How many of the text's tokens can be counted at once."""
        return self._left // _PLACE_BYTES
