"""Whatever happens to three machines' folders and clocks, they end with the same right counts."""

import random
import shutil
import time
from dataclasses import dataclass, field

import pytest

from foreword.profile import scheduler, writer
from tests.processes import until
from tests.profile.machine import Machine, changes, name, stored_bytes

pytestmark = pytest.mark.slow

SECRET = "vexmoor"
ACTIONS = "learn type type type forget allow sync sync back_up restore copy_in copy reset compact"


@dataclass
class Knowledge:
    """What a folder must hold. The sync folder may also pass it tombstones ahead of a sync."""

    writes: set = field(default_factory=set)
    tombstones: set = field(default_factory=set)

    def __or__(self, other):
        return Knowledge(self.writes | other.writes, self.tombstones | other.tombstones)


class World:
    def __init__(self, root, chance):
        self.root, self.chance = root, chance
        self.machines = [Machine(root / folder) for folder in "abc"]
        self.editors = {}
        self.known = {machine: Knowledge() for machine in self.machines}
        self.backups, self.cloud = [], Knowledge()
        self.tombstones_at_write = {}
        for machine in self.machines:
            machine.folder.mkdir()

    def tombstones(self, machine):
        return {tombstone.id for tombstone in machine.stored.read().forgotten.tombstones}

    def sentence(self, machine):
        word = name(len(self.tombstones_at_write))
        is_banned = machine.stored.read().forgotten.covers(SECRET)
        self.tombstones_at_write[word] = None if is_banned else self.tombstones(machine)
        self.known[machine] |= Knowledge(writes={word})
        return word, f"We met {word} {SECRET}."

    def learn(self, machine):
        machine.learn(self.sentence(machine)[1])

    def type(self, machine):
        """The editor stays open, whatever is then done to its folder."""
        editor = self.editors[machine] = self.editors.get(machine) or machine.open()
        word, text = self.sentence(machine)
        editor.record(changes(text))
        until(lambda: ("we", "met", word) in machine.trigrams())

    def forget(self, machine):
        machine.stored.forget(SECRET)
        self.known[machine] |= Knowledge(tombstones=self.tombstones(machine))

    def allow(self, machine):
        machine.stored.allow(SECRET)

    def sync(self, machine):
        machine.sync(self.root / "cloud")
        self.cloud = self.known[machine] = self.cloud | self.known[machine]

    def compact(self, machine):
        machine.stored.compact()

    def reset(self, machine):
        machine.stored.reset()
        self.known[machine] = Knowledge()

    def back_up(self, machine):
        folder = shutil.copytree(machine.folder, self.root / f"backup{len(self.backups)}")
        self.backups.append((folder, self.known[machine]))

    def restore(self, machine):
        if self.backups:
            self._replace(machine, *self.chance.choice(self.backups))

    def copy(self, machine):
        source = self.chance.choice([other for other in self.machines if other is not machine])
        self._replace(machine, source.folder, self.known[source])

    def copy_in(self, machine):
        if self.backups:
            folder, known = self.chance.choice(self.backups)
            self._add_files(folder, machine)
            self.known[machine] |= known
            machine.stored.compact()

    def _replace(self, machine, folder, known):
        for path in machine.folder.iterdir():
            if not (folder / path.name).exists():
                path.unlink()
        self._add_files(folder, machine)
        self.known[machine] = known

    def _add_files(self, folder, machine):
        for path in folder.iterdir():
            if not (machine.folder / path.name).exists():
                shutil.copy2(path, machine.folder)

    def check(self, machine):
        trigrams, tombstones = machine.trigrams(), self.tombstones(machine)
        writes = self.known[machine].writes
        assert self.known[machine].tombstones <= tombstones
        assert {word: n for (_, one, word), n in trigrams.items() if one == "met"} == dict.fromkeys(
            writes, 1
        )
        assert trigrams["<s>", "we", "met"] == len(writes)
        # A use stays only if it was written in the knowledge of every forgetting.
        kept = {
            w
            for w in writes
            if (seen := self.tombstones_at_write[w]) is not None and tombstones <= seen
        }
        assert {one for _, one, word in trigrams if word == SECRET} == kept
        return kept


@pytest.mark.posix("Windows refuses to replace an open folder's files")
@pytest.mark.parametrize("seed", range(25))
def test_no_use_is_lost_counted_twice_or_brought_back(tmp_path, monkeypatch, seed):
    chance, real_time = random.Random(seed), time.time_ns
    monkeypatch.setattr(writer, "COMMIT_SECONDS", 0.001)
    monkeypatch.setattr(scheduler.CompactionScheduler, "start_if_due", lambda _: None)
    monkeypatch.setattr(time, "time_ns", lambda: real_time() + chance.randint(-9, 9) * 10**14)
    world = World(tmp_path, random.Random(seed))
    for _ in range(30):
        machine = world.chance.choice(world.machines)
        getattr(world, world.chance.choice(ACTIONS.split()))(machine)
        world.check(machine)
    for editor in world.editors.values():
        editor.close()
    for machine in world.machines * 2:
        world.sync(machine)
    kept = [world.check(machine) for machine in world.machines]
    assert kept[0] == kept[1] == kept[2]
    assert [machine.messages for machine in world.machines] == [[]] * 3
    if not kept[0]:
        folders = tmp_path / "cloud", *(machine.folder for machine in world.machines)
        assert SECRET.encode() not in stored_bytes(*folders)
