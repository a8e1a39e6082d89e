"""The text around the cursor as a source. Nearer words count for more."""

from math import log1p

import numpy as np

from foreword.arrays import Floats, Ids
from foreword.suggest.distribution import Baseline, Evidence, opinion_of, weigh_followers
from foreword.suggest.window import TOKENS_AFTER, TOKENS_BEFORE, Window

LONGEST_CONTEXT = 3


def _fading(half_life: float, floor: float) -> Floats:
    distances = np.abs(np.arange(-TOKENS_BEFORE, TOKENS_AFTER))
    return (floor + 0.5 ** (distances / half_life)).astype(np.float32)


TOPIC = _fading(half_life=300, floor=0.03)
LAST_SENTENCES = _fading(half_life=30, floor=1e-4)
# A word is seldom repeated at once, however much it is on the writer's mind.
LAST_TOKENS = np.array([0.4, 0.05, 0.01], np.float32)


def consult_document(window: Window, baseline: Baseline) -> Evidence:
    ids, cursor = window.ids, window.cursor
    span = slice(TOKENS_BEFORE - cursor, TOKENS_BEFORE - cursor + len(ids))
    weights, lift = TOPIC[span], baseline.lift.take(ids)
    words = opinion_of(ids, weights, weights * lift, LAST_SENTENCES[span] * lift)
    # After the totals are taken, or in a short text the scaling would undo it.
    last = min(cursor, len(LAST_TOKENS))
    words.rows[:, cursor - last : cursor] *= LAST_TOKENS[len(LAST_TOKENS) - last :]
    evidence = Evidence([log1p(len(ids))], [words])
    for places in _echoes(window):
        followers = ids[places]
        features, opinion = weigh_followers(followers, weights[places], baseline)
        repeats = np.count_nonzero(followers == followers[-1]) if len(places) else 0
        evidence.features.extend((*features, log1p(repeats)))
        evidence.opinions.append(opinion)
    return evidence


def _echoes(window: Window) -> list[Ids]:
    """The places after the same one, two and three tokens, and after the same token but one."""
    ids, cursor = window.ids, window.cursor

    def after_same(back: int) -> Ids:
        places: Ids = (ids[:-back] == ids[max(0, cursor - back)]).nonzero()[0] + back
        return places[places != cursor] if cursor < len(ids) else places

    echoes = [after_same(1)]
    for back in range(2, LONGEST_CONTEXT + 1):
        places = echoes[-1]
        if len(places):
            places = places[places >= back]
            places = places[ids[places - back] == ids[max(0, cursor - back)]]
        echoes.append(places)
    return [*echoes, after_same(2)]
