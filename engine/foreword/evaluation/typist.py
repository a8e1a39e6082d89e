"""An ideal typist, who looks at the list before every letter and misses nothing in it."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from foreword.evaluation.sample import Sample
from foreword.profile.profile import Profile
from foreword.session import Session
from foreword.settings import Settings
from foreword.suggest.popup import PHRASE, filter_automatic
from foreword.text.tokens import key

LETTERS_GIVEN = (0, 1, 2)
TOPS = (1, 3, 10)
WAYS = ("first", "list", "unasked")
"""Ways to save keys: the first item, any item, or any item of a list that opens by itself."""
FLOW = "flow"
"""One more way: the first item or the phrase, and then Tab for each next word that is first."""
URI = "untitled:sample"

_SENTENCE_END = re.compile(r"[.!?]\s|\n\n")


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
    right_phrases: int = 0
    """Right ghost texts of two words or more."""

    def accuracy(self, letters: int, top: int) -> float:
        return self.hits[letters, top] / max(self.asked[letters], 1)

    def keys_saved(self, way: str) -> float:
        return self.saved[way] / max(self.keys, 1)

    def add(self, other: "TypingResults") -> None:
        for name, value in vars(other).items():
            setattr(self, name, getattr(self, name) + value)


def type_samples(
    samples: Sequence[Sample],
    settings: Settings,
    share: range,
    report: Callable[[int], None] | None = None,
) -> TypingResults:
    """Types as a new writer, whose profile starts empty and is never stored.

    Words are numbered through all the samples, and only the sentences that begin within `share`
    are scored. Those before them are just typed, which is cheap.
    """
    learning = replace(settings.learning, exclude=())
    settings = replace(settings, learning=learning, auto_space=False, words=(), shortcuts={})
    session, results = Session(settings, profile=Profile(None)), TypingResults()
    sentence_start = done = 0
    try:
        for sample in samples:
            typist, last_end = _Typist(session, sample, results), 0
            for start, end in sample.words:
                if not last_end or _SENTENCE_END.search(sample.text, last_end, start):
                    sentence_start = done
                    typist.end_chain()
                if sentence_start >= share.stop:
                    return results
                if sentence_start in share:
                    typist.type_word(start, end)
                last_end, done = end, done + 1
                if report:
                    report(min(done, share.stop))
            typist.finish()
    finally:
        session.shutdown()
    return results


class _Typist:
    def __init__(self, session: Session, sample: Sample, results: TypingResults) -> None:
        self._session, self._text, self._results = session, sample.text, results
        self._cursor = 0
        self._flowed_to = -1
        """Where the last suggestion ends that was taken in the way `FLOW`."""
        session.open(URI, language=sample.markup)

    def type_word(self, start: int, end: int) -> None:
        word = key(self._text[start:end])
        unsaved, ghost_taken = set(WAYS), False
        for letters in range(end - start):
            if letters > LETTERS_GIVEN[-1] and not unsaved and ghost_taken:
                break
            self._type_to(start + letters)
            if letters <= LETTERS_GIVEN[-1] or unsaved:
                lists = self._lists(long=letters <= LETTERS_GIVEN[-1])
                self._flow(start, end, lists)
                self._score(word, letters, lists["long"])
                for way in [way for way in unsaved if word in lists[way]]:
                    unsaved.remove(way)
                    self._results.saved[way] += end - start - letters - 1  # Accepting costs a key.
            ghost_taken = ghost_taken or self._ghost_is_right()

    def end_chain(self) -> None:
        self._flowed_to = -1

    def _flow(self, start: int, end: int, lists: dict[str, list[str]]) -> None:
        if start < self._flowed_to:
            return
        ends = [start + len(each) for each in lists["phrase"] if self._stands_at(start, each)]
        if ends or key(self._text[start:end]) in lists["first"]:
            # The list right after an accepted word is the one that a typed space would bring.
            chained = self._cursor == self._flowed_to + 1 and self._text[self._flowed_to] == " "
            self._flowed_to = ends[0] if ends else end
            self._results.saved[FLOW] += (
                self._flowed_to - self._cursor - 1 + (chained and start > 0)
            )

    def _stands_at(self, start: int, phrase: str) -> bool:
        """Whether the phrase matches the sample exactly, and ends where a word ends."""
        end = start + len(phrase)
        written = self._text[start:end].replace("\n", " ")
        return written == phrase and not self._text[end : end + 1].isalpha()

    def finish(self) -> None:
        self._type_to(len(self._text))
        self._session.close(URI)

    def _type_to(self, offset: int) -> None:
        for at in range(self._cursor, offset):
            self._session.edit(URI, [(at, at, self._text[at])])
        self._cursor = offset

    def _lists(self, long: bool) -> dict[str, list[str]]:
        settings, found, unasked = self._session.settings, [], []
        limit = max(long * (TOPS[-1] + 1), settings.max_suggestions)  # One may be a phrase.
        if offer := self._session.complete(URI, self._cursor, limit):
            found = offer.content.items
            listed = offer.content._replace(items=found[: settings.max_suggestions])
            unasked = filter_automatic(listed, offer.spot.context, settings.open_threshold)
        words = [key(each.word) for each in found if each.source != PHRASE]
        return {
            "long": words,
            "first": words[:1],
            "phrase": [each.word for each in found if each.source == PHRASE],
            "list": [key(each.word) for each in found[: settings.max_suggestions]],
            "unasked": [key(suggestion.word) for suggestion in unasked],
        }

    def _score(self, word: str, letters: int, offered: list[str]) -> None:
        if letters in LETTERS_GIVEN:
            self._results.asked[letters] += 1
            self._results.hits.update((letters, top) for top in TOPS if word in offered[:top])

    def _ghost_is_right(self) -> bool:
        self._results.ghost_chances += 1
        offer = self._session.phrase(URI, self._cursor)
        if offer is None:
            return False
        right = self._stands_at(offer.spot.start, offer.content.text)
        self._results.ghosts += 1
        self._results.right_ghosts += right
        self._results.right_phrases += right and " " in offer.content.text
        return right
