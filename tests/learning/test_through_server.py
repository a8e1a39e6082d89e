"""The same kinds of history through `foreword serve`, judged by the profile that it leaves."""

import random
from collections import Counter
from functools import partial

import pytest

from foreword.paths import data_folder
from foreword.profile.profile import Profile
from foreword.text.tokens import key
from foreword.text.tokens.casing import split_surface
from tests.learning.editor import STYLES, Reporter, grams
from tests.learning.test_learner import LONG, NOTE, OLD, PRIVATE
from tests.learning.test_random_histories import Writer
from tests.server.lsp.client import Client


class RemoteEditor(Reporter):
    """A completion request is what makes the server settle."""

    def __init__(self, client, style="keys", text="", settles=lambda: False, path=None):
        super().__init__(style, text)
        self.client, self.settles, self.path = client, settles, path
        self.note = client.open(text, uri=path and path.as_uri())

    def send(self, changes):
        if self.style == "full":
            self.note.rewrite(self.text)
        else:
            self.note.edit(changes)
        if self.settles():
            self.note.cursor = self.cursor
            self.note.words()

    def pause(self, paused=True):
        self.client.command("pause" if paused else "resume")
        return self

    def save(self):
        self.path.write_text(self.text, encoding="utf-8")
        self.client.notify("textDocument/didSave", {"textDocument": {"uri": self.note.uri}})
        return self.wait()

    def wait(self):
        self.client.command("status")
        return self


def check(home, expected, unstored=()):
    """The stored words and trigrams have exactly the expected uses."""
    trigrams, words = Counter(), Counter()
    for (two_back, one_back, surface), uses in expected.items():
        word = key(split_surface(surface)[0])
        trigrams[two_back, one_back, word] += uses
        words[word] += uses
    profile = Profile(home / "profile")
    try:
        assert +Counter({word: profile.uses(word) for word in profile.words}) == words
        for (*context, word), uses in trigrams.items():
            ids, _, stored = profile.followers(tuple(context))
            assert stored[list(ids).index(profile.words.index(word))] == uses
    finally:
        profile.close()
    files = [file for file in (home / "profile").rglob("*") if file.is_file()]
    stored = b"".join(file.read_bytes() for file in files).lower()
    assert not [word for word in unstored if word.encode() in stored]


def test_random_histories(home):
    expected = Counter()
    with Client() as client:
        for seed, style in enumerate(STYLES * 2):
            writer = Writer(random.Random(seed), style, partial(RemoteEditor, client))
            expected += writer.write(steps=10)
            writer.editor.note.close()
    check(home, expected, unstored=["vexmoor", "otterquill"])


def test_drafts_fences_and_passwords(home):
    with Client() as client:
        editor = RemoteEditor(client, settles=lambda: True)
        editor.type("See you soon.").replace("See you soon.", "").type(NOTE + "make all\n")
        editor.after(NOTE).type("```\n").go(-1).type("```\n\nThe key is Plumvex")
        editor.go(0).type("Well. ").go(-1).type("7!kettleqz for now.\n")
    check(home, grams("See you soon.", editor.text), unstored=["plumvex", "kettleqz"])


def test_paused_text_stays_unlearned_when_it_moves(home):
    with Client() as client:
        editor = RemoteEditor(client).pause().type(PRIVATE).pause(False).type(NOTE)
        editor.replace(PRIVATE, "").go(-1).paste(PRIVATE)
    check(home, grams(NOTE), unstored=["otterquill", "hushwind"])


def test_one_file_in_two_editors_counts_once(home, tmp_path):
    path = tmp_path / "café notes.md"
    path.write_text(OLD)
    with Client() as one, Client() as other:
        editors = [RemoteEditor(one, "bursts", OLD, path=path)]
        editors.append(RemoteEditor(other, "lines", OLD, path=path).wait())
        for text in [NOTE, "It rained.\n\n", LONG, "Then it cleared.\n"]:
            writing, watching = editors
            writing.go(-1).type(text).save()
            watching.go(-1).paste(text).wait()
            editors.reverse()
    check(home, grams(NOTE, "It rained.", LONG, "Then it cleared."), unstored=["vexmoor"])


def test_a_plugin_and_a_general_client_in_one_editor_count_once(home):
    left_over = data_folder() / "plugins" / f"{2**31 - 4}-0"
    left_over.parent.mkdir(parents=True)
    left_over.touch()
    with Client() as general, Client(start=False) as plugin, Client(start=False) as elsewhere:
        editors = [RemoteEditor(general).wait()]
        plugin.initialize(capabilities={"experimental": {"forewordPlugin": True}})
        elsewhere.initialize(processId=None)
        for editor in [*editors, RemoteEditor(plugin)]:
            editor.type(NOTE).wait()
        RemoteEditor(elsewhere).type("It rained.\n")
    check(home, grams(NOTE, "It rained."))
    assert not left_over.exists()


def test_learning_the_file_does_not_count_typed_text_again(home, tmp_path, cli):
    with Client() as client:
        editor = RemoteEditor(client, text=OLD, path=tmp_path / "note.md").type(NOTE)
        assert client.command("learnFile", editor.note.uri) == len(OLD.split())
        editor.type("It rained.\n").save()
    cli("profile", "learn", editor.path)
    check(home, grams(editor.text))


@pytest.mark.parametrize("name", [".env.local", "journal/may.md"])
def test_excluded_files_teach_nothing(home, name):
    with Client({"learning": {"exclude": ["journal/"]}}) as client:
        client.open(name=name).type(PRIVATE)
        client.open().type(NOTE)
    check(home, grams(NOTE), unstored=["otterquill"])
