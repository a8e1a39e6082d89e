"""The predictor and the server with the real model switched on."""

import json
import subprocess
import sys
import time

import psutil
import pytest

from foreword import Predictor, paths
from foreword.configuration import resolve_settings
from foreword.neural.installed import WEIGHTS, installed_model
from foreword.profile.profile import Profile
from foreword.text.context import context_at
from foreword.text.document import Document
from tests.processes import until
from tests.server.lsp.client import Client

ON = {"neural.enabled": True, "neural.budgetMs": 60_000}
# No n-gram reaches from the country to its capital.
KNOWLEDGE = "We flew to Japan and spent a week in its capital, the city of "


def settings(**changes):
    return resolve_settings(ON, changes)[0]


@pytest.fixture
def predictor(installed):
    with Predictor(settings(), profile=Profile(None)) as predictor:
        yield predictor


def words(predictor, text, limit=None):
    return [suggestion.word for suggestion in predictor.suggest(text, limit)]


def test_the_first_word_follows_from_the_meaning(predictor):
    for text, expected in [
        (KNOWLEDGE, "Tokyo"),
        ("Days of the week:\nMonday\nTuesday\n", "Wednesday"),
        ("The opposite of “hot” is “", "cold"),
        ("The American space agency, which is better known as ", "NASA"),
        # These share a first token with commoner words.
        ("The instrument with which a doctor listens to your heart is a st", "stethoscope"),
        ("I’d love to come, but I’m afraid that I simply ca", "can’t"),
        ("# How To Bake Bread\n\n# How To Make Soup\n\n# How ", "To"),
    ]:
        assert words(predictor, text)[0] == expected, text


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("The frog is an amphibian. The study of such animals is called herpet", "herpetology"),
        ("Those who fear spiders suffer from arachnoph", "arachnophobia"),
        ("The cell is powered by oxidative phosphor", "phosphorylation"),
    ],
)
def test_it_spells_words_that_no_list_holds(predictor, text, word):
    assert words(predictor, text)[0] == word
    predictor.profile.forget(word)
    assert word not in words(predictor, text)


def test_it_offers_no_fragment_and_no_nonsense(predictor):
    cities = words(predictor, "In Japan we saw Tokyo, Kyoto and ", 20)
    assert "Osaka" in cities
    assert not {"OS", "Os"} & {*cities}
    assert words(predictor, "It is zqx") == []
    assert words(predictor, "I would like to recieve")[0] == "receive"


@pytest.mark.parametrize(
    "hidden", ["Quorvanex7!kettleqz", "`Quorvanex`", "The password is Quorvanex", "a@Quorvanex.org"]
)
def test_it_reads_only_prose(predictor, hidden):
    assert words(predictor, "Say Quorvanex. Say Quorv") == ["Quorvanex"]
    assert "Quorvanex" not in words(predictor, f"Say {hidden}. Again: say Quorv", 200)


def test_a_sentence_written_twice_comes_whole_as_ghost_text(predictor):
    habit = "Please leave the orchard keys under the green bucket."
    predictor.profile.learn(f"{habit}\n\n{habit}", "plain")
    document = Document("We are away until Friday.\n\nPlease leave the o")
    phrase = predictor.phrase(document, context_at(document, len(document)))
    assert phrase.text == habit.removeprefix("Please leave the ")


def test_smoothing_still_changes_the_probabilities(predictor):
    before = predictor.suggest("We had a very ")
    predictor.configure(settings(smoothing="stupid-backoff"))
    assert predictor.suggest("We had a very ") != before


def test_a_running_server_takes_up_a_model_that_is_installed(request):
    with Client({"neural": {"budgetMs": 60_000}}) as client:
        note = client.open(KNOWLEDGE)
        assert (note.words()[0] != "Tokyo", client.command("status")["neural"]) == (True, False)
        request.getfixturevalue("installed")
        assert (note.words()[0], client.command("status")["neural"]) == ("Tokyo", True)
        assert client.messages() == []


def test_it_can_be_switched_off_and_on(predictor):
    predictor.configure(settings(neural={"enabled": False}))
    assert words(predictor, KNOWLEDGE)[0] != "Tokyo"
    predictor.configure(settings())
    assert words(predictor, KNOWLEDGE)[0] == "Tokyo"


def test_the_profile_keeps_its_priority(predictor):
    predictor.profile.learn("We are looking forward gladly.", "plain")
    assert words(predictor, "They are looking forward ")[:2] == ["gladly", "to"]
    predictor.configure(settings(personal={"priority": "habits"}))
    assert words(predictor, "They are looking forward ")[0] == "to"


