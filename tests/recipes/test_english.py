"""The parts of the English recipe that can be tried without its packages."""

import tomllib
from random import Random

import numpy as np
import pytest

from foreword.model.building.counting.ngrams import count_tokens
from foreword.model.network import read_network, write_network
from foreword.model.smoothing import estimate
from foreword.model.store import Model
from foreword.model.writing.counts import prune
from foreword.model.writing.lexicon import ModelLexicon, sorted_words
from foreword.model.writing.writer import write_model
from foreword.settings import Settings
from foreword.text.tokens import START, UNKNOWN, tokenize
from recipes.english import phrasing, texts, training


def test_tagged_text_is_put_back_together_without_the_measured_mail(tmp_path):
    folder = tmp_path / texts.CORPORA / "masc_tagged"
    (folder / "written").mkdir(parents=True)
    (folder / "categories.txt").write_text("written/a.txt blog\nwritten/1.txt email\n")
    (folder / "written/a.txt").write_text("I_PRP ca_MD n't_RB self_NN -_: host_VB ,_, Al_NNP ._.")
    (folder / "written/1.txt").write_text("Hello_UH")
    assert list(texts.masc(tmp_path)) == ["I can't self-host, Al."]


def test_a_manual_gives_its_sentences_with_code_as_one_token(tmp_path):
    page = "<p>New in 3.2</p><p>Call <code>a(b, c)</code> when it is <em>safe</em> &amp; calm.</p>"
    (tmp_path / "page.html").write_text(page)
    (paragraph,) = texts.manual(tmp_path, "*.html")
    assert tokenize(paragraph)[:4] == [START, "Call", UNKNOWN, "when"]
    assert paragraph.endswith("safe & calm.")


def test_every_template_can_be_filled():
    content, random = tomllib.loads(phrasing.TEMPLATES.read_text("utf-8")), Random(0)
    templates = [template for kind in phrasing.USES for template in content[kind]]
    filled = {phrasing.fill(template, content["slots"], random) for template in templates * 20}
    assert len(filled) > 5 * len(templates)
    assert [text for text in filled if set(text) & set("{|}<>")] == []


def test_a_template_shares_its_uses_among_its_choices(tmp_path):
    file = tmp_path / "phrasing.toml"
    file.write_text(
        'salutations = []\nformulas = ["Hi <who>"]\ntemplates = ["Bye all"]\n'
        'slots = {who = "all|all|all|team"}'
    )
    lexicon = ModelLexicon(sorted_words(["hi", "bye", "all", "team"]))
    counts = phrasing.phrasing_counts(phrasing.filled_templates(file), lexicon)

    def uses(*words):
        (row,) = counts.find(lexicon.ids_of(words)[None])
        return counts.orders[len(words) - 1].counts.values[row] if row >= 0 else 0

    assert uses(START, "hi", "all") == pytest.approx(0.75 * phrasing.USES["formulas"], rel=0.1)
    assert uses("bye", "all") == pytest.approx(phrasing.USES["templates"])
    assert uses("all", START) == uses("all", "bye") == 0


@pytest.fixture(scope="module")
def agreement(tmp_path_factory):
    """A text whose verbs agree with a word beyond a trigram's reach, and its lesson."""
    random = np.random.default_rng(0)
    tokens = []
    for number in range(3000):
        subject, verb = ("one", "is") if random.random() < 0.5 else ("many", "are")
        tokens += [START, subject, "of", f"w{number % 1100}", "over", "there", verb]
    counts = prune(count_tokens([tokens], 3), [1])
    network = training.untrained(counts, random)
    folder = tmp_path_factory.mktemp("model")
    write_model(folder, [counts])
    lesson = training.Lesson(counts.lexicon.ids_of(tokens), counts, network)
    return Model.open(folder), counts.lexicon.ids_of(tokens[:6]).tolist(), network, lesson


def test_lessons_are_close_to_what_the_reader_will_estimate(agreement):
    model, history, network, lesson = agreement
    _, expected, _ = lesson.batch(lesson.places[:6])
    for length, by_class in enumerate(expected, 1):
        probabilities = estimate(model, history[:length], Settings()).probabilities
        summed = np.bincount(network.classes, probabilities, training.OUTPUTS)
        assert by_class == pytest.approx(summed, abs=0.01)


def test_a_saved_network_has_learned_what_n_grams_cannot(agreement, tmp_path):
    model, history, network, lesson = agreement
    write_network(training.train(network, [lesson], 4, np.random.default_rng(0)), tmp_path / "net")
    for subject, verb in ("one", "is"), ("many", "are"):
        history[1] = model.id_of(subject)
        probabilities = estimate(model, history, Settings()).probabilities
        assert probabilities[model.id_of(verb)] < 0.6
        read_network(tmp_path / "net").correct(probabilities, history)
        assert probabilities[model.id_of(verb)] > 0.9
