"""What is known at the cursor: the letters typed so far, and the place where they stand."""

import re
from weakref import WeakKeyDictionary

import regex
from msgspec import Struct, field

from foreword.text.document import Document
from foreword.text.masks import UNKNOWN
from foreword.text.place import Place, PlaceFinder, Surroundings
from foreword.text.tokens.runs import read_run
from foreword.text.tokens.words import HEBREW_QUOTE, JOINERS, LONGEST_WORD, UNSPACED, is_ordinary

__all__ = ["Context", "Place", "context_at"]

_REACH = LONGEST_WORD + 2
_LETTER = rf"[[\p{{L}}\p{{M}}\p{{Nd}}\u200c·׳״־]--[{UNSPACED}\ufe0f]]"
_WORD_BEFORE = regex.compile(rf"(?rV1)(?:{_LETTER}++(?:[{JOINERS}]|{HEBREW_QUOTE})?)*+")
_WORD_AFTER = regex.compile(rf"(?V1)(?:[{JOINERS}]?{_LETTER}++)*+")
# A colon needs more letters after it, for "Note:i" may be the start of "Note:it".
_GENDERED = regex.compile(
    r"(?<!\p{L})(?P<stem>\p{Lu}\p{Ll}{2,}+)(?:[*_]in?|[*_:]inn(?:e|en\p{Ll}*+)?)$"
)
_DOTTED_WORD = re.compile(r"(?<![\w.&])[^\W\d_][\w.&]*+$")
_COUNT = re.compile(r"\d++-")
_ADDRESS_ENDINGS = " com org net edu gov io dev txt md pdf html"


class Context(Struct, frozen=True):
    place: Place
    prefix: str
    """The typed part of the word, which may be empty."""
    suffix: str
    """The part of the word that stands after the cursor."""


class _Cache(Struct):
    finder: PlaceFinder = field(default_factory=PlaceFinder)
    surroundings: Surroundings | None = None


_CACHES: WeakKeyDictionary[Document, _Cache] = WeakKeyDictionary()


def context_at(document: Document, offset: int) -> Context | None:
    """None where the list stays silent. The answer depends on the text alone, not its history."""
    length = len(document)
    offset = min(max(offset, 0), length)
    text = document.slice(offset - _REACH, offset + _REACH)
    cursor = min(offset, _REACH)
    prefix, suffix = _prefix(text[:cursor]), _suffix(text[cursor:])
    start, end = offset - len(prefix), offset + len(suffix)

    cache = _CACHES.get(document) or _CACHES.setdefault(document, _Cache())
    if document.watched != (start, length - end):
        cache.surroundings = cache.finder.find(document, start, end)
        document.watched = (start, length - end)
    around = cache.surroundings
    if not (around and (_is_prose(around, prefix, suffix) if prefix else around.suggests_at_once)):
        return None
    return Context(around.place, prefix, suffix)


def _prefix(text: str) -> str:
    """The part of a word at the end of the text."""
    run = text.rpartition(" ")[2]
    if not run or (run.isascii() and run.isalpha()):
        return run
    word = _WORD_BEFORE.match(text)
    assert word
    prefix, start = word[0], word.start()
    if prefix[:1] == "i" and (gendered := _GENDERED.search(text)):
        return gendered[0]
    if prefix and text[start - 1 : start] in (".", "&"):
        dotted = _DOTTED_WORD.search(text)
        return dotted[0] if dotted and is_ordinary(dotted[0]) else prefix
    count = _COUNT.match(prefix)
    return prefix[count.end() :] if count else prefix


def _suffix(text: str) -> str:
    """The part of a word at the start of the text."""
    word = text[:1].strip() and _WORD_AFTER.match(text)
    return word[0] if word else ""


def _is_prose(surroundings: Surroundings, prefix: str, suffix: str) -> bool:
    """Whether the run around the cursor is still a word, and not a number, secret or address."""
    gendered = None if prefix.isalpha() else _GENDERED.match(prefix)
    stem = gendered["stem"] if gendered else prefix.rstrip(JOINERS)
    if read_run(surroundings.glued_before + stem)[-1:] != (stem,):
        return False
    if surroundings.after_full_stop:
        is_host = surroundings.place.recent[-3:-2] == ("www",)
        return not is_host and f" {stem}" not in _ADDRESS_ENDINGS
    rest = suffix + surroundings.glued_after
    return not rest or read_run(prefix + rest)[:1] != (UNKNOWN,)
