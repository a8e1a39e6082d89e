"""How common each word is in informal writing, from the table that spaCy publishes."""

import gzip
from collections import defaultdict
from math import exp
from pathlib import Path

import msgspec

from foreword.text.tokens import key
from recipes.english import packages

TABLE = "spacy_lookups_data/data/en_lexeme_prob.json.gz"
# Shorter entries include the halves of contractions: "ca", "gon".
LEAST_LETTERS = 4
NAME_SHARE = 0.6


class Frequencies:
    def __init__(self, folder: Path) -> None:
        table = gzip.decompress((packages.SPACY_LOOKUPS.fetch(folder) / TABLE).read_bytes())
        self._forms: dict[str, dict[str, float]] = defaultdict(dict)
        for form, logarithm in msgspec.json.decode(table, type=dict[str, float]).items():
            if form.isalpha() and len(form) >= LEAST_LETTERS:
                self._forms[key(form)][form] = exp(logarithm)

    def probability(self, word: str) -> float:
        return sum(self._forms.get(word, {}).values())

    def name(self, word: str) -> str | None:
        """The word's usual form, if that has a capital."""
        forms = self._forms.get(word, {})
        least = NAME_SHARE * sum(forms.values())
        return next((form for form, some in forms.items() if form != word and some > least), None)
