"""Picks out the names and terms of some prose."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import compress

from foreword.model.store import Model
from foreword.suggest.tact.word_lists import block_lists, languages_of
from foreword.suggest.terms import PROJECT, TermList
from foreword.text.tokens import is_word, key, spelling_of, tokenize
from foreword.text.tokens.casing import shows_case
from foreword.text.tokens.runs import RunCache

SHORTEST = 4
# Shares of the model's text. Commoner words are offered well enough without help.
RARE_WORD, RARE_NAME = 1e-5, 1e-4
# Fewer uses may be a typo.
USES_OF_A_NAME, USES_OF_A_TERM = 2, 3
CHANCE_PER_USE, MOST_USES, MOST_CHANCE = 1e-5, 30, 0.03
MOST_TERMS = 20_000
KEPT_WORDS = 20_000

Uses = Counter[tuple[str, bool]]
"""Counts by (the word as written, whether its case is meaningful there: see `shows_case`)."""


class TermFinder:
    """Use one object from one thread."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._block_lists = block_lists(*languages_of(model))
        self._runs = RunCache()
        self._is_term = lru_cache(KEPT_WORDS)(self._judge)

    def count(self, prose: str) -> Uses:
        tokens = tokenize(prose, self._runs)
        return Counter(
            compress(zip(tokens, shows_case(tokens), strict=True), map(self._is_term, tokens))
        )

    def term_list(self, counts: Iterable[Uses]) -> TermList:
        uses: Counter[str] = Counter()
        votes: Counter[str] = Counter()
        for count in counts:
            for (form, shows), number in count.items():
                uses[key(form)] += number
                votes[spelling_of(form)] += number * (100 if shows else 1)
        forms = {key(form): form for form, _ in reversed(votes.most_common())}
        chances = {
            forms[word]: CHANCE_PER_USE * min(number, MOST_USES)
            for word, number in uses.most_common(MOST_TERMS)
            if number >= (USES_OF_A_TERM if forms[word].islower() else USES_OF_A_NAME)
        }
        scale = MOST_CHANCE / max(sum(chances.values()), MOST_CHANCE)
        return TermList({form: scale * chance for form, chance in chances.items()}, PROJECT)

    def _judge(self, token: str) -> bool:
        if len(token) < SHORTEST or not is_word(token):
            return False
        model = self._model
        if (word := model.id_of(key(token))) is not None:
            is_name = model.capital_shares.item(word) > 0.5
            limit = (RARE_NAME if is_name else RARE_WORD) * model.size
            # An ordinary word that opens a sentence must not pass for a name.
            if (
                model.counts.item(word) > limit
                or model.unlisted[word]
                or is_name == token.islower()
            ):
                return False
        return all(words.find(key(token)) is None for words in self._block_lists)
