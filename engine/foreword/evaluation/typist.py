"""An ideal typist, who looks at the list before every letter and misses nothing in it."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from foreword.evaluation.sample import Sample
from foreword.profile.profile import Profile
from foreword.session import Session
from foreword.settings import Settings
from foreword.suggest.automatic import filter_automatic
from foreword.text.tokens import key

LETTERS_GIVEN = (0, 1, 2)
TOPS = (1, 3, 10)
WAYS = ("first", "list", "unasked")
"""Ways to save keys: the first item, any item, or any item of a list that opens by itself."""
URI = "untitled:sample"


@dataclass
class TypingResults:
    keys: int = 0
    asked: Counter[int] = field(default_factory=Counter)
    """For each number of letters typed, how many words were still unfinished."""
    hits: Counter[tuple[int, int]] = field(default_factory=Counter)
    """For each number of letters typed and each k, how many words were in the top k."""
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
) -> TypingResults:
    """Types as a new writer, whose profile starts empty and is never stored.

    `report` is told how many words are done, of how many.
    """
    total = sum(len(sample.words) for sample in samples)
    settings = replace(settings, learning=replace(settings.learning, exclude=()))
    session, results = Session(settings, profile=Profile(None)), TypingResults()
    try:
        for sample in samples:
            typist = _Typist(session, sample, results)
            for start, end in sample.words:
                typist.type_word(start, end)
                report(results.asked[0], total)
            typist.finish()
    finally:
        session.shutdown()
    return results


class _Typist:
    def __init__(self, session: Session, sample: Sample, results: TypingResults) -> None:
        self._session, self._text, self._results = session, sample.text, results
        self._cursor = 0
        session.open(URI, language=sample.markup)

    def type_word(self, start: int, end: int) -> None:
        word = key(self._text[start:end])
        unsaved, ghost_taken = set(WAYS), False
        for letters in range(end - start):
            if letters > LETTERS_GIVEN[-1] and not unsaved and ghost_taken:
                break
            self._type_to(start + letters)
            lists = self._lists()
            self._score(word, letters, lists["long"])
            for way in [way for way in unsaved if word in lists[way]]:
                unsaved.remove(way)
                self._results.saved[way] += end - start - letters - 1  # Accepting costs a key.
            ghost_taken = ghost_taken or self._ghost_is_right()

    def finish(self) -> None:
        self._type_to(len(self._text))
        self._session.close(URI)
        self._results.keys += len(self._text)

    def _type_to(self, offset: int) -> None:
        for at in range(self._cursor, offset):
            self._session.edit(URI, [(at, at, self._text[at])])
        self._cursor = offset

    def _lists(self) -> dict[str, list[str]]:
        settings, found, unasked = self._session.settings, [], []
        limit = max(TOPS[-1], settings.max_suggestions)
        if offer := self._session.complete(URI, self._cursor, limit):
            found = offer.content
            listed = found[: settings.max_suggestions]
            unasked = filter_automatic(listed, offer.context, settings.open_threshold)
        words = [key(suggestion.word) for suggestion in found]
        return {
            "long": words,
            "first": words[:1],
            "list": words[: settings.max_suggestions],
            "unasked": [key(suggestion.word) for suggestion in unasked],
        }

    def _score(self, word: str, letters: int, offered: list[str]) -> None:
        self._results.asked[letters] += 1
        self._results.hits.update((letters, top) for top in TOPS if word in offered[:top])

    def _ghost_is_right(self) -> bool:
        """Whether the ghost text matches the sample exactly, and ends where a word ends."""
        self._results.ghost_chances += 1
        offer = self._session.phrase(URI, self._cursor)
        if offer is None:
            return False
        phrase, start = offer.content, offer.context.place.start
        end = start + len(phrase.text)
        written = self._text[start:end].replace("\n", " ")
        right = written == phrase.text and not self._text[end : end + 1].isalpha()
        self._results.ghosts += 1
        self._results.right_ghosts += right
        return right
