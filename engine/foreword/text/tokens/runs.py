"""The tokens of one run of non-space characters.

A run is judged whole: punctuation at its edges is peeled off, and if the rest is not made of
ordinary words it becomes one UNKNOWN, so that no piece of a password or address survives.
"""

import re

import regex

from foreword.text.masks import GAP, NUMBER, START, UNKNOWN
from foreword.text.tokens.words import UNSPACED, is_abbreviation, is_ordinary

OPEN_QUOTE, CLOSE_QUOTE, DASH, ELLIPSIS = "“", "”", "—", "…"
SENTENCE_ENDS = frozenset(".!?。！？؟۔।॥։።‽")

_DOUBLE_QUOTES = '"“”„‟«»'
_SINGLE_QUOTES = "'‘’‚‹›"
_EMPHASIS = "*_"
_LEADING = "([{¿¡," + _DOUBLE_QUOTES + _SINGLE_QUOTES + _EMPHASIS
_TRAILING = ")]},;:،؛-®™†" + "".join(SENTENCE_ENDS) + _DOUBLE_QUOTES + _SINGLE_QUOTES + _EMPHASIS
_CLOSERS = frozenset(")]}）」』’" + CLOSE_QUOTE)
_LONGEST_CORE = 100
_MOST_SIGNS = 4
_LONGEST_CACHED_RUN = 64

_INVISIBLE = re.compile("[\ufeff\u00ad\u200b\u200e\u200f\u2060\u202a-\u202e\u2066-\u2069]")
# Passwords hold none of these, so the text on each side is judged by itself, unless it is a URL.
_SEPARATOR = regex.compile(
    rf"([—–―⸺⸻…，、；：。！？（）「」『』])|([{UNSPACED}]++)"
    r"|(?![©®™])([\p{ExtPict}\p{RI}])[\p{ExtPict}\p{RI}\p{EMod}\ufe0f\u200d]*+"
)
_EMOTICON = re.compile(r"[:;=]['-]?(?:\)+|\(+|[DPpO/|*])|<3|\^_?\^|-_-")
_SMILE_AT_END = re.compile(r"[:;]-?[()]$")
_SIGN = re.compile(r"(.)\1*+", re.DOTALL)
_PRINTABLE_SIGNS = regex.compile(r"[\p{P}\p{S}]++")
_QUANTITY = regex.compile(r"""(?x)
        ([\p{Sc}\#№§<>≈±~]?) [+−v]? \p{Sc}? \.?
        \p{N}++ (?:(?:[ap]m)?[-.,:/'x×]\p{Sc}?\p{N}++)*+ (?:[a-zA-Z]{1,3}|['’]s)?
        ([\p{Sc}%‰+°]?) (?:(?<=°)[CF])?
""")
_IP_ADDRESS = re.compile(r"(?:[0-9]+\.){3}[0-9]")
# What stands between words when there is no space: "yes,but", "and/or", "done.Then", "5-day",
# and "$n$-fold", whose maths is masked.
_GLUE = regex.compile(r"""(?x)
        ( -{2,}+["“]? | \.{2,}+ | [,/()"“”](?!\d)
        | (?<=\p{Ll}{2})[.?](?=\p{Lu}(?:[\p{Ll}'’]|$))
        | (?<=^\p{Sc}?[\d.,]+|^\x02+)-(?=\p{L}) | (?<=^(?i:mid|pre|post))-(?=\d) )
""")
_GLUED_ONCE = "/.?"
_EVERYDAY_ENDINGS = {mark: (mark, START) if mark in ".!?" else (mark,) for mark in ".!?,;:"}


class RunCache(dict[str, tuple[str, ...]]):
    """`read_run` at the speed of a dictionary lookup, which a cachetools cache is far from.

    It bounds bytes as well as entries: a long run is never kept.
    """

    def __init__(self, most: int = 8000) -> None:
        self._most = most

    def __missing__(self, run: str) -> tuple[str, ...]:
        tokens = read_run(run)
        if len(run) <= _LONGEST_CACHED_RUN:
            if len(self) >= self._most:
                self.clear()
            self[run] = tokens
        return tokens


def read_run(run: str) -> tuple[str, ...]:
    """The run's tokens, with a START after them if they end a sentence."""
    if run.isascii():
        # Shortcuts for a plain word, alone or with one mark: nine runs in ten.
        if run.isalpha() and is_ordinary(run):
            return (run,)
        word, ending = run[:-1], _EVERYDAY_ENDINGS.get(run[-1:])
        if ending and word.isalpha() and is_ordinary(word) and not is_abbreviation(run):
            return (word, *ending)
        tokens = _read_segment(run, first=True)
    else:
        tokens = _read_segments(_INVISIBLE.sub("", run))
    last = next((token for token in reversed(tokens) if token not in _CLOSERS), "")
    if last in SENTENCE_ENDS or _is_emoticon(last):
        tokens.append(START)
    return tuple(tokens)


