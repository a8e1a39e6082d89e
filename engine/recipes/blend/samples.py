"""Types a situation token by token, and notes what each source said of the token that came."""

import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from foreword.arrays import Floats
from foreword.model.building.counting import count_tokens
from foreword.model.bundled import open_model
from foreword.model.store import Model
from foreword.model.writing.writer import write_model
from foreword.profile.profile import Profile
from foreword.settings import Settings
from foreword.suggest.blend import blend, row_scales
from foreword.suggest.distribution import Survey
from foreword.suggest.estimator import Forecaster
from foreword.suggest.lexicon import Lexicon
from foreword.suggest.shortlist import LENGTH, shortlist, word_features
from foreword.text.context import Place
from foreword.text.tokens import START, UNKNOWN, is_word, occurrences
from recipes.blend.situations import Situation, Tokens

PASSAGE = 60
ONE = np.ones(1, np.float32)


class Samples(NamedTuple):
    """One row for each token typed. A gate weighs every column but the first."""

    features: Floats
    chances: Floats
    """Of the token that came."""
    word_shares: Floats
    """The chance of any word, as against punctuation."""
    masses: Floats
    """The chance of any token: at most one, and zero where the row was empty."""
    is_word: Floats

    @classmethod
    def joined(cls, parts: "list[Samples]") -> "Samples":
        return cls(*(np.concatenate(columns) for columns in zip(*parts, strict=True)))


Row: TypeAlias = tuple[ArrayLike, Floats, Floats, Floats, bool]
Observer: TypeAlias = Callable[[Lexicon, Survey, int], Iterator[Row]]
"""Gives the row, if any, for a place and the id of the token that came there."""


def sample(observe: Observer, situation: Situation) -> Samples:
    with tempfile.TemporaryDirectory() as folder:
        if situation.corpus:
            write_model(Path(folder) / "model", [count_tokens([situation.corpus])])
        model = open_model(f"{folder}/model" if situation.corpus else "")
        rows = zip(*_typed(observe, situation, model), strict=True)
        return Samples(*(np.array(column, np.float32) for column in rows))


def observe_sources(lexicon: Lexicon, survey: Survey, word: int) -> Iterator[Row]:
    """The columns are the model, and then each row of each opinion."""
    model, opinions = survey.baseline.probabilities, survey.evidence.opinions
    wordy = np.ones(len(lexicon), np.float32)
    wordy[lexicon.non_words] = 0
    scales = np.append(ONE, row_scales(survey.evidence))
    chances = [model[word : word + 1], *(rows[:, ids == word].sum(1) for ids, rows, _ in opinions)]
    word_shares = [model[np.newaxis] @ wordy, *(rows @ wordy[ids] for ids, rows, _ in opinions)]
    masses = [ONE, *(rows.sum(1) for _, rows, _ in opinions)]
    first, second, third = (np.concatenate(t) * scales for t in (chances, word_shares, masses))
    yield survey.evidence.features, first, second, third, bool(wordy[word])


def observe_shortlist(lexicon: Lexicon, survey: Survey, word: int) -> Iterator[Row]:
    """The columns are all other words together, and then each word of the shortlist."""
    if is_word(lexicon.words[word]):
        words, probabilities = shortlist(lexicon, blend(survey.baseline, survey.evidence)[0])
        features = word_features(lexicon, words, probabilities, survey)
        empty = LENGTH - len(words)
        masses = np.pad(probabilities, (1, empty))
        masses[0] = max(1 - masses.sum(), 1e-6)
        came = np.pad(words == word, (1, empty))
        came[0] = not came.any()
        yield np.pad(features, ((0, empty), (0, 0)), "edge"), masses * came, masses, masses, True


def _typed(observe: Observer, situation: Situation, model: Model) -> Iterator[Row]:
    profile, settings = Profile(None), Settings(order=situation.order)
    for document in situation.history:
        profile.record(Counter(occurrences(document)))
    forecaster = Forecaster(model, profile)
    for document in situation.documents:
        typed = zip(_places(document), occurrences(document), strict=True)
        for (place, token), occurrence in typed:
            word = forecaster.lexicon.ids_of([token]).item()
            yield from observe(forecaster.lexicon, forecaster.survey(place, settings), word)
            if situation.learning:
                profile.record({occurrence: 1})


def _places(document: Tokens) -> Iterator[tuple[Place, str]]:
    earlier: tuple[str, ...] = ()
    for at, token in enumerate(document):
        if token == START and at - len(earlier) > PASSAGE:
            earlier = tuple(document[:at])
        if token not in (START, UNKNOWN):
            recent = tuple(document[len(earlier) : at])
            yield Place(at, recent, earlier, (), "", "", heading=False, apostrophe=None), token
