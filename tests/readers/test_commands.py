"""What `profile learn` and `build` make of a folder with all kinds of writing in it."""

import os
import subprocess
import sys

import pytest

from foreword.model.store import Model
from tests.model.helpers import run, write
from tests.readers.samples import BEN, docx, mbox, message, odt

FILES = {
    "a.qmd": "Alder",
    "b.Rmd": "Birch",
    "c.docx": docx("<w:p><w:r><w:t>Cedar</w:t></w:r></w:p>"),
    "d.odt": odt("<text:p>Damson</text:p>"),
    "e.html": "<p>Elm",
    "Sent": mbox(message("Fir"), message("Theirs", BEN)),
    "old.txt": "Gëan".encode("cp1252"),
    "new.txt": "Hëath",
    "~$c.docx": b"lock",
    "node_modules/x/README.md": "Theirs",
    "passwords.docx": docx("<w:p><w:r><w:t>Secret</w:t></w:r></w:p>"),
    "photo.jpg": b"\0",
    "torn.docx": b"PK",
}
WORDS = {"alder", "birch", "cedar", "damson", "elm", "fir", "gëan", "hëath"}
OPTIONS = "--from", "Ann Lee <ann@example.org>", "--encoding", "cp1252"
SKIPPED = (
    "Skipped 1 secret or excluded file, 1 message from other people "
    "and 1 file in other formats (.jpg)."
)


@pytest.fixture
def folder(tmp_path):
    write(tmp_path / "writing", FILES)
    return tmp_path / "writing"


def learned():
    return set(run("profile", "list").split()[1::2])


def test_learn_reads_every_format_and_says_what_it_skipped(cli, folder):
    result = cli("profile", "learn", folder, *OPTIONS, status=1)
    assert result.stdout == f"Learned 8 new words from 1 message and 7 files.\n{SKIPPED}\n"
    assert "torn.docx is damaged" in result.stderr
    assert learned() == WORDS


def test_build_reads_the_same(folder, tmp_path):
    output = run("build", folder, "-o", tmp_path / "model", *OPTIONS)
    assert SKIPPED in output
    assert "torn.docx is damaged" in output
    model = Model.open(tmp_path / "model")
    assert {word for word in model.words if word.isalpha()} == WORDS


def test_following_the_advice_completes_the_folder(folder):
    output = run("profile", "learn", folder, status=1)
    assert "--from ADDRESS" in output
    assert "--encoding" in output
    assert learned() == WORDS - {"fir", "gëan"}
    assert "Learned 2 new words" in run("profile", "learn", folder, *OPTIONS, status=1)
    assert learned() == WORDS


def test_a_mixed_mailbox_asks_who_wrote_it(folder, tmp_path):
    senders = "The commonest senders: ann@example.org (1), ben@example.org (1)."
    assert senders in run("profile", "learn", folder / "Sent", status=1)
    assert senders in run("profile", "learn", folder / "Sent", "--from", "typo@a.org", status=1)
    assert senders in run("build", folder / "Sent", "-o", tmp_path / "model", status=1)
    assert not learned()
    run("profile", "learn", folder / "Sent", "--from", "anyone")
    assert learned() == {"fir", "theirs"}


def test_a_folder_that_cannot_be_opened_is_not_passed_over_in_silence(tmp_path, monkeypatch):
    write(tmp_path / "writing", {"a.txt": "Alder", "locked/b.txt": "Birch"})
    scandir = os.scandir

    def refusing(path):  # No file mode keeps root out.
        if str(path).endswith("locked"):
            raise PermissionError(13, "Permission denied")
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refusing)
    assert "1 folder that cannot be opened" in run("profile", "learn", tmp_path / "writing")
    assert "Permission denied" in run("profile", "learn", tmp_path / "writing/locked", status=1)


def test_evaluate_reads_the_same(folder):
    texts = [folder / name for name in ("c.docx", "e.html", "Sent")]
    assert '{"words":3,' in run(
        "evaluate", *texts, "--json", "--set", "neural.enabled=false", *OPTIONS
    )


def test_piped_mail_is_not_taken_for_text(cli):
    piped = str(message("Fir", cte="base64"))
    assert "holds mail" in cli("profile", "learn", "-", input=piped, status=1).stderr


def test_the_server_and_predict_start_without_the_readers():
    modules = "foreword_server.cli.predict, foreword_server.cli.serve, foreword.session"
    subprocess.run(
        [sys.executable, "-c", f"import sys, {modules}; sys.exit('lxml' in sys.modules)"],
        check=True,
    )
