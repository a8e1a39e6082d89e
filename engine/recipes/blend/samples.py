"""Types a situation token by token, and notes what each source said of the token that came."""

import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from foreword.arrays import Floats
from foreword.model.bundled import open_model
from foreword.model.counting import count_tokens
from foreword.model.store import Model
from foreword.model.writer import write_model
from foreword.profile.profile import Profile
from foreword.settings import Settings
from foreword.suggest.blend import row_scales
from foreword.suggest.forecast import Forecaster, Survey
from foreword.text.context import Place
from foreword.text.tokens import START, UNKNOWN, is_word, occurrences
from recipes.blend.situations import Situation, Tokens

PASSAGE = 60
ONE = np.ones(1, np.float32)


class Samples(NamedTuple):
    """One row for each token typed. The tables' columns are the model, then the opinions' rows."""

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


def sample(situation: Situation) -> Samples:
    with tempfile.TemporaryDirectory() as folder:
        if situation.corpus:
            write_model(Path(folder) / "model", [count_tokens([situation.corpus])])
        model = open_model(f"{folder}/model" if situation.corpus else "")
        rows = zip(*_typed(situation, model), strict=True)
        return Samples(*(np.array(column, np.float32) for column in rows))


def _typed(
    situation: Situation, model: Model
) -> Iterator[tuple[list[float], Floats, Floats, Floats, bool]]:
    profile, settings = Profile(None), Settings(order=situation.order)
    for document in situation.history:
        profile.record(Counter(occurrences(document)))
    forecaster = Forecaster(model, profile)
    lexicon = forecaster.lexicon
    for document in situation.documents:
        for (place, token), occurrence in zip(
            _places(document), occurrences(document), strict=True
        ):
            word = lexicon.ids_of([token]).item()
            survey = forecaster.survey(place, settings)
            wordy = np.ones(len(lexicon), np.float32)
            wordy[lexicon.non_words] = 0
            yield survey.evidence.features, *_chances(survey, word, wordy), is_word(token)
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


def _chances(survey: Survey, word: int, wordy: Floats) -> tuple[Floats, Floats, Floats]:
    model, opinions = survey.baseline.probabilities, survey.evidence.opinions
    scales = np.append(ONE, row_scales(survey.evidence))
    chances = [model[word : word + 1], *(rows[:, ids == word].sum(1) for ids, rows, _ in opinions)]
    word_shares = [model[np.newaxis] @ wordy, *(rows @ wordy[ids] for ids, rows, _ in opinions)]
    masses = np.concatenate([ONE, *(rows.sum(1) for _, rows, _ in opinions)]) * scales
    return np.concatenate(chances) * scales, np.concatenate(word_shares) * scales, masses
