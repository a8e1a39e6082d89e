"""English possessives: "plumber'" gives "plumber's"."""

import re

import numpy as np

from foreword.arrays import Flags, Ids
from foreword.suggest.derived.derivation import Derivation
from foreword.suggest.lexicon import Lexicon
from foreword.suggest.request import Request
from foreword.text.tokens import fold
from foreword.text.tokens.words import ELISION

IN_QUOTATION = 0.01
"""The chance of a possessive where the apostrophe may close a quotation."""
LOOK_BACK = 40
DETERMINERS = "the", "a", "an", "my", "his", "her", "their"
# A noun follows a determiner in this share of its uses, which shows once it has so many.
NOUN_SHARE, USES_TO_TELL = 0.02, 50

_TYPED = re.compile(r"(?P<head>.+-)?(?P<stem>[^'’]{2,})(?P<apostrophe>['’])")
_NO_NOUN = re.compile(r"(?:ly|[^e]ed)$")


def possessive(request: Request, lexicon: Lexicon) -> Derivation | None:
    typed = _TYPED.fullmatch(request.prefix)
    if not (typed and lexicon.is_english) or ELISION.fullmatch(request.prefix.lower()):
        return None
    head, stem = typed["head"] or "", typed["stem"]

    def fits(ids: Ids) -> Flags:
        nouns = [word for word in lexicon.spelled(fold(stem)) if _takes_s(word, stem, lexicon)]
        return np.isin(ids, nouns)

    quotes = [token for token in request.place.recent[-LOOK_BACK:] if token in "‘’"]
    is_shouted = stem.isupper() and all(map(str.isupper, request.place.recent[-2:]))
    return Derivation(
        request.after(head or request.supposed, stem),
        fits,
        head=head,
        ending=typed["apostrophe"] + ("S" if is_shouted else "s"),
        share=IN_QUOTATION if quotes[-1:] == ["‘"] else 1,
    )


def _takes_s(word: int, typed: str, lexicon: Lexicon) -> bool:
    """Whether it is a name or a singular noun. The model has no parts of speech, only counts."""
    spelling, model = lexicon.words[word], lexicon.model
    if not lexicon.in_model(word):
        return True
    share = lexicon.capital_shares.item(word)
    is_name = share > (0.1 if typed[0].isupper() else 0.5)
    if spelling.endswith("s") and not spelling.endswith(("ss", "us", "is")):
        return is_name and lexicon.frequency(spelling[:-1]) < lexicon.frequency(spelling)
    if is_name:
        return True
    uses = model.counts.item(word)
    after_determiner = sum(_uses_after(each, word, lexicon) for each in DETERMINERS)
    if uses < USES_TO_TELL or model.order == 1:
        return after_determiner > 0 or not _NO_NOUN.search(spelling)
    return bool(after_determiner >= NOUN_SHARE * uses)


def _uses_after(previous: str, word: int, lexicon: Lexicon) -> int:
    context = lexicon.model.id_of(previous)
    followers = None if context is None else lexicon.model.followers((context,))
    return int(followers.counts[followers.ids == word].sum()) if followers else 0
