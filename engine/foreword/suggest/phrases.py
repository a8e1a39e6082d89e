"""The best word, then more for as long as the whole phrase stays likely."""

from typing import NamedTuple

from foreword.suggest.completer import Completer
from foreword.suggest.request import Request
from foreword.text.tokens import is_word

PAUSES, ENDS = frozenset(",;:"), frozenset(".?!")
# With the neural model, ghost text waits for a surer first word and then runs on further. That
# saves as many keys with less flicker. These are powers of the threshold: 0.45 gives 0.6 and 0.28.
NEURAL_START, NEURAL_GO_ON = 0.64, 1.6
COUNTS_TO_BLEND = 0.7
"""A next word's share of the plain counts is seldom under this fraction of its probability."""


class Phrase(NamedTuple):
    text: str
    """It begins with the typed part of the word, exactly, and replaces it."""
    probability: float


def ghost_text(completer: Completer, request: Request, always: bool = False) -> Phrase | None:
    """With `always`, the first word need not be likely."""
    prefix, first = request.prefix, completer.likeliest(request)
    if not (first and first.word.startswith(prefix)):
        return None
    to_start = to_go_on = request.settings.phrases.threshold
    if has_network := bool(completer.suggester.estimator.letter_stages):
        to_start, to_go_on = to_start**NEURAL_START, to_go_on**NEURAL_GO_ON
    if not always and first.probability < to_start:
        return None
    phrase = Phrase(first.word, first.probability)
    phrase = extended(completer, request, phrase, to_go_on, beyond_counts=has_network)
    # A last letter saves no key.
    return phrase if always or len(phrase.text) > len(prefix) + 1 else None


def extended(
    completer: Completer, request: Request, first: Phrase, least: float, beyond_counts: bool = False
) -> Phrase:
    """`least` is the phrase's minimum probability.

    Unless `beyond_counts`, it looks further only where the n-grams promise a likely next word.
    """
    if first.probability < least:
        return first
    limits = request.settings.phrases
    habit = completer.habit(request) or ""
    if habit.startswith(first.text) and 0 < habit.count(" ") < limits.max_words:
        return Phrase(habit, first.probability)
    promise = 1 if beyond_counts else completer.top_share_after(request, first.text)
    if first.probability * promise < COUNTS_TO_BLEND * least:
        return first
    (text, probability), words = first, 1
    while words < limits.max_words and text[-1] not in ENDS:
        best = completer.likeliest(request.after(f"{text} "))
        if not best or probability * best.probability < least:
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
