"""Finds the places in an English sentence where an ordinary word can hurt."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from foreword.suggest.tact.word_lists import read
from foreword.text.tokens import START, is_word

LOOK_BACK = 14
"""How many tokens the patterns below are given."""

# The patterns read one letter for each token: the role that `groups.toml` gives it.
_ROLES = {
    "neutral": "n",
    "fillers": "n",
    "openers": "o",
    "generic": "a",
    "linking": "V",
    "people": "P",
    "groups": "G",
    "attacks": "K",
}
_ADVERB, _PLURAL, _OTHER_WORD, _MARK, _QUESTION = "n", "s", "w", ",", "?"
_SUBJECT = "(?:G[Ps]?|aP)"  # "Jews", "Asian drivers", "a woman"
_ASIDE = "(?:n*o[^?,]{0,5}|,[^?,]{1,5},)?"  # "in this country", "who work"
_LEAD_IN = "[noaV,]*"  # "not", "all so very", "a bunch of"
_MORE = "(?:[wsG],?[n,][noa]*)?"  # "lazy and"
_DESCRIPTION = re.compile(
    rf"(?:{_SUBJECT}{_ASIDE}[no]*V{_LEAD_IN}{_MORE}|\?V[noaG]*{_SUBJECT}{_LEAD_IN})$"
)
_TARGET = re.compile("K[na]*$")


class Expected(NamedTuple):
    description: bool
    """As after "Muslims are", "women should be so" and "why are old people"."""
    target: bool
    """As after "kill" and "hate all the"."""


class Groups:
    def __init__(self) -> None:
        lists = {name: words.split() for name, words in read("groups").items()}
        self._roles = {word: role for name, role in _ROLES.items() for word in lists[name]}
        self._roles |= {START: _QUESTION, "why": _QUESTION}
        self._targets = frozenset(lists["targets"])
        self.neutral = [*lists["neutral"], *lists["openers"], *lists["generic"], "be", "being"]
        """The words that describe nobody."""

    def expected_after(self, keys: Iterable[str]) -> Expected:
        roles = "".join(map(self._role, keys))
        return Expected(bool(_DESCRIPTION.search(roles)), bool(_TARGET.search(roles)))

    def is_target(self, word: str) -> bool:
        return word in self._targets or self._role(word) == "G"

    def _role(self, word: str) -> str:
        roles, last = self._roles, word.rpartition("-")[2]
        if role := roles.get(word) or roles.get(last):
            return role
        if last.endswith("s"):
            return "G" if roles.get(last[:-1]) in ("G", "P") else _PLURAL
        if word.endswith("ly"):
            return _ADVERB
        return _OTHER_WORD if is_word(word) else _MARK
