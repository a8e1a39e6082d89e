"""Text without a file: a site's field, or the keys that an input method has seen."""

import random

import pytest

from tests.server.lsp.client import Client
from tests.server.lsp.test_flow import accept

pytestmark = pytest.mark.slow

SITE, APP = "foreword-site://chat.example.org/1", "foreword-app://Mousepad/1"


def press(note, keys):
    for key in keys:
        note.client.notify("foreword/typed", {"uri": note.uri, "keys": 1})
        note.type(key)
    return note


def send(note):
    note.client.notify("foreword/sent", {"uri": note.uri})
    note.rewrite("")


def learned(client):
    return client.command("status")["wordsLearned"]


def test_every_word_of_a_sent_message_is_learned_and_stays(client):
    chat = client.open(uri=SITE, language="plaintext")
    for message in "see you at Quillonby", "yes", "bring the mpa\b\bap":
        send(press(chat, message))
    assert learned(client) == 8
    assert client.open("see you at ").words()[0] == "Quillonby"


def test_a_new_last_word_that_may_be_a_password_is_not_learned(client):
    press(client.open(uri=SITE), "we sail with Plumv").close()
    send(press(client.open(uri=SITE), "Plumvex"))
    assert learned(client) == 3


def test_a_draft_that_is_cleared_and_not_sent_is_unlearned(client):
    press(client.open(uri=SITE), "you never listen to me ").rewrite("")
    assert learned(client) == 0


def test_what_a_script_writes_is_not_learned_even_letter_by_letter(client):
    chat = press(client.open(uri=SITE), "we sail ")
    chat.type("from the secret cove ")
    chat.paste("at dawn ")
    send(press(chat, "with Oda"))
    assert learned(client) == 4


def test_an_accepted_suggestion_is_learned(client):
    chat = press(client.open(uri=SITE), "Thank you very mu")
    accept(chat, chat.items()[0])
    accept(chat, chat.items()[0])
    send(chat)
    assert learned(client) == 5


def test_a_sliding_window_loses_no_word():
    words = random.Random(1).choices(["ferry", "harbour", "we", "the", "sail", "a"], k=249)
    with Client({"learning.applications": ["mousepad"]}) as client:
        keys = client.open(uri=APP)
        for key in " ".join(words):
            if len(press(keys, key).text) > 100:
                keys.replace(0, 1, "")
                keys.cursor = len(keys.text)
        send(keys)
        assert learned(client) == 249


@pytest.mark.parametrize(
    ("uri", "settings", "words"),
    [
        (SITE, {"learning.exclude": ["site:example.org"]}, 0),
        (SITE, {"learning.exclude": ["site:https://Chat.Example.org/inbox"]}, 0),
        (
            "foreword-site://xn--bcher-kva.example:8080/1",
            {"learning.exclude": ["site:bücher.example"]},
            0,
        ),
        (SITE, {"learning.exclude": ["site:ample.org", "app:chat.example.org", "*.md"]}, 2),
        (SITE, {"disabledIn": ["site:example.org"]}, 0),
        ("foreword-site://notes.app/1", {"learning.exclude": ["app:slack"]}, 2),
        (APP, {}, 0),
        (APP, {"learning.applications": ["mousepad"], "learning.exclude": ["app:mousepad"]}, 0),
    ],
)
def test_a_site_or_application_can_be_left_out(uri, settings, words):
    with Client(settings) as client:
        send(press(client.open(uri=uri), "we sail"))
        assert learned(client) == words


def test_switches_are_kept_in_the_shared_settings(client):
    client.command("enableIn", SITE, False)
    client.command("learnIn", APP, True)
    with Client() as other:
        assert other.open("Thank you very ", uri=SITE).words() == []
        assert other.command("status", SITE)["enabled"] is False
        assert other.open("Thank you very ", uri="foreword-site://example.org/1").words()
        assert other.command("status", APP)["learning"] == "on"
        client.command("enableIn", SITE, True)
        client.command("learnIn", APP, False)
        assert other.open("Thank you very ", uri=SITE).words()
        assert other.command("status", APP)["learning"] == "excluded"


@pytest.mark.parametrize(("entry", "is_silent"), [("app:slack", True), ("site:a.example", False)])
def test_an_unnamed_application_may_be_one_that_is_switched_off(entry, is_silent):
    with Client({"disabledIn": [entry]}) as client:
        words = client.open("Thank you very ", uri="foreword-app://unknown/1").words()
        assert (words == []) is is_silent


def test_a_pages_text_is_not_offered_on_another_page(client):
    client.open("In the morning Ysmeralde walked. " * 10, uri=SITE)
    for uri in "foreword-site://other.example/1", None:
        assert "Ysmeralde" not in client.open("I saw Ysm", uri=uri).words()


def test_a_switch_leaves_the_other_entries_alone(client, config_file):
    config_file.write_text('disabledIn = ["app:slack", "site:example.org"]')
    client.command("enableIn", "foreword-site://notes.app/1", True)
    client.command("enableIn", SITE, False)
    for uri in "foreword-app://slack/1", "foreword-site://mail.example.org/1", SITE:
        assert client.command("status", uri)["enabled"] is False


def test_a_shortcut_is_not_learned_when_the_window_slides_in_the_same_change():
    settings = {"learning.applications": ["mousepad"], "shortcuts": {"addr": "at Quillon Lane"}}
    with Client(settings) as client:
        keys = press(client.open(uri=APP), "we all meet addr")
        keys.edit([(12, 16, keys.words()[0]), (0, 3, "")])
        send(keys)
        assert learned(client) == 3
