"""Markdown: CommonMark, with what GitHub, Pandoc, Obsidian, MkDocs and MDX add to it."""

import re

from foreword.text.markup.containers import QUOTE, TAB, Containers, Nesting, nesting_of
from foreword.text.markup.markdown_inline import RULES
from foreword.text.markup.masker import REST_OF_PARAGRAPH, UNDERLINE, Masker
from foreword.text.masks import BREAK, HEADING, HIDDEN

_FRONT_MATTER_ENDS = {"---": ("---", "..."), "+++": ("+++",)}
_FRONT_MATTER_LINE = re.compile(r"[\s#\[-]|[\w.\"'-]++ ?[:=]|\S*+\s*+$")
_FENCE = re.compile(r"`{3,}+(?![^`]*+`)|~{3,}+")
_HEADING = re.compile(r"#{1,6}(?:[ \t]++|$)")
_RULE = re.compile(r"(?:[-=*_~|:+][ \t]*+){2,}+\s*+")
_CHECKBOX = re.compile(r"\[[^\]^]\](?:[ \t]++|$)")
_NOT_PROSE = re.compile(r":::|///|-++8<-|\*\[[^\]]++\]:|\[TOC\]|\[\[_TOC_\]\]")
# An admonition or a tab, up to its title. What is indented under it is prose.
_TITLED_BLOCK = re.compile(r'(?:!!!|\?\?\?\+?)[ \t]++[^"]*+|===[!+]{0,2}[ \t]++(?=")')
_COMPONENT = re.compile(r"<[A-Z]\w*[a-z.]|<\w++ [^<>]*\bmarkdown\b")
_DEFINITION = re.compile(r"\[(?!\^)(?:\\.|[^\]\\])++\]:\s*+(?P<destination>\S*+)\s*+(?P<title>.?)")
_DESTINATION = re.compile(r"(?P<destination>\S++)\s*+(?P<title>[\"'(]|$)")
_TITLE = re.compile(r""""[^"]*+"?\s*+|'[^']*+'?\s*+|\([^)]*+\)?\s*+""")
# MDX. An import counts from its second word, so that no name is learned while it is being typed.
_JAVASCRIPT = re.compile(
    r"""(?x) import \s++ (?: ['"{*] | [\w$]++ (?: ,\s*+(?:[{*]|$) | \s*+(?:f|fr|fro|from\s*+)?$
                                                | \s++from\s*+['"] ) )
           | export \s++ (?: [{*] | (?:const|let|var|default|function|async|class)\b )"""
)


class Markdown(Masker):
    rules = RULES

    front_matter_ends: tuple[str, ...] = ()
    containers: Containers = ()
    in_paragraph: bool = False
    fence: str = ""
    fence_indent: int = 0
    definition_lacks: str = ""
    """The part of a link definition that may stand in the next line: "destination" or "title"."""

    def open_line(self, line: str) -> str:
        if self._is_front_matter(line):
            return self.skip_line(line)
        if line[0].isalpha() and not (self.fence or self.definition_lacks):
            return "" if self.in_paragraph else self._open_plain_paragraph(line)
        if self.after_blank and QUOTE in self.containers:
            self.containers, self.fence = self.containers[: self.containers.index(QUOTE)], ""
        if self.span == REST_OF_PARAGRAPH:
            return ""
        if self.fence and self._is_fenced(line):
            return self.skip_line(line)
        nesting = nesting_of(line, self.containers, self.in_paragraph, in_code=False)
        if nesting.opens:
            self.end_paragraph()
        above, self.containers = self.containers, nesting.containers
        if (mask := self._open_leaf(line, nesting)) is not None:
            return mask
        if self.in_paragraph:
            self.containers = above  # A paragraph goes on even without its containers' markers.
        self.in_paragraph = True
        if nesting.opens:
            checkbox = _CHECKBOX.match(line, nesting.start)
            return BREAK * (checkbox.end() if checkbox else nesting.start)
        return HIDDEN * nesting.start if QUOTE in nesting.containers else ""

    def end_paragraph(self) -> None:
        super().end_paragraph()
        self.in_paragraph, self.definition_lacks = False, ""

    def _open_plain_paragraph(self, line: str) -> str:
        """The quick way, for a line that starts with a letter."""
        self.containers, self.in_paragraph = (), True
        if not _JAVASCRIPT.match(line):
            return ""
        if line.rstrip().endswith(("{", "(", "[")):
            self.in_paragraph = False
            return self.skip_block(line, r"^[})\]].*")
        self.span = REST_OF_PARAGRAPH
        return ""

    def _open_leaf(self, line: str, nesting: Nesting) -> str | None:
        """The mask for a line that is no part of a paragraph."""
        start, text = nesting.start, line[nesting.start :]
        if not self.in_paragraph and self._is_definition(text, nesting.indent):
            return self.skip_line(line)
        is_indented = nesting.indent >= TAB and not text.isspace()
        if is_indented and not self.in_paragraph:
            return self.skip_line(line)
        if not self.in_paragraph and _COMPONENT.match(text):
            self.containers += (nesting.indent + 2,)
            self.in_paragraph = True
            return BREAK * start
        if fence := _FENCE.match(text):
            self.fence, self.fence_indent = fence[0], nesting.indent
        elif is_indented:
            return None
        elif block := _TITLED_BLOCK.match(text) or _HEADING.match(text):
            self.end_paragraph()
            self.containers += () if text[0] == "#" else (nesting.indent + TAB,)
            return HEADING * (start + block.end())
        elif text.strip() and not (_RULE.fullmatch(text) or _NOT_PROSE.match(text)):
            return None
        is_underline = self.in_paragraph and UNDERLINE.fullmatch(text)
        self.end_paragraph()
        return HEADING * len(line) if is_underline else self.skip_line(line)

    def _is_fenced(self, line: str) -> bool:
        """A fence ends with its quotation, closed or not. In a list it must be closed."""
        nesting = nesting_of(line, self.containers, in_paragraph=False, in_code=True)
        if QUOTE in self.containers[len(nesting.containers) :]:
            self.fence = ""
            return False
        text = line[nesting.start :].rstrip()
        closes = text.startswith(self.fence) and not text.strip(self.fence)
        if closes and nesting.indent < self.fence_indent + TAB:
            self.fence = ""
        return True

    def _is_definition(self, text: str, indent: int) -> bool:
        lacks, self.definition_lacks = self.definition_lacks, ""
        if lacks == "title" and _TITLE.fullmatch(text):
            return True
        parts = _DEFINITION.match(text) if indent < TAB else None
        if lacks == "destination":
            parts = parts or _DESTINATION.match(text)
        if parts and not parts["title"]:
            self.definition_lacks = "title" if parts["destination"] else "destination"
        return parts is not None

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
