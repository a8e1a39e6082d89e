"""A new user's VS Code: no `foreword` on the PATH, and an untrusted workspace that plants one.

These tests really install: they download the server's libraries and the neural model.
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
    # Ahead of the real Python: a link into the workspace, and a stub like that of Windows' Store.
    links, stubs = editor.folder / "links", editor.folder / "stubs"
    links.mkdir()
    stubs.mkdir()
    (links / "python3").symlink_to(planted / "python3")
    (stubs / "python3").write_text("#!/bin/sh\necho Python was not found\n")
    (stubs / "python3").chmod(0o755)
    editor.env["PATH"] = os.pathsep.join(map(str, [planted, links, stubs, tools, os.defpath]))
    editor.configure_workspace(
        {"foreword": {"serverPath": str(planted / "foreword"), "model": "./missing"}}
    )
    with editor.running(program, vsix, trusted=False):
        editor.open("first.md")
        [offer] = until(editor.messages)
        assert "not installed" in offer
        editor.click("Set Up")
        until(editor.status, lambda status: "saved" in status, INSTALL_SECONDS)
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


def test_the_server_is_set_up_in_the_extensions_storage(editor):
    check_suggests(editor, "new.md")
    assert environment(editor).parent.name == "foreword.foreword"
    assert not (editor.folder / "planted-ran").exists()


def test_an_untrusted_workspace_cannot_choose_the_model(editor):
    editor.command("Foreword: Show Status")
    until(editor.page.locator(".quick-input-list").inner_text, lambda text: "English" in text)
    editor.press("Escape")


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
    check_suggests(editor, "updated.md")
    assert not (editor.folder / "planted-ran").exists()


@pytest.mark.usefixtures("with_uv")
def test_one_command_installs_the_neural_model_and_switches_it_on(editor):
    editor.command("Foreword: Install and Switch On the Neural Model")
    editor.click("Install")
    done = "Foreword's neural model is on."
    until(editor.messages, lambda messages: done in messages, INSTALL_SECONDS)
    editor.configure({"foreword.neural.budgetMs": 20_000})
    editor.open("neural.md", "Berlin is in Germany, and Lisbon is in ")
    until(editor.ask, lambda words: words[:1] == ["Portugal"])
