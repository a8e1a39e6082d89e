from collections import Counter
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foreword.settings import Sampling, Settings, Smoothing
from foreword.suggest.popup import Popup, filter_automatic
from tests.suggest.writer import at_cursor, predictor_for, words

ASK = "Thank you very "
ONCE = "I thank you very warmly."
BLEND = {"personal.priority": "blend"}


@pytest.mark.parametrize("smoothing", get_args(Smoothing))
def test_own_phrasing_stands_first_with_every_method(smoothing):
    settings = {"smoothing": smoothing}
    assert words(ASK, ONCE, settings=settings)[:2] == ["warmly", words(ASK, settings=settings)[0]]


def test_every_word_used_here_stands_above_every_other():
    offered = words(ASK, ONCE, "We owe you very little.", "We owe you very little.")
    assert offered[:3] == ["little", "warmly", words(ASK)[0]]


def test_habits_need_two_uses():
    habits = {"personal.priority": "habits"}
    assert words(ASK, ONCE, settings=habits) == words(ASK, ONCE, settings=BLEND)
    assert words(ASK, ONCE, ONCE, settings=habits)[0] == "warmly"


def test_blend_drops_the_rule_but_not_the_profile():
    offered = predictor_for(ONCE, settings=BLEND).suggest(ASK)
    assert offered == sorted(offered, key=lambda each: -each.probability)
    assert "warmly" in [each.word for each in offered]
    assert "warmly" not in words(ASK)


def test_priority_holds_once_letters_are_typed():
    assert words(ASK + "m", "I thank you very meekly.")[:2] == ["meekly", words(ASK + "m")[0]]


@pytest.mark.parametrize(
    ("text", "typed", "source"),
    [
        (ASK, [ONCE], "profile"),
        ("The zorblet fell. A zorb", [], "document"),
        ("Saxopho", [], "1-gram"),
    ],
)
def test_source_is_named(text, typed, source):
    assert predictor_for(*typed).suggest(text)[0].source == source


def test_a_word_that_saves_no_key_sinks_but_stays():
    offered = predictor_for("The cat. " * 3, settings=BLEND).suggest("Also th")
    assert max(offered, key=lambda each: each.probability).word == "the"
    assert [each.word for each in offered].index("the") <= 1
    assert all(len(each.word) > 3 for each in offered[2:])
    assert "think" not in words("I think")


@pytest.mark.parametrize("text", ["Thanks ", "Yesterday "])
def test_the_word_just_written_is_not_echoed(text):
    assert text.split()[-1].lower() not in map(str.lower, words(text, text))


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("It is good but", []),
        ("Please let me kn", ["know"]),
        ("It is good, ", []),
        ("It is “", []),
        ("Please let me kn|ew", []),
    ],
)
def test_a_list_that_opens_by_itself_holds_only_what_may_help(text, shown):
    document, context = at_cursor(text)
    suggestions = predictor_for().complete(document, context)
    assert len(suggestions) == 6
    assert [
        each.word for each in filter_automatic(Popup(suggestions, False), context, 0.9)
    ] == shown


def test_a_name_comes_back_at_once_when_it_is_begun():
    assert words("We met Quillhaven and Quillh")[0] == "Quillhaven"


def test_a_word_that_was_doubled_may_come_again():
    assert "very" in words("It was very very ", limit=50)


def test_a_new_compound_is_completed_after_its_hyphen():
    assert words("A zorblet-flavour")[0].startswith("zorblet-flavour")
    assert words("It is a well-kn")[0] == "well-known"


