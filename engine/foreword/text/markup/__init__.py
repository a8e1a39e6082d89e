"""Finds the prose in marked-up text. Each language is one small `Masker`."""

import re
from pathlib import Path
from typing import Literal, TypeAlias

import msgspec
from msgspec.structs import astuple

from foreword.text.lines import with_newlines
from foreword.text.markup.asciidoc import Asciidoc
from foreword.text.markup.gitcommit import Gitcommit
from foreword.text.markup.html import Html
from foreword.text.markup.latex import Latex
from foreword.text.markup.mail import Mail
from foreword.text.markup.markdown import Markdown
from foreword.text.markup.masker import Masker
from foreword.text.markup.org import Org
from foreword.text.markup.plain import Plain
from foreword.text.markup.rst import Rst
from foreword.text.markup.typst import Typst
from foreword.text.masks import HIDDEN
from foreword.text.secrets import SecretsState, hide_secrets

Markup: TypeAlias = Literal[
    "markdown", "latex", "rst", "plain", "mail", "gitcommit", "typst", "org", "asciidoc", "html"
]
State: TypeAlias = tuple[tuple[object, ...], SecretsState] | None
"""What the masker and `hide_secrets` remember between two pieces; None at the start of the text."""


class Naming(msgspec.Struct, rename="camel"):
    """How editors and files name one markup."""

    language_ids: list[str]
    suffixes: tuple[str, ...]
    names: str = "(?!)"
    """A pattern for whole file names."""


# The editors' clients read this file too.
_NAMINGS_FILE = Path(__file__).parents[2] / "data" / "markups.json"
NAMINGS = msgspec.json.decode(_NAMINGS_FILE.read_bytes(), type=dict[Markup, Naming])
_MASKERS: dict[Markup, type[Masker]] = {
    "gitcommit": Gitcommit,
    "markdown": Markdown,
    "latex": Latex,
    "rst": Rst,
    "mail": Mail,
    "typst": Typst,
    "org": Org,
    "asciidoc": Asciidoc,
    "html": Html,
    "plain": Plain,
}

# Long text is masked in pieces, so that an edit costs one piece. A piece ends at the first blank
# line, line end or space that lies past these lengths; a text without spaces is cut anywhere.
_BLANK_LINE_AFTER, _LINE_END_AFTER, _SPACE_AFTER = 256, 768, 1024
LONGEST_PIECE = 2048
_BLANK_LINE = re.compile(r"(?:\n|\r(?!\n))[ \t]*+(?=[\r\n])")
_LINE_END = re.compile(r"\r|\n(?<!\r\n)")


def markup_of(name: str, language_id: str = "") -> Markup:
    """From an editor's language id if it names a markup, else from a file name or URI."""
    for markup, naming in NAMINGS.items():
        # Editors also say "plain text" of any file whose language they do not know.
        if markup != "plain" and language_id.lower().partition(".")[0] in naming.language_ids:
            return markup
    if "://" in name:
        # Only the path counts: "example.org" is a host, and no Org file.
        name = re.split(r"[?#]", name)[0].partition("://")[2].partition("/")[2]
    name = re.split(r"[/\\]", name)[-1].lower()
    for markup, naming in NAMINGS.items():
        if name.endswith(naming.suffixes) or re.fullmatch(naming.names, name):
            return markup
    return "plain"


def prose_of(text: str, markup: Markup) -> str:
    """The text, at the same length, with all but its prose masked and with "\\n" for line ends."""
    pieces = []
    start, state = 0, None
    while start < len(text):
        end = start + piece_length(text[start : start + LONGEST_PIECE])
        prose, state = mask(text[start:end], markup, state)
        pieces.append(prose)
        start = end
    return "".join(pieces)


def piece_length(text: str) -> int:
    """Where the first piece of `text` ends. It depends on one character more, no further."""
    end = text.find(" ", _SPACE_AFTER)
    if end < 0:
        end = len(text)
    if line_end := _LINE_END.search(text, _LINE_END_AFTER, end):
        end = line_end.start()
    blank = _BLANK_LINE.search(text, _BLANK_LINE_AFTER, end + 1)
    return blank.end() if blank else end


def mask(text: str, markup: Markup, state: State) -> tuple[str, State]:
    """Masks one piece, given the state that the piece before it left."""
    text = with_newlines(text)
    fields, carried = state or ((), SecretsState())
    masker = _MASKERS[markup](*fields)  # type: ignore[arg-type]
    if state is None:
        body = text.removeprefix("\ufeff")
        prose = HIDDEN * (len(text) - len(body)) + masker.mask("\n" + body)[1:]
    else:
        prose = masker.mask(text)
    prose, carried = hide_secrets(prose, carried)
    return prose, (astuple(masker), carried)
