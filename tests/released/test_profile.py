"""What version 0.1.0 stored opens whole. It wrote every file in `profile-1.zip`."""

import shutil
from pathlib import Path

import pytest

from foreword.errors import ForewordError
from tests.profile.machine import Machine, trigrams_of

EARLY = trigrams_of("Please ask McAllistrom about the café. x@y.z is far.")
SYNCED = EARLY + trigrams_of("We like walnut cake. The ferry leaves at noon.")
EVERYTHING = SYNCED + trigrams_of("We like green tea.")


@pytest.fixture
def old(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("profile-1.zip"), tmp_path / "old")
    return tmp_path / "old"


def check_whole(machine, trigrams, keys_saved):
    profile = machine.open()
    assert machine.trigrams() == trigrams
    assert [profile.uses(word) for word in ("walnut", "ferry", "no")] == [1, 1, 0]
    assert profile.forms("mcallistrom") == {"McAllistrom": 1}
    assert profile.stats().keys_saved == keys_saved
    assert (profile.is_forgotten("vexmoor"), profile.is_forgotten("walnut")) == (True, False)
    profile.close()
    del profile  # Windows keeps a store that is open.
    assert machine.learn("The ferry leaves at noon. We like walnut cake.") == 0
    assert machine.messages == []


def test_a_profile_opens_as_it_is_and_after_it_is_migrated(old):
    machine = Machine(old / "profile")
    check_whole(machine, EVERYTHING, 12)
    assert not machine.files("store-v1-*")
    check_whole(machine, EVERYTHING, 12)


def test_an_export_imports(old, tmp_path):
    machine = Machine(tmp_path / "new")
    machine.stored.import_from(old / "export.jsonl")
    check_whole(machine, EVERYTHING, 12)


def test_sync_files_are_read(old, tmp_path):
    machine = Machine(tmp_path / "new")
    machine.sync(old / "sync")
    check_whole(machine, SYNCED, 0)


def test_nothing_counts_twice_when_old_copies_meet_a_migrated_profile(old, tmp_path):
    machine = Machine(shutil.copytree(old / "profile", tmp_path / "new"))
    machine.type("Hello.")
    machine.type("Goodbye.")
    machine.sync(old / "sync")
    machine.stored.import_from(old / "export.jsonl")
    machine.stored.import_from(old / "early-export.jsonl")
    shutil.copytree(old / "profile", machine.folder, dirs_exist_ok=True)
    check_whole(machine, EVERYTHING + trigrams_of("Hello. Goodbye."), 12)


def test_an_old_forgetting_can_be_lifted(old):
    machine = Machine(old / "profile")
    machine.stored.allow("vexmoor")
    machine.stored.import_from(old / "export.jsonl")
    assert machine.learn("Vexmoor is far.") == 1


def test_an_old_profile_with_damaged_tombstones_learns_nothing(old):
    machine = Machine(old / "profile")
    machine.files("*.forgotten")[0].write_bytes(b"[{")
    with pytest.raises(ForewordError, match="forgotten words"):
        machine.learn("Vexmoor again.")
