"""Tells which of the added languages, or English, the writer is using at the cursor."""

import re
import time
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, pairwise
from math import log

import numpy as np
from msgspec.structs import replace

from foreword import paths
from foreword.errors import ForewordError, Notify
from foreword.model.folder import store_name
from foreword.model.store import Model
from foreword.profile.profile import Profile
from foreword.suggest.completer import Completer
from foreword.suggest.lexicon import prefix_range
from foreword.text.context import Context, Place
from foreword.text.tokens import START, fold, is_word, key

Tokens = tuple[str, ...]

TOKENS_READ = 12
RARE = 2e-6
"""Added to each frequency: a name that one list happens to hold says nothing of the language."""
# Evidence is in nats. A common word gives about five.
TO_SWITCH_PARAGRAPH, TO_SWITCH_SENTENCE, TO_BE_FOREIGN = 3, 9, 3
TOKENS_TO_IGNORE_PREFIX = 3
KEPT_TOKENS, KEPT_SENTENCES = 8000, 1000
SECONDS_BETWEEN_LOOKS = 1

_CODE = re.compile("(?!en)[a-z]{2}|fil")


class Languages:
    """Languages are numbered as in `models`, where English is first."""

    def __init__(self, english: Completer, profile: Profile, notify: Notify) -> None:
        self._english, self._profile, self._notify = english, profile, notify
        self._stores: dict[str, str | None] = {}
        self._next_look = 0.0
        self._use([])
        self.refresh()

    def _use(self, added: list[Model]) -> None:
        self.models = [self._english.model, *added]
        self._completers = {0: self._english}
        self._place: Place | None = None
        self._places: dict[int, Place] = {}
        self._of_token = lru_cache(KEPT_TOKENS)(self._token_evidence)
        self._of_sentence = lru_cache(KEPT_SENTENCES)(self._sum)
        # Cached, because `WindowReader` skips its work only if it gets the same tuple object.
        self._only_distant = lru_cache(2 * len(self.models))(self._only)

    def refresh(self) -> None:
        """Takes up languages that have been added or removed."""
        if time.monotonic() < self._next_look:
            return
        self._next_look = time.monotonic() + SECONDS_BETWEEN_LOOKS
        folders = (each for each in paths.models_folder().glob("*") if _CODE.fullmatch(each.name))
        stores = {folder.name: store_name(folder) for folder in sorted(folders)}
        if stores != self._stores:
            self._stores = stores
            self._use(list(self._opened(name for name, store in stores.items() if store)))

    def drop(self, completer: Completer) -> None:
        """Goes on without a language whose model has proved to be damaged."""
        self._use([model for model in self.models[1:] if model is not completer.model])

    def choose(self, context: Context) -> tuple[Completer, Place]:
        """The language's completer, and the place without the sentences of other languages."""
        if len(self.models) == 1:
            return self._english, context.place
        place = context.place
        if place is not self._place:
            self._place, self._places = place, {}
            self._evidence, self._tokens_typed = self._evidence_at(place)
        evidence = self._evidence
        if context.prefix and self._tokens_typed < TOKENS_TO_IGNORE_PREFIX:
            evidence = evidence + self._of_prefix(fold(context.prefix))
        language = int(evidence.argmax())
        if language not in self._completers:
            self._completers[language] = Completer(self.models[language], self._profile)
        if language not in self._places:
            last = _last_start(place.recent)
            self._places[language] = replace(
                place,
                recent=self._only(language, place.recent[:last]) + place.recent[last:],
                earlier=self._only_distant(language, place.earlier),
                later=self._only_distant(language, place.later),
            )
        return self._completers[language], self._places[language]

    def _opened(self, names: Iterable[str]) -> Iterator[Model]:
        for name in names:
            try:
                yield Model.open(paths.models_folder() / name)
            except ForewordError as error:
                self._notify(str(error))

    def _evidence_at(self, place: Place) -> tuple[np.ndarray, int]:
        last = _last_start(place.recent)
        sentence = place.recent[last + 1 :]
        above = (place.earlier[-TOKENS_READ:] + place.recent[:last])[-TOKENS_READ:]
        evidence = self._sum(sentence[-TOKENS_READ:])
        opens_line = len(place.lead.split()) <= len(sentence) + 1
        language_above = self._sum(above or place.later[:TOKENS_READ]).argmax()
        evidence[language_above] += TO_SWITCH_PARAGRAPH if opens_line else TO_SWITCH_SENTENCE
        return evidence, len(sentence)

    def _only(self, language: int, tokens: Tokens) -> Tokens:
        """Drops other languages' sentences: among many of them, a model stops offering words."""
        starts = (at for at, token in enumerate(tokens) if token == START)
        sentences = (tokens[start:end] for start, end in pairwise((0, *starts, len(tokens))))
        return tuple(chain.from_iterable(s for s in sentences if self._may_be(language, s)))

    def _may_be(self, language: int, sentence: Tokens) -> bool:
        evidence = self._of_sentence(sentence).tolist()
        return bool(evidence[language] + TO_BE_FOREIGN > max(evidence))

    def _sum(self, tokens: Tokens) -> np.ndarray:
        """Log-likelihoods, one for each language."""
        rows = [[0.0] * len(self.models), *map(self._of_token, filter(is_word, tokens))]
        return np.array(list(map(sum, zip(*rows, strict=True))))

    def _token_evidence(self, token: str) -> list[float]:
        words = [model.id_of(key(token)) for model in self.models]
        return self._logs([slice(0) if word is None else slice(word, word + 1) for word in words])

    def _of_prefix(self, folded: str) -> list[float]:
        return self._logs([slice(*prefix_range(model.folds, folded)) for model in self.models])

    def _logs(self, words: Sequence[slice]) -> list[float]:
        return [
            log(float(model.counts[span].sum()) / model.size + RARE)
            for model, span in zip(self.models, words, strict=True)
        ]


def _last_start(tokens: Tokens) -> int:
    return len(tokens) - 1 - tokens[::-1].index(START) if START in tokens else 0
