"""A new user's VS Code: no `foreword` on the PATH, and an untrusted workspace that plants one.

These tests really install: they download the server's libraries, the neural model and word lists.
"""

import os
import sys
import zipfile
from pathlib import Path

import pytest

from tests.clients.vscode import VSCode, vsix  # noqa: F401
from tests.processes import until

INSTALL_SECONDS = 400
PLANTED = ("foreword", "uv", "python3")

pytestmark = pytest.mark.timeout(2 * INSTALL_SECONDS)


@pytest.fixture(scope="module")
def editor(program, vsix, tmp_path_factory):  # noqa: F811
    """Has accepted the offer to set the server up, with nothing but Python."""
    editor = VSCode(tmp_path_factory.mktemp("new-user"))
    planted, tools = editor.workspace / "bin", editor.folder / "tools"
    planted.mkdir()
    tools.mkdir()
    for name in PLANTED:
        (planted / name).write_text(f'#!/bin/sh\ntouch "{editor.folder}/planted-ran"\n')
        (planted / name).chmod(0o755)
    (tools / "foreword").symlink_to(planted / "foreword")
    (tools / "python3").symlink_to(Path(sys.executable).resolve())
    # Ahead of the real Python: a link into the workspace, a stub like that of Windows' Store, and
    # a Python that is too new for ONNX Runtime.
    links, stubs, newest = (editor.folder / name for name in ["links", "stubs", "newest"])
    links.mkdir()
    (links / "python3").symlink_to(planted / "python3")
    for folder, answer in [(stubs, "Python was not found"), (newest, "Python 3.99.0")]:
        folder.mkdir()
        (folder / "python3").write_text(f"#!/bin/sh\necho {answer}\n")
        (folder / "python3").chmod(0o755)
    path = [planted, links, stubs, newest, tools, os.defpath]
    editor.env["PATH"] = os.pathsep.join(map(str, path))
    editor.configure_workspace(
        {"foreword": {"serverPath": str(planted / "foreword"), "model": "./missing"}}
    )
    with editor.running(program, vsix, trusted=False):
        editor.open("first.md")
        [offer] = until(editor.messages)
        assert "not installed" in offer
        editor.click("Set Up")
        editor.shown = set()
        until(
            lambda: editor.shown.update(editor.messages()) or editor.status(),
            lambda status: "saved" in status,
            INSTALL_SECONDS,
        )
        yield editor


@pytest.fixture(scope="module")
def with_uv(editor, program):
    (editor.folder / "tools" / "uv").symlink_to(program("uv"))


def environment(editor):
    """The folder of the virtual environment that the server runs from."""
    servers = editor.servers()
    return Path(servers[0].cmdline()[1]).parents[1] if servers else None


def check_suggests(editor, name):
    editor.open(name, "Thank y")
    until(editor.ask, lambda words: words[:1] == ["you"])


def test_set_up_shows_its_stages_and_not_the_installers_lines(editor):
    stages = {text.partition(": ")[2] for text in editor.shown if text.startswith("Setting up")}
    assert "Downloading and installing libraries" in stages
    assert stages <= {"", "Preparing Python", "Downloading and installing libraries"}


def test_one_click_on_the_first_offer_puts_the_neural_model_to_use(editor):
    [server] = editor.servers()
    editor.wait_for_message("270 MB")
    editor.wait_for_message("learn your phrasing")
    assert not list((editor.folder / "share").glob("foreword/neural/*"))
    editor.click("Install the Model")
    editor.wait_for_message("Foreword's neural model is on.", INSTALL_SECONDS)
    editor.configure({"foreword.neural.budgetMs": 20_000})
    editor.open("neural.md", "Berlin is in Germany, and Lisbon is in ")
    until(editor.ask, lambda words: words[:1] == ["Portugal"])
    assert editor.servers() == [server]
    editor.configure({"foreword.neural.enabled": False})
    editor.clear_messages()


def test_the_server_is_set_up_in_the_extensions_storage(editor):
    check_suggests(editor, "new.md")
    assert environment(editor).parent.name == "foreword.foreword"
    assert not (editor.folder / "planted-ran").exists()


def test_an_untrusted_workspace_cannot_choose_the_model(editor):
    editor.command("Foreword: Show Status")
    until(editor.page.locator(".quick-input-list").inner_text, lambda text: "English" in text)
    editor.press("Escape")


def test_a_language_is_added_with_its_word_lists(editor):
    [server] = editor.servers()
    editor.command("Foreword: Add a Language")
    editor.click("Download")
    until(editor.prompt, lambda text: "Arabic" in text, INSTALL_SECONDS)
    editor.answer("Icelandic")
    editor.wait_for_message("has added Icelandic", INSTALL_SECONDS)
    editor.open("letter.md", "Ég veit ekki hvað það er sem við eigum að gera, en það er mikilv")
    until(editor.ask, lambda words: "mikilvægt" in words)
    assert editor.servers() == [server]


@pytest.mark.usefixtures("with_uv")
def test_a_new_wheel_updates_the_server_and_a_broken_one_keeps_it(editor):
    [wheel] = editor.folder.glob("extensions/foreword.*/dist/*.whl")
    first, sound = environment(editor), wheel.read_bytes()
    wheel.write_bytes(b"cut short")
    editor.command("Foreword: Restart the Server")
    until(editor.messages, lambda messages: "keeps its old server" in "".join(messages))
    until(lambda: environment(editor), first)

    wheel.write_bytes(sound)
    with zipfile.ZipFile(wheel, "a") as archive:
        archive.writestr("foreword/newer.txt", "")
    editor.command("Foreword: Restart the Server")
    second = until(lambda: environment(editor), lambda f: f not in (first, None), INSTALL_SECONDS)
    assert list(second.glob("lib/*/site-packages/foreword/newer.txt"))
    assert "uv = " in (second / "pyvenv.cfg").read_text()
    assert list(second.glob("lib/*/site-packages/wordfreq"))
    check_suggests(editor, "updated.md")
    assert not [text for text in editor.messages() if "learn your phrasing" in text]
    assert not (editor.folder / "planted-ran").exists()
