"""The text that a reader sees in a web page, or in the HTML part of a message."""

import re
from contextlib import suppress
from pathlib import Path

from lxml import etree

from foreword.errors import ForewordError
from foreword.files import check_size, open_bytes, too_large
from foreword.readers.charsets import decoded
from foreword.readers.paragraphs import Attributes, Paragraphs, Role

_NAMES = {
    Role.PARAGRAPH: """p div h1 h2 h3 h4 h5 h6 li dt dd ul ol tr table caption figure
        figcaption section article main aside header footer address details summary hr center""",
    Role.CELL: "td th",
    Role.QUOTATION: "blockquote",
    Role.CODE: "code kbd samp var math",
    Role.SKIPPED: """title style script noscript template xml svg iframe object video audio canvas
        nav button select textarea del s strike sup rt rp""",
}
_ROLES: dict[str, Role | str] = {
    name: role for role, names in _NAMES.items() for name in names.split()
} | {"br": "\n"}
_HIDDEN_STYLE = re.compile(
    r"(?i)display: *none|visibility: *hidden|line-through|mso-list: *ignore|mso-element: *comment"
)
# How Word and LibreOffice mark footnotes' numbers, comments and deletions in a page that they save.
_SKIPPED_CLASS = re.compile(
    r"sdfootnote(?:sym|anc)|footnodeNumber|MsoFootnoteReference"
    r"|MsoComment|msocom|annotation_style_by_filter|msoDel"
)
_CHARSET = re.compile(rb"""<(?:meta|\?xml)[^<>]*?(?:charset|encoding) *= *["']?([\w-]+)""", re.I)
_LIBREOFFICE = re.compile(rb'(?:content="|converted to xhtml by )LibreOffice')
_HEAD_BYTES = 8192
# Word writes these round text that only other programs should show, such as a list's bullets.
_WORD_FALLBACK = re.compile(r"<!\[if !support[^<>]*>.{0,2000}?<!\[endif\]>", re.DOTALL)

# The classes and ids with which mail programs mark what the sender did not type. Gmail's
# quotations need none: replies may stand inside them, and their wording gives them away.
_MAIL_QUOTATION = re.compile(
    r"protonmail_quote|yahoo_quoted|OLK_SRC_BODY_SECTION|moz-forward-container"
    r"|mail-editor-reference-message-container"
)
_MAIL_ADDITION = re.compile(
    r"(?:gmail_|moz-|ms-outlook-mobile-|protonmail_)signature|AppleMailSignature|^Signature$"
)


class _Page(Paragraphs):
    def role_of(self, name: str, attributes: Attributes) -> Role | str:
        if attributes and (
            "hidden" in attributes
            or _HIDDEN_STYLE.search(attributes.get("style", ""))
            or _SKIPPED_CLASS.match(attributes.get("class", ""))
            or attributes.get("id", "").startswith("body_ftn")
        ):
            return Role.SKIPPED
        if name == "ins" and attributes.get("cite", "").startswith("mailto:"):
            return Role.INSERTION  # Word's tracked change, which may be anybody's.
        if name == "pre":
            self.write("\n\n")
            return Role.SKIPPED
        return _ROLES.get(name, Role.INLINE)


class _MailBody(_Page):
    """Mail programs make a <div> or Outlook's <p> of each line, and put plain text in <pre>."""

    def role_of(self, name: str, attributes: Attributes) -> Role | str:
        labels = (attributes.get("class", ""), attributes.get("id", "")) if attributes else ("", "")
        if any(labels):
            if any(map(_MAIL_ADDITION.search, labels)):
                return Role.SKIPPED
            if any(map(_MAIL_QUOTATION.search, labels)):
                return Role.QUOTATION
        if name == "pre":
            return Role.PARAGRAPH
        role = super().role_of(name, attributes)
        is_line = name == "div" or labels[0].endswith(("MsoNormal", "MsoPlainText"))
        return Role.LINE if is_line and role is Role.PARAGRAPH else role

    def data(self, text: str) -> None:
        if "\n" in text and "pre" in self.open[-3:]:
            self.write(text)
        else:
            super().data(text)


def read_page(path: Path, encoding: str, most_bytes: int) -> str:
    check_size(path, most_bytes)
    with open_bytes(path, encoding) as file:
        data = file.read(most_bytes + 1)
        if len(data) > most_bytes:
            raise too_large(path, most_bytes)
        # A page in UTF-16 has nulls between the letters, so it declares nothing here.
        html = decoded(data, declared_charset(data), encoding)
    if "\0" in html:
        raise ForewordError(f"{path} is a binary file, not a web page.")
    return _text(html, _Page())


def is_from_libreoffice(page: Path) -> bool:
    with suppress(ForewordError), open_bytes(page) as file:  # Reading it will name the cause.
        return _LIBREOFFICE.search(file.read(_HEAD_BYTES)) is not None
    return False


def declared_charset(html: bytes) -> str | None:
    found = _CHARSET.search(html, 0, _HEAD_BYTES)
    return found[1].decode().lower() if found else None


def mail_text(html: str) -> str:
    return _text(html, _MailBody())


def _text(html: str, target: Paragraphs) -> str:
    # Without huge_tree, the parser stops silently at a large inline image or deep nesting.
    parser = etree.HTMLParser(target=target, encoding="utf-8", huge_tree=True)
    parser.feed(_WORD_FALLBACK.sub("", html).encode(errors="replace") or b" ")
    text: str = parser.close()
    return text