def _is_emoticon(token: str) -> bool:
    return _EMOTICON.fullmatch(token) is not None


def _read_segments(run: str) -> list[str]:
    tokens: list[str] = []
    done = 0
    for separator in _SEPARATOR.finditer(run.partition("://")[0]):
        tokens += _read_segment(run[done : separator.start()], first=not done)
        sign, _, emoji = separator.groups()
        token = DASH if sign and sign in "–―⸺⸻" else sign or emoji or UNKNOWN
        if tokens[-1:] != [token]:
            tokens.append(token)
        done = separator.end()
        if token in SENTENCE_ENDS and run[done : done + 1].isalnum():
            tokens.append(START)
    return tokens + _read_segment(run[done:], first=not done)


def _read_segment(text: str, first: bool) -> list[str]:
    if _is_emoticon(text):
        return [text]
    if smile := _SMILE_AT_END.search(text, max(0, len(text) - 3)):
        return [*_read_phrase(text[: smile.start()], first), smile[0]]
    return _read_phrase(text, first)


def _read_phrase(text: str, first: bool) -> list[str]:
    """Leading punctuation, a core, and trailing punctuation."""
    if not text:
        return []
    if not text[0].isalnum() and _PRINTABLE_SIGNS.fullmatch(text):
        return _read_lone_signs(text, first)
    rest = text.lstrip(_LEADING)
    if rest.startswith(("...", "-")):
        rest = rest.lstrip(rest[0]).lstrip(_LEADING)
    lead = text[: len(text) - len(rest)]
    core = rest.rstrip(_TRAILING)
    trail = rest[len(core) :]
    if trail[:1] == "." and trail[:3] != "..." and is_abbreviation(core + "."):
        words, trail = [core + "."], trail[1:]
    else:
        words = _read_core(core) or [UNKNOWN]
    return _read_signs(lead, opening=True) + words + _read_signs(trail, opening=False)


def _read_core(core: str) -> list[str] | None:
    """None if any part of it might be a secret."""
    if len(core) > _LONGEST_CORE:
        return None
    if term := _read_term(core):
        return term
    pieces = _GLUE.split(core)
    terms, glues = pieces[::2], pieces[1::2]
    if not glues or not terms[0] or any(glues.count(glue) > 1 for glue in _GLUED_ONCE):
        return None
    tokens: list[str] = []
    for text, glue in zip(terms, [*glues, ""], strict=True):
        if glue == "." and is_abbreviation(text + glue):
            tokens.append(text + glue)
            continue
        term = _read_term(text) if text else []
        if term is None:
            return None
        tokens += term + _read_signs(glue, opening=True)
        if glue in SENTENCE_ENDS:
            tokens.append(START)
    return tokens


def _read_term(text: str) -> list[str] | None:
    if is_ordinary(text):
        return [text]
    if not text.strip(GAP):
        return [UNKNOWN]
    quantity = _QUANTITY.fullmatch(text)
    if quantity is None or _IP_ADDRESS.match(text):
        return None
    return [token for token in (quantity[1], NUMBER, quantity[2]) if token]


def _read_lone_signs(signs: str, first: bool) -> list[str]:
    if signs == "-":
        return [DASH]
    if len(set(signs)) > _MOST_SIGNS:
        return [UNKNOWN]
    # After a dash, only a curly quote shows that it opens.
    openers = "\"“„«'‘([" if first else "“‘"
    return _read_signs(signs, opening=signs[0] in openers)


def _read_signs(signs: str, opening: bool) -> list[str]:
    """One token for each kind of mark, however it was typed and however often repeated."""
    if not signs:
        return []
    return [_sign(m[0], opening) for m in _SIGN.finditer(signs) if m[0][0] not in _EMPHASIS]


def _sign(repeated: str, opening: bool) -> str:
    sign = repeated[0]
    if sign in _DOUBLE_QUOTES or repeated == "''":
        return OPEN_QUOTE if opening else CLOSE_QUOTE
    if sign in _SINGLE_QUOTES:
        return "‘" if opening else "’"
    if len(repeated) > 1 and sign in ".-":
        return ELLIPSIS if sign == "." else DASH
    return sign
