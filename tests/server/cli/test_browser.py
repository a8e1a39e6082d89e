"""`foreword browser`, and the host as a browser starts it. Real browsers are in tests/clients."""

import json
import os
import struct
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from foreword.errors import ForewordError
from foreword_server.browser import browsers, installation
from foreword_server.cli.browser import command

SUPPORT = "Library/Application Support"
REAL_PATH = os.environ["PATH"]


@pytest.fixture(autouse=True)
def no_real_browser(home, monkeypatch):
    for name in ("HOME", "LOCALAPPDATA", "PATH"):
        monkeypatch.setenv(name, str(home))
    monkeypatch.chdir(home)
    if sys.platform == "win32":  # The registry cannot be moved, so use another name in it.
        monkeypatch.setattr(browsers, "HOST_NAME", f"foreword_test_{os.getpid()}")
    yield
    installation.uninstall()


@pytest.fixture
def installed(home):
    """Set up for Chromium, on this system."""
    parent = {"win32": ".", "darwin": SUPPORT}.get(sys.platform)
    (home / parent / "Chromium" if parent else home / "config" / "chromium").mkdir(parents=True)
    [browser] = installation.install()
    return browser


def run(*arguments):
    return CliRunner().invoke(command, arguments, catch_exceptions=False).output


@pytest.mark.posix("Windows has the registry instead")
@pytest.mark.parametrize(
    ("system", "present", "chrome", "firefox"),
    [
        (
            "linux",
            ["config/google-chrome", "config/mozilla"],
            "config/google-chrome/NativeMessagingHosts",
            ".mozilla/native-messaging-hosts",
        ),
        (
            "darwin",
            [f"{SUPPORT}/Google/Chrome", f"{SUPPORT}/Firefox"],
            f"{SUPPORT}/Google/Chrome/NativeMessagingHosts",
            f"{SUPPORT}/Mozilla/NativeMessagingHosts",
        ),
    ],
)
def test_each_browser_found_lets_in_only_our_extension(
    home, monkeypatch, system, present, chrome, firefox
):
    monkeypatch.setattr(sys, "platform", system)
    for folder in present:
        (home / folder).mkdir(parents=True)

    said = run("install")

    assert "Set up for Chrome, Firefox." in said
    assert str(installation.extension_folder()) in said
    hosts = {path.parent: json.loads(path.read_bytes()) for path in home.rglob("foreword.json")}
    assert set(hosts) == {home / chrome, home / firefox}
    [origin] = hosts[home / chrome]["allowed_origins"]
    assert origin.startswith("chrome-extension://")
    assert hosts[home / firefox]["allowed_extensions"] == ["browser@foreword"]
    assert "manifest.json" in zipfile.ZipFile(installation.firefox_package()).namelist()

    assert "Removed from Chrome, Firefox." in run("uninstall")
    assert not [path for path in home.rglob("*") if path.is_file()]


def test_install_can_be_repeated_and_undone(installed):
    run("install")
    assert "set up for Chromium" in installation.check()
    assert "Removed from Chromium" in run("uninstall")
    assert installed.registered() is None
    assert "not set up" in installation.check()
    assert "No browser was set up" in run("uninstall")


def test_without_a_browser_nothing_is_written(home):
    with pytest.raises(ForewordError, match="Found none of Chrome"):
        run("install")
    assert not list(home.iterdir())


@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        (lambda _: (installation.extension_folder() / "content.js").write_text(""), "out of date"),
        (lambda browser: browser.registered().write_text("{}"), "Chromium is not set up"),
        (lambda browser: browser.unregister(), "No browser is set up"),
    ],
)
def test_a_broken_set_up_is_found_and_repaired(installed, damage, finding):
    damage(installed)
    with pytest.raises(ForewordError, match=finding):
        installation.check()
    run("install")
    assert "set up for Chromium" in installation.check()


def test_the_host_relays_messages_and_ends_with_the_browser(installed, monkeypatch):
    monkeypatch.setenv("PATH", REAL_PATH)
    program = Path(json.loads(installed.registered().read_bytes())["path"])
    document = {"uri": "foreword-site://example.org/1", "languageId": "plaintext", "version": 0}
    text = "Café 😀\n\nThank you very m"
    cursor = {"textDocument": document, "position": {"line": 2, "character": 16}}
    messages = [
        {"id": 1, "method": "initialize", "params": {"capabilities": {}}},
        {"method": "textDocument/didOpen", "params": {"textDocument": document | {"text": text}}},
        {"id": 2, "method": "textDocument/completion", "params": cursor},
    ]
    bodies = [
        json.dumps({"jsonrpc": "2.0"} | each, ensure_ascii=False).encode() for each in messages
    ]
    sent = b"".join(struct.pack("=I", len(body)) + body for body in bodies)

    data = subprocess.check_output(
        [program, "chrome-extension://x/", "--parent-window=0"], input=sent
    )

    replies = {}
    while data:
        end = 4 + struct.unpack_from("=I", data)[0]
        reply, data = json.loads(data[4:end]), data[end:]
        replies[reply.get("id")] = reply
    assert replies[2]["result"]["items"][0]["label"] == "much"
