"""Names and terms from other open documents, and from the workspace's files."""

import pytest

from tests.processes import until
from tests.server.lsp.client import Client


def chapter(name):
    return f"In the morning {name} walked to the harbour. " * 10


def editor_in(folder, settings=None):
    client = Client(start=False)
    client.initialize(settings, rootUri=folder.as_uri())
    return client


@pytest.mark.slow
def test_a_name_in_another_open_document_is_offered_until_that_is_closed(client):
    other = client.open(chapter("Ysmeralde"))
    note = client.open("She looked for Ys")
    assert note.words()[0] == "Ysmeralde"
    assert note.type("m").ghost_items()[0]["insertText"] == "Ysmeralde"
    other.close()
    assert "Ysmeralde" not in note.words()
    assert client.command("status")["wordsLearned"] == 0


@pytest.mark.slow
def test_a_name_that_is_pasted_into_another_document_is_offered(client):
    other, note = client.open(), client.open("She looked for Ysm")
    assert "Ysmeralde" not in note.words()
    other.paste(chapter("Ysmeralde"))
    assert note.words()[0] == "Ysmeralde"


@pytest.mark.slow
@pytest.mark.parametrize("name", ["passwords.txt", "diary/monday.md"])
def test_an_open_secret_or_excluded_document_gives_nothing(name):
    with Client({"learning.exclude": ["diary/"]}) as client:
        client.open(chapter("Ysmeralde"), name)
        assert "Ysmeralde" not in client.open("She looked for Ysm").words()


def test_the_workspaces_prose_is_read_but_not_its_secrets(tmp_path):
    files = {
        "book/part/two.md": chapter("Quorvane") + "We ran the quorbulator. " * 3,
        "code.md": f"```\n{chapter('Quorcode')}\n```",
        "passwords.txt": chapter("Quorsecret"),
        "diary/monday.md": chapter("Quordiary"),
        ".hidden/a.md": chapter("Quorhidden"),
        "node_modules/a/README.md": chapter("Quormodule"),
        "program.py": chapter("Quorprogram"),
        "once.txt": "A quortypo stands here once.",
        "binary.txt": "\0",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    with editor_in(tmp_path, {"learning.exclude": ["diary/"], "typos": False}) as client:
        note = client.open("She looked for quor")
        words = until(note.words, lambda words: "Quorvane" in words)
        assert {word for word in words if word[:5].lower() not in ("quoru", "quora")} == {
            "Quorvane",
            "quorbulator",
        }
        client.command("forget", "Quorvane")
        assert "Quorvane" not in note.words()
        client.configure({"projectWords": False})
        assert "quorbulator" not in note.words()


def test_folders_can_be_added_and_removed(tmp_path, client):
    (tmp_path / "one.tex").write_text(chapter("Quorvane"))
    note, folders = client.open("She looked for Quor"), [{"uri": tmp_path.as_uri(), "name": ""}]
    client.notify(
        "workspace/didChangeWorkspaceFolders", {"event": {"added": folders, "removed": []}}
    )
    until(note.words, lambda words: "Quorvane" in words)
    client.notify(
        "workspace/didChangeWorkspaceFolders", {"event": {"added": [], "removed": folders}}
    )
    assert "Quorvane" not in note.words()
