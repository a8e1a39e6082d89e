"""Each editor reports an accept in its own way. All of them count once."""

import pytest

from tests.server.lsp.client import Client

pytestmark = pytest.mark.slow

BEFORE, TYPED, WORD = "It is very ", "imp", "important"
START = len(BEFORE)
SAVED = len(WORD) - len(TYPED) - 1


def hint(note, item):
    command = item["command"]
    params = {"command": command["command"], "arguments": command["arguments"]}
    note.client.request("workspace/executeCommand", params)


def replace(note, item):
    note.replace(START, note.cursor, item["label"])


def key_by_key(note, word):
    """Neovim: one notification that deletes the word and types another."""
    deletions = [(end - 1, end, "") for end in range(note.cursor, START, -1)]
    note.edit([*deletions, *((START + i, START + i, letter) for i, letter in enumerate(word))])


def with_a_hint(note, item):
    replace(note, item)
    hint(note, item)


def with_a_late_and_repeated_hint(note, item):
    replace(note, item)
    note.type(" ").items()
    hint(note, item)
    hint(note, item)


def with_an_early_hint(note, item):
    hint(note, item)
    replace(note, item)


def as_the_whole_text(note, _):
    note.rewrite(BEFORE + WORD)


def with_the_next_key(note, _):
    note.paste(WORD.removeprefix(TYPED) + ",")


def after_browsing(note, _):
    key_by_key(note, note.words()[1])
    key_by_key(note, WORD)


def browsed_and_cancelled(note, _):
    key_by_key(note, WORD)
    key_by_key(note, TYPED)


def typed_out(note, _):
    note.type(WORD.removeprefix(TYPED))


def pasted_something_longer(note, _):
    note.paste("ortantissimo")


WAYS = {
    replace: SAVED,
    with_a_hint: SAVED,
    with_a_late_and_repeated_hint: SAVED,
    with_an_early_hint: SAVED,
    as_the_whole_text: SAVED,
    with_the_next_key: SAVED,
    after_browsing: SAVED,
    browsed_and_cancelled: 0,
    typed_out: 0,
    pasted_something_longer: 0,
}


def total(client):
    return client.command("status")["keysSaved"]


def saved_by(client, way):
    before, note = total(client), client.open(BEFORE + TYPED)
    way(note, next(item for item in note.items() if item["label"] == WORD))
    note.type(" to ").items()
    return total(client) - before


def test_every_way_of_accepting_counts_once_and_the_total_is_kept():
    with Client() as client:
        assert {way: saved_by(client, way) for way in WAYS} == WAYS
    with Client() as client:
        assert total(client) == sum(WAYS.values())


def test_ghost_text_counts_as_far_as_it_is_taken(client):
    for _ in range(6):
        client.open().type("With warmest wishes from the harbour\n").close()
    note = client.open("With warmest wi")
    [item] = note.ghost_items()
    assert item["insertText"].startswith("wishes from")
    note.paste("shes")
    note.type("!")
    assert total(client) == len("shes") - 1


def test_with_learning_off_the_count_is_shown_but_not_stored(home):
    with Client({"learning": {"enabled": False}}) as client:
        assert saved_by(client, replace) == SAVED
    assert not (home / "profile").exists()
