"""A document against a plain string, through random edits."""

import random
import re
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import astuple

from foreword.errors import ForewordError
from foreword.text.context import context_at
from foreword.text.document import LONGEST_DOCUMENT, Document, difference
from foreword.text.markup import Markup, prose_of
from foreword.text.tokens import tokenize

CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
WORDS = ["river ", "the ", "Mill. ", "don't ", "é", "слово ", "🙂", "語", "\ud83d", "a", " ", "7"]
LINES = ["\n", "\n\n", "\r\n", "\r", "\r\n\r\n", "\f", "\u2028", "\n    ", "\n> ", "\n- ", "\n# "]
MARKUP = [
    *'`$*_[](){}<>\\%|:"-\ufeff\x01\x03',
    *("\n```\n", "$$", "](", "<!--", "-->", "<b ", "---\n", "::\n\n  ", "\n.. x::", ":r:`", "``"),
    *("\\begin{verbatim}", "\\end{verbatim}", "\\emph{", "\\cite{", "To: ", "\nSubject: ", "&amp;"),
]


def random_text(chance, parts):
    """Some texts have no line ends or no spaces, so that pieces are cut in every way."""
    words = chance.choice([WORDS, WORDS, ["a", "é", "🙂"]])
    weights = [100, chance.choice([0, 1, 15]), chance.choice([0, 2, 30])]
    return "".join(map(chance.choice, chance.choices([words, LINES, MARKUP], weights, k=parts)))


def plain_offset(text, line, column, encoding):
    starts = [0, *(match.end() for match in re.finditer(r"\r\n|\r|\n", text))]
    if line >= len(starts):
        return len(text)
    codec, size = CODECS[encoding]
    offset = starts[line]
    while offset < len(text) and text[offset] not in "\r\n":
        column -= len(text[offset].encode(codec, "surrogatepass")) // size
        if column < 0:
            break
        offset += 1
    return offset


def described(context):
    return context and (context.prefix, astuple(context.place))


def check_history(seed, markup, edits=60):
    chance = random.Random(seed)
    text = random_text(chance, chance.choice([0, 300, 4000]))
    document, cursor = Document(text, markup), 0
    for _ in range(edits):
        if chance.random() < 0.4:
            cursor = chance.choice([0, len(text), *chance.choices(range(len(text) + 1), k=4)])
        start = max(0, cursor - chance.choice([0, 0, 0, 0, 1, 5, 2500]))
        new = random_text(chance, chance.choice([0, 1, 1, 1, 1, 4, 900]))
        document.replace(start, cursor, new)
        text, cursor = text[:start] + new + text[cursor:], start + len(new)
        assert (len(document), document.slice()) == (len(text), text)

        line = chance.randrange(text.count("\n") + 3)
        column = chance.choice([0, 3, chance.randrange(6000), 2**31])
        for encoding in CODECS:
            expected = plain_offset(text, line, column, encoding)
            assert document.offset(line, column, encoding) == expected
        if chance.random() < 0.5:
            prose = prose_of(text, markup)
            low, high = sorted(chance.choices(range(len(text) + 1), k=2))
            assert len(prose) == len(text)
            assert document.prose(low, high) == prose[low:high]
        if chance.random() < 0.7:
            fresh = context_at(Document(text, markup), cursor)
            assert described(context_at(document, cursor)) == described(fresh)


@pytest.mark.parametrize("markup", get_args(Markup))
@pytest.mark.parametrize("seed", range(5))
def test_history_leaves_no_trace(seed, markup):
    check_history(f"{seed}{markup}", markup)


def test_line_end_joined_across_chunks():
    for length in range(1020, 1028):
        document = Document("a" * length + "\rb\n" + "c" * 3000)
        document.replace(length + 1, length + 2, "")
        assert document.offset(1, 0, "utf-16") == length + 2


@pytest.mark.parametrize("blank", ["\n\n", "\r\n\r\n", "\n \t\n", "\r\r"])
def test_passage_is_the_paragraph(blank):
    text = blank.join(["One.", "Two lines\r\nof text.", "Three."])
    document = Document(text)
    start, end = document.passage(text.index("of"), text.index("of") + 1)
    assert text[start:end] == "Two lines\r\nof text."
    assert document.passage(0, len(text)) == (0, len(text))


def test_passage_in_a_giant_paragraph_is_bounded_by_sentences():
    text = "Dr. Reed crossed the mountains. " * 1000
    start, end = Document(text).passage(16_000, 16_001)
    assert start <= 16_000 < end < start + 4100
    assert tokenize(text[:start]) + tokenize(text[start:end]) + tokenize(text[end:]) == tokenize(
        text
    )


def test_size_limit():
    with pytest.raises(ForewordError, match="limit"):
        Document("a" * (LONGEST_DOCUMENT + 1))
    document = Document("kept")
    with pytest.raises(ForewordError, match="limit"):
        document.replace(0, 0, "a" * LONGEST_DOCUMENT)
    assert document.slice() == "kept"


@given(st.text("ab", max_size=9), st.text("ab", max_size=9), st.sampled_from([0, 1, 70_000]))
def test_difference_is_the_smallest_replacement(old, new, padding):
    old, new = (f"{'x' * padding}{text}{'y' * padding}" for text in (old, new))
    start, end, text = difference(old, new)
    assert old[:start] + text + old[end:] == new
    if text and start < end:
        assert text[0] != old[start]
        assert text[-1] != old[end - 1]
