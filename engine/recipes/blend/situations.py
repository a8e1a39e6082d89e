"""Turns a few writers' texts into the many situations in which the blend must work."""

import random
import string
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, TypeAlias

from foreword.files import read_text
from foreword.readers.sources import find_texts
from foreword.text.markup import markup_of, prose_of
from foreword.text.tokens import START, is_word, tokenize

Tokens: TypeAlias = list[str]

LONGEST_DOCUMENT = 3500
VOWELS = "aeiou"


class Situation(NamedTuple):
    history: list[Tokens]
    """What the profile holds at the start."""
    documents: list[Tokens]
    """What is then typed."""
    learning: bool = True
    order: int = 5
    corpus: Tokens | None = None
    """The text of a small model to use in place of the English one."""


def read_writer(folder: Path, chance: random.Random) -> list[Tokens]:
    """The writer's documents, in order. Long files are cut up."""
    documents = []
    for file in find_texts([folder]):
        rest = tokenize(prose_of(read_text(file), markup_of(file.name)))
        while rest:
            length = (
                chance.randint(1000, LONGEST_DOCUMENT) if len(rest) > LONGEST_DOCUMENT else None
            )
            documents.append(_opening(rest, length or len(rest)))
            rest = rest[len(documents[-1]) :]
    return documents


def situations(writers: list[list[Tokens]], chance: random.Random) -> Iterator[Situation]:
    kinds: dict[Callable[[list[Tokens], list[Tokens], random.Random], Situation], float] = {
        _new_writer: 6,
        _returning_writer: 7,
        _new_subject: 1,
        _not_learning: 1,
        _short_notes: 3,
        _other_language: 1.5,
        _word_list_model: 0.7,
        _small_model: 0.7,
    }
    while True:
        kind = chance.choices(list(kinds), list(kinds.values()))[0]
        writer, other = chance.sample(writers, 2)
        yield kind(writer, other, chance)


def _opening(tokens: Tokens, length: int) -> Tokens:
    """Whole sentences from the start, about `length` tokens of them."""
    return tokens[: tokens.index(START, length)] if START in tokens[length:] else tokens


def _new_writer(writer: list[Tokens], _: list[Tokens], chance: random.Random) -> Situation:
    return Situation([], [_opening(chance.choice(writer), 2000)])


def _returning_writer(writer: list[Tokens], _: list[Tokens], chance: random.Random) -> Situation:
    at = chance.randrange(1, len(writer))
    return Situation(
        writer[max(0, at - chance.choice((3, 20, 100))) : at], [_opening(writer[at], 2000)]
    )


def _new_subject(writer: list[Tokens], other: list[Tokens], chance: random.Random) -> Situation:
    return _new_writer(writer, other, chance)._replace(history=other[: chance.randint(1, 30)])


def _not_learning(writer: list[Tokens], other: list[Tokens], chance: random.Random) -> Situation:
    kind = chance.choice((_new_writer, _returning_writer))
    return kind(writer, other, chance)._replace(learning=False)


def _short_notes(writer: list[Tokens], other: list[Tokens], chance: random.Random) -> Situation:
    """Mail and the like: a few sentences each, and often one of the writer's stock phrases."""
    base = chance.choice((_new_writer, _returning_writer))(writer, other, chance)
    stock = [_opening(chance.choice(other), 4)[:14] for _ in range(3)]
    notes, rest = [], base.documents[0][:1200]
    while rest:
        note = _opening(rest, chance.randint(10, 120))
        rest = rest[len(note) :]
        notes.append(note + chance.choices([*stock, []], (5, 2, 1, 3))[0])
    return base._replace(documents=notes)


def _other_language(writer: list[Tokens], other: list[Tokens], chance: random.Random) -> Situation:
    """English with its letters swapped round: like a real language, it has some false friends."""
    base = chance.choice((_new_writer, _new_writer, _returning_writer))(writer, other, chance)
    consonants = [letter for letter in string.ascii_lowercase if letter not in VOWELS]
    plain = VOWELS + "".join(consonants)
    swapped = "".join(chance.sample(VOWELS, 5) + chance.sample(consonants, 21))
    table = str.maketrans(plain + plain.upper(), swapped + swapped.upper())

    def disguise(tokens: Tokens) -> Tokens:
        return [token.translate(table) if is_word(token) else token for token in tokens]

    # A writer's profile may hold their English too.
    history = [*other[: chance.choice((0, 0, 10))], *map(disguise, base.history)]
    return Situation(history, list(map(disguise, base.documents)))


def _word_list_model(writer: list[Tokens], other: list[Tokens], chance: random.Random) -> Situation:
    kind = chance.choice((_new_writer, _returning_writer))
    return kind(writer, other, chance)._replace(order=chance.choice((1, 1, 2)))


def _small_model(writer: list[Tokens], _: list[Tokens], chance: random.Random) -> Situation:
    """A model built from a user's own few files, whose phrases come back."""
    at = chance.randrange(1, len(writer))
    sources = writer[max(0, at - chance.choice((1, 4, 30))) : at]
    notes = [_opening(writer[at], 600), *(_opening(source, 60) for source in sources[:4])]
    return Situation([], notes, corpus=[token for source in sources for token in source])
