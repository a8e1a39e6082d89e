"""Writes a word in the form that the writer, the word and the place call for."""

import re
from collections.abc import Mapping

import numpy as np

from foreword.arrays import Floats, Ids
from foreword.profile.profile import Profile
from foreword.suggest.distribution import Distribution
from foreword.suggest.lexicon import Lexicon
from foreword.suggest.spelling.capitals import capitalised, has_turkish_letters, in_capitals
from foreword.suggest.window import Window
from foreword.text.tokens import key, spelling_of
from foreword.text.tokens.casing import MINOR_WORDS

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
STRAY_INNER_CAPITAL = 0.002
MOST_SPELLED = 50

BROAD_VOCABULARY = 20_000
"""A model with fewer words lacks many that are not names."""
NEAR_TOKENS = 12
_COMMON_ENDING = re.compile(r"(?:[^aeiou]s|ing|ed|ly|ness|tion|ment|able)$")
_NAME_PART = re.compile(r"(?:^Ma?c|['-])$")


def capital_likelihoods(lexicon: Lexicon, window: Window, prefix: str, ids: Ids) -> Floats:
    """In mid-sentence, the case of the first letter tells names from other words."""
    shares = lexicon.capital_shares.take(ids)
    if not prefix[0].isupper():
        shares *= STRAY_SMALL_LETTER - 1
        shares += 1
        return shares
    if not window.style.capital_marks_name:
        return np.ones_like(shares)
    if names := window.capitalised(prefix[0]):
        is_name_nearby = np.zeros(len(lexicon), np.bool_)
        is_name_nearby.put(names, True)
        shares.put(is_name_nearby.take(ids).nonzero()[0], 1)
    shares += STRAY_CAPITAL
    return shares


def has_inner_capital(prefix: str) -> bool:
    return not prefix.isupper() and prefix[1:] != prefix[1:].lower()


