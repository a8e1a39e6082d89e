"""Processes that race, hang and die, and files that go bad."""

import os
import random
import shutil
import time

import pytest
from filelock import FileLock

from foreword.errors import ForewordError
from foreword.profile import scheduler, writer
from foreword.profile.storage import store
from tests.processes import until
from tests.profile.machine import after, changes, name, stored_bytes, trigrams_of
from tests.profile.workers import PROCESSES, hang, start, write_sessions

TEXT = "The ferry leaves at noon."
MANY_WORDS = " ".join(map(name, range(1000)))


def counter():
    return PROCESSES.RawValue("i", 0)


@pytest.mark.slow
def test_two_hundred_kills_lose_nothing_committed_and_count_nothing_twice(here):
    chance, reader, uses = random.Random(3), here.open(), 0
    for _ in range(200):
        finished = counter()
        worker = start(write_sessions, here.folder, TEXT, finished, 10**6)
        while not finished.value:
            assert worker.is_alive()
            time.sleep(0.002)
        time.sleep(chance.uniform(0, 0.02))
        worker.kill()
        worker.join()
        before, uses = uses, here.open().uses("ferry")
        assert uses - before in (finished.value, finished.value + 1)
        reader.refresh()
        assert reader.uses("ferry") == uses
    here.stored.compact()
    assert here.trigrams() == trigrams_of(*[TEXT] * uses)
    assert {path.suffix for path in here.files("*")} - {".lock"} == {".mdb", ".device"}
    assert here.messages == []


def test_racing_writers_lose_nothing_and_a_reader_never_sees_a_count_fall(here):
    workers = [start(write_sessions, here.folder, TEXT, counter(), 40) for _ in range(4)]
    reader, seen = here.open(), 0
    while any(worker.is_alive() for worker in workers):
        reader.refresh()
        assert seen <= reader.uses("ferry") <= 160
        seen = reader.uses("ferry")
        time.sleep(0.001)
    assert [worker.exitcode for worker in workers] == [0] * 4
    assert here.trigrams() == trigrams_of(*[TEXT] * 160)
    assert here.messages == []


