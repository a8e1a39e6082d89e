"""Org mode."""

import re

from foreword.text.markup.masker import (
    BAR,
    MATHS,
    STARS,
    UNDERSCORES,
    URL,
    MaskedSpan,
    Rules,
    until,
)
from foreword.text.markup.plain import Plain
from foreword.text.masks import BREAK, GAP, HEADING, HIDDEN

_HEADLINE = re.compile(
    r"\*++ ++(?:(?:TODO|NEXT|WAITING|DONE|CANCELL?ED|COMMENT)(?: ++|$))?(?:\[#\w++\] *+)?"
)
_PROSE_KEYWORD = re.compile(r"(?i)\s*+#\+(?:(?P<title>(?:sub)?title)|caption|description):\s*+")
_OPAQUE_BLOCK = re.compile(
    r"""(?ix) \s*+ (?: \#\+begin_(?P<block>src|example|export|comment)\b
                     | :(?:properties|logbook):\s*+$
                     | \\begin(?P<environment>\{[a-z*]++\}) )"""
)
_NOT_PROSE = re.compile(
    r"\s*+(?:#\+|[#:](?:\s|$)|:[\w-]++:\s*+$|(?:SCHEDULED|DEADLINE|CLOSED|CLOCK):|%%\()"
)
_FOOTNOTE = re.compile(r"\[fn:[\w-]++\]\s*+")
# Org lets emphasis open only after these characters, and close only before those.
_BEFORE, _AFTER = r"""[^\s('"{“‘*/_+\[|-]""", r"""[^\s.,;:!?'")}”’*/_+\[\]|\\-]"""


def _verbatim(_: "Org", match: re.Match[str]) -> MaskedSpan:
    return until(rf"(?<=\S){match[0]}(?!{_AFTER})")


def _emphasis(sign: str) -> tuple[str, str]:
    opens = rf"(?<!{_BEFORE}{sign})(?=[^\W\d])(?![^\s/]*+/\w)"  # Not a path, nor "+49".
    return rf"{sign}(?:{opens}|(?<=[\w.,!?]{sign})(?!{_AFTER}|{sign}))", HIDDEN


def _bracket(org: "Org", match: re.Match[str]) -> str:
    """Opens a footnote that is written in place, or closes it."""
    was_open, org.in_footnote = org.in_footnote, match[0] != "]"
    return BREAK * len(match[0]) if was_open or org.in_footnote else "]"


class Org(Plain):
    rules = Rules(
        (rf"=(?<!{_BEFORE}=)(?=[^\s=>])", _verbatim),
        (rf"~(?<!{_BEFORE}~)(?=[^\s\d~/]|\S[^~]{{0,80}}+~)", _verbatim),
        (r"\[\[[^\[\]]*+\]\[", HIDDEN),
        (r"\[\[", until(r"\]\]")),
        (r"\]\]", HIDDEN),
        (r"\[fn:[\w-]*+:", _bracket),
        (r"\[fn:[\w-]*+\]?", HIDDEN),
        (r"\[cite[/:]", until(r"\]")),
        (r"\[(?:\d*+(?:%|/\d*+)|-|@\d++)\]", HIDDEN),
        (r"\[\d{4}-\d\d-\d\d", until(r"\]", GAP, "line")),
        (r"\]", _bracket),
        (r"<(?:\d{4}-\d\d-\d\d|<|%%\(|[a-z]++:)", until(">++", GAP, "line")),
        (r"\{\{\{", until(r"\}\}\}")),
        (r"@@[\w-]++:", until("@@", HIDDEN)),
        (r"_(?:(?<=\bsrc_)|(?<=\bcall_))", until(r"(?P<skip>\]\W)|(?P<open>(?<=\W)[({])|[)}]")),
        (r":(?<=\s:)[\w@#%:]++(?<=\w:)(?=\s*+$)", BREAK),
        (r"::(?<=\s::)(?!\S)", BREAK),
        *MATHS,
        (r"\\\[", until(r"\\\]")),
        (r"\\\\(?=\s*+$)", BREAK),
        (r"\\[A-Za-z]++(?:\{[^{}]*+\})*+", GAP),
        URL,
        BAR,
        _emphasis("/"),
        _emphasis(r"\+"),
        STARS,
        UNDERSCORES,
    )

    in_footnote: bool = False

    def open_line(self, line: str) -> str:
        if headline := _HEADLINE.match(line):
            self.end_paragraph()
            return HEADING * headline.end()
        if block := _OPAQUE_BLOCK.match(line):
            return self.skip_block(line, _end_of(block))
        if keyword := _PROSE_KEYWORD.match(line):
            return (HEADING if keyword["title"] else BREAK) * keyword.end()
        if _NOT_PROSE.match(line):
            return self.skip_line(line)
        if footnote := _FOOTNOTE.match(line):
            return BREAK * footnote.end()
        return super().open_line(line)

    def end_paragraph(self) -> None:
        super().end_paragraph()
        self.in_footnote = False


def _end_of(block: re.Match[str]) -> str:
    if environment := block["environment"]:
        end = re.escape(rf"\end{environment}")
        return "^" if re.search(end, block.string) else end
    end = rf"#\+end_{block['block']}" if block["block"] else ":end:"
    # A headline ends any block, closed or not.
    return rf"(?i)^\s*+{end}|^\*++(?= )"
