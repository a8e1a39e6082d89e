"""The tokens that the network sees, in two caches, so that one can answer while one is rebuilt."""

from functools import partial
from typing import NamedTuple

from onnxruntime import InferenceSession, RunOptions

from foreword.arrays import Floats
from foreword.neural.architecture import Architecture
from foreword.neural.runtime.cache import Cache

CAPACITY = 1024
STRIDE = 384
"""Tokens that a full window drops at once."""
QUICK = 16
"""The most tokens read at a time, and so the most that an answer waits for."""
OVERLAP = 6
"""Tokens that must agree for a cache to be taken as holding the same passage."""
WORD_ROOM = 16
"""For the tokens of the word itself, and of a guess at what follows."""


class Answer(NamedTuple):
    probabilities: Floats
    exact: bool
    """False while the window is being rebuilt: the network then saw another stretch of the text."""


class TokenWindow:
    def __init__(self, session: InferenceSession, shape: Architecture) -> None:
        self._opening = shape.bos_token_id
        self._new_cache = partial(Cache, session, shape, CAPACITY + WORD_ROOM)
        self._caches = [self._new_cache(), self._new_cache()]

    def visible(self, tokens: list[int]) -> list[int]:
        """What fits of these tokens. Its left edge stays put while more are added."""
        excess = max(0, len(tokens) + 1 - CAPACITY)
        return [self._opening, *tokens[-(-excess // STRIDE) * STRIDE :]]

    def answer(self, tokens: list[int]) -> Answer:
        """What follows the visible tokens, at the cost of a few tokens wherever they are."""
        main, spare = self._roles(tokens)
        if len(tokens) - main.shared(tokens) <= QUICK:
            return Answer(main.read(tokens), exact=True)
        stand_in = _continuation(spare, tokens) or [self._opening, *tokens[-QUICK:]]
        return Answer(spare.read(stand_in), exact=False)

    def catch_up(self, tokens: list[int], options: RunOptions) -> Answer | None:
        """Reads a little more of the visible tokens, and answers once it is through."""
        main, spare = self._roles(tokens)
        reach = main.shared(tokens) + QUICK
        probabilities = main.read(tokens[:reach], options)
        if reach < len(tokens):
            return None
        if len(spare.tokens) > STRIDE:
            self._caches = [main, self._new_cache()]  # A cache takes memory only as it fills.
        return Answer(probabilities, exact=True)

    def _roles(self, tokens: list[int]) -> list[Cache]:
        """First the cache to complete. One that can stand in meanwhile is not overwritten."""

        def fitness(cache: Cache) -> tuple[bool, bool, int]:
            shared = cache.shared(tokens)
            ready = len(tokens) - shared <= QUICK
            return ready, ready or _continuation(cache, tokens) is None, shared

        return sorted(self._caches, key=fitness, reverse=True)


def _continuation(cache: Cache, tokens: list[int]) -> list[int] | None:
    """The cache's own run, brought to the same end as `tokens`, if it holds their last few."""
    held = cache.tokens
    ends = {tuple(held[end - OVERLAP : end]): end for end in range(OVERLAP, len(held) + 1)}
    for joint in range(len(tokens), max(OVERLAP, len(tokens) - QUICK) - 1, -1):
        if end := ends.get(tuple(tokens[joint - OVERLAP : joint])):
            run = held[:end] + tokens[joint:]
            return run if len(run) <= CAPACITY + WORD_ROOM else None
    return None
