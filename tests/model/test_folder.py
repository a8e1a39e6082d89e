"""A model's folder: damage, and being replaced."""

import json
import os
import shutil
import subprocess
import sys
import time

import pytest

from foreword.errors import ForewordError
from foreword.model.store import Model
from tests.model.helpers import after, built, run, write
from tests.processes import until

OLD, NEW = {"a.txt": "Keep the old road."}, {"a.txt": "Keep the new road."}


def data_of(folder):
    [data] = folder.glob("*/data.mdb")
    return data


def edit_manifest(folder, **changes):
    manifest = folder / "model.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | changes))


def change_a_word(folder):
    data_of(folder).write_bytes(data_of(folder).read_bytes().replace(b"road", b"toad"))


def zero_unnoticed(folder):
    data = data_of(folder)
    status = data.stat()
    data.write_bytes(data.read_bytes()[: status.st_size // 2].ljust(status.st_size, b"\0"))
    os.utime(data, (status.st_atime, status.st_mtime))


DAMAGE = {
    "truncated": (lambda folder: os.truncate(data_of(folder), 8192), "is damaged"),
    "emptied": (lambda folder: os.truncate(data_of(folder), 0), "is damaged"),
    "changed": (change_a_word, "checksum"),
    "zeroed": (zero_unnoticed, "is damaged"),
    "no data": (lambda folder: data_of(folder).unlink(), "is missing"),
    "no manifest": (lambda folder: (folder / "model.json").unlink(), "is unfinished"),
    "bad manifest": (lambda folder: (folder / "model.json").write_bytes(b"\xff{"), "is damaged"),
    "bad name": (lambda folder: edit_manifest(folder, store=".."), "is damaged"),
    "too new": (lambda folder: edit_manifest(folder, foreword_model=99), "Upgrade Foreword"),
    "gone": (shutil.rmtree, "There is no model"),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_model_is_refused_and_can_be_built_again(tmp_path, kind):
    spoil, message = DAMAGE[kind]
    built(tmp_path, OLD)
    shutil.copytree(tmp_path / "model", copy := tmp_path / "copy")
    spoil(copy)
    with pytest.raises(ForewordError, match=message):
        Model.open(copy)
    run("build", tmp_path / "a.txt", "-o", copy)
    assert after(Model.open(copy), "the") == {"old": 1}


def test_a_small_model_takes_little_room(tmp_path):
    built(tmp_path, OLD)
    assert data_of(tmp_path / "model").stat().st_size < 1_000_000


def test_a_model_can_have_any_folder_name(tmp_path):
    assert after(built(tmp_path / "José Łódź 東京", OLD), "the") == {"old": 1}


@pytest.mark.posix("Windows has no permission bits")
def test_a_model_is_as_readable_as_the_users_other_files(tmp_path):
    built(tmp_path, OLD)
    assert (tmp_path / "model/model.json").stat().st_mode == (tmp_path / "a.txt").stat().st_mode


def test_a_plain_copy_is_sound(tmp_path):
    built(tmp_path, OLD)
    shutil.copytree(tmp_path / "model", tmp_path / "copy", copy_function=shutil.copyfile)
    assert after(Model.open(tmp_path / "copy"), "the") == {"old": 1}


@pytest.mark.posix("Windows lets nobody truncate a mapped file")
def test_truncating_an_open_model_is_an_error_not_a_crash(tmp_path):
    model = built(tmp_path, OLD)
    os.truncate(data_of(tmp_path / "model"), 0)
    with pytest.raises(ForewordError, match="overwritten"):
        after(model, "the")


def test_an_open_model_outlives_its_replacement(tmp_path):
    old = built(tmp_path, OLD)
    assert Model.open(tmp_path / "model") is old
    assert after(built(tmp_path, NEW), "the") == {"new": 1}
    assert after(old, "the") == {"old": 1}


@pytest.mark.parametrize("ending", ["os._exit(9)", "signal.raise_signal(signal.SIGINT)"])
def test_an_interrupted_build_leaves_the_old_model(tmp_path, ending):
    built(tmp_path, OLD)
    [text], folder = write(tmp_path, NEW), tmp_path / "model"
    script = f"""if True:
        import os, signal, sys, pathlib
        from foreword.model.building.build import COUNTING, Options, build
        text, folder = map(pathlib.Path, sys.argv[1:])
        report = lambda stage, *_: stage == COUNTING and {ending}
        build([(text, 1)], folder, Options(), report, print)
    """
    result = subprocess.run([sys.executable, "-c", script, text, folder], capture_output=True)
    assert result.returncode == 9 or b"KeyboardInterrupt" in result.stderr
    assert after(Model.open(folder), "the") == {"old": 1}
    built(tmp_path, NEW)
    assert len(list(folder.glob("store-*"))) == 1


@pytest.mark.posix("Windows has no limit on a process's file size")
def test_a_full_disk_leaves_the_old_model(tmp_path, cli):
    import resource

    built(tmp_path, OLD)

    def cap_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    arguments = *write(tmp_path, NEW), "-o", tmp_path / "model"
    assert "disk full" in cli("build", *arguments, status=1, preexec_fn=cap_files).stderr
    assert after(Model.open(tmp_path / "model"), "the") == {"old": 1}


def test_a_build_outwaits_an_editor_that_is_reading_the_manifest(tmp_path):
    built(tmp_path, OLD)
    folder = tmp_path / "model"
    command = ["foreword", "build", *write(tmp_path, NEW), "-o", folder]
    with (folder / "model.json").open():
        build = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        until(lambda: build.poll() is not None or len(list(folder.glob("store-*"))) > 1)
        time.sleep(0.5)
    assert build.wait() == 0
    assert after(Model.open(folder), "the") == {"new": 1}


def test_builds_into_one_folder_take_turns(tmp_path):
    command = ["foreword", "build", *write(tmp_path, OLD), "-o", tmp_path / "model"]
    builds = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(3)]
    assert [build.wait() for build in builds] == [0, 0, 0]
    assert after(Model.open(tmp_path / "model"), "the") == {"old": 1}


@pytest.mark.parametrize("name", ["out", "out/thesis.txt", "out/model.json", "out/data.mdb"])
def test_what_is_not_a_model_is_never_overwritten(tmp_path, name):
    text, precious = write(tmp_path, OLD | {name: "{}"})
    before = sorted(tmp_path.rglob("*"))
    assert "folder" in run("build", text, "-o", tmp_path / "out", status=1)
    assert precious.read_text() == "{}"
    assert sorted(tmp_path.rglob("*")) == before
