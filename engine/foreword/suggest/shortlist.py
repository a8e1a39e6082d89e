"""A second look at the likeliest words, one by one.

The blend gives all the words of an opinion the same weight. So it cannot tell that a word which
several sources name is likelier than their sum, or that one used a moment ago is less so.
"""

import numpy as np

from foreword.arrays import Floats, Ids, total_of
from foreword.suggest.bands import band
from foreword.suggest.blend import row_scales
from foreword.suggest.distribution import Survey
from foreword.suggest.lexicon import Lexicon

LENGTH = 12
HOPELESS = 0.01
"""Next to the best word."""
LOOK_BACK = 60
FLOOR = 1e-5


def shortlist(lexicon: Lexicon, scores: Floats) -> tuple[Ids, Floats]:
    """The likeliest words, and their probabilities among all words."""
    scores = scores.copy()
    scores[lexicon.non_words] = 0
    words = band(scores, HOPELESS)[:LENGTH]
    return words, scores.take(words) / total_of(scores)


def word_features(lexicon: Lexicon, words: Ids, probabilities: Floats, survey: Survey) -> Floats:
    """For each word: its chance by every source and row, and how lately it was used."""
    window, baseline, evidence = survey.window, survey.baseline, survey.evidence
    seats = np.zeros(len(lexicon), np.uint8)
    seats[words] = columns = np.arange(1, len(words) + 1, dtype=np.uint8)
    votes = []
    for ids, rows, _ in evidence.opinions:
        seated = seats.take(ids)
        found = (seated > 0).nonzero()[0]
        votes.append(np.dot(rows.take(found, axis=1), seated.take(found)[:, None] == columns))
    used = window.last(LOOK_BACK)[::-1] == words[:, None]
    lately = (used / np.arange(1, used.shape[1] + 1)).max(axis=1, initial=0.5 / LOOK_BACK)
    general = probabilities, baseline.probabilities.take(words), lexicon.frequencies.take(words)
    chances = np.vstack((*general, lately, np.vstack(votes) * row_scales(evidence)[:, None]))
    features: Floats = np.log(chances.T + FLOOR, dtype=np.float32)
    return features
