"""A real VS Code (code-server, in Chromium) with the packaged extension.

A test module gets one, shared by its tests, by importing the fixtures:

    from tests.clients.vscode import vscode, vsix  # noqa: F401
"""

import json
import os
import shutil
import socket
import subprocess
import zipfile
import zlib
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil
import pytest
from filelock import FileLock
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import sync_playwright

from tests.processes import PATIENCE, servers_under, until

EXTENSION = Path(__file__).parents[2] / "clients" / "vscode"
PROBE = Path(__file__).with_name("vscode_probe")

QUIET_EDITOR = {
    "chat.disableAIFeatures": True,
    "extensions.autoCheckUpdates": False,
    "files.autoSave": "off",
    "git.enabled": False,
    "security.workspace.trust.startupPrompt": "never",
    "telemetry.telemetryLevel": "off",
    "update.mode": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
}
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]

EDITOR = ".editor-group-container.active .monaco-editor"
CELL = ".notebookOverlay .monaco-editor"
COMMIT_BOX = ".scm-editor .monaco-editor"
ROWS = ".suggest-widget.visible:not(.message) .monaco-list-row"
GHOST = "[class*=ghost-text-decoration]"
READ_TEXT = f"""lines => lines
    .sort((a, b) => a.offsetTop - b.offsetTop)
    .map(line => [...line.querySelectorAll('span > span:not({GHOST})')]
        .map(span => span.textContent).join(''))
    .join('\\n')"""
READ_ROWS = """rows => rows
    .sort((a, b) => a.dataset.index - b.dataset.index)
    .map(row => ['.label-name', '.details-label'].map(part => row.querySelector(part).textContent))
"""


