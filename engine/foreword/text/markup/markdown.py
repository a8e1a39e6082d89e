"""Markdown, with the common extensions: front matter, tables, maths, footnotes and templates."""

import re

from foreword.text.markup.html import ENTITY, TEMPLATES
from foreword.text.markup.masker import (
    BACKTICKS,
    MATHS,
    STARS,
    UNDERSCORES,
    URL,
    MaskedSpan,
    Rules,
    until,
)
from foreword.text.markup.plain import OPENING, Plain
from foreword.text.masks import BREAK, GAP, HIDDEN

_CODE_INDENT = 4
_FRONT_MATTER_ENDS = {"---": ("---", "..."), "+++": ("+++",)}
_FRONT_MATTER_LINE = re.compile(r"[\s#\[-]|[\w.\"'-]++ ?[:=]|\S*+\s*+$")
_NOT_PROSE = re.compile(r" {0,3}(?:\[(?!\^)[^\]]++\]:|:::|!!! |\?\?\? )")
_BLOCK_TAGS = "p|div|br|hr|li|[ou]l|t[dhr]|table|h[1-6]|blockquote|details|summary|figcaption|d[dt]"
_COMMENT_BLOCK = until("-->", BREAK, "document")


def _comment(_: "Markdown", match: re.Match[str]) -> MaskedSpan:
    starts_line = not match.string[: match.start()].strip()
    return _COMMENT_BLOCK if starts_line else until("-->", HIDDEN)


def _raw_element(_: "Markdown", match: re.Match[str]) -> MaskedSpan:
    name = match["raw"].lower()
    closer = f"(?i)</{name}>"
    is_block = name in ("pre", "script", "style") and not match.string[: match.start()].strip()
    return until(closer, BREAK, "document") if is_block else until(closer)


class Markdown(Plain):
    rules = Rules(
        *MATHS,
        (r"\\\[(?<=^\\\[)(?=\s*+$)", until(r"\\\]")),
        (r"\\(?:[!-/:-@\[-`{-~]|\s*+$)", lambda _, match: HIDDEN + match[0][1:]),
        BACKTICKS,
        (r"``", lambda *_: "“"),
        URL,
        (r"<!--", _comment),
        (r"<(?P<raw>(?i:pre|script|style|code|kbd|samp|math|svg))(?=[\s>])", _raw_element),
        (r"<[\w.+-]++[:@][^\s<>]*+>", GAP),
        (rf"</?(?i:{_BLOCK_TAGS})(?=[\s/>])", until(">", BREAK)),
        (r"<(?:/|(?<!\w<)(?=[A-Za-z])|(?=[A-Za-z][^<>]*+>))", until(">", HIDDEN)),
        (r"\{%-? *+highlight\b", until(r"endhighlight *+-?%\}", BREAK, "document")),
        *TEMPLATES,
        (r"\{[#.:][^{}]*+\}", HIDDEN),
        (r"\[\^[^\[\]\s]*+\]?", HIDDEN),
        (r"\[@", until(r"\]")),
        (r"\[![A-Za-z]++\]", BREAK),
        (r"!\[", HIDDEN),
        (r"\[(?<!\w\[)", HIDDEN),
        (r"\]\(", until(r"(?P<skip>\\.)|(?P<open>\()|\)", HIDDEN)),
        (r"\]\[", until(r"\]", HIDDEN)),
        (r"\](?!\w)", HIDDEN),
        ENTITY,
        (r"\|(?:(?<!\S\|)|(?!\S))", BREAK),
        (r"\|", lambda _, match: BREAK if match.string.lstrip()[0] == "|" else "|"),
        (r"~~(?:(?<!\w~~)|(?!\w))", HIDDEN),
        STARS,
        UNDERSCORES,
    )
    fence_signs = "`~"

    front_matter_ends: tuple[str, ...] = ()
    list_indent: int = 0
    in_paragraph: bool = False

    def open_line(self, line: str) -> str:
        if self._is_front_matter(line):
            return self.skip_line(line)
        if line[0].isalpha() and not self.fence:
            if self.after_blank:
                self.list_indent = 0
            self.in_paragraph = True
            return ""
        if not self.fence:
            if self._is_indented_code(line):
                return self.skip_line(line)
            if _NOT_PROSE.match(line):
                self.list_indent = _CODE_INDENT if line[0] in "!?" else 0  # An admonition.
                return self.skip_line(line)
        self.in_paragraph = False
        return super().open_line(line)

    def mask_opening(self, opening: re.Match[str]) -> str:
        if opening["marker"]:
            width = len((opening["indent"] + opening["marker"]).expandtabs(_CODE_INDENT))
            self.list_indent = min(width, _indent(opening) + _CODE_INDENT)
        mask = super().mask_opening(opening)
        self.in_paragraph = not opening["heading"] and len(mask) < len(opening.string)
        return mask

    def end_paragraph(self) -> None:
        super().end_paragraph()
        self.in_paragraph = False

    def _is_front_matter(self, line: str) -> bool:
        if self.first_line:
            self.front_matter_ends = _FRONT_MATTER_ENDS.get(line.rstrip(), ())
            return bool(self.front_matter_ends)
        if not self.front_matter_ends:
            return False
        # Prose after a blank line shows that the opening "---" was a horizontal rule.
        is_prose = self.after_blank and not _FRONT_MATTER_LINE.match(line)
        if is_prose or line.rstrip() in self.front_matter_ends:
            self.front_matter_ends = ()
        return not is_prose

    def _is_indented_code(self, line: str) -> bool:
        if self.in_paragraph:
            return False
        opening = OPENING.match(line)
        assert opening
        self.list_indent = min(self.list_indent, _indent(opening))
        return _indent(opening) >= self.list_indent + _CODE_INDENT


def _indent(opening: re.Match[str]) -> int:
    return len(opening["indent"].expandtabs(_CODE_INDENT))
