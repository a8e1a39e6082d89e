"""AsciiDoc, as Asciidoctor reads it."""

import re

from foreword.text.markup.html import ENTITY
from foreword.text.markup.masker import (
    LINE_COMMENT,
    REST_OF_PARAGRAPH,
    STARS,
    UNDERSCORES,
    Action,
    Masker,
    Rules,
    until,
)
from foreword.text.masks import BREAK, GAP, HEADING, HIDDEN
from foreword.text.tables import TABLE, TABLE_END

_TITLE = re.compile(r"(?:={1,6}|#{1,6})[ \t]++|\.(?=[^\s.])")
_UNDERLINE = re.compile(r"([-=~^+])\1++")
_CODE_DELIMITER = re.compile(r"([-.+/])\1{3,}+$|```|[,:]={3,}+$")
_DELIMITER = re.compile(r"([=*_])\1{3,}+|--|[|!]={3,}+|\+|'{3,}+|<<<|---|\*\*\*")
_ATTRIBUTE_LIST = re.compile(r"\[(?:\[[^\]]*+\]|[^\[\]]*+)\]|\[[^\]\s]*+")
_CODE_STYLE = re.compile(r"\[(?:source|listing|literal|pass|comment|stem|\w+math|,)")
_ATTRIBUTE_ENTRY = re.compile(r":!?\w[\w-]*+!?(?::(?:\s|$)|$)")
_BLOCK_MACRO = re.compile(r"[a-z]\w*+::(?:[^\s\[][^\[]*+\[|\[|\S++$)")
_MARKER = re.compile(
    r"""(?x) \s*+ (?:\*{1,5}|-|\.{1,5}|\d++\.|<(?:\d++|\.)>) (?:\s++|$) (?:\[[ x*]\]\s++)?
           | (?:NOTE|TIP|IMPORTANT|WARNING|CAUTION):\s++"""
)
_TERM = re.compile(r"(?:::|;;)(?!\S)")
_CELL_AT_START = re.compile(r"(?:[\d.]++[+*])?[<^>.]{0,3}[adehlms]?\|")


def _label(opening: str, closing: str) -> Action:
    """Masks a macro up to the text in its brackets, and notes the mask for the closing one."""

    def open_label(asciidoc: "Asciidoc", match: re.Match[str]) -> str:
        asciidoc.closer = closing
        return opening * len(match[0])

    return open_label


def _close_label(asciidoc: "Asciidoc", match: re.Match[str]) -> str:
    closer, asciidoc.closer = asciidoc.closer, ""
    return closer * len(match[0]) or match[0]


def _macros(names: str, rest: str, action: Action) -> list[tuple[str, Action]]:
    return [(rf"{name}:(?<!\w{name}:){rest}", action) for name in names.split()]


