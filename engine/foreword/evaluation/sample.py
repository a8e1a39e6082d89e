"""The text to measure on."""

import unicodedata
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import regex

from foreword.errors import ForewordError
from foreword.files import CHUNK_CHARACTERS, name_of, plain_name, read_chunks
from foreword.readers.reader import Reader
from foreword.readers.sources import Finder, FoundPath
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


def read_samples(
    paths: Iterable[Path], most_words: int, encoding: str, senders: Collection[str] = ()
) -> list[Sample]:
    """The files, messages and commits in order, cut off after `most_words` in all."""
    samples, sources, reader = [], Finder().find(paths), Reader(encoding, senders)
    reader.check_mailboxes(sources)
    for opening, markup in _openings(sources, reader, _chunks_for(most_words)):
        text = _as_typed(opening)
        words = list(islice(word_spans(text, markup), most_words))
        most_words -= len(words)
        if words:
            samples.append(Sample(text if most_words else text[: words[-1][1]], markup, words))
        if not most_words:
            break
    if not samples:
        names = ", ".join(name_of(source.path) for source in sources[:3])
        raise ForewordError(" ".join([f"There is no prose in {names}.", *reader.faults[:1]]))
    return samples


def _openings(
    sources: list[FoundPath], reader: Reader, chunks: int
) -> Iterator[tuple[str, Markup]]:
    for source in sources:
        if source.kind == "text":  # It may be endless, so only its start is read.
            opening = islice(read_chunks(source.path, reader.encoding), chunks)
            yield "".join(opening), markup_of(plain_name(source.path))
        else:
            yield from (("".join(each.blocks), each.markup) for each in reader.writings(source))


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
