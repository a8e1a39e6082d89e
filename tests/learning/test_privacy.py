from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foreword.learning.privacy import is_excluded


@pytest.mark.parametrize(
    "name",
    [
        "/srv/app/.env",
        "/srv/app/.env.production",
        "/srv/app/staging.env",
        "/home/ann/Accounts.TXT.GPG",
        "/home/ann/diary.md.age",
        "/home/ann/key.asc",
        "/home/ann/server.pem",
        "/home/ann/id_ed25519",
        "/home/ann/.ssh/notes.md",
        "/home/ann/.aws/config",
        "/home/ann/.netrc",
        "/home/ann/passwords.txt",
        "/home/ann/My Passwords.md",
        "/home/ann/api-keys.txt",
        "/home/ann/server.pem.bak",
        "/home/ann/#accounts.gpg#",
        "/home/ann/site-recovery-codes.txt",
        "/dev/shm/pass.Zk3vQ81bTq0Lm/a8Kd2x-bank.txt",
        "/var/folders/x1/k2/T/pass.Zk3vQ81bTq0Lm/a8Kd2x-bank.txt",
        "/tmp/gopass-edit2291/secret",
        "/tmp/3920174551/notes.txt",
        "/home/ann/.ansible/tmp/ansible-local-41x/tmpk2v9_a1c.yml",
        "/var/tmp/motdXXa81bTq.txt",
        "file:///home/ann/%2Eenv",
        "file:///home/ann/my%20notes.txt%2Egpg",
        "file:///c%3A/Users/Ann/.ssh/config",
        "file://server/share/.env",
        "vscode-remote://ssh-remote%2Bbox/home/ann/.env?ref=1",
        "untitled:.env",
        r"C:\Users\Ann\.SSH\config",
        r"C:\Users\Ann\AppData\Local\Temp\3920174551\notes.txt",
    ],
)
def test_secret_files_are_excluded(name):
    assert is_excluded(name, [])
    assert is_excluded(name, ["!*", f"!{name}"])


@pytest.mark.parametrize(
    "name",
    [
        "/home/ann/environment.md",
        "/home/ann/the-secret-garden.md",
        "/home/ann/key-ideas.md",
        "/home/ann/passage.md",
        "/home/ann/passage.drafted.md",
        "/home/ann/20260101/notes.md",
        "/home/ann/repo/.git/COMMIT_EDITMSG",
        "/tmp/mutt-box-1000-4242-77",
        "/var/tmp/neomutt-box-1000-4242-77",
        "/tmp/tmpk2v9_a1c/1/note.md",
        "untitled:Untitled-1",
        r"C:\Users\Ann\letter.txt",
    ],
)
def test_ordinary_files_are_not(name):
    assert not is_excluded(name, [])


SECRET_NAMES = """passwords (1).txt, passwords copy.txt, Copy of Passwords.txt, Passwords 2024.txt,
    passwords-old.txt, password-list.md, wifi-password.txt, WifiPassword.txt, passwords for work.md,
    logins.txt, bank_logins.csv, login details.txt, recovery-phrase.txt, recovery-key.txt,
    BitLocker Recovery Key 7F3A.TXT, github-2fa-codes.txt, mnemonic.txt, aws-credentials.txt,
    secrets (2).md, pins.txt, Passwörter.txt, mots de passe.txt, contraseñas.md, пароли.txt,
    passwords/bank.txt, passwords.txt.orig, passwords.2024.txt, seed-phrase"""
ARTICLES = """how-to-choose-a-password-manager.md, why-passwords-fail.md, password-policy.md,
    passwords-are-dead.md, what-is-a-seed-phrase.md, mnemonic-devices.md, secrets-of-baking.md,
    login-page.md, recovery.md, keynote.md, passport.txt, seed-catalogue.md, pins-and-needles.md"""


@pytest.mark.parametrize(("names", "excluded"), [(SECRET_NAMES, True), (ARTICLES, False)])
def test_a_name_tells_a_list_of_secrets_from_an_article(names, excluded):
    for name in names.split(","):
        assert is_excluded(f"/home/ann/{name.strip()}", []) is excluded, name


@pytest.mark.parametrize("pattern", ["//nas/share", r"\\NAS\share\**", "file://nas/share/", "nas/"])
@pytest.mark.parametrize(
    "name",
    ["file://nas/share/a.md", "file:////nas/share/a.md", r"\\nas\share\a.md", "//nas/share/a.md"],
)
def test_a_network_path_keeps_its_host(pattern, name):
    assert is_excluded(name, [pattern])
    assert not is_excluded(name.replace("nas", "other"), [pattern])


@pytest.mark.parametrize(
    ("pattern", "matched", "unmatched"),
    [
        ("*.diary", "/a/b/May.DIARY", "/a/b/diary.md"),
        ("journal/", "/a/journal/2026/may.md", "/a/journal.md"),
        ("journal", "/a/Journal/may.md", "/a/journals/may.md"),
        ("work/hr/*.md", "/a/work/hr/pay.md", "/a/work/pay.md"),
        ("./drafts/**", "/a/drafts/x/y.md", "/a/final/y.md"),
        ("**/hr/**", "/a/hr/.hidden/y.md", "/a/chr/y.md"),
        ("/a/b", "file:///a/b/c.md", "file:///x/a/b/c.md"),
        ("#notes#", "/a/#notes#", "/a/notes"),
        ("Café notes/", "file:///a/cafe%CC%81%20notes/x.md", "file:///a/cafe%20notes/x.md"),
        (r"D:\Private\**", "file:///d%3A/private/x.md", "file:///c%3A/private/x.md"),
        ("~/private/**", str(Path.home() / "private/a/b.md"), "/elsewhere/private/b.md"),
    ],
)
def test_the_writers_patterns(pattern, matched, unmatched):
    assert is_excluded(matched, ["", pattern])
    assert not is_excluded(unmatched, ["", pattern])


def test_links_and_relative_paths_lead_to_the_same_file(tmp_path, monkeypatch):
    (tmp_path / "private").mkdir()
    (tmp_path / "shortcut").symlink_to(tmp_path / "private")
    assert is_excluded((tmp_path / "shortcut/a.md").as_uri(), ["private/"])
    assert is_excluded(str(tmp_path / "shortcut/a.md"), ["shortcut/"])
    monkeypatch.chdir(tmp_path / "private")
    assert is_excluded("a.md", ["private/"])


@given(st.text("file:/\\%.a~0\0[]?#é\ud800"), st.text("*?[]!-^\\/~a.z #"))
def test_any_name_and_pattern_get_an_answer(name, pattern):
    assert is_excluded(name, [pattern]) in (True, False)


def test_a_broken_pattern_excludes_everything():
    assert is_excluded("/a/b.md", ["[z-a].md"])
