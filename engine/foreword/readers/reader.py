"""Reads sources of every kind, and keeps count of what was read and what was left out."""

from collections import Counter, deque
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from foreword.errors import ForewordError
from foreword.files import (
    DEFAULT_ENCODING,
    blocks_of,
    can_reopen,
    check_encoding,
    check_size,
    name_of,
    plain_name,
    read_limited,
)
from foreword.readers.commits import configured_address, read_commits
from foreword.readers.html import read_page
from foreword.readers.mail.mailboxes import OPENING_BYTES, is_mail, split_messages
from foreword.readers.mail.messages import MailMessage, UnreadableError
from foreword.readers.office import read_document
from foreword.readers.senders import Sender, SenderCounts
from foreword.readers.sources import FoundPath, source_of
from foreword.text.markup import Markup, markup_of, prose_of
from foreword.text.masks import BREAK

MOST_BYTES = 50_000_000

_OTHER_PEOPLES = {noun: f"{noun}{{s}} from other people" for noun in ("message", "commit")}


class Writing(NamedTuple):
    """One document, message or commit."""

    blocks: Iterable[str]
    """Its text, which can be read once. Only a long file has several blocks."""
    markup: Markup = "plain"
    name: str = ""
    """A file's full path, or a message's id. Commits and standard input have none."""
    is_message: bool = False

    def prose(self) -> Iterator[str]:
        return (prose_of(block, self.markup) for block in self.blocks)


class Reader:
    def __init__(
        self,
        encoding: str = DEFAULT_ENCODING,
        senders: Collection[str] = (),
        most_bytes: int = MOST_BYTES,
    ) -> None:
        """`senders` are the writer's addresses. Without any, call `check_senders` first."""
        check_encoding(encoding)
        self.encoding, self._most_bytes = encoding, most_bytes
        self._senders = {address.lower() for address in senders}
        self._others = SenderCounts()
        self._found_writer = False
        self.read: Counter[str] = Counter()
        self.skipped: Counter[str] = Counter()
        """The keys of both counters are nouns for the summary, with "{s}" for the plural ending."""
        self.notes: list[str] = []
        self._faults: list[str] = []

    @property
    def faults(self) -> list[str]:
        """What could not be read in the sources that were otherwise read."""
        if self.skipped.keys() & _OTHER_PEOPLES.values() and not self._found_writer:
            nobody = f"Nothing is from {' or '.join(sorted(self._senders))}."
            return [*self._faults, f"{nobody} {self._others.commonest()}"]
        return self._faults

    def check_senders(self, sources: Iterable[FoundPath]) -> None:
        """Refuses mail from several people, unless the writer has been named."""
        if self._senders:
            return
        counts = SenderCounts()
        for path in (source.path for source in sources if source.kind == "mail"):
            with suppress(ForewordError):  # Reading it will name the cause.
                for mail in self._mails(path):
                    if not mail.is_automatic:
                        counts.add(mail.sender)
        counts.check_one_person("The mail is")

    def check_mailboxes(self, sources: Iterable[FoundPath]) -> None:
        """For a corpus, in which single .eml files are taken as they are, whoever wrote them."""
        self.check_senders(s for s in sources if not plain_name(s.path).endswith(".eml"))

    def writings(self, source: FoundPath) -> Iterator[Writing]:
        """Raises ForewordError if the source, or the rest of it, cannot be read."""
        if source.kind == "mail":
            yield from self._messages(source.path)
        elif source.kind == "commits":
            try:
                yield from self._commits(source.path)
            except ForewordError as error:
                if not source.is_optional:
                    raise
                self.notes.append(f"No commit messages were read. {error}")
        else:
            writing = self._document(source)
            self.read["file{s}"] += 1
            yield writing

    def _document(self, source: FoundPath) -> Writing:
        path = source.path
        name = str(path.resolve()) if can_reopen(path) else ""
        if source.kind == "foreign":
            raise ForewordError(
                f"{path} cannot be read: {path.suffix} files are not supported. "
                "Save documents as .docx, .odt or text, and mail as .eml or mbox."
            )
        if source.kind == "office":
            return Writing([read_document(path, self._most_bytes)], name=name)
        if source.kind == "html":
            return Writing([read_page(path, self.encoding, self._most_bytes)], name=name)
        chunks: Iterable[str] = read_limited(path, self.encoding, self._most_bytes)
        if name:
            deque(chunks, maxlen=0)  # A trial reading, so that a bad file teaches nothing.
            chunks = read_limited(path, self.encoding, self._most_bytes)
        elif (chunks := list(chunks)) and is_mail(chunks[0][:OPENING_BYTES].encode()):
            raise _piped_mail(path)
        markup = markup_of(plain_name(path))
        return Writing(blocks_of(chunks, markup), markup, name)

    def _mails(self, path: Path) -> Iterator[MailMessage]:
        if path.is_fifo():
            raise _piped_mail(path)
        return (MailMessage(data, self.encoding) for data in split_messages(path, self.encoding))

    def _messages(self, path: Path) -> Iterator[Writing]:
        causes: Counter[str] = Counter()
        for mail in self._mails(path):
            if self._senders and not self._is_writers(mail.sender, "message"):
                continue
            if mail.is_automatic:
                self.skipped["automatic message{s}"] += 1
                continue
            try:
                text = mail.text()
            except UnreadableError as error:
                causes[str(error)] += 1
            else:
                self.read["message{s}"] += 1
                yield Writing([text], name=f"mail:{mail.identity}", is_message=True)
        for cause, count in causes.items():
            subject = "a message is" if count == 1 else f"{count:,} messages are"
            self._faults.append(f"In {path}, {subject} {cause}.")

    def _commits(self, repository: Path) -> Iterator[Writing]:
        own = "" if self._senders else configured_address(repository)
        if not (self._senders or own):
            authors = SenderCounts(author for author, _ in read_commits(repository))
            authors.check_one_person(f"The commits in {repository} are")
        for author, message in read_commits(repository):
            if own and author.address != own:
                self.skipped["commit{s} not under your Git address"] += 1
            elif not self._senders or self._is_writers(author, "commit"):
                self.read["commit{s}"] += 1
                yield Writing([message], "gitcommit")

    def _is_writers(self, sender: Sender, noun: str) -> bool:
        if sender.is_among(self._senders):
            self._found_writer = True
            return True
        self._others.add(sender)
        self.skipped[_OTHER_PEOPLES[noun]] += 1
        return False


def prose_in(path: Path) -> str:
    """All that one file teaches, with its markup masked. It is held in memory, so it is limited."""
    source, reader = source_of(path), Reader()
    if source.kind == "mail":
        check_size(path, MOST_BYTES)
    try:
        reader.check_senders([source])
    except ForewordError:
        raise ForewordError(
            f"{path} holds mail from several people. Use `foreword profile learn` with --from."
        ) from None
    prose = BREAK.join(block for each in reader.writings(source) for block in each.prose())
    if reader.faults and not reader.read:
        raise ForewordError(reader.faults[0])
    return prose


def _piped_mail(path: Path) -> ForewordError:
    """Mail is read twice: first to see who sent it."""
    return ForewordError(f"{name_of(path)} holds mail, which must be given as a file or folder.")
