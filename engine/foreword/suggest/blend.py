"""A weighted sum of the sources' opinions. A small network sets the weights for each place."""

from collections.abc import Sequence

import numpy as np

from foreword.arrays import Floats
from foreword.suggest.distribution import Baseline, Evidence
from foreword.suggest.mlp import fitted_gate


def pool(evidence: Sequence[Evidence]) -> Evidence:
    features = [feature for source in evidence for feature in source.features]
    return Evidence(features, [opinion for source in evidence for opinion in source.opinions])


def row_scales(evidence: Evidence) -> Floats:
    """What makes each row sum to one. An empty row stays empty."""
    totals = [total for opinion in evidence.opinions for total in opinion.totals]
    return np.array([total and 1 / total for total in totals], np.float32)


def blend(baseline: Baseline, evidence: Evidence) -> tuple[Floats, float]:
    """Scores by lexicon id, in proportion to the probabilities, and their sum.

    The model's probabilities are taken as they are, and each row is weighed against them.
    """
    weights = fitted_gate("blend").weights(np.array(evidence.features, np.float32))
    scales = row_scales(evidence)
    shares = weights * scales
    scores = baseline.probabilities.copy()
    at = 0
    for ids, rows, _ in evidence.opinions:
        if len(ids):
            np.add.at(scores, ids, np.dot(shares[at : at + len(rows)], rows))
        at += len(rows)
    return scores, 1 + float(np.dot(weights, scales > 0))
