"""Words that no source knows whole, made from one that it does know."""

from foreword.suggest.derived.compounds import compound
from foreword.suggest.derived.derivation import Derivation
from foreword.suggest.derived.elisions import elision
from foreword.suggest.derived.possessives import possessive
from foreword.suggest.lexicon import Lexicon
from foreword.suggest.request import Request


def derivation_for(request: Request, lexicon: Lexicon) -> Derivation | None:
    if request.prefix.isalpha():
        return None
    return possessive(request, lexicon) or compound(request, lexicon) or elision(request, lexicon)
