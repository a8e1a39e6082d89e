"""LaTeX. A command's arguments are prose only if the command is listed here."""

import re

from foreword.text.markup.masker import Action, MaskedSpan, Masker, Rules, until
from foreword.text.masks import BREAK, GAP, HEADING, HIDDEN

_HEADINGS = "part|chapter|(?:sub){0,2}section|(?:sub)?paragraph|(?:sub|frame)?title"
_NOTES = "footnote|footnotetext|caption|marginpar|thanks|todo|abstract"
_STYLES = (
    "emph|text(?:bf|it|sl|sc|sf|rm|up|md|normal)?|underline|uline|[mf]box|enquote|hl|alert"
    r"|(?:href|textcolor)\{[^{}]*+\}|hyperref"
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
_OPAQUE = (
    "equation|align(?:at|ed)?|flalign|gather|multline|eqnarray|(?:display)?math|[vV]erbatim|alltt"
    "|lstlisting|minted|comment|tikzpicture|picture|algorithmic|filecontents|thebibliography"
)
_OPTION = r"\*?(?:\[[^\[\]]*+\])?"
_ARGUMENTS = r"(?P<skip>\\.|[}\]][{\[])|(?P<open>[{\[])|[}\]]"
_DEEPEST_GROUP = 16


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


def _environment(_: "Latex", match: re.Match[str]) -> MaskedSpan:
    return until(re.escape(rf"\end{{{match['opaque']}}}"), BREAK, "document")


class Latex(Masker):
    rules = Rules(
        (r"%(?<=\S%)(?=\S)", until(r"(?!)", GAP, "line")),  # In a word, it may be in a password.
        (r"%", until(r"(?!)", HIDDEN, "line")),
        (r"\$\$", until(r"(?P<skip>\\.)|\$\$")),
        (r"\$", until(r"(?P<skip>\\.)|\$")),
        (r"\\\(", until(r"\\\)")),
        (r"\\\[", until(r"\\\]")),
        (rf"\\\\{_OPTION}", BREAK),
        (r"\\[%$&#_{}]", lambda _, match: HIDDEN + match[0][1]),
        (r"\\[ ,;:]", " "),
        (r"\\[-/@]", HIDDEN),
        (
            r"\\(?:verb\*?|lstinline)(?P<delimiter>[^A-Za-z\s{\[])",
            lambda _, match: until(re.escape(match["delimiter"]), GAP, "line"),
        ),
        (rf"\\begin\{{(?P<opaque>(?:{_OPAQUE})\*?)\}}", _environment),
        (rf"\\(?:{_HEADINGS}){_OPTION}\{{", _group(HEADING, BREAK)),
        (rf"\\(?:{_NOTES}){_OPTION}\{{", _group(BREAK, BREAK)),
        (rf"\\(?:{_STYLES}){_OPTION}\{{", _group(HIDDEN, HIDDEN)),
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

    def end_paragraph(self) -> None:
        super().end_paragraph()
        self.closers = ""
