"""reStructuredText. A directive's body is prose only if the directive is listed here."""

import re

from foreword.text.cues import is_heading
from foreword.text.markup.masker import (
    LIST_MARKER,
    REST_OF_PARAGRAPH,
    STARS,
    URL,
    Masker,
    Rules,
    until,
)
from foreword.text.masks import BREAK, GAP, HEADING, HIDDEN
from foreword.text.tables import CELL

_ADMONITIONS = (
    "note|warning|tip|hint|important|caution|danger|attention|error|admonition|seealso|todo"
    "|topic|sidebar|rubric|epigraph|pull-quote|highlights|centered|header|footer|margin|(?:list-)?table"
    "|(?:group-)?tab|(?:md-)?tab-item|dropdown|collapse|toggle|details|card|grid-item(?:-card)?"
)
# For these directives the first line is masked, but the body is prose.
_DESCRIPTIONS = (
    r"version\w++|deprecated|figure|only|container|glossary|describe|option|envvar|confval|object"
    r"|tabs|(?:md-)?tab-set|grid|card-carousel|panels|div|compound|line-block|hlist|ifconfig"
    r"|rst-class|exercise|solution|(?:http|prf|proof):\w++|(?:auto|\w++:)?(?:function|class|module"
    r"|(?:class|static)?method|attribute|property|decorator|data|exception|type|member|macro"
    r"|struct|enum|var)"
)
_MARKER = re.compile(
    rf"{LIST_MARKER}|\.\.\s++(?:(?i:{_ADMONITIONS}) ?::|\[[^\]\s]++\])\s*+|:[^:`]++:(?:\s++|$)"
)
_DESCRIPTION = re.compile(rf"\.\.\s++(?i:{_DESCRIPTIONS}) ?::")
_OPTION = re.compile(r":[a-z-]++:(?:\s|$)")
_EXPLICIT = re.compile(r"(?:\.\.|__)(?:\s|$)")
_ADORNMENT = re.compile(r"([!-/:-@\[-`{-~])\1{2,}+\s*+")
_TABLE_BORDER = re.compile(r"[-=+ ]{3,}+")
_NO_BLOCK = -1


def _link(_: "Rst", match: re.Match[str]) -> str:
    return HIDDEN + match["label"].rstrip()


def _announce_literal(rst: "Rst", _: re.Match[str]) -> str:
    rst.block_indent = rst.indent
    return ":"


class Rst(Masker):
    rules = Rules(
        (r"\\$", HIDDEN),
        (r"\\.", lambda _, match: HIDDEN + match[0][1]),
        (r"``", until("``")),
        (r":(?<![\w:]:)[\w.:+-]{1,40}:`", until("`")),
        (r"`(?P<label>[^`<]++)(?:<[^`<>]*+>)?`__?", _link),
        (r"`", until("`_{0,2}")),
        (r"::(?=\s*+$)", _announce_literal),
        URL,
        (r"\[[\w#*-]++\]_", HIDDEN),
        (r"\|(?=\S)[^|]{1,40}+(?<=\S)\|_{0,2}", GAP),
        (r"\|(?<!\S\|)", CELL),
        STARS,
    )

    indent: int = 0
    block_indent: int = _NO_BLOCK
    """Lines indented further than this belong to a literal block, a directive or a comment."""
    after_directive: bool = False
    table_indent: int = _NO_BLOCK
    """Of the list-table directive that the line stands in."""

    def open_line(self, line: str) -> str:
        text = line.lstrip()
        margin = len(line) - len(text)
        self.indent = len(line[:margin].expandtabs())
        if _NO_BLOCK < self.block_indent < self.indent:
            return self.skip_line(line)
        self.block_indent = _NO_BLOCK
        if self.after_directive and not self.after_blank and _OPTION.match(text):
            return self.skip_line(line)
        if self.indent <= self.table_indent or self.table_indent == _NO_BLOCK:
            self.table_indent = self.indent if text.startswith(".. list-table") else _NO_BLOCK
        elif is_heading(text):
            self.block_indent = self.table_indent
            return self.skip_line(line)
        self.after_directive = text.startswith(".. ")
        if text[0].isalpha() or self.span == REST_OF_PARAGRAPH:
            return ""
        return self._open_block(line, text, margin)

    def _open_block(self, line: str, text: str, margin: int) -> str:
        if text.startswith(">>> "):
            self.span = REST_OF_PARAGRAPH
            return ""
        if _ADORNMENT.fullmatch(text):
            self.end_paragraph()
            return (BREAK if self.after_blank else HEADING) * len(line)
        if marker := _MARKER.match(text):
            self.end_paragraph()
            self.indent += 3 if self.after_directive else marker.end()  # Where its body starts.
            return BREAK * (margin + marker.end())
        if _DESCRIPTION.match(text) or _TABLE_BORDER.fullmatch(text):
            return self.skip_line(line)
        if _EXPLICIT.match(text):
            self.block_indent = self.indent
            return self.skip_line(line)
        return ""
