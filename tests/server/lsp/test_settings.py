"""Settings arrive in four ways, and apply at once."""

import pytest
from lsprotocol import types

from foreword_server.lsp.server import TYPING_A_PATH_TICKS
from tests.server.lsp.client import Client
from tests.server.lsp.test_soak import InProcess
from tests.server.lsp.typed import start, words, write

pytestmark = pytest.mark.slow

PULLS = {"workspace": {"configuration": True}}


def length(client):
    return len(client.open("We saw a ").words())


def push(client, settings):
    client.notify("workspace/didChangeConfiguration", {"settings": settings})


async def test_the_editor_is_asked_at_the_start_and_when_it_only_says_that_something_changed(
    editor,
):
    editor.set_configuration({"maxSuggestions": 2}, section="foreword")
    await start(editor, "neovim", settings={"maxSuggestions": 9})
    place = write(editor, "We saw a ")
    assert len(await words(editor, place)) == 2

    editor.set_configuration({"maxSuggestions": 3}, section="foreword")
    editor.workspace_did_change_configuration(types.DidChangeConfigurationParams(settings=None))
    assert len(await words(editor, place)) == 3


def test_each_layer_overrides_the_one_before_and_can_be_taken_back(config_file):
    config_file.write_text("maxSuggestions = 2\nsmoothing = 'katz'")
    with Client({"foreword": {"maxSuggestions": 3}, "other": {"tool": 1}}) as client:
        assert length(client) == 3
        client.configure({"maxSuggestions": 4})
        assert length(client) == 4
        client.configure({})
        assert length(client) == 3
        assert client.command("status")["smoothing"] == "katz"
        assert client.messages() == []


def test_an_empty_answer_leaves_the_initialization_options():
    with Client({"maxSuggestions": 3}, capabilities=PULLS) as client:
        for client.configuration in (None, {}, []):
            push(client, None)
            assert length(client) == 3
        assert client.messages() == []


def test_only_our_part_of_a_push_is_taken(client):
    for settings, expected in [
        ({"maxSuggestions": 2}, 2),
        ({"python": {"maxSuggestions": 9}, "spelling": {"enabled": False}}, 2),
        ({"maxSuggestions": 3, "ltex": {"language": "de"}}, 3),
        ({"foreword.maxSuggestions": 4, "enabled": False}, 4),
        ({"foreword": {"maxSuggestions": 5}, "enabled": False}, 5),
        (None, 5),
        ([], 5),
    ]:
        push(client, settings)
        assert length(client) == expected, settings
    assert client.messages() == []


def test_the_config_file_is_read_again_when_it_changes(client, config_file):
    assert length(client) == 6
    config_file.write_text("[foreword]\nmaxSuggestions = 2")
    assert length(client) == 2
    config_file.unlink()
    assert length(client) == 6


def test_smoothing_changes_the_probabilities_at_once(client):
    note = client.open("We would like to ")
    before = [item["detail"] for item in note.items()]
    client.configure({"smoothing": "stupid-backoff"})
    assert [item["detail"] for item in note.items()] != before


def test_each_fault_gets_one_message_and_the_rest_applies():
    bad = {"smoothing": "smooth", "colour": "red", "model": "nowhere"}
    with Client(bad) as client:
        for count in (2, 3):
            client.configure(bad | {"maxSuggestions": count})
            assert length(client) == count
        messages = client.messages()
        assert client.command("status")["model"] == "English"
    assert len(messages) == 3
    for name in ("smoothing", "colour", "nowhere"):
        assert any(name in message for message in messages)


def test_switched_off_it_offers_nothing(client):
    note = client.open("Call me as soon ")
    client.configure({"enabled": False})
    assert note.items() == note.ghost_items() == []
    client.configure({"enabled": True})
    assert note.items()


def test_of_a_model_that_is_typed_in_only_the_first_and_last_faults_show():
    client = InProcess("utf-16")
    try:
        for name in "now", "nowh", "nowhere":
            client.configure({"model": name})
        for _ in range(TYPING_A_PATH_TICKS):
            client.server.tick()
        messages = [message for message in client.messages() if "now" in message]
    finally:
        client.server.close()
    assert ["nowhere" in message for message in messages] == [False, True]
