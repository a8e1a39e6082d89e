"""The best word, then more for as long as the whole phrase stays likely."""

from typing import NamedTuple

from foreword.suggest.completer import Completer
from foreword.suggest.request import Request
from foreword.text.tokens import is_word

PAUSES, ENDS = frozenset(",;:"), frozenset(".?!")


class Phrase(NamedTuple):
    text: str
    """It begins with the typed part of the word, exactly, and replaces it."""
    probability: float


def ghost_text(completer: Completer, request: Request, always: bool = False) -> Phrase | None:
    """With `always`, the first word need not be likely."""
    prefix, first = request.prefix, completer.likeliest(request)
    if not (first and first.word.startswith(prefix)):
        return None
    phrase = extended(completer, request, Phrase(first.word, first.probability))
    is_likely = phrase.probability >= request.settings.phrases.threshold
    # A last letter saves no key.
    return phrase if always or (is_likely and len(phrase.text) > len(prefix) + 1) else None


def extended(completer: Completer, request: Request, first: Phrase) -> Phrase:
    limits = request.settings.phrases
    habit = completer.habit(request) or ""
    if habit.startswith(first.text) and 0 < habit.count(" ") < limits.max_words:
        return Phrase(habit, first.probability)
    (text, probability), words = first, 1
    while probability >= limits.threshold and words < limits.max_words and text[-1] not in ENDS:
        best = completer.likeliest(request.after(f"{text} "))
        if not best or probability * best.probability < limits.threshold:
            break
        if is_word(best.word):
            text, words = f"{text} {best.word}", words + 1
        elif best.word in PAUSES | ENDS and text[-1] not in PAUSES:
            text += best.word
        else:
            break
        probability *= best.probability
    # After one word, the writer may well want to go on, so it gets no mark.
    return Phrase(text, probability) if words > 1 else first
