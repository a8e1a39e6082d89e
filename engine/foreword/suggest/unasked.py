"""Whether a list that the writer did not ask for is worth showing."""

from foreword.suggest.suggester import Suggestion
from foreword.text.context import Context
from foreword.text.tokens import fold

JOINERS = ("'", "’", "-")


def welcome(suggestions: list[Suggestion], context: Context, threshold: float) -> list[Suggestion]:
    """The suggestions to show when the editor, and not the writer, asks."""
    if context.prefix.endswith(JOINERS):
        # The mark may close a quotation or begin a dash, so it is no slip to be put right.
        typed = fold(context.prefix)
        return [each for each in suggestions if fold(each.word).startswith(typed)]
    if context.prefix:
        return suggestions
    # Straight after a comma, an opening quote or a line break, Tab and the arrows are the writer's.
    after_space = context.place.lead.endswith(" ")
    likely = any(each.probability >= threshold for each in suggestions)
    return suggestions if after_space and likely else []
