"""HTML: the text between the tags. Markdown takes some of its rules from here."""

import html
import re

from foreword.text.markup.masker import URL, MaskedSpan, Masker, Rules, until
from foreword.text.masks import BREAK, GAP, HEADING, HIDDEN
from foreword.text.tables import TABLE, TABLE_END

# A ">" may also stand in an attribute's value, which JSX puts in braces.
TAG_END = r"""(?P<skip>=\s*+(?:"[^"]*+"?|'[^']*+'?|\{(?:[^{}]|\{[^{}]*+\})*+\})|(?<=[\s)])=>)|>"""
CODE_BLOCKS = "pre|script|style"
INLINE_CODE = "code|kbd|samp|var|tt|math|svg"
TEMPLATES = (
    (r"\{\{", until(r"\}\}")),
    (r"\{%", until(r"%\}")),
)
TABLES = (
    (r"<(?i:table|t[dhr])(?![^\s>])", until(TAG_END, TABLE)),
    (r"</(?i:table)\s*+>", lambda *_: BREAK + TABLE_END),
)

_INLINE_TAGS = (
    "a|abbr|acronym|b|bd[io]|big|cite|data|del|dfn|em|font|i|ins|mark|q|s|small|span|strike"
    "|strong|time|u|wbr"
)
_NAME_ENDS = r"(?![^\s/>])"


def _entity(_: Masker, match: re.Match[str]) -> str:
    character = html.unescape(match[0])
    return character if len(character) == 1 and character not in "\r\n" else GAP


ENTITY = (r"&#?[A-Za-z0-9]{2,31};", _entity)


def _code(_: Masker, match: re.Match[str]) -> MaskedSpan:
    name = match["code"].lower()
    fill = GAP if name in INLINE_CODE.split("|") else BREAK
    return until(rf"(?i)</{name}\s*+>", fill, "document")


class Html(Masker):
    rules = Rules(
        (r"<!--", until("-->", HIDDEN, "document")),
        (r"<!\[CDATA\[", until(r"\]\]>", BREAK, "document")),
        (r"<\?", until(r"\?>", GAP, "document")),
        (r"<%", until("%>", GAP, "document")),
        (rf"<(?P<code>(?i:{CODE_BLOCKS}|{INLINE_CODE})){_NAME_ENDS}(?![^<>]*/>)", _code),
        (rf"<(?i:del){_NAME_ENDS}", until(r"(?i)</del\s*+>", HIDDEN)),
        *TABLES,
        (rf"<[Hh][1-6]{_NAME_ENDS}", until(TAG_END, HEADING)),
        (rf"</?(?i:{_INLINE_TAGS}){_NAME_ENDS}", until(TAG_END, HIDDEN)),
        (rf"</?(?i:img|su[bp]){_NAME_ENDS}", until(TAG_END, " ")),
        (r"<[A-Za-z/!]", until(TAG_END, BREAK)),
        *TEMPLATES,
        (r"\{#", until(r"#\}", HIDDEN)),
        ENTITY,
        URL,
    )
