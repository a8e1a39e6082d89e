"""Writes a word in the form that the writer, the word and the place call for."""

from collections.abc import Mapping

import numpy as np

from foreword.arrays import Floats, Ids
from foreword.profile.profile import Profile
from foreword.suggest.forecast import Forecast
from foreword.suggest.lexicon import Lexicon
from foreword.text.casing import MINOR_WORDS
from foreword.text.tokens import key, spelling_of

# Votes for a word's form. The model's is shared out; a use in the profile is one vote.
MODEL_VOTES = 1.5
NEARBY_VOTES = 2.0
MOST_PROFILE_VOTES = 4.0
PAIR_VOTES, MOST_PAIR_VOTES = 3.0, 5.0
HARDLY_EVER = 0.05
SURELY_CAPITAL = 0.85
"""The share of votes from which a small letter that was typed becomes a capital."""

STRAY_CAPITAL = 0.03
STRAY_SMALL_LETTER = 0.2


def capital_likelihoods(lexicon: Lexicon, forecast: Forecast, prefix: str, ids: Ids) -> Floats:
    """In mid-sentence, the case of the first letter tells names from other words."""
    shares = lexicon.capital_shares.take(ids)
    if not prefix[0].isupper():
        shares *= STRAY_SMALL_LETTER - 1
        shares += 1
        return shares
    if not forecast.style.capital_marks_name:
        return np.ones_like(shares)
    is_name_nearby = np.zeros(len(lexicon), np.bool_)
    is_name_nearby[forecast.survey.window.capitalised(prefix[0])] = True
    shares[is_name_nearby.take(ids)] = 1
    return shares + np.float32(STRAY_CAPITAL)


class Speller:
    """Spells words at one place, after some typed letters."""

    def __init__(self, lexicon: Lexicon, profile: Profile, forecast: Forecast, prefix: str) -> None:
        self._lexicon, self._profile, self._forecast = lexicon, profile, forecast
        self._prefix = prefix
        self._typed_small = prefix.islower() and not forecast.style.raises_typed

    def spell(self, word: int, capital_share: float | None = None) -> str:
        """`capital_share` is outside evidence that the word begins with a capital here."""
        prefix = self._prefix
        is_ordinary = self._lexicon.capital_shares.item(word) < HARDLY_EVER
        if is_ordinary and self._typed_small:
            form = self._lexicon.words[word]
        else:
            form = self._cased(self._votes(word, is_ordinary), capital_share)
        if "'" not in form:
            return form
        typed = "’" if "’" in prefix else "'" if "'" in prefix else None
        return form.replace("'", typed or self._forecast.place.apostrophe or "'")

    def _cased(self, votes: dict[str, float], capital_share: float | None) -> str:
        style, prefix = self._forecast.style, self._prefix
        usual = max(votes, key=votes.__getitem__)
        if prefix[:1].isupper():
            return _with_typed_capitals(votes, usual, prefix, style.shouting)
        if prefix:
            if usual[0].isupper() and votes[usual] < SURELY_CAPITAL * sum(votes.values()):
                usual = usual.lower()
            return _capitalised(usual) if style.raises_typed else usual
        if style.shouting:
            return usual.upper()
        if capital_share is not None:
            return _capitalised(usual) if capital_share > 0.5 else usual
        raised = style.capital or (style.title and usual not in MINOR_WORDS)
        return _capitalised(usual) if raised else usual

    def _votes(self, word: int, is_ordinary: bool) -> dict[str, float]:
        lexicon = self._lexicon
        plain = lexicon.words[word]
        own = self._profile.forms(plain)
        nearby = self._forecast.survey.window.form(word)
        votes = {plain: 1e-3}
        undisputed = len(own) == (plain in own) and nearby in (None, plain)
        if undisputed and is_ordinary:
            return votes
        previous = self._forecast.survey.window.last(1).item()
        if lexicon.in_model(word):
            form, share = lexicon.model.form(word, previous if lexicon.in_model(previous) else None)
            votes[plain] += MODEL_VOTES * (1 - share)
            _vote(votes, form if form != plain else _capitalised(plain), MODEL_VOTES * share)
        elif not (own or nearby):
            # Seen only where capitals say nothing, as in "Cheers, Oda": probably a name.
            _vote(votes, _capitalised(plain), 2 * votes[plain])
        if nearby:
            _vote(votes, spelling_of(nearby), NEARBY_VOTES)
        _add_uses(votes, own, 1, MOST_PROFILE_VOTES)
        if len(own) > 1:
            after_previous = self._profile.forms(plain, lexicon.words[previous])
            _add_uses(votes, after_previous, PAIR_VOTES, MOST_PAIR_VOTES)
        return votes


def _vote(votes: dict[str, float], form: str, number: float) -> None:
    votes[form] = votes.get(form, 0) + number


def _add_uses(votes: dict[str, float], uses: Mapping[str, int], each: float, most: float) -> None:
    scale = min(each, most / max(sum(uses.values()), 1))
    for form, count in uses.items():
        # A form without uses was seen only where case does not show: it still beats no evidence.
        _vote(votes, form, scale * count + 0.1)


def _with_typed_capitals(votes: dict[str, float], usual: str, prefix: str, shouting: bool) -> str:
    """The form that agrees with the capitals typed: "Mc" in "McKay", "PD" in "PDFs", "WAR"."""
    typed = spelling_of(prefix)
    agreeing = [form for form in votes if form.startswith(typed)]
    best = max(agreeing, key=votes.__getitem__, default=None)
    if prefix.isupper() and (shouting or (best is None and sum(map(str.isalpha, prefix)) > 1)):
        return usual.upper()
    if best is not None:
        return best
    form = _capitalised(usual)
    if key(form).startswith(key(typed)) and not typed[1:].islower() and len(typed) > 1:
        return (
            "".join(b.upper() if a.isupper() else b for a, b in zip(typed, form, strict=False))
            + form[len(typed) :]
        )
    return form


def _capitalised(form: str) -> str:
    """Leaves "iPhone" alone."""
    return form[0].title() + form[1:] if form.islower() else form
