"""Counts travel between machines, and are never counted twice."""

import shutil

import pytest

from foreword.errors import ForewordError
from foreword.profile import scheduler
from foreword.settings import Personal
from tests.processes import until
from tests.profile.machine import after, changes, trigrams_of

FIRST, SECOND, THIRD = "We like green tea.", "We like black tea.", "We like no tea."


@pytest.fixture
def cloud(tmp_path):
    return tmp_path / "cloud [shared]"


def carry(source, target):
    export = source.folder.with_name("carried.jsonl")
    source.stored.export_to(export)
    return target.stored.import_from(export)


def sync_all(cloud, *machines):
    for machine in (*machines, *machines):
        machine.sync(cloud)


def test_an_export_restores_everything(here, there, tmp_path):
    text = "McAllistrom sent a résumé to AT&T on time… “Спасибо!” :) It costs $5, e.g. for Dr. Li."
    here.type(text)
    here.type("With best regards. " * 5 + "With best wishes. " * 3)
    here.stored.forget("zorblat")
    assert carry(here, there) == (True, 0)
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
    assert not carry(here, there).has_news
    assert there.files("*") == files
    assert there.trigrams() == trigrams_of(FIRST, SECOND)


def test_counts_and_corrections_go_there_and_back(here, there, quick_commits):
    editor = here.open()
    editor.record(changes(FIRST + " " + THIRD))
    until(here.trigrams)
    carry(here, there)
    there.type(SECOND)
    editor.record(changes(THIRD, -1))
    editor.close()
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
def test_both_sides_of_a_copied_folder_are_kept(here, there, cloud, monkeypatch, merged):
    if not merged:
        monkeypatch.setattr(scheduler, "SMALL_STORE_BYTES", -1)
    here.type(FIRST)
    shutil.copytree(here.folder, there.folder)
    here.type(SECOND)
    there.type(THIRD)
    sync_all(cloud, here, there)
    assert here.trigrams() == there.trigrams() == trigrams_of(FIRST, SECOND, THIRD)


def test_a_journal_restored_from_a_backup_is_not_counted_again(here, there, monkeypatch):
    monkeypatch.setattr(scheduler, "SMALL_STORE_BYTES", -1)
    here.type(FIRST)
    shutil.copytree(here.folder, there.folder)
    here.stored.compact()
    here.learn(SECOND)
    running = here.open()
    before = running.stats()
    shutil.copytree(there.folder, here.folder, dirs_exist_ok=True)
    running.refresh()
    assert running.stats() == here.open().stats() == before


def test_what_is_written_after_a_reset_reaches_the_others(here, there, cloud):
    here.type(FIRST)
    here.type(FIRST)
    sync_all(cloud, here, there)
    here.stored.reset()
    here.type(SECOND)
    sync_all(cloud, here, there)
    assert here.trigrams() == there.trigrams() == trigrams_of(FIRST, FIRST, SECOND)


@pytest.mark.posix("Windows keeps a store until its reader refreshes, and this one never does")
def test_a_reset_empties_running_editors(here):
    here.type(FIRST)
    profile = here.open()
    here.stored.reset()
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
    older = theirs.read_bytes()
    there.type(SECOND)
    there.sync(cloud)
    theirs.with_stem(f"{theirs.stem} (conflicted copy)").write_bytes(older)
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


def test_a_backup_restored_in_place_loses_nothing_that_was_synced(here, there, cloud, tmp_path):
    here.learn(FIRST)
    shutil.copytree(here.folder, tmp_path / "backup")
    here.learn(SECOND)
    here.sync(cloud)
    shutil.rmtree(here.folder)
    shutil.copytree(tmp_path / "backup", here.folder)
    here.learn(THIRD)
    sync_all(cloud, here, there)
    assert here.trigrams() == there.trigrams() == trigrams_of(FIRST, SECOND, THIRD)


@pytest.mark.parametrize("reset", [False, True])
def test_a_backup_that_is_copied_into_the_folder_is_used(here, tmp_path, monkeypatch, reset):
    here.learn(FIRST)
    with monkeypatch.context() as patch:
        patch.setattr(scheduler, "SMALL_STORE_BYTES", -1)
        here.type(SECOND)
    shutil.copytree(here.folder, tmp_path / "backup")
    if reset:
        here.stored.reset()
    here.learn(THIRD)
    shutil.copytree(tmp_path / "backup", here.folder, dirs_exist_ok=True)
    assert after(here.open(), "like") == {"green": 1, "black": 1, "no": 1}
    assert here.trigrams() == trigrams_of(FIRST, SECOND, THIRD)


def test_one_machine_keeps_to_one_sync_file(here, cloud):
    for step in (
        lambda: None,
        lambda: [p.chmod(0o700) for p in here.files("*")],
        here.stored.reset,
    ):
        step()
        here.type(FIRST)
        here.sync(cloud)
        (own,) = cloud.iterdir()
        shutil.copy(own, own.with_stem(f"{own.stem} (conflicted copy)"))
    assert here.trigrams() == trigrams_of(FIRST, FIRST, FIRST)


def test_a_sync_file_from_a_newer_release_is_not_overwritten(here, cloud):
    here.learn(FIRST)
    here.sync(cloud)
    (own,) = cloud.iterdir()
    own.write_bytes(newer := own.read_bytes().replace(b'"version":2', b'"version":3'))
    with pytest.raises(ForewordError, match="newer release"):
        here.sync(cloud)
    assert own.read_bytes() == newer


def test_batches_after_a_lost_one_do_not_replace_what_was_synced(here, cloud, quick_commits):
    editor = here.open()
    editor.record(changes(FIRST))
    (first,) = until(lambda: here.files("*.batch"))
    here.stored.export_to(export := cloud.with_name("export.jsonl"))
    editor.record(changes(SECOND))
    until(lambda: len(here.files("*.batch")) == 2)
    first.unlink()
    editor.close()
    here.stored.import_from(export)
    assert here.trigrams() == trigrams_of(FIRST, SECOND)
