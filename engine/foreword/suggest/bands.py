"""Finds the highest of many scores without sorting them all."""

from collections.abc import Iterator

from foreword.arrays import Floats, Ids

SORTED_AT_ONCE, BANDS, BATCH = 100, (1 / 30, 1e-3, 1e-6, 0), 8


def band(scores: Floats, share: float) -> Ids:
    """The places of the scores above that share of the highest, best first."""
    places = (scores > (share and share * scores.item(scores.argmax()))).nonzero()[0]
    return places.take((-scores.take(places)).argsort(kind="stable"))


def best_first(scores: Floats) -> Iterator[Ids]:
    """Batches of the places with any score. A lower band is sorted only if the reader wants it."""
    done = 0
    for share in BANDS if len(scores) > SORTED_AT_ONCE else (0,):
        places = band(scores, share)
        for start in range(done, len(places), BATCH):
            yield places[start : start + BATCH]
        done = len(places)
