"""What ordinary words look like. Anything else may be a secret, so this is an allow-list."""

import re

import regex

LONGEST_WORD = 48
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
"""The scripts that are written without spaces, as the inside of a character class."""
JOINERS = "-‐‑'’ʼ´"
"""The hyphens and apostrophes that can stand inside a word."""
VOWELS = "aeiouyhàâäéèêëíìîïóòôöúùûüœæ"
"""The letters before which a word is elided."""
ELISION = re.compile(
    "(?i)(?:[cdjlmnst]|(?:jus|lors|puis|quoi)?qu|un|(?:[dn]?e|d?a|su|que)ll|quest|senz)"
    f"['’](?=[{VOWELS}]|$)"
)
"""An elided word of French, Italian or Catalan, at the start of the word that it leans on."""
_GENDER_ENDING = (
    r"(?:(?<=\p{Lu}\p{Ll}{2,})(?:[*:_]|/-)in(?:nen\p{Ll}*+)?|(?<=\p{Ll}{3})[*:]innen\p{Ll}*+"
    r"|(?<=\p{Ll}{3})[*:](?:e[mnr]?|[mnr])|(?<=\b[Dd]er|\b[Ee]r|\b[Ss]ie)\*(?:[ds]ie|er))(?!\p{L})"
)
"""A German gender mark and what follows it: "Lehrer*innen", "Autor:in", "jede*r"."""
HEBREW_QUOTE = r"""(?<=\p{Hebrew})["”](?=\p{Hebrew}(?:ים|ית|ות|י|ה)?(?!\p{Hebrew}))"""
"""A quotation mark that stands for gershayim, before the last letter of an acronym."""

_TITLES = """mr mrs ms mx dr prof rev fr sr sra srta st mt gen gov sen lt col sgt capt messrs
    mme mlle hr dott sig проф ул им"""
_OTHERS = """etc vs cf viz al approx dept inc ltd corp co bros jr esq ave blvd figs eq eqs vol
    vols pp ch ibid resp incl excl misc jan feb apr aug sep sept oct nov dec eg ie
    bzw usw ca nr vgl ggf evtl inkl bspw sog abb mio mrd env av ud uds pág ecc bijv enz
    гг др пр см стр тыс млн млрд руб"""
TITLES = frozenset(f"{word}." for word in _TITLES.split())
"""Abbreviations that come before a name, and so never end a sentence."""
# "Fig." only with its capital: the fruit can end a sentence.
_ABBREVIATIONS = TITLES | {f"{word}." for word in _OTHERS.split()} | {"Fig."}
_LONGEST_ABBREVIATION = 12
_ONE_LETTER_WORDS = frozenset("Iaiouxyàéèåöя")

_LETTERS = regex.compile(r"\p{L}[\p{L}\p{M}\u200c\u200d·׳״־]*+")
_INNER_MARK = regex.compile(f"{_GENDER_ENDING}|{HEBREW_QUOTE}")
_INITIALS = regex.compile(r"(?:\p{L}\.){1,5}\p{L}\.?|(?:Ph|Ed)\.D\.?|[BM]\.Sc\.?")
_JOINER = re.compile(f"[{JOINERS}]")
_NUMBERED = re.compile(r"[-‐‑][0-9]{1,3}(?:['’]?s)?$")  # COVID-19
_NAME_WITH_SIGNS = re.compile(
    r"[A-Z]{1,3}&[A-Z]{1,3}s?|[A-Z][a-z]{0,9}[0-9]?\.js|[A-Z]{0,3}\.NET|[A-Za-z]\+\+|[A-G][#+]"
)
_WORD_WITH_DIGITS = re.compile(
    r"""[0-9]{1,3}[^\W\d_]{1,4} | [0-9]{4}[^\W\d_]  # 3rd, 10km, 1990s
      | (?:[^\W\d_]{1,3}|[A-Z]{4,5}|i[A-Z][A-Za-z]{1,4})[0-9]{1,2}s?  # mp3, IPv6, HTML5
      | [Bb]ase64
      | (?:[A-Z]{1,3}|[a-z])[0-9]{3,4}s?       # SHA256, A380
      | [A-Za-z][0-9]{1,2}[A-Za-z]             # B2B, i18n
    """,
    re.VERBOSE,
)
_CONSONANT = "[b-df-hj-np-tv-xz]"
_NO_VOWEL_OR_HEX = re.compile(rf"{_CONSONANT}{{8,}}+|[a-f]{{10,}}+")
_UNPRONOUNCEABLE = re.compile(rf"[jqx](?:(?<={_CONSONANT}.)|(?<=q){_CONSONANT}){_CONSONANT}")
_HUMP = rf"(?:[AEIOU][a-z]++|[A-Z]{_CONSONANT}{{0,2}}[aeiouy][a-z]*+|Mc)"
_MIXED_CASE_NAME = re.compile(  # iPhone, macOS, HTTPServer, OpenStreetMap, PostgreSQL
    rf"(?:{_HUMP}|[a-z]{{1,5}}+|[A-Z]{{1,5}})(?:{_HUMP}|[A-Z]{{1,6}}+s?)|(?:{_HUMP}){{3}}|[A-Z]++s"
)
_LONGEST_SHOUT = 20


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
    word = _INNER_MARK.sub("", word, count=1)
    stem = _NUMBERED.sub("", word)
    parts = _JOINER.split(stem)
    return not _is_key_in_groups(parts, numbered=stem != word) and all(map(_is_part, parts))


def _is_key_in_groups(parts: list[str], numbered: bool) -> bool:
    """A passphrase or licence key. Long compounds have short links, as in "state-of-the-art"."""
    if len(parts) + numbered < 3 or min(map(len, parts)) < 4:
        return False
    if numbered or len(parts) > 3:
        return True
    return all(map(str.isupper, parts)) or not all(map(str.isalpha, parts))


def _is_part(part: str) -> bool:
    if part.isalpha() or _LETTERS.fullmatch(part):
        return not _is_random(part)
    shapes = _WORD_WITH_DIGITS, _INITIALS, _NAME_WITH_SIGNS
    return any(shape.fullmatch(part) for shape in shapes)


def _is_random(letters: str) -> bool:
    if len(letters) < 7 or not letters.isascii():
        return False
    if not (letters[1:].islower() or letters.isupper()):
        return not _MIXED_CASE_NAME.fullmatch(letters)
    if len(letters) > _LONGEST_SHOUT and letters.isupper():
        return True
    lower = letters.lower()
    if _NO_VOWEL_OR_HEX.fullmatch(lower):
        return True
    return len(lower) >= 11 and _UNPRONOUNCEABLE.search(lower) is not None