@pytest.mark.parametrize("smoothing", get_args(Smoothing))
@pytest.mark.parametrize("text", ["We had a ", "We had a s", "The qzx "])
def test_top_k_equals_a_ranking_of_the_whole_vocabulary(smoothing, text):
    predictor = predictor_for(settings={"smoothing": smoothing, "typos": False})
    prefix = text.rpartition(" ")[2]
    everything = predictor.suggest(text, 1_000_000)
    assert len(everything) > (1000 if prefix else 30_000)
    # The rest belongs to the hurtful words, which are held back.
    assert 0.95 < sum(each.probability for each in everything) < 1.001
    useful = [each for each in everything if not prefix or len(each.word) > len(prefix) + 1]
    by_force = sorted(useful, key=lambda each: -each.probability)[:50]
    assert [each for each in predictor.suggest(text, 200) if each in by_force] == by_force


def test_stop_words_can_be_penalised():
    assert words("It is one of ")[0] == "the"
    assert "the" not in words("It is one of ", settings={"stopWordPenalty": 1})


def test_words_just_used_can_be_penalised():
    assert words("Go to the end. It is one of ")[0] == "the"
    assert "the" not in words("Go to the end. It is one of ", settings={"repeatPenalty": 1})


def test_punctuation_and_emoticons_are_offered_on_request():
    typed = ["See you soon :-)"]
    assert all(word[0].isalpha() for word in words("See you soon ", *typed, limit=200))
    offered = words("See you soon ", *typed, settings={"punctuation": True})
    assert offered[0] == ":-)"
    assert "." in offered


def test_sampling_repeats_with_its_seed_and_follows_the_probabilities():
    predictor = predictor_for()
    best = predictor.suggest("I would like ")[0]

    def draw(seed):
        predictor.configure(Settings(sampling=Sampling(enabled=True, seed=seed)))
        return [suggestion.word for suggestion in predictor.suggest("I would like ")]

    assert draw(1) == draw(1) != draw(2)
    firsts = Counter(draw(seed)[0] for seed in range(500))
    assert firsts[best.word] / 500 == pytest.approx(best.probability, abs=0.06)


def test_the_english_model_fades_out_in_another_language():
    german = (
        "Gestern sind wir mit dem Zug nach Hamburg gefahren, weil das Wetter schön war. "
        "Die Kinder wollten den Hafen sehen, und wir haben dort lange auf ein Schiff gewartet. "
        "Danach sind wir durch die Stadt gelaufen und haben mit Freunden gegessen. "
    ) * 2
    offered = words(german + "Morgen werden sie ", german, limit=3)
    assert all(word.lower() in german.lower() for word in offered)
    assert words(german + "Morgen werden sie str", german) == []
    english = "In the morning we all went down to the river, and it was a very str"
    assert "strange" in words(german + english, german)


PIECES = ["the ", "Zorb ", "zorblet ", "co", "M", "well-", "é", ". ", ", ", "\n", "don’", "`", "\b"]


@settings(max_examples=40)
@given(st.lists(st.sampled_from(PIECES), max_size=14))
def test_a_list_depends_on_the_text_and_not_on_earlier_lists(pieces):
    used, text = predictor_for(ONCE), ""
    for piece in pieces:
        text = text[:-1] if piece == "\b" else text + piece
        used.suggest(text)
    fresh = predictor_for(ONCE)
    document, context = at_cursor(text)
    expected = fresh.complete(document, context) if context else []
    assert {each.word: each.probability for each in used.suggest(text)} == pytest.approx(
        {each.word: each.probability for each in expected}, rel=1e-3
    )


@pytest.mark.parametrize(
    ("earlier", "text", "settings"),
    [
        ("becuaxo becuayo becuazo becuawo becuavo and ", "I wrote becuase. It failed becua", {}),
        ("blorfo glimbo snarko ", "I saw Zorvimo. I saw Zorvana. I saw ", {"sampling.enabled": 1}),
        ("Zorvimo blorfo ", "We saw Zorvana. We saw Zorvimo. We saw Z", {"sampling.enabled": 1}),
    ],
)
def test_an_earlier_request_changes_no_list(earlier, text, settings):
    fresh, used = predictor_for(settings=settings), predictor_for(settings=settings)
    used.suggest(earlier)
    expected = [each.word for each in fresh.suggest(text)]
    assert [each.word for each in used.suggest(text)] == expected != []
