"""A run of keys in one line of one field, and the server's document that mirrors it.

The server hears nothing until the field has shown the keys as text. A password field shows dots
or nothing, so its keys never leave this process.
"""

from collections import deque
from collections.abc import Callable
from itertools import count

from msgspec import Struct, convert

from foreword_ibus.field import uri_of
from foreword_ibus.server import Server

CONTEXT_CHARACTERS = 200
MOST_LAG = 64  # Keys by which a busy application's text may be behind.
AUTOMATIC = 3  # The trigger kind with which the server decides whether a list is worth showing.

_numbers = count(1)


class Position(Struct):
    character: int
    line: int = 0


class Range(Struct):
    start: Position
    end: Position


class Edit(Struct, rename="camel"):
    range: Range
    new_text: str


class Command(Struct):
    command: str
    arguments: list[object]


class Item(Struct, rename="camel"):
    label: str
    text_edit: Edit
    command: Command
    additional_text_edits: list[Edit] = []

    @property
    def start(self) -> int:
        """The item replaces all from here to the cursor: an additional edit removes a space."""
        edits = self.text_edit, *self.additional_text_edits
        return min(edit.range.start.character for edit in edits)

    @property
    def text(self) -> str:
        return self.text_edit.new_text


class Draft:
    def __init__(self, server: Server, application: str) -> None:
        self.text = ""
        """What stands before the cursor: the keys, and once it is open, the context before them."""
        self.is_open = False
        self._server = server
        self._uri = uri_of(application, next(_numbers))
        self._generation = server.generation
        self._version = 0
        self._recent: deque[str] = deque(maxlen=MOST_LAG)
        """What the field may show now: `text` as it was last seen there, and after each change."""

    @property
    def is_lost(self) -> bool:
        if self.is_open:
            return self._generation != self._server.generation
        return len(self.text) > CONTEXT_CHARACTERS

    @property
    def is_one_word(self) -> bool:
        """As a password, a user name or the answer in a form would be."""
        return " " not in self.text.strip()

    def type(self, keys: str) -> None:
        if self.is_open:
            self._server.notify("foreword/typed", uri=self._uri, keys=len(keys))
        self.replace(len(self.text), keys)

    def replace(self, start: int, text: str) -> None:
        """Replaces all from `start` to the cursor."""
        if self.is_open:
            self._version += 1
            replaced = Range(Position(start), Position(len(self.text)))
            self._server.notify(
                "textDocument/didChange",
                textDocument={"uri": self._uri, "version": self._version},
                contentChanges=[{"range": replaced, "text": text}],
            )
        self.text = self.text[:start] + text
        self._recent.append(self.text)

    def accept(self, item: Item) -> None:
        self.replace(item.start, item.text)
        self._server.execute(item.command.command, *item.command.arguments)

    def compare(self, before: str, after: str) -> bool:
        """Takes the text on both sides of the field's cursor. False if this draft is not there."""
        before = _lines(before[-CONTEXT_CHARACTERS:])[-1]
        for age, text in enumerate(self._recent):
            # Some fields show only the last few words.
            if text and (before.endswith(text) or (self.is_open and _ends_with(text, before))):
                for _ in range(age):
                    self._recent.popleft()
                if not self.is_open:
                    self._open(before.removesuffix(text), _lines(after[:CONTEXT_CHARACTERS])[0])
                return True
        # At first the field may still be showing the effect of earlier keys.
        return not self.is_open and self.is_one_word

    def open_after_first_word(self) -> None:
        """For a field that shows nothing. The first word may be a password: it is only context."""
        first, space, rest = self.text.lstrip().partition(" ")
        if space and not self.is_open:
            self.text = rest
            self._open(first + space, "")

    def complete(self, show: Callable[[list[Item]], None]) -> None:
        self._server.request(
            "textDocument/completion",
            lambda result: show(convert(result["items"], list[Item]) if result else []),
            textDocument={"uri": self._uri},
            position=Position(len(self.text)),
            context={"triggerKind": AUTOMATIC},
        )

    def close(self, *, sent: bool) -> None:
        """If it was sent, its last word is finished and may be learned."""
        if self.is_open:
            if sent and not self.is_one_word:
                self._server.notify("foreword/sent", uri=self._uri)
            self._server.notify("textDocument/didClose", textDocument={"uri": self._uri})

    def _open(self, before: str, after: str) -> None:
        """The server never learns the text that a document is opened with."""
        item = {"uri": self._uri, "languageId": "plaintext", "version": 0, "text": before + after}
        self._server.notify("textDocument/didOpen", textDocument=item)
        self._recent = deque((before + text for text in self._recent), MOST_LAG)
        self._generation, self.is_open = self._server.generation, True
        keys, self.text = self.text, before
        if keys:
            self.type(keys)


def _lines(text: str) -> list[str]:
    return text.replace("\r", "\n").split("\n")


def _ends_with(text: str, end: str) -> bool:
    return bool(end) and text.endswith(end)
