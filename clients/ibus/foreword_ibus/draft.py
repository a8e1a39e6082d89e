"""A run of keys at one place in a line.

The server hears nothing until the field has shown the keys as text. A password field shows dots
or nothing, so its keys never leave this process.
"""

from collections import deque
from collections.abc import Callable

from msgspec import Struct, convert

from foreword_ibus.lines import Line, Lines, position
from foreword_ibus.server import Server

MOST_UNSEEN = 200  # Keys after which a field that has not shown them is given up.
MOST_LAG = 64  # Keys by which a busy application's text may be behind.
AUTOMATIC = 3  # The trigger kind with which the server decides whether a list is worth showing.


class Position(Struct):
    character: int


class Range(Struct):
    start: Position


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
    def __init__(self, server: Server, lines: Lines, application: str) -> None:
        self.text = ""
        """What stands before the cursor: the keys, and once it has a line, all of that before."""
        self.line: Line | None = None
        """Set once the field has shown the keys."""
        self._server, self._lines, self._application = server, lines, application
        self._recent: deque[str] = deque(maxlen=MOST_LAG)
        """What the field may show now: `text` as it was last seen there, and after each change."""

    @property
    def is_lost(self) -> bool:
        return self.line.is_lost if self.line else len(self.text) > MOST_UNSEEN

    @property
    def is_one_word(self) -> bool:
        """As a password, a user name or the answer in a form would be."""
        return " " not in self.text.strip()

    @property
    def is_ahead_of_field(self) -> bool:
        return self.line is not None and len(self._recent) > 1

    def type(self, keys: str) -> None:
        self.replace(len(self.text), keys, typed=True)

    def replace(self, start: int, text: str, *, typed: bool = False) -> None:
        """Replaces all from `start` to the cursor."""
        if self.line:
            self.line.replace(start, len(self.text), text, typed=typed)
        self.text = self.text[:start] + text
        self._recent.append(self.text)

    def accept(self, item: Item) -> None:
        self.replace(item.start, item.text)
        self._server.execute(item.command.command, *item.command.arguments)

    def is_shown(self, before: str, after: str) -> bool:
        """Whether the text round the field's cursor has these keys. The first time, it opens."""
        for age, text in enumerate(self._recent):
            # Some fields show only the last few words.
            if text and (before.endswith(text) or (self.line and before and text.endswith(before))):
                for _ in range(age):
                    self._recent.popleft()
                if not self.line:
                    context = before.removesuffix(text)
                    known = self._lines.follow(self._application, context, after)
                    self._open(context, after, known)
                return True
        return False

    def open_after_first_word(self) -> None:
        """For a field that shows nothing. The first word may be a password: it is only context."""
        first, space, rest = self.text.lstrip().partition(" ")
        if space and not self.line:
            self.text = rest
            self._open(first + space, "", None)

    def complete(self, show: Callable[[list[Item]], None]) -> None:
        assert self.line
        self._server.request(
            "textDocument/completion",
            lambda result: show(convert(result["items"], list[Item]) if result else []),
            textDocument={"uri": self.line.uri},
            position=position(len(self.text)),
            context={"triggerKind": AUTOMATIC},
        )

    def finish_word(self) -> None:
        """Lets the last word be learned, as a space does. `foreword/sent` would make it final."""
        if self.line and not (self.is_lost or self.is_one_word):
            cursor = len(self.text)
            self.line.replace(cursor, cursor, " ", typed=True)
            self.line.replace(cursor, cursor + 1, "")

    def disown(self, start: int) -> None:
        """Writes the text from `start` on again, without keys, so that it is not learned."""
        if self.line and (text := self.text[start:]):
            self.line.replace(start, len(self.text), "")
            self.line.replace(start, start, text)

    def _open(self, before: str, after: str, known: Line | None) -> None:
        self.line = known or self._lines.open(self._application, before + after)
        self._recent = deque((before + text for text in self._recent), MOST_LAG)
        keys, self.text = self.text, before
        if keys:
            self.line.replace(len(before), len(before), keys, typed=True)
            self.text += keys
