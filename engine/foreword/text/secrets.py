"""Masks the secrets that are made of ordinary words: after a cue, in a table, or in groups.

A secret that is one odd run, such as `hunter2`, is left to the tokeniser.
"""

import re
import string
from collections.abc import Iterator
from typing import NamedTuple

from foreword.text.cues import DESCRIPTIONS, FUNCTION_WORDS, OPENERS, Cue, cue_of, nouns_in
from foreword.text.masks import BREAK, GAP, HEADING, HIDDEN
from foreword.text.tables import TableState, secret_cells, unmarked

_LONGEST_SECRET = 600
_LONGEST_CUE = 80
_SURE_AFTER_WORDS = 3

_RUN = re.compile(rf"([\s{HIDDEN}{BREAK}]*+)([^\s{BREAK}{HEADING}]*+)")
_VISIBLE = re.compile(rf"[^\s{HIDDEN}{BREAK}{HEADING}]")
_QUOTED = re.compile(r"""["“„«'‘]([^"“”»\n]*?)(?:["“”»]|['’](?!\w)|$)""", re.MULTILINE)
_ADVERB = re.compile(r"[a-z]{4,}(?:al|ul|[bemt])ly|usually|really|simply")
_CLOSING = ".,;:!?)\"”’'»" + HIDDEN

_ALPHANUMERIC = (string.ascii_letters + string.digits).encode()
_SHAPES = bytes(ord("a" if byte in _ALPHANUMERIC else " ") for byte in range(256))
_THREE_GROUPS = re.compile(rb" aaaa(?: aaaa aaaa|a aaaaa aaaaa|aa aaaaaa aaaaaa) ")
_GROUPS = r"""(?x)
      [A-Z0-9]{N} (?:[-\s][A-Z0-9]{N}\b){2,}+ (?:[-\s](?=[A-Z]*+[0-9])[A-Z0-9]{1,3}\b)?
    | [a-z0-9]{N} (?:[-\s][a-z0-9]{N}\b){2,}+
"""
_GROUPS_OF_LENGTH = {n: re.compile(_GROUPS.replace("N", str(n))) for n in (4, 5, 6)}
_CONSONANT = "[b-df-hj-np-tv-xz]"
# What words do not have: digits among letters, three consonants in a row (unless by way of "ch",
# "st", "pr" or a plural), or a pair of letters that cannot be said.
_ODD_GROUP = re.compile(rf"""(?x)
    [a-z][0-9] | [0-9](?!st|nd|rd|th)[a-z]\B
    | (?={_CONSONANT}{{3}}) (?!.?(?:[cgpst]h|s[cpt]|ck)|..s|.[^q][lr])
    | q[^u] | ^[bdfgjkmnvxz][bcdfgkmpqtxz] | [^aeiou][jqv]$
""")
_IBAN = re.compile(r"[a-z]{2}[0-9]{2}[-\s].*[0-9]{4}", re.DOTALL)


class SecretsState(NamedTuple):
    """What the next piece needs to know of those before it."""

    ending: str = ""
    table: TableState = TableState.NONE


def hide_secrets(prose: str, carried: SecretsState) -> tuple[str, SecretsState]:
    """Masks one piece of prose."""
    marked = carried.ending + prose
    text, offset = unmarked(marked), len(carried.ending)
    nouns = list(nouns_in(text))
    # The next piece needs the last line, or a noun whose cue may not be finished.
    unfinished = (noun.start() for noun in nouns if noun.end() + _LONGEST_CUE > len(text))
    keep = _start_of_line(text, next(unfinished, len(text)))
    spans, table = secret_cells(marked, offset, carried.table, [noun.end() for noun in nouns])
    spans += _keys_in_groups(text)
    end = 0
    for cue in filter(None, (cue_of(noun, text) for noun in nouns)):
        if cue.end + _LONGEST_CUE < end:
            continue  # This cue is itself part of the last secret.
        limit = cue.end + _LONGEST_SECRET
        start = _start_of_secret(cue, text, limit)
        if start is None:
            continue
        end = _end_of_secret(cue, text, start, limit)
        spans.append((start, end))
        if len(text) < limit and not _VISIBLE.search(text[end:].lstrip(_CLOSING)):
            # The secret may go on in the next piece, which then needs the cue.
            keep = min(keep, _start_of_line(text, cue.start))
    return _hidden(text, spans)[offset:], SecretsState(marked[keep:], table)


