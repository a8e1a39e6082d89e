"""The one tokeniser, for building, learning, predicting and evaluating.

It never looks ahead: the tokens before a space do not depend on what follows it. So what is
counted from finished text is exactly what the predictor sees while that text is being typed.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import TypeAlias

from foreword.text.lines import with_newlines
from foreword.text.masks import BREAK, HEADING, HIDDEN, LINE_BREAK, NUMBER, START, UNKNOWN
from foreword.text.tokens.casing import CASELESS, shows_case
from foreword.text.tokens.line_breaks import WIDEST_LINE, ends_on_purpose, is_greeting
from foreword.text.tokens.runs import RunCache

__all__ = [
    "LINE_BREAK",
    "NUMBER",
    "START",
    "UNKNOWN",
    "Occurrence",
    "fold",
    "is_word",
    "key",
    "occurrences",
    "spelling_of",
    "stretches",
    "tokenize",
]

Occurrence: TypeAlias = tuple[str, str, str]
"""The key two back, the key one back, and the token as written."""

# A line past both limits was not wrapped by hand, so its end is the end of a paragraph.
_WIDEST_WRAP = 120
_MOST_WRAPPED_WORDS = 16

_BREAKS = re.compile(f"[{BREAK}{HEADING}]+")
_GOES_ON = re.compile(rf"\s*+[^{BREAK}{HEADING}]")
_SPACED_GUILLEMET = re.compile(r"[ \u00a0\u202f]»(?!\w)")
_STRAIGHT = str.maketrans("’ʼ´‐‑", "'''--")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "œ": "oe", "æ": "ae"})
_TURKISH_LETTERS = frozenset("ıİğĞ")
_RUNS = RunCache()


def tokenize(prose: str, cache: RunCache = _RUNS) -> list[str]:
    """Words as written and punctuation in one standard form, with START before each sentence.

    For a great deal of text, give a larger `RunCache`.
    """
    tokens = [START]
    read = cache.__getitem__
    for runs in stretches(prose):
        tokens += chain.from_iterable(map(read, runs))
        if tokens[-1] != START:
            tokens.append(START)
    tokens.pop()
    return tokens


def stretches(prose: str) -> Iterator[list[str]]:
    """The runs of non-space characters, grouped between the breaks that no sentence crosses."""
    prose = with_newlines(prose).replace(". . .", "...")
    if "»" in prose:
        prose = _SPACED_GUILLEMET.sub("»", prose)
    runs: list[str] = []
    short_line: list[str] = []
    for line in prose.split("\n"):
        rest = line.replace(HIDDEN, "")
        if short_line and _GOES_ON.match(rest) and ends_on_purpose(short_line):
            runs.append(LINE_BREAK)
            if is_greeting(short_line):
                yield runs
                runs = []
        if BREAK in line or HEADING in line:
            *ended, rest = _BREAKS.split(rest)
            for text in ended:
                yield runs + text.split()
                runs = []
        added = rest.split()
        runs += added
        if runs and _ends_paragraph(line, len(rest.rstrip()), len(added)):
            yield runs
            runs = []
        short_line = added if runs and len(rest.strip()) <= WIDEST_LINE else []
    yield runs


def _ends_paragraph(line: str, width: int, runs: int) -> bool:
    if not runs:
        return HIDDEN not in line or HEADING in line
    return HEADING in line or (width > _WIDEST_WRAP and runs > _MOST_WRAPPED_WORDS)


def spelling_of(token: str) -> str:
    """A token as written, but composed, and with straight apostrophes and hyphens."""
    return token if token.isascii() else unicodedata.normalize("NFC", token.translate(_STRAIGHT))


def key(token: str) -> str:
    """A token's identity: its spelling in lower case. Accents count."""
    if token.isascii():
        return token.lower()
    if "I" in token and not _TURKISH_LETTERS.isdisjoint(token):
        token = token.replace("I", "ı")
    return spelling_of(token.replace("İ", "i").lower())


def fold(token: str) -> str:
    """The key without accents. The fold of a prefix is a prefix of the fold of its word."""
    if token.isascii():
        return token.lower()
    letters = unicodedata.normalize("NFD", key(token).casefold())
    return "".join(c for c in letters if not unicodedata.combining(c)).translate(_PLAIN_LETTERS)


def is_word(token: str) -> bool:
    """False for punctuation, emoticons and the special tokens."""
    return token.isalpha() or (token[:1].isalnum() and any(map(str.isalpha, token)))


_cached_key = lru_cache(8000)(key)


def occurrences(tokens: Sequence[str]) -> Iterator[Occurrence]:
    """Each token but START and UNKNOWN, with its context, which never crosses a START.

    CASELESS stands in front of a word whose capitals say nothing; `split_surface` removes it.
    """
    two_back = one_back = START
    keys = map(_cached_key, tokens)
    for token, identity, shown in zip(tokens, keys, shows_case(tokens), strict=True):
        if token == START:
            two_back = one_back = START
            continue
        if token != UNKNOWN:
            yield two_back, one_back, token if shown else CASELESS + token
        two_back, one_back = one_back, identity
