"""The settings `words` and `shortcuts`."""

import html
import re
import tomllib

import pytest
from msgspec.structs import replace

from foreword.configuration import resolve_settings
from foreword.own_words import add_word
from foreword.profile.profile import Profile
from foreword.switches import learn_in
from tests.server.lsp.client import Client, ServerError
from tests.server.lsp.test_flow import UNASKED, accept

ADDRESS = "12 Quillon Lane\nnear Yarrowby ${1:York} $HOME"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("word", "text"),
    [
        ("McGillivray", "I wrote to McG"),
        ("McGillivray", "I wrote to mcgi"),
        ("kubectl", "Kubec"),
        ("thier", "We use thi"),  # It looks like a typo.
        ("Scunthorpe United", "They lost to Scun"),
        ("Zoë", "I wrote to Zo"),
    ],
)
def test_a_listed_word_is_offered_with_its_own_capitals(word, text):
    with Client({"words": [word]}) as client:
        assert word in client.open(text).words(**UNASKED)


@pytest.mark.slow
def test_a_listed_word_comes_as_ghost_text_and_counts_as_finished():
    with Client({"words": ["McGillivray", "teh"]}) as client:
        assert client.open("I wrote to McGi").ghost_items()[0]["insertText"] == "McGillivray"
        assert client.open("We use teh").words(**UNASKED) == []


@pytest.mark.slow
def test_a_listed_name_leaves_the_ordinary_word_alone():
    with Client({"words": ["Will"]}) as client:
        assert client.open("I think that it wi").words()[0] == "will"


def test_a_word_added_in_one_editor_is_offered_in_another(client, cli):
    with Client() as other:
        client.command("forget", "quillonby")
        client.command("addWord", "quillonby")
        client.command("addWord", "QuillonBy")
        assert other.open("We met in quil").words()[0] == "QuillonBy"
        assert cli("words", "list").stdout == "QuillonBy\n"
        cli("words", "remove", "quillonby")
        assert "QuillonBy" not in other.open("We met in quil").words()
    assert "not among" in cli("words", "remove", "quillonby", status=1).stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    "before",
    [
        "# Mine\n[learning]\nenabled = true  # on\n",
        "\ufeff# Mine\r\nwords = [\r\n  'Oda',  # on\r\n]\r\n",
        "# Mine\n[foreword]\nwords = ['Oda']  # on\n[foreword.learning]\nenabled = true",
        "# Mine\nforeword.order = 3  # on\n",
    ],
)
def test_adding_a_word_keeps_the_rest_of_the_file(before, config_file, cli):
    config_file.write_bytes(before.encode())
    cli("words", "add", 'O"Neill\\', "Łukasz")
    after = config_file.read_text(encoding="utf-8")
    assert "# Mine" in after
    assert "# on" in after
    listed = cli("words", "list")
    assert listed.stdout.split() == ["Oda"] * ("Oda" in before) + ['O"Neill\\', "Łukasz"]
    assert not listed.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    "before",
    [
        "foreword.order = 3\nforeword.typos = false\n",
        "learning.enabled = true\norder = 3\nlearning.exclude = ['a']\n",
        "learning.enabled = true\norder = 3\n",
        "[foreword.learning]\nenabled = true\n[shortcuts]\na = 'b'\n[foreword.neural]\nenabled = 0",
        "foreword.words = []\norder = 3\nforeword.learning.applications = []\n",
        "words = []\n[foreword]\nwords = []\n",
        "learning = {enabled = true}\n",
        "[learning]\nenabled = true\n[shortcuts]\na = 'b'\n",
    ],
)
def test_only_the_list_changes_however_the_tables_are_written(before, config_file):
    config_file.write_text(before)
    old, _ = resolve_settings()
    add_word("Oda", Profile(None, old.personal))
    learn_in("foreword-app://mousepad/1", True)
    learning = replace(old.learning, applications=("mousepad",))
    assert resolve_settings() == (replace(old, words=("Oda",), learning=learning), [])


@pytest.mark.parametrize("end", [b"\n", b"\r\n"])
def test_the_line_ends_of_the_file_are_kept(end, config_file, cli):
    config_file.write_bytes(b"order = 3" + end)
    cli("words", "add", "Oda")
    assert config_file.read_bytes() == b"order = 3" + end + b'words = ["Oda"]' + end


@pytest.mark.slow
def test_stray_spaces_in_an_entry_do_not_count(config_file, client):
    config_file.write_text('words = ["", " ", " Ludlow\\n Road "]')
    assert client.open("We met in Ludl").words()[0] == "Ludlow Road"
    client.command("removeWord", "ludlow road")
    assert tomllib.loads(config_file.read_text()) == {"words": ["", " "]}


