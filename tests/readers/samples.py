"""Makes mail and documents, and reads them back as the commands do."""

import io
import zipfile
from email.message import EmailMessage

from foreword.readers.reader import Reader
from foreword.readers.sources import Finder
from foreword.text.tokens import is_word, tokenize

ANN, BEN = "Ann Lee <ann@example.org>", "Ben Ode <ben@example.org>"

WORD_NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)
OPEN_NAMESPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "text", "style", "table")
)


def message(body, sender=ANN, subject="Re: plans", headers=(), **content):
    made = EmailMessage()
    made["From"], made["To"], made["Subject"] = sender, "cy@example.org", subject
    for name, value in dict(headers).items():
        made[name] = value
    made.set_content(body, **content)
    return made


def mbox(*messages):
    separator = b"From ann@example.org Tue Mar  4 09:15:00 2025\n"
    return b"".join(separator + bytes(each) + b"\n" for each in messages)


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return file.getvalue()


def word_xml(body):
    return f"<w:document {WORD_NAMESPACES}><w:body>{body}</w:body></w:document>"


def docx(body, author="Ann Lee", **others):
    parts = {
        f"word/{name}.xml": word_xml(xml) for name, xml in {"document": body, **others}.items()
    }
    names = f"<creator>{author}</creator><lastModifiedBy>Ben Ode</lastModifiedBy>"
    return zipped(parts | {"docProps/core.xml": f"<coreProperties>{names}</coreProperties>"})


def open_xml(body):
    return f"<office:document-content {OPEN_NAMESPACES}>{body}</office:document-content>"


def odt(body, author="Ann Lee"):
    names = f"<initial-creator>{author}</initial-creator><creator>Ben Ode</creator>"
    return zipped({"content.xml": open_xml(body), "meta.xml": f"<meta>{names}</meta>"})


def words_in(path, content=None, reader=None):
    """The words that a path teaches, between spaces. Saves the content there first."""
    if content is not None:
        path.write_bytes(content.encode() if isinstance(content, str) else bytes(content))
    own = reader or Reader()
    writings = (writing for source in Finder().find([path]) for writing in own.writings(source))
    tokens = [token for each in writings for prose in each.prose() for token in tokenize(prose)]
    assert reader or not own.faults
    return " ".join(filter(is_word, tokens))
