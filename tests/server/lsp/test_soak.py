"""Random edits, requests and settings: every request is answered and every copy stays exact.

The server runs in this process, so that its copies can be seen. The long run:

    FOREWORD_SOAK_STEPS=200000 pytest tests/server/lsp/test_soak.py --timeout=0
"""

import json
import os
import random

import pytest

from foreword_server.lsp.features import create_server
from tests.server.lsp.client import CODECS, Connection

STEPS = int(os.environ.get("FOREWORD_SOAK_STEPS", "4500"))
STEPS_PER_TICK = 50
LONGEST = 6000
FILES = ["a.md", "b.tex", "c.rst", "d.txt", "e.eml", "COMMIT_EDITMSG"]
WORDS = "the of we don't it’s well-known café naïve Straße İ Dr. e.g. 3.14 I McCoy NASA слово"
PIECES = [
    *(f"{word} " for word in WORDS.split() * 4),
    *"etaoinshr     .,'’-*_`$#>[]()\\{}%\t",
    *["\n", "\n", "\n\n", "\r\n", "\r", "\f", "\u2028", "\u0085", "\0", "\ufeff"],
    *["🙂", "👩‍👩‍👧", "e\u0301", "漢字", "\ud83d", "```\n", "$$", "<!--", "-->", "---\n", "- "],
    *["https://example.org/a", "\\begin{equation}", "\\end{equation}", ".. code::\n\n   "],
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
}


class InProcess(Connection):
    def __init__(self, encoding):
        super().__init__()
        self.server = create_server()
        self.server.protocol.set_writer(self)
        self.initialize(None, {"general": {"positionEncodings": [encoding]}})

    def send_body(self, body):
        self.server.dispatcher.receive(body)

    def write(self, frame):
        self.deliver(json.loads(frame.partition(b"\r\n\r\n")[2]))


class Writer:
    def __init__(self, client, seed):
        self.client, self.random = client, random.Random(seed)
        self.notes = [client.open(name=name) for name in FILES]
        self.note = self.notes[0]

    def step(self):
        weights = {
            self.type: 40,
            self.backspace: 5,
            self.complete: 25,
            self.ghost_text: 5,
            self.move: 5,
            self.edit: 8,
            self.edit_twice: 2,
            self.rewrite: 1,
            self.switch: 2,
            self.save: 0.5,
            self.reopen: 0.3,
            self.configure: 0.5,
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
        self.note.paste(self.random.choice(PIECES))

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
        note = self.note
        note.cursor = self.place(note.cursor)
        items = note.items(context={"triggerKind": self.random.choice([1, 1, 2, 3])})
        if items:
            item = self.random.choice(items)
            start = note.cursor - len(item["filterText"])
            assert note.text[start : note.cursor] == item["filterText"]
            assert item["textEdit"]["range"] == {
                "start": note.position(start),
                "end": note.position(),
            }
            if self.random.random() < 0.2:
                note.replace(start, note.cursor, item["label"])

    def ghost_text(self):
        self.note.cursor = self.place(self.note.cursor)
        assert isinstance(self.note.ghost_items(), list)

    def switch(self):
        self.note = self.random.choice(self.notes)

    def save(self):
        self.client.notify("textDocument/didSave", {"textDocument": {"uri": self.note.uri}})

    def reopen(self):
        index = self.notes.index(self.note)
        self.note.close()
        self.note = self.notes[index] = self.client.open(self.note.text, FILES[index])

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
