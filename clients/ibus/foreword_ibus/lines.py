"""The lines that were lately typed in, each as a document in the server.

They stay open after the cursor has left, so that a later correction unlearns the old word.
An application shows only the cursor's line, with no number, so a line is known by its text.
"""

import re
from itertools import count
from os.path import commonprefix

from foreword_ibus.field import uri_of
from foreword_ibus.server import Server

MOST_LINES = 50
LINE_BREAK = re.compile("[\r\n]")

_numbers = count(1)


class Line:
    def __init__(self, server: Server, application: str, text: str) -> None:
        """The server never learns the text that a document is opened with."""
        self.application, self.text = application, text
        self.uri = uri_of(application, next(_numbers))
        self._server, self._generation = server, server.generation
        self._version = 0
        item = {"uri": self.uri, "languageId": "plaintext", "version": 0, "text": text}
        server.notify("textDocument/didOpen", textDocument=item)

    @property
    def is_lost(self) -> bool:
        """The server has died, or a shortcut's text has made several lines of this one."""
        return self._generation != self._server.generation or bool(LINE_BREAK.search(self.text))

    def replace(self, start: int, end: int, text: str, *, typed: bool = False) -> None:
        if typed:
            self._server.notify("foreword/typed", uri=self.uri, keys=len(text))
        self._version += 1
        replaced = {"start": position(start), "end": position(end)}
        self._server.notify(
            "textDocument/didChange",
            textDocument={"uri": self.uri, "version": self._version},
            contentChanges=[{"range": replaced, "text": text}],
        )
        self.text = self.text[:start] + text + self.text[end:]

    def may_have_become(self, before: str, after: str, *, erasing: bool) -> bool:
        """Whether the text round the cursor is this line after an edit, and not another line."""
        old, new = self.text, before + after
        is_cut = len(new) < len(old) and old.startswith(before) and old.endswith(after)
        if is_cut and erasing:
            return True
        if new in old and not is_cut:  # Some fields show only a few words of a line.
            return False
        head = shared_start(old, new)
        tail = shared_start(old[head:][::-1], new[head:][::-1])
        return 2 * (head + tail) >= len(old) > 0

    def close(self) -> None:
        self._server.notify("textDocument/didClose", textDocument={"uri": self.uri})


class Lines:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._lines: list[Line] = []
        """The one that last had the cursor comes first."""
        self._current: Line | None = None

    def open(self, application: str, text: str) -> Line:
        line = self._current = Line(self._server, application, text)
        self._lines.insert(0, line)
        if len(self._lines) > MOST_LINES:
            self._lines.pop().close()
        return line

    def follow(
        self, application: str, before: str, after: str, *, erasing: bool = False
    ) -> Line | None:
        """Finds the cursor's line, and tells the server of any change to it. That is not learned.

        `erasing` means that the last key was one that removes text.
        """
        text, current = before + after, self._current
        lines = [each for each in self._lines if each.application == application]
        lines = [each for each in lines if not each.is_lost]
        found = next((each for each in lines if text and each.text == text), None)
        is_in_doubt = current in lines and (erasing or not found)
        if current and is_in_doubt and current.may_have_become(before, after, erasing=erasing):
            current.replace(0, len(current.text), text)
            found = current
        if found:
            self._lines.remove(found)
            self._lines.insert(0, found)
        self._current = found
        return found

    def leave(self) -> None:
        """The cursor goes to another line, however like this one that may look."""
        self._current = None

    def close(self) -> None:
        while self._lines:
            self._lines.pop().close()


def position(character: int) -> dict[str, int]:
    return {"line": 0, "character": character}


def shared_start(first: str, second: str) -> int:
    return len(commonprefix([first, second]))  # noqa: RUF071 (these are no paths)
