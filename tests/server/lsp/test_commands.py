import pytest

from tests.processes import until
from tests.readers.samples import docx
from tests.server.lsp.client import Client, ServerError

SENTENCE = "Please thank Marisolde for the parcel.\n"
STATUS_BAR = {"experimental": {"forewordStatus": True}}


def is_offered(client):
    return "Marisolde" in client.open("Please thank Mari").words()


def test_forget_and_allow(client):
    client.open().type(SENTENCE)
    assert is_offered(client)
    client.command("forget", "Marisolde")
    client.open().type(SENTENCE).close()
    assert not is_offered(client)

    client.command("allow", "Marisolde")
    client.open().type(SENTENCE).close()
    assert is_offered(client)


def test_a_pause_holds_for_every_editor_and_shows_in_its_status_bar(client):
    with Client(capabilities=STATUS_BAR) as other:

        def shown():
            return [status["learning"] for status in other.heard("foreword/status")]

        until(shown)
        client.command("pause")
        until(lambda: shown() == ["on", "paused"])
        note = other.open().type(SENTENCE)
        other.command("resume")
        note.close()
        assert not is_offered(other)
        assert shown() == ["on", "paused", "on"]
    assert client.heard("foreword/status") == []


def test_learn_file_counts_each_paragraph_once(client, tmp_path):
    note = client.open(f"{SENTENCE}\n").type("It came on time.\n")
    assert client.command("learnFile", note.uri) == 6
    assert client.command("learnFile", note.uri) == 0
    note.close()
    assert is_offered(client)

    saved = tmp_path / "old léttre.md"
    saved.write_text("Three more words.\n")
    assert client.command("learnFile", saved.as_uri()) == 3
    assert client.command("status")["wordsLearned"] == 13

    report = tmp_path / "report.docx"
    report.write_bytes(docx("<w:p><w:r><w:t>Two others.</w:t></w:r></w:p>"))
    assert client.command("learnFile", report.as_uri()) == 2


def test_a_command_that_fails_says_why(client, tmp_path):
    note = client.open(SENTENCE)
    for arguments, cause in [
        (["forget"], "Wrong arguments"),
        (["forget", 7], "Wrong arguments"),
        (["explain", note.uri, {"line": -1, "character": 0}], "Wrong arguments"),
        (["learnFile", (tmp_path / "missing.md").as_uri()], "missing.md"),
        (["learnFile", "untitled:9"], "neither"),
        (["learnFile", client.open(SENTENCE, name=".env").uri], "excluded"),
    ]:
        with pytest.raises(ServerError, match=cause):
            client.command(*arguments)
    client.command("pause")
    with pytest.raises(ServerError, match="paused"):
        client.command("learnFile", note.uri)


def test_status(client, home):
    assert client.command("status") == {
        "enabled": True,
        "learning": "on",
        "keysSaved": 0,
        "wordsLearned": 0,
        "smoothing": "kneser-ney",
        "model": "English",
        "neural": False,
        "neuralInstalled": False,
        "neuralAvailable": True,
        "profile": str(home / "profile"),
    }


def test_explain_gives_a_page_about_the_list(client):
    note = client.open("Thank you very mu")
    page = client.command("explain", note.uri, note.position())
    assert "Thank you very" in page
    assert all(word in page for word in note.words() if word.isalpha())
