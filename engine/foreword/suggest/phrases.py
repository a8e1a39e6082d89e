"""Ghost text: the best word, then more for as long as the whole phrase stays likely."""

from typing import NamedTuple

from foreword.suggest.request import Request
from foreword.suggest.suggester import Suggester
from foreword.text.tokens import is_word

PAUSES, ENDS = frozenset(",;:"), frozenset(".?!")


class Phrase(NamedTuple):
    text: str
    """It begins with the typed part of the word, exactly, and replaces it."""
    probability: float


def likely_phrase(suggester: Suggester, request: Request) -> Phrase | None:
    prefix, limits = request.prefix, request.settings.phrases
    first = suggester.likeliest(request)
    if not first or first.probability < limits.threshold or not first.word.startswith(prefix):
        return None
    text, probability, words = first.word, first.probability, 1
    while words < limits.max_words and text[-1] not in ENDS:
        best = suggester.likeliest(request.after(f"{text} "))
        if not best or probability * best.probability < limits.threshold:
            break
        if is_word(best.word):
            text, words = f"{text} {best.word}", words + 1
        elif best.word in PAUSES | ENDS and text[-1] not in PAUSES:
            text += best.word
        else:
            break
        probability *= best.probability
    if words == 1:
        text, probability = first.word, first.probability  # The writer may well want to go on.
    # A last letter saves no key.
    return Phrase(text, probability) if len(text) > len(prefix) + 1 else None
