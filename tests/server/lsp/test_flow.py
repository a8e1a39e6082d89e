"""Chaining, automatic spaces, phrase items, and lists that keep out of the way."""

import pytest

from tests.server.lsp.client import Client

pytestmark = pytest.mark.slow

UNASKED = {"context": {"triggerKind": 3}}
SENTENCE = "The harbour ferry leaves from pier nine at dawn."


def accept(note, item, hint=True):
    """As an editor does it: the edit, then the item's command."""
    edit = item.get("textEdit") or {"range": item["range"], "newText": item["insertText"]}
    width = edit["range"]["end"]["character"] - edit["range"]["start"]["character"]
    note.replace(note.cursor - width, note.cursor, edit["newText"])
    if hint:
        note.client.command("accepted", *item["command"]["arguments"])


def taught(client):
    client.open().type(f"{SENTENCE}\n\n" * 3)
    return client.open()


@pytest.mark.parametrize("hint", [True, False])
def test_tab_tab_tab_writes_a_sentence(client, hint):
    note = taught(client).type("The harb")
    for _ in range(7):
        accept(note, note.items(**UNASKED)[0], hint)
    assert note.text == "The harbour ferry leaves from pier nine at"


def test_a_chained_list_is_the_one_that_a_space_would_bring(client):
    note = client.open("Thank you very mu")
    accept(note, note.items()[0])
    chained = note.items()
    assert [item["textEdit"]["newText"] for item in chained] == [f" {i['label']}" for i in chained]
    assert [item["label"] for item in chained] == note.type(" ").words()


def test_a_chain_goes_on_where_no_word_is_likely_enough_to_open_a_list():
    with Client({"openThreshold": 1, "phrases.threshold": 1}) as client:
        note = client.open("Thank you very mu")
        accept(note, note.items()[0])
        assert note.items(**UNASKED)
        accept(note, note.ghost_items()[0])
        assert note.text.startswith("Thank you very much ")
        assert not note.type(" ").items(**UNASKED)


def test_accepting_a_last_letter_chains_but_typing_it_does_not(client):
    for accepted in True, False:
        note = client.open("It was a really goo")
        good = next(item for item in note.items() if item["label"] == "good")
        accept(note, good, hint=accepted)
        assert note.items()[0]["textEdit"]["newText"].startswith(" ") == accepted


def test_any_other_key_ends_the_chain(client):
    note = client.open("Thank you very mu")
    accept(note, note.items()[0])
    assert note.items()
    assert note.type("\b\bs").items()[0]["textEdit"]["newText"].startswith("mus")


def test_chained_words_are_learned_and_counted(client):
    note = client.open().type("Thank you very mu")
    accept(note, note.items()[0])
    second = note.items()[0]
    accept(note, second)
    note.type(" ")
    status = client.command("status")
    assert status["wordsLearned"] == 5
    assert status["keysSaved"] == 1 + len(second["label"])


@pytest.mark.parametrize(
    ("key", "result"), [(",", "much,"), (" ", "much "), ("\n", "much\n"), ("f", "much f")]
)
def test_a_space_mark_or_enter_takes_back_the_automatic_space(key, result):
    with Client({"autoSpace": True}) as client:
        note = client.open("Thank you very mu")
        item = note.items()[0]
        assert (item["label"], item["textEdit"]["newText"]) == ("much", "much ")
        accept(note, item)
        assert not note.items(**UNASKED)[0]["textEdit"]["newText"].startswith(" ")
        options = {"tabSize": 4, "insertSpaces": True}
        for edit in note.type(key).ask("onTypeFormatting", ch=key, options=options):
            start, end = (edit["range"][side]["character"] for side in ("start", "end"))
            note.replace(start, end, edit["newText"])
        assert note.text == f"Thank you very {result}"
        note = client.open().type("typed space ,")
        assert note.ask("onTypeFormatting", ch=",", options=options) == []


def test_a_likely_phrase_stands_beside_its_first_word(client):
    note = taught(client).type("The harb")
    assert note.words(**UNASKED)[:2] == ["harbour", SENTENCE.removeprefix("The ")]


@pytest.mark.parametrize(
    "text", ["| Total", "| Thank you very ", "| Name | more info", "We had a meeting", "I saw the"]
)
def test_no_list_opens_over_a_finished_word(client, text):
    note = client.open(text)
    assert note.words(**UNASKED) == []
    assert note.words()


@pytest.mark.parametrize(
    "text", ["Thank you very mu", "I look for", "It is not the end of the wor"]
)
def test_a_list_opens_in_a_word_that_will_likely_go_on(client, text):
    assert client.open(text).words(**UNASKED)


def test_a_word_that_was_left_half_typed_does_not_count_as_finished_later(client):
    for _ in range(2):
        client.open().type("Thank you very mu").close()
    assert client.open("Thank you very mu").words(**UNASKED)[0] == "much"


@pytest.mark.parametrize("line_break", ["\n", "\r\n  ", "\n> "])
def test_a_chain_goes_on_after_the_editor_has_wrapped_a_phrase(client, line_break):
    note = taught(client).type("The harb")
    item = note.items()[1]
    accept(note, item, hint=False)
    note.rewrite(note.text.replace(" from", f"{line_break}from"))
    client.command("accepted", *item["command"]["arguments"])
    assert note.items()[0]["textEdit"]["newText"].startswith(" ")


@pytest.mark.parametrize("text", ["It is in|side. ", "Let us begin|. "])
def test_a_chain_does_not_go_on_in_another_word_that_holds_the_accepted_one(client, text):
    note = client.open(text.replace("|", "") + "I am interested ")
    accept(note, next(item for item in note.items() if item["label"] == "in"))
    note.cursor = text.index("|")
    assert not any(item["textEdit"]["newText"].startswith(" ") for item in note.items())


def test_the_automatic_space_is_taken_back_below_a_line_that_ends_in_a_space():
    with Client({"autoSpace": True}) as client:
        note = client.open("So much \nThank you very mu")
        accept(note, note.items()[0])
        options = {"tabSize": 4, "insertSpaces": True}
        [edit] = note.type(",").ask("onTypeFormatting", ch=",", options=options)
        assert edit["range"]["start"] == {"line": 1, "character": len("Thank you very much")}
