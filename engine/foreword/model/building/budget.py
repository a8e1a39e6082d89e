"""Shares out a build's memory, and refuses what cannot fit before it is used up."""

import os

from foreword.errors import ForewordError

MEGABYTE = 1 << 20
DEFAULT_MEMORY = 2048 * MEGABYTE
LEAST_MEMORY = 256 * MEGABYTE

# Peak bytes, measured and rounded up.
_PROGRAM = 80 * MEGABYTE
_WORKER = 150 * MEGABYTE
TOKEN_BYTES = 4
SURFACE_BYTES = 330
KEPT_WORD_BYTES = 700
GRAM_BYTES = 280
LIST_ENTRY_BYTES = {1: 550, 2: 280, 3: 300, 4: 470, 5: 640}
"""By order. A list's n-gram may bring its shorter ones with it, and a single word is always new."""
LIST_ROW_BYTES = 260
"""Once they are known: for each n-gram that is listed or worked out."""
PRUNED_PLACE_BYTES = 130
UNPRUNED_PLACE_BYTES = 330

_MOST_WORKERS = 3  # One process gathers their work, and could not keep up with more.


class MemoryBudget:
    def __init__(self, memory: int) -> None:
        self._memory = memory
        self._left = memory - _PROGRAM

    def spend(self, size: int) -> None:
        """Accounts for what stays in memory until the build ends."""
        self._left -= size
        if self._left < 0:
            raise self._exceeded()

    def workers(self) -> int:
        """How many processes can help to read text, in half of the memory."""
        cores = os.cpu_count() or 1
        return min(cores, _MOST_WORKERS, self._left // 2 // _WORKER) if cores > 1 else 0

    def room(self, size: int, least: int) -> int:
        """How many things of that size fit in what is left."""
        if self._left // size < least:
            raise self._exceeded()
        return self._left // size

    def _exceeded(self) -> ForewordError:
        return ForewordError(
            f"The input needs more than {self._memory // MEGABYTE:,} MB of memory. "
            "Raise --memory, or take less of the input with --sample, --vocabulary or --order."
        )