class VSCode:
    """What a writer can do and see. `env` gives another program the same profile."""

    def __init__(self, folder):
        self.folder = folder
        self.workspace = folder / "my writing"
        self.env = {
            **os.environ,
            "FOREWORD_PROFILE": str(folder / "profile"),
            "XDG_CONFIG_HOME": str(folder / "config"),
            "XDG_DATA_HOME": str(folder / "share"),
            "EXTENSIONS_GALLERY": "{}",
            "VSCODE_CLI": "1",  # Keeps this PATH, in place of a login shell's.
        }
        write_json(folder / "data" / "User" / "settings.json", QUIET_EDITOR)
        self.page = None
        self.configure()
        self.configure_workspace()

    @contextmanager
    def running(self, program, vsix, *, trusted=True):
        launcher, chromium = Path(program("code-server")), program("chromium")
        # conda's launcher needs the Node.js beside it, and folders with no space in their names.
        if (launcher.parent / "node").exists():
            self.env["PATH"] = os.pathsep.join([str(launcher.parent), self.env["PATH"]])
        command = [launcher, "--user-data-dir", self.folder / "data"]
        command += ["--extensions-dir", self.folder / "extensions"]
        probe = self.folder / "probe.vsix"
        with zipfile.ZipFile(probe, "w") as package:
            for path in PROBE.iterdir():
                package.write(path, f"extension/{path.name}")
        installing = ["--install-extension", vsix, "--install-extension", probe]
        subprocess.run([*command, *installing], env=self.env, check=True)
        port = free_port()
        command += ["--bind-addr", f"127.0.0.1:{port}", "--auth", "none", "--disable-proxy"]
        command += ["--disable-telemetry", "--disable-update-check"]
        command += ["--disable-workspace-trust"] if trusted else []
        with ExitStack() as stack:
            self.process = psutil.Popen(command, env=self.env, stdin=subprocess.DEVNULL)
            stack.callback(kill_tree, self.process)
            playwright = stack.enter_context(sync_playwright())
            browser = playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)
            stack.callback(browser.close)
            self.page = browser.new_page()
            self.page.set_default_timeout(PATIENCE * 1000)
            until(lambda: is_listening(port))
            self.page.goto(f"http://127.0.0.1:{port}/?folder={self.workspace}")
            self.page.wait_for_selector(".explorer-folders-view .monaco-list-row")
            yield self

    def configure(self, settings=None):
        """Replaces the user's settings, and waits until the extensions have them."""
        # code-server watches this half of the user's settings, but not the file under User/.
        self._write_settings(self.folder / "data" / "Machine", "user", settings)

    def configure_workspace(self, settings=None):
        self._write_settings(self.workspace / ".vscode", "workspace", settings)

    def _write_settings(self, folder, scope, settings):
        stamp = f"{zlib.crc32(json.dumps(settings).encode()):x}"
        write_json(folder / "settings.json", (settings or {}) | {f"probe.{scope}": stamp})
        if self.page:
            until(lambda: self._probe()[scope], stamp)

    def _probe(self):
        return json.loads(self.page.locator("[id='tests.probe.state']").text_content())

    def catch_up(self):
        """Waits until the extensions have seen all keys so far, and the editor what they did."""
        presses = self._probe()["presses"]
        self.press("F9")
        until(lambda: self._probe()["presses"] > presses)

    def list_state(self):
        """While Tab would take nothing, "stale" or "awaiting". Otherwise empty."""
        self.catch_up()
        self.catch_up()  # The key tells of the state at the time when it is pressed.
        return self._probe()["list"]

    def open(self, name, text=""):
        """Opens a file of the workspace, with the cursor at its end. A new one holds `text`."""
        path = self.workspace / name
        if not path.exists():
            path.write_text(text, encoding="utf-8")
        self.pick(str(path), name)
        self.page.wait_for_selector(f"{EDITOR}.focused[data-uri$='/{name}']")
        self.press("Control+End")

    def command(self, title):
        self.pick(f">{title}", title)

    def pick(self, query, label):
        row = self.page.locator(".quick-input-list .monaco-list-row.focused", has_text=label)

        box = self.page.locator(".quick-input-box input")

        def is_found():
            # A list that the extension opens late takes the focus, which closes the box.
            if not box.is_visible():
                self.press("F1")
            with suppress(PlaywrightTimeout):
                if box.input_value(timeout=2000) != query:
                    box.fill(query, timeout=2000)
            return box.is_visible() and row.is_visible()

        until(is_found)
        self.press("Enter")

    def answer(self, text):
        """Types into the box at the top of the window, once it is there."""
        self.page.locator(".quick-input-box input").fill(text)
        self.press("Enter")

    def prompt(self):
        """What that box asks, and the choices under it."""
        return self.page.locator(".quick-input-widget").inner_text()

    def type(self, text):
        self.page.keyboard.type(text, delay=20)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def text(self, editor=EDITOR):
        """The lines in view, without ghost text."""
        lines = self.page.locator(f"{editor} .view-lines > .view-line")
        return lines.evaluate_all(READ_TEXT).replace("\xa0", " ")

    def rows(self):
        """The open list: each word, with the detail that is shown beside it."""
        return self.page.locator(ROWS).evaluate_all(READ_ROWS)

    def words(self):
        return [word for word, _ in self.rows()]

    def ask(self):
        """Opens the list afresh, as Ctrl+Space does, and gives its words."""
        nothing = self.page.locator(".suggest-widget.visible", has_text="No suggestions")
        answer = self.page.locator(ROWS).or_(nothing)

        def attempt():
            # A late reply to the keys typed before can close the list again.
            self.press("Escape")
            with suppress(PlaywrightTimeout):
                answer.first.wait_for(state="hidden", timeout=5000)
                self.press("Control+Space")
                answer.first.wait_for(timeout=5000)
                return True

        until(attempt)
        return self.words()

    def ghost(self):
        parts = self.page.locator(f"{EDITOR} {GHOST}").all_text_contents()
        return "".join(parts).replace("\xa0", " ")

    def status(self):
        item = self.page.locator("[id='foreword.foreword.status']")
        return "".join(item.all_text_contents()).strip()

    def wait_for_server(self):
        until(self.status, lambda status: "saved" in status)

    def messages(self):
        toasts = self.page.locator(".notification-toast .notification-list-item-message")
        return toasts.all_text_contents()

    def wait_for_message(self, part, patience=PATIENCE):
        until(self.messages, lambda messages: part in "".join(messages), patience)

    def clear_messages(self):
        self.command("Notifications: Clear All Notifications")

    def click(self, button):
        self.page.get_by_role("button", name=button, exact=True).click()

    def servers(self):
        return servers_under(self.process)


def write_json(path, value):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def kill_tree(process):
    for member in [*process.children(recursive=True), process]:
        with suppress(psutil.NoSuchProcess):
            member.kill()
    process.wait()


@pytest.fixture(scope="session")
def vsix(program, tmp_path_factory):
    """The extension, packaged from the sources as they are now."""
    npm = program("npm")
    program("code-server")
    # Parallel test runs share the extension's build folder.
    with FileLock(EXTENSION / ".package.lock"):
        if not (EXTENSION / "node_modules").exists():
            subprocess.run([npm, "ci"], cwd=EXTENSION, check=True)
        subprocess.run([npm, "run", "package"], cwd=EXTENSION, check=True)
        return shutil.copy(EXTENSION / "foreword.vsix", tmp_path_factory.mktemp("vsix"))


# Not for the whole session: Playwright keeps an event loop running, which async tests cannot share.
@pytest.fixture(scope="module")
def vscode(program, vsix, tmp_path_factory):
    """A running editor, with a Markdown file open and the server ready."""
    with VSCode(tmp_path_factory.mktemp("vscode")).running(program, vsix) as editor:
        editor.open("first.md")
        editor.wait_for_server()
        editor.wait_for_message("Foreword is ready")
        editor.clear_messages()
        yield editor
