"""The quotations and list items that a line of Markdown stands in, as CommonMark nests them."""

import re
from bisect import bisect_left
from typing import NamedTuple, TypeAlias

TAB = 4
"""The width of a tab, and the indent that makes a block of code."""
QUOTE = 0
Containers: TypeAlias = tuple[int, ...]
"""From the outermost inwards: QUOTE, or how far the container indents its content."""

_DEEPEST = 32
_SPACES = re.compile(" *+")
_QUOTE = re.compile(" {0,3}> ?")
_ITEM = re.compile(
    r"""(?x) [ ]*+ (?!(?P<rule>[-*])(?:[ ]*+(?P=rule)){2,}+\s*+$)
              (?: (?:[-*+•]|[0-9]{1,9}[.)]|\#\.) (?:[ ]{1,4}+(?=\S)|[ ]|$)
                | (?P<note>\[\^[^\]\s]++\]:[ ]++|:[ ]{1,3}+(?=\S)) )"""
)


class Nesting(NamedTuple):
    containers: Containers
    """Those that the line goes on with, and those that it opens."""
    opens: bool
    start: int
    """The offset of the first character after all markers and spaces."""
    indent: int
    """Of that character, within the innermost container."""


def nesting_of(line: str, above: Containers, in_paragraph: bool, in_code: bool) -> Nesting:
    text, column, kept = line.expandtabs(TAB), 0, 0
    for container in above:
        if container == QUOTE and (quote := _QUOTE.match(text, column)):
            column = quote.end()
        elif container != QUOTE and not text[column : column + container].strip():
            column = min(column + container, len(text))
        else:
            break
        kept += 1
    containers = above[:kept]
    # Under a paragraph, a list that is indented too far is still meant as a list.
    while not in_code and (_indent(text, column) < TAB or in_paragraph):
        if marker := _QUOTE.match(text, column):
            width = QUOTE
        elif marker := _ITEM.match(text, column):
            width = min(TAB, len(marker[0])) if marker["note"] else len(marker[0])
            width += not marker[0].endswith(" ")
        else:
            break
        containers, column, in_paragraph = (*containers, width), marker.end(), False
    indent = _indent(text, column)
    start = bisect_left(range(len(line)), column + indent, key=lambda n: _width(line[:n]))
    return Nesting(containers[:_DEEPEST], len(containers) > kept, start, indent)


def _indent(text: str, column: int) -> int:
    spaces = _SPACES.match(text, column)
    return len(spaces[0]) if spaces else 0


def _width(text: str) -> int:
    return len(text.expandtabs(TAB))
