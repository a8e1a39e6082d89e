"""What all maskers share: a walk over lines, a table of inline rules, and open constructs."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import Any, ClassVar, Literal, NamedTuple, TypeAlias

from msgspec import Struct

from foreword.text.masks import BREAK, GAP, HIDDEN
from foreword.text.tables import CELL


class MaskedSpan(NamedTuple):
    """A construct that is masked up to its closer or, while that is missing, as far as it reaches.

    In `closer`, a group named "open" nests one level deeper and one named "skip" is passed over.
    """

    closer: re.Pattern[str]
    fill: str
    reach: Literal["line", "paragraph", "document"]


def until(
    closer: str, fill: str = GAP, reach: Literal["line", "paragraph", "document"] = "paragraph"
) -> MaskedSpan:
    return MaskedSpan(re.compile(closer), fill, reach)


Action: TypeAlias = str | MaskedSpan | Callable[[Any, re.Match[str]], str | MaskedSpan]
"""A character to fill the match with, a span that it opens, or a function of the masker and the
match that gives a span or the match's replacement (padded with HIDDEN)."""


class Rules:
    """Inline patterns with their actions, first match first.

    Every pattern must start with a literal character, so that plain text can be skipped quickly.
    """

    def __init__(self, *rules: tuple[str, Action]) -> None:
        self.actions = {f"_{number}": action for number, (_, action) in enumerate(rules)}
        branches = (f"{pattern}(?P<_{number}>)" for number, (pattern, _) in enumerate(rules))
        self._branches = "|".join(branches)
        self.signs = {pattern.removeprefix("\\")[0] for pattern, _ in rules}

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """Slow to compile, and text without any of the signs never needs it."""
        return re.compile(self._branches)


LIST_MARKER = r"(?:[-*+]|•|[0-9]{1,3}[.)]|\#\.)(?:[ \t]++|$)(?:\[[ xX]\](?:[ \t]++|$))?"
UNDERLINE = re.compile(r"(?!-- $)(?:==++|--++)\s*+")  # "-- " opens a signature.
URL = (r"://[^\s<>\]]*[^\s<>\].,;:!?)\"'”’*_]", GAP)
# Between letters these are not emphasis: hiding them would turn "pass*word" into a word.
STARS = (r"\*(?<!\*\*)(?:(?<!\w\*)\**+|\**+(?!\w))", HIDDEN)
UNDERSCORES = (r"_(?<!__)(?:(?<!\w_)_*+|_*+(?!\w))", HIDDEN)
# Code, unless unclosed on its line: then `` is a TeX quote, and ` in a word is an apostrophe.
BACKTICKS = (
    r"`(?<!``)(?:(?!`(?!`))(?!(?<=\w`)\w)|(?=`?+[^`]{1,200}+`))`*+",
    lambda _, match: until(f"(?<!`)`{{{len(match[0])}}}(?!`)"),
)
BAR = (r"\|", lambda _, match: CELL if match.string.lstrip()[0] == "|" else "|")
MATHS = (
    (r"\\\(", until(r"\\\)")),
    # A price is not maths: it has no closing dollar sign, or a digit follows that sign.
    (r"\$(?<!\$\$)\$(?!\$)", until(r"\$\$")),
    (r"\$(?<![\w$]\$)(?=[^\s$])[^$]{1,200}+(?<=[^\s(*_-])\$(?!\d)", GAP),
    (r"\$(?<![\w$]\$)(?=[a-z\\({]|[A-Z](?![A-Z])|\d++[\\^_=])", until(r"(?P<skip>\\.)|\$")),
)

NEVER = r"(?!)"
"""The closer of a span that goes on as far as it reaches."""
LINE_COMMENT = until(NEVER, HIDDEN, "line")
REST_OF_PARAGRAPH = until(NEVER, BREAK)
_REST_OF_LINE = until(NEVER, BREAK, "line")


class Masker(Struct):
    """Its fields are its whole state, and hold only immutable values, so that it can be saved."""

    rules: ClassVar[Rules]

    span: MaskedSpan | None = None
    depth: int = 0
    first_line: bool = True
    after_blank: bool = True

    def open_line(self, line: str) -> str:
        """The mask for the markers at the start of a line that is not blank."""
        return ""

    def end_paragraph(self) -> None:
        if self.span and self.span.reach != "document":
            self.span = None

    def skip_line(self, line: str) -> str:
        """Masks a whole line, even the part of it that lies in the next piece."""
        self.span = _REST_OF_LINE
        return BREAK * len(line)

    def skip_block(self, line: str, closer: str) -> str:
        """Masks this line, and all below it up to the end of the closer."""
        self.span, self.depth = until(closer, BREAK, "document"), 0
        return BREAK * len(line)

    def mask(self, text: str) -> str:
        """The text goes on from the line where the last piece stopped."""
        rest, *lines = text.split("\n")
        has_signs = any(map(text.__contains__, self.rules.signs))
        is_blank = self.after_blank and rest.isspace()  # The "\r" of a blank line.
        needs_mask = (has_signs or self.span) and not is_blank
        masked = [self._mask_inline(rest, 0) if needs_mask else rest]
        for line in lines:
            blank = not line or line.isspace()
            if blank:
                self.end_paragraph()
            elif self.span and self.span.reach == "line":
                self.span = None
            opaque = self.span and self.span.reach == "document"
            opening = "" if blank or opaque else self.open_line(line)
            if (has_signs or self.span) and not blank:
                masked.append(opening + self._mask_inline(line, len(opening)))
            else:
                masked.append(opening + line[len(opening) :])
            self.first_line, self.after_blank = False, blank
        return "\n".join(masked)

    def _mask_inline(self, line: str, position: int) -> str:
        parts = []
        while position < len(line):
            if self.span:
                parts.append(self.pass_span(self.span, line, position))
                position += len(parts[-1])
            elif match := self.rules.pattern.search(line, position):
                parts += line[position : match.start()], self._apply(match)
                position = match.end()
            else:
                parts.append(line[position:])
                break
        return "".join(parts)

    def _apply(self, match: re.Match[str]) -> str:
        action = self.rules.actions[match.lastgroup or ""]
        length = match.end() - match.start()
        if isinstance(action, str):
            return action * length
        result = action if isinstance(action, MaskedSpan) else action(self, match)
        if isinstance(result, str):
            return result.ljust(length, HIDDEN)
        self.span, self.depth = result, 0
        return result.fill * length

    def pass_span(self, span: MaskedSpan, line: str, position: int) -> str:
        """The mask for as much of the span as lies in this line."""
        for match in span.closer.finditer(line, position):
            if match.lastgroup == "open":
                self.depth += 1
            elif match.lastgroup != "skip":
                if not self.depth:
                    self.span = None
                    return span.fill * (match.end() - position)
                self.depth -= 1
        return span.fill * (len(line) - position)
