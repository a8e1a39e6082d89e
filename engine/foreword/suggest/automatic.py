"""How much of a list is worth showing when the writer did not ask for it."""

from foreword.suggest.suggester import Suggestion
from foreword.text.context import Context
from foreword.text.tokens import fold
from foreword.text.tokens.words import JOINERS

OPENS_IN_A_WORD = 0.02
"""Below this the word is most likely finished, and a list would only cover the text."""
WORTH_A_ROW = 0.001


def filter_automatic(
    suggestions: list[Suggestion], context: Context, threshold: float
) -> list[Suggestion]:
    """The suggestions to show when the editor, and not the writer, asks."""
    if context.suffix:
        return []  # The writer is mending a word.
    if context.prefix.endswith(tuple(JOINERS)):
        # The mark may close a quotation or begin a dash, so it is no typo to be corrected.
        typed = fold(context.prefix)
        suggestions = [each for each in suggestions if fold(each.word).startswith(typed)]
    if context.prefix:
        threshold = min(threshold, OPENS_IN_A_WORD)
    elif not context.place.lead.endswith(" "):
        # Straight after a comma, an opening quote or a line break, Tab and arrows are the writer's.
        return []
    if not any(each.probability >= threshold for each in suggestions):
        return []
    least = min(threshold, WORTH_A_ROW)
    return [each for each in suggestions if each.probability >= least or each.source == "profile"]
