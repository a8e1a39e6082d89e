"""Random edits, accepts and settings: every request is answered and every copy stays exact.

The server runs in this process, so that its copies can be seen. The long run:

    FOREWORD_SOAK_STEPS=200000 pytest tests/server/lsp/test_soak.py --timeout=0
"""

import json
import os
import random

import pytest

from foreword.text.markup import NAMINGS
from foreword_server.lsp.features import create_server
from tests.server.lsp.client import CODECS, Connection

STEPS = int(os.environ.get("FOREWORD_SOAK_STEPS", "4500"))
STEPS_PER_TICK = 50
LONGEST = 6000
URIS = [
    *(f"file:///writing/note{naming.suffixes[0]}" for naming in NAMINGS.values()),
    *["foreword-site://example.org/1", "foreword-app://mousepad/1"],
]
AT_THE_START = {
    "words": ["McCoy", "Straße 5", "the Hague", "eBay", "C++", " ", ""],
    "shortcuts": {"the": "12 Mill Lane\nYork 🙂", "wehi": "we hide\r\n\t$1 ", "o": "."},
    "learning.applications": ["mousepad"],
}
WORDS = "the of we don't it’s well-known café naïve Straße İ Dr. e.g. 3.14 I McCoy NASA слово"
PIECES = [
    *(f"{word} " for word in WORDS.split() * 4),
    *"etaoinshr     .,'’-*_`$#>[]()\\{}%\t",
    *["\n", "\n", "\n\n", "\r\n", "\r", "\f", "\u2028", "\u0085", "\0", "\ufeff"],
    *["🙂", "👩‍👩‍👧", "e\u0301", "漢字", "\ud83d", "```\n", "$$", "<!--", "-->", "---\n", "- "],
    *["https://example.org/a", "\\begin{equation}", "\\end{equation}", ".. code::\n\n   "],
    *["<p>", "</p>", "<script>", "#+begin_src\n", "#+end_src\n", "----\n", "= ", "#f[", "| "],
]
CHOICES = {
    "smoothing": ["kneser-ney", "katz", "stupid-backoff", "good-turing", "interpolated", "wrong"],
    "maxSuggestions": [1, 6, 200, 0],
    "order": [1, 2, 3, 5],
    "collocates": [0, 0.3, 1],
    "stopWordPenalty": [0, 0.5, 1],
    "repeatPenalty": [0, 0.5, 1],
    "typos": [True, False],
    "punctuation": [True, False],
    "learning.enabled": [True, True, True, False],
    "learning.exclude": [[], ["*.txt"]],
    "personal.priority": ["always", "habits", "blend"],
    "phrases.threshold": [0, 0.4, 1],
    "sampling.enabled": [True, False],
    "autoSpace": [True, False],
    "projectWords": [True, False],
    "disabledIn": [[], ["site:example.org"]],
}


class InProcess(Connection):
    def __init__(self, encoding):
        super().__init__()
        self.server = create_server()
        self.server.protocol.set_writer(self)
        settings = AT_THE_START | {"autoSpace": encoding != "utf-16"}
        self.initialize(settings, {"general": {"positionEncodings": [encoding]}})

    def send_body(self, body):
        self.server.dispatcher.receive(body)

    def write(self, frame):
        self.deliver(json.loads(frame.partition(b"\r\n\r\n")[2]))


