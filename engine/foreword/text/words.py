"""What ordinary words look like. Anything else may be a secret, so this is an allow-list."""

import re

import regex

LONGEST_WORD = 48
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
"""The scripts that are written without spaces, as the inside of a character class."""
JOINERS = "-‐‑'’ʼ´"
"""The hyphens and apostrophes that can stand inside a word."""

_TITLES = """mr mrs ms mx dr prof rev fr sr sra srta st mt gen gov sen lt col sgt capt messrs
    mme mlle hr dott sig проф ул им"""
_OTHERS = """etc vs cf viz al approx dept inc ltd corp co bros jr esq ave blvd figs eq eqs vol
    vols pp ch ibid resp incl excl misc jan feb apr aug sep sept oct nov dec eg ie
    bzw usw ca nr vgl ggf evtl inkl bspw sog abb mio mrd env av ud uds pág ecc bijv enz
    гг др пр см стр тыс млн млрд руб"""
TITLES = frozenset(f"{word}." for word in _TITLES.split())
"""Abbreviations that come before a name, and so never end a sentence."""
_ABBREVIATIONS = (
    TITLES | {f"{word}." for word in _OTHERS.split()} | {"Fig."}
)  # A fig can end a sentence.
_LONGEST_ABBREVIATION = 12
_ONE_LETTER_WORDS = frozenset("Iaiouxyàéèåöя")

_LETTERS = regex.compile(r"\p{L}[\p{L}\p{M}\u200c\u200d·]*+")
_INITIALS = regex.compile(r"(?:\p{L}\.){1,5}\p{L}\.?|(?:Ph|Ed)\.D\.?|[BM]\.Sc\.?")
_JOINER = re.compile(f"[{JOINERS}]")
_NAME_WITH_SIGNS = re.compile(
    r"[A-Z]{1,3}&[A-Z]{1,3}s?|[A-Z][a-z]{0,9}[0-9]?\.js|[A-Z]{0,3}\.NET|[A-Za-z]\+\+|[A-G][#+]"
)
_WORD_WITH_DIGITS = re.compile(
    r"""[0-9]{1,4}[^\W\d_]{1,4}                # 3rd, 1990s, 10km
      | (?:[^\W\d_]{1,3}|[A-Z]{4,5}|i[A-Z][A-Za-z]{1,4})[0-9]{1,2}s?  # mp3, IPv6, HTML5
      | [Bb]ase64
      | (?:[A-Z]{1,3}|[a-z])[0-9]{3,4}s?       # SHA256, A380
      | [A-Za-z][0-9]{1,2}[A-Za-z]             # B2B, i18n
    """,
    re.VERBOSE,
)
_UNPRONOUNCEABLE = re.compile(r"[^aeiouyAEIOUY]{8,}+|[a-fA-F]{10,}+|[A-Z]{21,}+")
_RANDOM_CASE = re.compile(
    r"""(?!(?:[A-Z][a-z]{2,}){3}$)             # OpenStreetMap
        [A-Za-z]?(?:[A-Z]++[a-z]++|[a-z]++)(?:[A-Z]++[a-z]++){2}.*
      | [a-z]++[A-Z]++[a-z]++[A-Z]{2}.* | [A-Z]{2,}+[a-z]++[A-Z]++[a-z].*
      | [^aeiouyAEIOUY]{8,}
    """,
    re.VERBOSE,
)


def is_abbreviation(dotted: str) -> bool:
    """Whether `dotted` ends in a full stop that belongs to the word."""
    if dotted[-1] != "." or len(dotted) > _LONGEST_ABBREVIATION:
        return False
    if len(dotted) == 2:
        return (
            dotted[0].isalpha()
            and dotted.lower() != dotted.upper()
            and dotted[0] not in _ONE_LETTER_WORDS
        )
    if dotted in _ABBREVIATIONS or dotted.lower() in _ABBREVIATIONS:
        return True
    return "." in dotted[:-1] and _INITIALS.fullmatch(dotted) is not None


def is_ordinary(word: str) -> bool:
    """Whether `word` is one word of prose: "don't", "COVID-19", "AT&T", but not "hunter2"."""
    if len(word) > LONGEST_WORD:
        return False
    if word.isalpha():
        return not _is_random(word)
    first, *rest = _JOINER.split(word)
    if len(rest) >= 3 and min(map(len, [first, *rest])) >= 4:
        return False  # A passphrase: long compounds have short links, as in "state-of-the-art".
    if len(rest) >= 2 and sum(any(map(str.isdigit, part)) for part in [first, *rest]) >= 2:
        return False  # A licence key.
    return _is_part(first) and all(_is_part(part) or _is_short_number(part) for part in rest)


def _is_part(part: str) -> bool:
    if part.isalpha() or _LETTERS.fullmatch(part):
        return not _is_random(part)
    return any(shape.fullmatch(part) for shape in (_WORD_WITH_DIGITS, _INITIALS, _NAME_WITH_SIGNS))


def _is_short_number(part: str) -> bool:
    return len(part) <= 3 and part.isdecimal()


def _is_random(letters: str) -> bool:
    if len(letters) <= 5 or not letters.isascii():
        return False
    shape = _UNPRONOUNCEABLE if letters[1:].islower() or letters.isupper() else _RANDOM_CASE
    return shape.fullmatch(letters) is not None
