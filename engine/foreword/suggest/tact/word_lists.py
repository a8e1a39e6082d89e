"""Reads the lists of profane and hurtful words, and picks those of a model's language."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from foreword.model.bundled import broken_install
from foreword.model.store import Model

FOLDER = Path(__file__).parents[2] / "data" / "tact"
ENGLISH = "en"
MARKER_SHARE = 0.01
"""A model is in a language if that language's marker words make up this share of its text."""
BROAD_VOCABULARY = 20_000

_PART = re.compile("[^-']+")


@cache
def read(name: str) -> dict[str, Any]:
    file = FOLDER / f"{name}.toml"
    try:
        return tomllib.loads(file.read_text(encoding="utf-8"))
    except (OSError, ValueError) as error:
        raise broken_install(file, error) from None


class Patterns:
    """Entries are `word`, `word+` (also with any of the endings), `start*` or `*anywhere*`."""

    def __init__(self, lists: Iterable[dict[str, Any]], kind: str) -> None:
        self._words: set[str] = set()
        self._starts: dict[str, tuple[str, ...]] = {}  # by first letter
        self._anywhere: list[str] = []
        for lists_of_language in lists:
            endings = ["", *lists_of_language.get("endings", "").split()]
            for entry in lists_of_language.get(kind, "").split():
                stem = entry.strip("*+")
                if entry.startswith("*"):
                    self._anywhere.append(stem)
                elif entry.endswith("*"):
                    self._starts[stem[0]] = (*self._starts.get(stem[0], ()), stem)
                elif entry.endswith("+"):
                    self._words.update([stem + ending for ending in endings])
                else:
                    self._words.add(stem)

    def __contains__(self, word: str) -> bool:
        return word in self._words

    def find(self, word: str, part: re.Match[str]) -> int | None:
        """Where an entry begins in that part of the word."""
        text = part[0]
        if text in self._words or word.startswith(self._starts.get(text[0], ()), part.start()):
            return part.start()
        for stem in self._anywhere:
            if stem in text:
                return part.start() + text.index(stem)
        return None


class BlockList:
    def __init__(self, blocked: Patterns, harmless: Patterns) -> None:
        self._blocked, self._harmless = blocked, harmless

    def find(self, word: str) -> int | None:
        """Where the listed part of a key begins. Hyphens and apostrophes divide the parts."""
        if word in self._harmless:
            return None
        for part in _PART.finditer(word):
            start = self._blocked.find(word, part)
            if start is not None and self._harmless.find(word, part) is None:
                return start
        return None


@cache
def block_lists(*languages: str) -> tuple[BlockList, BlockList]:
    """Profanity and hurtful words. English profanity turns up in every language's text."""
    own = [read(code) for code in languages if (FOLDER / f"{code}.toml").is_file()]
    with_english = own if ENGLISH in languages else [*own, read(ENGLISH)]
    false_friends = [read("languages")[code] for code in languages]
    harmless = Patterns([*with_english, *false_friends], "harmless")
    return (
        BlockList(Patterns(with_english, "profane"), harmless),
        BlockList(Patterns(own, "hurtful"), harmless),
    )


def languages_of(model: Model) -> list[str]:
    """Told by its words, since a model may have any name, and may mix languages."""
    least = MARKER_SHARE * model.size
    found = []
    for code, language in read("languages").items():
        markers = map(model.id_of, language["markers"].split())
        if sum(model.counts.item(word) for word in markers if word is not None) >= least:
            found.append(code)
    # Any broad sample of English has its markers. A small model or a bare word list may not.
    is_broad_sample = len(model.words) >= BROAD_VOCABULARY and model.counts.max() >= least
    return found if found or is_broad_sample else [ENGLISH]
