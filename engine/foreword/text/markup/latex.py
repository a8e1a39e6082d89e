"""LaTeX. A command's arguments are prose only if the command is listed here."""

import re
import unicodedata

from foreword.text.markup.masker import (
    LINE_COMMENT,
    NEVER,
    Action,
    MaskedSpan,
    Masker,
    Rules,
    until,
)
from foreword.text.masks import BREAK, GAP, HEADING, HIDDEN
from foreword.text.tables import TABLE, TABLE_END

_HEADINGS = "part|chapter|(?:sub){0,2}section|(?:sub)?paragraph|(?:frame)?(?:sub)?title"
_HEADINGS += r"|add(?:part|chap|sec)|begin\{(?:frame|(?:alert|example)?block)\}"
_NOTES = (
    "(?:foot|end|side|margin)?note|footnotetext|(?:sub)?caption|marginpar|thanks|todo|abstract"
    "|author|institute|affiliation|keywords|dedication|epigraph|blockquote|centerline|makecell"
    "|thead|shortstack|opening|closing|signature|subject|ps"
)
_STYLES = (
    "emph|text(?:bf|it|sl|sc|sf|rm|up|md|normal)?|underline|uline|[mf]box|enquote|hl|alert"
    "|hyperref|textquote|textsu(?:per|b)script|(?:make|frame)box|Make(?:Upper|Lower)case|sout|ul"
    "|added|only|uncover|visible|onslide|alt|structure|texorpdfstring"
)
# The prose is the last argument of these, after one or two others.
_SECOND = "href|hyper(?:link|target)|textcolor|(?:color|par|scale|rotate|raise)box|foreignlanguage"
_THIRD = "multi(?:column|row)|(?:fcolor|resize)box"
_LABELLED = (
    r"item|begin\{(?:theorem|thm|lemma|lem|corollary|cor|proposition|prop|definition|defn?|proof"
    r"|conjecture|claim|remark|example|exercise|problem)\*?\}"
)
_INVISIBLE = (
    "label|index|[vh]space|[vh]fill|noindent|centering|protect|em|bf|it|sc|color|(?:bf|md)series"
    "|(?:it|sc|sl|up)shape|tiny|small|footnotesize|normalsize|[lL]arge|LARGE|[hH]uge|footnotemark"
)
_BREAKING = (
    "item|par|newline|(?:new|clear)page|maketitle|tableofcontents|[hc]line|(?:top|mid|bottom)rule"
    "|documentclass|usepackage|input|include(?:graphics)?|(?:re)?newcommand|bibliography(?:style)?"
    "|(?:small|med|big)skip|begin|end"
)
_MATHS = (
    "equation|x{0,2}align(?:ed)?(?:at)?|flalign|gather(?:ed)?|multlined?|split|(?:display|d)?math"
    "|(?:IEEE|sub)?eqnarray(?:box)?|d?array|dgroup|dseries|empheq|(?:d|r|dr|num|subnum)?cases"
    "|[pbBvV]?(?:small|Nice)?[mM]atrix|CD|mathpar|prooftree|(?:mini|maxi)e?"
)
_DRAWINGS = (
    "(?:tikz|pgf|ps)?picture|tikzcd|circuitikz|quantikz|(?:semilog[xy]|loglog)?axis|forest|xy|asy"
    "|ganttchart|fmf(?:file|graph)|lilypond"
)
_CODE = (
    "(?:sp|semi|boxed)?verbatim|[BL]?Verbatim|alltt|(?:lst|tcb)listing|minted|[a-z]*code|comment"
    "|(?:py|sage)block|sagesilent|algorithmic|filecontents|thebibliography"
)
_TABLES = r"\{(?:[A-Za-z]*(?:[tT]abular[xyX]?|tblr)|x?longtab(?:le|u)|tabu)\*?"
_OPTION = r"\*?(?:<[^<>]*+>|\[[^\[\]]*+\])*+"
_SETTING = rf"{_OPTION}\{{(?:[^{{}}]|\{{[^{{}}]*+\}})*+\}}"
_ARGUMENTS = r"(?P<skip>\\.|[}\]][{\[])|(?P<open>[{\[])|[}\]]"
_DEEPEST_GROUP = 16

_ACCENTS = {
    command: unicodedata.lookup(f"COMBINING {name}")
    for command, name in {
        "`": "GRAVE ACCENT", "'": "ACUTE ACCENT", "^": "CIRCUMFLEX ACCENT", "~": "TILDE",
        '"': "DIAERESIS", "=": "MACRON", ".": "DOT ABOVE", "u": "BREVE", "v": "CARON",
        "r": "RING ABOVE", "H": "DOUBLE ACUTE ACCENT", "c": "CEDILLA", "k": "OGONEK",
        "d": "DOT BELOW", "b": "MACRON BELOW",
    }.items()
}  # fmt: skip
_LETTER_NAMES = "ss ae AE oe OE aa AA o O l L i j dh DH th TH dj DJ ng NG"
_LETTERS = dict(zip(_LETTER_NAMES.split(), "ßæÆœŒåÅøØłŁıȷðÐþÞđĐŋŊ", strict=True))
_COMMAND_END = r"(?![A-Za-z])(?:\{\}| ?)"
_ACCENTED = (
    r"""\\(?P<accent>[`'^~"=.]|[uvrHckdb](?![A-Za-z])) ?"""
    rf"(?P<base>\{{(?:\\[ij] ?|[A-Za-z])\}}|\\[ij]{_COMMAND_END}|[A-Za-z])"
)


