"""Where a word's capitals tell us how the word is written, and where they do not."""

import re
from collections.abc import Sequence
from functools import lru_cache

from foreword.text.masks import LINE_BREAK, NUMBER, START, UNKNOWN
from foreword.text.tokens.words import TITLES

CASELESS = "\x05"
"""Prefixes a token whose capitals say nothing about the word, as at the start of a sentence."""

_MINOR = """a an the and but or nor as at by for from in into of on to up via vs with is"""
MINOR_WORDS = frozenset(_MINOR.split())
"""The words that Title Case leaves in lower case."""


@lru_cache(8000)
def kind_of(token: str) -> str:
    """One character for each token, so that the rules below can be patterns.

    U upper case, I one capital, C capitalised, m minor word, w other word, e abbreviation,
    ^ sentence start, 0 number or unknown, ( may open a sentence, . ends a clause, - other sign.
    """
    if token in (START, NUMBER, UNKNOWN):
        return "^" if token == START else "0"
    if token.lower() == token.upper():
        if token.isalpha():
            return "w"
        if token in ".!,;":
            return "."
        return "(" if token in f"“‘([{{¿¡:…{LINE_BREAK}" or token[0] > "\u2600" else "-"
    if token[-1] == "." and len(token) > 2 and token.lower() not in TITLES:
        return "e"  # "etc." and "U.S." may also have ended the sentence.
    if token.isupper():
        return "U" if len(token.rstrip(".")) > 1 else "I"
    if token[0].isupper():
        return "C"
    return "m" if token in MINOR_WORDS else "w"


_SENTENCE_START = re.compile(r"[\^(e][-(]{0,4}+[CUIwm]")
_CAPITAL_AT_START = re.compile(r"[\^(e][-(]{0,4}+[CUI]")
_TITLE = re.compile(r"\^(?=[-(0]*+[CUI][^\^C]*+C)[^\^w]*+(?<!\.)(?<!\.-)(?![^\^])")
_SHOUT = re.compile(r"U(?:[-.(0I]*+U)++")
_UNBROKEN = re.compile(r"UI*+U")  # "NASA, ESA" is a list of acronyms, not a shout.


def shows_case(tokens: Sequence[str]) -> list[bool]:
    """False for capitals that open a sentence or quotation, in Title Case and in shouting."""
    return list(map(bool, shown_by_kinds("".join(map(kind_of, tokens)), _CAPITAL_AT_START)))


def shown_by_kinds(kinds: str, at_start: re.Pattern[str] = _SENTENCE_START) -> bytearray:
    """`shows_case`, for the `kind_of` of each token.

    By default a small letter at a sentence's start says nothing either: some authors in a corpus
    use no capitals at all.
    """
    shown = bytearray([True]) * len(kinds)
    for match in at_start.finditer(kinds):
        shown[match.end() - 1] = False
    shouts = [match for match in _SHOUT.finditer(kinds) if _UNBROKEN.search(match[0])]
    for match in (*_TITLE.finditer(kinds), *shouts):
        for index in range(*match.span()):
            if kinds[index] in "CUIm":
                shown[index] = False
    return shown


def split_surface(surface: str) -> tuple[str, bool]:
    """An occurrence's token, and whether its case shows."""
    return (surface[1:], False) if surface.startswith(CASELESS) else (surface, True)
