"""A real Chromium or Firefox with the extension, set up by `foreword browser install`."""

import json
import os
import subprocess
from contextlib import AbstractContextManager
from pathlib import Path

from tests.conftest import variables_for
from tests.processes import until

CLIENT = Path(__file__).parents[3] / "clients" / "browser"
PROGRAMS = {"chromium": "chromium", "firefox": "firefox-esr"}

# The page draws nothing, so any pixel in a screenshot is the extension's.
BLANK = """<!doctype html><style>
  * { color: transparent; caret-color: transparent; background: none; border: 0; outline: 0;
      margin: 0; resize: none; scrollbar-width: none; font: 16px/20px sans-serif }
  ::selection { background: transparent }
  textarea, input, [contenteditable], iframe { display: block; width: 600px; height: 60px }
</style><body>"""


class Browser(AbstractContextManager):
    def __init__(self, name, find, home):
        self.name, self.home = name, home
        self.env = os.environ | variables_for(home) | {"HOME": str(home)}
        self.extension = home / "data" / "foreword" / "browser" / "extension"
        self.host_manifest = {
            "chromium": home / "config" / "chromium" / "NativeMessagingHosts" / "foreword.json",
            "firefox": home / ".mozilla" / "native-messaging-hosts" / "foreword.json",
        }[name]
        self._command = [find("node"), CLIENT / "test" / "driver.mjs", name, find(PROGRAMS[name])]
        if not (CLIENT / "node_modules").exists():
            subprocess.run([find("npm"), "ci", "--no-audit", "--no-fund"], cwd=CLIENT, check=True)
        install = [find("foreword"), "browser", "install"]
        subprocess.run(install, env=self.env, check=True, stdout=subprocess.DEVNULL)

    def start(self, *, with_extension=True):
        command = self._command + [self.extension] * with_extension
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.process = subprocess.Popen(command, env=self.env, encoding="utf-8", **pipes)
        self.open("")
        self._blank = self.call("screenshot")
        return self

    def __exit__(self, *_):
        self.process.communicate()

    def call(self, *action):
        """One of the actions in driver.mjs."""
        print(json.dumps(action), file=self.process.stdin, flush=True)
        reply = json.loads(self.process.stdout.readline())
        assert "error" not in reply, reply["error"]
        return reply["result"]

    def open(self, body):
        self.call("open", BLANK + body)

    def evaluate(self, source):
        return self.call("evaluate", source)

    def enter(self, selector="#field"):
        """Clicks on the first line of an element, after any text."""
        box = until(
            lambda: self.evaluate(
                f"document.querySelector({selector!r})?.getBoundingClientRect().toJSON()"
            )
        )
        self.call("click", box["right"] - 20, box["top"] + 10)

    def type(self, text):
        self.call("type", text)

    def press(self, *keys):
        """Holds the keys down together."""
        self.call("press", *keys)

    def is_suggesting(self):
        return self.call("screenshot") != self._blank

    def offer(self, text):
        """Types, and waits for a suggestion."""
        self.type(text)
        until(self.is_suggesting)

    def tap(self):
        """Makes the host a script that keeps a copy of all that the extension sends it."""
        manifest, script = json.loads(self.host_manifest.read_bytes()), self.home / "tap"
        script.write_text(f'#!/bin/bash\nexec "{manifest["path"]}" "$@" < <(tee -a ~/sent)\n')
        script.chmod(0o755)
        (self.home / "sent").touch()
        self.host_manifest.write_text(json.dumps(manifest | {"path": str(script)}))

    def sent(self):
        """The messages that `tap` has kept."""
        data, messages = (self.home / "sent").read_bytes(), []
        while data and len(data) >= (end := 4 + int.from_bytes(data[:4], "little")):
            messages.append(json.loads(data[4:end]))
            data = data[end:]
        return messages
