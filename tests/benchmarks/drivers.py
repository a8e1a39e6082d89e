"""Foreword through its three interfaces. `answer` types some keys, and then asks at the cursor."""

import os
import subprocess
import sys
from contextlib import AbstractContextManager
from pathlib import Path

import msgspec
import psutil

from foreword import Predictor
from foreword.configuration import resolve_settings
from foreword.profile.profile import Profile
from foreword.text.context import context_at
from foreword.text.document import Document

FOREWORD = Path(sys.executable).with_name("foreword")


def run_command(profile, *arguments, **variables):
    environment = os.environ | {"FOREWORD_PROFILE": str(profile)} | variables
    command = [FOREWORD, *map(str, arguments)]
    done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise SystemExit(f"foreword {arguments[0]} failed: {done.stderr}")
    return done.stdout


class Library(AbstractContextManager):
    """A program that keeps a document of its own, and edits it."""

    def __init__(self, profile, **variables):
        self._variables = variables
        os.environ.update(variables)
        self.predictor = Predictor(profile=Profile(profile))
        self.ghost_text = False
        self.open()

    def configure(self, settings):
        self.predictor.configure(resolve_settings(settings)[0])

    def open(self, before="", after="", language="markdown"):
        self._document, self._cursor = Document(before + after, language), len(before)

    def answer(self, keys):
        if self._variables:  # Several of these share the process.
            os.environ.update(self._variables)
        self._document.replace(self._cursor, self._cursor, keys)
        self._cursor += len(keys)
        context = context_at(self._document, self._cursor)
        ask = self.predictor.phrase if self.ghost_text else self.predictor.complete
        return context and ask(self._document, context)

    def __exit__(self, *_):
        self.predictor.close()


class Server(AbstractContextManager):
    """An editor with no thread and no copy of the text, so that it adds little time of its own."""

    def __init__(self, profile, workspace=None, command=(FOREWORD, "serve"), **variables):
        environment = os.environ | {"FOREWORD_PROFILE": str(profile)} | variables
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment
        )
        self.ghost_text = False
        self._folder, self._uri, self._serial = profile.parent, None, 0
        root = workspace and workspace.as_uri()
        self._request("initialize", processId=os.getpid(), rootUri=root, capabilities={})
        self._notify("initialized")

    def configure(self, settings):
        self._notify("workspace/didChangeConfiguration", settings={"foreword": settings})

    def open(self, before="", after="", language="markdown", site=None, keeps_last=False):
        """Opens a document, or a field on a site, with the cursor between the two texts."""
        if self._uri and not keeps_last:
            self._notify("textDocument/didClose", textDocument={"uri": self._uri})
        file = self._folder / f"{self._next()}.md"
        self._uri, self._site = f"foreword-site://{site}/1" if site else file.as_uri(), site
        self._cursor = _moved({"line": 0, "character": 0}, before)
        item = {"uri": self._uri, "languageId": language, "version": 0, "text": before + after}
        self._notify("textDocument/didOpen", textDocument=item)

    def answer(self, keys):
        for key in keys:
            if self._site:
                self._notify("foreword/typed", uri=self._uri, keys=1)
            self._notify(
                "textDocument/didChange",
                textDocument={"uri": self._uri, "version": self._next()},
                contentChanges=[
                    {"range": {"start": self._cursor, "end": self._cursor}, "text": key}
                ],
            )
            self._cursor = _moved(self._cursor, key)
        place = {"textDocument": {"uri": self._uri}, "position": self._cursor}
        if self.ghost_text:
            context = {"triggerKind": 2}
            return self._request("textDocument/inlineCompletion", context=context, **place)
        return self._request("textDocument/completion", **place)["items"]

    def accept(self, item):
        """Takes an item, and returns the list that follows it."""
        edit = item["textEdit"]
        self._notify(
            "textDocument/didChange",
            textDocument={"uri": self._uri, "version": self._next()},
            contentChanges=[{"range": edit["range"], "text": edit["newText"]}],
        )
        self._cursor = _moved(edit["range"]["start"], edit["newText"])
        self.execute("foreword.accepted", *item["command"]["arguments"])
        return self.answer("")

    def execute(self, command, *arguments):
        return self._request("workspace/executeCommand", command=command, arguments=arguments)

    def private_megabytes(self):
        """Without the models and the profile: mapped files, which all editors share."""
        memory = psutil.Process(self.process.pid).memory_info()
        return (memory.rss - memory.shared) / 1e6

    def __exit__(self, *_):
        self.process.communicate()  # The server saves and ends when its input closes.

    def _next(self):
        self._serial += 1
        return self._serial

    def _notify(self, method, **params):
        self._send({"jsonrpc": "2.0", "method": method, "params": params})

    def _request(self, method, **params):
        self._send({"jsonrpc": "2.0", "id": self._next(), "method": method, "params": params})
        reply = self._receive()
        # This client asks for no notifications, so anything else tells of a fault.
        if "result" not in reply:
            raise SystemExit(f"{method} failed: {reply}")
        return reply["result"]

    def _send(self, message):
        body = msgspec.json.encode(message)
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def _receive(self):
        headers = dict(line.split(b": ") for line in iter(self._header, b""))
        if not headers:
            raise SystemExit("The server has ended.")
        return msgspec.json.decode(self.process.stdout.read(int(headers[b"Content-Length"])))

    def _header(self):
        return self.process.stdout.readline().strip()


def _moved(cursor, text):
    lines = text.count("\n")
    units = len(text.rpartition("\n")[2].encode("utf-16-le")) // 2
    return {"line": cursor["line"] + lines, "character": units + cursor["character"] * (not lines)}
