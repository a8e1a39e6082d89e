"""The place where a word stands: all that is the same for every letter of it.

To find out whether a place is in prose, the word is swapped for a dummy word, the probe. It must
come out of the masker and the tokeniser unchanged. So none of their rules is repeated here.
"""

import re

from msgspec import Struct

from foreword.text.document import Document
from foreword.text.document.pieces import Piece
from foreword.text.lines import unified
from foreword.text.markup import State, mask
from foreword.text.markup.masker import LIST_MARKER
from foreword.text.masks import BREAK, HEADING, HIDDEN, UNKNOWN
from foreword.text.tokens import tokenize
from foreword.text.tokens.runs import DASH, OPEN_QUOTE, read_run

_PROBE = "Xx"
_EARLIER_TOKENS, _EARLIER_REACH = 3000, 18_000
_LATER_TOKENS, _LATER_REACH = 1000, 6000
_NEAR = 200

_OPENERS = frozenset("([¿¡‘" + OPEN_QUOTE + DASH)
_BARE_MARKER = re.compile(rf"[ \t>]*+(?:{LIST_MARKER})++")
_TWO_LINES = re.compile(r"[^\r\n]*+(?:(?:\r\n?|\n)[^\r\n]*+)?")
_UNDERLINED = re.compile(rf"[^\n]*+\n{HEADING}++(?:\n|$)")
_BACKWARD_RUN = re.compile(rf"[^\s{BREAK}{HEADING}]*+")
_ADDRESS_GOES_ON = re.compile(r"[@./_:=!][\w/]\S*+")
_MISSING_SPACE = re.compile(r"[^\W\d_]{2}[.!?:]")
_INNER_APOSTROPHE = re.compile(r"['’](?<=\w.)(?=\w)")


class Place(Struct, frozen=True, eq=False):
    """One object serves every letter of a word, so its identity can be a cache key."""

    start: int
    """The offset of the word's first letter."""
    recent: tuple[str, ...]
    """This passage's tokens before the word. The last is START if the word opens a sentence."""
    earlier: tuple[str, ...]
    """Tokens before the passage: the same object while the writer stays in the passage."""
    later: tuple[str, ...]
    """Tokens after the word: the same object while they are unchanged."""
    line_before: str
    """The end of the previous line as written, or "" if it is blank or far away."""
    lead: str
    """The end of this line before the word, as written."""
    heading: bool
    apostrophe: str | None
    """The apostrophe that the writer last used nearby."""


class Surroundings(Struct, frozen=True):
    """A place, and what decides whether the letters typed there get suggestions."""

    place: Place
    suggests_at_once: bool
    """Whether to suggest before any letter is typed."""
    glued_before: str
    glued_after: str
    after_full_stop: bool


class _DistantText(Struct, frozen=True):
    """The tokens of some distant text, kept with what they were made from."""

    source: object = None
    tokens: tuple[str, ...] = ()
    apostrophe: str | None = None


