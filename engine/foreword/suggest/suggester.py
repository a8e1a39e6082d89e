"""One flow from a request to suggestions: estimate, match, rank, filter, spell."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from foreword.arrays import Floats, Ids, total_of
from foreword.model.store import Model
from foreword.profile.profile import Profile
from foreword.suggest.candidates import Candidates, all_candidates, matching_candidates, word_scores
from foreword.suggest.derived import derivation_for
from foreword.suggest.derived.derivation import Fits
from foreword.suggest.distribution import Distribution
from foreword.suggest.estimator import Estimator
from foreword.suggest.lexicon import Lexicon
from foreword.suggest.ranking import by_usefulness, penalised, ranked, sampled
from foreword.suggest.request import Request
from foreword.suggest.spelling.casing import Speller, has_inner_capital
from foreword.suggest.spelling.typo_guard import TypoGuard
from foreword.suggest.spelling.typo_search import TypoSearch
from foreword.suggest.tact.filter import Tact, TactFilter
from foreword.suggest.window import Window
from foreword.text.tokens import fold

FEW_MATCHES = 5
KNOWN_FORM = 0.8
"""The chance that a compound or the like is one already known, if any begins as typed."""


class Suggestion(NamedTuple):
    word: str
    """What replaces the typed part of the word."""
    probability: float
    """Among the words that match what was typed."""
    source: str
    """Where most of that comes from: "profile", "document", "1-gram" to "5-gram", or "neural".

    Or the kind of item: "words", "project", "shortcut" or "phrase".
    """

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
        return list(islice(_distinct(self._all_words(request), request.prefix), limit))

    def likeliest(self, request: Request) -> Suggestion | None:
        """The word that the prefix most likely begins. After supposed text, it may be a mark."""
        distribution = self.estimator.estimate(request)
        found = self._match(request, distribution, typos=False, marks=bool(request.supposed))
        merit = penalised(distribution, found.ids, found.scores, request.settings)
        return next(self._spelled(request, distribution, found, merit, ghost_text=True), None)

    def _all_words(self, request: Request) -> Iterator[Suggestion]:
        """Known words, then those that can be made from one: "fine-grained", "plumber's"."""
        derivation = derivation_for(request, self.lexicon)
        if derivation is None:
            yield from self._words(request)
            return
        # A typed hyphen or apostrophe is seldom a typo, if a word can be made with it.
        made = self._words(derivation.request, derivation.fits)
        first = list(islice(made, 1))
        share = derivation.share
        for item in self._words(request, typos=not first):
            share = derivation.share * (1 - KNOWN_FORM)
            yield item._replace(probability=KNOWN_FORM * item.probability) if first else item
        for item in chain(first, made):
            yield Suggestion(derivation.spell(item.word), share * item.probability, item.source)

    def _words(
        self, request: Request, fits: Fits | None = None, typos: bool = True
    ) -> Iterator[Suggestion]:
        settings, distribution = request.settings, self.estimator.estimate(request)
        found = self._match(request, distribution, typos and settings.typos, settings.punctuation)
        if fits:
            ids = np.arange(len(found.scores)) if found.ids is None else found.ids
            found = found._replace(scores=found.scores * fits(ids))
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
        scores = word_scores(distribution)
        ids = self._starting_with(request.prefix, scores, distribution.window)
        typo_search = self._typo_search if typos else None
        found = matching_candidates(request, distribution, ids, scores.take(ids), typo_search)
        if found.ids is not None and has_inner_capital(request.prefix):
            speller = Speller(distribution, self._profile, request.prefix)
            speller.prefer_agreeing(found.ids, found.scores)
        return found

    def _starting_with(self, prefix: str, scores: Floats, window: Window) -> Ids:
        """Drops held-back words if few match: a learned typo would pass for a correct prefix."""
        ids = self.lexicon.starting_with(fold(prefix))
        # Words without a score are left over from other texts. The first few mostly have one.
        if np.count_nonzero(scores.take(ids[: 4 * FEW_MATCHES])) > FEW_MATCHES:
            return ids
        scored = ids.compress(scores.take(ids) > 0)
        if len(scored) > FEW_MATCHES:
            return scored
        permitted = [word for word in scored.tolist() if self._permits(word, window)]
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


def _distinct(suggestions: Iterator[Suggestion], typed: str) -> Iterator[Suggestion]:
    """Two words can be spelled alike, as in capitals that drop their accents."""
    seen = set()
    for suggestion in suggestions:
        if suggestion.word != typed and (spelling := suggestion.word.lower()) not in seen:
            seen.add(spelling)
            yield suggestion
