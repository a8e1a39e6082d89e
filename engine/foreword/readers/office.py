"""The text of a .docx or .odt document, as it would read with its tracked changes accepted.

Only its author's insertions count. Comments, page headers, tables of contents and hidden text are
left out. Both formats are zipped XML. It is streamed, since the libraries that load a whole
document have no limit on its size.
"""

import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, ClassVar

from lxml import etree

from foreword.errors import ForewordError
from foreword.files import open_bytes
from foreword.readers.paragraphs import Attributes, Paragraphs, Role
from foreword.text.masks import GAP

_WORD_PARTS = re.compile(r"word/(?:document\d*|footnotes|endnotes)\.xml")
_PROPERTIES_PARTS = {"docProps/core.xml", "meta.xml"}
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # Word's older container, which it also uses for encryption.
_ZIP_ENCRYPTED = 1
_CHUNK_BYTES = 1 << 16
_DAMAGE = (zipfile.BadZipFile, zlib.error, etree.XMLSyntaxError, EOFError, OSError, ValueError)

_NOT_PROSE_STYLE = re.compile(r"TOC ?\d|SourceCode|HTMLPreformatted|Preformatted(?:_20_)?Text")
_CODE_STYLE = re.compile(r"VerbatimChar|HTMLCode|Source(?:_20_|_)?Text")


class _Document(Paragraphs):
    def __init__(self, author: str = "") -> None:
        super().__init__()
        self._author = author

    def is_author(self, name: str) -> bool:
        return bool(self._author) and name.strip() == self._author

    def doctype(self, *_: object) -> None:
        raise ValueError("No word processor writes one, and its entities could expand endlessly.")


class _Properties(_Document):
    """Its text is the name of the document's author."""

    def role_of(self, name: str, attributes: Attributes) -> Role | str:
        return Role.INLINE

    def data(self, text: str) -> None:
        # OpenDocument's "creator" is whoever saved it last.
        if self.open[-2:] in (["coreProperties", "creator"], ["meta", "initial-creator"]):
            super().data(text)


class _Word(_Document):
    table_name = "tbl"
    roles: ClassVar[dict[str, Role | str]] = {
        "p": Role.PARAGRAPH,
        "tc": Role.CELL,
        "txbxContent": Role.NOTE,
        "oMath": Role.CODE,
        "br": "\n",
        "cr": "\n",
        "tab": " ",
        "ptab": " ",
        "noBreakHyphen": "-",
        # "Fallback" is a second copy of a text box, and the "...Change" hold former formatting.
        **dict.fromkeys(("del", "moveFrom", "Fallback", "rt"), Role.SKIPPED),
        **dict.fromkeys(("rPrChange", "pPrChange"), Role.SKIPPED),
    }

    def role_of(self, name: str, attributes: Attributes) -> Role | str:
        if name == "ins" and not self.is_author(_attribute(attributes, "author")):
            return Role.INSERTION
        # An element's properties are its first children, so it is skipped before it has text.
        if name == "vanish" and self.open[-2:] == ["r", "rPr"]:
            if _attribute(attributes, "val") not in ("0", "false", "off"):
                self.skip_enclosing("r")
        elif name == "pStyle" and _NOT_PROSE_STYLE.match(_attribute(attributes, "val")):
            self.skip_enclosing("p")
        elif name == "rStyle" and self.open[-2:] == ["r", "rPr"]:
            if _CODE_STYLE.match(_attribute(attributes, "val")):
                self.write(GAP)
                self.skip_enclosing("r")
        elif name == "showingPlcHdr" or (
            name == "docPartGallery" and _attribute(attributes, "val") == "Table of Contents"
        ):
            self.skip_enclosing("sdt")
        return self.roles.get(name, Role.INLINE)

    def data(self, text: str) -> None:
        if self.open[-1] == "t":  # Others hold field codes and the positions of pictures.
            super().data(text)


