"""An ideal typist, who looks at the list before every letter and misses nothing in it."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from foreword.evaluation.sample import Sample
from foreword.learning import EditLearner
from foreword.predictor import Predictor
from foreword.profile.profile import Profile
from foreword.settings import Settings
from foreword.suggest.automatic import filter_automatic
from foreword.suggest.suggester import Suggestion
from foreword.text.context import Context, context_at
from foreword.text.document import Document
from foreword.text.tokens import key

LETTERS_GIVEN = (0, 1, 2)
TOPS = (1, 3, 10)
WAYS = ("first", "list", "unasked")
"""Of saving keys: by the first item, by any item, and by any item of a list that opens itself."""


@dataclass
class Scores:
    keys: int = 0
    asked: Counter[int] = field(default_factory=Counter)
    """By letters given: the words that are longer than that."""
    hits: Counter[tuple[int, int]] = field(default_factory=Counter)
    """By letters given, and by the length of list that held the word."""
    saved: Counter[str] = field(default_factory=Counter)
    ghost_chances: int = 0
    ghosts: int = 0
    right_ghosts: int = 0

    def accuracy(self, letters: int, top: int) -> float:
        return self.hits[letters, top] / max(self.asked[letters], 1)

    def keys_saved(self, way: str) -> float:
        return self.saved[way] / max(self.keys, 1)


def type_samples(
    samples: Sequence[Sample], settings: Settings, report: Callable[[int, int], None]
) -> Scores:
    """Types as a new writer, whose profile starts empty and is never stored.

    `report` is told how many words are done, of how many.
    """
    total = sum(len(sample.words) for sample in samples)
    with Predictor(settings, profile=Profile(None)) as predictor:
        scores = Scores()
        for sample in samples:
            typist = _Typist(predictor, sample, scores)
            for start, end in sample.words:
                typist.type_word(start, end)
                report(scores.asked[0], total)
            typist.finish()
    return scores


class _Typist:
    def __init__(self, predictor: Predictor, sample: Sample, scores: Scores) -> None:
        self._predictor, self._text, self._scores = predictor, sample.text, scores
        self._document = Document("", sample.markup)
        self._learner = EditLearner(self._document, predictor.profile)
        self._learner.learning = predictor.settings.learning.enabled

    def type_word(self, start: int, end: int) -> None:
        word = key(self._text[start:end])
        unsaved, ghost_taken = set(WAYS), False
        self._type_to(start)
        self._learner.settle()
        for letters in range(end - start):
            if letters > LETTERS_GIVEN[-1] and not unsaved and ghost_taken:
                break
            self._type_to(start + letters)
            context = context_at(self._document, start + letters)
            lists = self._lists(context)
            self._score(word, letters, lists["long"])
            for way in [way for way in unsaved if word in lists[way]]:
                unsaved.remove(way)
                self._scores.saved[way] += end - start - letters - 1  # Accepting costs a key.
            ghost_taken = ghost_taken or self._ghost_is_right(context)

    def finish(self) -> None:
        self._type_to(len(self._text))
        self._learner.close()
        self._scores.keys += len(self._text)

    def _type_to(self, offset: int) -> None:
        for at in range(len(self._document), offset):
            self._learner.apply([(at, at, self._text[at])])

    def _lists(self, context: Context | None) -> dict[str, list[str]]:
        settings = self._predictor.settings
        found: list[Suggestion] = []
        unasked: list[Suggestion] = []
        if context:
            found = self._predictor.complete(
                self._document, context, max(TOPS[-1], settings.max_suggestions)
            )
            unasked = filter_automatic(
                found[: settings.max_suggestions], context, settings.open_threshold
            )
        words = [key(suggestion.word) for suggestion in found]
        return {
            "long": words,
            "first": words[:1],
            "list": words[: settings.max_suggestions],
            "unasked": [key(suggestion.word) for suggestion in unasked],
        }

    def _score(self, word: str, letters: int, offered: list[str]) -> None:
        self._scores.asked[letters] += 1
        self._scores.hits.update((letters, top) for top in TOPS if word in offered[:top])

    def _ghost_is_right(self, context: Context | None) -> bool:
        """Right means all of it, to the letter, up to the end of a word."""
        self._scores.ghost_chances += 1
        phrase = context and self._predictor.phrase(self._document, context)
        if not (context and phrase):
            return False
        end = context.place.start + len(phrase.text)
        written = self._text[context.place.start : end].replace("\n", " ")
        right = written == phrase.text and not self._text[end : end + 1].isalpha()
        self._scores.ghosts += 1
        self._scores.right_ghosts += right
        return right
