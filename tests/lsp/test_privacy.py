"""What must not be learned leaves no bytes behind."""

import pytest

from tests.lsp.client import Client

PULLS = {"workspace": {"configuration": True}}


def write(client, name, file="note.md"):
    note = client.open(name=file).type(f"We met {name} by the river.\n")
    note.close()
    return note


def stored(home, *names):
    """Which of the names are in the bytes of the profile."""
    files = [path for path in (home / "profile").rglob("*") if path.is_file()]
    content = b"".join(path.read_bytes() for path in files).lower()
    return [name for name in names if name.lower().encode() in content]


@pytest.mark.parametrize(
    "settings",
    [{"learning": {"enabled": False}}, {"lerning": {"enabled": False}}, {"enabled": False}],
)
def test_with_learning_off_or_in_doubt_there_is_no_profile(home, settings):
    with Client(settings) as client:
        write(client, "Ottavine")
        assert client.command("status")["learning"] == "off"
    assert not (home / "profile").exists()


def test_learning_resumes_once_the_setting_is_put_right(home):
    with Client({"learning": {"enabled": "no"}}) as client:
        note = client.open().type("We met Ottavine by the river.\n\n")
        client.configure({"learning": {"enabled": True}})
        note.type("Then Peregrell came too.\n")
    assert stored(home, "Ottavine", "Peregrell") == ["Peregrell"]


@pytest.mark.parametrize(("enabled", "expected"), [(True, ["Ottavine"]), (False, [])])
def test_keys_that_outrun_the_editors_settings_wait_for_them(home, enabled, expected):
    with Client(start=False) as client:
        client.configuration = {"learning": {"enabled": enabled}}
        client.initialize(None, PULLS)
        write(client, "Ottavine")
    assert stored(home, "Ottavine") == expected


@pytest.mark.parametrize("refuses", [False, True], ids=["silent", "refusing"])
def test_an_editor_that_keeps_its_settings_back_gets_suggestions_and_teaches_nothing(home, refuses):
    with Client(capabilities=PULLS) as client:
        question = client.receive()
        assert question["method"] == "workspace/configuration"
        if refuses:
            client.send({"id": question["id"], "error": {"code": -32603, "message": "No"}})
        write(client, "Ottavine")
        assert client.open("Thank you very mu").words()[0] == "much"
    assert not (home / "profile").exists()


def test_excluded_files_teach_nothing(home, config_file):
    config_file.write_text("learning.exclude = ['diary*']")
    with Client() as client:
        opened_before = client.open(name="letter.txt")
        client.configure({"learning": {"exclude": ["*.txt"]}})
        opened_before.type("We met Ottavine by the river.\n")
        diary = write(client, "Peregrell", "diary.md")
        write(client, "Quillamy", "vault.gpg")
        write(client, "Rosalba")
        assert client.command("status", diary.uri)["learning"] == "excluded"
    assert stored(home, "Ottavine", "Peregrell", "Quillamy", "Rosalba") == ["Rosalba"]


def test_text_composed_and_then_cancelled_is_not_learned(home):
    with Client() as client:
        note = client.open().type("We met Rosalba and ")
        client.notify("foreword/composing", {"uri": note.uri, "active": True})
        note.type("ottavine peregrell ")
        client.open("Another ").words()
        assert "ottavine" not in client.open("We met Rosalba and ott").words()
        note.replace(len("We met Rosalba and "), note.cursor, "")
        client.notify("foreword/composing", {"uri": note.uri, "active": False})
    assert stored(home, "ottavine", "Rosalba") == ["Rosalba"]


def test_text_from_a_pause_is_not_learned_when_pasted_into_another_document(home):
    with Client() as client:
        first, second = client.open(), client.open()
        client.command("pause")
        first.type("We met Ottavine by the river.\n")
        client.command("resume")
        second.paste(first.text)
        second.type("Then Peregrell came too.\n")
    assert stored(home, "Ottavine", "Peregrell") == ["Peregrell"]
