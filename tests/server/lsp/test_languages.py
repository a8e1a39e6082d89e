"""Several languages at once."""

import pytest

from foreword.paths import models_folder
from tests.processes import until
from tests.server.lsp.client import Client

pytestmark = pytest.mark.slow

WORDS = {
    "de": "die der und ich ist nicht das wir sehr habe dass morgen kommen vielleicht Vielen",
    "fr": "de la le et les je nous pas est que demain venir beaucoup merci",
}
ENGLISH = "Thank you for the letter. I will come and see you when the weather is better.\n\n"
GERMAN = "Ich habe das nicht, und wir kommen morgen. Das ist sehr die der und nicht.\n\n"


@pytest.fixture
def add(cli, tmp_path):
    def add(code):
        (tmp_path / "words.txt").write_text(f"{WORDS[code]}\n" * 20)
        cli("build", tmp_path / "words.txt", "-o", models_folder() / code)

    return add


def test_each_paragraph_gets_the_model_of_its_language(add):
    add("de")
    add("fr")
    with Client() as client:
        for text, word in [
            ("Das ist viell", "vielleicht"),
            ("Vielle", "Vielleicht"),
            (ENGLISH * 5 + "Wir kommen mor", "morgen"),
            (GERMAN * 5 + "Komm", "Kommen"),
            (GERMAN * 20 + "Thank you very mu", "much"),
            (GERMAN + ENGLISH + "Merci beau", "beaucoup"),
            (ENGLISH + "We saw the old sign. Die Hard is a good mov", "movie"),
        ]:
            assert client.open(text).words()[0] == word


def test_a_language_is_used_once_it_is_added_and_a_model_can_be_pinned(add, client, cli):
    note = client.open("Das ist viell")
    assert "vielleicht" not in note.words()
    add("de")
    until(note.words, lambda words: "vielleicht" in words)
    client.configure({"model": "english"})
    assert "vielleicht" not in note.words()
    client.configure({"model": "de"})
    assert "much" not in client.open("Thank you very mu").words()


def test_a_damaged_language_is_named_and_english_goes_on(add):
    add("de")
    next(models_folder().glob("de/store-*/data.mdb")).write_bytes(b"cut short")
    with Client() as client:
        assert client.open("Thank you very mu").words()[0] == "much"
        assert ["damaged" in message for message in client.messages()] == [True]
