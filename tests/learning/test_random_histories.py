"""Whatever the history, the profile ends with what was typed and is still there, once."""

import textwrap
from dataclasses import dataclass

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.learning.editor import STYLES, Editor, grams

OWN = """we the a to it of garden gate Odilene walks slowly don't well-kept café rain, (soon)
    42 today. there? Dr. Moss 🙂 *very* river bridge and""".split()  # noqa: SIM905
OLD = "vexmoor ledger quarry lantern Brindle ferry tollgate".split()  # noqa: SIM905
PRIVATE = "otterquill hushwind marrow Sable cipher".split()  # noqa: SIM905


@dataclass(eq=False)
class Paragraph:
    words: list[str]
    own: bool
    width: int = 10_000

    @property
    def text(self):
        lines = textwrap.wrap(" ".join(self.words), self.width, break_on_hyphens=False)
        return "\n".join(lines) + "\n\n"


class Writer:
    """Each step edits both the editor's text and a list of paragraphs that knows their authors."""

    def __init__(self, random, style, make_editor=Editor):
        self.random = random
        self.paragraphs = [self.compose(OLD, False) for _ in range(random.randrange(3))]
        eagerness = random.choice([0, 0.3, 1])
        self.editor = make_editor(style, self.text, settles=lambda: random.random() < eagerness)

    @property
    def text(self):
        return "".join(paragraph.text for paragraph in self.paragraphs)

    def write(self, steps):
        actions = [self.type, self.type, self.type_paused, self.paste, self.correct, self.reword]
        actions += [self.insert, self.undo_and_redo, self.reflow, self.move, self.delete]
        self.type()
        for _ in range(steps):
            self.random.choice(actions)(self.random.choice(self.paragraphs))
            assert self.editor.text == self.text
        return grams(*(paragraph.text for paragraph in self.paragraphs if paragraph.own))

    def compose(self, vocabulary, own, length=None):
        length = length or self.random.choice([1, 2, 5, 12, 70])
        return Paragraph(self.random.choices(vocabulary, k=length), own)

    def start(self, paragraph):
        return sum(len(each.text) for each in self.paragraphs[: self.paragraphs.index(paragraph)])

    def add(self, paragraph):
        self.paragraphs.insert(self.random.randint(0, len(self.paragraphs)), paragraph)
        return self.editor.go(self.start(paragraph))

    def pick_word(self, paragraph):
        index = self.random.randrange(len(paragraph.words))
        return index, self.start(paragraph) + sum(len(w) + 1 for w in paragraph.words[:index])

    def type(self, _=None):
        paragraph = self.compose(OWN, True)
        slips = ["", "", "", "x\b", "zorblat " + "\b" * 8]
        keys = " ".join(self.random.choice(slips) + word for word in paragraph.words)
        self.add(paragraph).type(keys + "\n\n")

    def type_paused(self, _):
        paragraph = self.compose(PRIVATE, False)
        self.add(paragraph).pause().type(paragraph.text).pause(False)

    def paste(self, _):
        paragraph = self.compose(OLD, False)
        self.add(paragraph).paste(paragraph.text)

    def correct(self, paragraph):
        """Backspaces over a word and types another."""
        if paragraph.own and paragraph.width == 10_000:
            index, at = self.pick_word(paragraph)
            old, paragraph.words[index] = paragraph.words[index], self.random.choice(OWN)
            self.editor.go(at + len(old)).type("\b" * len(old) + paragraph.words[index])

    def reword(self, paragraph):
        """Puts in a common word in one change, as a spelling checker does."""
        if paragraph.own and paragraph.width == 10_000:
            index, at = self.pick_word(paragraph)
            old, paragraph.words[index] = paragraph.words[index], self.random.choice(OWN[:7])
            self.editor.edit((at, at + len(old), paragraph.words[index]))

    def insert(self, paragraph):
        if paragraph.own and paragraph.width == 10_000:
            index, at = self.pick_word(paragraph)
            paragraph.words.insert(index, self.random.choice(OWN))
            self.editor.go(at).type(paragraph.words[index] + " ")

    def undo_and_redo(self, _):
        start, end = sorted(self.random.choices(range(len(self.text) + 1), k=2))
        self.editor.edit((start, end, "")).paste(self.text[start:end])

    def reflow(self, paragraph):
        start, old = self.start(paragraph), paragraph.text
        paragraph.width = self.random.choice([30, 72, 10_000])
        self.editor.pause(self.random.random() < 0.3)
        self.editor.edit((start, start + len(old), paragraph.text)).pause(False)

    def move(self, paragraph):
        self.editor.pause(self.random.random() < 0.3)
        self.cut(paragraph)
        self.add(paragraph).paste(paragraph.text).pause(False)

    def delete(self, paragraph):
        """Not the whole draft, which keeps its counts."""
        if len(self.paragraphs) > 1:
            self.cut(paragraph)

    def cut(self, paragraph):
        start = self.start(paragraph)
        self.paragraphs.remove(paragraph)
        self.editor.edit((start, start + len(paragraph.text), ""))


@settings(max_examples=150)
@given(st.randoms(use_true_random=True), st.sampled_from(STYLES), st.integers(1, 15))
def test_the_profile_ends_with_what_was_typed_and_kept(random, style, steps):
    writer = Writer(random, style)
    expected = writer.write(steps)
    assert writer.editor.close() == expected
    assert not any(map(writer.editor.profile.ever_heard, OLD + PRIVATE))
