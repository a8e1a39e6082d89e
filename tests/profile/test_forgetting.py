import shutil
import time
from contextlib import closing
from pathlib import Path

import filelock
import pytest

from foreword.errors import ForewordError
from foreword.profile import scheduler
from foreword.profile.profile import Profile
from foreword.profile.storage import contents
from tests.processes import until
from tests.profile.machine import after, changes, stored_bytes, trigrams_of

TEXT = "Vexmoor is far. We saw VEXMOOR, Vexmoor’s gate and the anti-vexmoor league today."


@pytest.mark.parametrize(
    ("word", "token", "covered"),
    [
        ("Vexmoor", "vexmoor's", True),
        ("vexmoor", "d'vexmoor", True),
        ("vexmoor,", "anti-vexmoor-ish", True),
        ("long-winded", "too-long-winded", True),
        ("Ре\u0301ка", "ре\u0301ка", True),
        ("don’t", "don't", True),
        ("Don", "don's", True),
        ("Don", "don't", False),
        ("long-winded", "long", False),
        ("vex", "vexmoor", False),
        ("résumé", "resume", False),
    ],
)
def test_what_forgetting_covers(word, token, covered):
    profile = Profile(None)
    profile.forget(word)
    assert profile.is_forgotten(token) == covered
    profile.allow(word)
    assert not profile.is_forgotten(token)


@pytest.mark.parametrize("text", ["", "two words", "42", "Plumvex7!kettleqz", "<s>", "\udc80"])
def test_only_a_word_can_be_forgotten(here, text):
    with pytest.raises(ForewordError, match="one word"):
        here.stored.forget(text)


@pytest.mark.parametrize("on_disk", [True, False])
def test_a_pending_word_goes_and_its_neighbours_stay(here, on_disk):
    profile = here.open() if on_disk else Profile(None)
    profile.record(changes(TEXT))
    generation = profile.generation
    profile.forget("vexmoor")
    profile.record(changes(TEXT))
    assert profile.generation != generation
    assert not [word for word in profile.words if "vexmoor" in word]
    assert after(profile, "league") == {"today": 2}
    assert profile.uses("gate") == 2
    profile.allow("vexmoor")
    assert profile.uses("vexmoor") == 0
    profile.record(changes("See Vexmoor."))
    assert profile.uses("vexmoor") == 1
    profile.close()


@pytest.mark.posix("Windows keeps a store until its reader refreshes, and this one never does")
def test_no_file_keeps_the_word(here, tmp_path, monkeypatch):
    here.learn(TEXT)
    (store,) = here.files("*.mdb")
    first = store.read_bytes()
    shutil.copy(store, f"{store}.damaged")
    shutil.copy(store, f"{store}.0123456789abcdef.unfinished")
    here.sync(tmp_path / "cloud")
    store.write_bytes(first)
    monkeypatch.setattr(scheduler, "SMALL_STORE_BYTES", -1)
    here.type(TEXT)
    assert here.files("*.batch")
    idle = here.open()
    idle.record(changes(TEXT))
    here.stored.forget("Vexmoor")
    idle.close()
    assert b"vexmoor" not in stored_bytes(here.folder, tmp_path / "cloud")
    assert b"league" in here.files("*.damaged")[0].read_bytes()
    assert here.open().uses("league") == 3


def test_a_store_that_is_held_open_stays_readable_and_goes_once_it_is_free(here, monkeypatch):
    """Windows refuses to delete the file that an idle editor has open."""
    here.learn(TEXT)
    idle, unlink = here.open(), Path.unlink

    def refuse_stores(path, missing_ok=False):
        if path.suffix == ".mdb":
            raise PermissionError
        unlink(path, missing_ok)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "unlink", refuse_stores)
        patch.setattr(contents, "RELEASE_SECONDS", 0.1)
        with pytest.raises(ForewordError, match=r"not yet erased.*has an older copy"):
            here.stored.forget("vexmoor")
    assert after(idle, "league") == {"today": 1}
    idle.refresh()
    until(lambda: len(here.files("*.mdb")) == 1)
    idle.close()
    assert b"vexmoor" not in stored_bytes(here.folder)
    assert here.messages == []


def test_with_the_lock_taken_the_word_is_hidden_now_and_erased_later(here, quick_commits):
    here.learn(TEXT)
    profile = here.open()
    with filelock.FileLock(here.folder / "rewrite.lock"):
        with pytest.raises(ForewordError, match="not yet erased"):
            here.stored.forget("vexmoor")
        profile.refresh()
        assert profile.is_forgotten("vexmoor")
    profile.record(changes("More."))
    until(lambda: here.files("*-00000002-*.mdb"))
    profile.refresh()  # Lets go of the old store, which Windows would keep.
    until(lambda: not here.files("*-00000001-*.mdb"))
    profile.close()
    assert b"vexmoor" not in stored_bytes(here.folder)