@pytest.mark.slow
def test_forgetting_a_word_hides_a_listed_name_that_holds_it():
    with Client({"words": ["Ludlow Road"]}) as client:
        client.command("forget", "ludlow")
        assert "Ludlow Road" not in client.open("We met in Ludl").words()


@pytest.mark.posix("needs a symbolic link")
def test_a_linked_config_file_stays_a_link(config_file, cli, tmp_path):
    (tmp_path / "kept.toml").write_text("order = 3\n")
    config_file.symlink_to(tmp_path / "kept.toml")
    cli("words", "add", "Oda")
    assert tomllib.loads((tmp_path / "kept.toml").read_text()) == {"order": 3, "words": ["Oda"]}


@pytest.mark.slow
@pytest.mark.parametrize("text", ["words = [", "words = 'Oda'"])
def test_a_faulty_config_file_is_left_as_it_is(text, config_file, client):
    config_file.write_text(text)
    with pytest.raises(ServerError, match=r"config\.toml"):
        client.command("addWord", "Oda")
    assert config_file.read_text() == text


@pytest.mark.slow
def test_a_shortcut_offers_plain_text_from_config_and_from_the_editor(config_file):
    config_file.write_text('shortcuts = {sig = "Yours,\\nOda"}')
    with Client({"shortcuts": {"addr": ADDRESS}}) as client:
        assert client.open("sig").words(**UNASKED)[0] == "Yours,\nOda"
        assert client.open("Send it to add").words()[-1] == ADDRESS
        item = client.open("Send it to addr").items(**UNASKED)[0]
        assert item["textEdit"]["newText"] == ADDRESS
        assert item.get("insertTextFormat", 1) == item["insertTextMode"] == 1


@pytest.mark.slow
@pytest.mark.parametrize("way", ["at once", "key by key", "indented", "quoted"])
def test_a_shortcuts_text_is_never_learned(way, home):
    with Client({"shortcuts": {"addr": ADDRESS}}) as client:
        note = client.open().type("Send parcels to addr")
        item = note.items()[0]
        if way == "at once":
            accept(note, item)
        else:
            lead = {"indented": "  ", "quoted": "> "}.get(way, "")
            note.type("\b" * 4 + ADDRESS.replace("\n", f"\n{lead}"))
        note.type(" by Tuesday please. ").close()
    stored = b"".join(
        file.read_bytes().lower() for file in (home / "profile").rglob("*") if file.is_file()
    )
    assert b"parcels" in stored
    assert b"tuesday" in stored
    assert b"quillon" not in stored
    assert b"yarrowby" not in stored


@pytest.mark.slow
def test_a_bad_shortcut_is_named_and_the_others_work():
    with Client({"shortcuts": {";x": "text", "nr": 5, "omw": "on my way"}}) as client:
        assert client.open("omw").words()[0] == "on my way"
        assert [message.split()[3] for message in client.messages()] == [
            "shortcuts.;x",
            "shortcuts.nr",
        ]


@pytest.mark.slow
def test_a_word_that_only_begins_like_a_shortcut_is_learned():
    with Client({"shortcuts": {"reg": "regards, Oda"}}) as client:
        note = client.open().type("I write reg")
        assert note.words()[0] == "regards, Oda"
        note.type("arding the ferry ")
        assert client.command("status")["wordsLearned"] == 5


@pytest.mark.slow
def test_a_phrase_does_not_push_a_shortcut_off_the_list():
    with Client({"shortcuts": {"muchlove": "With love"}, "phrases.threshold": 0}) as client:
        client.configure({"maxSuggestions": 3})
        details = [item["detail"].split()[-1] for item in client.open("Thank you very muc").items()]
        assert details[1:] == ["phrase", "shortcut"]


@pytest.mark.slow
def test_explain_shows_the_real_list_and_a_cloud_of_single_words():
    with Client({"shortcuts": {"confidential": "<i>Private"}, "phrases.threshold": 0}) as client:
        note = client.open("Thank you for your con")
        page = client.command("explain", note.uri, note.position())
        assert list(map(html.unescape, re.findall("<tr><td>(.*?)</td>", page))) == note.words()
        assert note.words()[-1] == "<i>Private"
        cloud = re.findall('em">(.*?)</span>', page)
        assert len(cloud) > 40
        assert all(word.lower().startswith("con") and " " not in word for word in cloud)


@pytest.mark.slow
def test_a_shortcut_is_not_learned_however_many_others_are_listed():
    shortcuts = {f"sig{letter}": f"Yours {letter}" for letter in "abcdefghij"} | {"sig": "Oda Lund"}
    with Client({"shortcuts": shortcuts, "maxSuggestions": 30}) as client:
        note = client.open().type("from sig")
        accept(note, note.items()[0])
        note.type(" ")
        assert client.command("status")["wordsLearned"] == 1
