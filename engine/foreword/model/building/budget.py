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
"""For each line of a count list, by order. It allows for new words and shorter n-grams."""
LIST_ROW_BYTES = 260
"""For each n-gram that is listed or derived, charged once all lists are read."""
PRUNED_TOKEN_BYTES = 130
UNPRUNED_TOKEN_BYTES = 330

_MOST_WORKERS = 3  # The main process could not keep up with more.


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
        """How many processes can read text in half of the memory that is left."""
        cores = os.cpu_count() or 1
        return min(cores, _MOST_WORKERS, self._left // 2 // _WORKER) if cores > 1 else 0

    def room(self, size: int, least: int) -> int:
        """How many items of that size fit in what is left. Raises if it is under `least`."""
        if self._left // size < least:
            raise self._exceeded()
        return self._left // size

    def _exceeded(self) -> ForewordError:
        return ForewordError(
            f"The input needs more than {self._memory // MEGABYTE:,} MB of memory. "
            "Raise --memory, or take less of the input with --sample, --vocabulary or --order."
        )
