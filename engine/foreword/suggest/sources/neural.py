"""The installed neural model as a source."""

from math import log, log1p

import numpy as np

from foreword.arrays import Floats
from foreword.errors import ForewordError, Notify
from foreword.model.store import Model
from foreword.neural.installed import read_record
from foreword.neural.network import Network
from foreword.neural.prompt import prompt_before
from foreword.neural.words import IrregularForms
from foreword.suggest.distribution import Component, Distribution, SourceOutput
from foreword.suggest.lexicon import Lexicon
from foreword.suggest.request import Request
from foreword.suggest.tact.word_lists import ENGLISH, languages_of
from foreword.text.context import Context, Place
from foreword.text.document import Document
from foreword.text.tokens import fold, is_word, tokenize

BUDGET_FOR_EXTRAS = 0.6
"""The share of the budget after which only the first step of the first word is waited for."""
FLOOR = 1e-6
MULTILINGUAL_TOKENS = 100_000


class NeuralSource:
    def __init__(self, lexicon: Lexicon, notify: Notify) -> None:
        self._lexicon = lexicon
        self.network = Network(lexicon.words, _irregular_forms(lexicon.model), notify)
        self._prompt: tuple[Place, str] | None = None

    def anticipate(self, document: Document, context: Context) -> None:
        if decoder := self.network.decoder(deadline=0):
            decoder.anticipate(self._text(document, context.place), fold(context.prefix))

    def predict(self, request: Request, prior: Distribution) -> SourceOutput | None:
        decoder = self.network.decoder(request.deadline)
        if decoder is None or prior.is_foreign or not request.deadline:
            return None
        text = self._text(request.document, request.place) + request.supposed
        budget = request.settings.neural.budget_ms / 1000
        sooner = request.deadline - (1 - BUDGET_FOR_EXTRAS) * budget
        words = decoder.first_step(
            text, prior.scores, sooner if request.supposed else request.deadline
        )
        if words is None:
            return None
        features = _features(words.by_word(), prior.scores, len(text))
        if typed := fold(request.prefix):
            words = decoder.search(text, words, typed, self._lexicon.starting_with(typed), sooner)
        spelled = {form: chance for form, chance in words.spelled.items() if _is_one_word(form)}
        new = self._lexicon.ids_of(list(spelled))
        scores = np.pad(words.by_word(), (0, len(self._lexicon) - len(words.by_spelling) // 3))
        np.add.at(scores, new, list(spelled.values()))
        return SourceOutput(
            features,
            [Component(["neural.words"], None, scores[np.newaxis], [1])],
            label=lambda _: "neural",
            capital_share=words.capital_share,
            forms=dict(zip(new.tolist(), spelled, strict=True)),
        )

    def close(self) -> None:
        self.network.close()

    def _text(self, document: Document, place: Place) -> str:
        if self._prompt is None or self._prompt[0] is not place:
            self._prompt = place, prompt_before(document, place.start)
        return self._prompt[1]


def network_suits(model: Model) -> bool:
    """A network with few tokens has learned little but English, and would spoil other languages."""
    try:
        tokens = read_record().architecture.vocab_size
    except ForewordError:
        return True  # Loading it will name the fault.
    return tokens >= MULTILINGUAL_TOKENS or ENGLISH in languages_of(model)


def _features(words: Floats, prior: Floats, characters: int) -> dict[str, float]:
    """How sure the network is, and how far it and the other sources agree."""
    best, priors_best = words.argmax(), prior.argmax()
    return {
        "neural.context": log1p(characters),
        "neural.coverage": float(words.sum()),
        "neural.top": log(words.item(best) + FLOOR),
        "neural.top.by_prior": log(prior.item(best) + FLOOR),
        "neural.prior_top": log(prior.item(priors_best) + FLOOR),
        "neural.prior_top.by_network": log(words.item(priors_best) + FLOOR),
        "neural.agreement": log(float(words @ prior) + FLOOR),
    }


def _is_one_word(text: str) -> bool:
    return is_word(text) and tokenize(text)[1:] == [text]


def _irregular_forms(model: Model) -> IrregularForms:
    capitalised = np.flatnonzero(model.capital_shares > 0.5).tolist()
    forms = ((model.words[word], model.form(word, None)) for word in capitalised)
    return {word: form for word, form in forms if form[0] not in (word, word.capitalize())}
