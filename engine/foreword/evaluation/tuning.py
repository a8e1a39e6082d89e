"""Finds the settings that give the lowest perplexity on some held-out text."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from foreword.evaluation.perplexity import HeldOut, perplexity
from foreword.model.store import Model
from foreword.settings import Settings, Smoothing

PARAMETERS: dict[Smoothing, str] = {
    "katz": "discount",
    "stupid-backoff": "backoff_factor",
    "good-turing": "top_weight",
    "interpolated": "top_weight",
}
"""The field of Settings that each method depends on. The other methods have none."""
STEPS = 20


class Tuned(NamedTuple):
    settings: Settings
    before: float
    after: float
    """Perplexities."""


def tune(model: Model, text: HeldOut, settings: Settings) -> Tuned:
    """Sets the method's own parameter, and then the weight of the collocates."""
    cost = cache(lambda candidate: perplexity(model, text, candidate))
    best = settings
    if field := PARAMETERS.get(settings.smoothing):
        best = _best_value(best, field, range(1, STEPS), cost)
    best = _best_value(best, "collocates", range(STEPS // 2), cost)
    best = min(settings, best, key=cost)
    return Tuned(best, cost(settings), cost(best))


def _best_value(
    settings: Settings, field: str, steps: range, cost: Callable[[Settings], float]
) -> Settings:
    """Perplexity has one minimum along each parameter, so bisecting on its slope finds it."""
    candidates = [replace(settings, **{field: step / STEPS}) for step in steps]
    minimum = bisect_left(
        range(len(candidates) - 1),
        True,
        key=lambda at: cost(candidates[at]) <= cost(candidates[at + 1]),
    )
    return candidates[minimum]
