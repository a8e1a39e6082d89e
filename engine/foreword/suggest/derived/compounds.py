"""New compounds: "zorblet-flav" gives "zorblet-flavoured"."""

from foreword.arrays import Flags, Ids
from foreword.suggest.derived.derivation import Derivation
from foreword.suggest.lexicon import Lexicon
from foreword.suggest.request import Request

FEWEST_LETTERS = 2
"""After the hyphen. With fewer, the likeliest words are those that would follow a space."""
FUNCTION_WORD = 1e-3
"""Words that are this frequent end only compounds that are known already, such as "follow-up"."""


def compound(request: Request, lexicon: Lexicon) -> Derivation | None:
    head, hyphen, tail = request.prefix.rpartition("-")
    if not hyphen or len(tail) < FEWEST_LETTERS or not tail[0].isalpha():
        return None

    def fits(ids: Ids) -> Flags:
        return lexicon.frequencies.take(ids) < FUNCTION_WORD

    return Derivation(request.after(head + hyphen, tail), fits, head=head + hyphen)
