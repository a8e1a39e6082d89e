import shutil
import time
from pathlib import Path

import filelock
import pytest

from foreword.errors import ForewordError
from foreword.profile import upkeep
from foreword.profile.profile import Profile
from tests.processes import until
from tests.profile.machine import after, changes, stored_bytes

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
        here.archive.forget(text)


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


def test_no_file_keeps_the_word(here, tmp_path, monkeypatch):
    here.learn(TEXT)
    (store,) = here.files("*.mdb")
    shutil.copy(store, f"{store}.damaged")
    shutil.copy(store, f"{store}.0123456789abcdef.unfinished")
    here.sync(tmp_path / "cloud")
    shutil.copy(here.files("*.mdb")[0], store)
    monkeypatch.setattr(upkeep, "SMALL_STORE_BYTES", -1)
    here.type(TEXT)
    assert here.files("*.batch")
    idle = here.open()
    idle.record(changes(TEXT))
    here.archive.forget("Vexmoor")
    idle.close()
    assert b"vexmoor" not in stored_bytes(here.folder, tmp_path / "cloud")
    assert b"league" in here.files("*.damaged")[0].read_bytes()
    assert here.open().uses("league") == 3


def test_a_store_that_cannot_be_deleted_is_wiped(here, monkeypatch):
    """Windows refuses to delete the file that an idle editor has open."""
    here.learn(TEXT)
    idle, unlink = here.open(), Path.unlink

    def refuse_stores(path, missing_ok=False):
        if path.suffix == ".mdb":
            raise PermissionError
        unlink(path, missing_ok)

    monkeypatch.setattr(Path, "unlink", refuse_stores)
    here.archive.forget("vexmoor")
    assert len(here.files("*.mdb")) == 2
    assert b"vexmoor" not in stored_bytes(here.folder)
    idle.refresh()
    assert after(idle, "league") == {"today": 1}
    assert here.messages == []


def test_with_the_lock_taken_the_word_is_hidden_now_and_erased_later(here, quick_commits):
    here.learn(TEXT)
    profile = here.open()
    with filelock.FileLock(here.folder / "rewrite.lock"):
        with pytest.raises(ForewordError, match="not yet erased"):
            here.archive.forget("vexmoor")
        profile.refresh()
        assert profile.is_forgotten("vexmoor")
    profile.record(changes("More."))
    until(lambda: here.files("*-00000002-*.mdb") and not here.files("*-00000001-*.mdb"))
    profile.close()
    assert b"vexmoor" not in stored_bytes(here.folder)


def test_forgetting_and_allowing_travel(here, there, tmp_path, monkeypatch):
    cloud, backup = tmp_path / "cloud", tmp_path / "backup.jsonl"
    there.learn(TEXT)
    there.archive.export_to(backup)
    there.sync(cloud)
    with monkeypatch.context() as patch:
        patch.setattr(time, "time_ns", lambda: 9 * 10**18)  # A clock that is far ahead.
        here.archive.forget("vexmoor")
    here.archive.import_from(backup)
    here.sync(cloud)
    there.sync(cloud)
    assert b"vexmoor" not in stored_bytes(here.folder, there.folder, cloud)
    assert there.open().is_forgotten("vexmoor")

    there.archive.allow("vexmoor")
    there.learn("Vexmoor again.")
    there.sync(cloud)
    here.sync(cloud)
    assert not here.open().is_forgotten("vexmoor")
    assert here.open().uses("vexmoor") == 1


def test_a_word_that_was_taken_back_leaves_the_disk_while_the_editor_idles(
    here, quick_commits, monkeypatch
):
    monkeypatch.setattr(upkeep, "JOURNAL_SECONDS", 0.5)
    profile = here.open()
    profile.record(changes("The key is Plumvex"))
    until(lambda: here.trigrams())
    profile.record(changes("The key is Plumvex", -1) | {("<s>", "the", "key"): 0})
    until(lambda: not here.files("*.batch") and len(here.trigrams()) == 1)
    profile.close()
    assert b"plumvex" not in stored_bytes(here.folder)
