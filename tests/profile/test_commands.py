import os
import stat
from functools import partial

import pytest

from foreword import paths
from tests.profile.machine import name, trigrams_of


@pytest.fixture
def profile(cli):
    return partial(cli, "profile")


def configure(text):
    paths.config_file().parent.mkdir(parents=True)
    paths.config_file().write_text(text)


def test_learn_reads_the_prose_of_a_folder(profile, here, tmp_path):
    configure('[learning]\nexclude = ["diary*"]')
    folder = tmp_path / "mes écrits"
    (folder / "deep").mkdir(parents=True)
    (folder / "a.md").write_bytes("\ufeffA *café* opens.\r\n\r\n```\r\nhidden\r\n```\r\n".encode())
    (folder / "deep" / "b.tex").write_text(r"We \emph{prove} it. % hidden")
    for secret in ("diary.txt", "accounts.gpg"):
        (folder / secret).write_text("hidden")
    result = profile("learn", folder, folder / "accounts.gpg", env=os.environ | {"LC_ALL": "C"})
    assert result.stdout.startswith("Learned 6 new words from 2 files.\nSkipped 2 secret or excl")
    assert result.stderr.count("Skipped") == 2
    assert here.trigrams() == trigrams_of("A café opens. We prove it.")


def test_learn_names_the_files_that_it_cannot_read_and_goes_on(profile, here, tmp_path):
    (tmp_path / "good.txt").write_text("All good.")
    (tmp_path / "old.txt").write_bytes("Un café.".encode("cp1252"))
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(50_000_001)
    errors = profile("learn", tmp_path, tmp_path / "absent.txt", status=1).stderr
    for cause in ("old.txt is not UTF-8", "huge.txt is over the limit", "absent.txt cannot be"):
        assert cause in errors
    profile("learn", tmp_path / "good.txt", tmp_path / "old.txt", "--encoding", "cp1252")
    assert here.trigrams() == trigrams_of("All good. Un café.")


def test_learn_stops_at_a_bad_privacy_setting(profile, here):
    configure("[learning]\nexclude = 3")
    assert "learning.exclude" in profile("learn", "-", input="Hello.", status=1).stderr
    assert not here.folder.exists()


def test_learn_keeps_to_the_size_limit(profile, here):
    configure("[personal]\nmaxEntries = 1000")
    profile("learn", "-", input=" ".join(map(name, range(1500))))
    assert len(here.trigrams()) == 1000


@pytest.mark.slow
def test_looking_at_a_profile(profile, here):
    assert profile("list").stdout == ""
    assert profile("path").stdout == f"{here.folder}\n"
    assert not here.folder.exists()
    here.learn("We like thé. We like it = a lot.")
    assert profile("list", "-n", 2).stdout == "2\tlike\n2\twe\n"
    assert profile("list", "THE", "--order", 3).stdout == "1\twe like thé\n"
    profile("pause")
    lines = [line.split() for line in profile("stats").stdout.splitlines()]
    assert ["Words", "learned", "8"] in lines
    assert ["Learning", "paused"] in lines
    profile("resume")
    assert not here.open().paused


def test_forget_and_allow(profile, here):
    here.learn("See Vexmoor.")
    profile("forget", "vexmoor")
    assert here.trigrams() == {("<s>", "<s>", "see"): 1, ("see", "<unk>", "."): 1}
    profile("allow", "Vexmoor")
    assert not here.open().is_forgotten("vexmoor")


def test_reset_asks_first_and_spares_other_files(profile, here, tmp_path):
    here.learn("Keep me.")
    (here.folder / "notes.txt").write_text("mine")
    backup = profile("export", "-").stdout
    profile("reset", input="n\n", status=1)
    assert here.trigrams()
    profile("reset", input="y\n")
    assert not here.trigrams()
    assert (here.folder / "notes.txt").exists()
    profile("import", "-", input=backup)
    assert here.trigrams() == trigrams_of("Keep me.")


def test_export_names_a_place_that_it_cannot_write_to(profile, tmp_path):
    assert "is not a file" in profile("export", tmp_path, status=1).stderr
    assert "cannot be written" in profile("export", tmp_path / "no" / "such", status=1).stderr


@pytest.mark.posix("Windows has no mode bits")
def test_only_the_owner_can_read_anything(profile, here, tmp_path):
    export, cloud = tmp_path / "export.jsonl", tmp_path / "cloud"
    export.touch(mode=0o644)
    for arguments in (["pause"], ["learn", "-"], ["forget", "tea"], ["sync", cloud]):
        profile(*arguments, input="Some tea.", umask=0)
    profile("export", export, umask=0)
    for path in (export, cloud, here.folder, *cloud.iterdir(), *here.folder.iterdir()):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0, path
