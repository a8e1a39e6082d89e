"""A writer with some history, who asks the library for suggestions."""

from collections import Counter

from foreword import Predictor
from foreword.configuration import resolve_settings
from foreword.profile.profile import Profile
from foreword.text.context import context_at
from foreword.text.document import Document
from foreword.text.tokens import occurrences, tokenize


def predictor_for(*typed, settings=None):
    resolved, faults = resolve_settings(settings or {})
    assert not faults
    predictor = Predictor(resolved, profile=Profile(None))
    for text in typed:
        predictor.profile.record(Counter(occurrences(tokenize(text))))
    return predictor


def at_cursor(text):
    """The document and context for a text whose cursor is at `|`, or else at its end."""
    before, _, after = text.partition("|")
    document = Document(before + after)
    return document, context_at(document, len(before))


def words(text, *typed, settings=None, limit=None):
    with predictor_for(*typed, settings=settings) as predictor:
        return [suggestion.word for suggestion in predictor.complete(*at_cursor(text), limit)]


def phrase(text, *typed, settings=None):
    with predictor_for(*typed, settings=settings) as predictor:
        found = predictor.phrase(*at_cursor(text))
        return found and found.text