class Speller:
    """Spells words at one place, after some typed letters."""

    def __init__(self, distribution: Distribution, profile: Profile, prefix: str) -> None:
        self._distribution, self._profile, self._prefix = distribution, profile, prefix
        self._lexicon, self._window = distribution.lexicon, distribution.window
        self._typed_small = prefix.islower() and not self._window.style.raises_typed
        self._typed_capital = prefix.istitle() and not self._window.style.shouting

    def prefer_agreeing(self, ids: Ids, scores: Floats) -> None:
        """Lowers the scores of words that lack the typed capitals, as "Python" does for "PyT"."""
        likeliest = (-scores).argsort()[:MOST_SPELLED].tolist()
        agreeing = [at for at in likeliest if self.spell(ids.item(at)).startswith(self._prefix)]
        scores *= STRAY_INNER_CAPITAL
        scores[agreeing] /= STRAY_INNER_CAPITAL

    def spell(self, word: int) -> str:
        prefix, form = self._prefix, self._lexicon.words[word]
        is_ordinary = self._lexicon.capital_shares.item(word) < HARDLY_EVER
        if not (is_ordinary and self._typed_small):
            form = self._chosen(word, is_ordinary, self._distribution.capital_share(word))
        if "'" not in form:
            return form
        typed = "’" if "’" in prefix else "'" if "'" in prefix else None
        return form.replace("'", typed or self._window.place.apostrophe or "'")

    def _chosen(self, word: int, is_ordinary: bool, capital_share: float | None) -> str:
        """Most words have no rival forms, and are spared the vote."""
        plain = self._lexicon.words[word]
        own, nearby = self._profile.forms(plain), self._window.form(word)
        if is_ordinary and self._typed_capital:
            raised = capitalised(plain, self._is_turkish(word))
            if {plain, raised, None}.issuperset((nearby, *own)) and raised.startswith(self._prefix):
                return raised
        if is_ordinary and {plain, None}.issuperset((nearby, *own)):
            return self._cased(word, {plain: 1}, capital_share)
        return self._cased(word, self._votes(word, own, nearby), capital_share)

    def _cased(self, word: int, votes: dict[str, float], capital_share: float | None) -> str:
        style, prefix = self._window.style, self._prefix
        usual, turkish = max(votes, key=votes.__getitem__), self._is_turkish(word)
        if prefix[:1].isupper():
            return _with_typed_capitals(votes, usual, prefix, style.shouting, turkish)
        if prefix:
            if usual[0].isupper() and votes[usual] < SURELY_CAPITAL * sum(votes.values()):
                usual = self._lexicon.words[word]
            return capitalised(usual, turkish) if style.raises_typed else usual
        if style.shouting:
            return in_capitals(usual, turkish)
        if capital_share is not None:
            return capitalised(usual, turkish) if capital_share > 0.5 else usual
        raised = style.capital or (style.title and usual not in MINOR_WORDS)
        return capitalised(usual, turkish) if raised else usual

    def _is_turkish(self, word: int) -> bool:
        lexicon, place = self._lexicon, self._window.place
        if lexicon.is_turkish or "İ" in self._prefix:
            return True
        return not lexicon.in_model(word) and has_turkish_letters(
            lexicon.words[word] + place.line_before + place.lead
        )

    def _is_name(self, word: int) -> bool:
        """For a word that the model lacks, and that was seen only where capitals say nothing."""
        lexicon, window = self._lexicon, self._window
        plain = lexicon.words[word]
        if len(lexicon.model.words) < BROAD_VOCABULARY or _COMMON_ENDING.search(plain):
            return False
        near = window.last(NEAR_TOKENS)
        if followers := self._profile.followers((plain,)):
            near = np.append(
                near, lexicon.ids_of_profile(self._profile)[followers[0][:NEAR_TOKENS]]
            )
        elif not (self._profile.uses(plain) or word in window.ids):
            return False
        # Other new words in small letters show that the text is not in the model's language.
        return not any(map(self._is_written_small, near[lexicon.is_new_word[near]].tolist()))

    def _is_written_small(self, word: int) -> bool:
        plain = self._lexicon.words[word]
        return self._window.form(word) == plain or plain in self._profile.forms(plain)

    def _votes(self, word: int, own: Mapping[str, int], nearby: str | None) -> dict[str, float]:
        lexicon, window = self._lexicon, self._window
        plain, previous = lexicon.words[word], window.ids.item(window.cursor - 1)
        votes, raised = {plain: 1e-3}, capitalised(plain, self._is_turkish(word))
        if lexicon.in_model(word):
            form, share = lexicon.model.form(word, previous if lexicon.in_model(previous) else None)
            votes[plain] += MODEL_VOTES * (1 - share)
            _vote(votes, form if form != plain else raised, MODEL_VOTES * share)
        elif spelled := self._distribution.form(word):
            _vote(votes, spelled, MODEL_VOTES)
        elif not (own or nearby):
            # Seen only where capitals say nothing, as in "Cheers, Oda": probably a name.
            _vote(votes, raised, MODEL_VOTES if self._is_name(word) else 2 * votes[plain])
        if nearby:
            _vote(votes, spelling_of(nearby), NEARBY_VOTES)
        if own:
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


def _with_typed_capitals(
    votes: dict[str, float], usual: str, prefix: str, shouting: bool, turkish: bool
) -> str:
    """The form that agrees with the capitals typed: "Mc" in "McKay", "PD" in "PDFs", "WAR"."""
    typed = spelling_of(prefix)
    agreeing = [form for form in votes if form.startswith(typed)]
    if prefix.isupper() and (shouting or (not agreeing and sum(map(str.isalpha, prefix)) > 1)):
        return in_capitals(usual, turkish)
    if agreeing:
        return max(agreeing, key=votes.__getitem__)
    form = capitalised(usual, turkish)
    if key(form).startswith(key(typed)):
        # The model may know "McKay" or "O'Neil" only in small letters.
        for at, letter in enumerate(typed):
            if letter.isupper() and _NAME_PART.search(typed[:at]):
                form = form[:at] + letter + form[at + 1 :]
    return form
