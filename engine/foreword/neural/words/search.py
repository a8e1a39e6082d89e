"""A best-first search through the tokens of the word that is being typed.

It corrects the shares of the lexicon's words, and spells out words that the lexicon lacks.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from foreword.arrays import Floats, Ids
from foreword.neural.runtime.vocabulary import UNSEEN, Tokens, Vocabulary
from foreword.neural.words.spellings import CAPITAL, DEPTH, FORMS, LOWER

MOST_STEPS, BRANCHES = 6, 3
WORTH_A_STEP = 0.1
"""The least share that a path must have of all that matches the typed letters."""
SURE = 0.9
"""A path that spells one known word with this share needs no further step."""
TRUST = 0.9
"""The rest keeps up words that the network cuts into other tokens than we suppose."""
# A new word must be likely to end there, and must be more than a way out of a typo.
LEAST_ENDING, LEAST_PROBABILITY = 0.5, 1e-9


class Words(NamedTuple):
    """The probabilities of the next word."""

    by_spelling: Floats
    """For the lexicon's words, in the columns of `Spellings`."""
    spelled: dict[str, float]
    """For words that the search has spelled out, as they are written."""
    first_tokens: Floats

    def by_word(self) -> Floats:
        total: Floats = self.by_spelling[0::3] + self.by_spelling[1::3] + self.by_spelling[2::3]
        return total

    def capital_share(self, word: int) -> float | None:
        forms = self.by_spelling[len(FORMS) * word :][: len(FORMS)].tolist() or [0, 0]
        both = forms[LOWER] + forms[CAPITAL]
        return forms[CAPITAL] / both if both else None


class _Node(NamedTuple):
    promise: float
    """About how much of its probability matches the typed letters."""
    path: Tokens
    text: str
    probability: float


class Search:
    def __init__(
        self, vocabulary: Vocabulary, spellings: Ids, first_step: Words, typed: str, matching: Ids
    ) -> None:
        self._vocabulary, self._spellings, self._typed = vocabulary, spellings, typed
        self._words = Words(first_step.by_spelling.copy(), {}, first_step.first_tokens)
        self._matching = (len(FORMS) * matching[:, np.newaxis] + FORMS).ravel()
        self._frontier: list[_Node] = []
        self._branch(_Node(1, (), "", 1), first_step.first_tokens)

    def run(self, followers_of: Callable[[Tokens], Floats | None]) -> Words:
        """`followers_of` gives None when the time is up."""
        for _ in range(MOST_STEPS):
            found = self._words.by_spelling.take(self._matching).sum()
            node = max(self._frontier, default=None)
            if not node or node.promise < WORTH_A_STEP * (
                found + sum(self._words.spelled.values())
            ):
                break
            self._frontier.remove(node)
            followers = followers_of(node.path)
            if followers is None:
                break
            self._share_out(node, followers)
            self._branch(node, followers)
        return self._words

    def _share_out(self, node: _Node, followers: Floats) -> None:
        """Gives the node's probability to the spellings that begin with its path."""
        vocabulary, scores = self._vocabulary, self._words.by_spelling
        ending, is_known = float(followers @ vocabulary.ends_word), False
        if len(node.path) < DEPTH:
            group = self._on_path(np.flatnonzero(self._spellings[0] == node.path[0]), node.path)
            group = group[scores.take(group) > 0]
            nexts, before = self._spellings[len(node.path)].take(group), scores.take(group)
            _, alike = np.unique(nexts, return_inverse=True)
            shares = before / np.bincount(alike, before).take(alike)
            after = node.probability * np.append(followers, ending).take(nexts) * shares
            scores[group] = TRUST * after + (1 - TRUST) * before
            is_known = vocabulary.none in nexts
        probability = node.probability * ending
        is_new = not is_known and len(node.text) > len(self._typed)
        if is_new and ending >= LEAST_ENDING and probability >= LEAST_PROBABILITY:
            self._words.spelled[node.text.lstrip()] = probability

    def _branch(self, node: _Node, followers: Floats) -> None:
        vocabulary, depth = self._vocabulary, len(node.path)
        if rest := self._typed[len(node.text) :]:
            covering, partial = vocabulary.beginning(rest)
        else:
            covering, partial = vocabulary.word_parts, vocabulary.word_parts[:0]
        if len(covering) > BRANCHES:
            covering = covering.take(
                np.argpartition(-followers.take(covering), BRANCHES)[:BRANCHES]
            )
        known = self._on_path(self._matching, node.path)
        for token in [*covering.tolist(), *partial.tolist()]:
            path, text = (*node.path, token), node.text + vocabulary.pieces[token]
            probability = promise = node.probability * followers.item(token)
            own = self._on_path(known, path, depth)
            scores = self._words.by_spelling.take(own)
            if len(text) < len(self._typed):
                promise = float(scores.sum()) + UNSEEN * probability
            elif len(path) < DEPTH and len(text) > len(self._typed) + 1:
                whole = self._spellings[len(path)].take(own) == vocabulary.none
                promise *= scores[whole].sum() < SURE * probability
            if promise:
                self._frontier.append(_Node(promise, path, text, probability))

    def _on_path(self, columns: Ids, path: Tokens, checked: int = 0) -> Ids:
        for position in range(checked, min(len(path), DEPTH)):
            columns = columns[self._spellings[position].take(columns) == path[position]]
        return columns
