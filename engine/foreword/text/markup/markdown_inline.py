"""What can stand within a line of Markdown."""

import re

from foreword.text.markup.html import CODE_BLOCKS, ENTITY, INLINE_CODE, TABLES, TAG_END, TEMPLATES
from foreword.text.markup.masker import (
    BACKTICKS,
    BAR,
    MATHS,
    STARS,
    UNDERSCORES,
    URL,
    MaskedSpan,
    Masker,
    Rules,
    until,
)
from foreword.text.masks import BREAK, GAP, HEADING, HIDDEN
from foreword.text.tables import CELL

_BLOCK_TAGS = "p|div|br|hr|li|[ou]l|t[dhr]|table|h[1-6]|blockquote|details|summary|figcaption|d[dt]"
_COMMENT_ENDS = {"<!--": "-->", "%%": "%%", "{/*": r"\*/\}"}
_MARKERS = re.compile(r"(?:[\s>]|[-*+] |\d++[.)] )*+")


def _starts_line(match: re.Match[str]) -> bool:
    return _MARKERS.fullmatch(match.string, 0, match.start()) is not None


def _comment(_: Masker, match: re.Match[str]) -> MaskedSpan:
    end = _COMMENT_ENDS[match[0]]
    return until(end, BREAK, "document") if _starts_line(match) else until(end, HIDDEN)


def _raw_element(_: Masker, match: re.Match[str]) -> MaskedSpan:
    name = match["raw"].lower()
    closer = f"(?i)</{name}>"
    is_block = name in CODE_BLOCKS.split("|") and _starts_line(match)
    return until(closer, BREAK, "document") if is_block else until(closer)


RULES = Rules(
    *MATHS,
    (r"\\\[(?<=^\\\[)(?=\s*+$)", until(r"\\\]")),
    (
        r"\\begin(?P<maths>\{[A-Za-z]++\*?\})",
        lambda _, match: until(re.escape(rf"\end{match['maths']}")),
    ),
    (r"\\(?:[!-/:-@\[-`{-~]|\s*+$)", lambda _, match: HIDDEN + match[0][1:]),
    BACKTICKS,
    (r"``", lambda *_: "“"),
    URL,
    (r"<!--", _comment),
    (r"%%(?<![\w%]%%)", _comment),
    (r"\{/\*", _comment),
    (r"<%", until("%>")),
    (r"<>", HIDDEN),
    (rf"<(?P<raw>(?i:{CODE_BLOCKS}|{INLINE_CODE}))(?![^\s>])", _raw_element),
    (r"<[\w.+-]++[:@][^\s<>]*+>", GAP),
    *TABLES,
    (rf"</?(?i:{_BLOCK_TAGS})(?=[\s/>])", until(TAG_END, BREAK)),
    (r"<(?:/|(?<!\w<)(?=[A-Za-z])|(?=[A-Za-z][^<>]*+>))", until(TAG_END, HIDDEN)),
    (r"\{%-? *+highlight\b", until(r"endhighlight *+-?%\}", BREAK, "document")),
    *TEMPLATES,
    # CriticMarkup: what is taken out is not prose, and what is put in is.
    (r"\{--", until(r"--\}", HIDDEN)),
    (r"\{>>", until(r"<<\}", HIDDEN)),
    (r"\{~~", until("~>", HIDDEN)),
    (r"\{(?:\+\+|==)", HIDDEN),
    (r"\+\+\}", HIDDEN),
    (r"==\}", HIDDEN),
    (r"~~\}", HIDDEN),
    (r"\{ ?(?:[#.:]|[\w-]++=)[^{}]*+\}", HIDDEN),
    (r"\{[^{}]{1,200}+\}", GAP),
    (r"!\[\[", until(r"\]\]")),
    (r"\[\[[^\[\]|]++\|", HIDDEN),
    (r"\[\[(?![^\[\]]*+\](?!\]))", until(r"\]\]", GAP, "line")),
    (r"\]\](?![(\[])", HIDDEN),
    (r"\^\[", BREAK),
    (r"\^(?<!\S\^)[\w-]++(?=\s*+$)", HIDDEN),
    (r"\^\^(?:(?<!\S\^\^)(?=\w)|(?<=\S\^\^)(?!\w))", HIDDEN),
    (r"==(?<!===)(?:(?<!\w==)(?=[^\s=>])|(?<=\S==)(?![\w=]))", HIDDEN),
    (r"\+\+(?<!\S\+\+)\w++(?:[-+]\w++)*+\+\+", GAP),
    (r"\[\^[^\[\]\s]*+\]?", HIDDEN),
    (r"\[@", until(r"\]")),
    (r"\[![A-Za-z][\w|-]*+(?:\][-+]?|(?!\S))", HEADING),
    (r"!\[", HIDDEN),
    (r"\[(?<!\w\[)", HIDDEN),
    (r"\]\(", until(r"(?P<skip>\\.)|(?P<open>\()|\)", HIDDEN)),
    (r"\]\[", until(r"\]", HIDDEN)),
    (r"\](?!\w)", HIDDEN),
    ENTITY,
    (r"\|(?:(?<!\S\|)|(?!\S))", CELL),
    BAR,
    (r"~~(?:(?<!\w~~)|(?!\w))", HIDDEN),
    STARS,
    UNDERSCORES,
)
