"""Typst. Markup and code nest in each other: `#` opens code, and `[` in code opens markup."""

import re

from foreword.text.markup.masker import (
    LINE_COMMENT,
    STARS,
    UNDERSCORES,
    URL,
    Action,
    MaskedSpan,
    Masker,
    Rules,
    until,
)
from foreword.text.masks import BREAK, GAP, HEADING, HIDDEN
from foreword.text.tables import TABLE, TABLE_END

_MARKER = re.compile(r"\s*+(?:(?P<heading>=++)|[-+/]|\d++\.)(?:\s++|$)")
_NAME = r"[^\W\d][\w-]*+"
_STRING = r'"(?:\\.|[^"\\])*+"?'
_ARGUMENTS = rf'\((?:{_STRING}|[^()"]|\([^()]*+\)){{0,200}}+\)'
_STYLES = "emph|strong|text|link|underline|overline|strike|highlight|smallcaps|upper|lower|box"
_KEYWORDS = "let|set|show|import|include|if|for|while|context|return"
_CODE_SIGNS = (
    rf"(?P<skip>{_STRING}|`[^`]*+`|\$[^$]*+\$|//.*|/\*.*?(?:\*/|$)|\)(?:\.{_NAME})*+\()"
    rf"|(?P<open>[({{])|(?P<content>\[)|(?P<close>[)}}](?:\.{_NAME})*+)|;"
)
_DEEPEST = 32

# The entries of `nesting` for open code. That for an open "[" is the mask which its "]" will get.
_CALL, _STATEMENT, _STATEMENT_BRACKET = "(", ";", "{"
_CODE_SPANS = {
    _CALL: until(_CODE_SIGNS, GAP, "document"),
    _STATEMENT: until(_CODE_SIGNS, BREAK, "line"),
    _STATEMENT_BRACKET: until(_CODE_SIGNS, BREAK, "document"),
}


def _opens(kind: str) -> Action:
    def action(typst: "Typst", match: re.Match[str]) -> str | MaskedSpan:
        typst.push(kind)
        return typst.code_span() or (match[0] if kind == "]" else kind * len(match[0]))

    return action


def _open_table(typst: "Typst", match: re.Match[str]) -> str:
    """For a table whose cells follow the call, as in `#table(columns: 2)[a][b]`."""
    typst.push(TABLE_END)
    return TABLE * len(match[0])


def _close_bracket(typst: "Typst", _: re.Match[str]) -> str:
    mask = typst.pop() or "]"
    typst.span = typst.code_span()
    return mask


def _raw(_: "Typst", match: re.Match[str]) -> MaskedSpan:
    return until("`") if match[0] == "`" else until(match[0], BREAK, "document")


class Typst(Masker):
    rules = Rules(
        (r"\\u\{\w*+\}?", GAP),
        (r"\\(?!\S)", BREAK),
        (r"\\.", lambda _, match: HIDDEN + match[0][1]),
        (r"``(?!`)", GAP),
        (r"``*+", _raw),
        (r"\$", until(r"(?P<skip>\\.)|\$")),
        URL,
        (r"//(?<!://)", LINE_COMMENT),
        (r"/\*", until(r"(?P<open>/\*)|\*/", HIDDEN, "document")),
        (rf"#(?:{_KEYWORDS})(?![\w-])", _opens(_STATEMENT)),
        (rf"#(?:{_STYLES})(?:{_ARGUMENTS})?\[", _opens(HIDDEN)),
        (rf"#(?:table|grid)(?:{_ARGUMENTS})?\[", _open_table),
        (rf"#(?:{_NAME}(?:\.{_NAME})*+)?\[", _opens(BREAK)),
        (rf"#(?:{_NAME}(?:\.{_NAME})*+\(|[({{])", _opens(_CALL)),
        (rf"#(?:{_NAME}(?:\.{_NAME})*+;?|{_STRING})", GAP),
        (r"\[(?<=[)\]]\[)", _opens(BREAK)),
        (r"\[", _opens("]")),
        (r"\]\[", BREAK),
        (r"\]", _close_bracket),
        (r"<[^\W\d][\w:.-]*+>?", HIDDEN),
        (r"@(?<!\w@)[\w:.-]*\w", GAP),
        (r"~", " "),
        (r"-\?", HIDDEN),
        STARS,
        UNDERSCORES,
    )

    nesting: str = ""
    """What is open, the innermost last."""

    def push(self, kind: str) -> None:
        self.nesting = (self.nesting + kind)[-_DEEPEST:]

    def pop(self) -> str:
        kind, self.nesting = self.nesting[-1:], self.nesting[:-1]
        return kind

    def code_span(self) -> MaskedSpan | None:
        return _CODE_SPANS.get(self.nesting[-1:])

    def _is_in_brackets(self) -> bool:
        return _CALL in self.nesting or _STATEMENT_BRACKET in self.nesting

    def open_line(self, line: str) -> str:
        self.nesting = self.nesting.rstrip(_STATEMENT)
        marker = None if self.span else _MARKER.match(line)
        return (HEADING if marker["heading"] else BREAK) * marker.end() if marker else ""

    def pass_span(self, span: MaskedSpan, line: str, position: int) -> str:
        if span != self.code_span():
            return super().pass_span(span, line, position)
        for sign in span.closer.finditer(line, position):
            mask = span.fill * (sign.end() - position)
            # A table can be made by any function, so all content inside code's brackets counts.
            if sign["content"]:
                mask = (TABLE if self._is_in_brackets() else BREAK) * len(mask)
                self.push(BREAK)
            elif sign["open"]:
                self.push(_CALL if self.nesting[-1] == _CALL else _STATEMENT_BRACKET)
            elif sign["close"] or (sign[0] == ";" and self.nesting[-1] == _STATEMENT):
                self.pop()
                if not self._is_in_brackets():
                    mask = mask[:-1] + TABLE_END
            else:
                continue
            self.span = self.code_span()
            return mask
        return span.fill * (len(line) - position)
