"""The tokens around the cursor, as lexicon ids."""

from functools import cached_property
from itertools import compress
from typing import NamedTuple

import numpy as np

from foreword.arrays import Ids
from foreword.suggest.lexicon import Lexicon
from foreword.suggest.style import Style, style_at
from foreword.text.context import Place
from foreword.text.tokens.casing import shows_case

TOKENS_BEFORE = 4000
TOKENS_AFTER = 1000


class Forms(dict[int, str]):
    """How words were last written, in one stretch, where their case showed."""

    @cached_property
    def by_initial(self) -> dict[str, list[int]]:
        words: dict[str, list[int]] = {}
        for word, form in self.items():
            if not form.islower():
                words.setdefault(form[0], []).append(word)
        return words


class Window(NamedTuple):
    place: Place
    style: Style
    ids: Ids
    cursor: int
    """How many of the ids stand before the word."""
    forms: tuple[Forms, Forms, Forms]
    """In this passage, before it, and after it."""

    def last(self, count: int) -> Ids:
        return self.ids[max(0, self.cursor - count) : self.cursor]

    def form(self, word: int) -> str | None:
        recent, earlier, later = self.forms
        return recent.get(word) or earlier.get(word) or later.get(word)

    def capitalised(self, letter: str) -> list[int]:
        """The words that were last written with this capital."""
        return [word for forms in self.forms for word in forms.by_initial.get(letter, ())]


class _Stretch:
    """Remembers its last tokens: most of a window is the same from word to word."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._tokens: tuple[str, ...] | None = None

    def read(self, tokens: tuple[str, ...]) -> None:
        if tokens is not self._tokens:
            self._tokens = tokens
            self.ids = self._lexicon.ids_of(tokens)
            written = zip(self.ids.tolist(), tokens, strict=True)
            self.forms = Forms(compress(written, shows_case(tokens)))


class WindowReader:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._earlier, self._recent, self._later = (_Stretch(lexicon) for _ in range(3))

    def read(self, place: Place) -> Window:
        earlier, recent, later = self._earlier, self._recent, self._later
        earlier.read(place.earlier)
        recent.read(place.recent)
        later.read(place.later)
        ids = np.concatenate((earlier.ids, recent.ids, later.ids[:TOKENS_AFTER]))
        cursor = len(earlier.ids) + len(recent.ids)
        excess = max(0, cursor - TOKENS_BEFORE)
        forms = recent.forms, earlier.forms, later.forms
        return Window(place, style_at(place, self._lexicon), ids[excess:], cursor - excess, forms)