@pytest.mark.parametrize("published", [False, True])
def test_a_hung_then_killed_compaction_blocks_no_editor(here, published, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(scheduler, "SMALL_STORE_BYTES", -1)
        here.type(TEXT)
    reached = counter()
    hung = start(hang, published, here.folder, reached)
    until(lambda: reached.value)
    here.type(TEXT)
    assert here.open().uses("ferry") == 2
    with pytest.raises(ForewordError, match="Another Foreword process"):
        here.stored.compact()
    hung.kill()
    hung.join()
    here.stored.compact()
    assert here.trigrams() == trigrams_of(TEXT, TEXT)
    assert here.files("*.batch") == here.messages == []


DAMAGE = {
    "empty": lambda data: b"",
    "cut": lambda data: data[: len(data) // 2],
    "noise": lambda data: random.Random(1).randbytes(len(data)),
    "zeros": lambda data: data[: len(data) // 2].ljust(len(data), b"\0"),
    "one letter": lambda data: data.replace(b"zodefi", b"zodefo"),
}


WHILE_OPEN = pytest.param(True, marks=pytest.mark.posix("Windows lets nobody cut a mapped file"))


@pytest.mark.parametrize("running", [False, WHILE_OPEN], ids=["at rest", "while open"])
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_store_is_reported_once_and_kept(here, tmp_path, damage, running):
    here.learn(MANY_WORDS)
    here.stored.export_to(tmp_path / "backup")
    profile = here.open() if running else None
    (path,) = here.files("*.mdb")
    broken = DAMAGE[damage](path.read_bytes())
    with path.open("r+b") as file:
        file.write(broken)
        file.truncate()
    with pytest.raises(ForewordError, match="damaged"):
        here.stored.export_to(tmp_path / "backup")

    profile = profile or here.open()
    profile.refresh()
    profile.record(changes(TEXT))
    assert (after(profile, "ferry"), after(profile, name(1))) == ({"leaves": 1}, {})
    profile.close()
    assert [path.read_bytes() for path in here.files("*.damaged")] == [broken]
    here.stored.import_from(tmp_path / "backup")
    assert here.trigrams() == trigrams_of(TEXT, MANY_WORDS)
    assert len(here.messages) == 1
    assert path.name in here.messages[0]


def test_damage_that_leaves_the_size_and_time_alone_is_caught_when_it_is_read(here):
    here.learn(MANY_WORDS)
    (path,) = here.files("*.mdb")
    profile, status = here.open(), path.stat()
    with path.open("r+b") as file:
        file.seek(status.st_size // 4)
        file.write(bytes(16384))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    for word in list(profile.words):
        profile.followers((word,))
        profile.followers((word, word))
        profile.forms(word)
    profile.record(changes(TEXT))
    profile.close()
    assert len(here.messages) == len(here.files("*.damaged")) == 1


def test_a_damaged_batch_costs_only_itself(here, monkeypatch):
    here.learn(TEXT)
    with monkeypatch.context() as patch:
        patch.setattr(scheduler, "SMALL_STORE_BYTES", -1)
        here.type("Hello.")
    here.files("*.batch")[0].write_bytes(b"\xff{")
    here.type(TEXT)
    assert here.open().uses("ferry") == 2
    assert len(here.messages) == len(here.files("*.damaged")) == 1


@pytest.mark.parametrize("pattern", ["*.forgotten", "*.mdb"])
def test_one_damaged_file_brings_no_forgotten_word_back(here, pattern):
    here.learn(TEXT)
    here.stored.forget("ferry")
    here.files(pattern)[0].write_bytes(b"\xff{")
    here.type(TEXT)
    assert here.open().is_forgotten("ferry")
    assert b"ferry" not in stored_bytes(here.folder)


def test_nothing_is_used_or_learned_while_a_forgotten_word_is_unknown(here):
    here.learn(TEXT)
    with FileLock(here.folder / "rewrite.lock"), pytest.raises(ForewordError, match="not yet"):
        here.stored.forget("ferry")
    (tombstones,) = here.files("*.forgotten")
    tombstones.write_bytes(b"")
    files = here.files("*")
    assert here.open().uses("ferry") == 0
    here.type(TEXT)
    with pytest.raises(ForewordError, match=r"forgotten words .* is damaged"):
        here.learn("Another ferry.")
    assert here.files("*") == files
    tombstones.unlink()
    assert here.open().uses("noon") == 1


def test_counts_wait_in_memory_until_the_folder_can_be_written(here, quick_commits):
    here.folder.write_text("a file in the way")
    profile = here.open()
    profile.record(changes(TEXT))
    time.sleep(0.1)
    assert profile.uses("ferry") == 1
    here.folder.unlink()
    profile.close()
    assert here.trigrams() == trigrams_of(TEXT)
    assert "cannot be written" in here.messages[-1]


def test_a_failed_commit_is_tried_again_without_more_typing(here, quick_commits, monkeypatch):
    monkeypatch.setattr(writer, "RECOMMIT_SECONDS", 0.01)
    here.folder.write_text("a file in the way")
    profile = here.open()
    profile.record(changes(TEXT))
    until(lambda: here.messages)
    here.folder.unlink()
    until(lambda: here.trigrams() == trigrams_of(TEXT))
    profile.close()


def test_a_later_fault_is_reported_too(here, quick_commits):
    here.learn(TEXT)
    here.files("*.mdb")[0].write_bytes(b"")
    profile = here.open()
    shutil.rmtree(here.folder)
    here.folder.write_text("a file in the way")
    profile.add_keys_saved(1)
    until(lambda: len(here.messages) > 1)
    profile.close()
    assert "is damaged" in here.messages[0]
    assert "cannot be written" in here.messages[1]


def test_damage_that_leaves_the_size_and_time_alone_is_found_on_opening(here, quick_commits):
    here.learn(MANY_WORDS)
    (path,) = here.files("*.mdb")
    status = path.stat()
    path.write_bytes(DAMAGE["one letter"](path.read_bytes()))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    profile = here.open()
    assert "is damaged" in here.messages[0]
    profile.record(changes(TEXT))
    until(lambda: here.files("*.damaged"))
    profile.close()


def test_an_open_store_is_not_read_through_at_each_commit(here, quick_commits, monkeypatch):
    here.learn(TEXT)
    profile, checked = here.open(), []
    with monkeypatch.context() as patch:
        patch.setattr(store, "is_intact", lambda path, _: checked.append(path))
        profile.record(changes("Hello."))
        until(lambda: here.files("*.batch"))
        profile.record(changes("Goodbye."))
        until(lambda: len(here.files("*.batch")) == 2)
    profile.close()
    assert checked == []


def test_a_store_whose_time_was_lost_in_a_copy_opens_whole(here):
    here.learn(TEXT)
    os.utime(here.files("*.mdb")[0], (1_700_000_000, 1_700_000_000))
    assert (here.open().uses("ferry"), here.messages) == (1, [])