def test_forgetting_and_allowing_travel(here, there, tmp_path, monkeypatch):
    cloud, backup = tmp_path / "cloud", tmp_path / "backup.jsonl"
    there.learn(TEXT)
    there.stored.export_to(backup)
    there.sync(cloud)
    with monkeypatch.context() as patch:
        patch.setattr(time, "time_ns", lambda: 9 * 10**18)  # A clock that is far ahead.
        here.stored.forget("vexmoor")
    here.stored.import_from(backup)
    here.sync(cloud)
    there.sync(cloud)
    assert b"vexmoor" not in stored_bytes(here.folder, there.folder, cloud)
    assert there.open().is_forgotten("vexmoor")

    there.stored.allow("vexmoor")
    there.learn("Vexmoor again.")
    there.sync(cloud)
    here.sync(cloud)
    assert not here.open().is_forgotten("vexmoor")
    assert here.open().uses("vexmoor") == 1


def test_forgetting_then_allowing_still_erases_elsewhere(here, there, tmp_path):
    cloud = tmp_path / "cloud"
    there.learn(TEXT)
    here.stored.forget("vexmoor")
    here.stored.allow("vexmoor")
    here.learn("Vexmoor again.")
    for machine in (there, here, there):
        machine.sync(cloud)
    assert [machine.open().uses("vexmoor") for machine in (here, there)] == [1, 1]
    assert b"anti-vexmoor" not in stored_bytes(here.folder, there.folder, cloud)


def test_allowing_lifts_no_later_forgetting_whatever_the_clocks(here, there, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(time, "time_ns", lambda: 9 * 10**18)
        there.stored.forget("vexmoor")
        there.stored.allow("vexmoor")
        there.learn(TEXT)
        there.sync(tmp_path / "cloud")
    here.stored.forget("vexmoor")
    here.sync(tmp_path / "cloud")
    assert here.open().is_forgotten("vexmoor")
    assert b"vexmoor" not in stored_bytes(here.folder, tmp_path / "cloud")


def test_forgetting_reaches_retired_devices_but_not_the_users_exports(here, there, tmp_path):
    cloud = tmp_path / "cloud"
    there.learn(TEXT)
    there.sync(cloud)
    here.sync(cloud)
    here.stored.export_to(cloud / "foreword-backup.jsonl")
    here.stored.reset()
    here.stored.forget("vexmoor")
    holding = [path.name for path in cloud.iterdir() if b"vexmoor" in path.read_bytes()]
    assert holding == ["foreword-backup.jsonl"]
    here.sync(cloud)
    assert (here.open().uses("league"), here.open().uses("vexmoor")) == (1, 0)


@pytest.mark.parametrize("in_editor", [False, True])
def test_an_allowed_word_is_learned_again_and_nothing_else_twice(here, in_editor):
    def learn():
        if not in_editor:
            return here.learn(TEXT)
        with closing(here.open()) as profile:
            return profile.learn(TEXT, "plain")

    learn()
    for _ in range(2):
        here.stored.forget("vexmoor")
        assert learn() == 0
        here.stored.allow("vexmoor")
        assert [learn(), learn()] == [4, 0]
        assert here.trigrams() == trigrams_of(TEXT)


def test_deleted_text_leaves_a_large_profile_when_the_editor_closes(
    here, quick_commits, monkeypatch
):
    monkeypatch.setattr(scheduler, "SMALL_STORE_BYTES", -1)
    monkeypatch.setattr(scheduler, "LAST_COMPACTION_SECONDS", 0)
    profile = here.open()
    profile.record(changes("The key is Plumvex"))
    until(here.trigrams)
    profile.record(changes("The key is Plumvex", -1))
    profile.close()
    until(lambda: not here.files("*.batch"))
    assert b"plumvex" not in stored_bytes(here.folder)


def test_a_word_that_was_taken_back_leaves_the_disk_while_the_editor_idles(
    here, quick_commits, monkeypatch
):
    monkeypatch.setattr(scheduler, "JOURNAL_SECONDS", 0.5)
    profile = here.open()
    profile.record(changes("The key is Plumvex"))
    until(lambda: here.trigrams())
    profile.record(changes("The key is Plumvex", -1) | {("<s>", "the", "key"): 0})
    until(lambda: not here.files("*.batch") and len(here.trigrams()) == 1)
    profile.close()
    assert b"plumvex" not in stored_bytes(here.folder)
