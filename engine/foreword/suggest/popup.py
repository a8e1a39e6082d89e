"""An editor's list: the words and a phrase, and how much of that is worth showing unasked."""

from typing import NamedTuple

from msgspec.structs import replace

from foreword.suggest.completer import SHORTCUT, Completer
from foreword.suggest.phrases import Phrase, extended
from foreword.suggest.request import Request
from foreword.suggest.suggester import Suggestion
from foreword.suggest.terms import OWN
from foreword.text.context import Context, Place
from foreword.text.tokens import fold
from foreword.text.tokens.words import JOINERS

PHRASE = "phrase"
FINISHED, FINISHED_IN_A_TABLE = 0.4, 0.02
"""The probability from which the typed word counts as finished. In a table, Tab often moves on."""
OPENS_IN_A_WORD = 0.02
"""Below this a list would only cover the text."""
WORTH_A_ROW = 0.001


class Popup(NamedTuple):
    items: list[Suggestion]
    is_finished: bool
    """Whether the typed letters may well be the whole word."""


def popup(completer: Completer, request: Request, limit: int) -> Popup:
    items = completer.complete(request, limit)
    if not items or items[0].source == SHORTCUT:
        return Popup(items, is_finished=False)
    finished = completer.chance_of_ending(request)
    if finished >= (FINISHED_IN_A_TABLE if _in_table(request.place) else FINISHED):
        return Popup(items, is_finished=True)
    first = Phrase(items[0].word, items[0].probability)
    # The list must not wait for a slow source to think ahead.
    hurried, threshold = replace(request, deadline=0), request.settings.phrases.threshold
    phrase = extended(completer, hurried, first, threshold) if limit > 1 else first
    if phrase is not first:
        items.insert(1, Suggestion(*phrase, PHRASE))
    if len(items) > limit:
        # The writer's own words and shortcuts keep their rows.
        del items[max(at for at, each in enumerate(items) if each.source not in (OWN, SHORTCUT))]
    return Popup(items, is_finished=False)


def filter_automatic(listed: Popup, context: Context, threshold: float) -> list[Suggestion]:
    """The suggestions to show when the editor, and not the writer, asks."""
    suggestions = listed.items
    if context.suffix:
        return []  # The writer is mending a word.
    if listed.is_finished and threshold:
        return []  # Tab would rewrite it.
    if context.prefix.endswith(tuple(JOINERS)):
        # The mark may close a quotation or begin a dash, so it is no typo to be corrected.
        typed = fold(context.prefix)
        suggestions = [each for each in suggestions if fold(each.word).startswith(typed)]
    if context.prefix:
        threshold = min(threshold, OPENS_IN_A_WORD)
    elif _in_table(context.place) and threshold:
        return []
    elif not context.place.lead.endswith(" "):
        # Straight after a comma, an opening quote or a line break, Tab and arrows are the writer's.
        return []
    if not any(each.probability >= threshold for each in suggestions):
        return []
    least = min(threshold, WORTH_A_ROW)
    return [
        each for each in suggestions if each.probability >= least or each.source in ("profile", OWN)
    ]


def _in_table(place: Place) -> bool:
    return place.lead.lstrip().startswith("|")