class Asciidoc(Masker):
    rules = Rules(
        (r"\\[^\w\s]", lambda _, match: HIDDEN + match[0][1]),
        (r'"`', lambda *_: "“"),
        (r"'`", lambda *_: "‘"),
        (r'`"', lambda *_: "”"),
        (r"`'", lambda *_: "’"),
        (r"``?", lambda _, match: until(match[0])),
        (r"\+(?<![\w+]\+)\+{1,2}+(?=\S)", lambda _, match: until(re.escape(match[0]))),
        (r"\+(?<![\w+]\+)(?=[^\s\d+])", until(r"(?<=\S)\+(?!\w)")),
        (r"\+(?<=\s\+)(?=\s*+$)", BREAK),
        *_macros("link xref mailto http https", r"[^\s\[]{1,500}+\[(?!\])", _label(HIDDEN, HIDDEN)),
        *_macros("link xref mailto http https", r"[^\s\[]*[^\s\[.,;:!?)](?:\[\])?", GAP),
        (r"footnote:[\w-]*+\[", _label(BREAK, BREAK)),
        *_macros(
            "image icon kbd btn menu pass stem latexmath asciimath anchor indexterm",
            r"[^\s\[]{0,500}+\[",
            until(r"(?P<skip>\\.)|\]"),
        ),
        (r"<<[^\s,<>]++, *+", _label(HIDDEN, HIDDEN)),
        (r"<<(?=\S)", until(">>", GAP, "line")),
        (r">>", _close_label),
        (r"\[\[", until(r"\]\]++", HIDDEN, "line")),
        (r"\[[^\[\]]{1,80}+\](?=[#*_`])", HIDDEN),
        (r"\]", _close_label),
        (r"\^\]", _close_label),
        (r"\(\(\(", until(r"\)\)\)", HIDDEN, "line")),
        (r"\(\((?P<term>[^()]++)\)\)", lambda _, match: 2 * HIDDEN + match["term"]),
        (r"\{(?:nbsp|sp)\}", " "),
        (r"\{[\w:-]*+\}?", GAP),
        (r"::(?<=[^\s:]::):{0,2}(?!\S)", BREAK),
        (r"\|", lambda asciidoc, _: BREAK if asciidoc.in_table else "|"),
        (r"#(?<!##)(?:(?<!\w#)#?(?=[^\W\d])|(?<=\S#)(?<!\b[A-G]#)#?(?!\w))", HIDDEN),
        ENTITY,
        STARS,
        UNDERSCORES,
    )

    closer: str = ""
    in_table: bool = False
    in_paragraph: bool = False
    code_follows: bool = False
    """Whether an attribute list such as [source] has marked the next block as code."""
    entry_goes_on: bool = False
    title_width: int = 0
    """Of the line above, if an underline would make it a title."""

    def open_line(self, line: str) -> str:
        text = line.rstrip()
        title_width, self.title_width = self.title_width, 0
        if self.span == REST_OF_PARAGRAPH:
            return ""
        if self.entry_goes_on or _ATTRIBUTE_ENTRY.match(text):
            self.entry_goes_on = text.endswith(" \\")
            return self.skip_line(line)
        if title_width and abs(title_width - len(text)) <= 1 and _UNDERLINE.fullmatch(text):
            self.end_paragraph()
            return HEADING * len(line)
        if _ATTRIBUTE_LIST.fullmatch(text):
            self.end_paragraph()
            self.code_follows |= _CODE_STYLE.match(text) is not None
            return self.skip_line(line)
        if not self.in_paragraph and (title := _TITLE.match(text)):
            return HEADING * title.end()
        return self._open_block(line, text)

    def _open_block(self, line: str, text: str) -> str:
        is_code, self.code_follows = self.code_follows, False
        if (fence := _CODE_DELIMITER.match(text)) or (is_code and text == "--"):
            self.end_paragraph()
            return self.skip_block(line, rf"^{re.escape(fence[0] if fence else text)}\s*+$")
        if text.startswith("//"):
            self.span = LINE_COMMENT
            return ""
        if _DELIMITER.fullmatch(text) or _BLOCK_MACRO.match(text):
            self.end_paragraph()
            if not text.startswith("|="):
                return self.skip_line(line)
            self.in_table = not self.in_table
            return (TABLE if self.in_table else TABLE_END).ljust(len(line), BREAK)
        marker = _MARKER.match(line) or (self.in_table and _CELL_AT_START.match(line))
        is_literal = line[0].isspace() and not (self.in_paragraph or self.in_table or marker)
        if is_code or (is_literal and not _TERM.search(text)):
            self.span = REST_OF_PARAGRAPH
            return ""
        if marker:
            self.end_paragraph()
        elif self.after_blank or self.first_line:
            self.title_width = len(text)
        self.in_paragraph = True
        return BREAK * marker.end() if marker else ""

    def end_paragraph(self) -> None:
        super().end_paragraph()
        self.closer, self.title_width = "", 0
        self.in_paragraph = self.entry_goes_on = False