def _start_of_line(text: str, offset: int) -> int:
    return max(text.rfind("\n", 0, offset) + 1, offset - _LONGEST_CUE)


def _hidden(text: str, spans: list[tuple[int, int]]) -> str:
    for start, end in spans:
        text = text[:start] + _VISIBLE.sub(GAP, text[start:end]) + text[end:]
    return text


def _start_of_secret(cue: Cue, text: str, limit: int) -> int | None:
    """None if prose follows the cue. The end of the text if nothing does yet."""
    for match in _RUN.finditer(text, cue.end, limit):
        gap, run = match.groups()
        word = _word(run)
        if gap.count("\n") > 2 or (run and not word and run != "..."):
            return None
        if run and GAP not in run and not any(map(str.isalnum, run)):
            continue  # An arrow or a dash.
        if cue.link == "label" or (cue.link == "verb" and len(word) > 1 and run.istitle()):
            return match.start(2)
        if word in FUNCTION_WORDS and not (cue.takes_any_word and word in OPENERS):
            return None
        if not _describes(word):
            return match.start(2)
        if _ends_secret(run, cue):
            return None
    return None


def _end_of_secret(cue: Cue, text: str, start: int, limit: int) -> int:
    if quoted := _QUOTED.match(text, start, limit):
        return quoted.end(1)
    end = start
    for count, match in enumerate(_RUN.finditer(text, start, limit)):
        gap, run = match.groups()
        is_sure = cue.takes_any_word or (cue.is_long and count >= _SURE_AFTER_WORDS)
        is_prose = _word(run) in FUNCTION_WORDS and not is_sure
        if not run or (end > start and (is_prose or _starts_something_else(gap, run, cue))):
            break
        end = match.start(2) + len(run.rstrip(_CLOSING))
        if _ends_secret(run, cue):
            break
    return end


def _word(run: str) -> str:
    return run.rstrip(_CLOSING).lstrip("(").lower().replace("’", "'")


def _describes(word: str) -> bool:
    return word in DESCRIPTIONS or _ADVERB.fullmatch(word) is not None


def _starts_something_else(gap: str, run: str, cue: Cue) -> bool:
    """A secret goes on over a wrapped line, and a long one over the items of a list."""
    if gap.count("\n") > 1:
        return True
    if BREAK in gap:
        return not cue.is_long
    return "\n" in gap and ((run.istitle() and run[0].isalpha()) or run.endswith(":"))


def _ends_secret(run: str, cue: Cue) -> bool:
    core = run.rstrip(_CLOSING)
    if cue.is_long and core.isdigit():
        return False  # The words of a recovery phrase are often numbered.
    return any(mark in run[len(core) :] for mark in (".!?" if cue.is_long else ".!?,;"))


def _keys_in_groups(text: str) -> Iterator[tuple[int, int]]:
    """Three or more groups of one length and one case, which do not read as words."""
    shapes = f" {text} ".encode("ascii", "replace").translate(_SHAPES)
    start = 0
    while found := _THREE_GROUPS.search(shapes, start):
        start = found.start()
        length = found[0].index(b" ", 1) - 1
        groups = _GROUPS_OF_LENGTH[length].match(text, start)
        if groups and _is_key(groups[0]):
            yield groups.span()
        start = groups.end() if groups else start + 1


def _is_key(groups: str) -> bool:
    lowered = groups.lower()
    if lowered == groups.upper():
        return False  # Numbers are never kept anyway.
    if _IBAN.match(lowered) or (groups.isupper() and any(map(str.isdigit, groups))):
        return True
    parts = lowered.replace("-", " ").split()
    odd = len(list(filter(_ODD_GROUP.search, parts)))
    return odd >= (1 if len(parts) > 3 and len(parts[0]) == 4 else 2)
