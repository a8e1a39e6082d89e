"""How each word is written mid-sentence, from the texts and the dictionaries."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import compress, pairwise

from foreword.model.writing.lexicon import ANYWHERE, FormCounts
from foreword.text.tokens import key, spelling_of
from foreword.text.tokens.casing import shows_case
from recipes.english.vocabulary import NEWER_WORDS, TERMS, Dictionaries

# A wrong capital is worse than a missing one, and the texts are full of names and titles.
CAPITAL_WEIGHT = 0.4
SHOUT_WEIGHT = 0.05
DICTIONARY_USES = 1.5
LEAST_PAIR_USES = 3
LONGEST_ACRONYM = 6
# The texts mostly have these as names, or are older than today's habit.
ORDINARY = frozenset({"gulf", "internet", "internet's", "miss", "python", "ray", "rust", "sir"})


class Capitals:
    def __init__(self, texts: Iterable[Sequence[str]]) -> None:
        pairs = Counter[tuple[str, str]]()
        for tokens in texts:
            pairs.update(compress(pairwise(tokens), shows_case(tokens)[1:]))
        self._after: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
        self.uses = Counter[str]()
        for (previous, form), uses in pairs.items():
            self._after[key(form)][key(previous)][spelling_of(form)] += uses
            self.uses[key(form)] += uses

    def forms(self, words: set[str], dictionaries: Dictionaries) -> FormCounts:
        stated = {key(word): word for word in NEWER_WORDS}
        terms = set(map(key, TERMS))
        forms: dict[tuple[str, str], float] = {}
        for word in sorted(words):
            spellings = _dictionary_forms(word, dictionaries)
            if word in terms or (word in stated and word not in spellings):
                forms[ANYWHERE, stated[word]] = 1
                continue
            if not spellings and not self._after[word]:
                # The huge lists come last: they have many names as obscure words in lower case.
                name = dictionaries.names.get(word)
                spellings = {name} if name else dictionaries.huge.get(word, set())
            votes = self._votes(word, spellings)
            forms.update({(ANYWHERE, form): some for form, some in votes.items()})
            for previous, seen in self._after[word].items():
                if previous in words and _is_exception(seen, votes):
                    forms.update({(previous, form): some for form, some in seen.items()})
        return forms

    def _votes(self, word: str, spellings: set[str]) -> dict[str, float]:
        """A phrase counts for less than its uses: "United States" says little about "states"."""
        votes: dict[str, float] = defaultdict(float)
        for seen in self._after[word].values():
            for form, uses in seen.items():
                votes[form] += uses**0.5 * _weight(form, word, spellings)
        for form in [word] if word in spellings else sorted(spellings):
            votes[form] += DICTIONARY_USES
        if (spellings == {word} and "-" not in word) or word in ORDINARY:
            # It may be part of many names ("Institute"), but by itself it is no name.
            capitals = sum(votes.values()) - votes[word]
            votes[word] = max(votes[word], 1.5 * capitals)
        return votes


def _weight(form: str, word: str, spellings: set[str]) -> float:
    if form.isupper() and len(form) > LONGEST_ACRONYM and form not in spellings:
        return SHOUT_WEIGHT
    return CAPITAL_WEIGHT if form != word and word in spellings else 1


def _dictionary_forms(word: str, dictionaries: Dictionaries) -> set[str]:
    if found := dictionaries.usual.get(word) or dictionaries.large.get(word):
        return found
    if word.endswith("'s"):
        return {f"{form}'s" for form in _dictionary_forms(word[:-2], dictionaries)}
    if "-" in word:
        return {"-".join(max(_dictionary_forms(p, dictionaries) or {p}) for p in word.split("-"))}
    return set()


def _is_exception(seen: Counter[str], votes: Mapping[str, float]) -> bool:
    (form, uses), usual = seen.most_common(1)[0], max(votes, key=votes.__getitem__)
    return form != usual and uses >= LEAST_PAIR_USES + 2 * seen[usual]
