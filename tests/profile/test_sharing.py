"""Counts travel between machines, and are never counted twice."""

import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foreword.profile import upkeep
from foreword.settings import Personal
from tests.processes import until
from tests.profile.machine import Machine, after, changes, name, trigrams_of

FIRST, SECOND, THIRD = "We like green tea.", "We like black tea.", "We like no tea."


@pytest.fixture
def cloud(tmp_path):
    return tmp_path / "cloud [shared]"


def carry(source, target):
    export = source.folder.with_name("carried.jsonl")
    source.archive.export_to(export)
    return target.archive.import_from(export)


def sync_all(cloud, *machines):
    for machine in (*machines, *machines):
        machine.sync(cloud)


def test_an_export_restores_everything(here, there, tmp_path):
    text = "McAllistrom sent a résumé to AT&T on time… “Спасибо!” :) It costs $5, e.g. for Dr. Li."
    here.type(text)
    here.type("With best regards. " * 5 + "With best wishes. " * 3)
    here.archive.forget("zorblat")
    assert carry(here, there) == (1, 0)
    old, new = here.open(), there.open()
    assert there.trigrams() == here.trigrams()
    assert [new.forms(word) for word in old.words] == [old.forms(word) for word in old.words]
    weights = after(old, "with", "best", weights=True)
    assert after(new, "with", "best", weights=True) == pytest.approx(weights, abs=0.001)
    assert new.stats() == old.stats()
    assert new.is_forgotten("zorblat")


def test_importing_twice_changes_nothing(here, there):
    here.type(FIRST)
    there.type(SECOND)
    carry(here, there)
    files = there.files("*")
    assert carry(here, there).newer_devices == 0
    assert there.files("*") == files
    assert there.trigrams() == trigrams_of(FIRST, SECOND)


def test_counts_and_corrections_go_there_and_back(here, there):
    here.type(FIRST + " " + THIRD)
    carry(here, there)
    there.type(SECOND)
    here.type(THIRD, -1)
    carry(there, here)
    carry(here, there)
    assert here.trigrams() == there.trigrams() == trigrams_of(FIRST, SECOND)


def test_a_habit_changed_elsewhere_wins_here_too(here, there):
    here.type("With best regards. " * 50)
    there.type("With best wishes. " * 4)
    carry(there, here)
    weights = after(here.open(), "with", "best", weights=True)
    assert weights["wishes"] > weights["regards"]


@pytest.mark.parametrize("merged", [True, False], ids=["store", "journal"])
def test_a_copied_folder_becomes_a_device_of_its_own(here, there, cloud, monkeypatch, merged):
    if not merged:
        monkeypatch.setattr(upkeep, "SMALL_STORE_BYTES", -1)
    here.type(FIRST)
    shutil.copytree(here.folder, there.folder)
    here.type(SECOND)
    there.type(THIRD)
    sync_all(cloud, here, there)
    assert here.trigrams() == there.trigrams() == trigrams_of(FIRST, SECOND, THIRD)


def test_what_is_written_after_a_reset_reaches_the_others(here, there, cloud):
    here.type(FIRST)
    here.type(FIRST)
    sync_all(cloud, here, there)
    here.archive.reset()
    here.type(SECOND)
    sync_all(cloud, here, there)
    assert here.trigrams() == there.trigrams() == trigrams_of(FIRST, FIRST, SECOND)


def test_a_reset_empties_running_editors(here):
    here.type(FIRST)
    profile = here.open()
    here.archive.reset()
    profile.refresh()
    assert (profile.uses("tea"), profile.unigrams().sum()) == (0, 0)


def test_each_device_has_one_file_which_rests_when_in_step(here, there, cloud):
    here.type(FIRST)
    there.type(SECOND)
    sync_all(cloud, here, there)
    stamps = {path: path.stat().st_mtime_ns for path in cloud.iterdir()}
    sync_all(cloud, here, there)
    assert {path: path.stat().st_mtime_ns for path in cloud.iterdir()} == stamps
    assert len(stamps) == 2


def test_a_messy_sync_folder_loses_nothing(here, there, cloud):
    there.type(FIRST)
    there.sync(cloud)
    (theirs,) = cloud.iterdir()
    shutil.copy(theirs, theirs.with_stem(f"{theirs.stem} (conflicted copy)"))
    there.type(SECOND)
    there.sync(cloud)
    whole = theirs.read_bytes()
    theirs.write_bytes(whole[: whole.rindex(b"[")])
    (cloud / "foreword-notes.jsonl").write_text("my notes")
    (cloud / "holiday.jpg").write_bytes(b"\xff\xd8")
    here.sync(cloud)
    assert here.trigrams() == trigrams_of(FIRST)
    assert len(here.messages) == 2
    assert (cloud / "foreword-notes.jsonl").read_text() == "my notes"
    sync_all(cloud, there, here)
    assert here.trigrams() == trigrams_of(FIRST, SECOND)


def test_an_editor_syncs_in_the_background(here, there, cloud, quick_commits):
    there.type(FIRST)
    there.sync(cloud)
    profile = here.open(settings=Personal(sync_folder=str(cloud)))
    until(lambda: profile.refresh() or profile.uses("green"))
    profile.record(changes(SECOND))
    until(lambda: len(list(cloud.glob("*.jsonl"))) == 2)
    profile.close()
    there.sync(cloud)
    assert there.trigrams() == trigrams_of(FIRST, SECOND)


def test_a_missing_sync_drive_gives_one_message(here, tmp_path, quick_commits):
    profile = here.open(settings=Personal(sync_folder=str(tmp_path / "unplugged" / "foreword")))
    profile.record(changes(FIRST))
    until(lambda: here.messages)
    profile.close()
    assert len(here.messages) == 1
    assert "unplugged" in here.messages[0]
    assert here.trigrams() == trigrams_of(FIRST)


@settings(max_examples=15)
@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 3)), min_size=5, max_size=14))
def test_machines_agree_after_any_exchanges(steps):
    with tempfile.TemporaryDirectory() as root:
        machines, written = [Machine(Path(root, folder)) for folder in "abc"], []
        for source, target in steps:
            written.append(f"We like {name(len(written))} tea.")
            machines[source].learn(written[-1])
            if target < 3:
                carry(machines[source], machines[target])
            else:
                machines[source].sync(Path(root, "cloud"))
        sync_all(Path(root, "cloud"), *machines)
        assert [machine.trigrams() for machine in machines] == [trigrams_of(*written)] * 3