class PlaceFinder:
    """Finds places in one document, and keeps the distant tokens from word to word."""

    def __init__(self) -> None:
        self._earlier = self._later = _DistantText()

    def find(self, document: Document, start: int, end: int) -> Surroundings | None:
        """For the word between these offsets. None if it is not in prose."""
        pieces, piece_start = document.pieces.before(max(start - 1, 0), _EARLIER_REACH)
        head = document.slice(piece_start, start)
        following = _following(document, end)
        tail = _nearby(following)
        entry = pieces[-1].exit if pieces else None
        prose, state = mask(head + _PROBE + tail, document.markup, entry)
        if not prose.startswith(_PROBE, len(head)):
            return None
        before = (pieces[-1].prose if pieces else "") + prose[: len(head)]
        after = prose[len(head) + len(_PROBE) :]
        border = _passage_start(before, len(head))
        run = _last_run(before)
        unspaced = _lacks_space(run)
        recent = tokenize(before[border:] + " " * unspaced + _PROBE)
        if recent.pop() != _PROBE:
            return None

        self._look_back(pieces[:-1], before[:border])
        self._look_ahead(document, after, following[len(tail) :], state)
        line_before, lead = _last_lines(document.slice(start - 2 * _NEAR, start))
        nearest = _apostrophe(before[border:]) or self._earlier.apostrophe
        place = Place(
            start=start,
            recent=tuple(recent),
            earlier=self._earlier.tokens,
            later=self._later.tokens,
            line_before=line_before,
            lead=lead,
            heading=_is_heading(before, after),
            apostrophe=nearest or self._later.apostrophe,
        )
        return Surroundings(
            place,
            suggests_at_once=_suggests_at_once(lead, run),
            glued_before="" if unspaced else run,
            glued_after=_matched(_ADDRESS_GOES_ON, tail),
            after_full_stop=unspaced and run.endswith("."),
        )

    def _look_back(self, pieces: list[Piece], rest: str) -> None:
        if (pieces, rest) != self._earlier.source:
            prose = "".join([piece.prose for piece in pieces]) + rest
            tokens = tuple(tokenize(prose)[-_EARLIER_TOKENS:])
            kept = self._earlier.tokens if tokens == self._earlier.tokens else tokens
            self._earlier = _DistantText((pieces, rest), kept, _apostrophe(prose))

    def _look_ahead(self, document: Document, near: str, rest: str, state: State) -> None:
        source = (near, rest, state if rest else None)
        if source != self._later.source:
            prose = near + mask(rest, document.markup, state)[0]
            tokens = tuple(tokenize(_PROBE + prose)[2 : 2 + _LATER_TOKENS])
            kept = self._later.tokens if tokens == self._later.tokens else tokens
            self._later = _DistantText(source, kept, _apostrophe(prose))


def _matched(pattern: re.Pattern[str], text: str) -> str:
    match = pattern.match(text)
    return match[0] if match else ""


def _following(document: Document, offset: int) -> str:
    """Cut at a space, because half a secret may look like a word."""
    text = document.slice(offset, offset + _LATER_REACH)
    return text if len(text) < _LATER_REACH else text.rpartition(" ")[0]


def _nearby(following: str) -> str:
    """The text after the word that can change its masking: a closing sign, or an underline."""
    text = _matched(_TWO_LINES, following[:_NEAR])
    return text if len(text) < _NEAR else text.rpartition(" ")[0]


def _passage_start(before: str, own: int) -> int:
    """After the last blank line or, in a long paragraph, shortly before the cursor's own piece."""
    edge = max(len(before) - own - _NEAR, 0)
    blank = max(before.rfind("\n\n", edge), before.rfind("\n \n", edge))
    if blank >= 0:
        return blank
    return max(before.rfind(" ", 0, edge), 0)


def _last_run(before: str) -> str:
    return _matched(_BACKWARD_RUN, before[: -_NEAR - 1 : -1])[::-1].replace(HIDDEN, "")


def _lacks_space(run: str) -> bool:
    """Whether the run is a finished word and its mark, as in "done.then" or "Note:the"."""
    return _MISSING_SPACE.fullmatch(run[-3:]) is not None and UNKNOWN not in read_run(run)


def _last_lines(text: str) -> tuple[str, str]:
    above, _, lead = unified(text).removeprefix("\ufeff").rpartition("\n")
    previous = above.rpartition("\n")[2]
    return ("" if previous.isspace() else previous[-_NEAR:]), lead[-_NEAR:]


def _is_heading(before: str, after: str) -> bool:
    last_border = max(before.rfind("\n"), before.rfind(BREAK))
    return before.rfind(HEADING) > last_border or _UNDERLINED.match(after) is not None


def _suggests_at_once(lead: str, run: str) -> bool:
    """False where the next key is likely to be Tab, a space or more punctuation."""
    if not lead:
        return True
    if lead.isspace() or _BARE_MARKER.fullmatch(lead):
        return False
    if lead[-1].isspace():
        return lead[-1] != "\t" and not lead[-2].isspace()
    if run:
        return run[-1] != "-" and not _OPENERS.isdisjoint(read_run(run)[-1:])
    return lead[-1] not in ")]}>"


def _apostrophe(prose: str) -> str | None:
    found = _INNER_APOSTROPHE.findall(prose)
    return found[-1] if found else None
