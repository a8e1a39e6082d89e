"""`foreword language`, on the real word lists."""

import sys

import pytest

from foreword import Predictor
from foreword.model.building import languages
from foreword.model.bundled import open_model
from foreword.model.store import Model
from foreword.paths import models_folder
from foreword.settings import Settings
from tests.model.helpers import after, built, form, run, write


@pytest.fixture(autouse=True)
def short_lists(monkeypatch):
    monkeypatch.setattr(languages, "_WORDS", 5000)


@pytest.mark.slow
def test_much_punctuation_does_not_make_the_language_foreign(monkeypatch):
    monkeypatch.setattr(languages, "_WORDS", 25_000)
    run("language", "add", "de")
    text = "Ja, nein, doch! Gut, also: los. " * 10 + "Das ist viell"
    assert Predictor(Settings(model="de")).suggest(text, 1)[0].word == "vielleicht"


def test_add_use_and_remove(cli):
    assert "Each paragraph" in run("language", "add", "de-AT")
    assert "Added: de\n" in run("language", "list")
    assert "vielleicht" in cli("predict", "Das ist viell", "--model", "de").stdout
    run("language", "remove", "de")
    assert "Added: none" in run("language", "list")


@pytest.mark.skipif(sys.platform != "win32", reason="Only Windows refuses to delete an open file")
@pytest.mark.parametrize("replaced", [False, True])
def test_a_model_in_use_is_not_removed_and_stays_whole(cli, replaced):
    run("language", "add", "de")
    in_use = open_model("de")
    if replaced:
        run("language", "add", "de")
    assert "Close the editors" in cli("language", "remove", "de", status=1).stderr
    assert "vielleicht" in cli("predict", "Das ist viell", "--model", "de").stdout
    del in_use
    cli("language", "remove", "de")
    assert not list(models_folder().iterdir())


@pytest.mark.posix("Windows lets few users make symbolic links")
def test_removing_a_linked_model_removes_only_the_link(tmp_path):
    built(tmp_path, {"a.txt": "Il gatto dorme."})
    models_folder().mkdir(parents=True)
    (models_folder() / "mine").symlink_to(tmp_path / "model")
    run("language", "remove", "mine")
    assert "Added: none" in run("language", "list")
    assert after(Model.open(tmp_path / "model"), "il gatto") == {"dorme": 1}


def usual_form(model, key):
    return form(model, key) if model.capital_shares[model.id_of(key)] > 0.5 else key


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "present", "absent"),
    [
        (
            "de",
            "groß weiß dass müssen aussehen Regierung Kinder Haus Straße Berlin jung gelungen gute",
            "gross daß",
        ),
        ("fr", "c'est qu'il l'homme d'abord", "qu c'homme"),
        ("el", "της", "τησ"),
    ],
)
def test_spelling_is_restored(language, present, absent):
    run("language", "add", language)
    model = open_model(language)
    assert [usual_form(model, word.lower()) for word in present.split()] == present.split()
    assert not set(absent.split()) & set(model.words)


def test_a_language_can_be_mixed_with_own_text(tmp_path):
    run("language", "add", "it")
    run("build", "it", *write(tmp_path, {"a.txt": "Il gatto dorme."}), "-o", tmp_path / "mine")
    model = Model.open(tmp_path / "mine")
    assert after(model, "il gatto") == {"dorme": 1}
    assert "perché" in model.words


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [("add xx", "There are: ar"), ("add ja", "without spaces"), ("remove ..", "not been added")],
)
def test_refusals(arguments, cause):
    assert cause in run("language", *arguments.split(), status=1)


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "wordfreq", None)
    assert "[languages]" in run("language", "add", "de", status=1)
