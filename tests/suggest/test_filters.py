import pytest

from tests.suggest.writer import predictor_for, words


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("It is defniite", "definitely"),
        ("That is a beuatif", "beautiful"),
        ("We need more infromat", "information"),
        ("We need more informmat", "information"),
        ("We need more infrmat", "information"),
        ("We need more onformat", "information"),
        ("It was in teh", "the"),
        ("We really dont", "don't"),
        ("The Quorvane is here. The Qurov", "Quorvane"),
    ],
)
def test_one_slip_is_forgiven(text, meant):
    assert meant in words(text, limit=2)
    assert meant not in words(text, settings={"typos": False})


@pytest.mark.parametrize("text", ["We had a lon", "It was a gre", "I like this band"])
def test_a_plausible_prefix_is_taken_as_typed(text):
    assert all(word.lower().startswith(text.split()[-1]) for word in words(text))


def test_an_uncorrected_typo_waits_for_three_uses():
    typed = "That is a diffrent matter."
    assert "diffrent" not in words("That is a diff", typed, typed, limit=200)
    assert words("That is a diff", typed, typed, typed)[0] == "diffrent"


def test_a_typo_that_is_made_again_is_still_mended():
    assert words("That is a diffr", "That is a diffrent matter.")[0] == "different"


def test_the_typo_rule_covers_the_open_document():
    line = "That is a diffrent matter. "
    assert "diffrent" not in words(line * 2 + "That is a diff", limit=200)
    assert "diffrent" in words(line * 3 + "That is a diff")


def test_a_slip_of_the_writers_own_common_word_is_held_back():
    typed = ["Ask the zorblet."] * 12 + ["Ask the zorblte."]
    assert words("Ask the zorb", *typed) == ["zorblet"]


def test_a_word_becomes_a_typo_when_a_commoner_neighbour_turns_up():
    with predictor_for("Ask the zorblte.") as predictor:
        assert [each.word for each in predictor.suggest("Ask the zorb")] == ["zorblte"]
        predictor.profile.learn("Ask the zorblet. " * 12, "plain")
        assert [each.word for each in predictor.suggest("Ask the zorb")] == ["zorblet"]


@pytest.mark.parametrize("word", ["Thessaloria", "glimwort", "naïvely", "tablé", "ışık"])
def test_other_new_words_are_offered_at_once(word):
    assert words("We spoke of ", f"We spoke of {word} today.")[0] == word


def test_profanity_is_offered_only_on_request_or_once_used():
    assert "bullshit" not in words("That is bulls", limit=200)
    assert "bullshit" in words("That is bulls", settings={"profanityFilter": False})
    assert "bullshit" in words("That is bulls", "What bullshit.")


@pytest.mark.parametrize("text", ["I am looking forwa", "Forward, and forward. Go forwa"])
def test_a_forgotten_word_comes_from_no_source(text):
    predictor = predictor_for("We are looking forward.")
    assert predictor.suggest(text)[0].word == "forward"
    predictor.profile.forget("forward")
    assert "forward" not in [each.word.lower() for each in predictor.suggest(text, 200)]
    predictor.profile.allow("forward")
    assert predictor.suggest(text)[0].word == "forward"