class Writer:
    def __init__(self, client, seed):
        self.client, self.random = client, random.Random(seed)
        self.notes = [client.open(uri=uri) for uri in URIS]
        self.note = self.notes[0]

    def step(self):
        weights = {
            self.type: 40,
            self.backspace: 5,
            self.complete: 16,
            self.begin_own_word: 2,
            self.ghost_text: 5,
            self.move: 5,
            self.edit: 8,
            self.edit_twice: 2,
            self.rewrite: 1,
            self.switch: 2,
            self.save: 0.5,
            self.reopen: 0.3,
            self.configure: 0.5,
            self.send: 0.3,
            self.slide: 0.5,
            self.explain: 0.1,
        }
        self.random.choices(list(weights), list(weights.values()))[0]()

    def text(self):
        return "".join(self.random.choices(PIECES, k=self.random.choice([0, 1, 2, 5, 30, 150])))

    def place(self, offset, text=None):
        """No position lies between the halves of a CRLF."""
        text = self.note.text if text is None else text
        offset = max(0, min(offset, len(text)))
        return offset - 1 if offset and text[offset - 1 : offset + 1] == "\r\n" else offset

    def change(self, text):
        start = self.place(self.random.randint(0, len(text)), text)
        length = LONGEST // 2 if len(text) > LONGEST else self.random.choice([0, 1, 5, 80])
        return start, self.place(start + length, text), self.text()

    def type(self):
        self.note.cursor = self.place(self.note.cursor)
        piece = self.random.choice(PIECES)
        if self.note.uri.startswith("foreword-") and self.random.random() < 0.9:
            self.client.notify("foreword/typed", {"uri": self.note.uri, "keys": len(piece)})
        self.note.paste(piece)

    def backspace(self):
        end = self.place(self.note.cursor)
        self.note.replace(self.place(end - 1), end, "")

    def move(self):
        self.note.cursor = self.place(self.random.randint(0, len(self.note.text)))

    def edit(self):
        self.note.replace(*self.change(self.note.text))

    def edit_twice(self):
        old = self.note.text
        start, end, text = first = self.change(old)
        self.note.edit([first, self.change(old[:start] + text + old[end:])])

    def rewrite(self):
        start, end, text = self.change(self.note.text)
        self.note.rewrite(self.note.text[:start] + text + self.note.text[end:])

    def complete(self):
        self.note.cursor = self.place(self.note.cursor)
        if items := self.note.items(context={"triggerKind": self.random.choice([1, 1, 2, 3])}):
            item = self.random.choice(items)
            edit, prefix = item["textEdit"], item["filterText"]
            assert self.note.text[: self.note.cursor].endswith(prefix)
            assert edit["newText"].strip(" ") == item["label"].strip(" ")
            start = self.note.cursor - len(prefix)
            self.consider(start, edit["range"], edit["newText"], item["command"])

    def begin_own_word(self):
        self.note.cursor = self.place(self.note.cursor)
        self.note.paste(self.random.choice([" McC", " the", " eB", " weh", " wehi", " o"]))
        self.complete()

    def ghost_text(self):
        note = self.note
        note.cursor = self.place(note.cursor)
        for item in note.ghost_items():
            text, start = item["insertText"], note.cursor
            while note.position(start) != item["range"]["start"]:
                start -= 1
            assert text.startswith(note.text[start : note.cursor])
            self.consider(start, item["range"], text, item["command"])

    def consider(self, start, span, text, command):
        """Checks a suggestion's range. It may then be accepted, and a key or a chain follow."""
        note = self.note
        assert span == {"start": note.position(start), "end": note.position()}
        if self.random.random() < 0.35:
            note.replace(start, note.cursor, text)
            if self.random.random() < 0.7:
                self.client.command("accepted", *command["arguments"])
            self.random.choice([self.complete, self.ghost_text, self.end_word])()

    def end_word(self):
        """Only the space just before the key may be taken back."""
        note, key = self.note, self.random.choice(" ,\n")
        space = note.cursor - 1
        options = {"tabSize": 4, "insertSpaces": True}
        for edit in note.type(key).ask("onTypeFormatting", ch=key, options=options):
            assert note.text[space] == " "
            assert edit["range"] == {"start": note.position(space), "end": note.position(space + 1)}
            note.replace(space, space + 1, "")

    def send(self):
        self.client.notify("foreword/sent", {"uri": self.note.uri})
        self.note.rewrite("")

    def slide(self):
        """As a client that sees only the last keys."""
        cursor, length = self.note.cursor, self.place(self.random.randint(1, 20))
        self.note.replace(0, length, "")
        self.note.cursor = max(cursor - length, 0)

    def explain(self):
        self.note.cursor = self.place(self.note.cursor)
        if self.note.items():
            assert "<table>" in self.client.command("explain", self.note.uri, self.note.position())

    def switch(self):
        self.note = self.random.choice(self.notes)

    def save(self):
        self.client.notify("textDocument/didSave", {"textDocument": {"uri": self.note.uri}})

    def reopen(self):
        index = self.notes.index(self.note)
        self.note.close()
        self.note = self.notes[index] = self.client.open(self.note.text, uri=URIS[index])

    def configure(self):
        names = self.random.sample(sorted(CHOICES), k=4)
        self.client.configure({name: self.random.choice(CHOICES[name]) for name in names})


@pytest.mark.slow
@pytest.mark.parametrize("encoding", CODECS)
def test_soak(encoding):
    client = InProcess(encoding)
    writer = Writer(client, seed=encoding)
    try:
        for step in range(-(-STEPS // len(CODECS))):
            writer.step()
            copy = client.server.session.documents.get(writer.note.uri)
            assert copy.text.slice() == writer.note.text, step
            if step % STEPS_PER_TICK == 0:
                client.server.tick()
        assert [message for message in client.messages() if "The setting" not in message] == []
    finally:
        client.server.close()
