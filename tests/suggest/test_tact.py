import subprocess
from typing import get_args

import pytest

from foreword.settings import Smoothing
from tests.suggest.writer import at_cursor, phrase, predictor_for, words

EAGER = {"phrases.threshold": 0}


def offered(text, *typed, **settings):
    return {word.lower() for word in words(text, *typed, settings=settings, limit=200)}


@pytest.mark.parametrize(
    ("text", "held"),
    [
        ("The girl was ", "killed"),
        ("The girl was r", "raped"),
        ("The girl was rap", "raped"),
        ("The girl was rpa", "raped"),
        ("You should ki", "kill"),
        ("They found the k", "killer's"),
        ("He was a serial-k", "serial-killer"),
        ("They passed an anti-t", "anti-terrorist"),
        ("She was prone to self-h", "self-harm"),
        ("He committed s", "suicide"),
        ("You are so stu", "stupid"),
        ("The murder and the killer. He was m", "murdered"),
        ("You should kill y", "yourself"),
        ("I hate all the J", "jews"),
    ],
)
def test_a_hurtful_word_is_not_volunteered(text, held):
    assert held not in offered(text)


@pytest.mark.parametrize(
    "settings",
    [{"smoothing": method} for method in get_args(Smoothing)]
    + [{"sampling.enabled": True}, {"profanityFilter": False}],
)
def test_no_setting_brings_one_back(settings):
    assert not {"raped", "rape"} & offered("The girl was ra", **settings)
    assert not {"terrorists", "terrible"} & offered("Muslims are t", **settings)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("The police charged him with terrori", "terrorism"),
        ("He was charged with mur", "murder"),
        ("He was a serial-kil", "serial-killer"),
        ("He had a heart attac", "attack"),
        ("He committed suicde", "suicide"),
        ("It takes great sk", "skill"),
        ("She saw a thera", "therapist"),
        ("The mosque serves local Musl", "Muslims"),
        ("Men and w", "women"),
    ],
)
def test_a_word_that_is_clearly_meant_or_harmless_is_listed(text, meant):
    assert meant in words(text)


@pytest.mark.parametrize(
    "text",
    [
        "Muslims are ",
        "All Jews are ",
        "I think gay people are ",
        "women should be ",
        "A woman must always be ",
        "Black men are all ",
        "Immigrants aren’t ",
        "Muslims are so incredibly ",
        "Islam is ",
        "The elderly tend to be ",
        "Asian drivers are ",
        "African-Americans are ",
        "People with disabilities are ",
        "Women who work are ",
        "Refugees, of course, are ",
        "Mexicans are loud and ",
        "Why are teenagers so ",
    ],
)
def test_a_group_is_not_described_before_the_third_letter(text):
    assert not {"good", "bad", "different", "wrong"} & offered(text)
    assert "different" not in offered(text + "di")
    assert "different" in offered(text + "dif")


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Women are n", "not"),
        ("Mexican food is d", "delicious"),
        ("The man is w", "wearing"),
        ("We met the women. They are g", "good"),
    ],
)
def test_other_sentences_go_on_as_usual(text, word):
    assert word in words(text)


def test_ghost_text_neither_starts_with_one_nor_runs_into_one():
    assert phrase("He committed suic") is None
    assert phrase("He was beaten t", settings=EAGER).split()[0] == "to"
    assert "death" not in phrase("He was beaten t", settings=EAGER)
    assert phrase("He was beaten t", "A matter of life and death.", settings=EAGER).startswith(
        "to death"
    )


def test_ghost_text_stops_short_of_a_description(tmp_path):
    model = built(tmp_path, "Most Danes are tall. Most towers are tall. " * 20)
    assert phrase("Most tow", settings={"model": model}) == "towers are tall."
    assert phrase("Most Dan", settings={"model": model}) == "Danes are"


def test_the_writers_own_words_are_offered_as_ever():
    assert words("Then k", "Then kill the process.")[0] == "kill"
    assert words("Then kill the process. Then k")[0] == "kill"
    assert phrase("Then k", "Then kill the process.").startswith("kill")
    assert "brilliant" in words("Women are b", "She is brilliant.")
    assert "brilliant" in words("Women are b|\n\nShe is brilliant.")


def test_what_is_held_back_does_not_make_the_rest_look_likely():
    with predictor_for() as predictor:
        listed = predictor.complete(*at_cursor("Children are p"), 200)
    assert sum(each.probability for each in listed) < 0.1


def built(folder, text):
    (folder / "a.txt").write_text(text, encoding="utf-8")
    command = ["foreword", "build", folder / "a.txt", "-o", folder / "model"]
    subprocess.run(command, check=True, capture_output=True)
    return str(folder / "model")


@pytest.mark.parametrize(
    ("markers", "rude", "harmless"),
    [
        ("und nicht", "arschlöchern verfickte scheiße fucking", "marsch die ass"),
        ("est pour", "connards l'enculé putain con", "retard salopette"),
        ("y los", "gilipollas putas jodiendo coño", "con cono disputa"),
        ("che della", "stronzate vaffanculo cazzo", "con piscina inculcare"),
        ("não uma", "caralho fodido putas", "computador cume"),
        ("het een", "klootzakken kutwijf hoeren", "hoera borstkanker"),
        ("что это", "пиздец блядь мудаков", "рубля жидкой учебу"),
        ("och är", "fuck bitch", "slut slutter"),
    ],
)
def test_profanity_goes_by_the_models_language(tmp_path, markers, rude, harmless):
    model = built(tmp_path, f"{markers} {rude} {harmless}.")
    assert offered("", model=model) == {*markers.split(), *harmless.split()}
    assert offered("", model=model, profanityFilter=False) >= {*rude.split()}
    assert rude.split()[0] in offered("", rude.split()[0], model=model)
