"""The text to measure on."""

import unicodedata
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import regex

from foreword.errors import ForewordError
from foreword.files import CHUNK_CHARACTERS, find_texts, name_of, plain_name, read_chunks
from foreword.text.document import LONGEST_DOCUMENT
from foreword.text.markup import Markup, markup_of, prose_of
from foreword.text.tokens import is_word
from foreword.text.tokens.runs import read_run

_RUN = regex.compile(r"[^\s\p{Cc}]+")


class Sample(NamedTuple):
    """A document, or its opening."""

    text: str
    markup: Markup
    words: list[tuple[int, int]]
    """Where each word of prose starts and ends."""


def read_samples(paths: Iterable[Path], most_words: int, encoding: str) -> list[Sample]:
    """The files in order, cut off after `most_words` in all."""
    samples, files = [], find_texts(paths)
    for file in files:
        opening = "".join(islice(read_chunks(file, encoding), _chunks_for(most_words)))
        text, markup = _as_typed(opening), markup_of(plain_name(file))
        words = list(islice(word_spans(text, markup), most_words))
        most_words -= len(words)
        if words:
            samples.append(Sample(text if most_words else text[: words[-1][1]], markup, words))
        if not most_words:
            break
    if not samples:
        raise ForewordError(f"There is no prose in {', '.join(map(name_of, files[:3]))}.")
    return samples


def _chunks_for(words: int) -> int:
    """As much of a file as could be needed, even if it is mostly markup."""
    return min(100 * words // CHUNK_CHARACTERS + 2, LONGEST_DOCUMENT // CHUNK_CHARACTERS - 1)


def _as_typed(text: str) -> str:
    """Drops trailing spaces and composes accents, since each character counts as one key."""
    lines = unicodedata.normalize("NFC", text).replace("\xa0", " ").rstrip().split("\n")
    return "".join(f"{line.rstrip()}\n" for line in lines)


def word_spans(text: str, markup: Markup = "markdown") -> Iterator[tuple[int, int]]:
    """The start and end of each word of prose in `text`."""
    prose = prose_of(text, markup)
    for run in _RUN.finditer(prose):
        end = run.start()
        for token in read_run(run[0]):
            start = prose.find(token, end, run.end())
            if start >= 0 and is_word(token):
                end = start + len(token)
                yield start, end
