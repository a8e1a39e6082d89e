"""Finding a model, and unpacking a packed one into the cache."""

import os
import subprocess
import sys
import time

import pytest

from foreword import paths
from foreword.errors import ForewordError
from foreword.model.building.counting.ngrams import count_tokens
from foreword.model.bundled import open_model, open_packed
from foreword.model.writing.counts import prune
from foreword.model.writing.packing import pack
from foreword.text.tokens import tokenize
from tests.model.smoothing.samples import model_of

# Arguments: the cache, the packed file, and a file to make before hanging part-way, if any.
EDITOR = """
import sys, time
from pathlib import Path
from foreword import paths
from foreword.model import bundled, folder
cache, packed, *signal = map(Path, sys.argv[1:])
paths.cache_folder = lambda: cache
if signal:
    folder._publish_manifest = lambda store: (signal[0].touch(), time.sleep(600))
model = bundled.open_packed(packed)
print(model.id_of("otters") is not None, *(path.name for path in model.folder.glob("store-*")))
print(model.folder)
"""


@pytest.fixture
def cache(tmp_path, monkeypatch):
    folder = tmp_path / "my caché"
    monkeypatch.setattr(paths, "cache_folder", lambda: folder)
    return folder


def packed_text(path, text):
    pack(prune(count_tokens([tokenize(text)]), [1]), path)
    return path


@pytest.fixture
def packed(tmp_path):
    return packed_text(tmp_path / "small.zip", "Otters hold hands.")


def start_editor(*arguments):
    command = [sys.executable, "-X", "utf8", "-c", EDITOR, *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8")


def answer(editor):
    lines = editor.communicate()[0].splitlines()
    assert editor.returncode == 0
    assert lines[0].startswith("True store-")
    return tuple(lines)


def test_editors_that_start_together_share_one_copy(cache, packed):
    editors = [start_editor(cache, packed) for _ in range(3)]
    answers = set(map(answer, editors))
    assert answers == {answer(start_editor(cache, packed))}
    assert len(list(cache.glob("*/store-*"))) == 1


def test_an_editor_killed_while_unpacking_holds_nobody_up(cache, packed, tmp_path):
    signal = tmp_path / "part-way"
    with start_editor(cache, packed, signal) as editor:
        while not signal.exists() and editor.poll() is None:
            time.sleep(0.02)
        editor.kill()
    assert signal.exists()
    assert open_packed(packed).folder.parent == cache
    assert len(list(cache.glob("*/store-*"))) == 1


@pytest.mark.parametrize("name", ["data.mdb", "model.json"])
@pytest.mark.parametrize("damage", ["removed", "truncated", "overwritten"])
def test_a_damaged_copy_is_made_again(cache, packed, name, damage):
    answer(start_editor(cache, packed))
    path = next(cache.rglob(name))
    size = path.stat().st_size
    if damage == "removed":
        path.unlink()
    else:
        path.write_bytes(path.read_bytes()[: size // 2] if damage == "truncated" else bytes(size))
    model = open_packed(packed)
    assert model.folder.parent == cache
    assert model.followers((model.id_of("otters"),)).ids.tolist() == [model.id_of("hold")]


def test_without_a_cache_the_copy_lasts_as_long_as_the_process(cache, packed):
    # Even root cannot make a folder inside a file.
    cache.touch()
    _, folder = answer(start_editor(cache / "inside", packed))
    assert sys.platform == "win32" or not os.path.exists(folder)  # noqa: PTH110


def test_each_version_gets_its_own_copy_and_old_ones_go(cache, packed):
    folders = []
    for number, word in enumerate(["voles", "stoats", "hares"]):
        model = open_packed(packed_text(packed, f"Some {word} ran."))
        assert word in model.words
        folders.append(model.folder)
        os.utime(model.folder, (number, number))
        del model
    assert [folder.exists() for folder in folders] == [False, True, True]


@pytest.mark.parametrize("damage", ["removed", "truncated", "changed"])
def test_a_broken_installation_is_named(cache, packed, damage):
    data = packed.read_bytes()
    if damage == "removed":
        packed.unlink()
    else:
        packed.write_bytes(data[:200] if damage == "truncated" else data[:70] + b"xx" + data[72:])
    with pytest.raises(ForewordError, match=r"small\.zip.*Install Foreword again"):
        open_packed(packed)


def test_a_setting_is_a_name_or_a_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "models_folder", lambda: tmp_path / "models")
    for variable in "HOME", "USERPROFILE":
        monkeypatch.setenv(variable, str(tmp_path))
    named, mine = model_of(tmp_path / "models" / "de", ["ja"]), model_of(tmp_path / "mine", ["a"])
    assert open_model("de") is named
    assert open_model(str(tmp_path / "mine")) is mine
    assert open_model("~/mine") is mine


@pytest.mark.parametrize("setting", ["no-such-language", "~nobody-at-all/x", "x" * 5000, "a\0b"])
def test_a_setting_that_names_nothing_is_refused(setting):
    with pytest.raises(ForewordError, match="model in"):
        open_model(setting)