class _OpenDocument(_Document):
    roles: ClassVar[dict[str, Role | str]] = {
        "p": Role.PARAGRAPH,
        "h": Role.PARAGRAPH,
        "table-cell": Role.CELL,
        "note-body": Role.NOTE,
        "text-box": Role.NOTE,
        "line-break": "\n",
        "tab": " ",
        "s": " ",
        **dict.fromkeys(("tracked-changes", "annotation", "note-citation"), Role.SKIPPED),
        **dict.fromkeys(("table-of-content", "alphabetical-index", "number"), Role.SKIPPED),
        **dict.fromkeys(("title", "desc", "binary-data", "ruby-text", "script"), Role.SKIPPED),
        **dict.fromkeys(("placeholder", "hidden-text", "forms", "scripts"), Role.SKIPPED),
    }

    def __init__(self, author: str) -> None:
        super().__init__(author)
        self._style = self._change = ""
        self._hidden_styles: set[str] = set()
        self._inserted_by: defaultdict[str, str] = defaultdict(str)
        self._format_changes: set[str] = set()

    def start(self, tag: str, attributes: Attributes) -> None:
        """Changes are listed first. Two marks then enclose each, even across skipped elements."""
        super().start(tag, attributes)
        name = self.open[-1]
        if name == "changed-region":
            self._change = _attribute(attributes, "id")
        elif name == "format-change":
            self._format_changes.add(self._change)
        elif name in ("change-start", "change-end"):
            change = _attribute(attributes, "change-id")
            if not (change in self._format_changes or self.is_author(self._inserted_by[change])):
                self.insertions = max(self.insertions + (1 if name == "change-start" else -1), 0)

    def data(self, text: str) -> None:
        if self.open[-3:] == ["insertion", "change-info", "creator"]:
            self._inserted_by[self._change] += text
        super().data(text)

    def role_of(self, name: str, attributes: Attributes) -> Role | str:
        if name == "style":
            self._style = _attribute(attributes, "name")
            if _NOT_PROSE_STYLE.match(_attribute(attributes, "parent-style-name")):
                self._hidden_styles.add(self._style)
        elif name == "text-properties" and _attribute(attributes, "display") == "none":
            self._hidden_styles.add(self._style)
        elif name in ("p", "span") and (style := _attribute(attributes, "style-name")):
            if style in self._hidden_styles or _NOT_PROSE_STYLE.match(style):
                return Role.SKIPPED
            if _CODE_STYLE.match(style):
                return Role.CODE
        return self.roles.get(name, Role.INLINE)


def _attribute(attributes: Attributes, name: str) -> str:
    """In any namespace: Word's strict format has others than its usual one."""
    return next((value for key, value in attributes.items() if key.endswith("}" + name)), "")


def read_document(path: Path, most_bytes: int) -> str:
    """`most_bytes` limits the unpacked XML. Pictures are never unpacked, and do not count."""
    with open_bytes(path) as file:
        if file.read(len(_COMPOUND_FILE)) == _COMPOUND_FILE:
            raise ForewordError(
                f"{path} is encrypted, or in Word's old format. "
                "Save a copy as .docx, without a password."
            )
        try:
            with zipfile.ZipFile(file) as archive:
                return "\n\n".join(_texts(archive, path, most_bytes)).strip()
        except (*_DAMAGE, NotImplementedError):
            raise ForewordError(f"{path} is damaged, or not a .docx or .odt document.") from None


def _texts(archive: zipfile.ZipFile, path: Path, most_bytes: int) -> Iterator[str]:
    names = set(archive.namelist())
    word_parts = sorted(filter(_WORD_PARTS.fullmatch, names))
    parts = [archive.getinfo(name) for name in word_parts or names & {"content.xml"}]
    if any(part.flag_bits & _ZIP_ENCRYPTED for part in parts) or _has_password(archive):
        raise ForewordError(f"{path} is encrypted. Save a copy without a password.")
    if not parts:
        raise zipfile.BadZipFile
    properties = [archive.getinfo(name) for name in names & _PROPERTIES_PARTS]
    # zipfile unpacks no more than the size that a part declares.
    if sum(part.file_size for part in parts + properties) > most_bytes:
        raise ForewordError(f"{path} unpacks to over the limit of {most_bytes:,} bytes.")
    author = ""
    with suppress(*_DAMAGE):  # The text may still be whole.
        author = "".join(_parsed(archive, part, _Properties()) for part in properties)
    for part in parts:
        yield _parsed(archive, part, _Word(author) if word_parts else _OpenDocument(author))


def _parsed(archive: zipfile.ZipFile, part: zipfile.ZipInfo, target: _Document) -> str:
    parser = etree.XMLParser(target=target, resolve_entities="internal")
    with _unpacked(archive, part) as xml:
        while chunk := xml.read(_CHUNK_BYTES):
            parser.feed(chunk)
    text: str = parser.close()
    return text


def _has_password(archive: zipfile.ZipFile) -> bool:
    """An OpenDocument says so in its manifest."""
    try:
        manifest = archive.getinfo("META-INF/manifest.xml")
    except KeyError:
        return False
    with _unpacked(archive, manifest) as xml:
        return b"encryption-data" in xml.read(_CHUNK_BYTES)


def _unpacked(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> IO[bytes]:
    # Neither format allows other methods, with which zipfile does not bound its memory.
    is_allowed = part.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    if not is_allowed or part.flag_bits & _ZIP_ENCRYPTED:
        raise zipfile.BadZipFile
    return archive.open(part)
