"""Chooses the model's words, and which of them may be offered."""

import gzip
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path

import msgspec

from foreword.model.writing.counts import NgramCounts
from foreword.text.tokens import is_word, key
from recipes.english import packages
from recipes.english.frequencies import Frequencies


def _word_list(name: str) -> list[str]:
    lines = Path(__file__).with_name(name).read_text("utf-8").splitlines()
    return [word for line in lines if not line.startswith("#") for word in line.split()]


TERMS, COMMON_TERMS = _word_list("terms.txt"), _word_list("common-terms.txt")
NEWER_WORDS = [*_word_list("newer-words.txt"), *TERMS]
# What is left of a contraction that a source split at its apostrophe: "didn", "ve".
FRAGMENTS = {word[:-2] for word in NEWER_WORDS if word.endswith("n't")} | {"ll", "ve"}
FRAGMENTS -= {"can", "don", "haven", "won"}
# The dictionaries have these plurals, but they nearly always lack an apostrophe.
SLIPS = "hes hows shes whats wheres"
FILLERS = "ah ahh eh er erm hm hmm huh mhm mm mmm uh uh-huh uhm um umm um-hum"
LETTERS = "bcdefghjklmnopqrstuvwxyz"
NEVER_OFFERED = frozenset(
    [
        *FILLERS.split(),
        *SLIPS.split(),
        *FRAGMENTS,
        *LETTERS,
        *(f"{letter}." for letter in LETTERS + "ai"),
    ]
)

# Uses in the texts and in PocketSphinx's model together.
LEAST_USES = {"name": 8, "rare word": 8, "compound": 4, "possessive": 12, "other": 100}
# For a word that no dictionary has. Only texts that show capitals count.
LEAST_NEW_WORD_USES = 6
# Places in wordfreq's list, which only picks words: none of its figures go into the model.
CURRENT_RANK, KNOWN_RANK, SPECIALIST_RANK = 45_000, 70_000, 130_000
# A rarer word is worth its place only if it saves many keys. Short ones mostly get in the way.
LEAST_LETTERS = {"current": 6, "known": 7, "specialist": 9}


class Dictionaries:
    def __init__(self, folder: Path, frequencies: Frequencies) -> None:
        self.usual = _spellings(folder, [packages.AMERICAN, packages.BRITISH])
        """The ways to write each key."""
        self.large = _spellings(folder, [packages.AMERICAN_LARGE, packages.BRITISH_LARGE])
        self.huge = _spellings(folder, [packages.AMERICAN_HUGE, packages.BRITISH_HUGE])
        slips = packages.CODESPELL.fetch(folder) / "codespell_lib/data/dictionary.txt"
        misspelt = {line.partition("->")[0] for line in slips.read_text("utf-8").splitlines()}
        misspelt |= {key(word).replace("'", "") for word in NEWER_WORDS}
        self.misspelt = misspelt - self.usual.keys()
        bands = packages.WORDFREQ.fetch(folder) / "wordfreq/data/large_en.msgpack.gz"
        _, *by_frequency = msgspec.msgpack.decode(gzip.decompress(bands.read_bytes()))
        ranked = [word for band in by_frequency for word in band]
        self.current, self.known = set(ranked[:CURRENT_RANK]), set(ranked[:KNOWN_RANK])
        self.specialist = set(ranked[:SPECIALIST_RANK])
        self.names = {word: name for word in self.current if (name := frequencies.name(word))}
        """Current words that people write with a capital."""


def _spellings(folder: Path, lists: Iterable[packages.Package]) -> dict[str, set[str]]:
    spellings: dict[str, set[str]] = {}
    for package in lists:
        for path in package.fetch(folder).glob("usr/share/dict/*-english*"):
            for word in path.read_text("utf-8").split():
                spellings.setdefault(key(word), set()).add(word)
    return spellings


def choose_words(
    sources: Iterable[NgramCounts], cased_uses: Mapping[str, float], dictionaries: Dictionaries
) -> tuple[set[str], set[str]]:
    """The tokens to offer, and those that only serve as context."""
    uses = Counter[str]()
    for counts in sources:
        uses.update(dict(zip(counts.lexicon.words, counts.unigrams.tolist(), strict=True)))
    words = {
        word
        for word in {*uses, *dictionaries.specialist} - dictionaries.misspelt - NEVER_OFFERED
        if is_word(word) and _is_good(word, uses[word], cased_uses.get(word, 0), dictionaries)
    }
    # "to-night" and "life-time" are slips, or very old.
    words -= {word for word in words if uses[word.replace("-", "")] > 20 * uses[word]}
    words.update(map(key, NEWER_WORDS))
    words.update(
        word
        for word, some in uses.items()
        if word.endswith("'s") and word[:-2] in words and some >= LEAST_USES["possessive"]
    )
    others = {word for word, some in uses.items() if some >= LEAST_USES["other"]} - words
    signs = {token for token in others if not is_word(token)}
    return words | signs, others - signs


def _is_good(word: str, uses: float, cased_uses: float, dictionaries: Dictionaries) -> bool:
    if word.endswith("'s"):
        return False
    if "-" in word:
        parts = word.split("-")
        spelt = all(part in dictionaries.usual for part in parts)
        stutter = len(parts[0]) == 1 and parts[1].startswith(parts[0])
        return spelt and not stutter and uses >= LEAST_USES["compound"]
    if word in dictionaries.huge.get(word, ()) and _is_long_and_in_use(word, dictionaries):
        return True
    if word in dictionaries.usual.get(word, ()):
        return uses >= 1 or word in dictionaries.current
    if word in dictionaries.usual:
        return uses >= LEAST_USES["name"] or word in dictionaries.current
    if word in dictionaries.large:
        common = uses >= LEAST_USES["rare word"] and word in dictionaries.known
        return len(word) > 2 and (common or (word in dictionaries.current and len(word) > 4))
    listed = word in dictionaries.huge or word in dictionaries.names
    if listed and word in dictionaries.current and len(word) >= LEAST_LETTERS["current"]:
        return True
    known = word.rstrip(".") in dictionaries.known and len(word) > 2
    return known and cased_uses >= LEAST_NEW_WORD_USES


def _is_long_and_in_use(word: str, dictionaries: Dictionaries) -> bool:
    if word in dictionaries.known:
        return len(word) >= LEAST_LETTERS["known"]
    return word in dictionaries.specialist and len(word) >= LEAST_LETTERS["specialist"]
