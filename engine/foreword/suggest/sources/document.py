"""The text around the cursor as a source. Nearer words count for more."""

from math import log1p

import numpy as np

from foreword.arrays import Floats, Ids
from foreword.suggest.distribution import Distribution, SourceOutput
from foreword.suggest.request import Request
from foreword.suggest.sources.source import Followers, component_of
from foreword.suggest.window import TOKENS_AFTER, TOKENS_BEFORE, Window

CONTEXTS = [Followers(f"document.{kind}") for kind in ("2-gram", "3-gram", "4-gram", "skip-gram")]
LONGEST_CONTEXT = 3


def _fading(half_life: float, floor: float) -> Floats:
    distances = np.abs(np.arange(-TOKENS_BEFORE, TOKENS_AFTER))
    return (floor + 0.5 ** (distances / half_life)).astype(np.float32)


TOPIC = _fading(half_life=300, floor=0.03)
LAST_SENTENCES = _fading(half_life=30, floor=1e-4)
# A word is seldom repeated at once, however much it is on the writer's mind.
LAST_TOKENS = np.array([0.4, 0.05, 0.01], np.float32)


class DocumentSource:
    def predict(self, request: Request, prior: Distribution) -> SourceOutput:
        ids, cursor = prior.window.ids, prior.window.cursor
        span = slice(TOKENS_BEFORE - cursor, TOKENS_BEFORE - cursor + len(ids))
        weights, lift = TOPIC[span], prior.lift.take(ids)
        rows = {
            "document.words.counts": weights,
            "document.words.fitting": weights * lift,
            "document.words.recent": LAST_SENTENCES[span] * lift,
        }
        words = component_of(ids, rows)
        # Damp the last words after the totals are taken, or normalising would raise them again.
        last = min(cursor, len(LAST_TOKENS))
        words.rows[:, cursor - last : cursor] *= LAST_TOKENS[len(LAST_TOKENS) - last :]
        features, components = {"document.size": log1p(len(ids))}, [words]
        for kind, places in zip(CONTEXTS, _after_same_context(prior.window), strict=True):
            if len(places):
                followers = ids[places]
                described, component = kind.describe(followers, weights[places], prior)
                repeats = log1p(np.count_nonzero(followers == followers[-1]))
                features |= described | {f"{kind.name}.repeats": repeats}
                components.append(component)
        return SourceOutput(features, components, label=lambda _: "document")


def _after_same_context(window: Window) -> list[Ids]:
    """The places after the same one, two and three tokens, and after the same token but one."""
    ids, cursor = window.ids, window.cursor

    def after_same(back: int) -> Ids:
        places: Ids = (ids[:-back] == ids[max(0, cursor - back)]).nonzero()[0] + back
        return places[places != cursor] if cursor < len(ids) else places

    found = [after_same(1)]
    for back in range(2, LONGEST_CONTEXT + 1):
        places = found[-1]
        if len(places):
            places = places[places >= back]
            places = places[ids[places - back] == ids[max(0, cursor - back)]]
        found.append(places)
    return [*found, after_same(2)]
