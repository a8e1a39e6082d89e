"""Contractions, possessives, compounds and elisions."""

import pytest

from foreword.suggest.popup import OPENS_IN_A_WORD
from tests.suggest.writer import predictor_for, words


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Sorry, I cant", "can't"),
        ("It’s late, so we wont", "won’t"),
        ("I think im", "I'm"),
        ("I think ill", "I'll"),
        ("Lets", "Let's"),
        ("I hope theyre", "they're"),
    ],
)
def test_a_contraction_is_offered_without_its_apostrophe_typed(text, meant):
    assert meant in words(text)


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("We found the plumber'", "plumber's"),
        ("We found the heron’", "heron’s"),
        ("Ask Ysolde. It is Ysolde'", "Ysolde's"),
        ("It is the waitress'", "waitress's"),
        ("It is Agnes'", "Agnes's"),
        ("It is my ex-plumber'", "ex-plumber's"),
        ("WE FOUND THE PLUMBER'", "PLUMBER'S"),
        ("We didn'", "didn't"),
    ],
)
def test_a_noun_or_name_gets_its_possessive(text, first):
    assert words(text)[0] == first


@pytest.mark.parametrize("word", ["the", "went", "quickly", "didn", "plumbers", "zorblet"])
def test_other_words_get_none(word):
    assert f"{word}'s" not in words(f"So {word}'", limit=50)


def test_a_forgotten_word_gets_none():
    with predictor_for() as predictor:
        predictor.profile.forget("plumber")
        assert predictor.suggest("We found the plumber'") == []


def test_a_closing_quote_is_hardly_a_possessive():
    with predictor_for() as predictor:
        assert predictor.suggest("She called him 'the plumber'")[0].probability < OPENS_IN_A_WORD


def test_a_hyphen_offers_real_compounds():
    first, *others = words("It was a fine-", "It is fine-grained.")
    assert first == "fine-grained"
    assert "fine-tuned" in others
    assert set(others) <= {"fine-looking", "fine-tune", "fine-tuned", "fine-tuning"}
    assert "fine-it" not in words("It was fine-i", limit=50)
    assert "fine-that" not in words("It was fine-tha", limit=50)
    assert "fine-toothed" in words("It was a fine-tooth")


@pytest.mark.parametrize(
    ("typed", "text", "first"),
    [
        ("Cette orchidée est belle.", "Je regarde l'orch", "l'orchidée"),
        ("Cette orchidée est belle.", "Oui, vraiment. L’orch", "L’orchidée"),
        ("Je regarde l'orchidée.", "Une orchidé", "orchidée"),
        ("Je regarde l'orchidée.", "Un parfum d'orch", "d'orchidée"),
        ("Ecco un albergo.", "Vengo dall'alberg", "dall'albergo"),
        ("Voici Aurélienne.", "Le livre d'Auré", "d'Aurélienne"),
    ],
)
def test_a_word_is_the_same_with_and_without_an_elided_one(typed, text, first):
    assert words(text, typed, typed, typed)[0] == first
