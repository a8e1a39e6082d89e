"""The list for a cursor: whole words, then new compounds after a hyphen."""

from collections.abc import Iterator
from itertools import islice

from foreword.settings import Settings
from foreword.suggest.suggester import Suggester, Suggestion
from foreword.text.context import Context

KNOWN_COMPOUND = 0.8
"""The chance that a compound is one already known, if any begins with what was typed."""


def complete(
    suggester: Suggester, context: Context, settings: Settings, limit: int
) -> list[Suggestion]:
    prefix = context.prefix
    if "-" in prefix:
        found = _compounds(suggester, context, settings)
    else:
        found = suggester.suggestions(context.place, prefix, settings)
    return list(islice((item for item in found if item.word != prefix), limit))


def _compounds(suggester: Suggester, context: Context, settings: Settings) -> Iterator[Suggestion]:
    head, _, tail = context.prefix.rpartition("-")
    known = set()
    for item in suggester.suggestions(context.place, context.prefix, settings):
        known.add(item.word.lower())
        yield item._replace(probability=KNOWN_COMPOUND * item.probability)
    share = 1 - KNOWN_COMPOUND if known else 1
    for item in suggester.suggestions(context.place, tail, settings, f"{head}-"):
        word = f"{head}-{item.word}"
        if word.lower() not in known and item.word[0].isalpha():
            yield item._replace(word=word, probability=share * item.probability)
