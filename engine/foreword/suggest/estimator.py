"""What may come at a place, before any letter is typed. It is worked out once for each word."""

from msgspec import Struct

from foreword.arrays import Floats
from foreword.model.store import Model
from foreword.profile.profile import Profile
from foreword.settings import Settings
from foreword.suggest.blend import blend, pool
from foreword.suggest.distribution import Survey
from foreword.suggest.lexicon import Lexicon
from foreword.suggest.mlp import fitted_gate
from foreword.suggest.shortlist import shortlist, word_features
from foreword.suggest.sources.document import consult_document
from foreword.suggest.sources.model import ModelSource
from foreword.suggest.sources.profile import ProfileSource
from foreword.suggest.sources.related import NOTHING, RelatedSource
from foreword.suggest.spelling.style import Style, style_at
from foreword.suggest.window import WindowReader
from foreword.text.context import Place


class Forecast(Struct, frozen=True, eq=False):
    place: Place
    style: Style
    survey: Survey
    scores: Floats
    """By lexicon id, in proportion to the probabilities."""
    total: float


class Forecaster:
    """Asks the sources and blends their answers."""

    def __init__(self, model: Model, profile: Profile) -> None:
        self.lexicon = Lexicon(model)
        self._windows = WindowReader(self.lexicon)
        self._model = ModelSource(self.lexicon)
        self.profile_source = ProfileSource(self.lexicon, profile)
        self._related = RelatedSource(model)

    def survey(self, place: Place, settings: Settings) -> Survey:
        self.profile_source.update_lexicon()
        window = self._windows.read(place)
        general, baseline, orders = self._model.consult(window, settings)
        personal, favoured = self.profile_source.consult(
            window, baseline, settings.personal.priority
        )
        foreign = self._model.is_foreign(window)
        related = NOTHING if foreign else self._related.consult(window, baseline)
        evidence = pool([general, personal, consult_document(window, baseline), related])
        return Survey(window, baseline, evidence, orders, favoured, foreign)

    def forecast(self, place: Place, settings: Settings) -> Forecast:
        survey = self.survey(place, settings)
        scores, total = blend(survey.baseline, survey.evidence)
        if survey.foreign:
            # Else the model's words would lead wherever the writer's own do not match.
            scores[scores <= survey.baseline.probabilities] = 0
        words, probabilities = shortlist(self.lexicon, scores)
        features = word_features(self.lexicon, words, probabilities, survey)
        factors = fitted_gate("shortlist").weights(features)[:, 0]
        scores[words] *= factors
        survey.baseline.probabilities[words] *= factors  # The model keeps its part of each score.
        return Forecast(place, style_at(place), survey, scores, total)
