"""One message: who sent it, and its subject and body, decoded."""

import re
from collections.abc import Iterator
from email import errors, message_from_bytes
from email.message import Message
from email.parser import BytesHeaderParser
from email.policy import Compat32, default
from email.utils import parseaddr
from functools import lru_cache

from foreword.readers.charsets import decoded
from foreword.readers.html import declared_charset, mail_text
from foreword.readers.mail.boilerplate import without_boilerplate
from foreword.readers.mail.mailboxes import LONGEST_BODY
from foreword.readers.mail.quotations import without_quotations
from foreword.readers.senders import Sender
from foreword.text.lines import unified

_LONGEST_HEADER = 1000
_END_OF_HEADERS = re.compile(rb"\n\r?\n")
_INVITATION = re.compile(rb'text/calendar;[^:]{0,80}method="?(?:REQUEST|REPLY|CANCEL)')
_LIST_TAG = re.compile(r"(?:\s*+\[[^\]]*+\])*+\s*+")
_REPLY_OR_FORWARD = re.compile(
    r"""(?ix) (?: re|fwd?|aw|wg|tr|r|i|rif|res|enc|rv|sv|vs|vb|vl|fs|antw|doorst|odp|pd|ynt
        |[iİ]lt|vá|atb|απ|σχετ|πρθ|отв|ответ|пересл|回复|回覆|答复|转发|轉寄|転送 )
        (?:\[\d+\])? \s? [:：]"""
)
_ENCRYPTED_TYPES = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
_BROKEN_BASE64 = (errors.InvalidBase64LengthDefect, errors.InvalidBase64CharactersDefect)


class UnreadableError(Exception):
    """Its message completes "The message is ..."."""


class _ShortHeaders(Compat32):
    """The `email` package's older policy, which is several times as fast as its default."""

    def header_source_parse(self, sourcelines: list[str]) -> tuple[str, str]:
        # `email` takes quadratic time over a long header, and is misled by spaces after a value.
        name, value = super().header_source_parse(sourcelines)
        return name, value[:_LONGEST_HEADER].strip()


_POLICY = _ShortHeaders()


class MailMessage:
    """Parses only the headers until the text is asked for: most of a mailbox is other people's."""

    def __init__(self, data: bytes, encoding: str) -> None:
        self._data, self._encoding = data, encoding
        end = _END_OF_HEADERS.search(data)
        head = data[: end.end()] if end else data
        headers = BytesHeaderParser(policy=_POLICY).parsebytes(head).raw_items()
        self._headers = {name.lower(): value for name, value in reversed(list(headers))}

    @property
    def sender(self) -> Sender:
        return _sender(self._header("from"))

    @property
    def identity(self) -> str:
        """The same for every copy of a message. Together with the text, it is unique."""
        return self._header("message-id") or self._header("date") + self._header("to")

    @property
    def is_automatic(self) -> bool:
        """True for an absence notice, a bounce, an invitation, and spam, which forges senders."""
        return (
            self._header("auto-submitted").lower() not in ("", "no")
            or self._header("content-type").lower().startswith("multipart/report")
            or self._header("x-spam-flag").lower() == "yes"
            or "Spam" in self._header("x-gmail-labels").split(",")
            or _INVITATION.search(self._data) is not None
        )

    def text(self) -> str:
        """What the sender typed."""
        try:
            message = message_from_bytes(self._data, policy=_POLICY)
            body = next(filter(str.strip, self._bodies(message)), "")
        except UnicodeError:
            raise UnreadableError("in an unknown encoding. Name it with --encoding") from None
        except (RecursionError, ValueError, TypeError):  # `email` lets these out for bad headers.
            raise UnreadableError("damaged") from None
        if "\0" in body:
            raise UnreadableError("damaged")
        if "-----BEGIN PGP MESSAGE-----" in (own := without_quotations(body)):
            raise UnreadableError("encrypted")
        return f"{self._own_subject()}\n\n{without_boilerplate(own)}".strip()

    def _own_subject(self) -> str:
        """A reply or a forward repeats the subject that somebody else chose."""
        subject = _LIST_TAG.sub("", _words_decoded(self._header("subject")), count=1)
        return "" if _REPLY_OR_FORWARD.match(subject) else subject

    def _header(self, name: str) -> str:
        value = " ".join(self._headers.get(name, "").split())
        if value.isascii():
            return value
        data = value.encode(errors="surrogateescape")
        try:
            return decoded(data, None, self._encoding)
        except UnicodeError:
            return data.decode(errors="replace")

    def _bodies(self, part: Message) -> Iterator[str]:
        """The parts that could be the body, best first."""
        kind = part.get_content_type()
        if kind in _ENCRYPTED_TYPES:
            raise UnreadableError("encrypted")
        if part.get_content_disposition() == "attachment" or part.get_filename():
            return
        if kind.startswith("multipart/"):
            if not part.is_multipart():
                raise UnreadableError("damaged")
            children = [child for child in part.get_payload() if isinstance(child, Message)]
            if kind == "multipart/alternative":
                children.sort(key=lambda child: child.get_content_type() != "text/plain")
            for child in children:
                yield from self._bodies(child)
        elif kind in ("text/plain", "text/html"):
            yield self._text_of(part)

    def _text_of(self, part: Message) -> str:
        data = part.get_payload(decode=True)
        assert isinstance(data, bytes)
        if len(data) > LONGEST_BODY:
            raise UnreadableError(f"over the limit of {LONGEST_BODY:,} bytes of text")
        if any(isinstance(defect, _BROKEN_BASE64) for defect in part.defects):
            raise UnreadableError("damaged")
        charset = part.get_content_charset()
        if part.get_content_subtype() == "html":
            return mail_text(decoded(data, charset or declared_charset(data), self._encoding))
        text = unified(decoded(data, charset, self._encoding))
        if str(part.get_param("format")).lower() == "flowed":
            return _unflowed(text, str(part.get_param("delsp")).lower() == "yes")
        return text


@lru_cache(1000)
def _sender(header: str) -> Sender:
    try:
        name, address = parseaddr(header)
    except RecursionError:
        return Sender("", header.lower())
    # Outlook leaves the comma in "Lee, Ann <ann@example.org>" unquoted, which `email` refuses.
    if "@" not in address and (found := re.search(r"<([^<>]+)>", header)):
        name, address = header[: found.start()], found[1]
    return Sender(_words_decoded(name).strip().lower(), (address or header).lower())


def _words_decoded(header: str) -> str:
    try:
        return str(default.header_factory("subject", header)) if "=?" in header else header
    except ValueError:
        return ""


def _unflowed(text: str, deletes_space: bool) -> str:
    """Joins the lines that end in a space (RFC 3676), which may break in the middle of a word."""
    pieces, flows = [], False
    for line in text.split("\n"):
        stands_alone = line.startswith(">") or line in ("", "-- ")
        if flows and stands_alone:
            pieces.append("\n")
        line = line.removeprefix(" ")
        flows = line.endswith(" ") and not stands_alone
        pieces.append((line[:-1] if deletes_space else line) if flows else line + "\n")
    return "".join(pieces)
