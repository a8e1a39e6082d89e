"""A known word after an elided one: "l'orch" gives "l'orchidée"."""

import numpy as np

from foreword.arrays import Flags, Ids
from foreword.suggest.derived.derivation import Derivation
from foreword.suggest.lexicon import Lexicon
from foreword.suggest.request import Request
from foreword.text.tokens import fold
from foreword.text.tokens.words import ELISION, VOWELS

_INITIALS = frozenset(fold(VOWELS))


def elision(request: Request, lexicon: Lexicon) -> Derivation | None:
    match = ELISION.match(request.prefix)
    if match is None:
        return None
    head, tail = match[0], request.prefix[match.end() :]
    if lexicon.is_english and not tail:
        return None  # In "that's all'", it closes a quotation.

    def fits(ids: Ids) -> Flags:
        with_vowel = np.zeros(len(lexicon), np.bool_)
        for initial in _INITIALS:
            with_vowel[lexicon.starting_with(initial)] = True
        if lexicon.is_english:
            with_vowel &= lexicon.is_new_word | (lexicon.capital_shares > 0.5)
        return with_vowel.take(ids)

    return Derivation(request.after(head, tail), fits, head=head)