def _command(names: str, fill: str) -> tuple[tuple[str, Action], ...]:
    """Rules that mask these commands together with any arguments."""
    return (
        (rf"\\(?:{names})\*?[{{\[]", until(_ARGUMENTS, fill)),
        (rf"\\(?:{names})(?![A-Za-z])", fill),
    )


def _group(opening: str, closing: str) -> Action:
    """Masks the start of a group of prose, and notes the mask for its closing brace."""

    def open_group(latex: "Latex", match: re.Match[str]) -> str:
        latex.closers = (latex.closers + closing)[-_DEEPEST_GROUP:]
        return opening * len(match[0])

    return open_group


def _close_group(latex: "Latex", _: re.Match[str]) -> str:
    closing, latex.closers = latex.closers[-1:], latex.closers[:-1]
    return closing


def _open_label(latex: "Latex", match: re.Match[str]) -> str:
    latex.in_label = True
    return BREAK * len(match[0])


def _close_label(latex: "Latex", _: re.Match[str]) -> str:
    was_open, latex.in_label = latex.in_label, False
    return BREAK if was_open else "]"


def _accented(_: "Latex", match: re.Match[str]) -> str:
    letter = match["base"].strip("\\{} ")
    return unicodedata.normalize("NFC", letter + _ACCENTS[match["accent"]])


def _environment(_: "Latex", match: re.Match[str]) -> MaskedSpan:
    return until(re.escape(rf"\end{{{match['opaque']}}}"), BREAK, "document")


class Latex(Masker):
    rules = Rules(
        (r"%(?<=\S%)(?=\S)", until(NEVER, GAP, "line")),  # In a word, it may be in a password.
        (r"%", LINE_COMMENT),
        (r"\$\$", until(r"(?P<skip>\\.)|\$\$")),
        (r"\$", until(r"(?P<skip>\\.)|\$")),
        (r"\\\(", until(r"\\\)")),
        (r"\\\[", until(r"\\\]")),
        (rf"\\\\{_OPTION}", BREAK),
        (r"\\[%$&#_{}]", lambda _, match: HIDDEN + match[0][1]),
        (r"\\(?:[ ,;:]|$)", " "),
        (r"\\[-/@]", HIDDEN),
        (_ACCENTED, _accented),
        (
            rf"\\(?P<letter>{'|'.join(_LETTERS)}){_COMMAND_END}",
            lambda _, match: _LETTERS[match["letter"]],
        ),
        (r"\\iffalse\b", until(r"\\(?:fi|else)\b", BREAK, "document")),
        (r"\\makeatletter\b", until(r"\\makeatother\b", BREAK, "document")),
        (
            r"\\(?:verb\*?|lstinline(?:\[[^\]]*+\])?|mint(?:inline)?\{\w++\})(?P<delimiter>[^A-Za-z\s{\[])",
            lambda _, match: until(re.escape(match["delimiter"]), GAP, "line"),
        ),
        (rf"\\begin\{{(?P<opaque>(?:{_MATHS}|{_DRAWINGS}|{_CODE})\*?)\}}", _environment),
        (rf"\\begin{_TABLES}(?=\}})", until(_ARGUMENTS, TABLE)),
        (rf"\\end{_TABLES}\}}", lambda *_: BREAK + TABLE_END),
        (rf"\\(?:{_HEADINGS}){_OPTION}\{{", _group(HEADING, BREAK)),
        (rf"\\(?:{_NOTES}){_OPTION}\{{", _group(BREAK, BREAK)),
        (rf"\\(?:{_STYLES}){_OPTION}\{{", _group(HIDDEN, HIDDEN)),
        (rf"\\(?:{_SECOND}){_SETTING}{_OPTION}\{{", _group(HIDDEN, HIDDEN)),
        (rf"\\(?:(?:{_THIRD}){_SETTING}|captionof){_SETTING}{_OPTION}\{{", _group(BREAK, BREAK)),
        (rf"\\(?:{_LABELLED})(?:<[^<>]*+>)?\[", _open_label),
        (r"\\item<[^<>]*+>", BREAK),
        (r"\]", _close_label),
        (r"\\l?dots(?![A-Za-z])", lambda *_: "..."),
        *_command(_INVISIBLE, HIDDEN),
        *_command(_BREAKING, BREAK),
        *_command("[A-Za-z]++", GAP),
        (r"\\.?", GAP),
        (r"\{", _group(HIDDEN, HIDDEN)),
        (r"\}", _close_group),
        (r"``?", lambda _, match: '"' if match[0] == "``" else "'"),
        (r"~", " "),
        (r"&(?:(?<!\S&)|(?!\S))", BREAK),
    )

    closers: str = ""
    in_label: bool = False

    def end_paragraph(self) -> None:
        super().end_paragraph()
        self.closers, self.in_label = "", False
