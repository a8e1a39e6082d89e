"""An editor that reports its edits in any of the usual ways."""

import re
from collections import Counter

from foreword.learning import EditLearner
from foreword.profile.profile import Profile
from foreword.text.document import Document
from foreword.text.markup import prose_of
from foreword.text.tokens import occurrences, tokenize

STYLES = ["keys", "batches", "bursts", "lines", "full"]
BURST = r"\x08+|(?<=[a-z])[a-z][^\x08]{0,15}\s|."
COMMON = {"gondola", "dragon", "soon"}


def grams(*texts):
    """What these texts would teach, each by itself."""
    return Counter(o for text in texts for o in occurrences(tokenize(prose_of(text, "markdown"))))


class WatchedProfile(Profile):
    """Keeps the sum of all that it is told, and every word that it has ever been told."""

    def __init__(self):
        super().__init__(None)
        self._totals = Counter()
        self._heard = set()

    def record(self, changes):
        self._totals.update(changes)
        self._heard.update(part.lower() for occurrence in changes for part in occurrence)
        super().record(changes)

    @property
    def counts(self):
        return Counter({occurrence: n for occurrence, n in self._totals.items() if n})

    def ever_heard(self, piece):
        return any(piece.lower() in word for word in self._heard)


class Reporter:
    """`keys` sends a notification for each key, and `batches` several keys in one. `bursts`
    merges most keys into insertions. `lines` and `full` resend lines or the whole text."""

    def __init__(self, style, text):
        self.style, self.text, self.cursor = style, text, len(text)

    def type(self, keys):
        """\\b is Backspace."""
        pieces = {"bursts": BURST, "batches": r".{1,9}"}.get(self.style, ".")
        for piece in re.findall(pieces, keys, re.DOTALL):
            changes, at = [], self.cursor
            for key in [piece] if self.style == "bursts" else piece:
                start, text = (at - len(key), "") if key[0] == "\b" else (at, key)
                changes.append((start, at, text))
                at = start + len(text)
            self.edit(*changes)
        return self

    def paste(self, text):
        return self.edit((self.cursor, self.cursor, text))

    def replace(self, old, new):
        start = self.text.index(old)
        return self.edit((start, start + len(old), new))

    def after(self, text):
        self.cursor = self.text.index(text) + len(text)
        return self

    def go(self, offset):
        self.cursor = offset if offset >= 0 else len(self.text)
        return self

    def edit(self, *changes):
        """One notification."""
        before, sent = len(self.text), []
        for start, end, text in changes:
            old = self.text
            self.text, self.cursor = old[:start] + text + old[end:], start + len(text)
            if self.style == "lines":
                first, last = old.rfind("\n", 0, start) + 1, old.find("\n", end) + 1 or len(old)
                start, end, text = first, last, old[first:start] + text + old[end:last]
            sent.append((start, end, text))
        self.send([(0, before, self.text)] if self.style == "full" else sent)
        return self


class Editor(Reporter):
    """Reports to a learner in this process."""

    def __init__(self, style="keys", text="", path=None, profile=None, settles=lambda: True):
        super().__init__(style, text)
        self.path, self.settles = path, settles
        self.profile = profile or WatchedProfile()
        self.document = Document(text)
        self.now = 0
        self.learner = EditLearner(
            self.document, self.profile, path, None, COMMON.__contains__, lambda: self.now
        )

    def wait(self, seconds):
        self.now += seconds
        return self

    def accept(self, text):
        self.learner.offers.append((self.cursor, [text]))
        return self.paste(text)

    def send(self, changes):
        self.learner.apply(iter(changes))
        assert self.document.slice() == self.text
        if self.settles():
            self.learner.settle()

    def pause(self, paused=True):
        self.learner.learning = not paused
        return self

    def save(self):
        self.path.write_text(self.text, encoding="utf-8")
        self.learner.saved()
        return self

    def close(self):
        self.learner.close()
        return self.profile.counts
