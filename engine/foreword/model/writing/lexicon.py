"""A model's words, and how they are written."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count, filterfalse, repeat
from typing import TypeAlias

import numpy as np

from foreword.arrays import Ids, Numbers
from foreword.errors import ForewordError
from foreword.model.writing.tables import MAX_WORDS
from foreword.text.tokens import NUMBER, START, UNKNOWN, fold, key

SPECIAL = (START, NUMBER, UNKNOWN)
ANYWHERE = ""

FormCounts: TypeAlias = Mapping[tuple[str, str], float]
"""Counts by (previous key or ANYWHERE, the word as written but with straight apostrophes)."""


@dataclass(frozen=True, eq=False)
class ModelLexicon:
    words: list[str]
    """Keys by id, as `sorted_words` orders them."""
    forms: FormCounts = field(default_factory=dict)
    """Counted mid-sentence, where case is informative. A word with no form is lower case."""
    unlisted: frozenset[str] = frozenset()
    """Keys that serve as context and are never offered."""

    @cached_property
    def ids(self) -> dict[str, int]:
        return dict(zip(self.words, count()))

    def ids_of(self, keys: Iterable[str]) -> Ids:
        """Unknown keys get UNKNOWN's id."""
        if keys is self.words:
            return np.arange(len(self.words))
        return np.fromiter(map(self.ids.get, keys, repeat(self.ids[UNKNOWN])), np.int64)

    def usual_forms(self) -> Iterator[tuple[tuple[int, ...], str, float]]:
        """(Ids of a word or a pair, the commonest form, the share of uses with a capital)."""
        for ids, forms in self._forms_by_ids().items():
            share = 1 - forms.get(self.words[ids[-1]], 0) / sum(forms.values())
            yield ids, max(zip(forms.values(), forms, strict=True))[1], share

    def needed_forms(self) -> FormCounts:
        """Enough of `forms` to give the same `usual_forms`."""
        return {
            (self.words[ids[0]] if ids[1:] else ANYWHERE, form): uses
            for ids, forms in self._forms_by_ids().items()
            for form, uses in forms.items()
        }

    def _forms_by_ids(self) -> dict[tuple[int, ...], dict[str, float]]:
        """Groups forms by word or pair, without words that are unknown or always lower case."""
        by_ids: dict[tuple[int, ...], dict[str, float]] = {}
        id_of = self.ids.get
        for (previous, form), uses in self.forms.items():
            if uses <= 0 or (previous == ANYWHERE and form.islower()):
                continue
            word = key(form)
            last = id_of(word, -1)
            ids = (last,) if previous == ANYWHERE else (id_of(previous, -1), last)
            if -1 not in ids:
                forms = by_ids.setdefault(ids, {})
                forms[form] = uses
                if plain := self.forms.get((previous, word)):
                    forms[word] = plain
        return by_ids


def forms_anywhere(spellings: Iterable[str], uses: Numbers) -> dict[tuple[str, str], float]:
    forms: dict[tuple[str, str], float] = {}
    for place, some in zip(zip(repeat(ANYWHERE), spellings), uses.tolist(), strict=True):
        if some:
            forms[place] = forms.get(place, 0) + some
    return forms


def sorted_words(keys: Iterable[str]) -> list[str]:
    """Distinct keys and the special tokens, so ordered that a typed prefix is one range of ids."""
    # Sorts by (fold, key). An ASCII key equals its fold, so it is first among keys with that fold.
    distinct = {*keys, *SPECIAL}
    words = [*filter(str.isascii, distinct), *sorted(filterfalse(str.isascii, distinct))]
    words.sort(key=fold)
    if len(words) > MAX_WORDS:
        raise ForewordError(f"A model holds at most {MAX_WORDS:,} words; found {len(words):,}.")
    return words


def mix_lexicons(sources: Sequence[tuple[ModelLexicon, float]]) -> ModelLexicon:
    """Every source's words, with their weighted forms."""
    forms: dict[tuple[str, str], float] = {}
    for lexicon, weight in sources:
        for place, uses in lexicon.forms.items():
            forms[place] = forms.get(place, 0) + weight * uses
    words = (word for lexicon, _ in sources for word in lexicon.words)
    unlisted = frozenset(word for lexicon, _ in sources for word in lexicon.unlisted)
    return ModelLexicon(sorted_words(words), forms, unlisted)
