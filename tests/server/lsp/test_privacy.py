"""What must not be learned leaves no bytes behind."""

import pytest

from tests.server.lsp.client import Client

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


def learned(client):
    return client.command("status")["wordsLearned"]


def test_an_undone_paste_leaves_nothing(home):
    with Client() as client:
        note = client.open(uri="untitled:1")
        note.paste("ottavine sausage orbit canyon velvet gossip")
        note.words()
        note.replace(0, len(note.text), "")
    assert stored(home, "ottavine", "velvet") == []


@pytest.mark.slow
def test_accepted_ghost_text_is_learned_like_typing(client):
    for _ in range(6):
        client.open().type("With warmest wishes from the harbour\n").close()
    before, note = learned(client), client.open().type("With warmest ")
    [item] = note.ghost_items()
    assert " " in item["insertText"]
    note.paste(item["insertText"])
    note.type("\n").close()
    assert learned(client) - before == len(note.text.split())


def test_text_that_is_moved_to_another_document_counts_once(client):
    first = client.open().type("It rained.\nWe met Ottavine by the river.\n")
    moved = first.text.removeprefix("It rained.\n")
    first.replace(len("It rained.\n"), len(first.text), "")
    second = client.open()
    second.paste(moved)
    first.close()
    second.close()
    assert learned(client) == 8


def test_an_ordinary_last_word_is_learned_but_not_half_a_password(home):
    with Client() as client:
        client.open().type("Mend the gondola").close()
        client.open().type("It was Quokka!").close()
    assert stored(home, "gondola", "quokka") == ["gondola"]


def opened_first(client, draft, name):
    client.open(draft.text, name)
    draft.close()


def closed_first(client, draft, name):
    draft.close()
    client.open(draft.text.rstrip(), name)


def filled_later(client, draft, name):
    client.open("", name).paste(draft.text)
    draft.close()


def written_elsewhere(client, draft, name):
    client.notify("foreword/savedAs", {"uri": draft.uri, "newUri": f"file:///writing/{name}"})
    draft.close()


@pytest.mark.slow
@pytest.mark.parametrize("save_as", [opened_first, closed_first, filled_later, written_elsewhere])
def test_saving_under_a_secret_name_takes_back_what_a_draft_taught(client, save_as):
    write(client, "Rosalba")
    for name, expected in [("passwords.txt", 6), ("letter.txt", 10)]:
        draft = client.open(uri="untitled:1").type("bank marmalade quokka sunrise\n")
        draft.words()
        save_as(client, draft, name)
        assert learned(client) == expected


@pytest.mark.slow
@pytest.mark.parametrize("copied", ["ottavine ", "ottavine walnut\n", "orbit ottavine "])
def test_text_copied_out_of_a_secret_file_is_not_learned(home, copied):
    with Client() as client:
        client.open("sausage orbit ottavine walnut\n", "passwords.txt")
        note = client.open().type("We met Rosalba and ")
        note.paste(copied)
        note.type("today.\n")
    assert stored(home, "ottavine", "Rosalba") == ["Rosalba"]


def test_known_exclusions_hold_while_the_editors_settings_are_unknown():
    with Client({"learning.exclude": ["diary.md"]}, capabilities=PULLS) as client:
        assert learned(client) == 0
        draft = client.open(uri="untitled:1").type("We met Rosalba by the river.\n")
        assert learned(client) == 6
        client.notify("workspace/didChangeConfiguration", {"settings": None})
        client.send({"id": client.receive()["id"], "error": {"code": 1, "message": "No"}})
        written_elsewhere(client, draft, "diary.md")
        assert learned(client) == 0
