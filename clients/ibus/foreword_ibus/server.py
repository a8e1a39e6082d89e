"""The connection to `foreword serve`. No call here waits, whatever the server does.

pygls has a client too, but importing it would hold up the first keys.
"""

import asyncio
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count
from subprocess import PIPE
from typing import Any

import msgspec

Callback = Callable[[Any], None]
"""Takes a request's result, or None if it failed."""

MOST_WAITING = 10_000  # Messages. A server that is so far behind has hung.
FIRST_PAUSE, LONGEST_PAUSE = 0.5, 60.0
SECONDS_TO_SAVE = 10.0


class Server:
    def __init__(self, command: Sequence[str]) -> None:
        self.generation = 0
        """Goes up when a server is lost, and with it the open documents."""
        self.space_removers: Sequence[str] = ()
        """The characters that take back the space after an accepted word."""
        self._command = command
        self._outbox: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._callbacks: dict[int, Callback] = {}
        self._ids = count(1)
        self._process: asyncio.subprocess.Process | None = None
        self._closing = False
        self._pause = FIRST_PAUSE
        self._task = asyncio.create_task(self._keep_running())

    def notify(self, method: str, **params: object) -> None:
        self._send(_frame(method=method, params=params))

    def request(self, method: str, callback: Callback, **params: object) -> None:
        number = next(self._ids)
        self._callbacks[number] = callback
        self._send(_frame(id=number, method=method, params=params))

    def execute(self, command: str, *arguments: object, then: Callback = lambda _: None) -> None:
        self.request("workspace/executeCommand", then, command=command, arguments=arguments)

    async def close(self) -> None:
        """Gives the server time to save what it has learned."""
        self._closing = True
        self._outbox.put_nowait(None)
        await asyncio.wait([self._task], timeout=SECONDS_TO_SAVE)

    def _send(self, frame: bytes) -> None:
        self._outbox.put_nowait(frame)
        if self._outbox.qsize() > MOST_WAITING and self._process:
            with suppress(ProcessLookupError):
                self._process.kill()

    async def _keep_running(self) -> None:
        while True:
            with suppress(OSError, EOFError, ValueError):
                await self._run_once()
            self._forget()
            if self._closing:
                return
            await asyncio.sleep(self._pause)
            self._pause = min(2 * self._pause, LONGEST_PAUSE)

    async def _run_once(self) -> None:
        process = await asyncio.create_subprocess_exec(*self._command, stdin=PIPE, stdout=PIPE)
        assert process.stdin
        assert process.stdout
        self._process, writing = process, None
        try:
            await self._initialize(process.stdin, process.stdout)
            writing = asyncio.create_task(self._write(process.stdin))
            while True:
                message = await _read(process.stdout)
                if "method" not in message and message.get("id") in self._callbacks:
                    self._pause = FIRST_PAUSE
                    self._callbacks.pop(message["id"])(message.get("result"))
        finally:
            if writing:
                writing.cancel()
            process.stdin.close()
            await process.wait()

    async def _initialize(self, stdin: asyncio.StreamWriter, stdout: asyncio.StreamReader) -> None:
        capabilities = {"general": {"positionEncodings": ["utf-32"]}}  # As Python counts.
        params = {"processId": os.getpid(), "rootUri": None, "capabilities": capabilities}
        stdin.write(_frame(id=0, method="initialize", params=params))
        while "result" not in (reply := await _read(stdout)):
            pass
        keys = reply["result"]["capabilities"]["documentOnTypeFormattingProvider"]
        self.space_removers = keys["firstTriggerCharacter"], *keys["moreTriggerCharacter"]
        stdin.write(_frame(method="initialized", params={}))

    async def _write(self, stdin: asyncio.StreamWriter) -> None:
        with suppress(OSError):  # The reader notices that the server has gone.
            while frame := await self._outbox.get():
                stdin.write(frame)
                await stdin.drain()
        stdin.close()

    def _forget(self) -> None:
        self.generation += 1
        self._outbox = asyncio.Queue()
        callbacks, self._callbacks = self._callbacks, {}
        for callback in callbacks.values():
            callback(None)


def _frame(**message: object) -> bytes:
    body = msgspec.json.encode({"jsonrpc": "2.0", **message})
    return b"Content-Length: %d\r\n\r\n%b" % (len(body), body)


async def _read(stdout: asyncio.StreamReader) -> dict[str, Any]:
    headers = await stdout.readuntil(b"\r\n\r\n")
    length = int(headers.partition(b"Content-Length:")[2].partition(b"\r\n")[0])
    return msgspec.json.decode(await stdout.readexactly(length), type=dict[str, Any])
