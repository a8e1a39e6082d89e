"""A small editor on raw pipes: it can also send what no real client library would.

with Client({"smoothing": "katz"}) as client:
    note = client.open()
    note.type("Thank you very mu")
    assert note.words()[0] == "much"
"""

import json
import os
import queue
import re
import subprocess
import tempfile
import threading

PATIENCE_SECONDS = 30
CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
LINE_END = re.compile(r"\r\n|\r|\n")


class ServerError(Exception):
    def __init__(self, error):
        super().__init__(error["message"])
        self.code = error["code"]


def position(text, offset, encoding="utf-16"):
    lines = LINE_END.split(text[:offset])
    codec, unit = CODECS[encoding]
    width = len(lines[-1].encode(codec, "surrogatepass")) // unit
    return {"line": len(lines) - 1, "character": width}


class Connection:
    """The editor's side of the protocol. A subclass carries the bytes, with `send_body`."""

    def __init__(self):
        self.configuration = None
        """The answer to workspace/configuration, for a client that has that capability."""
        self.notifications = []
        self._inbox = queue.SimpleQueue()
        self._requests = self._notes = 0

    def initialize(self, settings=None, capabilities=None, **more):
        params = {"processId": os.getpid(), "rootUri": None, "initializationOptions": settings}
        result = self.request("initialize", params | {"capabilities": capabilities or {}} | more)
        self.capabilities = result["capabilities"]
        self.encoding = self.capabilities["positionEncoding"]
        self.notify("initialized", {})

    def open(self, text="", name="note.md", language="", uri=None):
        """A new document, with the cursor at its end."""
        self._notes += 1
        return Note(self, uri or f"file:///writing/{self._notes}/{name}", text, language)

    def configure(self, settings):
        self.notify("workspace/didChangeConfiguration", {"settings": {"foreword": settings}})

    def command(self, name, *arguments):
        params = {"command": f"foreword.{name}", "arguments": arguments}
        return self.request("workspace/executeCommand", params)

    def messages(self):
        """All that the server has shown the user, up to the last message that we sent."""
        self.command("status")
        return [params["message"] for params in self.heard("window/showMessage")]

    def heard(self, method):
        return [each["params"] for each in list(self.notifications) if each["method"] == method]

    def notify(self, method, params=None):
        self.send({"method": method} | ({} if params is None else {"params": params}))

    def request(self, method, params=None):
        """The result; an error reply is raised as ServerError."""
        self._requests += 1
        message = {"id": self._requests, "method": method}
        self.send(message | ({} if params is None else {"params": params}))
        while "method" in (reply := self.receive()):
            self.send({"id": reply["id"], "result": [self.configuration]})
        assert reply["id"] == self._requests, reply
        if "error" in reply:
            raise ServerError(reply["error"])
        return reply["result"]

    def send(self, message):
        self.send_body(json.dumps({"jsonrpc": "2.0"} | message).encode())

    def deliver(self, message):
        (self._inbox.put if "id" in message else self.notifications.append)(message)

    def receive(self):
        """The server's next reply or request."""
        message = self._inbox.get(timeout=PATIENCE_SECONDS)
        assert message is not None, "the server has ended"
        return message


class Client(Connection):
    """Starts `foreword serve` and shakes hands. Leaving a `with` block shuts it down cleanly."""

    def __init__(self, settings=None, *, capabilities=None, env=None, start=True, command=None):
        super().__init__()
        self._stderr = tempfile.TemporaryFile()  # noqa: SIM115
        self.process = subprocess.Popen(
            command or ["foreword", "serve"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._stderr,
            env=os.environ | {name: str(value) for name, value in (env or {}).items()},
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        if start:
            self.initialize(settings, capabilities)

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        try:
            if failure is None and self.process.poll() is None:
                self.stop()
                assert "internal fault" not in self.stderr, self.stderr
        finally:
            self.process.kill()
            self.process.wait()
            print(self.stderr)  # pytest shows it if the test fails

    def stop(self):
        self.request("shutdown")
        self.notify("exit")
        assert self.wait() == 0

    def wait(self):
        """The server's exit status."""
        status = self.process.wait(PATIENCE_SECONDS)
        self._reader.join()
        return status

    @property
    def stderr(self):
        self._stderr.seek(0)
        return self._stderr.read().decode(errors="replace")

    def send_body(self, body):
        self.send_bytes(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def send_bytes(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def _read(self):
        stream = self.process.stdout
        try:
            while header := stream.readline():
                length = int(header.removeprefix(b"Content-Length:"))
                while stream.readline().strip():
                    pass
                self.deliver(json.loads(stream.read(length)))
        finally:
            self._inbox.put(None)


class Note:
    """An open document as the editor has it."""

    def __init__(self, client, uri, text, language):
        self.client, self.uri, self.text, self.cursor = client, uri, text, len(text)
        self._version = 0
        item = {"uri": uri, "languageId": language, "version": 0, "text": text}
        client.notify("textDocument/didOpen", {"textDocument": item})

    def type(self, keys):
        """One notification for each key; \\b is Backspace."""
        for key in keys:
            if key == "\b":
                self.replace(self.cursor - 1, self.cursor, "")
            else:
                self.paste(key)
        return self

    def paste(self, text):
        self.replace(self.cursor, self.cursor, text)

    def replace(self, start, end, text):
        self.edit([(start, end, text)])

    def edit(self, changes):
        """One notification for several changes, each in the text that the one before left."""
        events = []
        for start, end, text in changes:
            span = {"start": self.position(start), "end": self.position(end)}
            events.append({"range": span, "text": text})
            self.text, self.cursor = self.text[:start] + text + self.text[end:], start + len(text)
        self.send_changes(events)

    def rewrite(self, text):
        """Sends the whole text, as an editor without incremental sync does."""
        self.text, self.cursor = text, len(text)
        self.send_changes([{"text": text}])

    def send_changes(self, events):
        self._version += 1
        document = {"uri": self.uri, "version": self._version}
        params = {"textDocument": document, "contentChanges": events}
        self.client.notify("textDocument/didChange", params)

    def position(self, offset=None):
        return position(self.text, self.cursor if offset is None else offset, self.client.encoding)

    def ask(self, method, **more):
        params = {"textDocument": {"uri": self.uri}, "position": self.position()}
        return self.client.request(f"textDocument/{method}", params | more)

    def items(self, **more):
        return self.ask("completion", **more)["items"]

    def words(self, **more):
        return [item["label"] for item in self.items(**more)]

    def ghost_items(self):
        return self.ask("inlineCompletion", context={"triggerKind": 2})

    def close(self):
        self.client.notify("textDocument/didClose", {"textDocument": {"uri": self.uri}})
