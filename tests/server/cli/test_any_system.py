"""What Windows does differently: code pages on pipes, and a shell that expands nothing."""

import json
import os
import sys

import pytest

from foreword import paths

TEXT = "We drove to Łódź. We drove to Łódź again."
only_windows = pytest.mark.skipif(sys.platform != "win32", reason="Elsewhere the shell expands")


def test_the_tests_keep_out_of_the_real_folders(home):
    for place in paths.config_file(), paths.data_folder(), paths.profile_folder():
        assert place.is_relative_to(home)
    assert str(paths.cache_folder()) == os.environ["FOREWORD_CACHE"]


def test_pipes_carry_utf8_whatever_the_code_page(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")  # As on Windows in western Europe.
    monkeypatch.setenv("FOREWORD_PROFILE", str(tmp_path / "Łódź"))
    cli("profile", "learn", "-", input=TEXT)
    assert "Łódź" in cli("build", "-", "-o", tmp_path / "Łódź 2", input=TEXT).stdout
    assert "Łódź" in cli("predict", "We drove to Łó", "--model", tmp_path / "Łódź 2").stdout
    assert "łódź" in cli("profile", "list").stdout
    assert "łódź" in cli("profile", "export", "-").stdout.lower()
    assert "Łódź" in cli("doctor").stdout
    assert "Łódź.txt" in cli("evaluate", "Łódź.txt", status=1).stderr
    assert "Aborted" in cli("profile", "reset", input="Łódź\nn\n", status=1).stderr


@pytest.mark.parametrize("text", ["%WORD% and $WORD ", "~", "*", "Wh?", "[ab]"])
def test_the_text_to_predict_is_taken_as_it_is(cli, tmp_path, monkeypatch, text):
    monkeypatch.setenv("WORD", "expanded")
    for name in "a", "Why":
        (tmp_path / name).touch()
    assert text in cli("predict", text, "--html", cwd=tmp_path).stdout.split("</style>")[1]


def test_a_word_is_no_pattern(cli, tmp_path):
    (tmp_path / "drove").touch()
    cli("profile", "learn", "-", input=TEXT)
    assert cli("profile", "list", "dr*", cwd=tmp_path).stdout == ""


@only_windows
def test_paths_are_expanded(cli, tmp_path, monkeypatch):
    for name in "USERPROFILE", "NOTES":
        monkeypatch.setenv(name, str(tmp_path))
    (tmp_path / "a.txt").write_text("Herons eat eels.")
    (tmp_path / "b.txt").write_text("Otters hold hands.")
    assert "2 texts" in cli("build", "~/*.txt", "-o", "%NOTES%/model").stdout
    assert "2 files" in cli("profile", "learn", "*.txt", cwd=tmp_path).stdout
    assert json.loads(cli("evaluate", "%NOTES%/?.txt", "--json").stdout)["words"] == 6
    cli("predict", "Herons eat ", "--model", "%NOTES%/model", "--html", "~/page.html")
    assert "eels" in (tmp_path / "page.html").read_text(encoding="utf-8")
