"""What the bundled model knows."""

from typing import get_args

import numpy as np
import pytest

from foreword.model.bundled import NETWORK, PACKED, open_model
from foreword.model.smoothing import estimate
from foreword.settings import Settings, Smoothing
from foreword.text.tokens import UNKNOWN, key, tokenize

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def model():
    return open_model("")


def after(model, text, **settings):
    ids = [model.id_of(key(token)) for token in tokenize(text)]
    history = [model.id_of(UNKNOWN) if word is None else word for word in ids]
    return estimate(model, history[-7:], Settings(**settings)).probabilities


def is_offered(model, word):
    found = model.id_of(word)
    return found is not None and not model.unlisted[found]


def test_it_is_small_and_has_its_notices():
    assert PACKED.stat().st_size + NETWORK.stat().st_size < 25_000_000
    assert "Carnegie Mellon" in PACKED.with_name("english-notices.txt").read_text("utf-8")


@pytest.mark.parametrize("smoothing", get_args(Smoothing))
@pytest.mark.parametrize(
    ("text", "word"), [("We are looking forward", "to"), ("They live in the United", "states")]
)
def test_every_method_knows_set_phrases(model, smoothing, text, word):
    assert model.words[np.argmax(after(model, text, smoothing=smoothing) * model.is_word)] == word


@pytest.mark.parametrize("smoothing", ["kneser-ney", "katz", "good-turing", "interpolated"])
@pytest.mark.parametrize("text", ["The", "It is one of the", "Xyzzq plugh, 42", "a b c d e f g h"])
def test_probabilities_sum_to_one(model, smoothing, text):
    found = after(model, text, smoothing=smoothing)
    assert found.min() >= 0
    assert found.sum() == pytest.approx(1, abs=1e-3)


def test_the_network_sees_past_the_n_grams(model):
    def odds(subject, **settings):
        found = after(model, f"{subject} the purple walrus", **settings)
        return found[model.id_of("is")] / found[model.id_of("are")]

    assert odds("One photograph of") > 1.2 * odds("Many photographs of")
    assert odds("One photograph of", order=4) == odds("Many photographs of", order=4)


def test_the_previous_sentence_does_not_count(model):
    assert (after(model, "Go away. We") == after(model, "We")).all()


def test_everyday_words_are_offered(model):
    words = """colour color organise organize travelled traveled shouldn't y'all everyone's mother's
        well-known long-term e-mail podcast emoji smartphone spreadsheet zucchini e.g. bradycardia
        metformin eigenvalue glomerular observability"""
    assert [word for word in words.split() if not is_offered(model, word)] == []


@pytest.mark.parametrize(
    ("text", "prefix", "word"),
    [
        ("I hope this email finds you", "", "well"),
        ("Let me know if you have any", "", "questions"),
        ("Sorry for the", "", "delay"),
        ("Kind", "r", "regards"),
        ("I opened a pull", "", "request"),
        ("We run it on", "kub", "kubernetes"),
        ("She has atrial", "", "fibrillation"),
        ("The effect was statistically", "", "significant"),
    ],
)
def test_it_knows_todays_phrasing(model, text, prefix, word):
    matching = np.array([known.startswith(prefix) for known in model.words])
    assert model.words[np.argmax(after(model, text) * model.is_word * matching)] == word


def test_a_letter_is_no_prayer(model):
    best = [model.words[word] for word in np.argsort(-after(model, "Dear") * model.is_word)[:8]]
    assert {"mr.", "ms.", "dr."} <= set(best)
    assert {"lord", "god"}.isdisjoint(best)


def test_slips_and_debris_are_not(model):
    words = "recieve seperate alot definately occured teh dont thats im uh um q n't ve"
    words += " didn doesn isn wouldn ll whats"
    assert [word for word in words.split() if is_offered(model, word)] == []


@pytest.mark.parametrize(
    "phrase",
    [
        *["I", "I'm", "Wednesday", "London", "NASA", "iPhone", "McDonald", "English", "Europe's"],
        *["new", "states", "government", "president", "may", "bill", "house", "us", "it", "who"],
        *["PostgreSQL", "GitHub", "Terraform", "CRISPR", "mRNA", "Netanyahu", "ibuprofen"],
        *["New York", "United States", "White House", "Prime Minister", "the house"],
        *["Dear Sir", "in Python", "TypeScript"],
    ],
)
def test_capitals(model, phrase):
    *before, word = phrase.split()
    previous = model.id_of(key(before[0])) if before else None
    assert model.form(model.id_of(key(word)), previous)[0] == word
