"""A weighted sum of the sources' components. It knows no source by name."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeAlias

import numpy as np

from foreword.arrays import Floats
from foreword.suggest.distribution import Distribution, SourceOutput

Weigher: TypeAlias = Callable[[Mapping[str, float]], Mapping[str, float]]
"""From named features to the mixing weight of each named row."""


def blend(prior: Distribution, new: Sequence[SourceOutput], weigh: Weigher | None) -> Distribution:
    """Mixes the new outputs with those behind the prior. Without `weigh`, all rows count alike."""
    outputs = [*prior.outputs, *new]
    weights = weigh(features_of(outputs)) if weigh else None
    scores = np.zeros(len(prior.lexicon), np.float32)
    total = _add(scores, [each for each in outputs if not each.background], weights)
    if background := [each for each in outputs if each.background]:
        unsupported = scores == 0
        total += _add(scores, background, weights)
        if len(background) < len(outputs):
            scores[unsupported] = 0
    if total != 1:
        scores *= 1 / total
    return Distribution(prior.lexicon, prior.window, outputs, scores, prior)


def features_of(outputs: Iterable[SourceOutput]) -> dict[str, float]:
    features: dict[str, float] = {}
    for output in outputs:
        features |= output.features
    return features


def _add(scores: Floats, outputs: list[SourceOutput], weights: Mapping[str, float] | None) -> float:
    """Returns the sum of the weights of the rows that are not empty."""
    total = 0.0
    for output in outputs:
        for names, ids, rows, totals in output.components:
            shares = []
            for name, row_total in zip(names, totals, strict=True):
                weight = row_total and (weights.get(name, 0.0) if weights else 1.0)
                shares.append(weight and weight / row_total)
                total += weight
            mixed = rows[0] * shares[0] if len(rows) == 1 else np.dot(np.array(shares, "f"), rows)
            if ids is None:
                scores[: len(mixed)] += mixed
            else:
                np.add.at(scores, ids, mixed)
    return total
