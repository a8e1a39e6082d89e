"""One flow from a request to suggestions: estimate, match, rank, filter, spell."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from foreword.arrays import Floats, Ids, total_of
from foreword.model.store import Model
from foreword.profile.profile import Profile
from foreword.suggest.candidates import Candidates, all_candidates, matching_candidates
from foreword.suggest.distribution import Distribution
from foreword.suggest.estimator import Estimator
from foreword.suggest.lexicon import Lexicon
from foreword.suggest.ranking import by_usefulness, penalised, ranked, sampled
from foreword.suggest.request import Request
from foreword.suggest.spelling.casing import Speller
from foreword.suggest.spelling.typo_guard import TypoGuard
from foreword.suggest.spelling.typo_search import TypoSearch
from foreword.suggest.tact.filter import Tact, TactFilter
from foreword.suggest.window import Window
from foreword.text.tokens import fold

FEW_MATCHES = 5
KNOWN_COMPOUND = 0.8
"""The chance that a compound is one already known, if any begins with what was typed."""


class Suggestion(NamedTuple):
    word: str
    """What replaces the typed part of the word."""
    probability: float
    """Among the words that match what was typed."""
    source: str
    """Where most of that comes from: "profile", "document", "1-gram" to "5-gram", or "neural"."""

    @property
    def percentage(self) -> str:
        return f"{self.probability:.1%}" if self.probability >= 0.001 else "<0.1%"


class Suggester:
    """Serves one model and one profile."""

    def __init__(self, model: Model, profile: Profile) -> None:
        self.lexicon = Lexicon(model)
        self.estimator = Estimator(self.lexicon, profile)
        self._profile = profile
        self._typo_search = TypoSearch(self.lexicon)
        self._typo_guard = TypoGuard(self.lexicon, profile, self._typo_search)
        self._tact = Tact(self.lexicon, profile)

    def complete(self, request: Request, limit: int) -> list[Suggestion]:
        """The list, with the most helpful word first."""
        found = self._compounds(request) if "-" in request.prefix else self._words(request)
        return list(islice((item for item in found if item.word != request.prefix), limit))

    def likeliest(self, request: Request) -> Suggestion | None:
        """The word that the prefix most likely begins. After supposed text, it may be a mark."""
        distribution = self.estimator.estimate(request)
        found = self._match(request, distribution, typos=False, marks=bool(request.supposed))
        merit = penalised(distribution, found.ids, found.scores, request.settings)
        return next(self._spelled(request, distribution, found, merit, ghost_text=True), None)

    def _compounds(self, request: Request) -> Iterator[Suggestion]:
        """Known compounds, then new ones made of any word after the hyphen."""
        head, _, tail = request.prefix.rpartition("-")
        known = set()
        for item in self._words(request):
            known.add(item.word.lower())
            yield item._replace(probability=KNOWN_COMPOUND * item.probability)
        share = 1 - KNOWN_COMPOUND if known else 1
        for item in self._words(request.after(f"{head}-", tail)):
            word = f"{head}-{item.word}"
            if word.lower() not in known and item.word[0].isalpha():
                yield item._replace(word=word, probability=share * item.probability)

    def _words(self, request: Request) -> Iterator[Suggestion]:
        settings, distribution = request.settings, self.estimator.estimate(request)
        found = self._match(request, distribution, settings.typos, settings.punctuation)
        merit = by_usefulness(self.lexicon, found, len(request.prefix))
        merit = penalised(distribution, found.ids, merit, settings)
        if settings.sampling.enabled:
            seed = settings.sampling.seed, request.place.start, len(request.prefix)
            merit = sampled(self.lexicon, found.ids, merit, seed)
        return self._spelled(request, distribution, found, merit, ghost_text=False)

    def _match(
        self, request: Request, distribution: Distribution, typos: bool, marks: bool
    ) -> Candidates:
        if not request.prefix:
            return all_candidates(distribution, marks)
        ids = self._starting_with(request.prefix, distribution)
        return matching_candidates(request, distribution, ids, self._typo_search if typos else None)

    def _starting_with(self, prefix: str, distribution: Distribution) -> Ids:
        """A short list is filtered now, or a held-back typo would stop the search for its fix."""
        ids, scores = self.lexicon.starting_with(fold(prefix)), distribution.scores
        # Words without a score are left over from other texts. The first few mostly have one.
        if np.count_nonzero(scores.take(ids[: 4 * FEW_MATCHES])) > FEW_MATCHES:
            return ids
        scored = ids.compress(scores.take(ids) > 0)
        if len(scored) > FEW_MATCHES:
            return scored
        permitted = [word for word in scored.tolist() if self._permits(word, distribution.window)]
        return np.array(permitted, np.intp)

    def _spelled(
        self,
        request: Request,
        distribution: Distribution,
        candidates: Candidates,
        merit: Floats,
        ghost_text: bool,
    ) -> Iterator[Suggestion]:
        """Ranks, filters and spells only as many candidates as are read."""
        ids, scores, _ = candidates
        window = distribution.window
        # Where ghost text runs on, a number or a line break may come instead of any candidate.
        total = 1 if ghost_text and request.supposed else total_of(scores)
        speller = Speller(distribution, self._profile, request.prefix)
        tact = TactFilter(self._tact, request, window, candidates, ghost_text)
        merit = tact.without_descriptions(merit)
        for places, favoured in ranked(candidates, merit, distribution.favoured):
            words = places if ids is None else ids.take(places)
            for word, score in zip(words.tolist(), scores.take(places).tolist(), strict=True):
                if tact.permits(word) and self._permits(word, window):
                    source = "profile" if favoured else distribution.label(word)
                    yield Suggestion(speller.spell(word), score / total, source)

    def _permits(self, word: int, window: Window) -> bool:
        forgotten = self._profile.is_forgotten(self.lexicon.words[word])
        return not (forgotten or self._typo_guard.holds_back(word, window))