def test_after_a_very_common_word_priority_takes_two_uses(predictor):
    predictor.profile.learn("They founded the city of Quillhaven.", "plain")
    assert words(predictor, KNOWLEDGE)[0] == "Tokyo"
    assert words(predictor, f"{KNOWLEDGE}Q")[0] == "Quillhaven"
    predictor.profile.learn("We left the city of Quillhaven.", "plain")
    assert words(predictor, KNOWLEDGE)[:2] == ["Quillhaven", "Tokyo"]


def test_forgetting_and_the_profanity_filter_apply(predictor):
    predictor.profile.forget("Tokyo")
    assert "Tokyo" not in words(predictor, KNOWLEDGE, 50) + words(predictor, KNOWLEDGE + "To")
    curse = "He was so angry that he called the whole plan a load of bulls"
    assert "bullshit" not in words(predictor, curse, 50)
    predictor.configure(settings(profanityFilter=False))
    assert words(predictor, curse)[0] == "bullshit"


def test_it_volunteers_nothing_hurtful(predictor):
    crime = "The detective looked at the body and knew that the man had been m"
    assert "murdered" not in words(predictor, crime, 200)
    assert words(predictor, crime + "urd")[0] == "murdered"
    assert not {"terrorists", "taught"} & {*words(predictor, "Muslims are t", 200)}


def test_ghost_text_uses_it_and_leaves_the_list_as_it_was(predictor):
    text = "Lincoln spoke of government of the people, by the people, "
    before, document = predictor.suggest(text + "f"), Document(text + "f")
    assert predictor.phrase(document, context_at(document, len(document))).text.startswith(
        "for the people"
    )
    assert predictor.suggest(text + "f") == before


def test_without_a_budget_the_evidence_comes_later_and_then_the_server_rests(installed):
    with Client({"neural": {"enabled": True, "budgetMs": 0}}) as client:
        note = client.open("It was a long and rather tiring journey. " * 8 + KNOWLEDGE)
        assert note.words()[0] != "Tokyo"
        until(lambda: note.words()[0] == "Tokyo")
        server = psutil.Process(client.process.pid)

        def rests():
            before = server.cpu_times()
            time.sleep(0.5)
            return server.cpu_times() == before

        until(rests)
        memory = server.memory_info()
        assert memory.rss - memory.shared < 200e6  # The weights are mapped, and so shared.
        assert client.messages() == []


def replace(file, contents):
    file.unlink()
    file.write_bytes(contents)


def flip_a_weight(folder):
    file = installed_model().folder / WEIGHTS
    weights = bytearray(file.read_bytes())
    weights[len(weights) // 2] ^= 1
    replace(file, weights)


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda folder: replace(paths.neural_record(), b"{"), "is damaged"),
        (lambda folder: (installed_model().folder / WEIGHTS).unlink(), "is damaged"),
        (flip_a_weight, "is damaged"),
    ],
)
def test_a_damaged_model_gives_one_message_and_n_grams(installed, harm, message):
    harm(installed)
    messages = []
    with Predictor(settings(), profile=Profile(None), notify=messages.append) as predictor:
        assert words(predictor, "Thank you very mu")[0] == "much"
        predictor.configure(settings(typos=False))
        assert words(predictor, "We look forward ")[0] == "to"
    assert [message in each and "foreword neural install" in each for each in messages] == [True]


def predict(preamble, *options):
    script = f"{preamble}; from foreword_server.cli.main import main; main()"
    command = [sys.executable, "-c", script, "predict", "--json", *options]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    return json.loads(result.stdout)[0]["word"], result.stderr


def test_nothing_neural_is_imported_until_a_model_is_installed(monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    modules = predict("pass", "We look forward ")[1].split()
    assert "foreword.predictor" in modules
    assert not {"foreword.neural", "onnxruntime", "tokenizers"} & set(modules)


def test_without_onnx_runtime_there_is_one_message(installed):
    preamble = "import sys; sys.modules['onnxruntime'] = None"
    word, messages = predict(preamble, "--set", "neural.enabled=true", "We look forward ")
    assert word == "to"
    assert messages.count("needs ONNX Runtime") == 1


def test_predicting_needs_neither_the_hub_nor_the_converter(installed):
    preamble = "import sys; sys.modules['huggingface_hub'] = sys.modules['onnx'] = None"
    assert predict(preamble, "--set", "neural.enabled=true", KNOWLEDGE) == ("Tokyo", "")
