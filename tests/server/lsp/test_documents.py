"""Our copy of a document follows every form of edit, or says that it cannot."""

import pytest

from foreword.text.document import LONGEST_DOCUMENT

pytestmark = pytest.mark.slow


def prefix(note):
    return note.items()[0]["filterText"]


def span(line, start, end):
    return {"start": {"line": line, "character": start}, "end": {"line": line, "character": end}}


def test_every_form_of_edit_is_applied(client):
    note = client.open("one\fpage\nThank you for the kx")
    note.edit([(0, 0, "new\n"), (32, 33, "in")])
    assert prefix(note) == "kin"

    note.rewrite("All new wor")
    assert prefix(note) == "wor"

    note.text = "The ranges are nu"
    note.cursor = len(note.text)
    document = {"uri": note.uri, "version": None}
    changes = [{"range": None, "text": note.text}]
    client.notify("textDocument/didChange", {"textDocument": document, "contentChanges": changes})
    assert prefix(note) == "nu"

    note.send_changes([{"range": span(0, 15, 2**53), "text": "lo"}])
    assert prefix(note) == "lo"

    note.send_changes([{"range": span(0, 17, 15), "text": "ba"}])
    assert prefix(note) == "ba"
    assert client.messages() == []


def test_bytes_that_are_not_utf8_keep_their_columns(client):
    item = b'{"uri":"untitled:1","languageId":"text","version":0,"text":"caf\xe9 \xff\xfe so wh"}'
    client.send_body(b'{"method":"textDocument/didOpen","params":{"textDocument":%s}}' % item)
    params = {"textDocument": {"uri": "untitled:1"}, "position": {"line": 0, "character": 13}}
    [first, *_] = client.request("textDocument/completion", params)["items"]
    assert first["textEdit"]["range"] == span(0, 11, 13)


def test_half_a_surrogate_pair_does_no_harm(client):
    note = client.open().type("Odd \ud83d text is sti")
    assert "still" in note.words()
    note.close()
    assert client.messages() == []


def test_positions_out_of_range(client):
    note = client.open("Thank you very mu\nnext li")
    [item, *_] = note.items(position={"line": 0, "character": 999})
    assert item["textEdit"] == {"range": span(0, 15, 17), "newText": "much"}
    assert note.items(position={"line": 999, "character": 0}) == []


def test_an_unknown_document_gets_an_empty_list(client, tmp_path):
    on_disk = tmp_path / "unopened.md"
    on_disk.write_text("Thank you very mu")
    note = client.open("Thank you very mu", uri=on_disk.as_uri())
    note.close()
    note.type("c")
    note.close()
    assert note.items() == []


def test_an_invalid_edit_ends_suggestions_until_the_whole_text_comes(client):
    note, other = client.open("Thank you very mu"), client.open("Thank you very mu")
    note.send_changes([{"range": span(-1, 0, 0), "text": "x"}])
    note.type("c")
    assert note.words() == []
    assert other.words()
    [message] = client.messages()
    assert "note.md" in message

    note.rewrite("Thank you very mu")
    assert note.words()[0] == "much"


def test_a_document_past_the_limit_gets_one_message_and_no_suggestions(client):
    line = "Thank you very mu\n"
    at_start = {"line": 0, "character": 17}
    huge = client.open(line * (LONGEST_DOCUMENT // len(line) + 1), name="huge.md")
    growing = client.open(line, name="growing.md")
    growing.send_changes([{"range": span(1, 0, 0), "text": huge.text}])
    for note in (huge, growing):
        note.send_changes([{"range": span(0, 0, 0), "text": ""}])
        params = {"textDocument": {"uri": note.uri}, "position": at_start}
        assert client.request("textDocument/completion", params)["items"] == []
    first, second = client.messages()
    assert "huge.md" in first
    assert "growing.md" in second


def test_nothing_is_offered_while_an_input_method_composes(client):
    note = client.open("Thank you very mu")
    client.notify("foreword/composing", {"uri": note.uri, "active": True})
    assert note.items() == note.ghost_items() == []
    client.notify("foreword/composing", {"uri": note.uri, "active": False})
    assert note.items()
