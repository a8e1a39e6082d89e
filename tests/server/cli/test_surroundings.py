"""The commands in a bare locale, and with streams that are closed, full or endless."""

import os
import subprocess

import pytest

ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def shell(line):
    done = subprocess.run(line, shell=True, capture_output=True, encoding="utf-8")
    assert "Traceback" not in done.stderr, done.stderr
    return done


def configure(home, text):
    (home / "config" / "foreword").mkdir(parents=True)
    (home / "config" / "foreword" / "config.toml").write_text(text, encoding="utf-8")


def test_names_with_accents_work_where_python_knows_only_ascii(cli, home, tmp_path):
    configure(home, 'learning.exclude = ["journée/"]')
    for name, text in {"journée/a.txt": "Ask Vexmoor.", "été 1/b.txt": "See Münchwald."}.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text, encoding="utf-8")
    env = os.environ | ASCII | {"FOREWORD_PROFILE": str(home / "mön profil")}
    cli("profile", "learn", tmp_path, env=env)
    assert cli("profile", "list", env=env).stdout.split()[1::2] == ["münchwald", "see"]
    assert "Münchwald" in cli("predict", "See Mün", env=env).stdout
    cli("profile", "forget", "Münchwald", env=env)
    assert cli("profile", "list", env=env).stdout.split()[1::2] == ["see"]


@pytest.mark.slow
def test_a_broken_pattern_is_named(cli, home, tmp_path):
    configure(home, 'learning.exclude = ["notes[z-a]"]')
    (tmp_path / "a.txt").write_text("Ask Vexmoor.")
    assert "notes[z-a]" in cli("profile", "learn", tmp_path, status=1).stderr
    assert "notes[z-a]" in cli("doctor", status=1).stdout


@pytest.mark.posix("Windows has no /dev/full")
@pytest.mark.parametrize("command", ["predict Th", "profile export -", "--help"])
def test_a_full_disk_behind_the_output_is_named(command):
    done = shell(f"foreword {command} > /dev/full")
    assert (done.returncode, "No space left" in done.stderr) == (1, True)


@pytest.mark.posix("cmd.exe cannot close a stream")
@pytest.mark.parametrize("command", ["predict Th --html >&-", "profile learn - <&-", "serve <&-"])
def test_a_closed_stream_is_an_empty_one(command):
    assert shell(f"foreword {command}").returncode == 0


@pytest.mark.posix("Windows has no `yes`")
def test_measuring_reads_no_more_than_it_needs():
    done = shell("yes 'The cat sat.' | foreword evaluate - --words 20")
    assert "20 words" in done.stdout
