"""A model's words, and how they are written."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count, filterfalse, repeat
from typing import TypeAlias

import numpy as np

from foreword.arrays import Ids
from foreword.errors import ForewordError
from foreword.model.tables import MAX_WORDS
from foreword.text.tokens import NUMBER, START, UNKNOWN, fold, key

SPECIAL = (START, NUMBER, UNKNOWN)
ANYWHERE = ""

Forms: TypeAlias = Mapping[tuple[str, str], float]
"""Uses by (the key before, or ANYWHERE; the word as written, with straight apostrophes)."""


@dataclass(frozen=True, eq=False)
class Lexicon:
    words: list[str]
    """Keys by id, as `sorted_words` orders them."""
    forms: Forms = field(default_factory=dict)
    """Uses where case shows. A word with none is taken to be written in lower case."""
    unlisted: frozenset[str] = frozenset()
    """Keys that serve as context and are never offered."""

    @cached_property
    def ids(self) -> dict[str, int]:
        return dict(zip(self.words, count()))

    def ids_of(self, keys: Iterable[str]) -> Ids:
        """Keys that are not here get UNKNOWN's id."""
        if keys is self.words:
            return np.arange(len(self.words))
        return np.fromiter(map(self.ids.get, keys, repeat(self.ids[UNKNOWN])), np.int64)

    def usual_forms(self) -> Iterator[tuple[str, str, float]]:
        """(The key before, the commonest form, the share of uses with a capital) for each word."""
        for (previous, word), forms in self._forms_by_word().items():
            share = 1 - forms.get(word, 0) / sum(forms.values())
            yield previous, max(zip(forms.values(), forms, strict=True))[1], share

    def needed_forms(self) -> Forms:
        """Enough of `forms` to give the same `usual_forms`."""
        by_word = self._forms_by_word().items()
        return {(at[0], form): uses for at, forms in by_word for form, uses in forms.items()}

    def _forms_by_word(self) -> dict[tuple[str, str], dict[str, float]]:
        """Leaves out the words that are always in lower case, and those that are not here."""
        by_word: dict[tuple[str, str], dict[str, float]] = {}
        for (previous, form), uses in self.forms.items():
            if uses > 0 and (previous != ANYWHERE or not form.islower()):
                word = key(form)
                if word in self.ids and (previous == ANYWHERE or previous in self.ids):
                    by_word.setdefault((previous, word), {})[form] = uses
        for place, forms in by_word.items():
            if plain := self.forms.get(place):
                forms[place[1]] = plain
        return by_word


def sorted_words(keys: Iterable[str]) -> list[str]:
    """Distinct keys and the special tokens, so ordered that a typed prefix is one range of ids."""
    # By (fold, key). An ASCII key is its own fold, and so the first of all that share it.
    distinct = {*keys, *SPECIAL}
    words = [*filter(str.isascii, distinct), *sorted(filterfalse(str.isascii, distinct))]
    words.sort(key=fold)
    if len(words) > MAX_WORDS:
        raise ForewordError(f"A model holds at most {MAX_WORDS:,} words; found {len(words):,}.")
    return words


def mix_lexicons(sources: Sequence[tuple[Lexicon, float]]) -> Lexicon:
    """Every source's words, with their weighted forms."""
    forms: dict[tuple[str, str], float] = {}
    for lexicon, weight in sources:
        for place, uses in lexicon.forms.items():
            forms[place] = forms.get(place, 0) + weight * uses
    words = (word for lexicon, _ in sources for word in lexicon.words)
    unlisted = frozenset(word for lexicon, _ in sources for word in lexicon.unlisted)
    return Lexicon(sorted_words(words), forms, unlisted)
