"""A repository gives the writer's own commit messages."""

import os
import subprocess

import pytest

from foreword.errors import ForewordError
from foreword.readers.reader import Reader
from tests.readers.samples import ANN, BEN, words_in


@pytest.fixture
def git(tmp_path, program, monkeypatch):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    committer = "-c", "user.name=Cy", "-c", "user.email=cy@example.org"

    def run(*arguments):
        subprocess.run([program("git"), "-C", tmp_path, *committer, *arguments], check=True)

    run("init", "-q")
    for author, text in [
        (ANN, "Mend the café's clock\n\nIt ran `late`.\n\nSigned-off-by: Ann Lee"),
        (BEN, "Add synergy"),
        (ANN, 'Revert "Add synergy"\n\nThis reverts commit 12ab.'),
    ]:
        run("commit", "-q", "--allow-empty", "--author", author, "-m", text)
    return run


def test_the_writer_is_the_one_that_git_knows_unless_named(git, tmp_path):
    git("config", "user.email", "Ann@example.org")
    (tmp_path / "a.md").write_text("Notes.")
    assert words_in(tmp_path) == "Notes Mend the café's clock It ran"
    assert words_in(tmp_path / ".git", reader=Reader(senders=["ben@example.org"])) == "Add synergy"


def test_an_unknown_writer_is_asked_for(git, tmp_path):
    with pytest.raises(ForewordError, match=r"--from.*ann@example.org \(2\)"):
        words_in(tmp_path)
    (tmp_path / "a.md").write_text("Notes.")
    reader = Reader()
    assert words_in(tmp_path, reader=reader) == "Notes"
    assert "--from" in reader.notes[0]


def test_a_broken_repository_is_named(git, tmp_path):
    (tmp_path / ".git" / "HEAD").write_text("junk")
    with pytest.raises(ForewordError, match="Git cannot read"):
        words_in(tmp_path)
